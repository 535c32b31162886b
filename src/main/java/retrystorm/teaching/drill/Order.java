package retrystorm.teaching.drill;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;

/**
 * An action that the trainee can order. Times are in nanoseconds.
 *
 * @param key its name in the drill's file, which stays the same when its label is reworded
 * @param takes the time from its start until it takes effect
 * @param cover how long its values then hold, or 0 if they last
 * @param factors each multiplies the current value, so that repeating the order has a further effect
 */
public record Order(
        String key, String label, String help, long takes, long cover, List<Assignment<?>> sets, List<Factor> factors) {
    public record Factor(Address<?> address, double by) {}

    /** Returns the event that the order amounts to, if it takes effect at the given time. */
    Event event(Scenario scenario, long at) {
        Timeline timeline = Timeline.through(scenario, at);
        List<Assignment<?>> all = new ArrayList<>(sets);
        for (Factor factor : factors) {
            Parameter<?> parameter = factor.address().parameter();
            for (Owner owner : scenario.ownersAt(factor.address())) {
                if (parameter.type() instanceof Quantity quantity
                        && timeline.lastingSettings(owner, at).get(parameter) instanceof Double value
                        && Double.isFinite(value)) {
                    all.add(new Address<>(owner, parameter)
                            .toText(quantity.print(quantity.nearest(value * factor.by()))));
                }
            }
        }
        return action(at, cover, List.copyOf(all));
    }

    Event action(long at, long length, List<Assignment<?>> assignments) {
        return new Event(at, length, 0, Event.Kind.ACTION, label, assignments, List.of(), false);
    }

    boolean changes(Scenario scenario, long at) {
        Timeline timeline = Timeline.through(scenario, at);
        return event(scenario, at).sets().stream()
                .anyMatch(set -> scenario.ownersAt(set.address()).stream()
                        .anyMatch(owner -> !set.value()
                                .equals(timeline.lastingSettings(owner, at).get(set.parameter()))));
    }

    Stream<Address<?>> addresses() {
        return Stream.concat(
                sets.stream().<Address<?>>map(Assignment::address),
                factors.stream().<Address<?>>map(Factor::address));
    }
}
