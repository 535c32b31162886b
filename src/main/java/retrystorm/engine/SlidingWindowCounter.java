package retrystorm.engine;

/** The times at which something happened lately, for counting over a sliding window. */
public final class SlidingWindowCounter {
    private long[] ring = new long[2];
    private int first;
    private int size;

    public void add(long time) {
        if (size == ring.length) {
            long[] larger = new long[2 * size];
            System.arraycopy(ring, first, larger, 0, size - first);
            System.arraycopy(ring, 0, larger, size - first, first);
            ring = larger;
            first = 0;
        }
        ring[(first + size++) & (ring.length - 1)] = time;
    }

    /** Discards the times up to {@code time}, and counts the rest. */
    public int expireAndCount(long time) {
        while (size > 0 && ring[first] <= time) {
            first = (first + 1) & (ring.length - 1);
            size--;
        }
        return size;
    }

    /** Counts the times after {@code time}, and discards none. */
    public int peekAfter(long time) {
        int low = 0;
        int high = size;
        while (low < high && ring[(first + low) & (ring.length - 1)] <= time) {
            int middle = (low + high) >>> 1;
            if (ring[(first + middle) & (ring.length - 1)] <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return size - low;
    }

    public int size() {
        return size;
    }
}
