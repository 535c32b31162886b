package retrystorm.scenario.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Topic;
import retrystorm.policy.Backoff;
import retrystorm.policy.Jitter;
import retrystorm.scenario.Address;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Validator;
import retrystorm.scenario.Violation;

/** Adds calls, splits them with a new service, and gives them caches. Each step returns a new scenario. */
public final class Wiring {
    private static final double CACHE_KEYS = 1000;
    private static final double HANDSHAKE_IN_REQUESTS = 3;

    /** A new call retries once, after a random wait. {@link Sizing} chooses its timeout from the calls below it. */
    private static final Settings NEW_CALL = Settings.DEFAULTS
            .with(CallParameters.ATTEMPTS, 2.0)
            .with(CallParameters.BACKOFF, Backoff.EXPONENTIAL)
            .with(CallParameters.JITTER, Jitter.PROPORTIONAL)
            .with(CallParameters.SPREAD, 0.5);

    private Wiring() {}

    /** Says what a half-built system still needs before it can run, if anything. */
    public static Optional<String> whyWaiting(Scenario scenario) {
        boolean groups = !scenario.owners(Scope.CLIENTS).isEmpty();
        if (scenario.owners(Scope.SERVICES).isEmpty()) {
            return Optional.of(
                    groups ? "Add a service for the clients to call." : "Add clients, and a service for them to call.");
        }
        if (!groups) {
            return Optional.of("Add clients to send the traffic.");
        }
        return scenario.groupsAndQueues().stream()
                .filter(group -> scenario.callsFrom(group).isEmpty())
                .findFirst()
                .map(group -> group.name() + " calls no service yet. Drag from it to one.");
    }

    /** Says why the caller cannot be connected to the callee, or is empty if it can. */
    public static Optional<String> whyNot(Scenario scenario, Owner caller, Owner callee) {
        if (!callee.takesCalls()) {
            return Optional.of("Clients make calls, but take none. Choose a service.");
        }
        if (Parts.batching(scenario).contains(caller)) {
            return Optional.of(BatchParameters.makesNoCalls(caller));
        }
        if (caller.equals(callee)) {
            return Optional.of(caller.name() + " would call itself without end.");
        }
        Owner site = Owner.call(caller.name(), callee);
        if (scenario.settings().containsKey(site)) {
            return Optional.of(caller.name() + " already calls " + callee.name() + ".");
        }
        Scenario joined = withCall(scenario, site);
        List<Owner> cycle = new CallGraph(joined).cycle();
        if (!cycle.isEmpty()) {
            return Optional.of("The calls would go round in a circle: "
                    + cycle.stream().map(Owner::name).collect(Collectors.joining(" → ")) + ".");
        }
        return Validator.flaws(joined).stream().map(Violation::sentence).findFirst();
    }

    /** Adds a call after the caller's others. Throws {@link BadInputException} if that is not possible. */
    public static Scenario connected(Scenario scenario, Owner caller, Owner callee) {
        whyNot(scenario, caller, callee).ifPresent(why -> {
            throw new BadInputException(why);
        });
        return Sizing.fitted(scenario, withCall(scenario, Owner.call(caller.name(), callee)));
    }

    /** Adds a queue, with a new service for its consumers to call. The caller, if there is one, adds the jobs. */
    public static Scenario withQueue(Scenario scenario, @Nullable Owner caller) {
        Scenario queued = Restructuring.withQueue(scenario);
        Owner queue = Restructuring.added(scenario, queued).orElseThrow();
        Scenario grown = Restructuring.withService(queued, "worker");
        Scenario joined = withCall(
                grown,
                Owner.call(queue.name(), Restructuring.added(queued, grown).orElseThrow()));
        return Sizing.fitted(scenario, caller == null ? joined : withCall(joined, Owner.call(caller.name(), queue)));
    }

    /** Inserts a new service into a call. Both new calls make as many attempts as the old one did. */
    public static Scenario withLayerOn(Scenario scenario, Owner site) {
        Scenario grown = Restructuring.withService(scenario, "layer");
        Owner layer = Restructuring.added(scenario, grown).orElseThrow();
        Owner outer = Owner.call(site.name(), layer.name());

        Map<Owner, Settings> settings = new LinkedHashMap<>();
        grown.settings().forEach((owner, own) -> settings.put(owner.equals(site) ? outer : owner, own));
        double attempts = scenario.settings(site).get(CallParameters.ATTEMPTS);
        settings.put(
                Owner.call(layer.name(), site.target()),
                Double.isFinite(attempts) ? NEW_CALL.with(CallParameters.ATTEMPTS, attempts) : NEW_CALL);
        Scenario split = Validator.enforce(
                EventMigration.following(grown, settings, owner -> owner.equals(site) ? outer : owner));
        return Sizing.fitted(scenario, split, Map.of(outer, site));
    }

    public static Scenario withCache(Scenario scenario, Owner site, boolean wanted) {
        if (wanted) {
            return scenario.with(new Address<>(site, CacheParameters.KEYS).to(CACHE_KEYS))
                    .with(new Address<>(site, CacheParameters.SKEW).to(1.0));
        }
        Settings own = scenario.settings(site);
        for (Parameter<?> parameter : Parameters.of(Scope.CALLS)) {
            own = parameter.topic() == Topic.CACHE ? own.withDefault(parameter) : own;
        }
        return scenario.withSettings(Restructuring.settingsWith(scenario, site, own));
    }

    /** Gives a call's handshakes a cost of several times its service's work, as those of TLS have, or makes them free. */
    public static Scenario withHandshakes(Scenario scenario, Owner site, boolean wanted) {
        Settings own = scenario.settings(site);
        for (Parameter<?> parameter : ConnectionParameters.OF_HANDSHAKES) {
            own = own.withDefault(parameter);
        }
        if (wanted) {
            if (site.callsQueue()) {
                throw new BadInputException("A queue answers at once, so it has no work for a handshake to add to.");
            }
            double setup = Math.max(
                    0.001,
                    HANDSHAKE_IN_REQUESTS * scenario.settings(site.target()).get(ServiceParameters.TIME));
            own = own.with(ConnectionParameters.SETUP, Quantity.DURATION.nearest(setup))
                    .with(ConnectionParameters.KEEP, Sizing.connectionsToKeep(scenario, site));
        }
        return scenario.withSettings(Restructuring.settingsWith(scenario, site, own));
    }

    /** Sets one of {@link Parts#RELATIVE_TO_PREVIOUS}. Switching one on switches the other off. */
    public static Scenario tiedToPrevious(Scenario scenario, Address<Boolean> flag, boolean wanted) {
        if (!Parts.canSet(scenario, flag)) {
            throw new BadInputException(
                    "This is the first call, so there is none before it. Add a second call, and choose that one.");
        }
        Scenario changed = scenario;
        for (Parameter<Boolean> other : wanted ? Parts.RELATIVE_TO_PREVIOUS : List.<Parameter<Boolean>>of()) {
            changed = changed.with(new Address<>(flag.owner(), other).to(false));
        }
        return EventMigration.keeping(scenario, changed.with(flag.to(wanted)).settings());
    }

    /** Returns the flag that makes this call parallel with its neighbour: its own or, for a first call, the second's. */
    public static Optional<Address<Boolean>> parallelOf(Scenario scenario, Owner site) {
        List<Owner> calls = scenario.callsFrom(site);
        return calls.size() < 2
                ? Optional.empty()
                : Optional.of(new Address<>(calls.get(Math.max(1, calls.indexOf(site))), ParallelParameters.PARALLEL));
    }

    private static Scenario withCall(Scenario scenario, Owner site) {
        return EventMigration.keeping(scenario, Restructuring.settingsWith(scenario, site, NEW_CALL));
    }
}
