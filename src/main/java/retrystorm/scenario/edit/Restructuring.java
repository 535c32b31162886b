package retrystorm.scenario.edit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.ServiceName;
import retrystorm.param.Settings;
import retrystorm.param.Spelling;
import retrystorm.param.Topic;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Validator;

/** Adds, copies, renames and removes parts. Each step returns a new scenario, which may be half built. */
public final class Restructuring {
    private static final Settings NEW_GROUP = Settings.DEFAULTS.with(ClientParameters.RATE, 100.0);
    private static final Settings NEW_SERVICE = Settings.DEFAULTS.with(ServiceParameters.TIME, 0.02);

    private Restructuring() {}

    /** Adds a client group that makes no calls yet. */
    public static Scenario withGroup(Scenario scenario) {
        return with(scenario, Owner.clients(freeName(scenario, "users", 1)), NEW_GROUP);
    }

    /** Adds a service that has no callers yet. A number is added to the name if it is taken. */
    public static Scenario withService(Scenario scenario, String baseName) {
        return with(scenario, Owner.service(freeName(scenario, baseName, 1)), NEW_SERVICE);
    }

    /** Adds a queue that has no callers and makes no calls yet. */
    static Scenario withQueue(Scenario scenario) {
        return with(scenario, Owner.queue(freeName(scenario, "tasks", 1)), Settings.DEFAULTS);
    }

    /** Returns the client group or service that an edit added or, failing that, the call. */
    public static Optional<Owner> added(Scenario before, Scenario after) {
        return after.owners().stream()
                .filter(owner -> !before.settings().containsKey(owner))
                .min(Comparator.comparing(owner -> owner.scope() == Scope.CALLS));
    }

    /** Adds a copy of a client group or a service, with the same calls and callers. */
    public static Scenario duplicated(Scenario scenario, Owner original) {
        String baseName = original.name().replaceAll("\\d+$", "");
        String name = freeName(scenario, baseName.isBlank() ? original.name() : baseName, 2);
        Map<Owner, Settings> settings = new LinkedHashMap<>();
        Map<Owner, Owner> copiedFrom = new HashMap<>();
        scenario.settings().forEach((owner, own) -> {
            settings.put(owner, own);
            Owner copy = renaming(owner, original, name);
            settings.put(copy, !copy.equals(owner) && owner.target().equals(original) ? between(scenario, owner) : own);
            copiedFrom.put(copy, owner);
        });
        return Sizing.fitted(scenario, EventMigration.keeping(scenario, settings), copiedFrom);
    }

    /** Removes a call, a client group or a service. Whoever called that service then calls what it called. */
    public static Scenario without(Scenario scenario, Owner removed) {
        boolean isCall = removed.scope() == Scope.CALLS;
        Map<Owner, Settings> settings = new LinkedHashMap<>();
        Map<Owner, Owner> copiedFrom = new HashMap<>();
        scenario.settings().forEach((owner, own) -> {
            if (isCall ? owner.equals(removed) : owner.name().equals(removed.name())) {
                return;
            }
            if (owner.scope() == Scope.CALLS && owner.target().equals(removed)) {
                for (Owner site : scenario.callsFrom(removed)) {
                    Owner direct = Owner.call(owner.name(), site.target());
                    if (!site.target().equals(removed) && !scenario.settings().containsKey(direct)) {
                        settings.put(direct, bypassing(scenario, owner, site));
                        copiedFrom.put(direct, owner);
                    }
                }
            } else {
                settings.put(owner, withOverflow(scenario, owner, removed, ServiceName.NONE));
            }
        });
        for (Owner site : scenario.owners(Scope.CALLS)) {
            boolean isGone = !settings.containsKey(site) && !copiedFrom.containsValue(site);
            Settings gone = scenario.settings(site);
            // A call that was tied to a removed one takes its place, and must not become tied to an earlier one.
            if (isGone && !gone.get(ConnectionParameters.FAILOVER)) {
                Reordering.neighbour(scenario, site, 1)
                        .ifPresent(next -> settings.computeIfPresent(
                                next,
                                (unused, own) ->
                                        Parts.RELATIVE_TO_PREVIOUS.stream().anyMatch(own::get)
                                                ? tiedAs(own, gone)
                                                : own));
            }
        }
        return Sizing.fitted(scenario, EventMigration.keeping(scenario, settings), copiedFrom);
    }

    public static Scenario renamed(Scenario scenario, Owner target, String name) {
        Validator.whyNotAName(target.scope(), name)
                .or(() -> scenario.named(name)
                        .filter(other -> !other.equals(target))
                        .map(other -> "There is already a " + other.scope().noun() + " called " + other.name() + "."))
                .ifPresent(why -> {
                    throw new BadInputException(why);
                });
        if (target.scope() == Scope.SERVICES && Spelling.fold(name).equals(ServiceName.NONE)) {
            throw new BadInputException("A service cannot be called " + name + ": in a file, that means no service.");
        }
        Map<Owner, Settings> settings = new LinkedHashMap<>();
        for (Owner owner : scenario.owners()) {
            settings.put(renaming(owner, target, name), withOverflow(scenario, owner, target, name));
        }
        return EventMigration.relabelled(
                EventMigration.following(scenario, settings, owner -> renaming(owner, target, name)),
                target.name(),
                name);
    }

    /** Returns an owner's settings, with a new overflow target if it had the old one. */
    private static Settings withOverflow(Scenario scenario, Owner owner, Owner old, String name) {
        Settings own = scenario.settings(owner);
        return scenario.overflowOf(owner).equals(Optional.of(old)) ? own.with(ServiceParameters.OVERFLOW, name) : own;
    }

    /** Returns the settings for a copy that is listed right after a call. It must not part that call from the next. */
    private static Settings between(Scenario scenario, Owner site) {
        Settings own = scenario.settings(site);
        return Reordering.neighbour(scenario, site, 1)
                .map(scenario::settings)
                .filter(next -> !own.get(ConnectionParameters.FAILOVER)
                        && Parts.RELATIVE_TO_PREVIOUS.stream().anyMatch(next::get))
                .map(next -> tiedAs(own, next))
                .orElse(own);
    }

    /** Returns a call's settings, tied to the call before it as those of another are. */
    private static Settings tiedAs(Settings call, Settings model) {
        return call.with(ParallelParameters.PARALLEL, model.get(ParallelParameters.PARALLEL))
                .with(ConnectionParameters.FAILOVER, model.get(ConnectionParameters.FAILOVER));
    }

    private static Owner renaming(Owner owner, Owner target, String name) {
        UnaryOperator<String> rename = old -> old.equals(target.name()) ? name : old;
        return new Owner(owner.scope(), rename.apply(owner.name()), rename.apply(owner.callee()), owner.callsQueue());
    }

    private static Scenario with(Scenario scenario, Owner owner, Settings own) {
        return Sizing.fitted(scenario, scenario.withSettings(settingsWith(scenario, owner, own)));
    }

    static Map<Owner, Settings> settingsWith(Scenario scenario, Owner owner, Settings own) {
        Map<Owner, Settings> settings = new LinkedHashMap<>(scenario.settings());
        settings.put(owner, own);
        return settings;
    }

    /** Returns the settings of a call that replaces two in a row: the outer one's retries, and either one's cache or fan-out. */
    private static Settings bypassing(Scenario scenario, Owner outer, Owner inner) {
        Settings settings = scenario.settings(outer);
        boolean cached = CacheParameters.isCached(settings);
        boolean first = scenario.callsFrom(inner).get(0).equals(inner);
        for (Parameter<?> parameter : Parameters.of(Scope.CALLS)) {
            if ((parameter.topic() == Topic.CACHE && !cached)
                    || (parameter.equals(ParallelParameters.FAN_OUT) && settings.isDefault(parameter))
                    || (Parts.RELATIVE_TO_PREVIOUS.contains(parameter) && !first)) {
                settings = scenario.atStart(inner, parameter).applyTo(settings);
            }
        }
        return settings;
    }

    private static String freeName(Scenario scenario, String wanted, int firstNumber) {
        String baseName = wanted.substring(0, Math.min(wanted.length(), Limits.NAME_LENGTH - 2));
        return IntStream.iterate(firstNumber, number -> number + 1)
                .mapToObj(number -> number == 1 ? baseName : baseName + number)
                .filter(name -> scenario.named(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }
}
