package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import retrystorm.param.Spelling;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.picture.draw.ColorRole;
import retrystorm.postmortem.inference.Effect;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.inference.SimulatedSystem;
import retrystorm.postmortem.inference.Trial;
import retrystorm.scenario.edit.Fix;

/** Charts the share of requests served in one simulated system, as it was and with the best fix. */
final class ServedChart {
    private static final int MAX_POINTS = 150;

    private ServedChart() {}

    static Chart of(Findings findings) {
        Optional<Fix> best = findings.best().map(Effect::fix);
        SimulatedSystem system = best.map(fix -> Play.typical(findings, fix))
                .orElse(findings.systems().get(0));
        int longest = best.map(system::with).orElse(system.baseline()).seconds().size();
        int step = (int) Math.ceil(Math.max(90, 1.25 * longest) / MAX_POINTS);
        int points = (int) Math.max(90, 1.25 * longest) / step;
        Function<Trial, double[]> percent = trial -> IntStream.range(0, points)
                .mapToDouble(point -> 100 * trial.mean(Trial.Second::served, point * step, (point + 1) * step))
                .toArray();
        List<Series> series = new ArrayList<>();
        best.ifPresent(fix -> series.add(new Series(
                "with " + Spelling.fold(fix.label()),
                ColorRole.SUCCESS,
                Series.Style.LINE,
                step,
                percent.apply(system.with(fix)))));
        series.add(new Series(
                "with no fix", ColorRole.FAILURE, Series.Style.LINE, step, percent.apply(system.baseline())));
        List<Mark> fault = system.scenario().events().isEmpty()
                ? List.of()
                : List.of(new Mark(system.faultBegins(), system.faultBegins() + system.fault(), "the fault", true));
        String unit = "% served in one simulation with nobody stepping in; its time is in minutes and seconds";
        return Chart.of("Requests served", unit, TimeAxis.until((double) points * step), series, fault, 0);
    }
}
