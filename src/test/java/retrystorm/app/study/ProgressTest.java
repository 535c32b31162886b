package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.format.Store;
import retrystorm.scenario.Address;
import retrystorm.teaching.lesson.AuthoringTest;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;

/** On the example in docs/writing-lessons.md: a question, its answer and an exercise. */
class ProgressTest {
    private final SlicedBackground slices = new SlicedBackground();
    private final Store store = new DiskStore(null);

    @TempDir
    Path folder;

    @BeforeEach
    void writeLesson() throws IOException {
        AuthoringTest.writeExample("docs/writing-lessons.md", "my-lesson", folder);
    }

    private LessonSession tour() {
        return new LessonSession(Material.lecture(folder.toString()), store, slices);
    }

    private LessonProgress progress() {
        return LessonProgress.of(LessonReader.read(new DiskFolder(folder)), store);
    }

    private void settle(LessonSession tour) {
        do {
            tour.session().playback().tick(1);
            tour.receivePage();
            tour.goal();
        } while (slices.work());
    }

    private void revise(String old, String revised) throws IOException {
        Path file = folder.resolve(Lesson.FILE);
        Files.writeString(file, Files.readString(file).replace(old, revised));
    }

    @Test
    void onlyMeetingTheGoalFinishesALesson() throws IOException {
        LessonSession tour = tour();
        tour.goTo(2, false);
        settle(tour);
        assertThat(progress().status()).isEqualTo("Exercise still to do");
        assertThat(progress().resumeAt()).isEqualTo(2);

        tour.session().set(tour.slide().step().goal().solution());
        settle(tour);
        revise("## Your turn", "## New\n\n## Another title");

        assertThat(progress().status()).isEqualTo("✓ Done");
    }

    @Test
    void theTickIsAboutTheRunOnShowAndTheCreditStays() {
        LessonSession tour = tour();
        tour.goTo(2, false);
        settle(tour);
        assertThat(tour.unmetExercise()).hasValue(2);

        tour.session().set(tour.slide().step().goal().solution());
        assertThat(tour.isJudging()).isTrue();
        settle(tour);
        assertThat(exercise(tour).goal().text()).startsWith("✓ Done: ");

        tour.session().undo();
        assertThat(exercise(tour).goal().text()).startsWith("Goal (met earlier): ");
        settle(tour);
        assertThat(exercise(tour).goal().text()).startsWith("Goal (met earlier, but not by this run): ");
        assertThat(tour.unmetExercise()).isEmpty();

        LessonSession later = tour();
        later.goTo(2, false);
        settle(later);
        assertThat(later.goal()).isEqualTo(new GoalState(GoalState.Run.MISSES, true));
        assertThat(later.unmetExercise()).isEmpty();
    }

    @Test
    void anUnfinishedExerciseIsResumedUnlessItsControlsHaveChanged() throws IOException {
        LessonSession idle = tour();
        idle.goTo(2, false);
        LessonSession busy = tour();
        busy.goTo(2, false);
        busy.session()
                .set(List.of(
                        Address.parse("users.rate", busy.session().scenario().owners())
                                .toText("3/s")));
        idle.goTo(1, false);
        idle.goTo(2, false);

        LessonSession later = tour();
        later.goTo(2, false);
        assertThat(later.session().scenario())
                .isEqualTo(busy.session().scenario())
                .isNotEqualTo(later.slide().scenario());

        revise("controls: [users.rate]", "controls: [workers]");
        revise("solution: {users.rate: 20/s}", "solution: {workers: 50}");
        LessonSession revised = tour();
        revised.goTo(2, false);
        assertThat(revised.session().scenario()).isEqualTo(revised.slide().scenario());
    }

    @Test
    void aChoiceIsRememberedAtOnceAndCountsWhenItsAnswerIsOpened() {
        LessonSession first = tour();
        first.goTo(0, false);
        settle(first);
        first.predict(0);

        LessonSession later = tour();
        later.goTo(0, false);
        settle(later);
        assertThat(later.prediction(false)).hasValue(0);
        assertThat(progress().predictions()).isEmpty();

        later.predict(1);
        later.goTo(1, false);
        assertThat(progress().predictions()).singleElement().matches(LessonProgress.Prediction::right);
    }

    @Test
    void anExerciseShowsEachConditionAndOffersAHintBeforeItsSolution() {
        LessonSession tour = tour();
        tour.goTo(2, false);
        settle(tour);
        assertThat(exercise(tour).rows())
                .map(row -> row.mark() + " " + row.demand() + " | " + row.value())
                .containsExactly("✗ Verdict: must be recovered | now stuck", "✓ Traffic: at least 10 | now 70");
        assertThat(exercise(tour).help()).isEmpty();

        tour.askForHelp();
        assertThat(exercise(tour).help()).singleElement().asString().startsWith("Hint: Work out");
        tour.askForHelp();
        assertThat(exercise(tour).help().get(1)).contains("20/s");
        assertThat(exercise(tour).offer()).isEmpty();

        tour.session().set(tour.slide().step().goal().solution());
        assertThat(exercise(tour).rows()).map(ExerciseText.Row::value).containsExactly("…", "…");
        settle(tour);
        assertThat(exercise(tour).rows()).map(ExerciseText.Row::value).containsExactly("now recovered", "now 20");
    }

    private static ExerciseText exercise(LessonSession tour) {
        return ExerciseText.of(tour);
    }

    @Test
    void aRewordedQuestionKeepsItsPredictionAndShowsItsRebuttalApart() throws IOException {
        LessonSession first = tour();
        first.goTo(0, false);
        first.predict(0);
        first.goTo(1, false);
        settle(first);
        revise("## What will happen?\n\n```step", "## Will it recover?\n\n```step\nwas: What will happen?");
        revise("text: It heals", "text: It recovers");

        LessonSession later = tour();
        later.goTo(1, false);
        settle(later);

        assertThat(StepText.of(later, false).answers())
                .map(StepText.Answer::text)
                .containsExactly(
                        "✓ The answer is B: It stays down",
                        "✗ You chose A: It recovers",
                        "Why not A? The retries keep the queue full.");
    }

    @Test
    void aLectureNeverWaitsForAPrediction() {
        LessonSession lecture = new LessonSession(Material.lecture("15-minutes"), store, slices);
        lecture.goTo(0, false);
        while (!lecture.slide().step().asks()) {
            lecture.goTo(lecture.position() + 1, false);
        }

        assertThat(lecture.nextAction(false)).isEqualTo(LessonSession.NextAction.NEXT);
        assertThat(StepText.of(lecture, false).waiting()).isFalse();
    }

    @Test
    void aLaterVisitRecallsThePredictionButARoomDoesNot() {
        LessonSession first = tour();
        first.goTo(0, false);
        first.predict(0);
        first.goTo(1, false);
        settle(first);

        LessonSession later = tour();
        later.goTo(1, false);
        settle(later);
        assertThat(StepText.of(later, false).answers().get(1).text()).startsWith("✗ You chose A:");
        later.goTo(0, false);
        assertThat(later.nextAction(false)).isEqualTo(LessonSession.NextAction.NEXT);

        later.startPresenting();
        settle(later);
        assertThat(later.prediction(false)).isEmpty();
    }

    @Test
    void theChoiceThatStoodWhenTheAnswerWasFirstOpenedIsKept() throws IOException {
        LessonSession tour = tour();
        for (int last : List.of(0, 1)) {
            tour.goTo(0, false);
            tour.predict(1);
            tour.predict(last);
            tour.goTo(1, false);
            settle(tour);
        }
        revise("## What will happen?", "## New\n\n## What will happen?");

        assertThat(progress().predictions())
                .containsExactly(new LessonProgress.Prediction("What will happen?", "It heals", false));
        assertThat(progress().status()).isEqualTo("At step 3 of 4");
    }
}
