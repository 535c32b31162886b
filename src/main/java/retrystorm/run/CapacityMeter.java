package retrystorm.run;

import java.util.List;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ServiceParameters;
import retrystorm.verdict.Conditions;

/** Measures a service's current capacity, as its workers divided by the time for which a request holds one. */
final class CapacityMeter {
    /** The measurement covers as many seconds as the service needs to finish this many requests. */
    private static final double MIN_REQUESTS = 50;

    private static final double STANDARD_DEVIATIONS = 3;

    private CapacityMeter() {}

    /**
     * @param capacityWithoutCalls what the replicas in rotation could finish in a second if their calls took no time
     * @param seconds the latest seconds, oldest first
     */
    static double now(
            Conditions conditions,
            Owner service,
            double capacityWithoutCalls,
            double inRotation,
            List<Reading> seconds) {
        double usual = conditions.demand().capacityOfOne(service);
        // A second that happens to have few handshakes does not lift it above the healthy capacity.
        boolean capped = usual < Capacity.ofOneReplica(conditions.settings(service));
        double expected = conditions
                .demand()
                .capacityWithBlocking(
                        service,
                        capped ? Math.min(capacityWithoutCalls, inRotation * usual) : capacityWithoutCalls,
                        inRotation);
        // With no blocking calls the settings decide the time exactly, and measuring would only add noise.
        if (!conditions.demand().blocksOnCalls(service) || expected == 0) {
            return expected;
        }
        int count = (int) Math.min(seconds.size(), Math.ceil(MIN_REQUESTS / expected));
        double busy = 0;
        double finished = 0;
        for (Reading second : seconds.subList(seconds.size() - count, seconds.size())) {
            busy += second.get(service, Metric.BUSY);
            finished += second.get(service, Metric.COMPLETED);
        }
        double workers = inRotation * conditions.settings(service).get(ServiceParameters.WORKERS);
        double expectedFinished = expected * busy / workers;
        double variation = Math.max(1, conditions.settings(service).get(ServiceParameters.VARIATION));
        boolean significantlyFewer =
                finished < expectedFinished - STANDARD_DEVIATIONS * variation * Math.sqrt(expectedFinished);
        return significantlyFewer ? workers * finished / busy : expected;
    }
}
