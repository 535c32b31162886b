package retrystorm.guard;

import org.jspecify.annotations.Nullable;
import retrystorm.policy.Failure;

/** A guard's permission for a call or an attempt. Exactly one of {@link #finish} and {@link #release} is called on it. */
public interface Permit {
    /** The permit of a guard that does not need the result. */
    Permit NONE = () -> {};

    /** Gives it back with no result: the attempt was dropped or never sent, or the call is over. */
    void release();

    /** Gives it back with the attempt's result, which is null for a success. */
    default void finish(@Nullable Failure failure) {
        release();
    }

    /** Whether this guard issued it, or any part of it. Only a guard that asks this needs to answer it. */
    default boolean isFrom(CallGuard guard) {
        return false;
    }

    /** One permit that stands for both. */
    static Permit both(Permit one, Permit other) {
        return NONE.equals(one) ? other : NONE.equals(other) ? one : new Pair(one, other);
    }

    record Pair(Permit one, Permit other) implements Permit {
        @Override
        public void release() {
            one.release();
            other.release();
        }

        @Override
        public void finish(@Nullable Failure failure) {
            one.finish(failure);
            other.finish(failure);
        }

        @Override
        public boolean isFrom(CallGuard guard) {
            return one.isFrom(guard) || other.isFrom(guard);
        }
    }
}
