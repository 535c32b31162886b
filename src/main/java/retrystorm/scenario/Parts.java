package retrystorm.scenario;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.guard.RateLimit;
import retrystorm.guard.ThrottleGuard;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Topic;

/** Finds the owners that use an optional feature, such as replicas or a cache, at any time. Features that nobody uses are not shown. */
public final class Parts {
    /** The flags that tie a call to the one listed before it. A call may have one of them. */
    public static final List<Parameter<Boolean>> RELATIVE_TO_PREVIOUS =
            List.of(ParallelParameters.PARALLEL, ConnectionParameters.FAILOVER);

    private Parts() {}

    public static boolean isOptional(Topic topic) {
        return switch (topic) {
            case REPLICAS, RATE_LIMIT, BATCHES, THRASHING, CONNECTIONS, JOBS, CACHE, PARALLEL -> true;
            default -> false;
        };
    }

    /** The services that have several replicas, or one that can be lost. */
    public static List<Owner> fleets(Scenario scenario) {
        return setting(
                scenario,
                ReplicaParameters.REPLICAS,
                ReplicaParameters.AUTOSCALE,
                ReplicaParameters.CRASH_AT,
                ReplicaParameters.HEALTH_INTERVAL);
    }

    /** The services that have several replicas, or may scale to several. */
    public static List<Owner> replicated(Scenario scenario) {
        return setting(scenario, ReplicaParameters.REPLICAS, ReplicaParameters.AUTOSCALE);
    }

    /** The call sites that have a throttle, a fan-out or hedges. */
    public static List<Owner> throttledOrMultiplied(Scenario scenario) {
        return setting(scenario, ThrottleGuard.ENABLED, ParallelParameters.FAN_OUT, ParallelParameters.HEDGE_AFTER);
    }

    /** The call sites whose connections are costly to open. */
    public static List<Owner> costlyConnections(Scenario scenario) {
        return setting(scenario, ConnectionParameters.SETUP).stream()
                .filter(site -> !site.callsQueue())
                .toList();
    }

    public static List<Owner> rateLimited(Scenario scenario) {
        return setting(scenario, RateLimit.RATE);
    }

    public static List<Owner> batching(Scenario scenario) {
        return setting(scenario, BatchParameters.SIZE);
    }

    public static List<Owner> caches(Scenario scenario) {
        return setting(scenario, CacheParameters.KEYS);
    }

    /** The owners that use a topic's feature, or for which one of its parameters is set. */
    public static List<Owner> using(Scenario scenario, Topic topic) {
        Set<Owner> users = new HashSet<>(
                switch (topic) {
                    case REPLICAS -> fleets(scenario);
                    case RATE_LIMIT -> rateLimited(scenario);
                    case BATCHES -> batching(scenario);
                    case THRASHING -> setting(scenario, ThrashParameters.ABOVE);
                    case CONNECTIONS -> setting(scenario, ConnectionParameters.SETUP, ConnectionParameters.FAILOVER);
                    case CACHE -> caches(scenario);
                    case PARALLEL -> setting(scenario, ParallelParameters.FAN_OUT, ParallelParameters.HEDGE_AFTER);
                    default -> scenario.owners();
                });
        List<Parameter<?>> keys = Parameters.all().stream()
                .filter(parameter -> parameter.topic() == topic)
                .toList();
        sets(scenario)
                .filter(set -> keys.contains(set.parameter()))
                .flatMap(set -> Stream.ofNullable(set.address().owner()))
                .forEach(users::add);
        return scenario.owners().stream()
                .filter(owner -> users.contains(owner) || !keys.stream().allMatch(scenario.settings(owner)::isDefault))
                .toList();
    }

    /** Whether this parameter may be set for this owner. A first call has no call before it to be parallel with, or to fail over from, and a service that makes calls cannot batch. */
    public static boolean canSet(Scenario scenario, Address<?> address) {
        if (address.parameter().scope() == Scope.QUEUES) {
            return !scenario.owners(Scope.QUEUES).isEmpty();
        }
        if (address.parameter().topic() == Topic.BATCHES) {
            return scenario.ownersAt(address).stream()
                    .allMatch(service -> scenario.callsFrom(service).isEmpty());
        }
        return !RELATIVE_TO_PREVIOUS.contains(address.parameter())
                || scenario.ownersAt(address).stream()
                        .noneMatch(site -> scenario.callsFrom(site).get(0).equals(site));
    }

    /** The owners for which one of these parameters differs from its default, from the start or by an event. */
    static List<Owner> setting(Scenario scenario, Parameter<?>... parameters) {
        List<Parameter<?>> keys = List.of(parameters);
        List<Address<?>> changed = sets(scenario)
                .filter(set -> keys.contains(set.parameter())
                        && !set.value().equals(set.parameter().defaultValue()))
                .<Address<?>>map(Assignment::address)
                .distinct()
                .toList();
        return scenario.owners().stream()
                .filter(owner -> !keys.stream().allMatch(scenario.settings(owner)::isDefault)
                        || changed.stream().anyMatch(address -> address.covers(owner)))
                .toList();
    }

    static Stream<Assignment<?>> sets(Scenario scenario) {
        return scenario.events().stream().flatMap(event -> event.sets().stream());
    }
}
