package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import retrystorm.guard.RateLimit;
import retrystorm.param.Settings;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;

/** Estimates how many first tries get past each service's rate limit, and how long batching then delays them. */
final class AdmissionEstimate {
    private final Map<Owner, Settings> settings;
    private final Map<Owner, Double> overOwnLimits = new HashMap<>();
    private final Map<Owner, Double> admitted = new HashMap<>();
    private final Map<Owner, Double> sharesRefused = new HashMap<>();
    private final Map<Owner, Double> batchDelays = new HashMap<>();

    AdmissionEstimate(Map<Owner, Settings> settings) {
        this.settings = settings;
    }

    /** Notes the first tries a second from one call site. It must come before {@link #admit}. */
    void offer(Owner service, double calls) {
        overOwnLimits.merge(
                service,
                Math.max(0, calls - requireNonNull(settings.get(service)).get(RateLimit.RATE)),
                Double::sum);
    }

    /** Returns how many of the offered first tries a second get past the service's rate limit. */
    double admit(Owner service, double offered) {
        Settings own = requireNonNull(settings.get(service));
        double rate = own.get(RateLimit.PER_CALLER)
                ? offered - overOwnLimits.getOrDefault(service, 0.0)
                : Math.min(offered, own.get(RateLimit.RATE));
        overOwnLimits.remove(service);
        admitted.put(service, rate);
        sharesRefused.put(service, offered == 0 ? 0 : 1 - rate / offered);
        // A load test measures the delay itself, and needs a demand that is in proportion to the traffic.
        if (BatchParameters.batches(own) && !settings.containsKey(HealthyCopy.CLIENTS)) {
            batchDelays.put(service, BatchParameters.meanDelay(own, rate / own.get(ReplicaParameters.REPLICAS)));
        }
        return rate;
    }

    Map<Owner, Double> sharesRefused() {
        return Map.copyOf(sharesRefused);
    }

    double admitted(Owner service) {
        return admitted.getOrDefault(service, 0.0);
    }

    /** In seconds, for each service that batches. */
    Map<Owner, Double> batchDelays() {
        return Map.copyOf(batchDelays);
    }
}
