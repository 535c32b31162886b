package retrystorm.teaching.challenge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.Metric;
import retrystorm.picture.story.Sentence;
import retrystorm.policy.CustomPolicy;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.LessonRuns;

/**
 * How a policy does on each of a challenge's goals.
 *
 * @param answered the share of users who got an answer, if only a fallback, in the incidents that the goals measure
 */
public record Grades(List<Result> results, double answered) {
    /** @param worstSeed the seed on which it did worst */
    public record Result(Target target, double value, long worstSeed) {
        public String shown() {
            return (isMet() ? "✓ " : "✗ ") + target.show(value);
        }

        public Sentence.Tone tone() {
            return isMet() ? Sentence.Tone.GOOD : Sentence.Tone.BAD;
        }

        public boolean isMet() {
            return target.isMetBy(value);
        }
    }

    public static Grades of(Challenge challenge, List<Assignment<?>> policy, Runner runner) {
        LongStream seeds = LongStream.rangeClosed(1, challenge.seeds());
        return of(
                challenge,
                seeds.mapToObj(seed -> values(challenge, policy, seed, runner)).toList());
    }

    /** For a lab's hidden goals, pass what {@link ChallengeReader#forMarking} returns. */
    public static Grades of(Challenge lab, CustomPolicy policy, Runner runner) {
        return of(lab.withPolicy(policy), List.of(), runner);
    }

    /** @param bySeed what {@link #values} gave for each seed, in order */
    public static Grades of(Challenge challenge, List<double[]> bySeed) {
        List<Result> results = new ArrayList<>();
        for (Target target : challenge.targets()) {
            double[] values = column(bySeed, results.size());
            int worst = 0;
            for (int seed = 1; seed < values.length; seed++) {
                worst = target.margin(values[seed]) < target.margin(values[worst]) ? seed : worst;
            }
            results.add(new Result(target, StatUtils.mean(values), worst + 1));
        }
        double answered =
                DoubleStream.of(column(bySeed, results.size())).average().orElseThrow();
        return new Grades(List.copyOf(results), answered);
    }

    private static double[] column(List<double[]> rows, int index) {
        return rows.stream().mapToDouble(row -> row[index]).toArray();
    }

    /** Each goal's value on one seed, followed by the share answered. A run that is too large to simulate gives NaN. */
    public static double[] values(Challenge challenge, List<Assignment<?>> policy, long seed, Runner runner) {
        LessonRuns lessonRuns = lessonRuns(challenge, policy, seed, runner);
        DoubleStream figures = challenge.targets().stream()
                .mapToDouble(target -> target.figure().runs().stream()
                                .anyMatch(name -> lessonRuns.run(name).summary().hitSizeLimit())
                        ? Double.NaN
                        : target.figure().value(lessonRuns).number());
        return DoubleStream.concat(figures, DoubleStream.of(answered(challenge, lessonRuns)))
                .toArray();
    }

    /** How many runs {@link #values} makes. */
    public static int runsPerSeed(Challenge challenge) {
        return (int) measured(challenge).count();
    }

    public Result of(Target goal) {
        return results.stream()
                .filter(one -> one.target().key().equals(goal.key()))
                .findFirst()
                .orElseThrow();
    }

    public int met() {
        return (int) results.stream().filter(Result::isMet).count();
    }

    public boolean isSolved() {
        return met() == results.size();
    }

    private static Stream<String> measured(Challenge challenge) {
        return challenge.targets().stream()
                .flatMap(target -> target.figure().runs().stream())
                .distinct();
    }

    private static double answered(Challenge challenge, LessonRuns lessonRuns) {
        return measured(challenge)
                .map(name -> lessonRuns.run(name).summary())
                .filter(run -> run.wanted() > 0)
                .mapToDouble(run ->
                        (run.totals().sum(Metric.SUCCEEDED) + run.totals().sum(Metric.DEGRADED)) / run.wanted())
                .average()
                .orElse(1);
    }

    static LessonRuns lessonRuns(Challenge challenge, List<Assignment<?>> policy, long seed, Runner runner) {
        Map<String, Scenario> runs = new LinkedHashMap<>(challenge.incidents());
        runs.replaceAll((name, scenario) -> scenario.withAll(policy));
        // A program is slow to ask, and finding the verdict of a storm can take more decisions than the run itself.
        return challenge.isLab()
                        && challenge.targets().stream()
                                .noneMatch(goal -> goal.figure().needsVerdict())
                ? LessonRuns.unjudged(runs, seed, runner)
                : LessonRuns.onSeed(runs, seed, runner);
    }
}
