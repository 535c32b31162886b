package retrystorm.scenario;

import retrystorm.param.Settings;
import retrystorm.policy.Thrashing;

/**
 * The requests that a service can finish in a second with all its workers busy, if its calls take no time. It may be
 * infinite.
 */
public final class Capacity {
    /** Handshakes that take less than this share of a service's work are left out of its capacity. */
    public static final double NEGLIGIBLE_SHARE = 0.01;

    private Capacity() {}

    /** Of all its replicas, with no fault. A slowdown below 1 is a quicker service and no fault, so it counts. */
    public static double healthy(Settings service) {
        return service.get(ReplicaParameters.REPLICAS) * ofOneReplica(service);
    }

    /** Over all the replicas that it starts with. */
    public static double workers(Settings service) {
        return service.get(ReplicaParameters.REPLICAS) * service.get(ServiceParameters.WORKERS);
    }

    /** One that thrashes does best just before it slows down, unless it has workers enough to do more at its slowest. */
    public static double ofOneReplica(Settings service) {
        Thrashing thrashing = ThrashParameters.rules(service);
        if (!thrashing.isPossible()) {
            return withoutThrashing(service);
        }
        double batch = Math.min(BatchParameters.largest(service), thrashing.threshold());
        double workers = Math.min(service.get(ServiceParameters.WORKERS), thrashing.threshold() / batch);
        return Math.max(throughput(service, workers, batch), withoutThrashing(service) / thrashing.maxSlowdown());
    }

    /** Of one replica. */
    public static double withoutThrashing(Settings service) {
        return throughput(service, service.get(ServiceParameters.WORKERS), BatchParameters.largest(service));
    }

    /** The share of one replica's capacity that thrashing leaves while it holds this many requests. */
    public static double shareLeftHolding(Settings service, int held) {
        double slowdown = ThrashParameters.rules(service).slowdown(held);
        return slowdown == 1 || Double.isInfinite(ofOneReplica(service))
                ? 1
                : Math.min(1, withoutThrashing(service) / slowdown / ofOneReplica(service));
    }

    private static double throughput(Settings service, double workers, double batch) {
        double work = healthyWork(service) + (batch - 1) * healthyWorkPerExtraRequest(service);
        double contention = healthyContention(service);
        double batches = contention == 0 ? workers / work : 1 / (work / workers + contention);
        // A batch that cannot fill starts only when its wait is over.
        boolean waits = batch < service.get(BatchParameters.SIZE);
        return batch * (waits ? Math.min(batches, 1 / service.get(BatchParameters.WAIT)) : batches);
    }

    /** The seconds that each request after the first adds to a batch, with no fault. */
    public static double healthyWorkPerExtraRequest(Settings service) {
        return service.get(BatchParameters.EACH) * Math.min(1, service.get(ServiceParameters.SLOWDOWN));
    }

    /** @param setup the mean seconds that handshakes add to a request */
    public static double ofOneReplica(Settings service, double setup) {
        double plain = ofOneReplica(service);
        double slowed = setup == 0
                ? plain
                : ofOneReplica(service.with(ServiceParameters.TIME, service.get(ServiceParameters.TIME) + setup)
                        .with(BatchParameters.EACH, service.get(BatchParameters.EACH) + setup));
        return slowed > plain * (1 - NEGLIGIBLE_SHARE) ? plain : slowed;
    }

    /** The seconds that each busy worker adds to a request, with no fault. */
    public static double healthyContention(Settings service) {
        return service.get(ServiceParameters.CONTENTION) * Math.min(1, service.get(ServiceParameters.SLOWDOWN));
    }

    /** The seconds that one request takes with no fault. */
    public static double healthyWork(Settings service) {
        return service.get(ServiceParameters.TIME) * Math.min(1, service.get(ServiceParameters.SLOWDOWN));
    }

    /** The share of its capacity that the faults in force leave. */
    public static double shareLeft(Settings service) {
        double affected =
                Math.min(1, service.get(ReplicaParameters.AFFECTED) / service.get(ReplicaParameters.REPLICAS));
        return affected * shareLeftIfStruck(service) + (1 - affected);
    }

    /** The same for one replica that the faults affect. */
    public static double shareLeftIfStruck(Settings service) {
        return service.isDefault(ServiceParameters.STATE)
                ? 1 / Math.max(1, service.get(ServiceParameters.SLOWDOWN))
                : 0;
    }
}
