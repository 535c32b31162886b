package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.LessonRuns;
import retrystorm.teaching.lesson.RenderedStep;

/** Work cut into short slices gives what it gives when it is done whole. */
class ShortSlicesTest {
    private int stretches;
    private final SlicedBackground slices = new SlicedBackground(() -> {
        stretches++;
        return SlicedBackground.STEPS;
    });

    /** Does all the work, and returns the progress after each slice at which it was known. */
    private List<Double> work(Supplier<OptionalDouble> progress) {
        List<Double> shares = new ArrayList<>();
        for (stretches = 0; slices.work(); stretches = 0) {
            // One that a job did not leave would ask again and again. An inner batch asks once more, for its own.
            assertThat(stretches).as("stretches in one slice").isLessThanOrEqualTo(2);
            progress.get().ifPresent(shares::add);
        }
        assertThat(shares).isSorted().allMatch(share -> share >= 0 && share <= 1);
        return shares;
    }

    private <T> T sliced(Function<Runner, T> job) {
        Batch<T> batch = Batch.single(slices, job);
        assertThat(work(() -> OptionalDouble.of(batch.done()))).hasSizeGreaterThan(2);
        assertThat(batch.isOver()).isTrue();
        return batch.results().get(0);
    }

    private static List<Object> contents(RenderedStep page) {
        return List.of(
                page.text(),
                page.notes(),
                page.choices(),
                page.answers(),
                page.goal(),
                page.figure().map(figure -> List.of(figure.caption(), figure.table())));
    }

    private void tour(Lecture lecture) {
        Lesson lesson = lecture.slides().get(0).lesson();
        LessonRuns whole = new LessonRuns(lesson.runs(), Runner.UNSTOPPABLE);
        try (LessonSession tour = new LessonSession(lecture, new DiskStore(null), slices)) {
            for (int step = 0; step < lecture.slides().size(); step++) {
                tour.goTo(step, false);
                work(tour::progress);
                assertThat(tour.progress()).hasValue(1);
                assertThat(contents(tour.receivePage().orElseThrow()))
                        .as("%s, step %d", lecture.title(), step + 1)
                        .isEqualTo(contents(RenderedStep.of(lesson, step, whole, Runner.UNSTOPPABLE)));
            }
        }
    }

    private void homework(Challenge challenge) {
        try (ChallengeSession homework = new ChallengeSession(challenge, new DiskStore(null), slices)) {
            assertThat(work(homework::progress).stream().distinct())
                    .hasSizeGreaterThan(Challenge.SEEDS)
                    .endsWith(1.0);
            assertThat(homework.texts()).hasValue(challenge.told(Runner.UNSTOPPABLE));
            Grades marks = homework.marks().orElseThrow();
            assertThat(marks).isEqualTo(Grades.of(challenge, List.of(), Runner.UNSTOPPABLE));
            Function<Runner, MissedGoal> miss = runner ->
                    MissedGoal.of(challenge, List.of(), marks.results().get(0), runner);
            assertThat(sliced(miss))
                    .extracting(MissedGoal::at, MissedGoal::sentence)
                    .containsExactly(
                            miss.apply(Runner.UNSTOPPABLE).at(),
                            miss.apply(Runner.UNSTOPPABLE).sentence());
        }
        Preview preview = Preview.of(challenge);
        assertThat(sliced(preview::simulate).chart().table())
                .isEqualTo(preview.simulate(Runner.UNSTOPPABLE).chart().table());
    }

    private DiskFolder written(Path folder, String file, String text) throws IOException {
        Files.writeString(folder.resolve("s.yaml"), """
                duration: 30s
                clients:
                  users: {rate: 30/s, calls: {api: {timeout: 1s, retry: {attempts: 3}}}}
                services:
                  api: {workers: 5, time: 100ms}
                events:
                  - {at: 10s, for: 4s, set: {api.state: stalled}}
                """);
        Files.writeString(folder.resolve(file), text);
        return new DiskFolder(folder);
    }

    @Test
    void eachKindOfStep(@TempDir Path folder) throws IOException {
        Lecture lecture = Lecture.of(LessonReader.read(written(folder, Lesson.FILE, """
                ---
                runs:
                  a: {scenario: s.yaml}
                  b: {scenario: s.yaml, set: {retry.attempts: 1}}
                ---
                ## Stage
                ```step
                run: a
                ```
                It serves {{a.share_served}}.
                ## Comparison
                ```step
                compare: [a, b]
                ```
                Two runs.
                ## Trace
                ```step
                run: a
                waterfall: slowest
                ```
                One user.
                ## Map
                ```step
                run: a
                map: ["rate=10/s,40/s"]
                ```
                An edge.
                """)));
        tour(lecture);
        // Opened afresh, so that the page has not been made ahead of time.
        for (int step = 0; step < lecture.slides().size(); step++) {
            try (LessonSession tour = new LessonSession(lecture, new DiskStore(null), slices)) {
                tour.goTo(step, false);
                assertThat(work(tour::progress))
                        .anyMatch(share -> share > 0 && share < 1)
                        .endsWith(1.0);
            }
        }
        try (LessonSession tour = new LessonSession(lecture, new DiskStore(null), slices)) {
            tour.goTo(3, false);
            tour.goTo(0, false);
            while (tour.receivePage().isEmpty()) {
                slices.work();
            }
            tour.goTo(3, false);
            assertThat(tour.progress())
                    .as("a step that was left waits for the one on show")
                    .hasValue(0);
        }
    }

    @Test
    void aChallenge(@TempDir Path folder) throws IOException {
        homework(ChallengeReader.read(written(folder, Challenge.FILE, """
                ---
                title: Quick
                runs:
                  stall: {scenario: s.yaml, set: {rate: 5/s}}
                controls: {retry.attempts: 1..5}
                goals:
                  served: {text: Served, value: stall.share_served, at-least: 100%}
                ---
                ## The story

                It serves {{stall.share_served}}.
                """)));
    }

    @Test
    @Tag("full")
    void everyBuiltInLesson() {
        Stream.concat(BuiltIn.LIBRARY.course().stream(), BuiltIn.LIBRARY.incidents().stream())
                .forEach(folder -> tour(Lecture.of(LessonReader.read(folder))));
    }

    @Test
    @Tag("full")
    void everyBuiltInChallenge() {
        Challenge.in(BuiltIn.LIBRARY).forEach(folder -> homework(ChallengeReader.read(folder)));
    }
}
