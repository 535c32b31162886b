package retrystorm.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A binary heap from which any timer can be removed, which the JDK's cannot do in less than linear time. */
final class TimerHeap {
    private Timer[] timers = new Timer[64];
    private int size;

    @Nullable
    Timer first() {
        return timers[0];
    }

    void add(Timer timer) {
        if (size == timers.length) {
            timers = Arrays.copyOf(timers, 2 * size);
        }
        rise(size++, timer);
    }

    void remove(Timer timer) {
        Timer last = timers[--size];
        timers[size] = null;
        if (timer.place < size) {
            rise(sinkHole(timer.place), last);
        }
    }

    private int sinkHole(int from) {
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && timers[child + 1].precedes(timers[child])) {
                child++;
            }
            put(hole, timers[child]);
            hole = child;
        }
        return hole;
    }

    private void rise(int from, Timer timer) {
        int hole = from;
        while (hole > 0 && timer.precedes(timers[(hole - 1) / 2])) {
            put(hole, timers[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        put(hole, timer);
    }

    private void put(int place, Timer timer) {
        timers[place] = timer;
        timer.place = place;
    }
}
