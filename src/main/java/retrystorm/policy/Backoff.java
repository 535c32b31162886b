package retrystorm.policy;

/** How the wait grows from one retry to the next. */
public enum Backoff {
    NONE,
    FIXED,
    LINEAR,
    EXPONENTIAL
}
