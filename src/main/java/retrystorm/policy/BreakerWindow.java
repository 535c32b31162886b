package retrystorm.policy;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.SlidingWindowCounter;

/** A breaker's latest results. Only the failures are stored, by their position in the sequence. */
final class BreakerWindow {
    private final SlidingWindowCounter failures = new SlidingWindowCounter();
    private @Nullable SlidingWindowCounter times;
    private long total;
    private int size;
    private int slowInARow;

    /** Adds a result, and keeps the last {@code window} of them. */
    void add(boolean failed, boolean slow, int window) {
        times = null;
        keep(failed, slow, Math.min(size + 1, window));
    }

    /** Adds a result, and keeps those that came at or after {@code from}. */
    void add(boolean failed, boolean slow, long now, long from) {
        if (times == null) {
            times = new SlidingWindowCounter();
        }
        times.add(now);
        keep(failed, slow, times.expireAndCount(from - 1));
    }

    int size() {
        return size;
    }

    double failingShare() {
        return (double) failures.size() / size;
    }

    boolean areAllSlow() {
        return slowInARow == size;
    }

    int storedTimes() {
        return times == null ? 0 : size;
    }

    void clear() {
        size = 0;
        slowInARow = 0;
        times = null;
        failures.expireAndCount(total);
    }

    private void keep(boolean failed, boolean slow, int kept) {
        total++;
        size = kept;
        slowInARow = slow ? Math.min(size, slowInARow + 1) : 0;
        if (failed) {
            failures.add(total);
        }
        failures.expireAndCount(total - size);
    }
}
