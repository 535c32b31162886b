package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.Harm;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;

/** The settings in force, and what follows from them alone: the faults, and the demand on each service. */
public final class Conditions {
    private static final double SMALL_BACKLOG = 20;
    private static final double SECONDS_TO_FILL = 2;
    /** In seconds. Visibility timeouts of hours are common, and waiting them out would make every verdict slow. */
    private static final double LONGEST_VISIBILITY = 60;

    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final List<Owner> sites;
    private final List<Fault> faults;
    private final Demand demand;
    private final Demand openLoopsWithoutFaults;
    private final Demand openLoopsWithFaults;

    Conditions(Scenario scenario, Map<Owner, Settings> settings, Set<Address<?>> faulted) {
        this.scenario = scenario;
        this.settings = settings;
        sites = scenario.owners(Scope.CALLS);
        faults = Faults.inForce(scenario, settings, faulted);
        demand = Demand.healthy(scenario, settings);
        openLoopsWithoutFaults = Demand.ofOpenLoops(scenario, settings, false);
        boolean anySlowdown = faults.stream()
                .anyMatch(fault -> fault.has(Harm.Effect.SLOWS)
                        || fault.has(Harm.Effect.EXPOSES)
                        || fault.isPartial()
                        || FailoverEstimate.anyIn(settings));
        openLoopsWithFaults = anySlowdown ? Demand.ofOpenLoops(scenario, settings, true) : openLoopsWithoutFaults;
    }

    /** At a scenario's start. */
    public static Conditions of(Scenario scenario) {
        return new Conditions(scenario, scenario.settings(), Set.of());
    }

    public Map<Owner, Settings> settings() {
        return settings;
    }

    public Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner));
    }

    /** The demand on the system as it would be with no faults. */
    public Demand demand() {
        return demand;
    }

    /** A service's capacity with as many replicas as autoscaling could give it. */
    public double maxCapacity(Owner service) {
        return demand.maxCapacity(service);
    }

    /** The most severe first. */
    public List<Fault> faults() {
        return faults;
    }

    public List<Fault> faultsAffecting(Owner group) {
        return faults.stream()
                .filter(fault -> fault.owner().scope() == Scope.CLIENTS
                        || demand.reaches(group, fault.owner())
                        || divertsTowards(group, fault))
                .toList();
    }

    /** Whether a fault makes other callers fail over to something that this group needs too. */
    private boolean divertsTowards(Owner group, Fault fault) {
        return sites.stream()
                .filter(site -> settings(site).get(ConnectionParameters.FAILOVER))
                .anyMatch(site -> {
                    Owner first = scenario.callBefore(site);
                    return (first.equals(fault.owner()) || demand.reaches(first.target(), fault.owner()))
                            && shareAService(group, site.target());
                });
    }

    /** Whether a group's first tries overload something or time out at their mean latency, counting slowdowns. */
    public boolean isTooSlowFor(Owner group) {
        return shareOverloaded(group) > 0 || openLoopsWithFaults.timesOut(group);
    }

    /** The share of a group's operations that need an overloaded service or pool, counting slowdowns. */
    double shareOverloaded(Owner group) {
        return openLoopsWithFaults.shareOverloaded(group);
    }

    /** Like {@link #shareOverloaded}, but for the system as it would be with no faults. */
    double shareOverloadedWithoutFaults(Owner group) {
        return openLoopsWithoutFaults.shareOverloaded(group);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Conditions that && settings.equals(that.settings) && faults.equals(that.faults);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /**
     * A fresh start of the system, with the current settings, no events, and the replicas that autoscaling would give
     * it.
     */
    Scenario freshStart(Owner group) {
        Map<Owner, Settings> adjusted = new LinkedHashMap<>(settings);
        adjusted.replaceAll((owner, own) -> own.with(ReplicaParameters.REPLICAS, desiredReplicas(owner, own)));
        // A backlog that grows fills any limit in the end, but a fresh start is too short to fill a large one.
        for (Owner queue : scenario.owners(Scope.QUEUES)) {
            Settings own = settings(queue);
            double soonFull = Math.ceil(SMALL_BACKLOG + SECONDS_TO_FILL * demand.offered(queue));
            if (!queue.equals(group)
                    && !own.isDefault(QueueParameters.LIMIT)
                    && soonFull < own.get(QueueParameters.LIMIT)) {
                adjusted.put(queue, own.with(QueueParameters.LIMIT, soonFull));
            }
        }
        // Unrelated groups are silenced, because their traffic would use up the simulation's limit on attempts.
        return scenario.withSettings(adjusted)
                .withTrafficOnlyFrom(other -> shareAService(other, group))
                .withEvents(List.of());
    }

    Scenario scenario() {
        return scenario;
    }

    /** The longest that a timer of this system keeps anything waiting, in seconds. */
    double longestWait() {
        double longest = 0;
        for (Owner site : scenario.owners(Scope.CALLS)) {
            Settings own = settings(site);
            double retries = Math.min(20, own.get(CallParameters.ATTEMPTS) - 1);
            double wait = retries == 0
                    ? 0
                    : Time.seconds(CallParameters.retryDelay(own)
                            .times(Math.max(1, own.get(CallParameters.REJECTED_FACTOR)))
                            .withoutJitter((long) retries));
            double timeout = Math.min(own.get(CallParameters.TIMEOUT), own.get(CallParameters.DEADLINE));
            double cooldown = own.get(BreakerParameters.ENABLED) ? own.get(BreakerParameters.COOLDOWN) : 0;
            // Nothing says how long a user's own policy waits, so it gets the time that built-in backoff has at most.
            wait = PolicyPlaces.decides(own) ? CallParameters.MAX_DELAY.defaultValue() : wait;
            longest = Math.max(longest, Math.max(wait, cooldown) + (Double.isFinite(timeout) ? timeout : 0));
        }
        for (Owner service : scenario.owners(Scope.SERVICES)) {
            Settings own = settings(service);
            double scaling = own.get(ReplicaParameters.AUTOSCALE) ? own.get(ReplicaParameters.AUTOSCALE_PERIOD) : 0;
            longest = Math.max(
                    longest, ReplicaParameters.comeAndGo(own) ? scaling + own.get(ReplicaParameters.STARTUP) : 0);
        }
        for (Owner queue : scenario.owners(Scope.QUEUES)) {
            longest = Math.max(
                    longest, Math.min(LONGEST_VISIBILITY, settings(queue).get(QueueParameters.VISIBILITY)));
        }
        return longest
                + scenario.groupsAndQueues().stream()
                        .mapToDouble(openLoopsWithFaults::latency)
                        .max()
                        .orElse(0);
    }

    /** Whether a guard or autoscaler that affects the group reacts to failures, and so may end a growing storm. */
    boolean adapts(Owner group) {
        return settings.keySet().stream()
                .filter(owner -> demand.reaches(group, owner))
                .map(this::settings)
                .anyMatch(own -> Guard.activeIn(own).stream().anyMatch(Guard::learnsFromFailures)
                        || ReplicaParameters.comeAndGo(own));
    }

    /** Whether two client groups or queues bring load to the same service. */
    public boolean shareAService(Owner one, Owner other) {
        return one.equals(other)
                || sites.stream()
                        .map(Owner::target)
                        .anyMatch(service -> demand.loads(one, service) && demand.loads(other, service));
    }

    private double desiredReplicas(Owner owner, Settings own) {
        if (!own.get(ReplicaParameters.AUTOSCALE)) {
            return own.get(ReplicaParameters.REPLICAS);
        }
        double most = ReplicaParameters.most(own);
        double wanted = Math.ceil(most
                * demand.utilization(owner)
                / own.get(ReplicaParameters.AUTOSCALE_TARGET)
                / Math.max(0.01, Capacity.shareLeft(own)));
        return Math.max(own.get(ReplicaParameters.AUTOSCALE_MIN), Math.min(most, wanted));
    }
}
