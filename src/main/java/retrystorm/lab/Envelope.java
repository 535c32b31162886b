package retrystorm.lab;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.chart.Ticks;
import retrystorm.draw.Box;
import retrystorm.draw.Face;
import retrystorm.draw.Figure;
import retrystorm.draw.Ink;
import retrystorm.draw.Pen;
import retrystorm.draw.Stamp;
import retrystorm.engine.Keys;
import retrystorm.engine.Time;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.policy.RetryDelay;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;

/** The waits that some retry policies give: for each retry, those of a few clients, under the wait without jitter. */
public record Envelope(List<Scenario> scenarios) implements Figure {
    private static final int RETRIES = 8;
    private static final int CLIENTS = 40;

    @Override
    public String title() {
        return "Waits before each retry";
    }

    @Override
    public String caption() {
        return "each diamond is one client's wait; the line is the wait without jitter";
    }

    @Override
    public List<List<Object>> table() {
        List<List<Object>> rows = new ArrayList<>(
                List.of(List.of("policy", "retry", "without jitter (s)", "shortest (s)", "longest (s)")));
        for (Scenario scenario : scenarios) {
            double[][] waits = waits(scenario);
            for (int retry = 0; retry < RETRIES; retry++) {
                DoubleSummaryStatistics all = Arrays.stream(waits[retry]).summaryStatistics();
                rows.add(List.of(
                        scenario.name(),
                        retry + 1.0,
                        Time.seconds(policy(scenario).withoutJitter(retry + 1L)),
                        all.getMin(),
                        all.getMax()));
            }
        }
        return rows;
    }

    @Override
    public void paint(Pen pen, Box area) {
        double top = Ticks.top(Math.max(
                0.001,
                scenarios.stream()
                        .flatMap(scenario -> Stream.of(waits(scenario)))
                        .flatMapToDouble(Arrays::stream)
                        .max()
                        .orElse(1)));
        Box plots = Box.between(area.x() + 52, area.y() + 50, area.right(), area.bottom() - 44);
        pen.textRight(pen.fit(area.width(), Face.SMALL, caption()), area.right(), area.y() + 9, Face.SMALL, Ink.MUTED);
        double step = Ticks.step(top / 6);
        for (int i = 0; i * step <= top * (1 + 1e-9); i++) {
            double y = plots.bottom() - plots.height() * i * step / top;
            pen.line(plots.x(), y, plots.right(), y, i == 0 ? Ink.EDGE : Ink.RULE, 0.8);
            pen.textRight(Words.span(i * step), plots.x() - 6, y, Face.SMALL, Ink.MUTED);
        }
        double width = plots.width() / scenarios.size();
        for (int i = 0; i < scenarios.size(); i++) {
            paintOne(pen, plots.withoutLeft(i * width).left(width).inset(10, 0), scenarios.get(i), top);
        }
    }

    private static void paintOne(Pen pen, Box plot, Scenario scenario, double top) {
        pen.label(new Box(plot.x(), plot.y() - 28, plot.width(), 22), Face.TITLE, Ink.TEXT, scenario.name());
        pen.textCentred("retry", plot.centreX(), plot.bottom() + 33, Face.STRONG, Ink.TEXT);
        double[][] waits = waits(scenario);
        double column = plot.width() / RETRIES;
        for (int retry = 0; retry < RETRIES; retry++) {
            double left = plot.x() + retry * column;
            for (int client = 0; client < CLIENTS; client++) {
                pen.stamp(
                        Stamp.Shape.DIAMOND,
                        left + column * (0.2 + 0.6 * client / CLIENTS),
                        plot.bottom() - plot.height() * waits[retry][client] / top,
                        7,
                        Ink.RETRY);
            }
            double y = plot.bottom()
                    - plot.height() * Math.min(1, Time.seconds(policy(scenario).withoutJitter(retry + 1L)) / top);
            pen.line(left + 2, y, left + column - 2, y, Ink.TEXT, 2);
            pen.textCentred(String.valueOf(retry + 1), left + column / 2, plot.bottom() + 13, Face.SMALL, Ink.MUTED);
        }
    }

    /** In seconds, by retry and client. */
    private static double[][] waits(Scenario scenario) {
        RetryDelay policy = policy(scenario);
        double[][] waits = new double[RETRIES][CLIENTS];
        for (int client = 0; client < CLIENTS; client++) {
            long last = policy.base();
            for (int retry = 0; retry < RETRIES; retry++) {
                last = policy.before(
                        retry + 1L, last, Keys.uniform(Keys.derive(Keys.derive(scenario.seed(), client), retry)));
                waits[retry][client] = Time.seconds(Math.min(last, Limits.DURATION));
            }
        }
        return waits;
    }

    private static RetryDelay policy(Scenario scenario) {
        return CallParameters.retryDelay(
                scenario.settings(scenario.owners(Scope.CALLS).get(0)));
    }
}
