package retrystorm.engine;

import static java.util.Objects.requireNonNull;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The clock. It fires timers in order of time, and those of one instant in the order they were set. */
public final class Scheduler {
    /** A lane is a {@link FixedDelayQueue}. Timers with further delays go into the tree. */
    private static final int LANES = 7;

    private static final int RECURRING = Timer.IDLE - 1;

    private final TournamentTree tournament = new TournamentTree();
    private final FixedDelayQueue[] lanes = IntStream.range(0, LANES)
            .mapToObj(i -> new FixedDelayQueue(RECURRING - 1 - i))
            .toArray(FixedDelayQueue[]::new);

    private int lanesUsed;

    /** The lane with the earliest timer. It is found again only when that timer is no longer before {@link #othersDue}. */
    private FixedDelayQueue soonest = lanes[0];

    /** No other lane has a timer before this. */
    private long othersDue = Long.MAX_VALUE;

    /** One timer, usually the arrivals, is kept outside the lanes and the tree, so that setting it again costs almost nothing. */
    private @Nullable Timer recurring;

    private long recurringDue = Long.MAX_VALUE;
    private long now;
    private long lastFired = -1;
    private long sequenceNumber;
    private boolean halted;
    private long charged;

    public long now() {
        return now;
    }

    public long lastFired() {
        return lastFired;
    }

    public void after(long delay, Timer timer) {
        stamp(delay, timer);
        tournament.add(timer);
    }

    /** The same as {@link #after}, but quicker for a delay that many timers share, such as a timeout. */
    public void afterShared(long delay, Timer timer) {
        FixedDelayQueue lane = soonest.delay == delay ? soonest : laneFor(delay);
        if (lane == null) {
            after(delay, timer);
        } else {
            stamp(delay, timer);
            lane.add(timer);
            if (timer.due < othersDue && !lane.equals(soonest)) {
                othersDue = timer.due;
            }
        }
    }

    /** The same as {@link #after}, but quicker for one timer that is set again each time it fires. */
    public void afterRecurring(long delay, Timer timer) {
        if (recurring == null) {
            recurring = timer;
        }
        if (timer.equals(recurring)) {
            stamp(delay, timer);
            timer.place = RECURRING;
            recurringDue = timer.due;
        } else {
            after(delay, timer);
        }
    }

    /** Does nothing to a timer that is not set. */
    public void cancel(Timer timer) {
        if (timer.place >= 0) {
            tournament.remove(timer);
        } else if (timer.place == RECURRING) {
            recurringDue = Long.MAX_VALUE;
        } else if (timer.place != Timer.IDLE) {
            lanes[RECURRING - 1 - timer.place].remove(timer);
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
        while (left > charged && !halted) {
            Timer next = takeNextBefore(end);
            if (next == null) {
                now = end;
                break;
            }
            next.place = Timer.IDLE;
            now = next.due;
            lastFired = now;
            next.fire();
            left--;
        }
        return left - takeCharged();
    }

    /** Counts expensive work as extra steps, so that {@link #runBefore} still returns soon. */
    public void charge(int steps) {
        charged += steps;
    }

    /** The steps charged since this was last asked. */
    public int takeCharged() {
        int taken = (int) Math.min(charged, Integer.MAX_VALUE);
        charged = 0;
        return taken;
    }

    /** Stops the clock for good. */
    public void halt() {
        halted = true;
    }

    public boolean halted() {
        return halted;
    }

    private @Nullable Timer takeNextBefore(long end) {
        if (soonest.firstDue >= othersDue) {
            findSoonest();
        }
        long laneDue = soonest.firstDue;
        long tournamentDue = tournament.firstDue();
        if (laneDue < Math.min(tournamentDue, recurringDue)) {
            return laneDue < end ? soonest.poll() : null;
        }
        if (recurringDue < Math.min(laneDue, tournamentDue)) {
            return recurringDue < end ? takeRecurring() : null;
        }
        if (tournamentDue < Math.min(laneDue, recurringDue)) {
            return tournamentDue < end ? tournament.poll() : null;
        }
        return Math.min(laneDue, tournamentDue) < end ? takeFirstOfTie() : null;
    }

    private Timer takeRecurring() {
        recurringDue = Long.MAX_VALUE;
        return requireNonNull(recurring);
    }

    private Timer takeFirstOfTie() {
        Timer first = soonest.first;
        if (tournament.firstDue() < Long.MAX_VALUE && tournament.first().isBefore(first)) {
            first = tournament.first();
        }
        if (recurringDue < Long.MAX_VALUE && requireNonNull(recurring).isBefore(first)) {
            first = recurring;
        }
        cancel(requireNonNull(first));
        return first;
    }

    private void findSoonest() {
        FixedDelayQueue earliest = lanes[0];
        long others = Long.MAX_VALUE;
        for (int i = 1; i < lanesUsed; i++) {
            FixedDelayQueue lane = lanes[i];
            others = Math.min(others, Math.max(lane.firstDue, earliest.firstDue));
            if (lane.isBefore(earliest)) {
                earliest = lane;
            }
        }
        soonest = earliest;
        othersDue = others;
    }

    private void stamp(long delay, Timer timer) {
        timer.due = now + delay;
        timer.sequenceNumber = sequenceNumber++;
    }

    private @Nullable FixedDelayQueue laneFor(long delay) {
        for (int i = 0; i < lanesUsed; i++) {
            if (lanes[i].delay == delay) {
                return lanes[i];
            }
        }
        for (int i = 0; i < LANES; i++) {
            if (lanes[i].first == null) {
                lanesUsed = Math.max(lanesUsed, i + 1);
                lanes[i].delay = delay;
                return lanes[i];
            }
        }
        return null;
    }
}
