package retrystorm.model;

/** How a request is answered, and how a call or an operation ends. */
public enum Answer {
    OK,
    DEGRADED,
    ERROR,
    INVALID,
    REJECTED;

    public boolean isSuccess() {
        return this == OK || this == DEGRADED;
    }
}
