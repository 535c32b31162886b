package retrystorm.guard;

import org.jspecify.annotations.Nullable;
import retrystorm.policy.Failure;

/**
 * A guard at one call site, with separate state for each client. It overrides only the methods that concern it. Each
 * {@code admit} method returns a permit, or null to refuse. It is not called while it is switched off, but the permits that it
 * has issued are still returned.
 */
public interface CallGuard extends GuardPolicy {
    /** Asked when a call starts. The permit is released when the call ends. */
    default @Nullable Permit admitCall(int client) {
        return Permit.NONE;
    }

    /**
     * Asked when a retry or a hedge is decided, before any backoff. The permit ends with that attempt.
     *
     * @param after the failure that led to it, if one did
     */
    default @Nullable Permit admitRetry(int client, @Nullable Failure after) {
        return Permit.NONE;
    }

    /**
     * Asked just before each attempt is sent. The permit ends with the attempt.
     *
     * @param key the attempt's key for random draws
     */
    default @Nullable Permit admitAttempt(int client, long key) {
        return Permit.NONE;
    }

    /** @param permit all the permits that the attempt held */
    default void attemptSucceeded(int client, Permit permit) {}

    /** @param retryable whether the call site retries this kind of failure, even if it will not retry this one */
    default void attemptFailed(int client, Failure failure, boolean retryable) {}

    /** Whether a call whose attempt it has refused may wait and ask again, instead of giving up. */
    default boolean isRefusalRetryable() {
        return false;
    }

    /** What the stage shows of it. Reading this must change nothing. */
    default GuardStatus status() {
        return GuardStatus.Refusing.ATTEMPTS;
    }
}
