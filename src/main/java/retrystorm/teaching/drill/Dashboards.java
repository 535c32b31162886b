package retrystorm.teaching.drill;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import retrystorm.engine.Time;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.run.Frame;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parts;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.ThrashParameters;

/**
 * What a trainee sees: only what real monitoring could measure. Which panels and lines there are depends on the drill
 * alone, never on the round, and no fault is marked.
 */
public final class Dashboards {
    /** The time axis grows in steps of this length, so that the first minute is not squeezed into a corner. */
    private static final long AXIS_STEP = 30 * Time.SECOND;

    private final Drill drill;
    private final History history;
    private final List<Mark> marks;
    private final double until;

    private Dashboards(Drill drill, Frame frame, List<Mark> marks) {
        this.drill = drill;
        history = frame.history();
        until = Time.seconds(Math.min(drill.system().duration(), (frame.now() / AXIS_STEP + 1) * AXIS_STEP));
        this.marks = marks.stream().filter(mark -> mark.from() <= until).toList();
    }

    public static List<Figure> of(Drill drill, Frame frame, List<OrderPlan.Timed> orders) {
        Dashboards all = new Dashboards(drill, frame, marks(orders));
        List<Figure> panels = new ArrayList<>(List.of(all.users(), all.failures(), all.load()));
        List<Owner> caches = Parts.caches(drill.system());
        panels.add(caches.isEmpty() ? all.latency() : all.hits(caches));
        panels.add(all.servers());
        panels.add(new ServerBars(frame.snapshot().service(drill.watched()).replicas(), all.barScale()));
        all.workersTime().ifPresent(panels::add);
        List<Owner> queues = drill.system().owners(Scope.QUEUES);
        if (!queues.isEmpty()) {
            panels.add(all.jobs(queues));
        }
        return panels;
    }

    /** Marks each order with its number, at the moment when it takes effect. */
    static List<Mark> marks(List<OrderPlan.Timed> orders) {
        List<Mark> marks = new ArrayList<>();
        for (OrderPlan.Timed order : orders) {
            double at = Time.seconds(order.done());
            marks.add(new Mark(at, at, String.valueOf(marks.size() + 1), false));
        }
        return marks;
    }

    /** Only this chart numbers the orders, because the titles of the others leave no room. */
    private Chart users() {
        return chart(
                        ClientKind.of(drill.system()).reword("Users"),
                        ClientKind.of(drill.system()).reword("users a second"),
                        stacked("served", ColorRole.SUCCESS, row -> row.sum(Metric.SUCCEEDED)),
                        stacked(Metric.DEGRADED.label(), ColorRole.DEGRADED, row -> row.sum(Metric.DEGRADED)),
                        stacked(Metric.FAILED.label(), ColorRole.FAILURE, row -> row.sum(Metric.FAILED)))
                .withMarks(marks);
    }

    private Chart failures() {
        List<Owner> sites = drill.system().owners(Scope.CALLS).stream()
                .filter(site -> site.target().equals(drill.watched()))
                .toList();
        return chart(
                "Failed requests",
                "requests a second",
                stacked("timed out", ColorRole.WASTE, row -> sum(row, sites, Metric.FAILED_TIMEOUT)),
                stacked(
                        "errors",
                        ColorRole.FAILURE,
                        row -> sum(row, sites, Metric.FAILED_ERROR) + sum(row, sites, Metric.FAILED_INVALID)),
                stacked("rejected", ColorRole.BLOCKED, row -> sum(row, sites, Metric.FAILED_REJECTED)));
    }

    private Chart load() {
        return chart(
                "Requests to " + drill.watched().name(),
                "requests a second",
                stacked(
                        "first tries",
                        ColorRole.FIRST_TRY,
                        row -> ofWatched(row, Metric.ARRIVED) - ofWatched(row, Metric.ARRIVED_RETRIES)),
                stacked("retries", ColorRole.RETRY, row -> ofWatched(row, Metric.ARRIVED_RETRIES)));
    }

    private Chart hits(List<Owner> caches) {
        return chart(
                "Cache",
                "look-ups a second",
                stacked(Metric.CACHE_HITS.label(), ColorRole.SUCCESS, row -> sum(row, caches, Metric.CACHE_HITS)),
                stacked(Metric.CACHE_MISSES.label(), ColorRole.FAILURE, row -> sum(row, caches, Metric.CACHE_MISSES)));
    }

    private Chart latency() {
        double[] waits = history.series(row -> ofWatched(row, Metric.QUEUE_WAIT_P50));
        Series typical = new Series("typical", ColorRole.BLOCKED, Series.Style.LINE, history.step(), waits);
        return chart("Wait in the queue", "milliseconds", typical);
    }

    private Chart servers() {
        ToDoubleFunction<Reading> running = row -> ofWatched(row, Metric.IN_ROTATION);
        ToDoubleFunction<Reading> notReady =
                row -> Math.max(0, ofWatched(row, Metric.REPLICAS) - running.applyAsDouble(row));
        return chart(
                "Servers",
                "",
                stacked("running", ColorRole.SUCCESS, running),
                stacked("not ready", ColorRole.WASTE, notReady));
    }

    /** A profile of the watched service. It is offered if any of the drill's causes could put more than requests in it. */
    private Optional<Chart> workersTime() {
        ToDoubleFunction<Reading> busy =
                row -> 100 * ofWatched(row, Metric.BUSY) / Math.max(1, ofWatched(row, Metric.STAFFED));
        ToDoubleFunction<Reading> working =
                row -> busy.applyAsDouble(row) / Math.max(1, ofWatched(row, Metric.THRASHING));
        ToDoubleFunction<Reading> handshakes = row -> working.applyAsDouble(row) * ofWatched(row, Metric.HANDSHAKING);
        List<Series> series = new ArrayList<>();
        series.add(stacked(
                "requests", ColorRole.FIRST_TRY, row -> working.applyAsDouble(row) - handshakes.applyAsDouble(row)));
        if (drill.maySet(ConnectionParameters.SETUP)) {
            series.add(stacked("handshakes", ColorRole.RETRY, handshakes));
        }
        if (drill.maySet(ThrashParameters.ABOVE)) {
            series.add(stacked(
                    "garbage collection or locks",
                    ColorRole.WASTE,
                    row -> busy.applyAsDouble(row) - working.applyAsDouble(row)));
        }
        return series.size() == 1
                ? Optional.empty()
                : Optional.of(chart("Workers' time", "percentages", series.toArray(Series[]::new))
                        .withTop(100));
    }

    private Chart jobs(List<Owner> queues) {
        return chart(
                "Jobs",
                "jobs a second",
                stacked("done", ColorRole.SUCCESS, row -> sum(row, queues, Metric.JOBS_DONE)),
                stacked("redelivered", ColorRole.RETRY, row -> sum(row, queues, Metric.JOBS_REDELIVERED)),
                stacked("queue full", ColorRole.FAILURE, row -> sum(row, queues, Metric.JOBS_REJECTED)));
    }

    /** Returns a fixed top for the bars, so that a few requests do not look like many. */
    private double barScale() {
        Settings settings = drill.system().settings(drill.watched());
        double workers = settings.get(ServiceParameters.WORKERS);
        double room = workers + settings.get(ServiceParameters.QUEUE_LIMIT);
        return Double.isFinite(room) ? room : Double.isFinite(workers) ? 4 * workers : 10;
    }

    private Chart chart(String title, String unit, Series... series) {
        List<Mark> unnumbered = marks.stream()
                .map(mark -> new Mark(mark.from(), mark.to(), "", false))
                .toList();
        return Chart.of(title, unit, TimeAxis.until(until), List.of(series), unnumbered, 0);
    }

    private Series stacked(String label, ColorRole color, ToDoubleFunction<Reading> value) {
        return new Series(label, color, Series.Style.STACKED, history.step(), history.series(value));
    }

    private double ofWatched(Reading row, Metric metric) {
        return row.get(drill.watched(), metric);
    }

    private static double sum(Reading row, List<Owner> owners, Metric metric) {
        return owners.stream().mapToDouble(owner -> row.get(owner, metric)).sum();
    }
}
