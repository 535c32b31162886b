package retrystorm.guard;

import java.util.List;
import retrystorm.policy.Breaker;

/** The state of a call site's guard at one instant. The stage has a way to draw each kind. */
public sealed interface GuardStatus {
    /** For a guard with no state to draw. The stage shows the share of calls, or of attempts, that it refuses. */
    enum Refusing implements GuardStatus {
        CALLS,
        ATTEMPTS
    }

    /**
     * @param left the mean over the clients
     * @param exhausted whether that is too little for an ordinary retry
     */
    record Tokens(double left, double full, boolean exhausted) implements GuardStatus {}

    /**
     * @param first the breakers of the first few clients
     * @param probes how many attempts a half-open breaker lets through
     */
    record Breakers(int closed, int open, int halfOpen, List<ClientBreaker> first, int probes) implements GuardStatus {}

    /** @param cooldown the seconds until an open breaker lets a probe through */
    record ClientBreaker(Breaker.State state, double cooldown, int probesSent) {}
}
