package retrystorm.verdict;

import java.util.List;
import java.util.stream.Stream;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.ThrashParameters;

/** The feedback loops by which an outage can keep itself going, each with the change of settings that cuts it. */
public enum Loop {
    /** Failed attempts are tried again, and the extra load fails more of them. */
    RETRIES(Scope.CALLS, "retry loop", "retries", "retries off"),
    /** Slow attempts are doubled, and the extra load slows more of them. */
    HEDGES(Scope.CALLS, "hedge loop", "hedges", "hedges off"),
    /** Misses overload the service behind a cache, whose answers then come too late to refill it. */
    COLD_CACHE(Scope.CALLS, "cold-cache loop", "cache misses", "a warm cache"),
    /** Failed attempts close their connections, and the handshakes of new ones fail more of them. */
    RECONNECTS(Scope.CALLS, "reconnect loop", "new connections", "free handshakes"),
    /**
     * Replicas crash, or are restarted by their health checks, under the extra traffic from replicas that are already
     * down.
     */
    RESTARTS(Scope.SERVICES, "restart loop", "replica restarts", "no more restarts"),
    /** Health checks take busy replicas out of rotation, which makes the rest busier. */
    HEALTH_CHECKS(Scope.SERVICES, "health-check loop", "health checks", "busy replicas left in rotation"),
    /** Jobs outlast their visibility timeout and are handed out again, and the extra load makes more of them do so. */
    REDELIVERY(Scope.QUEUES, "redelivery loop", "redeliveries", "redelivery off"),
    /** A service that holds many requests slows down, and so comes to hold more. */
    THRASHING(Scope.SERVICES, "thrashing loop", "slowdowns from thrashing", "no thrashing"),
    /** Workers wait for requests that are queued for those same workers. */
    DEADLOCK(Scope.CALLS, "deadlock", "deadlocked workers", "the waiting workers released");

    private final Scope scope;
    private final String label;
    private final String agents;
    private final String cutLabel;

    Loop(Scope scope, String label, String agents, String cutLabel) {
        this.scope = scope;
        this.label = label;
        this.agents = agents;
        this.cutLabel = cutLabel;
    }

    /** Its name in the JSON. */
    public String key() {
        return Choice.of(Loop.class).print(this);
    }

    /** The loop's name, worded to follow "the". */
    public String label() {
        return label;
    }

    /** What keeps it going, as a plural noun. */
    public String agents() {
        return agents;
    }

    /** Describes the change that cuts the loop, worded to follow "with". */
    String cutLabel() {
        return cutLabel;
    }

    /** Where the loop acts: at the call site, at the service that it calls, or at the queue that makes the call. */
    public Owner place(Owner site) {
        return scope == Scope.CALLS ? site : scope == Scope.QUEUES ? Owner.queue(site.name()) : site.target();
    }

    /** The changes that cut it at a call site or its service. There are none where the settings already rule it out. */
    public List<Assignment<?>> cut(Owner site, Conditions conditions) {
        if (!conditions.settings().containsKey(place(site))) {
            return List.of();
        }
        Settings call = conditions.settings(site);
        Owner service = site.target();
        boolean checksRestart = !conditions.settings(service).isDefault(ReplicaParameters.HEALTH_ACTION);
        Stream<Assignment<?>> sets = switch (this) {
            // Hedges count against the limit on attempts too, so a call that hedges must keep its limit.
            case RETRIES ->
                PolicyPlaces.decides(call)
                        ? Stream.of(PolicyPlaces.withoutRetries(site))
                        : call.isDefault(ParallelParameters.HEDGE_AFTER)
                                ? Stream.of(reset(site, CallParameters.ATTEMPTS))
                                : Stream.of(new Address<>(site, CallParameters.WHEN).to(List.of()));
            case HEDGES -> Stream.of(reset(site, ParallelParameters.HEDGE_AFTER));
            case COLD_CACHE ->
                CacheParameters.isCached(call)
                        ? Stream.of(new Address<>(site, CacheParameters.WARM).to(true))
                        : Stream.empty();
            case RECONNECTS -> Stream.of(reset(site, ConnectionParameters.SETUP));
            case RESTARTS ->
                checksRestart
                        ? Stream.of(
                                reset(service, ReplicaParameters.CRASH_AT),
                                reset(service, ReplicaParameters.HEALTH_TIMEOUT))
                        : Stream.of(reset(service, ReplicaParameters.CRASH_AT));
            case HEALTH_CHECKS ->
                checksRestart ? Stream.empty() : Stream.of(reset(service, ReplicaParameters.HEALTH_TIMEOUT));
            case REDELIVERY -> Stream.of(new Address<>(place(site), QueueParameters.DELIVERIES).to(1.0));
            case THRASHING -> Stream.of(reset(service, ThrashParameters.ABOVE));
            case DEADLOCK ->
                site.name().equals(site.callee())
                        ? Stream.of(new Address<>(site, CallParameters.ASYNC).to(true))
                        : Stream.empty();
        };
        Settings before = conditions.settings(place(site));
        return sets.filter(set -> !set.applyTo(before).equals(before)).toList();
    }

    private static <T> Assignment<?> reset(Owner owner, Parameter<T> parameter) {
        return new Address<>(owner, parameter).to(parameter.defaultValue());
    }
}
