package retrystorm.policy;

import retrystorm.engine.Moments;

/** A breaker's last few results. Only the failures are stored, by their position in the sequence. */
final class Results {
    private final Moments failures = new Moments();
    private long total;
    private int size;

    void add(boolean failed, int window) {
        total++;
        size = Math.min(size + 1, window);
        if (failed) {
            failures.add(total);
        }
        failures.countAfter(total - size);
    }

    int size() {
        return size;
    }

    double failingShare() {
        return (double) failures.size() / size;
    }

    void clear() {
        size = 0;
        failures.countAfter(total);
    }
}
