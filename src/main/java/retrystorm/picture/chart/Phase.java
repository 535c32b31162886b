package retrystorm.picture.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stretch of a series' values at about one level: {@code count} of them, from the index {@code first}.
 *
 * @param scatter the sum of their squared deviations from their mean
 */
record Phase(int first, int count, double sum, double scatter) {
    private static final int MOST = 4;
    /** Merging one pair at a time takes quadratic time, so a long series is thinned to this many phases first. */
    private static final int MAX_MERGED_SINGLY = 128;
    /** Neighbours are one phase unless their means differ by this share of the series' largest value. */
    private static final double MIN_CHANGE = 0.1;
    /** Nor unless they differ by this many standard errors, which is high because the boundary was chosen to fit. */
    private static final double MIN_STANDARD_ERRORS = 5;
    /** Phases that leave more of the variance than this would misrepresent the series, as they would waves. */
    private static final double MAX_UNEXPLAINED = 0.4;

    /** Segments finite values bottom-up by least squares. Noise and frequent swings give a single phase. */
    static List<Phase> of(double[] values) {
        List<Phase> phases = new ArrayList<>();
        double largest = 0;
        for (int i = 0; i < values.length; i++) {
            phases.add(new Phase(i, 1, values[i], 0));
            largest = Math.max(largest, Math.abs(values[i]));
        }
        while (phases.size() > MAX_MERGED_SINGLY) {
            phases = thinned(phases);
        }
        for (int at = nextMerge(phases, largest); at >= 0; at = nextMerge(phases, largest)) {
            phases.set(at, phases.get(at).merge(phases.remove(at + 1)));
        }
        Phase whole = phases.stream().reduce(Phase::merge).orElseThrow();
        double unexplained = phases.stream().mapToDouble(Phase::scatter).sum();
        return unexplained <= MAX_UNEXPLAINED * whole.scatter ? phases : List.of(whole);
    }

    double mean() {
        return sum / count;
    }

    /** Merges, in one pass, the neighbours that are more alike than most. */
    private static List<Phase> thinned(List<Phase> phases) {
        double[] costs = new double[phases.size() - 1];
        Arrays.setAll(costs, i -> phases.get(i).costOfMerging(phases.get(i + 1)));
        double[] sorted = costs.clone();
        Arrays.sort(sorted);
        List<Phase> fewer = new ArrayList<>();
        int next = 0;
        while (next < phases.size()) {
            boolean merged = next < costs.length && !(costs[next] > sorted[sorted.length / 2]);
            fewer.add(merged ? phases.get(next).merge(phases.get(next + 1)) : phases.get(next));
            next += merged ? 2 : 1;
        }
        return fewer;
    }

    /** The first of the two neighbours that are most alike and should be merged, or -1 if none should. */
    private static int nextMerge(List<Phase> phases, double largest) {
        int cheapest = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i + 1 < phases.size() && least > 0; i++) {
            Phase left = phases.get(i);
            Phase right = phases.get(i + 1);
            double cost = left.costOfMerging(right);
            if (cost < least
                    && (phases.size() > MOST
                            || !left.differsFrom(right, largest)
                            || isInPassing(phases, i)
                            || isInPassing(phases, i + 1))) {
                least = cost;
                cheapest = i;
            }
        }
        return cheapest;
    }

    /** Whether it is a single value on the way from one level to another. */
    private static boolean isInPassing(List<Phase> phases, int index) {
        if (phases.get(index).count > 1 || index == 0 || index == phases.size() - 1) {
            return false;
        }
        double value = phases.get(index).sum;
        return (value - phases.get(index - 1).mean()) * (phases.get(index + 1).mean() - value) > 0;
    }

    private boolean differsFrom(Phase next, double largest) {
        double variance = (scatter + next.scatter) / Math.max(1, count + next.count - 2);
        return Math.abs(mean() - next.mean()) > MIN_CHANGE * largest
                && costOfMerging(next) > MIN_STANDARD_ERRORS * MIN_STANDARD_ERRORS * variance;
    }

    /** By how much the scatter would grow. */
    private double costOfMerging(Phase next) {
        double difference = mean() - next.mean();
        return difference * difference * count * next.count / (count + next.count);
    }

    private Phase merge(Phase next) {
        return new Phase(first, count + next.count, sum + next.sum, scatter + next.scatter + costOfMerging(next));
    }
}
