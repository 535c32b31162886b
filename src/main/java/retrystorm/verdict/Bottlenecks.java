package retrystorm.verdict;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;

/** Finds the bottleneck, which is the resource with the highest utilization from first tries alone. */
final class Bottlenecks {
    /**
     * A service that is less busy than this has enough workers whatever queues downstream, so it needs no load test.
     */
    private static final double MIN_UTILIZATION_TESTED = 0.3;

    private final Demand demand;
    private final List<ResourceLoad> resources;
    private final Set<Owner> cachedSites;
    private final Owner deepest;
    private final boolean withFaults;

    Bottlenecks(
            Demand demand, List<ResourceLoad> resources, Set<Owner> cachedSites, Owner deepest, boolean withFaults) {
        this.demand = demand;
        this.resources = resources;
        this.cachedSites = cachedSites;
        this.deepest = deepest;
        this.withFaults = withFaults;
    }

    /** An overloaded service holds up its callers, so they are never chosen over it. */
    ResourceLoad mostUtilized(Predicate<ResourceLoad> filter) {
        List<ResourceLoad> tested =
                resources.stream().filter(filter).map(this::loadTested).toList();
        return tested.stream()
                .filter(resource -> tested.stream()
                        .noneMatch(other -> other.isOverloaded()
                                && isDownstream(other, resource)
                                && !isDownstream(resource, other)))
                .reduce(
                        new ResourceLoad(deepest, 0),
                        (most, resource) -> resource.utilization() > most.utilization() ? resource : most);
    }

    /** Lets a load test overrule Little's law on whether a service that waits for calls has enough workers. */
    ResourceLoad loadTested(ResourceLoad resource) {
        Owner service = resource.owner();
        if (service.scope() != Scope.SERVICES || !demand.blocksOnCalls(service)) {
            return resource;
        }
        double downstreamUtilization = resources.stream()
                .filter(other -> isDownstream(other, resource))
                .mapToDouble(ResourceLoad::utilization)
                .max()
                .orElse(0);
        if (new ResourceLoad(service, downstreamUtilization).isOverloaded()
                || Math.max(downstreamUtilization, resource.utilization()) < MIN_UTILIZATION_TESTED) {
            return resource;
        }
        ResourceLoad measured = new ResourceLoad(service, demand.admitted(service) / demand.maxCapacity(service));
        // A cache can miss more often at saturation than under steady load, which is a feedback loop, not overload.
        boolean cached = cachedSites.stream().anyMatch(site -> demand.reaches(service, site));
        // The test is of a healthy copy, so it cannot rule out an overload that a fault causes.
        return (measured.isOverloaded() ? !cached : resource.isOverloaded() && !withFaults) ? measured : resource;
    }

    private boolean isDownstream(ResourceLoad lower, ResourceLoad upper) {
        return !lower.owner().equals(upper.owner()) && demand.reaches(upper.service(), lower.owner());
    }
}
