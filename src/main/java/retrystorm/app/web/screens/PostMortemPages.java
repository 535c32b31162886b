package retrystorm.app.web.screens;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import retrystorm.app.postmortem.Room;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Subject;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Library;

/** The post-mortem room and the replays of real outages, as part of the course or as a page of their own. */
public final class PostMortemPages {
    /** Its value is empty for the user's own incident, or else names a replay or the sandbox. */
    static final String ROOM = "post-mortem";

    static final String SANDBOX = "sandbox";

    /** Its value names a replay, or is empty for the list of them. */
    static final String REPLAY = "replay";

    static final PageAddress OWN = PageAddress.EMPTY.with(ROOM, "");
    private static final PageAddress REPLAYS = PageAddress.EMPTY.with(REPLAY, "");

    private final Library library;
    private final GlossaryProse terms;
    private final PageContext context;
    private final @Nullable Supplier<Scenario> sandbox;
    private final Tag own;
    private final Tag replays;

    /** @param sandbox gives the scenario that it last had; null if the page has no sandbox */
    public PostMortemPages(
            Library library, GlossaryProse terms, PageContext context, @Nullable Supplier<Scenario> sandbox) {
        this.library = library;
        this.terms = terms;
        this.context = context;
        this.sandbox = sandbox;
        own = CoursePages.link(OWN, "tab", context).text(sandbox == null ? Room.TITLE : "Post-mortems");
        replays = CoursePages.link(REPLAYS, "tab", context).text("Real outages");
    }

    public List<Tag> tabs() {
        return List.of(own, replays);
    }

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    public View open(PageAddress link) {
        String key = link.read(REPLAY, name -> REPLAY).orElse(ROOM);
        String name = link.read(key, text -> text).orElse("");
        PageAddress rest = link.without(key);
        boolean isOwn = key.equals(ROOM) && name.isEmpty();
        own.set("aria-current", isOwn ? "page" : null);
        replays.set("aria-current", isOwn ? null : "page");
        if (key.equals(REPLAY)) {
            Runnable analyse = () -> CoursePages.go(PageAddress.EMPTY.with(ROOM, name));
            return name.isEmpty()
                    ? CourseList.ofReplays(library, sandbox != null, context)
                    : new LessonView(Lecture.of(replay(name)), rest, terms, context, analyse);
        }
        Subject subject = isOwn
                ? Subject.of(Incident.UNKNOWN)
                : sandbox != null && name.equals(SANDBOX) ? Subject.of(sandbox.get()) : Subject.of(replay(name));
        return new PostMortemView(subject, library.root(), rest, context);
    }

    private Lesson replay(String name) {
        return LessonReader.read(CoursePages.named(name, library.incidents()));
    }
}
