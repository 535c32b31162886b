package retrystorm.app.web.postmortem;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.teavm.jso.core.JSDate;
import retrystorm.app.postmortem.ElementSource;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.app.postmortem.Host;
import retrystorm.app.postmortem.Room;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.FileInput;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.PaintedCanvas;
import retrystorm.app.web.dom.Tag;
import retrystorm.files.export.Brief;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.postmortem.graph.ExportedSeries;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Report;
import retrystorm.postmortem.time.CalendarDay;

/** The post-mortem room in the page, with its file inputs, its downloads and the clipboard. */
public final class RoomPanel extends Host {
    private static final String GRAPH_KEY = "incident-graph:";

    /** A larger graph is not stored, because it would leave a browser's storage no room for anything else. */
    private static final int MAX_STORED_CHARACTERS = 1_000_000;

    private final PageContext context;
    private final Folder builtIn;
    private final Tag incidentInput;
    private final Tag graphInput;
    private final Tag root;
    private final Room room;
    private final TagRenderer renderer;

    public RoomPanel(Subject subject, Folder builtIn, PageContext context) {
        super(context.store(), context.background(), context::wake, context::attempt, context::complain);
        this.context = context;
        this.builtIn = builtIn;
        room = new Room(subject, builtIn, this);
        incidentInput = FileInput.of(ExportedSeries.MAX_MEGABYTES, context, files -> room.act(() -> open(files)));
        graphInput = FileInput.of(
                ExportedSeries.MAX_MEGABYTES,
                context,
                files -> room.act(() -> files.forEach((name, text) -> room.addGraph(name, () -> text))));
        Tag page = Tag.of("div.room");
        root = Tag.of("div", page, incidentInput.id("incident-files"), graphInput.id("graph-files"));
        renderer = new TagRenderer(room, page, context);
    }

    public Tag root() {
        return root;
    }

    public Room room() {
        return room;
    }

    /** Returns whether it needs another frame. */
    public boolean tick(long wallClock) {
        boolean more = renderer.tick(wallClock, context.preferences().isStill());
        root.flag("data-ready", room.isSettled());
        return more;
    }

    @Override
    public void play(String title, ElementSource clip) {
        TagRenderer.openDialog(title, clip, Tag.of("div.room-dialog.room-stack").flag("data-wide", true), context);
    }

    @Override
    public GlossaryBrowser openGlossary() {
        return GlossaryDialog.open(builtIn, true, context);
    }

    @Override
    public void chooseIncident() {
        incidentInput.element().click();
    }

    @Override
    public void chooseGraph() {
        graphInput.element().click();
    }

    @Override
    public String readGraph(String file) {
        return context.store()
                .get(GRAPH_KEY + file)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new BadInputException(
                        "This browser has not kept " + file + ". Add it again in the Cause step."));
    }

    @Override
    public void keepGraph(String file, String text) {
        boolean fits = text.length() <= MAX_STORED_CHARACTERS;
        context.store().put(GRAPH_KEY + file, fits ? text : "");
        if (!fits) {
            context.tell(
                    file + " is too large for this browser to keep, so you will have to add it again after a reload.");
        }
    }

    @Override
    public void saveIncident(Incident incident, Runnable saved) {
        String file = fileName(incident.title(), ".yaml");
        Browser.download(file, IncidentFiles.write(incident));
        incident.graphs()
                .forEach(graph -> Optional.ofNullable(graph.export())
                        .ifPresent(export -> Browser.download(graph.file(), export.text())));
        saved.run();
        context.tell("Look for " + file + " among your downloads."
                + (incident.graphs().isEmpty()
                        ? ""
                        : " Its graphs are saved beside it. To open it, choose them all together."));
    }

    @Override
    public void saveBrief(Report report) {
        String file = fileName(report.title(), ".html");
        Browser.download(file, Brief.html(report, today(), PaintedCanvas::textWidth));
        context.tell("Look for " + file + " among your downloads. If it is not there, use Copy as text.");
    }

    /** A browser may refuse the clipboard without telling the page, so the text is shown too. */
    @Override
    public void copyBrief(Report report) {
        String text = new BriefContent(report).text(today());
        Browser.copy(text);
        Tag field = Tag.of("textarea").id("brief-text").label("The brief").set("rows", "12");
        Tag help = Tag.of("p.help", "It is ready to paste into your document. If nothing arrives, copy it from here.");
        context.inform("The brief as text", field.flag("readonly", true).value(text), help);
        Browser.select(field.element());
    }

    /** A page cannot look in a folder, so an incident's graphs are among the files that were chosen with it. */
    private void open(Map<String, String> files) {
        List<String> names = files.keySet().stream()
                .filter(name -> files.size() == 1 || Spelling.fold(name).matches(".*\\.ya?ml"))
                .toList();
        if (names.size() != 1) {
            throw new BadInputException("Choose one incident, whose file ends in .yaml, together with its graphs.");
        }
        Incident incident = IncidentFiles.read(files.getOrDefault(names.get(0), ""), names.get(0));
        room.open(
                incident.mapGraphs(graph -> graph.named(graph.name())),
                file -> Optional.ofNullable(files.get(file))
                        .orElseThrow(() -> new BadInputException(
                                "The incident has the graph " + file + ". Add it in the Cause step.")));
    }

    private static String fileName(String title, String extension) {
        return StringUtils.left(title.replaceAll("[/\\\\:*?\"<>|]", " ").strip(), 80) + extension;
    }

    private static CalendarDay today() {
        JSDate now = new JSDate();
        return new CalendarDay(now.getFullYear(), now.getMonth() + 1, now.getDate());
    }
}
