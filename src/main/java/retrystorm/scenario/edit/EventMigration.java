package retrystorm.scenario.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Switch;

/** Carries a scenario's events and switches over to a new set of parts. */
final class EventMigration {
    private EventMigration() {}

    /** Replaces the parts, and drops whatever in the events and switches named a part that is gone. */
    static Scenario keeping(Scenario scenario, Map<Owner, Settings> settings) {
        return following(scenario, settings, owner -> settings.containsKey(owner) ? owner : null);
    }

    /** Replaces the parts, and points the events and switches at each old part's successor, if it has one. */
    static Scenario following(
            Scenario scenario, Map<Owner, Settings> settings, Function<Owner, @Nullable Owner> successor) {
        Scenario changed = inFileOrder(scenario.withSettings(settings));
        UnaryOperator<List<Assignment<?>>> redirect = sets -> sets.stream()
                .<Assignment<?>>flatMap(set -> redirected(set, successor).stream())
                .filter(set -> Parts.canSet(changed, set.address()) && !contradicts(changed, set))
                .toList();
        List<Event> events = scenario.events().stream()
                .map(event -> event.doing(
                        redirect.apply(event.sets()),
                        event.bursts().stream()
                                .flatMap(burst -> Optional.ofNullable(successor.apply(burst.group()))
                                        .map(group -> new Event.Burst(group, burst.operations()))
                                        .stream())
                                .toList()))
                .filter(event -> !event.isEmpty())
                .toList();
        Scenario valid = changed.withAll(changed.owners(Scope.CALLS).stream()
                .flatMap(site -> Parts.RELATIVE_TO_PREVIOUS.stream().map(flag -> new Address<>(site, flag)))
                .filter(address -> !Parts.canSet(changed, address))
                .<Assignment<?>>map(address -> address.to(false))
                .toList());
        return valid.withEvents(events)
                .withSwitches(scenario.switches().stream()
                        .map(old -> new Switch(
                                old.label(), old.help(), redirect.apply(old.on()), redirect.apply(old.off())))
                        .filter(kept -> !valid.withAll(kept.on()).equals(valid.withAll(kept.off())))
                        .toList());
    }

    /** Puts a part's new name in the labels of the events and switches that act on it. */
    static Scenario relabelled(Scenario scenario, String old, String name) {
        Pattern word = Pattern.compile("(?<![^\\s(“\"])" + Pattern.quote(old) + "(?![^\\s.,:;!?)'’”\"])");
        UnaryOperator<String> reword = text -> word.matcher(text).replaceAll(Matcher.quoteReplacement(name));
        Predicate<List<Assignment<?>>> actsOnPart = sets -> sets.stream()
                .flatMap(set -> scenario.ownersAt(set.address()).stream())
                .anyMatch(owner -> owner.name().equals(name) || owner.callee().equals(name));
        return scenario.withEvents(scenario.events().stream()
                        .map(event ->
                                actsOnPart.test(event.sets()) ? event.labelled(reword.apply(event.label())) : event)
                        .toList())
                .withSwitches(scenario.switches().stream()
                        .map(one -> actsOnPart.test(one.on())
                                ? new Switch(reword.apply(one.label()), reword.apply(one.help()), one.on(), one.off())
                                : one)
                        .toList());
    }

    /** Whether it would make a failover parallel, or a parallel call a failover, with no event to switch the other flag off. */
    private static boolean contradicts(Scenario scenario, Assignment<?> set) {
        return Parts.RELATIVE_TO_PREVIOUS.contains(set.parameter())
                && set.value().equals(true)
                && Parts.RELATIVE_TO_PREVIOUS.stream()
                        .filter(other -> !other.equals(set.parameter()))
                        .anyMatch(other -> scenario.ownersAt(set.address()).stream()
                                .anyMatch(site -> scenario.settings(site).get(other)
                                        && scenario.events().stream()
                                                .noneMatch(event ->
                                                        event.sets().contains(new Address<>(site, other).to(false)))));
    }

    /** Puts each call after its caller, as a file does, so that a saved scenario reads back as the same one. */
    private static Scenario inFileOrder(Scenario scenario) {
        Map<Owner, Settings> settings = new LinkedHashMap<>();
        for (Owner owner : scenario.owners()) {
            if (owner.scope() != Scope.CALLS) {
                settings.put(owner, scenario.settings(owner));
                scenario.callsFrom(owner).forEach(site -> settings.put(site, scenario.settings(site)));
            }
        }
        return scenario.withSettings(settings);
    }

    private static <T> Optional<Assignment<T>> redirected(
            Assignment<T> set, Function<Owner, @Nullable Owner> successor) {
        Owner owner = set.address().owner();
        return owner == null
                ? Optional.of(set)
                : Optional.ofNullable(successor.apply(owner)).map(set::forOwner);
    }
}
