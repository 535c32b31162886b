package retrystorm.verdict;

import java.util.Comparator;
import java.util.Optional;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ServiceParameters;

/** A call for which nearly all of its caller's workers are waiting. */
public record BlockedCall(Owner site) {
    private static final double MIN_BLOCKED_SHARE = 0.8;

    /** Finds a blocked call that the group's operations can reach, preferring a deadlock. */
    public static Optional<BlockedCall> find(Diagnosis diagnosis, Snapshot snapshot, Owner group) {
        return diagnosis.conditions().scenario().owners(Scope.CALLS).stream()
                .filter(site -> diagnosis.demand().reaches(group, site))
                .map(BlockedCall::new)
                .filter(call -> shareOfWorkers(call.site, snapshot, diagnosis.conditions())
                        >= (call.isDeadlock() ? 1 : MIN_BLOCKED_SHARE))
                .min(Comparator.comparing(call -> !call.isDeadlock()));
    }

    /** The share of a caller's workers that are waiting for one call. A client group has no workers. */
    private static double shareOfWorkers(Owner site, Snapshot snapshot, Conditions conditions) {
        Owner caller = Owner.service(site.name());
        Snapshot.ServiceState state = snapshot.services().get(caller);
        if (state == null || state.workers().isEmpty()) {
            return 0;
        }
        long inRotation = state.replicas().stream()
                .filter(replica -> replica.standby() == null)
                .count();
        long blocked = state.workers().stream()
                .filter(worker -> worker.blockedOn().equals(site.callee()))
                .count();
        // The snapshot lists only a sample of the busy workers when there are very many.
        return (double) blocked
                * state.busy()
                / state.workers().size()
                / (conditions.settings(caller).get(ServiceParameters.WORKERS) * Math.max(1, inRotation));
    }

    /** Whether the workers wait for their own service. */
    boolean isDeadlock() {
        return site.name().equals(site.callee());
    }
}
