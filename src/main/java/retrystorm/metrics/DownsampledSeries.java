package retrystorm.metrics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a run's seconds in bounded memory, by merging neighbours whenever it is full. */
final class DownsampledSeries {
    private static final int MAX_ROWS = 2048;
    private static final int MAX_VALUES = 2_000_000;
    private static final int RECENT = 10;

    private final List<Reading> rows = new ArrayList<>();
    final Deque<Reading> recent = new ArrayDeque<>();

    /** The seconds of the unfinished row, already merged into groups of 1, 2, 4 and so on. The shortest is on top. */
    private final Deque<Reading> pending = new ArrayDeque<>();

    private final int capacity;
    private int secondsPending;
    private int step = 1;
    private @Nullable History cached;

    DownsampledSeries(Columns columns) {
        capacity = Math.max(
                        128,
                        Math.min(
                                MAX_ROWS, MAX_VALUES / Math.max(1, columns.all().size())))
                & ~1;
    }

    void add(Reading second) {
        cached = null;
        recent.add(second);
        if (recent.size() > RECENT) {
            recent.remove();
        }
        Reading merged = second;
        for (int count = ++secondsPending; count % 2 == 0; count /= 2) {
            merged = Reading.mean(List.of(pending.pop(), merged));
        }
        if (secondsPending < step) {
            pending.push(merged);
            return;
        }
        secondsPending = 0;
        rows.add(merged);
        if (rows.size() == capacity) {
            for (int i = 0; i < capacity / 2; i++) {
                rows.set(i, Reading.mean(rows.subList(2 * i, 2 * i + 2)));
            }
            rows.subList(capacity / 2, capacity).clear();
            step *= 2;
        }
    }

    History history() {
        if (cached == null) {
            cached = new History(List.copyOf(rows), step, List.copyOf(recent));
        }
        return cached;
    }
}
