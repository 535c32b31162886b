package retrystorm.postmortem;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.chart.Chart;
import retrystorm.chart.Mark;
import retrystorm.chart.Series;
import retrystorm.chart.Ticks;
import retrystorm.chart.TimeAxis;
import retrystorm.draw.Ink;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** Customers served in a typical version: as it was, without retries, and with the best fix. */
final class ServedChart {
    private ServedChart() {}

    static Chart of(Findings findings) {
        Version typical = findings.typicalVersion();
        Trial withoutRetries = findings.withoutRetries.get(findings.typicalIndex());
        Trial fixed = findings.ranking().get(0).trials().get(findings.typicalIndex());
        int end = (int) Math.min(
                2000,
                Stream.of(typical.asItWas(), withoutRetries, fixed)
                                .mapToInt(trial -> trial.served().length)
                                .max()
                                .orElseThrow()
                        + 15);
        Function<Trial, double[]> percent = trial -> IntStream.range(0, end)
                .mapToDouble(second -> 100 * trial.servedAt(second))
                .toArray();
        List<Series> series = List.of(
                new Series("without retries", Ink.FIRST_TRY, Series.Style.LEVEL, 1, percent.apply(withoutRetries)),
                new Series(
                        "with " + Spelling.fold(findings.ranking().get(0).label()),
                        Ink.SUCCESS,
                        Series.Style.LINE,
                        1,
                        percent.apply(fixed)),
                new Series("as it was", Ink.FAILURE, Series.Style.LINE, 1, percent.apply(typical.asItWas())));
        List<Mark> fault = typical.scenario().events().isEmpty()
                ? List.of()
                : List.of(new Mark(typical.faultBegins(), typical.faultEnds(), "the fault", true));
        return Chart.of(
                "Customers served",
                "% of customers served, in a typical version with nobody stepping in",
                new TimeAxis(end, ticks(typical, end), List.of()),
                series,
                fault,
                0);
    }

    private static List<TimeAxis.Label> ticks(Version version, int end) {
        if (Double.isNaN(version.pace())) {
            return List.of(new TimeAxis.Label(end / 2.0, "time (not to the report's clock)"));
        }
        double step = Ticks.timeStep(end * version.pace() / 7);
        return IntStream.rangeClosed(0, (int) ((end - version.faultBegins()) * version.pace() / step))
                .mapToObj(i -> new TimeAxis.Label(
                        version.faultBegins() + i * step / version.pace(), i == 0 ? "start" : Words.duration(i * step)))
                .toList();
    }
}
