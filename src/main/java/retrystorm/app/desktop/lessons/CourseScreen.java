package retrystorm.app.desktop.lessons;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import retrystorm.app.desktop.canvas.ThumbnailGallery;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Sharing;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.CoursePart;
import retrystorm.files.disk.BuiltInList;
import retrystorm.files.disk.Material;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;

/** Lists the course's lessons and the built-in lectures, and offers to open the user's own. */
public final class CourseScreen extends ThumbnailGallery {
    private static final FilePicker.Kind LESSON_FILES =
            new FilePicker.Kind("Lessons and lectures", List.of("md", "yaml", "yml"));

    private final List<Lesson> lessons = BuiltInList.LESSONS.get();
    private final List<Lecture> lectures = BuiltInList.LECTURES.get();

    /** The step at which each lecture was left, so that an accidental Esc does not lose the speaker's place. */
    private final Map<String, Integer> leftAt = new HashMap<>();

    public CourseScreen(Shell shell) {
        super(shell);
    }

    @Override
    protected void fill() {
        addCourse();
        List<Node> teaching = new ArrayList<>();
        lectures.forEach(lecture -> teaching.add(card(
                lecture.title(),
                lecture.slides().size() + " steps, with timings and speaker's notes.",
                "",
                () -> openLecture(lecture))));
        teaching.add(card(
                "Open your own…",
                "A lesson.md, or a lecture's YAML file.",
                "",
                () -> shell.openScreen(
                        LESSON_FILES, file -> new PlayerScreen(Material.lecture(file.toString()), 0, true, shell))));
        addSection("For a lecture", "Open one and press F5. A clicker does the rest.", teaching);
    }

    private void addCourse() {
        List<LessonProgress> course = lessons.stream()
                .map(lesson -> LessonProgress.of(lesson, shell.store()))
                .toList();
        int next = LessonProgress.next(course);
        List<Node> cards = IntStream.range(0, course.size())
                .mapToObj(index -> card(
                        course.get(index), index == next, (index + 1) + ". ", () -> openLesson(lessons.get(index))))
                .toList();
        for (CoursePart part : CoursePart.of(cards.size(), next < 0)) {
            addSection(part.heading(), part.introduction(), cards.subList(part.from(), part.to()));
        }
    }

    private void openLesson(Lesson lesson) {
        shell.push(new PlayerScreen(
                Lecture.of(lesson), LessonProgress.of(lesson, shell.store()).resumeAt(), true, shell));
    }

    /** The lectures are in a menu too, because their cards are far down the page. */
    @Override
    public List<Node> tools() {
        MenuButton menu = new MenuButton("Give a lecture");
        lectures.forEach(lecture -> menu.getItems().add(Nodes.item(lecture.title(), () -> openLecture(lecture))));
        return List.of(
                Nodes.button("Glossary", shell::browseGlossary, "quiet"),
                Nodes.button(
                        "Hand in your lessons…",
                        () -> HandInDialog.open(
                                Stream.concat(lessons.stream(), BuiltInList.REPLAYS.get().stream())
                                        .toList(),
                                shell),
                        "quiet"),
                Sharing.course(shell),
                menu);
    }

    private void openLecture(Lecture lecture) {
        PlayerScreen player = new PlayerScreen(lecture, leftAt.getOrDefault(lecture.title(), 0), true, shell);
        shell.push(player.onClose(
                lessonSession -> leftAt.put(lecture.title(), lessonSession.isLast() ? 0 : lessonSession.position())));
    }
}
