package retrystorm.policy;

/**
 * How a replica slows down as it fills, through garbage collection or lock contention.
 *
 * @param threshold the most requests that it holds at full speed; infinite if it never thrashes
 * @param maxSlowdown the greatest slowdown
 */
public record Thrashing(double threshold, double maxSlowdown) {
    public boolean isPossible() {
        return Double.isFinite(threshold) && maxSlowdown > 1;
    }

    /** How many times as long work takes if it starts while the replica holds this many requests. */
    public double slowdown(int held) {
        return held <= threshold ? 1 : Math.min(maxSlowdown, held / threshold);
    }
}
