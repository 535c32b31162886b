package retrystorm.app.desktop.program;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FileWatch;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.PolicyInUse;
import retrystorm.app.editing.Session;
import retrystorm.app.threads.Threads;
import retrystorm.files.program.PolicyCommand;
import retrystorm.files.program.PolicyProgram;
import retrystorm.teaching.challenge.Challenge;

/** Says which program a session uses, and owns it: it starts it afresh when its file is saved, and ends it when it is dropped. */
public final class PolicyPanel extends FxmlController implements AutoCloseable {
    private static final int LINES_KEPT = 300;
    private static final int LONGEST_LINE = 300;

    private final Session session;
    private final Shell shell;
    private final @Nullable Challenge lab;
    private @Nullable Running running;

    @FXML
    private Label heading;

    @FXML
    private Label where;

    @FXML
    private Node choose;

    @FXML
    private Node tools;

    @FXML
    private Button output;

    /** The program as it was last saved, and the end of what it has printed on standard error. */
    private final class Running {
        private final PolicyCommand command;
        private final PolicyProgram program;
        private final List<Path> files;
        private final List<FileWatch> watches;
        private final Deque<String> printed = new ConcurrentLinkedDeque<>();
        private final AtomicInteger lines = new AtomicInteger();

        Running(PolicyCommand command, List<Path> files) {
            this.command = command;
            this.files = files;
            program = new PolicyProgram(command.command(), command.directory(), this::keep);
            watches = files.stream()
                    .map(file -> new FileWatch(file, PolicyPanel.this::saved))
                    .toList();
        }

        private void keep(String line) {
            printed.add(StringUtils.abbreviate(line, LONGEST_LINE));
            if (lines.incrementAndGet() > LINES_KEPT) {
                printed.poll();
            }
        }

        String name() {
            return files.isEmpty()
                    ? command.command()
                    : String.valueOf(files.get(files.size() - 1).getFileName());
        }

        /** Ending a process can take a moment. If the app exits first, the program's shutdown hook ends it. */
        void end() {
            watches.forEach(FileWatch::close);
            Threads.daemonFactory("ending a policy").newThread(program::close).start();
        }
    }

    /** In a lab, the panel also shows while no program is in use. */
    public PolicyPanel(Session session, Shell shell, @Nullable Challenge lab) {
        super("policy");
        this.session = session;
        this.shell = shell;
        this.lab = lab;
        session.onChange(this::refresh);
        refresh();
    }

    public Action action() {
        return Action.of("Use your own policy…", this::choose);
    }

    public Optional<PolicyCommand> command() {
        return Optional.ofNullable(running).map(own -> own.command);
    }

    /** Plays from the start with this program. Only the user's flag or choice may lead here. */
    public void use(PolicyCommand command) {
        session.requireRunnable();
        start(command, command.files());
        session.player().play();
        session.playback().seek(0);
    }

    public void refresh() {
        if (running != null && session.policy().isEmpty()) {
            shell.tell(running.name() + " is no longer in use, and its program has been ended.");
            close();
        }
        Running own = running;
        Nodes.show(root, own != null || lab != null);
        Nodes.show(choose, own == null);
        Nodes.show(tools, own != null);
        if (own == null) {
            heading.setText("No program is in use");
            where.setText("The stage and the goals show the system without one.");
            return;
        }
        heading.setText("Your policy: " + own.name());
        where.setText("It decides at " + PolicyDialog.describe(own.command.places()) + "."
                + (own.files.isEmpty() ? "" : " Save the file, and the run is redrawn."));
        output.setText(own.lines.get() == 0 ? "Output" : "Output •");
    }

    @Override
    public void close() {
        if (running != null) {
            running.end();
            running = null;
        }
    }

    private void start(PolicyCommand command, List<Path> files) {
        Running before = running;
        boolean failed = session.player().policyFailure().isPresent();
        running = new Running(command, files);
        session.usePolicy(new PolicyInUse(running.program, command.places()));
        if (before != null) {
            before.end();
        }
        if (failed) {
            session.player().play();
        }
    }

    private void saved() {
        reload();
        if (running != null && root.getScene() == null) {
            shell.tell(running.name() + " has changed. Any result of it on this screen is from the earlier version.");
        }
    }

    /** The files stay those that were found at first, because an editor may remove one for a moment as it saves. */
    @FXML
    private void reload() {
        if (running != null) {
            start(running.command, running.files);
        }
    }

    @FXML
    private void choose() {
        session.requireRunnable();
        new PolicyDialog(session.scenario(), lab, running == null ? null : running.command, shell).open(this::use);
    }

    @FXML
    private void stop() {
        session.usePolicy(null);
    }

    @FXML
    private void showOutput() {
        Running own = requireNonNull(running);
        String which = own.lines.get() > LINES_KEPT ? "These are the last " + LINES_KEPT + " lines" : "This is all";
        String note = which + " that it has printed on standard error. Lines can repeat, because the app also"
                + " makes runs out of sight, to find the verdict and its cause.";
        Node content = own.printed.isEmpty()
                ? Nodes.text("It has printed nothing on standard error since it was last saved.")
                : Nodes.stack(Nodes.text(note), Nodes.printout(String.join("\n", own.printed), "Standard error", 18));
        shell.dialogs().tell("Output of " + own.name(), content);
    }
}
