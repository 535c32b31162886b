package retrystorm.verdict;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import retrystorm.engine.Time;
import retrystorm.param.Parameter;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;

/** Reads each of a run's events once, and pairs each lasting fault with the event that undoes it. */
final class FaultLedger {
    final Map<Address<?>, Object> unrepaired = new LinkedHashMap<>();
    /** Each event that ends a lasting fault, with the time at which that fault began. */
    final Map<Event, Long> repairs = new LinkedHashMap<>();
    /** Every parameter that a fault has set. */
    final Set<Address<?>> faulted = new HashSet<>();

    private final Scenario scenario;
    private final Map<Address<?>, Long> began = new HashMap<>();
    private int read;
    private OptionalDouble end = OptionalDouble.empty();

    FaultLedger(Scenario scenario) {
        this.scenario = scenario;
    }

    /** @param events all the events so far, including those that have already been read */
    FaultLedger update(List<Event> events) {
        for (Event event : events.subList(read, events.size())) {
            event.sets()
                    .forEach(set -> scenario.ownersAt(set.address())
                            .forEach(owner -> note(event, owner, set, scenario.settings(owner))));
            if (event.kind() == Event.Kind.FAULT || repairs.containsKey(event)) {
                end = OptionalDouble.of(Math.max(end.orElse(0), Time.seconds(event.end())));
            }
        }
        read = events.size();
        return this;
    }

    /**
     * When the last fault ends, in seconds. A fault with no duration counts as ending at its start until an event
     * undoes it.
     */
    OptionalDouble end() {
        return end;
    }

    private <T> void note(Event event, Owner owner, Assignment<T> set, Settings atStart) {
        Parameter<T> parameter = set.parameter();
        Address<T> address = new Address<>(owner, parameter);
        if (event.kind() == Event.Kind.FAULT) {
            faulted.add(address);
        }
        if (event.duration() > 0) {
            return;
        }
        T before = atStart.get(parameter);
        Object faulty = unrepaired.getOrDefault(address, parameter.harm(before).isPresent() ? before : null);
        if (faulty != null && undoes(set, faulty, before)) {
            unrepaired.remove(address);
            repairs.merge(event, began.getOrDefault(address, 0L), Math::min);
            began.remove(address);
        } else if (event.kind() == Event.Kind.FAULT
                && !set.value().equals(before)
                && !parameter.equals(ReplicaParameters.AFFECTED)) {
            unrepaired.put(address, set.value());
            began.putIfAbsent(address, event.at());
        }
    }

    /** Whether an assignment sets a harmless value, or moves the value back to its starting point or beyond. */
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
