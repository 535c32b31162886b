package retrystorm.app.study;

/**
 * How an exercise stands.
 *
 * @param run what is known of the run that is on show
 * @param earned whether any run has met the goal, which is all that progress asks for
 */
public record GoalState(Run run, boolean earned) {
    public enum Run {
        UNJUDGED,
        MEETS,
        MISSES
    }

    /** Whether the goal has its tick, which is only ever about the run that is on show. */
    public boolean isMet() {
        return run == Run.MEETS;
    }
}
