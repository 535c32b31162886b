package retrystorm.run;

import java.util.List;
import retrystorm.guard.RateLimit;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Snapshot;
import retrystorm.param.Settings;
import retrystorm.policy.Thrashing;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.ThrashParameters;
import retrystorm.verdict.Conditions;

/**
 * What is true of a service at one moment. Whatever has no limit is infinite.
 *
 * @param workers of each replica; likewise {@code queueLimit}, and {@code crashAt}, the most requests that it survives
 * @param capacity the requests that all its replicas can finish in a second, when they and their dependencies are
 *     healthy
 * @param capacityNow the requests that the replicas in rotation can finish in a second now
 * @param fleet whether it has, or may come to have, several replicas
 * @param down whether the replicas that its faults affect are down
 */
public record ServiceFacts(
        int replicas,
        double workers,
        double queueLimit,
        double crashAt,
        double capacity,
        double capacityNow,
        boolean fleet,
        String balancer,
        boolean down,
        boolean hasAdaptiveLimit,
        boolean hasRejectCost,
        Thrashing thrashing,
        int batchSize,
        double rateLimit,
        double burst) {

    static ServiceFacts of(
            Owner service, Conditions conditions, Snapshot snapshot, Reading totals, List<Reading> recent) {
        Settings own = conditions.settings(service);
        double replicas = totals.get(service, Metric.REPLICAS);
        double working = snapshot.service(service).replicas().stream()
                .filter(replica -> replica.standby() == null)
                .mapToDouble(replica -> (replica.affected() ? Capacity.shareLeftIfStruck(own) : 1)
                        * Capacity.shareLeftHolding(own, replica.held()))
                .sum();
        double capacityWithoutCalls = working == 0
                ? 0
                : working
                        * Capacity.ofOneReplica(own)
                        * (1 - totals.get(service, Metric.REJECTING))
                        * (1 - totals.get(service, Metric.HANDSHAKING));
        return new ServiceFacts(
                (int) replicas,
                own.get(ServiceParameters.WORKERS),
                own.get(ServiceParameters.QUEUE_LIMIT),
                own.get(ReplicaParameters.CRASH_AT),
                conditions.demand().capacity(service, replicas),
                CapacityMeter.now(
                        conditions, service, capacityWithoutCalls, totals.get(service, Metric.IN_ROTATION), recent),
                snapshot.service(service).replicas().size() > 1 || ReplicaParameters.isFleet(own),
                own.show(ReplicaParameters.BALANCER),
                own.get(ServiceParameters.STATE) == ServiceParameters.State.DOWN,
                !own.isDefault(ServiceParameters.LIMIT_LATENCY),
                !own.isDefault(ServiceParameters.REJECT_COST)
                        && ServiceParameters.REJECT_COST.whyNoEffect(own).isEmpty(),
                ThrashParameters.rules(own),
                own.count(BatchParameters.SIZE),
                own.get(RateLimit.RATE),
                own.get(RateLimit.BURST));
    }

    /** How many requests all its replicas can hold, at work or queued. */
    public double maxHeld() {
        return replicas * (workers * batchSize + queueLimit);
    }

    /** One replica's share of its healthy capacity. */
    public double capacityOfOne() {
        return capacity / replicas;
    }
}
