package retrystorm.metrics;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Owner;

/** A value for every metric of every owner: totals so far, or one row of the time series. Immutable. */
public final class Reading {
    private final Columns columns;
    final double[] values;

    Reading(Columns columns, double[] values) {
        this.columns = columns;
        this.values = values;
    }

    public Columns columns() {
        return columns;
    }

    public double get(Owner owner, Metric metric) {
        return values[columns.offset(owner) + metric.indexInScope()];
    }

    /** The sum over all owners in the metric's scope. */
    public double sum(Metric metric) {
        double sum = 0;
        for (int offset : columns.offsets(metric.scope())) {
            sum += values[offset + metric.indexInScope()];
        }
        return sum;
    }

    /** A client group's operations that succeeded, or a queue's jobs that were done on time. */
    public double served(Owner group) {
        return group.isQueue()
                ? get(group, Metric.JOBS_DONE) - get(group, Metric.JOBS_LATE)
                : get(group, Metric.SUCCEEDED);
    }

    /** A client group's operations that failed or were degraded, or a queue's jobs that were done late or never. */
    public double unserved(Owner group) {
        return group.isQueue()
                ? get(group, Metric.JOBS_LATE) + get(group, Metric.JOBS_NEVER_DONE)
                : get(group, Metric.FAILED) + get(group, Metric.DEGRADED);
    }

    /** Of a client group's operations that ended, the share that failed; NaN if none ended. */
    public double failingShare(Owner group) {
        return get(group, Metric.FAILED)
                / (get(group, Metric.FAILED) + get(group, Metric.DEGRADED) + get(group, Metric.SUCCEEDED));
    }

    /** The mean of every metric over some rows. For a percentile it is the highest value instead. */
    public static Reading mean(List<Reading> rows) {
        Columns columns = rows.get(0).columns;
        double[] means = new double[columns.all().size()];
        for (int i = 0; i < means.length; i++) {
            double sum = 0;
            double worst = Double.NaN;
            for (Reading row : rows) {
                sum += row.values[i];
                worst = Double.isNaN(worst) || row.values[i] > worst ? row.values[i] : worst;
            }
            means[i] = columns.all().get(i).metric().kind() == Metric.Kind.PERCENTILE ? worst : sum / rows.size();
        }
        return new Reading(columns, means);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reading reading && Arrays.equals(values, reading.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    /** The unfinished jobs beyond those that wait: a consumer has them, or they are hidden after a failed delivery. */
    public double jobsInFlight(Owner queue) {
        return Math.max(0, get(queue, Metric.JOBS_UNFINISHED) - get(queue, Metric.JOBS_WAITING));
    }
}
