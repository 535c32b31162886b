package retrystorm.guard;

import retrystorm.engine.Time;

/** A guard at one replica of a service. It overrides only the methods that concern it. A replica that restarts gets a new one. */
public interface AdmissionRule extends GuardPolicy {
    enum Decision {
        ADMIT,
        /** The rejection takes the service's {@code reject-cost}. */
        REJECT,
        REJECT_AT_NO_COST,
        /** The request is rejected unless it can displace one of low priority, or overflow to another service. */
        QUEUE_FULL
    }

    /** @param key the request's key for random draws */
    default Decision admit(ReplicaView replica, long key) {
        return Decision.ADMIT;
    }

    /** How long a request that joins the queue now may wait there before it is rejected. */
    default long longestWait(ReplicaView replica) {
        return Time.NEVER;
    }

    /** @param heldOnArrival the requests that the replica held when this one arrived, itself included */
    default void completed(long latency, int heldOnArrival) {}

    /** The most requests that it now lets the replica hold, for the stage to show. */
    default int concurrencyLimit() {
        return Integer.MAX_VALUE;
    }
}
