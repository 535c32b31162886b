package retrystorm.app.desktop.postmortems;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import retrystorm.app.desktop.canvas.ThumbnailGallery;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.app.postmortem.Room;
import retrystorm.files.disk.BuiltInList;
import retrystorm.param.BadInputException;
import retrystorm.postmortem.incident.Subject;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;

/** Lists the real incidents that can be replayed, and the ways to analyse the user's own. */
public final class PostMortemsScreen extends ThumbnailGallery {
    private final Session sandbox;
    private final List<Lesson> incidents = BuiltInList.REPLAYS.get();

    public PostMortemsScreen(Session sandbox, Shell shell) {
        super(shell);
        this.sandbox = sandbox;
    }

    @Override
    protected void fill() {
        Runnable open = () -> shell.files().toOpen(RoomScreen.INCIDENTS).ifPresent(file -> {
            RoomScreen room = new RoomScreen(shell);
            shell.push(room);
            shell.attempt(() -> room.open(file));
        });
        Runnable ofSandbox = () -> shell.attempt(() -> {
            if (sandbox.policy().isPresent()) {
                throw new BadInputException(
                        "A post-mortem cannot use your policy. Stop using it in the sandbox first.");
            }
            analyse(Subject.of(sandbox.replayed()));
        });
        List<Node> own = List.of(
                card(Room.TITLE, Room.SUMMARY, "", shell::showPostMortem),
                card("Open a saved incident…", "One that you or a colleague saved, with its graphs.", "", open),
                card("The sandbox's scenario", "Which fix helps whatever is in the sandbox now?", "", ofSandbox),
                card("Glossary", "Throttling, shedding, thundering herd and the rest.", "", shell::browseGlossary));
        addSection("Your outage", "Why did it last, and do the action items address that?", own);
        List<LessonProgress> replays = incidents.stream()
                .map(lesson -> LessonProgress.of(lesson, shell.store()))
                .toList();
        int next = LessonProgress.next(replays);
        addSection(
                "Real outages",
                "Two minutes each. The order of events is published; the rates and capacities are our assumptions.",
                IntStream.range(0, replays.size())
                        .mapToObj(index ->
                                card(replays.get(index), index == next, "", () -> replay(incidents.get(index))))
                        .toList());
    }

    private void replay(Lesson lesson) {
        int step = LessonProgress.of(lesson, shell.store()).resumeAt();
        Button analyse = Nodes.button(Room.FIXES, () -> analyse(Subject.of(lesson)));
        shell.push(new PlayerScreen(Lecture.of(lesson), step, true, shell).leadingTo(analyse));
    }

    private void analyse(Subject subject) {
        shell.push(new RoomScreen(subject, shell));
    }
}
