package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The last minute of a run. */
final class Recent {
    private static final int KEPT = 61;

    private final List<Second> seconds = new ArrayList<>();

    void add(Second second) {
        seconds.add(second);
        if (seconds.size() > KEPT) {
            seconds.remove(0);
        }
    }

    void clear() {
        seconds.clear();
    }

    int size() {
        return seconds.size();
    }

    /** The latest second for 0, and the earliest kept if there have not been that many. */
    Second ago(int count) {
        return seconds.isEmpty() ? Second.NONE : seconds.get(Math.max(0, seconds.size() - 1 - count));
    }

    double sum(int count, ToDoubleFunction<Second> value) {
        double sum = 0;
        for (int i = Math.max(0, seconds.size() - count); i < seconds.size(); i++) {
            sum += value.applyAsDouble(seconds.get(i));
        }
        return sum;
    }
}
