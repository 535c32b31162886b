package retrystorm.engine;

import org.jspecify.annotations.Nullable;

/** An action that the {@link Scheduler} runs at one set time. It carries its own links, so scheduling allocates nothing. */
public abstract class Timer {
    static final int IDLE = -1;

    long due;
    /** Breaks ties between timers that are due at the same instant. */
    long sequenceNumber;

    /** Where the scheduler keeps it: a slot of the tree from 0 up, {@link #IDLE}, or a lower code for the recurring timer or a lane. */
    int place = IDLE;

    @Nullable
    Timer earlier;

    @Nullable
    Timer later;

    protected abstract void fire();

    public final boolean isSet() {
        return place != IDLE;
    }

    /** When it fires, or last fired. */
    public final long due() {
        return due;
    }

    /** It is true if the other is null. */
    final boolean isBefore(@Nullable Timer other) {
        return other == null || due < other.due || (due == other.due && sequenceNumber < other.sequenceNumber);
    }
}
