package retrystorm.engine;

/** Simulated time: whole nanoseconds in a {@code long}, so that sums are exact. */
public final class Time {
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1000 * MILLISECOND;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;

    /** Later than any run, yet small enough that adding a few of them cannot overflow. */
    public static final long NEVER = Long.MAX_VALUE / 8;

    private Time() {}

    public static long ofSeconds(double seconds) {
        return ofNanos(seconds * SECOND);
    }

    /** Rounds, and turns anything too long into {@link #NEVER}. */
    public static long ofNanos(double nanos) {
        return nanos >= NEVER ? NEVER : (long) (nanos + 0.5);
    }

    public static double seconds(long nanos) {
        return nanos >= NEVER ? Double.POSITIVE_INFINITY : (double) nanos / SECOND;
    }
}
