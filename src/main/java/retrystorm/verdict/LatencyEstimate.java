package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/**
 * Estimates mean latencies in seconds, if nothing queues and nothing is retried. The means of calls that follow one another add up
 * exactly. The wait for the slowest of several calls is measured.
 */
final class LatencyEstimate {
    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final boolean withFaults;
    private final @Nullable LoadTester tester;
    private final ToDoubleFunction<Owner> waitShare;
    private final Map<Owner, Double> batchDelays;
    private final FailoverEstimate failovers;
    private final Map<Owner, Double> handshakeTimes;
    private final Map<Owner, Double> latency = new HashMap<>();
    private final Map<Owner, Double> blocked = new HashMap<>();

    /**
     * @param withFaults whether the faults in force count
     * @param tester null to estimate the wait for the slowest of several calls, instead of measuring it
     * @param waitShare of the look-ups at a call site, the share that wait for a call
     * @param batchDelays what batching adds to a request, at the services that batch
     * @param handshakeTimes for each call site with costly connections, the mean seconds of handshake for each attempt
     */
    LatencyEstimate(
            Scenario scenario,
            Map<Owner, Settings> settings,
            List<Owner> callersFirst,
            boolean withFaults,
            @Nullable LoadTester tester,
            ToDoubleFunction<Owner> waitShare,
            FailoverEstimate failovers,
            Map<Owner, Double> handshakeTimes,
            Map<Owner, Double> batchDelays) {
        this.batchDelays = batchDelays;
        this.failovers = failovers;
        this.handshakeTimes = handshakeTimes;
        this.scenario = scenario;
        this.settings = settings;
        this.withFaults = withFaults;
        this.tester = tester;
        this.waitShare = waitShare;
        for (int i = callersFirst.size() - 1; i >= 0; i--) {
            add(callersFirst.get(i), scenario.callsFrom(callersFirst.get(i)));
        }
    }

    /** The latency of a client group's operation, of a queue's delivery, or of a request to a service, including its calls. */
    double of(Owner node) {
        return latency.getOrDefault(node, 0.0);
    }

    /** The part of a request's latency for which a worker waits for calls. */
    double blocked(Owner service) {
        return blocked.getOrDefault(service, 0.0);
    }

    double work(Owner service) {
        if (service.scope() != Scope.SERVICES) {
            return 0;
        }
        Settings own = settings(service);
        double left = withFaults ? Capacity.shareLeft(own) : 1;
        // A stopped service is a fault of its own, and says nothing of how long its work takes.
        return Capacity.healthyWork(own) / (left == 0 ? 1 : left) + batchDelays.getOrDefault(service, 0.0);
    }

    double roundTrip(Owner site) {
        return handshakeTimes.getOrDefault(site, 0.0)
                + 2 * settings(site).get(CallParameters.DELAY)
                + (site.callsQueue() ? 0 : of(site.target()));
    }

    /** How long a caller waits for one attempt. */
    double timeLimit(Owner site) {
        return Math.min(
                settings(site).get(CallParameters.TIMEOUT), settings(site).get(CallParameters.DEADLINE));
    }

    /** The share of a service's requests that call the same service again. */
    double selfShare(Owner node) {
        Settings self = settings.get(Owner.call(node.name(), node.name()));
        return self == null
                ? 0
                : Math.min(
                        0.999,
                        failovers.shareMade(Owner.call(node.name(), node.name()))
                                * self.get(ParallelParameters.FAN_OUT));
    }

    private void add(Owner node, List<Owner> sites) {
        double work = work(node);
        double time = work;
        double holding = settings(node).get(ServiceParameters.BLOCKING) ? 1 : 0;
        double held = 0;
        for (int first = 0, next = 1; first < sites.size(); first = next++) {
            while (next < sites.size() && settings(sites.get(next)).get(ParallelParameters.PARALLEL)) {
                next++;
            }
            List<Owner> together = sites.subList(first, next);
            for (Owner site : together) {
                // The first asynchronous call releases the worker for the rest of the request.
                holding *= settings(site).get(CallParameters.ASYNC) ? 1 - waitedFor(site) : 1;
            }
            double wait = waitFor(together);
            time += wait;
            held += holding * wait;
        }
        latency.put(node, time / (1 - selfShare(node)));
        blocked.put(node, held + holding * (of(node) - time));
    }

    private double waitFor(List<Owner> together) {
        double estimate = 0;
        double longestLimit = 0;
        double calls = 0;
        for (Owner site : together) {
            estimate = Math.max(estimate, waitedFor(site) * Math.min(slowest(site), timeLimit(site)));
            longestLimit = Math.max(longestLimit, timeLimit(site));
            calls += settings(site).get(ParallelParameters.FAN_OUT);
        }
        boolean exact = calls == 1 || estimate == 0;
        if (tester == null
                || exact
                || settings(together.get(0)).get(ConnectionParameters.FAILOVER)
                || together.stream().anyMatch(site -> site.name().equals(site.callee()))) {
            return estimate;
        }
        double measured = tester.latency(scenario, settings, together, this::work, waitShare);
        return measured == 0 ? estimate : Math.min(measured, longestLimit);
    }

    /** Estimates the slowest call of a fan-out, which is about 1 + ln n mean times if those are exponential. */
    private double slowest(Owner site) {
        double variation = Math.min(1, settings(site.target()).get(ServiceParameters.VARIATION));
        return roundTrip(site)
                + variation * work(site.target()) * FastMath.log(settings(site).get(ParallelParameters.FAN_OUT));
    }

    private double waitedFor(Owner site) {
        return failovers.shareMade(site)
                * Math.min(1, settings(site).get(ParallelParameters.FAN_OUT) * waitShare.applyAsDouble(site));
    }

    private Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner));
    }
}
