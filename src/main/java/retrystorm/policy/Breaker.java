package retrystorm.policy;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;

/** One client's circuit breaker. The rules are an argument of each method, so that changing them resets nothing. */
public final class Breaker {
    /** What {@link #admit} answers in place of a ticket. */
    public static final int REFUSED = -1;

    public enum State {
        CLOSED,
        OPEN,
        HALF_OPEN
    }

    /**
     * Times are in nanoseconds.
     *
     * @param period the length of a time-based window, which slides in {@code steps} steps. If it is {@link Time#NEVER}, the
     *     window is the last {@code window} results.
     * @param countedFailures the failures that count; any other result is a success
     * @param countsLateResults whether a result counts even if its attempt began in an earlier state
     */
    public record Rules(
            int window,
            long period,
            int steps,
            int minimum,
            double threshold,
            Set<Failure> countedFailures,
            long slow,
            boolean opensOnlyOnFailure,
            long cooldown,
            int probes,
            boolean countsLateResults) {}

    private final BreakerWindow results = new BreakerWindow();
    private State state = State.CLOSED;
    /** Counts the changes of state. It serves as the ticket, so that a result from an earlier state can be recognised. */
    private int generation;

    private long openedAt;
    private int probes;
    private int probesSent;

    /** A ticket to hand back with the attempt's result, or {@link #REFUSED}. */
    public int admit(Rules rules, long now) {
        if (state == State.OPEN) {
            if (now < halfOpensAt(rules)) {
                return REFUSED;
            }
            enter(State.HALF_OPEN);
            probes = rules.probes();
            probesSent = 0;
        }
        if (state == State.HALF_OPEN) {
            if (probesSent == probes) {
                return REFUSED;
            }
            probesSent++;
        }
        return generation;
    }

    /** @param failure null for a success */
    public void record(Rules rules, int ticket, @Nullable Failure failure, long took, long now) {
        if (state == State.OPEN || (ticket != generation && !rules.countsLateResults())) {
            return;
        }
        boolean failed = failure != null && rules.countedFailures().contains(failure);
        boolean probing = state == State.HALF_OPEN;
        if (!add(rules, failed, took > rules.slow(), now) || (rules.opensOnlyOnFailure() && !failed && !probing)) {
            return;
        }
        if (results.failingShare() >= rules.threshold() || results.areAllSlow()) {
            enter(State.OPEN);
            openedAt = now;
        } else if (probing) {
            enter(State.CLOSED);
        }
    }

    /** Hands back the ticket of an attempt that will have no result, so that a probe can go in its place. */
    public void withdraw(int ticket) {
        if (ticket == generation && state == State.HALF_OPEN) {
            probesSent--;
        }
    }

    public State state() {
        return state;
    }

    /** When an open breaker will let a probe through. */
    public long halfOpensAt(Rules rules) {
        return openedAt + rules.cooldown();
    }

    public int probesSent() {
        return probesSent;
    }

    /** How many timestamps it holds in memory. */
    public int storedTimes() {
        return results.storedTimes();
    }

    /** Adds a result, and returns whether there are now enough results to decide on. */
    private boolean add(Rules rules, boolean failed, boolean slow, long now) {
        if (state == State.HALF_OPEN) {
            results.add(failed, slow, probes);
            return results.size() >= probes;
        }
        if (rules.period() >= Time.NEVER) {
            results.add(failed, slow, rules.window());
            return results.size() >= Math.min(rules.minimum(), rules.window());
        }
        long step = rules.period() / rules.steps();
        results.add(failed, slow, now, (now / step - rules.steps() + 1) * step);
        return results.size() >= rules.minimum();
    }

    private void enter(State next) {
        state = next;
        generation = (generation + 1) & Integer.MAX_VALUE;
        results.clear();
    }
}
