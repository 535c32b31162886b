package retrystorm.teaching.challenge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.Material;
import retrystorm.files.program.PolicyProgram;
import retrystorm.policy.CustomPolicy;
import retrystorm.teaching.lesson.LessonRuns;

/** The built-in labs reward honest answers of more than one kind, and neither tuning nor doing nothing. */
@Tag("full")
class LabsTest {
    private static final String BUDGET = "1-retry-budget";
    private static final String BREAKER = "2-circuit-breaker";
    private static final String SHEDDER = "3-load-shedder";
    private static final Map<String, Grades> STARTERS = new HashMap<>();

    static Stream<Arguments> honest() {
        return Stream.of(
                arguments(BUDGET, "a small token bucket", LabPolicies.tokenBucket(0.5, 0.1, 10)),
                arguments(BUDGET, "a large token bucket", LabPolicies.tokenBucket(1, 0.5, 50)),
                arguments(BUDGET, "a share of recent calls", LabPolicies.shareOfRecentCalls(0.2)),
                arguments(BREAKER, "five failures in a row", LabPolicies.breaker(5, 5, 2)),
                arguments(BREAKER, "a long window", LabPolicies.breaker(26, 50, 3)),
                arguments(SHEDDER, "AIMD as the hint has it", LabPolicies.aimd(0.6, 0.8, 0.3)),
                arguments(SHEDDER, "AIMD with larger steps", LabPolicies.aimd(0.5, 0.7, 1)));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource
    void honest(String lab, String how, CustomPolicy policy) {
        assertThat(practice(lab, policy).isSolved()).as(how).isTrue();
        assertThat(marks(lab, policy)).as(how).isEqualTo(10);
    }

    static Stream<Arguments> tuned() {
        return Stream.of(
                arguments(BUDGET, "the clock", LabPolicies.retryOnlyWhen(now -> (now + 3) % 8 < 0.6 || now > 34), 3),
                arguments(BUDGET, "one retry a second", LabPolicies.retriesEachSecond(1, 10), 2),
                arguments(BUDGET, "three retries a second", LabPolicies.retriesEachSecond(3, 30), 2),
                arguments(BREAKER, "the clock", LabPolicies.pauseAfterATimeout(99, 25), 0),
                arguments(BREAKER, "a pause as long as the stall", LabPolicies.pauseAfterATimeout(14, 999), 2),
                arguments(BREAKER, "open as long as the stall", LabPolicies.breaker(11, 20, 14), 2),
                arguments(SHEDDER, "the clock", LabPolicies.shedOnlyWhen(now -> now >= 10 && now < 27), 0),
                arguments(SHEDDER, "a queue limit of 40", LabPolicies.queueLimit(40), 0),
                arguments(SHEDDER, "a queue limit of 50", LabPolicies.queueLimit(50), 0));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource
    void tuned(String lab, String how, CustomPolicy policy, double marks) {
        assertThat(practice(lab, policy).isSolved()).as(how).isTrue();
        assertThat(marks(lab, policy)).as(how).isEqualTo(marks);
    }

    static Stream<Arguments> incomplete() {
        return Stream.of(
                arguments(BUDGET, "the starter", starter(BUDGET), 0),
                arguments(BUDGET, "never retrying", TrivialPolicy.ALLOW_ONCE, 1),
                arguments(BUDGET, "refusing everything", TrivialPolicy.REFUSE, 0),
                arguments(BUDGET, "backoff with no budget", LabPolicies.backoffAlone(), 3),
                arguments(BREAKER, "the starter", starter(BREAKER), 0),
                arguments(BREAKER, "never retrying", TrivialPolicy.ALLOW_ONCE, 0),
                arguments(BREAKER, "refusing everything", TrivialPolicy.REFUSE, 0),
                arguments(SHEDDER, "the starter", starter(SHEDDER), 0),
                arguments(SHEDDER, "refusing everything", TrivialPolicy.REFUSE, 0),
                arguments(SHEDDER, "a fixed rate", LabPolicies.admitEachSecond(80, 50), 0),
                arguments(SHEDDER, "a very short queue", LabPolicies.queueLimit(10), 3));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource
    void incomplete(String lab, String how, CustomPolicy policy, double marks) {
        assertThat(practice(lab, policy).isSolved()).as(how).isFalse();
        assertThat(marks(lab, policy)).as(how).isEqualTo(marks);
    }

    @ParameterizedTest
    @ValueSource(strings = {BUDGET, BREAKER, SHEDDER})
    void leavingOutTheVerdictChangesNoValue(String name) {
        Challenge lab = Material.lab(name).withPolicy(starter(name));
        LessonRuns judged = LessonRuns.onSeed(lab.incidents(), 1, Runner.UNSTOPPABLE);

        assertThat(Grades.values(lab, List.of(), 1, Runner.UNSTOPPABLE))
                .startsWith(lab.targets().stream()
                        .mapToDouble(goal -> goal.figure().value(judged).number())
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {BUDGET, BREAKER, SHEDDER})
    void theSolutionClearsEveryGoalWithAMargin(String name, @TempDir Path folder) {
        Cases.command("starter", name, "--instructor", "--out", folder);
        Challenge lab = Material.lab(folder.toString());

        try (PolicyProgram solution = new PolicyProgram("python3 solution.py", folder, line -> {})) {
            for (Challenge view : ChallengeCheck.practiceAndHidden(lab)) {
                assertThat(Grades.of(view, solution, Runner.UNSTOPPABLE).results())
                        .allSatisfy(goal -> assertThat(goal.target().margin(goal.value()))
                                .as(goal.target().key())
                                .isGreaterThan(0.015));
            }
        }
    }

    private static CustomPolicy starter(String lab) {
        return lab.equals(SHEDDER) ? TrivialPolicy.ALLOW_ONCE : LabPolicies.retryAtOnce();
    }

    private static Grades practice(String lab, CustomPolicy policy) {
        return Grades.of(Material.lab(lab), policy, Runner.UNSTOPPABLE);
    }

    private static double marks(String lab, CustomPolicy policy) {
        Challenge hidden = ChallengeReader.forMarking(Material.lab(lab));
        Grades start = STARTERS.computeIfAbsent(lab, unused -> Grades.of(hidden, starter(lab), Runner.UNSTOPPABLE));
        return EarnedPoints.of(Grades.of(hidden, policy, Runner.UNSTOPPABLE), start)
                .points();
    }
}
