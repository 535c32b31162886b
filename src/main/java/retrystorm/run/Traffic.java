package retrystorm.run;

import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.scenario.Owner;

/**
 * The sampled messages in flight, which the stage draws as dots in the lanes between its boxes.
 *
 * @param perDot how many operations each sampled one stands for
 * @param crossing how long a dot takes to cross a lane in simulated time, unless its real delay is longer
 * @param lost the last request or reply that was sent, if the network lost it
 */
public record Traffic(List<Dot> dots, int perDot, long crossing, Optional<Dot> lost) {
    public static final Traffic NONE = new Traffic(List.of(), 1, Time.SECOND, Optional.empty());

    public enum Kind {
        FIRST_TRY,
        RETRY,
        HEDGE,
        SUCCESS,
        FAILURE,
        /** A reply that nobody is waiting for. */
        LATE;

        public boolean isReply() {
            return this != FIRST_TRY && this != RETRY && this != HEDGE;
        }
    }

    /** The route that a dot takes. */
    public enum Leg {
        /** From one end of its link to the other. */
        LINK,
        /** To the cache, and back as a success. */
        HIT,
        /** To the cache, where it waits for a fetch that is already in flight. */
        SHARED,
        /** Between the cache and the service, with no user waiting. */
        REFRESH,
        /** From a balancer to a replica. This route is short, so it takes only part of the crossing time. */
        BALANCED;

        private double shareOfCrossing() {
            return this == BALANCED ? 0.3 : 1;
        }
    }

    /**
     * A simulated request, reply or cache look-up.
     *
     * @param link its call site, or else the service that forwards or balances it
     * @param place from 0: its place in a fan-out, or the replica that it is balanced to
     * @param delay the real time that it travels for
     * @param scatter random bits for its place in the lane
     */
    public record Dot(
            Owner link,
            Kind kind,
            Leg leg,
            int place,
            long launched,
            long delay,
            boolean vanishes,
            long operation,
            long scatter) {
        /** The dot's progress, from 0 at its launch to 1 at the end of its route. */
        public double travelled(long now, long crossing) {
            return (now - launched) / Math.max(1, Math.max(crossing * leg.shareOfCrossing(), (double) delay));
        }
    }
}
