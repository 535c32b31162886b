package retrystorm.model;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Scheduler;
import retrystorm.engine.Time;
import retrystorm.engine.Timer;
import retrystorm.guard.Permit;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.Metric;
import retrystorm.model.CallGuards.Refusal;
import retrystorm.policy.Failure;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;

/** One caller's call to one service, over all its attempts. It decides when to retry, when to hedge and when to give up. */
public final class Call {
    private static final Refusal CANCELLED = new Refusal(Metric.GAVE_UP_CANCELLED, false);
    private static final Refusal BY_POLICY = new Refusal(Metric.GAVE_UP_POLICY, false);

    // No field is final: on ARM, JDK 17 ends the constructor of a class that has one with a slow memory fence.
    CallSite site;
    Operation operation;

    @Nullable
    Request parent;

    // These two are copied from the operation, to save a storm from loading it for each attempt.
    boolean write;
    boolean lowPriority;

    /** Where its latest attempt was routed. It is kept only with {@code retry.elsewhere}. */
    @Nullable
    Replica lastReplica;

    private @Nullable CallListener listener;
    private short index;
    private long key;
    private long deadline;
    private Permit permit = Permit.NONE;
    private long attemptsSent;
    private boolean lastFailureWasInvalid;
    private boolean retriedAtOnce;
    private @Nullable RetryTimer retryTimer;
    private @Nullable Timer hedgeTimer;
    private PolicyHook.@Nullable Questions policy;

    /** Serves for every attempt but a hedge. It lies next to the call in memory, which makes a storm a twentieth faster. */
    private Attempt reusedAttempt;

    /** The newest of its attempts in flight, which links to the others. */
    private @Nullable Attempt newest;

    /** @param listener null if the caller waits for this call alone */
    Call(
            CallSite site,
            Operation operation,
            @Nullable Request parent,
            @Nullable CallListener listener,
            int index,
            long key) {
        this.site = site;
        this.operation = operation;
        this.parent = parent;
        this.listener = listener;
        this.index = (short) index;
        this.key = key;
        write = operation.isWrite();
        lowPriority = operation.lowPriority;
        deadline = site.now() + site.rules.deadline;
        // This comes last, because only the newest object's fields are set without the collector's write barrier.
        reusedAttempt = new Attempt(this, null);
    }

    public Operation operation() {
        return operation;
    }

    public Owner site() {
        return site.owner;
    }

    /** The request that makes this call. It is null if a client makes it, or a cache in the background. */
    public @Nullable Request parent() {
        return parent;
    }

    /** Its place in a fan-out, from 0. */
    public int index() {
        return index;
    }

    /** Whether a cache makes it in the background, with no user waiting. */
    public boolean isRefresh() {
        return listener != null && listener.isRefresh();
    }

    public boolean isFailover() {
        return site.rules.failover;
    }

    public long networkDelay() {
        return site.rules.delay;
    }

    /** A number that differs between the branches of every fan-out above and at this call. It is 0 where there is none. */
    long branch() {
        long branch = index;
        long weight = 1;
        for (Request above = parent; above != null; above = above.call.parent) {
            weight *= Limits.FAN_OUT + 1;
            branch += weight * above.call.index;
        }
        return branch + weight * (Limits.FAN_OUT + 1) * operation.branch();
    }

    /** Whether it is a cache's fetch, which another caller shares and will still be waiting for after this time. */
    boolean isSharedAfter(long time) {
        return listener != null && listener.anySharer(sharer -> sharer.isAwaitedAfter(time));
    }

    boolean isOnlyCallOfItsOperation() {
        return parent == null && listener == null;
    }

    void start() {
        site.context.addInFlight();
        site.counters.add(Metric.CALLS);
        if (site.policy != null) {
            policy = site.policy.about(this);
        }
        permit = site.guards.admitCall(client());
        if (permit instanceof Refusal refusal) {
            giveUp(refusal.reason());
        } else {
            sendOrGiveUp();
        }
    }

    void sendOrGiveUp() {
        Refusal refusal = send();
        if (refusal == null) {
            return;
        }
        if (refusal.mayAskAgain() && mayRepeat() && attemptsUsed() + 1 < site.rules.attempts) {
            retryTimer().refusals++;
            long wait = retryTimer().nextDelay(attemptsUsed(), null, 0, KeyedRandom.derive(key, attemptsUsed()));
            // A refusal takes no time, so with no wait the call would ask again and again at one instant.
            retryIn(Math.max(site.rules.delay, wait), null);
        } else {
            giveUp(refusal.reason());
        }
    }

    /** The reply to an attempt has come in time. */
    void answered(Attempt attempt, Answer answer) {
        site.context.scheduler.cancel(attempt);
        if (site.connections != null) {
            site.connections.answered(client(), attempt.request());
        }
        Failure failure = answer.failure;
        if (failure != null) {
            fail(attempt, failure);
            return;
        }
        dropAllBut(attempt);
        site.context.observer.attemptEnded(attempt.request(), null, site.now());
        if (policy != null) {
            policy.ended(attempt, null);
        }
        site.guards.attemptSucceeded(client(), attempt.permit);
        remove(attempt);
        site.counters.add(Metric.CALLS_SUCCEEDED);
        if (!attempt.first) {
            site.counters.add(Metric.RETRIES_SUCCEEDED);
        }
        end(answer);
    }

    void fail(Attempt attempt, Failure failure) {
        CallRules rules = site.rules;
        boolean retryable = rules.retries(failure);
        boolean fatal = !retryable || !mayRepeat();
        if (fatal) {
            dropAllBut(attempt);
        }
        site.context.observer.attemptEnded(attempt.request(), failure, site.now());
        long policyWait = policy == null ? PolicyHook.NO_RETRY : policy.ended(attempt, failure);
        site.guards.attemptFailed(client(), attempt.permit, failure, retryable);
        remove(attempt);
        site.counters.add(Metric.failuresOf(failure));
        lastFailureWasInvalid = failure == Failure.INVALID;

        long retryAfter = failure == Failure.REJECTED ? attempt.retryAfter : 0;
        if (policyWait != PolicyHook.NO_RETRY
                && rules.policyMayRetry
                && mayRepeat()
                && attemptsSent < Limits.POLICY_ATTEMPTS) {
            retryIn(policyWait, failure);
        } else if (fatal) {
            giveUp(Metric.GAVE_UP_NOT_RETRYABLE);
        } else if (newest != null) {
            hedgeAfterFailure(failure, retryAfter);
        } else if (attemptsUsed() >= rules.attempts) {
            giveUp(Metric.GAVE_UP_ATTEMPTS);
        } else if (!rules.canWait && retryTimer == null) {
            retriedAtOnce = true;
            retryIn(0, failure);
        } else {
            retryIn(retryTimer().nextDelay(attemptsUsed(), failure, retryAfter, attempt.request().key), failure);
        }
    }

    /** Starts an attempt, or returns why it may not. */
    private @Nullable Refusal send() {
        Permit toRetry = retryTimer == null ? Permit.NONE : retryTimer.takePermit();
        long attemptKey = KeyedRandom.derive(key, attemptsUsed() + 1);
        Permit toSend = isCancelled() ? CANCELLED : site.guards.admitAttempt(client(), attemptKey);
        if (policy != null && !(toSend instanceof Refusal) && !policy.maySend(attemptKey)) {
            toSend.release();
            toSend = BY_POLICY;
        }
        if (toSend instanceof Refusal refusal) {
            toRetry.release();
            return refusal;
        }
        startAttempt(Permit.both(toRetry, toSend), attemptKey);
        return null;
    }

    private void startAttempt(Permit permits, long attemptKey) {
        site.counters.add(Metric.ATTEMPTS);
        if (++attemptsSent > 1) {
            site.counters.add(Metric.RETRIES);
        }
        CallRules rules = site.rules;
        Scheduler scheduler = site.context.scheduler;
        long timeout = Math.min(rules.timeout, deadline - scheduler.now());
        Attempt attempt = newest == null ? reusedAttempt : new Attempt(this, newest);
        attempt.begin(attemptsSent == 1, permits, attemptKey);
        newest = attempt;
        if (timeout == rules.timeout && timeout < Time.NEVER) {
            scheduler.afterShared(timeout, attempt);
        } else if (deadline < Time.NEVER) {
            scheduler.after(timeout, attempt);
        }
        if (mayHedge()) {
            scheduler.afterShared(rules.hedgeAfter, resetHedgeTimer());
        }
        site.context.observer.attemptStarted(attempt.request(), scheduler.now());
        site.pools.enter(client(), attempt.request(), rules.pool);
    }

    private void retryIn(long wait, @Nullable Failure after) {
        Metric refusal = askToRetry(wait, after);
        if (refusal != null) {
            giveUp(refusal);
            return;
        }
        site.counters.record(Distribution.DELAY, wait);
        if (wait == 0) {
            sendOrGiveUp();
        } else {
            retryTimer().start(wait);
        }
    }

    /** Returns why there may be no further attempt after this wait, or null if there may be one. */
    private @Nullable Metric askToRetry(long wait, @Nullable Failure after) {
        if (deadline < Time.NEVER && site.now() + wait + site.rules.reserve >= deadline) {
            return Metric.GAVE_UP_DEADLINE;
        }
        Permit toRetry = site.guards.admitRetry(client(), after);
        if (toRetry instanceof Refusal refusal) {
            return refusal.reason();
        }
        if (!Permit.NONE.equals(toRetry)) {
            retryTimer().permit = toRetry;
        }
        return null;
    }

    /** As in gRPC, a failure brings the next hedge forward to now, or to when the service asked for it. */
    private void hedgeAfterFailure(Failure failure, long retryAfter) {
        Timer timer = resetHedgeTimer();
        long wait = site.rules.waits.withRetryAfter(0, retryAfter);
        if (wait == 0) {
            hedge(failure);
        } else {
            site.context.scheduler.after(wait, timer);
        }
    }

    /** If the hedge is refused, the call goes on with the attempts that it has. */
    private void hedge(@Nullable Failure after) {
        if (mayHedge() && mayRepeat() && askToRetry(0, after) == null && send() == null) {
            site.counters.add(Metric.HEDGES);
        }
    }

    private Timer resetHedgeTimer() {
        if (hedgeTimer == null) {
            hedgeTimer = new Timer() {
                @Override
                protected void fire() {
                    hedge(null);
                }
            };
        }
        site.context.scheduler.cancel(hedgeTimer);
        return hedgeTimer;
    }

    private RetryTimer retryTimer() {
        if (retryTimer == null) {
            retryTimer = new RetryTimer(this, retriedAtOnce);
        }
        return retryTimer;
    }

    private long attemptsUsed() {
        return attemptsSent + (retryTimer == null ? 0 : retryTimer.refusals);
    }

    private boolean mayHedge() {
        return site.rules.hedgeAfter < Time.NEVER && attemptsUsed() < site.rules.attempts;
    }

    private boolean mayRepeat() {
        return !write || site.rules.retryWrites;
    }

    private boolean isCancelled() {
        return parent != null
                && parent.makesNoMoreAttempts()
                && (listener == null || !listener.anySharer(sharer -> !sharer.makesNoMoreAttempts()));
    }

    /**
     * One attempt has decided the call, so the others end with no result. The newest goes first, so that one which waits for
     * the pool is not sent in a slot that an older one frees.
     */
    private void dropAllBut(Attempt decider) {
        for (Attempt attempt = newest; attempt != null; attempt = attempt.older) {
            if (!attempt.equals(decider)) {
                site.context.scheduler.cancel(attempt);
                site.context.observer.attemptDropped(attempt.request(), site.now());
                attempt.permit.release();
                remove(attempt);
            }
        }
    }

    private void remove(Attempt attempt) {
        attempt.unlink();
        if (attempt.equals(newest)) {
            newest = attempt.older;
        }
        if (newest == null && hedgeTimer != null) {
            site.context.scheduler.cancel(hedgeTimer);
        }
        site.pools.leave(client(), attempt.request(), site.rules.pool);
        attempt.request().abandon();
    }

    private void giveUp(Metric reason) {
        site.counters.add(reason);
        site.context.observer.gaveUp(this, reason, site.now());
        end(site.rules.fallback ? Answer.DEGRADED : lastFailureWasInvalid ? Answer.INVALID : Answer.ERROR);
    }

    private void end(Answer answer) {
        site.context.removeInFlight();
        // Abandoned requests can keep the call in memory for long.
        retryTimer = null;
        permit.release();
        if (listener == null) {
            Join.resume(operation, parent, site.position + 1, answer);
        } else {
            listener.ended(answer);
        }
    }

    /** A service is one client: all the requests that it handles share its guards and its pool. */
    int client() {
        return site.clients() == 1 ? 0 : operation.client;
    }
}
