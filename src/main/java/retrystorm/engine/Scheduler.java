package retrystorm.engine;

import org.jspecify.annotations.Nullable;

/** The clock. It fires timers in order of time, and those of one instant in the order they were set. */
public final class Scheduler {
    private static final int LANES = 8;

    private final TimerHeap heap = new TimerHeap();
    private final Lane[] lanes = new Lane[LANES];
    private int lanesUsed;
    private long now;
    private long lastFired = -1;
    private long order;
    private boolean halted;

    public long now() {
        return now;
    }

    public long lastFired() {
        return lastFired;
    }

    public void after(long delay, Timer timer) {
        stamp(delay, timer);
        heap.add(timer);
    }

    /** The same as {@link #after}, but quicker for a delay that many timers share, such as a timeout. */
    public void afterShared(long delay, Timer timer) {
        Lane lane = laneFor(delay);
        if (lane == null) {
            after(delay, timer);
        } else {
            stamp(delay, timer);
            lane.add(timer);
        }
    }

    /** Does nothing to a timer that is not set. */
    public void cancel(Timer timer) {
        if (timer.place >= 0) {
            heap.remove(timer);
        } else if (timer.place != Timer.IDLE) {
            lanes[Timer.IDLE - 1 - timer.place].remove(timer);
        }
        timer.place = Timer.IDLE;
    }

    /**
     * Fires at most {@code steps} of the timers due before {@code end}, and moves the clock to {@code end} if that was
     * all of them.
     *
     * @return the steps left over
     */
    public int runBefore(long end, int steps) {
        int left = steps;
        while (left > 0 && !halted) {
            Timer next = next();
            if (next == null || next.due >= end) {
                now = end;
                break;
            }
            cancel(next);
            now = next.due;
            lastFired = now;
            next.fire();
            left--;
        }
        return left;
    }

    /** Stops the clock for good. */
    public void halt() {
        halted = true;
    }

    public boolean halted() {
        return halted;
    }

    private @Nullable Timer next() {
        Timer next = heap.first();
        for (int i = 0; i < lanesUsed; i++) {
            Timer first = lanes[i].first;
            if (first != null && (next == null || first.precedes(next))) {
                next = first;
            }
        }
        return next;
    }

    private void stamp(long delay, Timer timer) {
        timer.due = now + delay;
        timer.order = order++;
    }

    private @Nullable Lane laneFor(long delay) {
        for (int i = 0; i < lanesUsed; i++) {
            if (lanes[i].delay == delay) {
                return lanes[i];
            }
        }
        for (int i = 0; i < LANES; i++) {
            if (i == lanesUsed) {
                lanes[lanesUsed++] = new Lane(Timer.IDLE - 1 - i);
            }
            if (lanes[i].first == null) {
                lanes[i].delay = delay;
                return lanes[i];
            }
        }
        return null;
    }
}
