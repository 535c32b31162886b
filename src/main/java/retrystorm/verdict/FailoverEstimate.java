package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.util.FastMath;
import retrystorm.param.Settings;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/** Estimates how often each call is made, given that a failover is made only when the call before it fails. */
final class FailoverEstimate {
    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final boolean withFaults;
    private final Map<Owner, Double> excess;
    private final Map<Owner, Double> failing = new HashMap<>();

    /** @param excess for each overloaded service or pool, the share of its first tries for which it has no capacity */
    FailoverEstimate(Scenario scenario, Map<Owner, Settings> settings, boolean withFaults, Map<Owner, Double> excess) {
        this.scenario = scenario;
        this.settings = settings;
        this.withFaults = withFaults;
        this.excess = excess;
    }

    /** A new estimate that allows for the services which are overloaded or over their rate limits. */
    FailoverEstimate given(List<ResourceLoad> resources, Map<Owner, Double> overLimits) {
        Map<Owner, Double> found = new HashMap<>(overLimits);
        resources.stream()
                .filter(resource -> resource.utilization() > 1)
                .filter(resource -> !resource.owner().isQueue()
                        || !settings(resource.owner()).isDefault(QueueParameters.LIMIT))
                .forEach(resource ->
                        found.merge(resource.owner(), 1 - 1 / resource.utilization(), (a, b) -> a + b - a * b));
        return new FailoverEstimate(scenario, settings, withFaults, found);
    }

    static boolean anyIn(Map<Owner, Settings> settings) {
        return settings.values().stream().anyMatch(own -> own.get(ConnectionParameters.FAILOVER));
    }

    /** The share of its caller's requests or operations that make this call. */
    double shareMade(Owner site) {
        double share = settings(site).get(CallParameters.SHARE);
        if (!settings(site).get(ConnectionParameters.FAILOVER)) {
            return share;
        }
        Owner previous = scenario.callBefore(site);
        return share * shareMade(previous) * shareOfCallsFailing(previous);
    }

    private double shareOfCallsFailing(Owner site) {
        Settings call = settings(site);
        if (!call.isDefault(CallParameters.FALLBACK) || site.name().equals(site.callee())) {
            return 0;
        }
        Settings service = settings(site.target());
        double affectedShare =
                Math.min(1, service.get(ReplicaParameters.AFFECTED) / service.get(ReplicaParameters.REPLICAS));
        double broken = service.isDefault(ServiceParameters.STATE)
                ? service.get(ServiceParameters.ERRORS) + service.get(ServiceParameters.INVALID)
                : 1;
        boolean takenOut = affectedShare < 1
                && !service.isDefault(ServiceParameters.STATE)
                && !service.isDefault(ReplicaParameters.HEALTH_INTERVAL);
        double delivered = call.isDefault(CallParameters.RETRANSMIT)
                ? (1 - call.get(CallParameters.LOSS)) * (1 - call.get(CallParameters.REPLY_LOSS))
                : 1;
        double unharmed = withFaults
                ? delivered * service.get(ServiceParameters.ADMIT) * (takenOut ? 1 : 1 - affectedShare * broken)
                : 1;
        double attemptFails = 1 - unharmed * (site.callsQueue() ? 1 : 1 - shareFailingDownstream(site.target()));
        // Retries get past failures that strike by chance, but they add no capacity.
        double succeeds = (1 - FastMath.pow(attemptFails, (int) Math.min(1000, call.get(CallParameters.ATTEMPTS))))
                * (1 - Math.max(excess.getOrDefault(site, 0.0), excess.getOrDefault(site.target(), 0.0)));
        return 1 - FastMath.pow(succeeds, call.count(ParallelParameters.FAN_OUT));
    }

    /** The share of a service's requests that fail because one of its calls does. It is memoized for shared callees. */
    private double shareFailingDownstream(Owner service) {
        Double known = failing.get(service);
        if (known != null) {
            return known;
        }
        double succeeds = 1;
        double unresolved = 0;
        for (Owner site : scenario.callsFrom(service)) {
            double share = settings(site).get(CallParameters.SHARE);
            if (settings(site).get(ConnectionParameters.FAILOVER)) {
                unresolved *= 1 - share * (1 - shareOfCallsFailing(site));
            } else {
                succeeds *= 1 - unresolved;
                unresolved = CacheParameters.isCached(settings(site)) ? 0 : share * shareOfCallsFailing(site);
            }
        }
        double fails = 1 - succeeds * (1 - unresolved);
        failing.put(service, fails);
        return fails;
    }

    private Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner));
    }
}
