package retrystorm.policy;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.SlidingWindowCounter;

/** One client's retry budget. The rules are an argument of each method, so that changing them resets nothing. */
public final class Budget {
    /** Lets ten tenths add up to a whole token. */
    private static final double ROUNDING = 1e-9;

    public enum Kind {
        NONE,
        /** Retries take tokens, and successes put them back. */
        BUCKET,
        /** Retries are held to a share of recent calls. */
        RATIO,
        /** Failures take tokens, and retries go on while over half are left. */
        FAILURES,
        /** Only so many retries may be under way at once. */
        CONCURRENT
    }

    /** The tokens that a retry costs after each kind of failure, and whether a successful retry is refunded. */
    public record Costs(double usual, double timeout, double rejected, boolean refund) {
        double after(@Nullable Failure failure) {
            return failure == Failure.TIMEOUT ? timeout : failure == Failure.REJECTED ? rejected : usual;
        }
    }

    public record Rules(Kind kind, double tokens, double ratio, long window, Costs costs) {
        /** What a new budget has to spend. */
        public double full() {
            return kind == Kind.FAILURES ? tokens / 2 : tokens;
        }

        /** Whether this is too little for an ordinary retry. */
        public boolean isExhausted(double left) {
            return kind == Kind.FAILURES ? left <= ROUNDING : left + ROUNDING < (kind == Kind.BUCKET ? costs.usual : 1);
        }
    }

    /** What one retry took from the budget. The rules may have changed by the time that this is given back. */
    public record Payment(double tokens, boolean slot) {
        private static final Payment FREE = new Payment(0, false);
        private static final Payment SLOT = new Payment(0, true);
    }

    private final SlidingWindowCounter calls = new SlidingWindowCounter();
    private final SlidingWindowCounter retries = new SlidingWindowCounter();
    private double bucket;
    private int underWay;

    public Budget(Rules rules) {
        bucket = rules.tokens();
    }

    public void callStarted(Rules rules, long now) {
        if (rules.kind() == Kind.RATIO) {
            forgetOld(rules, now);
            calls.add(now);
        }
    }

    /** @param payment null if the attempt was not paid for */
    public void attemptSucceeded(Rules rules, @Nullable Payment payment) {
        if (rules.kind() == Kind.BUCKET || rules.kind() == Kind.FAILURES) {
            boolean refunds = rules.kind() == Kind.BUCKET && rules.costs().refund();
            bucket = Math.min(rules.tokens(), bucket + (refunds && payment != null ? payment.tokens() : rules.ratio()));
        }
    }

    /** An attempt has failed in a way that is retried, whether or not this one will be. */
    public void attemptFailed(Rules rules) {
        if (rules.kind() == Kind.FAILURES) {
            bucket = Math.max(0, Math.min(bucket, rules.tokens()) - 1);
        }
    }

    /**
     * Pays for one retry, or returns null if it cannot.
     *
     * @param after null if no attempt failed, as before a hedge
     * @param inFlight the attempts that this client has in flight
     */
    public @Nullable Payment spend(Rules rules, @Nullable Failure after, int inFlight, long now) {
        if (rules.kind() == Kind.RATIO) {
            forgetOld(rules, now);
        }
        double left = left(rules, inFlight, now);
        if (rules.kind() == Kind.BUCKET) {
            double cost = rules.costs().after(after);
            if (left + ROUNDING < cost) {
                return null;
            }
            bucket = left - cost;
            return new Payment(cost, false);
        }
        if (rules.isExhausted(left)) {
            return null;
        }
        if (rules.kind() == Kind.CONCURRENT) {
            underWay++;
            return Payment.SLOT;
        }
        if (rules.kind() == Kind.RATIO) {
            retries.add(now);
        }
        return Payment.FREE;
    }

    /** A retry that held a slot is over, or will not be sent after all. */
    public void freeSlot() {
        underWay--;
    }

    /** The tokens that it could spend now. This changes no state. */
    public double left(Rules rules, int inFlight, long now) {
        long since = now - rules.window();
        return switch (rules.kind()) {
            case NONE -> Double.POSITIVE_INFINITY;
            case BUCKET -> Math.min(bucket, rules.tokens());
            case RATIO ->
                Math.max(0, rules.tokens() + rules.ratio() * calls.peekAfter(since) - retries.peekAfter(since));
            case FAILURES -> Math.max(0, Math.min(bucket, rules.tokens()) - rules.tokens() / 2);
            case CONCURRENT -> Math.max(0, Math.max(rules.tokens(), rules.ratio() * inFlight) - underWay);
        };
    }

    /** How many timestamps it holds in memory. */
    public int storedTimes() {
        return calls.size() + retries.size();
    }

    private void forgetOld(Rules rules, long now) {
        calls.expireAndCount(now - rules.window());
        retries.expireAndCount(now - rules.window());
    }
}
