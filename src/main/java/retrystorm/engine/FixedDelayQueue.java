package retrystorm.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Timers that share one delay. They come due in the order they were set, so a list keeps them sorted. */
final class FixedDelayQueue {
    final int placeCode;
    long delay = -1;

    long firstDue = Long.MAX_VALUE;

    @Nullable
    Timer first;

    private @Nullable Timer last;

    FixedDelayQueue(int placeCode) {
        this.placeCode = placeCode;
    }

    /** Whether its first timer fires before the other queue's. Only a tie has to load the timers. */
    boolean isBefore(FixedDelayQueue other) {
        return firstDue < other.firstDue
                || (firstDue == other.firstDue && first != null && first.isBefore(other.first));
    }

    void add(Timer timer) {
        timer.place = placeCode;
        if (last == null) {
            first = timer;
            firstDue = timer.due;
        } else {
            last.later = timer;
            timer.earlier = last;
        }
        last = timer;
    }

    Timer poll() {
        Timer timer = requireNonNull(first);
        Timer later = timer.later;
        if (later == null) {
            first = null;
            last = null;
            firstDue = Long.MAX_VALUE;
        } else {
            first = later;
            firstDue = later.due;
            later.earlier = null;
            timer.later = null;
        }
        return timer;
    }

    void remove(Timer timer) {
        Timer earlier = timer.earlier;
        Timer later = timer.later;
        if (earlier == null) {
            first = later;
            firstDue = later == null ? Long.MAX_VALUE : later.due;
        } else {
            earlier.later = later;
            timer.earlier = null;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.earlier = earlier;
            timer.later = null;
        }
    }
}
