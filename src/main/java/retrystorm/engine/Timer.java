package retrystorm.engine;

import org.jspecify.annotations.Nullable;

/** Something that waits for one moment at a time. It carries its own links, so scheduling allocates nothing. */
public abstract class Timer {
    static final int IDLE = -1;

    long due;
    long order;

    /** A slot of the heap, {@link #IDLE}, or below that the code of a lane. */
    int place = IDLE;

    @Nullable
    Timer earlier;

    @Nullable
    Timer later;

    protected abstract void fire();

    /** When it fires, or last fired. */
    public final long due() {
        return due;
    }
}
