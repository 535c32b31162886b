package retrystorm.verdict;

import java.util.List;

/**
 * What became of a client group when its run went on with no further event. Times are in seconds from then.
 *
 * @param healsIn 0 if it was being served all along, and infinite if it did not heal
 * @param watchedFor how long it was watched; a later {@code healsIn} is extrapolated from the rate at which the backlog
 *     drains
 * @param lost the share of its operations that it was losing at the end
 * @param served the operations that succeeded in each second
 */
public record Prognosis(double healsIn, int watchedFor, double lost, boolean backlogGrows, List<Double> served) {
    /** The prognosis of a run that has not been continued, or cannot be. */
    public static final Prognosis UNKNOWN = new Prognosis(Double.POSITIVE_INFINITY, 0, 0, false, List.of());

    public boolean heals() {
        return Double.isFinite(healsIn);
    }

    public boolean isEstimate() {
        return heals() && healsIn > watchedFor;
    }

    /** The operations that succeeded in the first seconds. */
    public double servedWithin(int seconds) {
        return served.stream().limit(seconds).reduce(0.0, Double::sum);
    }
}
