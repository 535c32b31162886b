package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.app.study.LessonSession;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.format.Folder;
import retrystorm.run.Summary;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;

class LessonPlayerTest extends WindowFixture {
    private LessonSession tour() {
        return ((PlayerScreen) window.screen()).lessonSession();
    }

    private void start(String lesson, int step) {
        act(() -> window.push(new PlayerScreen(Material.lecture(lesson), step, false, window)));
    }

    /** Steps without waiting for a robot or for the stage to play. */
    private void press(KeyCode code) {
        act(() -> window.scene()
                .getRoot()
                .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, false, false, false, false)));
    }

    @ParameterizedTest
    @CsvSource({"1024,768,false", "1920,1080,false", "1920,1080,true"})
    @Tag("full")
    void everyStepOfEveryLessonShowsWhole(int width, int height, boolean presenting) {
        resize(width, height);
        List<String> scrolling = new ArrayList<>();
        Stream<Folder> course = BuiltIn.LIBRARY.course().stream();
        for (Folder lesson :
                Stream.concat(course, BuiltIn.LIBRARY.incidents().stream()).toList()) {
            start(lesson.name(), 0);
            if (presenting) {
                press(KeyCode.F5);
            }
            for (int step = 0; step < tour().lecture().slides().size(); step++) {
                while (tour().position() < step
                        || !fx(() -> tour().hasPlayed() || tour().slide().step().asks())) {
                    press(presenting ? KeyCode.SHIFT : KeyCode.DIGIT1);
                    press(KeyCode.PAGE_DOWN);
                }
                String where = lesson.name() + ", step " + (step + 1);
                assertNothingIsClipped(where);
                assertThat(text("#step-panel"))
                        .as(where)
                        .contains(tour().slide().step().title())
                        .doesNotContain("{{", "Simulating");
                assertThat(fx(() -> Looks.isShown(lookup("#notice").query())))
                        .as(where)
                        .isFalse();
                if (fx(() -> Looks.shown(lookup("#step-panel").query()).anyMatch(ScrollBar.class::isInstance))) {
                    scrolling.add(where);
                }
            }
            act(window::back);
        }
        assertThat(scrolling).as("steps that do not fit without scrolling").isEmpty();
    }

    @Test
    void theLastStepOffersTheReadings() {
        start("25", 6);
        click("Readings");
        assertThat(shownText()).contains("Metastable Failures in the Wild", "OSDI 2022");
    }

    @Test
    void theFutureIsHiddenUntilAPredictionIsMadeAndThenStandsBesideIt() {
        start("2", 1);
        assertThat(shownText()).doesNotContain("Stuck", "Retry storm.", "Replay");
        keys(KeyCode.PAGE_DOWN);
        assertThat(tour().position()).isEqualTo(1);

        click("#choice-B");
        click("See what happens");
        assertThat(text("#step-panel")).contains("You chose B").doesNotContain("never recovers");
        click("Skip ahead");
        assertThat(text("#step-panel"))
                .contains("✓ The answer is C: It never recovers", "✗ You chose B", "only without retries");

        clickOn(fx(() -> lookup(".term")
                .<Node>query()
                .localToScreen(lookup(".term").query().getLayoutBounds().getMaxX() - 6, 8)));
        assertThat(text("#step-panel")).contains("An outage kept going by failed requests being sent again");
    }

    @Test
    void aGoalTicksItselfOffAndProgressIsKept() {
        click("Lessons");
        start("2", 7);
        assertThat(text("#goal")).startsWith("Goal");
        assertThat(shownText()).contains("Traffic").doesNotContain("Circuit breaker");

        click("Finish");
        assertThat(shownText()).contains("The exercise is not done yet");
        click("Keep trying");

        slide("#rate-slider", 0.46);
        assertThat(text("#goal")).startsWith("✓ Done");
        click("Finish");
        assertThat(shownText()).contains("✓ Done");
        assertThat(LessonProgress.of(
                                LessonReader.read(BuiltIn.LIBRARY.course().get(1)),
                                new DiskStore(folder.resolve("home")))
                        .done())
                .isTrue();
    }

    @Test
    void aClickerRunsTheLectureWhateverHasTheFocus() {
        start("2", 7);
        Callable<Double> wordSize =
                () -> lookup(".prose .words").queryAs(Text.class).getFont().getSize();
        double forOneReader = fx(wordSize);
        keys(KeyCode.F5);
        assertThat(fx(wordSize)).isGreaterThan(1.25 * forOneReader);
        assertThat(shownText()).doesNotContain("Sandbox", "Previous");
        act(() -> lookup("#rate-slider").query().requestFocus());
        IntStream.range(0, 4).forEach(step -> press(KeyCode.LEFT));
        Summary shown = tour().session().frame().summary();
        assertThat(tour().position()).isEqualTo(3);

        press(KeyCode.PERIOD);
        assertThat(lookup(".blank").query().isVisible()).isTrue();
        press(KeyCode.B);
        press(KeyCode.PAGE_DOWN);
        press(KeyCode.PAGE_UP);
        assertThat(tour().session().frame().summary()).isEqualTo(shown);

        press(KeyCode.S);
        assertThat(shownText()).contains("Break it", "1:10 / 2:00");
        press(KeyCode.DIGIT4);
        press(KeyCode.S);
        assertThat(tour().session().frame().summary()).isEqualTo(shown);

        press(KeyCode.N);
        assertThat(text("#speaker")).contains("Point at the grey", "Next: Timeouts and retries cause each other");
        press(KeyCode.ESCAPE);
        assertThat(shownText()).contains("Sandbox", "Previous");
    }

    @Test
    void aPresentersSandboxShowsTheStageWheneverTheLoopIsHidden() {
        start("2", 3);
        press(KeyCode.F5);
        press(KeyCode.S);
        press(KeyCode.END);
        Callable<Boolean> stageShown = () -> Looks.isShown(lookup("#stage").query());
        assertThat(fx(stageShown)).as("beside the loop").isFalse();

        press(KeyCode.Z);
        assertThat(fx(stageShown)).as("in the whole window").isTrue();
        press(KeyCode.Z);
        assertThat(fx(stageShown)).as("beside the loop again").isFalse();
        click("Edit");
        assertThat(fx(stageShown)).as("in the editor").isTrue();
    }

    @Test
    void escapeIsNotSwallowedByATooltip() {
        start("1", 0);
        act(() -> {
            Control explained = lookup((Node node) -> node instanceof Control && node.getAccessibleHelp() != null)
                    .queryAs(Control.class);
            explained.getOnMouseEntered().handle(null);
            explained.getTooltip().show(stage);
        });
        press(KeyCode.ESCAPE);

        assertThat(fx(window::screen)).isNotInstanceOf(PlayerScreen.class);
    }

    @Tag("full")
    @Test
    void aLectureReopensWhereItWasLeft() {
        click("Lessons");
        click("Retry storms in 15 minutes");
        IntStream.range(0, 2).forEach(step -> press(KeyCode.PAGE_DOWN));
        int left = tour().position();

        press(KeyCode.ESCAPE);
        click("Retry storms in 15 minutes");

        assertThat(tour().position()).isEqualTo(left).isPositive();
    }

    @Test
    void aLearnersChangesInTheSandboxAreAskedAboutOnTheWayBackAndOnQuitting() {
        start("2", 0);
        click("Open in the sandbox");
        click("#cap-switch");
        AtomicBoolean quit = new AtomicBoolean();

        act(() -> window.unlessWorkIsLost(() -> quit.set(true)));
        click("Cancel");
        click("← Back");
        assertThat(shownText()).contains("Save your changes?", "Break it");
        click("Don't save");

        assertThat(quit).isFalse();
        assertThat(tour().position()).isZero();
    }

    @Test
    void aCopiedLessonReloadsOnSaveAndSurvivesAMistake() throws IOException {
        start("2", 0);
        chosenFile = folder;
        choose("#lesson-menu", "Copy to a folder");
        Path file = folder.resolve("02-the-storm").resolve(Lesson.FILE);
        String original = Files.readString(file);

        Files.writeString(file, original.replace("## A service has a limited capacity", "## My own <b>title</b>"));
        await(() -> Looks.text(window.scene().getRoot()).contains("My own <b>title</b>"));
        Files.writeString(file, original.replace("to: 16s", "to: 16"));
        await(() -> Looks.text(window.scene().getRoot()).contains("16 has no unit"));

        assertThat(shownText()).contains("lesson.md, line", "My own <b>title</b>");
    }
}
