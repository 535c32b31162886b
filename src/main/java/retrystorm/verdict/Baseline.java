package retrystorm.verdict;

import java.util.List;
import java.util.Objects;
import retrystorm.param.Harm;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.QueueParameters;

/**
 * What is normal for one client group or queue under the conditions in force.
 *
 * @param services the services that its operations can reach
 * @param demand operations a second, if they were answered promptly
 * @param clients the number of closed-loop clients; 0 for an open loop
 * @param latency the seconds that an operation takes with no queueing
 * @param backlog the most operations that are in flight in normal operation
 * @param overloaded whether first tries alone overload a resource that it depends on
 * @param delayed whether a fault stops or slows its work, or a timeout is shorter than that work
 * @param partlyFailing whether a fault makes some of its attempts fail
 * @param batched whether a service answers it in batches, so that seconds may pass with no answer
 */
record Baseline(
        Owner group,
        List<Owner> services,
        double demand,
        int clients,
        double latency,
        double backlog,
        boolean overloaded,
        boolean delayed,
        boolean partlyFailing,
        boolean batched) {

    static Baseline of(Owner group, Conditions conditions) {
        Demand demand = conditions.demand();
        Settings own = conditions.settings(group);
        double utilization = demand.bottleneckFor(group).utilization();
        double inFlight = demand.offered(group) * demand.estimatedLatency(group);
        // Little's law gives the mean number in flight. The margin for random variation grows with utilization.
        double margin = 4 * Math.sqrt(inFlight) + 5 / Math.max(0.05, 1 - utilization);
        List<Harm.Effect> effects = conditions.faultsAffecting(group).stream()
                .map(Fault::harm)
                .filter(Objects::nonNull)
                .map(Harm::effect)
                .toList();
        boolean delayed = effects.stream().anyMatch(Harm.Effect::holdsUpWork) || demand.timesOut(group);
        boolean partlyFailing = effects.stream().anyMatch(effect -> !effect.holdsUpWork());
        // While a fault fails some attempts, it is normal for operations to be waiting for a timeout or a backoff.
        double visibilityWait =
                group.isQueue() ? Math.min(own.get(QueueParameters.VISIBILITY), own.get(QueueParameters.DUE)) : 0;
        double retrying =
                partlyFailing && !delayed ? demand.offered(group) * (conditions.longestWait() + visibilityWait) : 0;
        double waitingForBatch = conditions.scenario().owners(Scope.SERVICES).stream()
                .mapToDouble(service -> BatchParameters.mostGathered(
                        conditions.settings(service), demand.offered(group) * demand.shareThrough(group, service)))
                .sum();
        return new Baseline(
                group,
                conditions.scenario().owners(Scope.SERVICES).stream()
                        .filter(service -> demand.reaches(group, service))
                        .toList(),
                demand.offered(group),
                ClientParameters.closedLoop(own) ? own.count(ClientParameters.COUNT) : 0,
                demand.latency(group),
                inFlight + retrying + waitingForBatch + Math.max(demand.offered(group) / 2, margin),
                conditions.shareOverloaded(group) > 0,
                delayed,
                partlyFailing,
                waitingForBatch > 0);
    }

    boolean faulty() {
        return delayed || partlyFailing;
    }
}
