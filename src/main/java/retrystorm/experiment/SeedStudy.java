package retrystorm.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Sentence;
import retrystorm.run.Score;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** Runs one scenario on many seeds, to show how far its verdict is a matter of chance. */
public final class SeedStudy {
    public static final int SEEDS = 20;

    private SeedStudy() {}

    public static Batch<FinishedRun> start(Scenario scenario, Background background) {
        return Batch.of(
                background, SEEDS, (index, runner) -> FinishedRun.of(runner.finish(scenario.withSeed(index + 1))));
    }

    /** Returns a sentence such as "Stuck in 17 of 20, recovered in 3." */
    public static Sentence sentence(List<FinishedRun> runs) {
        List<Verdict> verdicts =
                runs.stream().map(run -> run.summary().verdict()).toList();
        List<Verdict> kinds = verdicts.stream()
                .distinct()
                .sorted(Comparator.comparingInt(verdict -> -Collections.frequency(verdicts, verdict)))
                .toList();
        String others = kinds.stream()
                .skip(1)
                .map(verdict -> ", " + verdict.key() + " in " + Collections.frequency(verdicts, verdict))
                .collect(Collectors.joining());
        String served = servedRange(runs.stream().map(run -> Score.SERVED.of(run.summary())));
        String range =
                served.isEmpty() ? "" : ClientKind.of(runs.get(0).scenario()).reword(" Users served: ") + served + ".";
        return new Sentence(
                kinds.size() > 1 ? Sentence.Tone.UNEASY : Sentence.Tone.of(kinds.get(0)),
                kinds.get(0).label() + " in " + Collections.frequency(verdicts, kinds.get(0)) + " of " + runs.size()
                        + others + ".",
                (kinds.size() == 1
                                ? "It was not luck: every seed ends the same way."
                                : "Luck matters here: the same system ends differently on different seeds.")
                        + range);
    }

    /** Such as "40% to 95%", or empty if no share is known. */
    public static String servedRange(Stream<Double> shares) {
        List<String> sorted = shares.filter(Double::isFinite)
                .sorted()
                .map(Words::percent)
                .distinct()
                .toList();
        return sorted.size() < 2 ? String.join("", sorted) : sorted.get(0) + " to " + sorted.get(sorted.size() - 1);
    }

    /** Charts the range and the median, over all runs, of the load and of the users served. */
    public static Chart chart(List<FinishedRun> runs, @Nullable Owner selected) {
        FinishedRun longest = Collections.max(
                runs, Comparator.comparingLong(run -> run.summary().at()));
        Owner service = Plot.LOAD.subject(longest.summary(), selected);
        Chart usual = longest.chart(Plot.LOAD, service);
        List<Series> series = new ArrayList<>(
                bands(runs, longest, Metric.ARRIVED, ColorRole.RETRY, row -> row.get(service, Metric.ARRIVED)));
        series.addAll(bands(runs, longest, Metric.SUCCEEDED, ColorRole.SUCCESS, row -> row.sum(Metric.SUCCEEDED)));
        usual.series().stream()
                .filter(one -> one.style() == Series.Style.DASHED)
                .forEach(series::add);
        String title = "Was it luck? " + sentence(runs).headline();
        String caption = usual.caption() + "; bands span all seeds, lines are medians";
        return Chart.of(title, caption, usual.time(), series, usual.marks(), usual.anchor());
    }

    private static List<Series> bands(
            List<FinishedRun> runs,
            FinishedRun longest,
            Metric metric,
            ColorRole colorRole,
            ToDoubleFunction<Reading> value) {
        int step = longest.history().step();
        List<Series> each = runs.stream()
                .map(FinishedRun::history)
                .map(history -> new Series("", colorRole, Series.Style.LINE, history.step(), history.series(value)))
                .toList();
        List<double[]> sorted = IntStream.range(0, longest.history().rows().size())
                .mapToObj(i -> each.stream()
                        .mapToDouble(one -> one.at((double) i * step))
                        .filter(Double::isFinite)
                        .sorted()
                        .toArray())
                .toList();
        DoubleFunction<double[]> quantile = share -> sorted.stream()
                .mapToDouble(values -> values[(int) (share * (values.length - 1))])
                .toArray();
        String label = ClientKind.of(longest.scenario()).reword(metric.label());
        return List.of(
                new Series(label, colorRole, Series.Style.BAND, step, quantile.apply(0), quantile.apply(1)),
                new Series(label, colorRole, Series.Style.LINE, step, quantile.apply(0.5)));
    }
}
