package retrystorm.policy;

/** How a wait is made random. */
public enum Jitter {
    NONE,
    PROPORTIONAL,
    FULL,
    EQUAL,
    DECORRELATED
}
