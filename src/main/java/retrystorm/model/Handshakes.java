package retrystorm.model;

import java.util.ArrayList;
import java.util.List;
import retrystorm.scenario.Capacity;

/** Tracks the call sites that keep connections to a service, and the work that it spends on handshakes for new ones. */
final class Handshakes {
    /** Each second's mean also counts this many earlier requests, so that it is steady where traffic is light. */
    private static final double REQUESTS_REMEMBERED = 20;

    /** The call sites whose idle connections lead to this service. */
    final List<Connections> callers = new ArrayList<>();

    private double requests;
    private double nanos;

    /** Notes that work on a request starts, and returns the nanoseconds that its handshake adds. */
    long start(Request request) {
        long setup = request.setup();
        requests++;
        nanos += setup;
        return setup;
    }

    void startSecond() {
        if (requests > REQUESTS_REMEMBERED) {
            nanos *= REQUESTS_REMEMBERED / requests;
            requests = REQUESTS_REMEMBERED;
        }
    }

    /** The share of a saturated replica's work that would go on handshakes, with the latest mix of requests. */
    double shareOfWork(ServiceRules rules) {
        double mean = nanos / Math.max(REQUESTS_REMEMBERED, requests);
        double batch = rules.time
                + (double) rules.contention * rules.workers
                + (double) rules.batchEach * (rules.batchSize - 1);
        double share = mean == 0 ? 0 : mean / (mean + batch / rules.batchSize);
        // The mean fades without ever reaching 0, and a trace of it would make a round capacity look uneven.
        return share < Capacity.NEGLIGIBLE_SHARE ? 0 : share;
    }
}
