package retrystorm.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.HdrHistogram.Histogram;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;

/** Collects durations, for the whole run and for the current second, in memory that does not grow with traffic. */
final class Times {
    private static final int KEPT_PER_SECOND = 512;
    private static final long RESOLUTION = 1000;

    private @Nullable Histogram histogram;
    private double sum;
    private long min = Long.MAX_VALUE;
    private long max;

    private double[] recent = new double[8];
    private int kept;
    private long seen;
    private long stride = 1;

    void add(long nanos) {
        if (histogram == null) {
            histogram = new Histogram(3);
        }
        histogram.recordValue(nanos / RESOLUTION);
        sum += (double) nanos;
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
        if ((seen++ & (stride - 1)) == 0) {
            keep(nanos);
        }
    }

    /** A percentile of this second's values in milliseconds, or NaN if there are none. */
    double recentPercentile(double percent) {
        return kept == 0
                ? Double.NaN
                : new Percentile()
                                .withEstimationType(Percentile.EstimationType.R_1)
                                .evaluate(recent, 0, kept, percent)
                        / Time.MILLISECOND;
    }

    void startSecond() {
        kept = 0;
        seen = 0;
        stride = 1;
    }

    void startAfresh() {
        histogram = null;
        sum = 0;
        min = Long.MAX_VALUE;
        max = 0;
    }

    static Optional<Spread> spread(List<Times> parts) {
        List<Histogram> histograms = parts.stream()
                .map(part -> part.histogram)
                .filter(Objects::nonNull)
                .toList();
        if (histograms.isEmpty()) {
            return Optional.empty();
        }
        Histogram all = histograms.size() == 1 ? histograms.get(0) : new Histogram(3);
        if (histograms.size() > 1) {
            histograms.forEach(all::add);
        }
        long least = parts.stream().mapToLong(part -> part.min).min().orElseThrow();
        long most = parts.stream().mapToLong(part -> part.max).max().orElseThrow();
        DoubleUnaryOperator at =
                percent -> (double) Math.max(least, Math.min(most, all.getValueAtPercentile(percent) * RESOLUTION))
                        / Time.MILLISECOND;
        double mean = parts.stream().mapToDouble(part -> part.sum).sum() / all.getTotalCount();
        return Optional.of(new Spread(
                mean / Time.MILLISECOND, at.applyAsDouble(50), at.applyAsDouble(99), (double) most / Time.MILLISECOND));
    }

    /** In a busy second it keeps every second value, then every fourth, and so on. */
    private void keep(long nanos) {
        if (kept == KEPT_PER_SECOND) {
            kept /= 2;
            stride *= 2;
            for (int i = 0; i < kept; i++) {
                recent[i] = recent[2 * i];
            }
        } else if (kept == recent.length) {
            recent = Arrays.copyOf(recent, 2 * kept);
        }
        recent[kept++] = (double) nanos;
    }
}
