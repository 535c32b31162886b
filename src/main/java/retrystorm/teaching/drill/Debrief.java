package retrystorm.teaching.drill;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.picture.draw.Askers;
import retrystorm.picture.draw.Ink;
import retrystorm.picture.plot.Marks;

/** What a trainee's orders did in a round, beside the best plan found and doing nothing. */
public record Debrief(Round round, Par par, Response yours, Response best, Response nothing) {
    /** The seconds that each point of the chart stands for, so that three noisy lines can be told apart. */
    private static final int STEP = 4;

    public static Debrief of(Round round, Par par, Plan plan, Runner runner) {
        return new Debrief(
                round,
                par,
                Response.of(round, plan, runner),
                Response.of(round, par.plan(), runner),
                Response.of(round, Plan.NOTHING, runner));
    }

    public boolean reachedPar() {
        return par.isReachedBy(yours.served());
    }

    public String verdict() {
        return (reachedPar() ? "✓" : "✗") + " You served " + Words.count(yours.served()) + ". Par is "
                + Words.count(par.mark()) + ".";
    }

    /** @param replayed the one whose orders are marked */
    public Chart chart(Response replayed) {
        Askers askers = Askers.of(round.untended());
        return Chart.of(
                askers.reword("Users served"),
                askers.reword("users served a second"),
                TimeAxis.until(Time.seconds(round.untended().duration())),
                List.of(
                        line("nothing", Ink.FAILURE, nothing.history()),
                        line("best plan", Ink.SUCCESS, best.history()),
                        line("you", Ink.FIRST_TRY, yours.history())),
                Stream.concat(
                                Marks.of(round.untended()).stream(),
                                Dashboards.marks(round.timed(replayed.plan())).stream())
                        .toList(),
                0);
    }

    private static Series line(String label, Ink ink, History history) {
        double[] served = IntStream.range(0, (history.rows().size() + STEP - 1) / STEP)
                .mapToDouble(i -> history.between((long) i * STEP, (i + 1L) * STEP)
                        .orElseThrow()
                        .sum(Metric.SUCCEEDED))
                .toArray();
        return new Series(label, ink, Series.Style.LINE, STEP, served);
    }
}
