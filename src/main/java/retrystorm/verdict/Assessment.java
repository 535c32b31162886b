package retrystorm.verdict;

import java.util.OptionalDouble;

/**
 * The judge's view of a run so far. Times are in seconds.
 *
 * @param recovery from the end of the last fault to the end of the last trouble, for a run that recovered from one
 * @param troubled whether the last second was troubled
 * @param calmFor how long there has been no trouble
 * @param faultsEnd when the last fault that has begun ends, or ended
 * @param downFor the troubled seconds in which fewer than half of the users were served
 * @param forgone operations that closed-loop clients never started because they were kept waiting
 */
public record Assessment(
        Verdict verdict,
        OptionalDouble recovery,
        boolean troubled,
        int calmFor,
        OptionalDouble faultsEnd,
        int downFor,
        double forgone) {}
