package retrystorm.policy;

import org.apache.commons.math3.util.FastMath;
import retrystorm.engine.Time;

/** The wait before a retry: backoff, then the cap, then jitter. Times are in nanoseconds. */
public record RetryDelay(Backoff backoff, long base, double multiplier, long maxDelay, Jitter jitter, double spread) {

    /**
     * The wait before a retry, counted from 1.
     *
     * @param last the previous result, or {@code base} before the first retry
     * @param uniform a random number from 0 to 1
     */
    public long before(long retry, long last, double uniform) {
        double wait = withoutJitter(retry);
        return Time.ofNanos(
                switch (jitter) {
                    case NONE -> wait;
                    case FULL -> wait * uniform;
                    case EQUAL -> wait * (1 + uniform) / 2;
                    case PROPORTIONAL -> wait * (1 + spread * (2 * uniform - 1));
                    case DECORRELATED -> Math.min((double) maxDelay, base + (3.0 * last - base) * uniform);
                });
    }

    /** Works in doubles, which grow to infinity where a long would wrap round. */
    public long withoutJitter(long retry) {
        double wait = switch (backoff) {
            case NONE -> 0;
            case FIXED -> (double) base;
            case LINEAR -> (double) base * retry;
            case EXPONENTIAL -> base == 0 ? 0 : base * FastMath.pow(multiplier, (double) (retry - 1));
        };
        return Math.min(Time.ofNanos(wait), maxDelay);
    }
}
