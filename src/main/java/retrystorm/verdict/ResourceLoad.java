package retrystorm.verdict;

import retrystorm.scenario.Owner;

/**
 * The load that first tries alone put on one resource: a service's workers, a queue's consumers or a connection pool.
 *
 * @param owner the service, the queue, or the call site that has the pool
 * @param utilization the share of the resource that they need; above 1 it cannot keep up
 */
public record ResourceLoad(Owner owner, double utilization) {
    /** The owner or, for a pool, the service or queue that it connects to. */
    public Owner service() {
        return owner.orTarget();
    }

    public boolean isOverloaded() {
        return utilization > 0.999;
    }
}
