package retrystorm.policy;

/** The ways in which an attempt can fail. */
public enum Failure {
    TIMEOUT,
    ERROR,
    REJECTED,
    INVALID
}
