package retrystorm.model;

/** The result of a look-up in a cache. */
public enum CacheResult {
    HIT,
    /** A miss that makes the call. */
    MISS,
    /** A miss that waits for a call which is already in flight. */
    SHARED
}
