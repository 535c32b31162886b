package retrystorm.metrics;

import java.util.stream.Stream;

/** One owner's running counts. The model writes them and the {@link Recorder} reads them. */
public final class Counters {
    final double[] values = new double[Metric.values().length];
    final DurationHistogram[] histograms = Stream.generate(DurationHistogram::new)
            .limit(Distribution.values().length)
            .toArray(DurationHistogram[]::new);

    public void add(Metric metric) {
        values[metric.ordinal()]++;
    }

    public double get(Metric metric) {
        return values[metric.ordinal()];
    }

    public void set(Metric metric, double value) {
        values[metric.ordinal()] = value;
    }

    public void record(Distribution distribution, long nanos) {
        histograms[distribution.ordinal()].add(nanos);
    }
}
