package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/** Which faults are in force, and when they end. */
public final class Faults {
    private Faults() {}

    /** The most severe first. */
    static List<Fault> inForce(Scenario scenario, Map<Owner, Settings> settings, Set<Address<?>> faulted) {
        List<Fault> faults = new ArrayList<>();
        settings.forEach((owner, own) -> {
            for (Parameter<?> parameter : Parameters.of(owner.scope())) {
                at(scenario, owner, parameter, own, faulted).ifPresent(faults::add);
            }
        });
        faults.sort(Comparator.comparing(Fault::harm, Comparator.nullsLast(Comparator.comparing(Harm::effect))));
        return List.copyOf(faults);
    }

    /** When the last fault that began before a moment ends, in seconds. */
    static OptionalDouble end(Scenario scenario, List<Event> events, long before) {
        FaultLedger ledger = new FaultLedger(scenario).update(events);
        return Stream.concat(
                        events.stream().filter(event -> event.kind() == Event.Kind.FAULT && event.at() < before),
                        ledger.repairs.keySet().stream()
                                .filter(repair -> requireNonNull(ledger.repairs.get(repair)) < before))
                .mapToDouble(event -> Time.seconds(event.end()))
                .max();
    }

    /** The scenario without its actions, except those that end a fault which would otherwise last for ever. */
    public static Scenario leftAlone(Scenario scenario) {
        Set<Event> repairs =
                new FaultLedger(scenario).update(scenario.events()).repairs.keySet();
        return scenario.withEvents(scenario.events().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT || repairs.contains(event))
                .toList());
    }

    /** Whether some fault outlasts all of a scenario's events. */
    public static boolean anyIsPermanent(Scenario scenario) {
        return !new FaultLedger(scenario).update(scenario.events()).unrepaired.isEmpty();
    }

    private static <T> Optional<Fault> at(
            Scenario scenario, Owner owner, Parameter<T> parameter, Settings own, Set<Address<?>> faulted) {
        Address<T> address = new Address<>(owner, parameter);
        T atStart = scenario.settings(owner).get(parameter);
        double affected =
                ServiceParameters.strikesReplicas(parameter) ? own.get(ReplicaParameters.AFFECTED) : Quantity.UNBOUNDED;
        if (affected == 0
                || parameter.equals(ReplicaParameters.AFFECTED)
                || (owner.callsQueue() && ConnectionParameters.OF_HANDSHAKES.contains(parameter))
                || (parameter.canHarm() && parameter.whyNoEffect(own).isPresent())) {
            return Optional.empty();
        }
        int replicas = affected < own.get(ReplicaParameters.REPLICAS) ? (int) affected : 0;
        Optional<Harm> harm = parameter.harm(own.get(parameter));
        if (harm.isPresent()) {
            return Optional.of(
                    new Fault(owner, harm.get(), own.show(parameter), replicas, address.to(parameter.defaultValue())));
        }
        boolean changed = !own.get(parameter).equals(atStart) && faulted.contains(address);
        return changed
                ? Optional.of(new Fault(owner, null, own.show(parameter), 0, address.to(atStart)))
                : Optional.empty();
    }
}
