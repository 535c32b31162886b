package retrystorm.picture.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import retrystorm.engine.Time;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Gathers the series of one chart. */
final class SeriesBuilder {
    final Scenario scenario;
    final Owner subject;
    final List<Series> series = new ArrayList<>();
    double anchor;
    String note = "";
    final History history;

    SeriesBuilder(Scenario scenario, History history, Owner subject) {
        this.scenario = scenario;
        this.history = history;
        this.subject = subject;
    }

    /** The subject's own value. For a client metric it is the sum over the groups, or their highest percentile. */
    double get(Reading row, Metric metric) {
        if (metric.scope() == subject.scope()) {
            return row.get(subject, metric);
        }
        if (metric.kind() == Metric.Kind.PERCENTILE) {
            return scenario.owners(metric.scope()).stream()
                    .mapToDouble(owner -> row.get(owner, metric))
                    .filter(Double::isFinite)
                    .max()
                    .orElse(Double.NaN);
        }
        return row.sum(metric);
    }

    double max(Metric metric) {
        return history.rows().stream()
                .mapToDouble(row -> get(row, metric))
                .max()
                .orElse(0);
    }

    SeriesBuilder add(String label, ColorRole ink, Series.Style style, ToDoubleFunction<Reading> value) {
        series.add(
                new Series(ClientKind.of(scenario).reword(label), ink, style, history.step(), history.series(value)));
        return this;
    }

    SeriesBuilder stack(String label, ColorRole ink, ToDoubleFunction<Reading> value) {
        return add(label, ink, Series.Style.STACKED, value);
    }

    SeriesBuilder stack(Metric metric, ColorRole ink) {
        return stack(metric.label(), ink, row -> get(row, metric));
    }

    SeriesBuilder stackIfAny(Metric metric, ColorRole ink) {
        return max(metric) > 0 ? stack(metric, ink) : this;
    }

    SeriesBuilder line(String label, ColorRole ink, ToDoubleFunction<Reading> value) {
        return add(label, ink, Series.Style.LINE, value);
    }

    SeriesBuilder line(Metric metric, ColorRole ink) {
        return line(metric.label(), ink, row -> get(row, metric));
    }

    SeriesBuilder lineIfAny(Metric metric, ColorRole ink) {
        return max(metric) > 0 ? line(metric, ink) : this;
    }

    ToDoubleFunction<Reading> difference(Metric whole, Metric part) {
        return row -> Math.max(0, get(row, whole) - get(row, part));
    }

    ToDoubleFunction<Reading> ratio(Metric counted, Metric per) {
        return row -> get(row, counted) / get(row, per);
    }

    void capacityNow(DoubleStream values) {
        series.add(new Series(
                Metric.CAPACITY_NOW.label(), ColorRole.TEXT, Series.Style.LEVEL, history.step(), values.toArray()));
    }

    /** Adds a dashed line that continues to the end of the run, and that the scale keeps readable. */
    void level(String label, double[] known, double atStart) {
        anchor = known.length == 0 ? atStart : known[known.length - 1];
        double[] values =
                new double[(int) Math.ceil(Math.min(4096, Time.seconds(scenario.duration()) / history.step()))];
        Arrays.setAll(values, i -> i < known.length ? known[i] : anchor);
        series.add(new Series(label, ColorRole.TEXT, Series.Style.DASHED, history.step(), values));
        anchor = Double.isFinite(anchor) ? anchor : 0;
    }
}
