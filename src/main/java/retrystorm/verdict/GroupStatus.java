package retrystorm.verdict;

import retrystorm.scenario.Owner;

/**
 * The status of one client group, or of one queue, whose operations are its jobs. Times are in whole seconds.
 *
 * @param health in the last second
 * @param troubleEnd when its last trouble ended, or 0; likewise {@code outageEnd}
 * @param unsettled whether it had trouble in the last few seconds, or a fault has only just begun
 * @param surelyServed whether it loses few operations, has no backlog, and needs nothing that is overloaded
 * @param backedUp whether more of its operations are waiting than in calm times
 * @param relapses whether trouble has begun without any event, and so may come again
 * @param lost the share of its operations that it loses under the present settings
 * @param observedFor the seconds, up to a minute, for which it has been observed under the present settings
 * @param recentLoss the share lost in the last few seconds alone
 * @param overallLoss the share of all its ended operations that were not served
 * @param excessUnserved the operations of the last second that were not served, beyond those lost in calm times
 * @param neverStarted operations that closed-loop clients never started because they were kept waiting
 * @param waiting its unfinished operations, apart from those that can never finish
 * @param hasStartedAny whether it has started any operation
 */
public record GroupStatus(
        Owner group,
        Health health,
        boolean inOutage,
        int calmFor,
        int troubleEnd,
        int outageEnd,
        boolean unsettled,
        boolean surelyServed,
        boolean backedUp,
        boolean relapses,

        double lost,
        int observedFor,
        double recentLoss,
        double overallLoss,
        double excessUnserved,
        double neverStarted,
        double waiting,
        boolean hasStartedAny) {

    /** A group that goes on losing more than this share of its operations is not being served. */
    public static final double MAX_LOST = 0.05;

    /** A fault that alone loses at most this share is not blamed when a loop amplifies it into an outage. */
    public static final double SLIGHT_LOSS = 0.15;

    /** Whether it had trouble in the last few seconds, in which case it may only be between two waves of retries. */
    public boolean hadTroubleLately() {
        return troubleEnd > 0 && calmFor < OutageDetector.WINDOW;
    }

    /** Whether it had trouble in the last two seconds. Using two keeps one quiet second from changing the narration. */
    public boolean isTroubled() {
        return troubleEnd > 0 && calmFor < 2;
    }

    /** Whether it has no trouble, backlog or significant losses now. */
    public boolean isCalm() {
        return !isTroubled() && !backedUp && !isLosing();
    }

    public boolean isLosing() {
        return recentLoss > MAX_LOST;
    }
}
