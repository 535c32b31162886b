package retrystorm.engine;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A heap from which any timer can be removed, which the JDK's cannot do in less than linear time. It sorts numbers, and
 * each timer stays in one slot: following and moving references was most of the cost of a run.
 */
final class TimerHeap {
    private long[] dues = new long[64];

    /** The slot of each entry, and after the entries the slots that are free. */
    private int[] slots = IntStream.range(0, 64).toArray();

    private int[] entryOfSlot = new int[64];
    private Timer[] timerOfSlot = new Timer[64];
    private int size;

    TimerHeap() {
        dues[0] = Long.MAX_VALUE;
    }

    long firstDue() {
        return dues[0];
    }

    Timer first() {
        return timerOfSlot[slots[0]];
    }

    void add(Timer timer) {
        if (size + 1 == dues.length) {
            grow();
        }
        timer.place = slots[size];
        timerOfSlot[timer.place] = timer;
        rise(size++, timer.due, timer.place);
    }

    void remove(Timer timer) {
        int entry = entryOfSlot[timer.place];
        long lastDue = dues[--size];
        int lastSlot = slots[size];
        dues[size] = Long.MAX_VALUE;
        if (entry < size) {
            rise(sinkHole(entry), lastDue, lastSlot);
        }
        slots[size] = timer.place;
        timerOfSlot[timer.place] = null;
    }

    private int sinkHole(int from) {
        int hole = from;
        for (int left = 2 * hole + 1; left < size; left = 2 * hole + 1) {
            long gap = dues[left + 1] - dues[left];
            // The sign bit picks the earlier child without a branch, which would be mispredicted half the time.
            int child =
                    gap != 0 ? left + (int) (gap >>> 63) : setBefore(slots[left], slots[left + 1]) ? left : left + 1;
            put(hole, dues[child], slots[child]);
            hole = child;
        }
        return hole;
    }

    private void rise(int from, long due, int slot) {
        int hole = from;
        while (hole > 0) {
            int parent = (hole - 1) >> 1;
            if (due > dues[parent] || (due == dues[parent] && setBefore(slots[parent], slot))) {
                break;
            }
            put(hole, dues[parent], slots[parent]);
            hole = parent;
        }
        put(hole, due, slot);
    }

    private boolean setBefore(int slot, int other) {
        return timerOfSlot[slot].order < timerOfSlot[other].order;
    }

    private void put(int entry, long due, int slot) {
        dues[entry] = due;
        slots[entry] = slot;
        entryOfSlot[slot] = entry;
    }

    private void grow() {
        int old = dues.length;
        dues = Arrays.copyOf(dues, 2 * old);
        slots = Arrays.copyOf(slots, 2 * old);
        entryOfSlot = Arrays.copyOf(entryOfSlot, 2 * old);
        timerOfSlot = Arrays.copyOf(timerOfSlot, 2 * old);
        for (int slot = old; slot < 2 * old; slot++) {
            slots[slot] = slot;
        }
    }
}
