package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.run.Run;
import retrystorm.scenario.Address;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.Lecture;

/** Nothing here is simulated until {@link SlicedBackground#work} is called, so it also shows what waits for the background. */
class NoThreadsTest {
    private static final long FRAME = 100 * Time.MILLISECOND;

    private final SlicedBackground slices = new SlicedBackground();
    private long wallClock;

    private void settle(Session session) {
        do {
            wallClock += FRAME;
            session.playback().tick(wallClock);
        } while (slices.work() || session.player().isPlaying());
    }

    @Test
    void playingToTheEndGivesTheDigitsOfOneRun() {
        Scenario scenario = BuiltIn.opening();
        Session session = new Session(scenario, slices);
        session.playback().setSpeed(60);
        session.playback().togglePlay();

        settle(session);

        assertThat(session.playback().isOver()).isTrue();
        assertThat(session.frame().summary().totals())
                .isEqualTo(Run.of(scenario).totals());
    }

    @Test
    void aLongSeekShowsFramesFromAlongTheWay() {
        Session session = new Session(Cases.example("queueing", "rate=1000/s", "workers=2000", "duration=1h"), slices);
        session.playback().seek(session.scenario().duration());

        for (int frame = 1; frame <= 3; frame++) {
            session.playback().tick(frame * FRAME);
            slices.work();
        }

        assertThat(session.player().isSeeking()).isTrue();
        assertThat(session.frame().now())
                .isPositive()
                .isLessThan(session.scenario().duration());
    }

    @Test
    void aLessonsGoalIsJudgedOnlyInTheBackground() {
        Lecture lesson = BuiltIn.LIBRARY.named("6");
        LessonSession tour = new LessonSession(lesson, new DiskStore(null), slices);
        tour.goTo(5, false);
        assertThat(tour.receivePage()).isEmpty();
        settle(tour.session());
        tour.goal();
        settle(tour.session());
        assertThat(tour.goal().isMet()).isFalse();
        assertThat(slices.work()).as("one run is judged once").isFalse();

        tour.session().set(List.of(Address.parse("breaker.threshold", List.of()).toText("95%")));
        settle(tour.session());

        assertThat(tour.goal().isMet())
                .as("before the background has had a turn")
                .isFalse();
        assertThat(tour.isJudging()).isTrue();
        settle(tour.session());
        assertThat(tour.goal().isMet()).isTrue();
    }

    @Test
    void aChallengeIsToldAndMarked() {
        Challenge challenge = ChallengeReader.read(Challenge.in(BuiltIn.LIBRARY).get(0));
        ChallengeSession homework = new ChallengeSession(challenge, new DiskStore(null), slices);
        homework.session().set(ChallengeCheck.solution(challenge).orElseThrow().policy());
        assertThat(homework.texts()).isEmpty();
        assertThat(homework.marks()).isEmpty();

        settle(homework.session());

        assertThat(homework.texts().orElseThrow()).hasSameSizeAs(challenge.texts());
        assertThat(homework.marks().orElseThrow().isSolved()).isTrue();
    }

    @Test
    void aJobCanWaitForJobsOfItsOwn() {
        Batch<List<Integer>> outer = Batch.of(
                slices,
                2,
                (row, runner) -> Batch.of(runner.background(), 3, (column, inner) -> 3 * row + column)
                        .await(runner));

        assertThat(outer.await(() -> {}).stream().flatMap(List::stream))
                .isEqualTo(IntStream.range(0, 6).boxed().toList());
    }
}
