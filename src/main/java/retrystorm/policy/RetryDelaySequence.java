package retrystorm.policy;

/** The waits of one call, each of which may depend on the last and on what the service asked for. */
public final class RetryDelaySequence {
    /** What an honoured Retry-After does to the caller's own wait. */
    public enum RetryAfterMode {
        /** The caller waits at least that long. */
        FLOOR,
        /** The caller waits exactly that long. */
        EXACT,
        /** The caller waits exactly that long, and backoff then begins again from its first wait. */
        RESTART
    }

    /** @param maxExtra how much a floor may add to the caller's own wait */
    public record Rules(
            RetryDelay usual,
            RetryDelay afterRejection,
            boolean honorsRetryAfter,
            RetryAfterMode retryAfterMode,
            long maxExtra) {
        /** Whether any wait can be more than 0. */
        public boolean canWait() {
            return honorsRetryAfter
                    || usual.backoff() != Backoff.NONE
                    || usual.jitter().replacesBackoff();
        }

        /** The caller's own wait, as changed by a Retry-After. That is 0 if the service asked for none. */
        public long withRetryAfter(long own, long retryAfter) {
            if (retryAfter == 0 || !honorsRetryAfter) {
                return own;
            }
            return retryAfterMode == RetryAfterMode.FLOOR
                    ? own + Math.max(0, Math.min(retryAfter - own, maxExtra))
                    : retryAfter;
        }
    }

    private long last = -1;
    private double lastUniform;
    private long restartedAt;

    /** Records that the previous retry was sent with no wait. */
    public void skipped() {
        last = 0;
    }

    /**
     * The wait before a retry, counted from 1.
     *
     * @param retryAfter what the service asked for, or 0
     * @param uniform a random number from 0 to 1
     */
    public long before(Rules rules, long retry, boolean rejected, long retryAfter, double uniform) {
        RetryDelay delay = rejected ? rules.afterRejection() : rules.usual();
        long own = delay.before(retry - restartedAt, last < 0 ? delay.base() : last, uniform, lastUniform);
        last = own;
        lastUniform = uniform;
        if (retryAfter > 0 && rules.honorsRetryAfter() && rules.retryAfterMode() == RetryAfterMode.RESTART) {
            restartedAt = retry;
            last = -1;
        }
        return rules.withRetryAfter(own, retryAfter);
    }
}
