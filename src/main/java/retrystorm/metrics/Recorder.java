package retrystorm.metrics;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import retrystorm.scenario.Owner;

/** Owns the counters, and turns them into totals and a time series. */
public final class Recorder {
    private final Map<Owner, Counters> countersByOwner = new LinkedHashMap<>();
    private final Columns columns;
    private final DownsampledSeries series;
    private final Counters[] sources;
    private final Metric[] metrics;
    private double[] atLastSecond;
    private double[] atLastReset;

    public Recorder(List<Owner> owners) {
        owners.forEach(owner -> countersByOwner.put(owner, new Counters()));
        columns = new Columns(owners);
        series = new DownsampledSeries(columns);
        sources = columns.all().stream().map(column -> counters(column.owner())).toArray(Counters[]::new);
        metrics = columns.all().stream().map(Columns.Column::metric).toArray(Metric[]::new);
        atLastSecond = new double[metrics.length];
        atLastReset = atLastSecond;
    }

    public Counters counters(Owner owner) {
        return requireNonNull(countersByOwner.get(owner));
    }

    /** Adds the second that has just ended to the history, and returns it. */
    public Reading closeSecond() {
        Reading second = secondSoFar();
        atLastSecond = raw();
        countersByOwner
                .values()
                .forEach(counters -> Arrays.stream(counters.histograms).forEach(DurationHistogram::startSecond));
        series.add(second);
        return second;
    }

    public Reading secondSoFar() {
        countersByOwner.values().forEach(Recorder::updatePercentiles);
        return countsThisSecond();
    }

    /** As {@link #secondSoFar}, without the work of finding its percentiles. */
    public Reading countsThisSecond() {
        return since(atLastSecond);
    }

    /** The last few whole seconds, oldest first. */
    public List<Reading> recent() {
        return List.copyOf(series.recent);
    }

    /** Makes the totals and distributions count from now. */
    public void resetStatistics() {
        atLastReset = raw();
        countersByOwner
                .values()
                .forEach(counters -> Arrays.stream(counters.histograms).forEach(DurationHistogram::reset));
    }

    public Reading totals() {
        Reading totals = since(atLastReset);
        for (int i = 0; i < metrics.length; i++) {
            if (metrics[i].kind() == Metric.Kind.PERCENTILE) {
                totals.values[i] = Double.NaN;
            }
        }
        return totals;
    }

    public History history() {
        return series.history();
    }

    public Optional<DistributionSummary> summarise(List<Owner> owners, Distribution distribution) {
        return DurationHistogram.summarise(owners.stream()
                .map(owner -> counters(owner).histograms[distribution.ordinal()])
                .toList());
    }

    private static void updatePercentiles(Counters counters) {
        for (Distribution distribution : Distribution.values()) {
            if (distribution.p50 != null) {
                long[] sorted = counters.histograms[distribution.ordinal()].sortedRecent();
                counters.set(distribution.p50, DurationHistogram.percentile(sorted, 50));
                if (distribution.p99 != null) {
                    counters.set(distribution.p99, DurationHistogram.percentile(sorted, 99));
                }
            }
        }
    }

    private Reading since(double[] earlier) {
        double[] values = raw();
        for (int i = 0; i < values.length; i++) {
            if (metrics[i].kind().accumulates()) {
                values[i] -= earlier[i];
            }
        }
        return new Reading(columns, values);
    }

    private double[] raw() {
        double[] values = new double[metrics.length];
        Arrays.setAll(values, i -> sources[i].values[metrics[i].ordinal()]);
        return values;
    }
}
