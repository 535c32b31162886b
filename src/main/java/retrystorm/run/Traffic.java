package retrystorm.run;

import java.util.List;
import retrystorm.engine.Time;
import retrystorm.scenario.Owner;

/**
 * The dots in the lanes.
 *
 * @param perDot how many operations each sampled one stands for
 * @param crossing how long a dot takes to cross a lane in simulated time, unless its real delay is longer
 */
public record Traffic(List<Dot> dots, int perDot, long crossing) {
    public static final Traffic NONE = new Traffic(List.of(), 1, Time.SECOND);

    public enum Kind {
        FIRST_TRY,
        RETRY,
        SUCCESS,
        FAILURE,
        /** A reply that nobody is waiting for. */
        LATE;

        public boolean isReply() {
            return this != FIRST_TRY && this != RETRY;
        }
    }

    /**
     * A real request or reply.
     *
     * @param link its call site, or for an overflow the service that forwards it
     * @param delay the real time that it travels for
     * @param scatter random bits for its place in the lane
     */
    public record Dot(
            Owner link, Kind kind, long launched, long delay, boolean vanishes, long operation, long scatter) {}
}
