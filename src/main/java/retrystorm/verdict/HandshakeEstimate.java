package retrystorm.verdict;

import java.util.HashMap;
import java.util.Map;
import retrystorm.param.Settings;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.ServiceParameters;

/** Estimates the handshakes that happen even while nothing fails, because callers keep too few idle connections. Times are in seconds. */
final class HandshakeEstimate {
    private static final double STANDARD_DEVIATIONS = 6;

    /** For each call site with costly connections, the mean time that handshakes add to an attempt. */
    final Map<Owner, Double> perAttempt = new HashMap<>();

    private final Map<Owner, Double> perSecond = new HashMap<>();

    private final boolean withFaults;

    HandshakeEstimate(boolean withFaults) {
        this.withFaults = withFaults;
    }

    void startRound() {
        perSecond.clear();
    }

    /** @param caller the settings of whoever makes the calls */
    void add(Owner site, Settings own, Settings caller, boolean isService, double rate, double roundTrip) {
        if (ConnectionParameters.areCostly(own) && !site.callsQueue()) {
            double usual = share(own, caller, isService, rate * roundTrip);
            double mean = own.get(ConnectionParameters.SETUP)
                    * (withFaults ? Math.max(usual, own.get(ConnectionParameters.LOST)) : usual);
            perAttempt.put(site, mean);
            perSecond.merge(site.target(), rate * mean, Double::sum);
        }
    }

    /** The mean time that handshakes add to a request, at a service that gets this many a second. */
    double perRequest(Owner service, double rate) {
        return rate == 0 ? 0 : perSecond.getOrDefault(service, 0.0) / rate;
    }

    /** @param inFlight the mean number of attempts that all the caller's clients have out */
    private static double share(Settings site, Settings caller, boolean isService, double inFlight) {
        double keep = site.get(ConnectionParameters.KEEP);
        double fanOut = site.get(ParallelParameters.FAN_OUT);
        double together = Math.min(fanOut, site.get(CallParameters.POOL));
        boolean oneAtATime = ClientParameters.closedLoop(caller);
        boolean heldByWorkers = caller.get(ServiceParameters.BLOCKING)
                && !site.get(CallParameters.ASYNC)
                && isService
                && keep >= fanOut * caller.get(ServiceParameters.WORKERS) * ReplicaParameters.most(caller);
        if (keep >= site.get(CallParameters.POOL) || heldByWorkers || (oneAtATime && keep >= together)) {
            return 0;
        }
        double eachClient = oneAtATime ? 0 : inFlight / fanOut / caller.get(ClientParameters.COUNT);
        // The calls of a fan-out take their connections together, so they count as one, with a fraction left over.
        double kept = keep / together;
        double whole = Math.floor(kept);
        return (1 - (kept - whole)) * share((int) whole, eachClient)
                + (kept - whole) * share((int) whole + 1, eachClient);
    }

    /**
     * For Poisson arrivals. With n attempts out, no connection is idle if that number was at n - keep more recently than at
     * n + 1. That is the gambler's ruin, and summing it over the Poisson probabilities p gives 1 / (1/p(n - keep) + ... + 1/p(n)).
     */
    private static double share(int keep, double mean) {
        if (keep == 0 || !(mean > 1e-9)) {
            return keep == 0 ? 1 : 0;
        }
        double capped = Math.min(mean, Limits.ALIVE);
        double spread = STANDARD_DEVIATIONS * Math.sqrt(capped);
        int lowest = (int) Math.max(0, capped - spread);
        double[] weights = new double[(int) (capped + spread) + 8 - lowest];
        double total = 0;
        double window = 0;
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            weights[i] = i == 0 ? 1 : weights[i - 1] * capped / (lowest + i);
            total += weights[i];
            window += 1 / weights[i] - (i > keep ? 1 / weights[i - keep - 1] : 0);
            sum += i >= keep ? 1 / window : 0;
        }
        return sum / total;
    }
}
