package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/** Which faults are in force, and when they end. */
public final class Faults {
    private Faults() {}

    /** The gravest first. */
    static List<Fault> inForce(Scenario scenario, Map<Owner, Settings> settings, List<Event> begun) {
        Set<Address<?>> struck = begun.stream()
                .filter(event -> event.kind() == Event.Kind.FAULT)
                .flatMap(event -> targets(scenario, event))
                .collect(Collectors.toSet());
        List<Fault> faults = new ArrayList<>();
        settings.forEach((owner, own) -> Parameters.of(owner.scope())
                .forEach(
                        parameter -> at(scenario, owner, parameter, own, struck).ifPresent(faults::add)));
        faults.sort(Comparator.comparing(Fault::harm, Comparator.nullsLast(Comparator.comparing(Harm::effect))));
        return List.copyOf(faults);
    }

    /**
     * When the last of these events' faults ends, in seconds. One that has no set length ends when it is mended, and
     * until then counts from its start.
     */
    static OptionalDouble end(Scenario scenario, List<Event> events) {
        return end(scenario, events, Time.NEVER);
    }

    /** The same for those alone that began before a moment. */
    static OptionalDouble end(Scenario scenario, List<Event> events, long before) {
        Ledger ledger = new Ledger(scenario, events);
        return Stream.concat(
                        events.stream().filter(event -> event.kind() == Event.Kind.FAULT && event.at() < before),
                        ledger.mends.keySet().stream().filter(mend -> requireNonNull(ledger.mends.get(mend)) < before))
                .mapToDouble(event -> Time.seconds(event.end()))
                .max();
    }

    /** The scenario with nobody stepping in, except to mend a fault that would otherwise have no end. */
    public static Scenario leftAlone(Scenario scenario) {
        Set<Event> mends = new Ledger(scenario, scenario.events()).mends.keySet();
        return scenario.withEvents(scenario.events().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT || mends.contains(event))
                .toList());
    }

    /** Whether some fault outlasts all of a scenario's events. */
    public static boolean neverEnd(Scenario scenario) {
        return !new Ledger(scenario, scenario.events()).unmended.isEmpty();
    }

    private static <T> Optional<Fault> at(
            Scenario scenario, Owner owner, Parameter<T> parameter, Settings own, Set<Address<?>> struck) {
        Address<T> address = new Address<>(owner, parameter);
        T atStart = scenario.settings(owner).get(parameter);
        double affected =
                ServiceParameters.strikesReplicas(parameter) ? own.get(ReplicaParameters.AFFECTED) : Quantity.UNBOUNDED;
        if (affected == 0
                || parameter.equals(ReplicaParameters.AFFECTED)
                || (parameter.canHarm() && parameter.whyIdle(own).isPresent())) {
            return Optional.empty();
        }
        int replicas = affected < own.get(ReplicaParameters.REPLICAS) ? (int) affected : 0;
        return parameter
                .harm(own.get(parameter))
                .map(harm ->
                        new Fault(owner, harm, own.show(parameter), replicas, address.to(parameter.defaultValue())))
                .or(() -> !own.get(parameter).equals(atStart) && struck.contains(address)
                        ? Optional.of(new Fault(owner, null, own.show(parameter), 0, address.to(atStart)))
                        : Optional.empty());
    }

    private static Stream<Address<?>> targets(Scenario scenario, Event event) {
        return event.sets().stream()
                .flatMap(set -> scenario.ownersAt(set.address()).stream()
                        .<Address<?>>map(owner -> new Address<>(owner, set.parameter())));
    }

    /** Pairs each lasting fault with the event that undoes it. */
    private static final class Ledger {
        final Map<Address<?>, Object> unmended = new LinkedHashMap<>();
        /** With when the fault that each mends began. */
        final Map<Event, Long> mends = new LinkedHashMap<>();

        private final Map<Address<?>, Long> began = new HashMap<>();

        Ledger(Scenario scenario, List<Event> events) {
            for (Event event : events) {
                if (event.cover() == 0) {
                    event.sets()
                            .forEach(set -> scenario.ownersAt(set.address())
                                    .forEach(owner -> note(event, owner, set, scenario.settings(owner))));
                }
            }
        }

        private <T> void note(Event event, Owner owner, Assignment<T> set, Settings atStart) {
            Parameter<T> parameter = set.parameter();
            Address<T> address = new Address<>(owner, parameter);
            T before = atStart.get(parameter);
            Object faulty =
                    unmended.getOrDefault(address, parameter.harm(before).isPresent() ? before : null);
            if (faulty != null && undoes(set, faulty, before)) {
                unmended.remove(address);
                mends.merge(event, began.getOrDefault(address, 0L), Math::min);
                began.remove(address);
            } else if (event.kind() == Event.Kind.FAULT
                    && !set.value().equals(before)
                    && !parameter.equals(ReplicaParameters.AFFECTED)) {
                unmended.put(address, set.value());
                began.putIfAbsent(address, event.at());
            }
        }

        /** Whether it leaves no harm, or puts the value back where it began or beyond. */
        private static <T> boolean undoes(Assignment<T> set, Object faulty, T before) {
            if (set.parameter().canHarm() && set.parameter().harm(set.value()).isEmpty()) {
                return true;
            }
            return set.value().equals(before)
                    || (set.value() instanceof Double now
                            && faulty instanceof Double bad
                            && before instanceof Double good
                            && (now - good) * (bad - good) < 0);
        }
    }
}
