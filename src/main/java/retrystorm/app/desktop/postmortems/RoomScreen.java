package retrystorm.app.desktop.postmortems;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.config.ConfigSheet;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.postmortem.ElementSource;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.app.postmortem.Host;
import retrystorm.app.postmortem.Room;
import retrystorm.config.RealPolicy;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.FileKind;
import retrystorm.files.disk.GraphFiles;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.TextFiles;
import retrystorm.files.export.Brief;
import retrystorm.postmortem.incident.ConfiguredRetries;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Report;

/** The post-mortem room in the window, with its files and the clipboard. */
public final class RoomScreen extends Host implements Screen, ConfigSheet.Target {
    static final FilePicker.Kind INCIDENTS = new FilePicker.Kind("Incidents", List.of("yaml", "yml"));
    private static final FilePicker.Kind GRAPHS = new FilePicker.Kind("Graphs", List.of("csv", "tsv", "json"));

    private final Shell shell;
    private final VBox root = Nodes.styled(new VBox(), "room");
    private final ConfigSheet settings;
    private final Room room;
    private final NodeRenderer renderer;
    private int saving;

    /** For the incident that was last left. */
    public RoomScreen(Shell shell) {
        this(Subject.of(Incident.UNKNOWN), shell);
    }

    RoomScreen(Subject subject, Shell shell) {
        super(shell.store(), shell.background(), shell::wake, shell::attempt, shell::complain);
        this.shell = shell;
        settings = new ConfigSheet(shell);
        room = new Room(subject, BuiltIn.FOLDER, this);
        renderer = new NodeRenderer(room, root, shell);
        // This is also told when the window comes to the front or leaves it, and another may then have its turn.
        root.focusWithinProperty().addListener((property, was, is) -> room.synchronize());
    }

    /** Whether it has the user's own incident, and not a replay or a scenario. */
    public boolean isIncident() {
        return room.isIncident();
    }

    public void open(Path file) {
        Incident incident = FileKind.INCIDENT.read(file, text -> IncidentFiles.read(text, file.toString()));
        room.act(() -> room.open(incident.mapGraphs(graph -> GraphFiles.located(graph, file)), this::readGraph));
    }

    public void addGraph(Path file) {
        String name = file.toAbsolutePath().toString();
        room.act(() -> room.addGraph(name, () -> readGraph(name)));
    }

    public void addRetrySettings(Path file) {
        settings.read(file, this);
    }

    @Override
    public Region root() {
        return root;
    }

    @Override
    public List<Node> tools() {
        return List.of(Nodes.button("Glossary", shell::browseGlossary, "quiet"));
    }

    @Override
    public List<Action> actions() {
        return isIncident() ? List.of(Action.of("Save the incident", room::saveIncident, "Shortcut+S")) : List.of();
    }

    @Override
    public boolean tick(long wallClock) {
        settings.look();
        return renderer.tick(wallClock, shell.appearance().reducedMotion()) || !isSettled();
    }

    @Override
    public boolean isSettled() {
        return room.isSettled() && !settings.isReading() && saving == 0;
    }

    @Override
    public void hidden() {
        room.synchronize();
    }

    @Override
    public void close() {
        room.close();
    }

    @Override
    public void play(String title, ElementSource clip) {
        NodeRenderer.openDialog(title, clip, Nodes.styled(new VBox(), "room", "room-stack"), shell);
        Nodes.state(shell.dialogs().root(), "wide", true);
    }

    @Override
    public GlossaryBrowser openGlossary() {
        return GlossaryDialog.open(shell);
    }

    @Override
    public void chooseIncident() {
        shell.files().toOpen(INCIDENTS).ifPresent(this::open);
    }

    @Override
    public void chooseGraph() {
        shell.files().toOpen(GRAPHS).ifPresent(this::addGraph);
    }

    @Override
    public String readGraph(String file) {
        return GraphFiles.text(file);
    }

    @Override
    public void saveIncident(Incident incident, Runnable saved) {
        shell.files().toSave(INCIDENTS, incident.title()).ifPresent(file -> {
            OverwriteGuard.checkSave(file, Question.TITLE.key());
            saving++;
            Exports.save(shell, file, () -> GraphFiles.save(incident, file), written -> {
                saving--;
                if (written) {
                    saved.run();
                }
            });
        });
    }

    /** The room calls this during an animation frame, in which no file dialog may be shown. */
    @Override
    public void saveBrief(Report report) {
        Platform.runLater(() -> shell.files()
                .toSave(FilePicker.Kind.of("html"), report.title())
                .ifPresent(file -> Exports.write(shell, file, () -> TextFiles.write(file, Brief.html(report)))));
    }

    @Override
    public void copyBrief(Report report) {
        Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, new BriefContent(report).text(Brief.today())));
        shell.tell("The brief is on the clipboard. Paste it into your document.");
    }

    @Override
    public Optional<Runnable> retrySettings() {
        return Optional.of(() -> settings.choose(this));
    }

    @Override
    public void explain(RealPolicy policy, Label remark) {
        remark.setText(ConfiguredRetries.USE);
    }

    @Override
    public void use(RealPolicy policy) {
        room.use(ConfiguredRetries.of(policy));
    }
}
