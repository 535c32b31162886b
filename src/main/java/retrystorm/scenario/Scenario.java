package retrystorm.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Spelling;
import retrystorm.policy.CustomPolicy;

/**
 * Everything that decides a run, and how it is presented. Immutable.
 *
 * @param duration in nanoseconds
 * @param settings each owner's starting values; a caller makes its calls in the order of its call sites here
 * @param events in order of time, and those of one instant in the order given
 * @param switches what the window offers first; they change nothing until they are flipped
 * @param policies the user's own policies, by call or service; no file holds them
 */
public record Scenario(
        String name,
        String description,
        long seed,
        long duration,
        Map<Owner, Settings> settings,
        List<Event> events,
        List<Switch> switches,
        Map<Owner, CustomPolicy> policies) {

    public Scenario {
        Map<Owner, Settings> byScope = new LinkedHashMap<>();
        settings.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().scope()))
                .forEachOrdered(entry -> byScope.put(entry.getKey(), entry.getValue()));
        settings = Collections.unmodifiableMap(byScope);
        events = events.stream().sorted(Comparator.comparingLong(Event::at)).toList();
        if (!policies.isEmpty()) {
            Map<Owner, CustomPolicy> present = new LinkedHashMap<>(policies);
            policies.keySet().stream()
                    .filter(place -> !byScope.containsKey(place))
                    .forEach(present::remove);
            policies = Collections.unmodifiableMap(present);
            byScope.replaceAll((owner, own) ->
                    owner.scope() == Scope.CALLS && present.containsKey(owner) ? PolicyPlaces.replace(own) : own);
            events = events.stream()
                    .flatMap(event -> PolicyPlaces.replace(event, byScope.keySet(), present.keySet()))
                    .toList();
        }
    }

    /** One with no switches and no policy. */
    public Scenario(
            String name,
            String description,
            long seed,
            long duration,
            Map<Owner, Settings> settings,
            List<Event> events) {
        this(name, description, seed, duration, settings, events, List.of(), Map.of());
    }

    public List<Owner> owners() {
        return List.copyOf(settings.keySet());
    }

    public List<Owner> owners(Scope scope) {
        return settings.keySet().stream()
                .filter(owner -> owner.scope() == scope)
                .toList();
    }

    /** The client groups, and then the queues. Each of them gets a verdict. */
    public List<Owner> groupsAndQueues() {
        return settings.keySet().stream().filter(Owner::startsWork).toList();
    }

    /** All that can be called: the services, and then the queues. */
    public List<Owner> callees() {
        return settings.keySet().stream().filter(Owner::takesCalls).toList();
    }

    public List<Owner> ownersAt(Address<?> address) {
        return address.owner() == null ? owners(address.parameter().scope()) : List.of(address.owner());
    }

    public Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner), owner.path());
    }

    /** What one of an owner's parameters is before any event. */
    public <T> Assignment<T> atStart(Owner owner, Parameter<T> parameter) {
        return new Address<>(owner, parameter).to(settings(owner).get(parameter));
    }

    public List<Owner> callsFrom(Owner caller) {
        return settings.keySet().stream()
                .filter(owner -> owner.scope() == Scope.CALLS && owner.name().equals(caller.name()))
                .toList();
    }

    /** The call that is listed before this one, which must not be its caller's first. */
    public Owner callBefore(Owner site) {
        List<Owner> calls = callsFrom(site);
        return calls.get(calls.indexOf(site) - 1);
    }

    /** The client group, service or queue with this name, in any letter case. */
    public Optional<Owner> named(String wanted) {
        return settings.keySet().stream()
                .filter(owner -> owner.scope() != Scope.CALLS
                        && Spelling.fold(owner.name()).equals(Spelling.fold(wanted)))
                .findFirst();
    }

    public Optional<Owner> overflowOf(Owner service) {
        Settings own = settings(service);
        return own.isDefault(ServiceParameters.OVERFLOW)
                ? Optional.empty()
                : named(own.get(ServiceParameters.OVERFLOW)).filter(owner -> owner.scope() == Scope.SERVICES);
    }

    /** A copy with a new starting value. */
    public Scenario with(Assignment<?> assignment) {
        Map<Owner, Settings> changed = new LinkedHashMap<>(settings);
        changed.replaceAll((owner, old) -> assignment.address().covers(owner) ? assignment.applyTo(old) : old);
        return withSettings(changed);
    }

    public Scenario withAll(List<Assignment<?>> assignments) {
        Scenario changed = this;
        for (Assignment<?> assignment : assignments) {
            changed = changed.with(assignment);
        }
        return changed;
    }

    public Scenario withSettings(Map<Owner, Settings> changed) {
        return new Scenario(name, description, seed, duration, changed, events, switches, policies);
    }

    /** A copy in which the other client groups start no operations. */
    public Scenario withTrafficOnlyFrom(Predicate<Owner> groups) {
        Map<Owner, Settings> changed = new LinkedHashMap<>(settings);
        changed.replaceAll((owner, own) -> owner.scope() != Scope.CLIENTS || groups.test(owner)
                ? own
                : own.withDefault(ClientParameters.RATE).withDefault(ClientParameters.THINK));
        return withSettings(changed);
    }

    public Scenario withEvents(List<Event> changed) {
        return new Scenario(name, description, seed, duration, settings, changed, switches, policies);
    }

    public Scenario withEvent(Event added) {
        return withEvents(Stream.concat(events.stream(), Stream.of(added)).toList());
    }

    public Scenario withSwitches(List<Switch> changed) {
        return new Scenario(name, description, seed, duration, settings, events, changed, policies);
    }

    /**
     * A copy in which a policy decides at these calls and services. The settings that it replaces are gone from the copy and
     * from every scenario made from it, so keep the original to edit or to save.
     */
    public Scenario withPolicy(CustomPolicy policy, List<Owner> places) {
        Map<Owner, CustomPolicy> changed = new LinkedHashMap<>(policies);
        places.forEach(place -> changed.put(PolicyPlaces.parse(place.path(), this), policy));
        return new Scenario(name, description, seed, duration, settings, events, switches, changed);
    }

    public Scenario withSeed(long changed) {
        return new Scenario(name, description, changed, duration, settings, events, switches, policies);
    }

    /** Events after the new end are dropped, since they would never happen. */
    public Scenario withDuration(long changed) {
        List<Event> kept =
                events.stream().filter(event -> event.at() <= changed).toList();
        return new Scenario(name, description, seed, changed, settings, kept, switches, policies);
    }

    public Scenario withName(String changed) {
        return new Scenario(changed, description, seed, duration, settings, events, switches, policies);
    }

    /** Like {@code equals}, but the owners, and each caller's calls, must also be in the same order. */
    public boolean isSameAs(@Nullable Scenario other) {
        return other != null
                && equals(other)
                && (owners().equals(other.owners()) || outline().equals(other.outline()));
    }

    private List<Owner> outline() {
        return owners().stream()
                .filter(owner -> owner.scope() != Scope.CALLS)
                .flatMap(owner -> Stream.concat(Stream.of(owner), callsFrom(owner).stream()))
                .toList();
    }

    /** Whether a run of the other would be the same as a run of this, up to but not including a moment. */
    public boolean agreesBefore(Scenario other, long time) {
        return seed == other.seed
                && policies.equals(other.policies)
                && settings.equals(other.settings)
                && owners().equals(other.owners())
                && eventsBefore(time).equals(other.eventsBefore(time));
    }

    public List<Event> eventsBefore(long time) {
        return events.stream().takeWhile(event -> event.at() < time).toList();
    }
}
