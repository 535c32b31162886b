package retrystorm.verdict;

/**
 * What became of a client group when its run was left alone. Times are in seconds from then.
 *
 * @param healsIn 0 if it was being served all along, and infinite if it did not heal
 * @param ranOn for how long it was watched; a healing later than that is worked out from the pace of its draining
 * @param lost the share of its operations that it was losing at the last
 */
public record Prognosis(double healsIn, int ranOn, double lost) {
    /** Of a run that has not been, or cannot be, run on. */
    public static final Prognosis UNKNOWN = new Prognosis(Double.POSITIVE_INFINITY, 0, 0);

    boolean heals() {
        return Double.isFinite(healsIn);
    }

    public boolean isEstimate() {
        return heals() && healsIn > ranOn;
    }
}
