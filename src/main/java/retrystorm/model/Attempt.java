package retrystorm.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.Timer;
import retrystorm.guard.Permit;
import retrystorm.policy.Failure;

/** The caller's side of one try at a call, from when it is sent until it has a result. Its timer is the timeout. */
final class Attempt extends Timer {
    // No field is final: on ARM, JDK 17 ends the constructor of a class that has one with a slow memory fence.
    Call call;
    Permit permit = Permit.NONE;
    boolean first;

    /** The wait that the service asked for, if it rejected the request. */
    long retryAfter;

    /** The neighbours among its call's attempts that are in flight. There are none unless the call hedges. */
    @Nullable
    Attempt older;

    private @Nullable Attempt newer;
    private @Nullable Request request;

    /** @param older the newest attempt in flight, if this one is a hedge */
    Attempt(Call call, @Nullable Attempt older) {
        this.call = call;
        this.older = older;
        if (older != null) {
            older.newer = this;
        }
    }

    /** A call uses the object again once the attempt is over. */
    void begin(boolean isFirst, Permit permits, long key) {
        permit = permits;
        first = isFirst;
        retryAfter = 0;
        if (request != null && request.isReusable()) {
            request.reuse(this, key);
        } else {
            request = new Request(this, key);
        }
    }

    Request request() {
        return requireNonNull(request);
    }

    @Override
    protected void fire() {
        call.fail(this, Failure.TIMEOUT);
    }

    boolean timesOutBy(long time) {
        return isSet() && due() <= time;
    }

    void unlink() {
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
            newer = null;
        }
    }
}
