package retrystorm.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.ReplicaParameters;

/**
 * Which of a fleet's replicas get traffic: the healthy ones, or all that have started if too few are healthy
 * (panic mode, as in Envoy). One replica is added or
 * removed without visiting the others, since in a crash loop that can happen at every request.
 */
final class Rotation {
    private final SimulationContext context;
    private final List<Replica> replicas;
    private Balancer balancer;
    private double panicThreshold;
    private boolean panicking;
    private int started;
    private int healthy;

    /** The one replica of a service that has no other, while it is in rotation. It is a fast path that skips the balancer. */
    @Nullable
    Replica soleReplica;

    /** @param replicas the fleet's own list */
    Rotation(SimulationContext context, List<Replica> replicas, ReplicaParameters.Balancer kind) {
        this.context = context;
        this.replicas = replicas;
        balancer = Balancer.of(kind);
    }

    int size() {
        return balancer.rotation.size();
    }

    int startedCount() {
        return started;
    }

    /** Picks a replica other than {@code avoided}, if there is another. The rotation must not be empty. */
    Replica pick(long key, @Nullable Replica avoided) {
        return balancer.pick(key, avoided != null && avoided.workers.isInRotation() && size() > 1 ? avoided : null);
    }

    void balanceBy(ReplicaParameters.Balancer kind) {
        List<Replica> members = balancer.rotation;
        balancer.use(List.of());
        balancer = Balancer.of(kind);
        balancer.use(members);
    }

    /** Works out from scratch which replicas are in rotation. */
    void rebuild(double newPanicThreshold) {
        List<Replica> running = replicas.stream()
                .filter(replica -> replica.lifecycle.hasStarted())
                .toList();
        List<Replica> passing = running.stream()
                .filter(replica -> replica.lifecycle.health.isHealthy())
                .toList();
        panicThreshold = newPanicThreshold;
        started = running.size();
        healthy = passing.size();
        panicking = tooFewAreHealthy();
        balancer.rotation.forEach(replica -> replica.workers.setInRotation(false, context.now()));
        balancer.use(panicking ? running : passing);
        balancer.rotation.forEach(replica -> replica.workers.setInRotation(true, context.now()));
        context.scheduler.charge(replicas.size() - 1);
        updateSoleReplica();
    }

    void started(Replica replica) {
        started++;
        healthy++;
        place(replica);
    }

    void stopped(Replica replica, boolean wasHealthy) {
        started--;
        healthy -= wasHealthy ? 1 : 0;
        place(replica);
    }

    void healthChanged(Replica replica) {
        healthy += replica.lifecycle.health.isHealthy() ? 1 : -1;
        place(replica);
    }

    private void place(Replica replica) {
        boolean belongs = replica.lifecycle.hasStarted() && (panicking || replica.lifecycle.health.isHealthy());
        if (tooFewAreHealthy() != panicking) {
            rebuild(panicThreshold);
        } else if (belongs != replica.workers.isInRotation()) {
            replica.workers.setInRotation(belongs, context.now());
            if (belongs) {
                balancer.add(replica);
            } else {
                balancer.remove(replica);
            }
        }
        updateSoleReplica();
    }

    private void updateSoleReplica() {
        soleReplica = replicas.size() == 1 && size() == 1 ? replicas.get(0) : null;
    }

    /** It divides instead of multiplying, because in floating point 28% of 25 is a little over 7. */
    private boolean tooFewAreHealthy() {
        return started > 0 && (double) healthy / started < panicThreshold;
    }
}
