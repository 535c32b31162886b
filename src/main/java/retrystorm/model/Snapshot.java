package retrystorm.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import retrystorm.guard.GuardStatus;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;

/** What the stage shows of one instant, besides the counts. Its size does not grow with the traffic. */
public record Snapshot(Map<Owner, ServiceState> services, Map<Owner, CallSiteState> sites) {
    public enum Work {
        FIRST_TRY,
        RETRY,
        HEDGE,
        ABANDONED
    }

    /**
     * A busy worker.
     *
     * @param progress of its own work, from 0 to 1
     * @param handshake the share of that work which goes on opening its connection
     * @param blockedOn the service whose reply it waits for, or empty
     * @param batch the requests that it works on together; empty unless the service batches
     */
    public record Worker(
            int replica, int seat, Work work, double progress, double handshake, String blockedOn, List<Work> batch) {}

    /** Why a replica gets no traffic. In the first three cases it is starting up. */
    public enum Standby {
        NEW,
        /** It ran out of memory. */
        CRASHED,
        /** It failed its checks, and was restarted. */
        KILLED,
        /** It failed its checks, and was taken out of rotation. */
        REMOVED,
        /** It was removed by scaling in, and is draining its requests. */
        RETIRING
    }

    /**
     * One replica.
     *
     * @param standby null if it is in rotation
     * @param startsIn in seconds, with {@code shareOfStartLeft} the same from 1 down to 0
     * @param affected whether it is among those that the service's faults affect
     * @param arrivals in about the last second
     * @param limit the most requests that its guards now let it hold
     */
    public record ReplicaState(
            @Nullable Standby standby,
            double startsIn,
            double shareOfStartLeft,
            boolean affected,
            int queued,
            int busy,
            int held,
            int arrivals,
            int limit) {}

    /**
     * @param queue the front of the queue, next first; of several replicas, that of the longest
     * @param workers the busy workers, or the first few thousand
     * @param replicas in their order, and then any that are retiring
     * @param guards those of each replica that are switched on
     * @param buckets those of its rate limit, if it has one
     */
    public record ServiceState(
            List<Work> queue,
            int busy,
            List<Worker> workers,
            List<ReplicaState> replicas,
            List<Guard> guards,
            List<Bucket> buckets) {}

    /** @param caller the name of the caller that draws from it, or empty if all do */
    public record Bucket(String caller, double tokens) {}

    /**
     * @param guards those that are switched on, in the catalogue's order
     * @param countdowns for an even sample of the calls waiting to retry, the share of the wait that is left
     * @param perCountdown how many calls each of those stands for
     * @param sharing the cache's misses that are waiting for the fetch of another
     */
    public record CallSiteState(
            Map<Guard, GuardStatus> guards, List<Double> countdowns, int perCountdown, int sharing) {}

    public ServiceState service(Owner service) {
        return requireNonNull(services.get(service));
    }

    public CallSiteState site(Owner site) {
        return requireNonNull(sites.get(site));
    }
}
