package retrystorm.policy;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides how many replicas to have, as Kubernetes does: enough to bring utilization to a target. It cannot pass 100%,
 * so however great an overload is, each step grows the fleet by only 1 / target.
 */
public final class Autoscaler {
    private static final double TOLERANCE = 0.1;
    private static final double ROUNDING = 1e-9;
    private static final int SMALLEST_STEP = 4;

    public record Rules(boolean enabled, int min, int max, double target, long period, long cooldown) {}

    private record Recommendation(long at, int replicas) {}

    /** A monotonic queue for the maximum over the cooldown: oldest first, without any that a later one equals or exceeds. */
    private final Deque<Recommendation> recommendations = new ArrayDeque<>();

    public Autoscaler(int replicas, long now) {
        recommendations.add(new Recommendation(now, replicas));
    }

    /**
     * @param replicas how many there are now, including those that are still starting
     * @param utilization the mean share of the started replicas' workers that were busy over the period
     */
    public int decide(Rules rules, int replicas, int started, double utilization, long now) {
        double ratio = utilization / rules.target();
        // Starting replicas count as idle when deciding to grow, since they will soon take their share of the load.
        double excess = ratio > 1 ? ratio * started / replicas - 1 : 1 - ratio;
        int recommended = excess <= TOLERANCE + ROUNDING ? replicas : (int) Math.ceil(started * ratio - ROUNDING);
        int highest = highestInCooldown(new Recommendation(now, recommended), rules.cooldown());
        int next = recommended > replicas
                ? Math.min(recommended, Math.max(2 * replicas, SMALLEST_STEP))
                : Math.min(replicas, highest);
        return Math.max(rules.min(), Math.min(rules.max(), next));
    }

    private int highestInCooldown(Recommendation recommended, long cooldown) {
        while (!recommendations.isEmpty() && recommendations.getFirst().at <= recommended.at - cooldown) {
            recommendations.removeFirst();
        }
        while (!recommendations.isEmpty() && recommendations.getLast().replicas <= recommended.replicas) {
            recommendations.removeLast();
        }
        recommendations.add(recommended);
        return recommendations.getFirst().replicas;
    }
}
