package retrystorm.scenario.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parts;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Timeline;

/** The faults that the user can inject with a button. */
public enum FaultPreset {
    RESTART("Restart", "Takes the service down for 2 s. It loses all its work.", 2),
    STALL("Stall", "Freezes the service for 3 s, as a long garbage collection would.", 3),
    SLOW("Slow down", "Makes the service's work take 5× as long, for 10 s.", 10),
    SPIKE("Spike", "Triples the traffic for 10 s. Clients without a rate each start one more operation.", 10),
    KILL("Kill a replica", "Takes one more replica down for 10 s. It loses all its work.", 10),
    FLUSH("Flush the cache", "Empties the cache, which then stores nothing for 1 s.", 1),
    PAUSE("Pause the consumers", "Stops a queue's consumers for 10 s, so that a backlog builds up.", 10),
    DROP("Drop connections", "Closes every idle connection, and keeps none for 1 s.", 1);

    private static final double SLOWDOWN = 5;
    private static final double SPIKE_FACTOR = 3;

    private final String label;
    private final String help;
    private final int seconds;

    FaultPreset(String label, String help, int seconds) {
        this.label = label;
        this.help = help;
        this.seconds = seconds;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    /** Says whether it applies to every scenario, without needing replicas, a cache, a queue or costly connections. */
    public boolean isGeneral() {
        return this != KILL && this != FLUSH && this != PAUSE && this != DROP;
    }

    public boolean isOffered(Scenario scenario) {
        return switch (this) {
            case RESTART, STALL, SLOW, SPIKE -> true;
            case KILL -> !Parts.replicated(scenario).isEmpty();
            case FLUSH -> !Parts.caches(scenario).isEmpty();
            case PAUSE -> !scenario.owners(Scope.QUEUES).isEmpty();
            case DROP -> !Parts.costlyConnections(scenario).isEmpty();
        };
    }

    /** Returns the fault as an event on the selected part or, failing that, on the deepest service, every client group or
     * every cache. Throws {@link BadInputException} if the fault is impossible at that moment. */
    public Event at(Scenario scenario, long time, @Nullable Owner selected) {

        Owner service = targetService(scenario, time, selected);
        String where = switch (this) {
            case RESTART, STALL, SLOW -> " " + service.name();
            case KILL -> " of " + service.name();
            case SPIKE, FLUSH, PAUSE, DROP -> "";
        };
        String name = scenario.owners(Scope.SERVICES).size() == 1 ? label : label + where;
        FaultTargeting targeting = new FaultTargeting(scenario, service, time);
        List<Event.Burst> bursts = new ArrayList<>();
        List<Assignment<?>> sets = switch (this) {
            case RESTART -> targeting.assign(ServiceParameters.STATE, ServiceParameters.State.DOWN);
            case STALL -> targeting.assign(ServiceParameters.STATE, ServiceParameters.State.STALLED);
            case SLOW -> targeting.assign(ServiceParameters.SLOWDOWN, SLOWDOWN);
            case KILL -> targeting.killOneMore();

            case PAUSE -> pause(scenario, time, selected);
            case FLUSH ->
                loseAll(
                        CacheParameters.LOST,
                        ownersWith(
                                scenario,
                                time,
                                Scope.CALLS,
                                CacheParameters::isCached,
                                "There is no cache at this moment."),
                        selected);
            case DROP ->
                loseAll(
                        ConnectionParameters.LOST,
                        ownersWith(
                                scenario,
                                time,
                                Scope.CALLS,
                                ConnectionParameters::areCostly,
                                "No connection costs anything to open at this moment."),
                        selected);
            case SPIKE -> spike(scenario, time, selected, bursts);
        };
        long length = sets.isEmpty() ? 0 : targeting.length(sets, seconds * Time.SECOND);
        return new Event(time, length, 0, Event.Kind.FAULT, name, sets, List.copyOf(bursts), false);
    }

    private static List<Assignment<?>> pause(Scenario scenario, long time, @Nullable Owner selected) {
        List<Owner> queues = ownersWith(scenario, time, Scope.QUEUES, queue -> true, "There is no queue.");
        return (selected != null && queues.contains(selected.orTarget()) ? List.of(selected.orTarget()) : queues)
                .stream()
                        .<Assignment<?>>map(queue -> new Address<>(queue, QueueParameters.PAUSED).to(true))
                        .toList();
    }

    /** Affects those of the call sites that belong to the selected part, or else all of them. */
    private static List<Assignment<?>> loseAll(Parameter<Double> lost, List<Owner> sites, @Nullable Owner selected) {
        List<Owner> chosen = sites.stream()
                .filter(site -> site.equals(selected)
                        || site.target().equals(selected)
                        || (selected != null
                                && selected.scope() != Scope.CALLS
                                && site.name().equals(selected.name())))
                .toList();
        return (chosen.isEmpty() ? sites : chosen)
                .stream()
                        .<Assignment<?>>map(site -> new Address<>(site, lost).to(1.0))
                        .toList();
    }

    /** @param bursts receives a burst for each group that has no rate to raise */
    private static List<Assignment<?>> spike(
            Scenario scenario, long time, @Nullable Owner selected, List<Event.Burst> bursts) {
        boolean isGroup = selected != null && selected.scope() == Scope.CLIENTS;
        Timeline timeline = Timeline.through(scenario, time);
        List<Assignment<?>> sets = new ArrayList<>();
        for (Owner group : isGroup ? List.of(selected) : scenario.owners(Scope.CLIENTS)) {
            Settings settings = timeline.lastingSettings(group, time);
            if (settings.isDefault(ClientParameters.RATE)) {
                bursts.add(new Event.Burst(group, settings.count(ClientParameters.COUNT)));
            } else {
                double rate = ((Quantity) ClientParameters.RATE.type())
                        .nearest(SPIKE_FACTOR * settings.get(ClientParameters.RATE));
                sets.add(new Address<>(group, ClientParameters.RATE).to(rate));
            }
        }
        return List.copyOf(sets);
    }

    private Owner targetService(Scenario scenario, long time, @Nullable Owner selected) {
        Owner wanted = selected == null || selected.scope() == Scope.CLIENTS
                ? new CallGraph(scenario).deepest()
                : selected.orTarget().isQueue()
                        ? new CallGraph(scenario).servicesBeneath(selected).get(0)
                        : selected.orTarget();
        if (this != KILL) {
            return wanted;
        }
        String refusal = "No service has several replicas at this moment.";
        List<Owner> fleets = ownersWith(scenario, time, Scope.SERVICES, ReplicaParameters::isFleet, refusal);
        Map<Owner, Integer> layers = new CallGraph(scenario).layers();
        return fleets.contains(wanted)
                ? wanted
                : Collections.max(fleets, Comparator.comparing(fleet -> layers.getOrDefault(fleet, 0)));
    }

    private static List<Owner> ownersWith(
            Scenario scenario, long time, Scope scope, Predicate<Settings> part, String refusal) {
        Timeline timeline = Timeline.through(scenario, time);
        List<Owner> owners = scenario.owners(scope).stream()
                .filter(owner -> part.test(timeline.settings(owner, time)))
                .toList();
        if (owners.isEmpty()) {
            throw new BadInputException(refusal);
        }
        return owners;
    }
}
