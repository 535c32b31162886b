package retrystorm.engine;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A priority queue of timers, as a tournament tree: each inner node (a match) holds the earlier of its two children. Each timer stays in one slot, and a
 * change replays only the matches from there to the root. Unlike the steps through a heap, those are known beforehand,
 * so there are no branches to mispredict.
 */
final class TournamentTree {
    private static final int ROOT = 1;

    /** The number of slots is a power of two. */
    private @Nullable Timer[] slots = new Timer[1];

    /**
     * The winner of each match, as its time with its slot in place of the last bits. Match n is between 2n and 2n + 1,
     * and the slots themselves come last.
     */
    private long[] winners = {0, emptyEntry(0)};

    /** From {@link #size} on, the slots that are free. */
    private int[] free = {0};

    private int size;
    private int rounds;
    private long firstDue = Long.MAX_VALUE;

    long firstDue() {
        return firstDue;
    }

    Timer first() {
        return timerOf(winners[ROOT]);
    }

    void add(Timer timer) {
        if (size == slots.length) {
            grow();
        }
        int slot = free[size++];
        timer.place = slot;
        slots[slot] = timer;
        if (timer.due < firstDue) {
            firstDue = timer.due;
        }
        // Only the new entry can become a new winner, so each match can be played independently of the others.
        long entry = entry(timer);
        int match = slots.length + slot;
        winners[match] = entry;
        for (int round = rounds; round > 0; round--) {
            match >>= 1;
            winners[match] = play(entry, winners[match]);
        }
    }

    Timer poll() {
        Timer first = first();
        remove(first);
        return first;
    }

    void remove(Timer timer) {
        int slot = timer.place;
        slots[slot] = null;
        free[--size] = slot;
        replay(slot, emptyEntry(slot));
        firstDue = size == 0 ? Long.MAX_VALUE : first().due;
    }

    private long entry(Timer timer) {
        return (timer.due & -slots.length) | timer.place;
    }

    /** The entry of an empty slot. It is later than any timer, and never ties with another empty slot. */
    private static long emptyEntry(int slot) {
        return Long.MAX_VALUE - ((long) slot << Integer.SIZE);
    }

    private Timer timerOf(long entry) {
        return requireNonNull(slots[(int) entry & (slots.length - 1)]);
    }

    private void replay(int slot, long entry) {
        long[] tree = winners;
        int match = slots.length + slot;
        long winner = entry;
        tree[match] = winner;
        for (int round = rounds; round > 0; round--) {
            winner = play(winner, tree[match ^ 1]);
            match >>= 1;
            tree[match] = winner;
        }
    }

    private long play(long one, long other) {
        if ((one ^ other) < slots.length) {
            // The times differ only in the bits that the slot has replaced, so the timers themselves are compared.
            return timerOf(one).isBefore(timerOf(other)) ? one : other;
        }
        // The lesser, by the sign bit. A branch would be mispredicted half the time.
        long difference = other - one;
        return one + (difference & (difference >> 63));
    }

    private void grow() {
        int count = 2 * size;
        rounds++;
        slots = Arrays.copyOf(slots, count);
        free = IntStream.range(0, count).toArray();
        winners = new long[2 * count];
        for (int slot = 0; slot < count; slot++) {
            Timer timer = slots[slot];
            winners[count + slot] = timer == null ? emptyEntry(slot) : entry(timer);
        }
        for (int match = count - 1; match >= ROOT; match--) {
            winners[match] = play(winners[2 * match], winners[2 * match + 1]);
        }
    }
}
