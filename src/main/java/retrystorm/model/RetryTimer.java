package retrystorm.model;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.guard.Permit;
import retrystorm.policy.Failure;
import retrystorm.policy.RetryDelaySequence;

/** A call's backoff. Its timer is the end of the wait. A call that never waits and holds no permit to retry needs none. */
final class RetryTimer extends IntrusiveQueue.Member<RetryTimer> {
    /** How often a guard has refused the call and it has asked again. Each used up an attempt, though none was sent. */
    int refusals;

    /** The guards' permit for the next attempt. */
    Permit permit = Permit.NONE;

    private final Call call;
    private final RetryDelaySequence delays = new RetryDelaySequence();
    private long delay;

    RetryTimer(Call call, boolean retriedAtOnce) {
        this.call = call;
        if (retriedAtOnce) {
            delays.skipped();
        }
    }

    /** @param after null for a guard's refusal */
    long nextDelay(long retry, @Nullable Failure after, long retryAfter, long attemptKey) {
        double uniform = KeyedRandom.uniform(attemptKey, RandomPurpose.JITTER);
        return delays.before(call.site.rules.waits, retry, after == Failure.REJECTED, retryAfter, uniform);
    }

    void start(long wait) {
        CallSite site = call.site;
        delay = wait;
        site.waiting.add(this);
        site.context.observer.waits(call, wait, site.now());
        if (wait == site.rules.waits.usual().base()) {
            site.context.scheduler.afterShared(wait, this);
        } else {
            site.context.scheduler.after(wait, this);
        }
    }

    double shareOfWaitLeft(long now) {
        return (double) (due() - now) / delay;
    }

    Permit takePermit() {
        Permit taken = permit;
        permit = Permit.NONE;
        return taken;
    }

    @Override
    protected void fire() {
        call.site.waiting.remove(this);
        call.sendOrGiveUp();
    }
}
