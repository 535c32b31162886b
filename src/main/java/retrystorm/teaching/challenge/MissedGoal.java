package retrystorm.teaching.challenge;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Expression;
import retrystorm.teaching.lesson.LessonRuns;
import retrystorm.teaching.lesson.Value;

/**
 * Where a missed goal is easiest to see: the chart of its metric, on its worst seed, in its worst incident.
 *
 * @param at the first moment that is nearly as bad as any, in nanoseconds
 * @param subject the box or link that the figure names, if it names one
 * @param goalLine the goal on the chart's scale; none where the chart has no such scale
 */
public record MissedGoal(
        String incident,
        long seed,
        long at,
        Plot plot,
        @Nullable Owner subject,
        List<Series> goalLine,
        String sentence) {
    /** @param words a regular expression that finds this kind in the name of a figure */
    private record Kind(String words, Plot plot, Metric metric) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("duplicates", Plot.DUPLICATES, Metric.DUPLICATES),
            new Kind("degraded", Plot.OUTCOMES, Metric.DEGRADED),
            new Kind("delay_ms", Plot.WAITS, Metric.DELAY_P99),
            new Kind("latency|p99_ms|queue_wait", Plot.LATENCY, Metric.LATENCY_P99),
            new Kind("\\.restarts", Plot.REPLICAS, Metric.RESTARTS),
            new Kind("\\.replicas", Plot.REPLICAS, Metric.REPLICAS),
            new Kind("worker_seconds|\\.workers", Plot.QUEUE, Metric.STAFFED),
            new Kind("queued|present|utilization|busy_workers", Plot.QUEUE, Metric.QUEUED),
            new Kind("cache\\.", Plot.HITS, Metric.CACHE_MISSES),
            new Kind("wasted", Plot.WORK, Metric.WASTED),
            new Kind("amplification", Plot.AMPLIFICATION, Metric.ARRIVED),
            new Kind("failures\\.|\\.rejected", Plot.FAILURES, Metric.FAILED),
            new Kind("\\.attempts|\\.retries|\\.hedges", Plot.ATTEMPTS, Metric.ATTEMPTS),
            new Kind("arrived|peak_load", Plot.LOAD, Metric.ARRIVED));

    public static MissedGoal of(Challenge challenge, List<Assignment<?>> policy, Grades.Result result, Runner runner) {
        Target target = result.target();
        LessonRuns lessonRuns = Grades.lessonRuns(challenge, policy, result.worstSeed(), runner);
        Map<String, Function<LessonRuns, Value>> terms = target.figure().terms();
        String term = terms.keySet().stream()
                .min(Comparator.comparingDouble(name -> target.margin(
                        requireNonNull(terms.get(name)).apply(lessonRuns).number())))
                .orElse(challenge.incidents().keySet().iterator().next());
        String incident = Expression.runOf(term);
        String name = Spelling.fold(term.substring(incident.length()));
        Scenario scenario = lessonRuns.scenario(incident);
        Optional<Kind> kind = KINDS.stream()
                .filter(one -> Pattern.compile(one.words()).matcher(name).find())
                .findFirst();
        Plot plot = kind.map(one -> one.metric() == Metric.STAFFED && Plot.REPLICAS.isOffered(scenario)
                        ? Plot.REPLICAS
                        : one.plot())
                .filter(one -> one.isOffered(scenario))
                .orElse(Plot.OUTCOMES);
        Owner subject = scenario.owners().stream()
                .filter(owner -> name.contains("." + owner.scope().key() + "." + Spelling.fold(owner.key()) + "."))
                .findFirst()
                .orElse(plot == Plot.OUTCOMES ? scenario.owners(Scope.CLIENTS).get(0) : null);
        History history = lessonRuns.run(incident).history();
        double[] badness = history.series(row -> kind.map(one -> row.sum(one.metric()))
                .orElseGet(() -> row.sum(Metric.STARTED) - row.sum(Metric.SUCCEEDED)));
        double worst = Arrays.stream(badness).filter(Double::isFinite).max().orElse(0);
        int row = IntStream.range(0, badness.length)
                .filter(i -> badness[i] >= 0.8 * worst)
                .findFirst()
                .orElse(0);
        long at = (row + 1L) * history.step() * Time.SECOND;
        boolean isOneTerm = target.figure().text().strip().equalsIgnoreCase(term);
        List<Series> line = isOneTerm ? goalLine(target, plot, history, badness.length) : List.of();
        String value = target.show(target.figure().value(lessonRuns).number());
        String sentence = target.text() + ": " + value + " in this run, the worst of " + challenge.seeds()
                + ". The goal is " + target.demand() + ".";
        return new MissedGoal(incident, result.worstSeed(), at, plot, subject, line, sentence);
    }

    public Chart decorate(Chart chart) {
        return goalLine.isEmpty() || !chart.title().equals(plot.title()) ? chart : chart.with(goalLine.get(0));
    }

    private static List<Series> goalLine(Target target, Plot plot, History history, int rows) {
        if (plot != Plot.LATENCY && plot != Plot.AMPLIFICATION) {
            return List.of();
        }
        double[] level = new double[rows];
        Arrays.fill(level, target.limit() * (plot == Plot.LATENCY ? 1000 : 1));
        return List.of(new Series("the goal", ColorRole.FAILURE, Series.Style.DASHED, history.step(), level));
    }
}
