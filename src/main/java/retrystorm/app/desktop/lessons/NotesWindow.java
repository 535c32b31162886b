package retrystorm.app.desktop.lessons;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.fxml.FXML;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Duration;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Windows;
import retrystorm.app.study.LessonSession;
import retrystorm.engine.Time;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Prose;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/** The speaker's window, with notes, the next step and a clock. Keys pressed in it are passed to the lecture. */
final class NotesWindow {
    private static final double WIDTH = 520;
    private static final double HEIGHT = 420;

    private final Stage stage = new Stage();
    private final javafx.animation.Timeline clockTimer =
            new javafx.animation.Timeline(new KeyFrame(Duration.seconds(1), event -> showClock()));
    private final ProseView notes = Nodes.styled(new ProseView(), "speaker-notes");
    private final long began;
    private double due = Double.NaN;

    @FXML
    private Label clock;

    @FXML
    private Label plan;

    @FXML
    private Label title;

    @FXML
    private ScrollPane scroller;

    @FXML
    private Label next;

    /** {@code began} is the wall-clock time at which the lecture began. */
    NotesWindow(Scene lecture, long began) {
        this.began = began;
        Scene scene = new Scene(Fxml.load("notes", this, Parent.class), WIDTH, HEIGHT);
        scroller.setContent(notes);
        scene.getStylesheets().setAll(lecture.getStylesheets());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            lecture.getRoot().fireEvent(event.copyFor(lecture.getRoot(), lecture.getRoot()));
            event.consume();
        });
        stage.setTitle("Speaker's notes");
        stage.setMinWidth(WIDTH / 2);
        stage.setMinHeight(HEIGHT / 2);
        stage.setOnHidden(event -> clockTimer.stop());
        otherScreen(lecture.getWindow()).ifPresent(bounds -> {
            stage.setX(bounds.getMinX() + 40);
            stage.setY(bounds.getMinY() + 40);
        });
        clockTimer.setCycleCount(Animation.INDEFINITE);
        clockTimer.play();
        Windows.show(stage, scene);
    }

    static Optional<Rectangle2D> otherScreen(Window window) {
        return javafx.stage.Screen.getScreens().stream()
                .map(javafx.stage.Screen::getVisualBounds)
                .filter(bounds ->
                        !bounds.contains(window.getX() + window.getWidth() / 2, window.getY() + window.getHeight() / 2))
                .skip(javafx.stage.Screen.getScreens().size() == 1 ? 1 : 0)
                .findFirst();
    }

    boolean isOpen() {
        return stage.isShowing();
    }

    void refresh(LessonSession lessonSession) {
        Optional<RenderedStep> page = lessonSession.page();
        Lecture.Slide slide = lessonSession.slide();
        due = slide.due();
        List<Lecture.Slide> slides = lessonSession.lecture().slides();
        int number = lessonSession.position() + 1;
        title.setText(number + " of " + slides.size() + ": " + slide.step().title());
        Stream<String> answer = page.stream()
                .flatMap(ready -> ready.choices().stream())
                .filter(RenderedStep.Explanation::right)
                .map(right -> "The answer is " + right.letter() + ".");
        Stream<String> solution = Stream.ofNullable(slide.step().goal()).map(Step.Goal::oneWay);
        notes.show(Prose.verbatim(slide.notes())
                .then(page.map(RenderedStep::notes).orElse(Prose.verbatim("")))
                .then(Prose.verbatim(Stream.concat(answer, solution).collect(Collectors.joining("\n\n")))));
        Optional<Lecture.Slide> following = slides.stream().skip(number).findFirst();
        next.setText(following.map(one -> "Next: " + one.step().title()).orElse("This is the last step."));
        showClock();
    }

    void close() {
        stage.close();
    }

    private void showClock() {
        clock.setText(Words.clock(System.nanoTime() - began));
        plan.setText(Double.isNaN(due) ? "" : "This step is planned for " + Words.clock(Time.ofSeconds(due)) + ".");
    }
}
