package retrystorm.metrics;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The time series so far. Immutable.
 *
 * @param step the seconds that each row stands for: 1, until a long run has its rows merged in pairs
 * @param recent the last few single seconds, oldest first
 */
public record History(List<Reading> rows, int step, List<Reading> recent) {
    public double[] series(ToDoubleFunction<Reading> value) {
        return rows.stream().mapToDouble(value).toArray();
    }

    /** The mean of the last seconds, if there has been one. */
    public Optional<Reading> recentMean(int seconds) {
        return recent.isEmpty()
                ? Optional.empty()
                : Optional.of(Reading.mean(recent.subList(Math.max(0, recent.size() - seconds), recent.size())));
    }

    /** The mean of the rows from one second up to another, if there are any. */
    public Optional<Reading> between(long from, long to) {
        int first = (int) Math.max(0, from / step);
        int last = (int) Math.min(rows.size(), (to + step - 1) / step);
        return first < last ? Optional.of(Reading.mean(rows.subList(first, last))) : Optional.empty();
    }
}
