package retrystorm.teaching.drill;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Loop;

/**
 * One of the causes that a round of a drill may have.
 *
 * @param key its name in the drill's file
 * @param lesson what the debrief says of it
 * @param loop the feedback loop that must be active when the trainee takes over, if the author names one
 * @param sets starting values that differ from the system's
 * @param endedBy the orders that undo what its events changed
 * @param remedy the author's answer, which the search for par tries first
 */
public record HiddenCause(
        String key,
        String label,
        String lesson,
        Optional<Loop> loop,
        List<Assignment<?>> sets,
        List<Event> events,
        List<Order> endedBy,
        OrderPlan remedy) {
    Scenario applyTo(Scenario system) {
        return system.withAll(sets)
                .withEvents(
                        Stream.concat(system.events().stream(), events.stream()).toList());
    }

    /** Returns the starting value of each parameter that its events change permanently. */
    List<Assignment<?>> restoringAssignments(Scenario scenario) {
        return events.stream()
                .filter(event -> event.duration() == 0)
                .flatMap(event -> event.sets().stream())
                .<Assignment<?>>flatMap(set -> scenario.ownersAt(set.address()).stream()
                        .map(owner -> scenario.atStart(owner, set.parameter())))
                .distinct()
                .toList();
    }

    /** Says whether an order ends this cause, or changes a value that the cause has changed. */
    boolean isAffectedBy(Order order, Scenario system) {
        return endedBy.contains(order)
                || Stream.concat(sets.stream(), events.stream().flatMap(event -> event.sets().stream()))
                        .anyMatch(set -> order.addresses()
                                .anyMatch(address -> address.parameter().equals(set.parameter())
                                        && system.ownersAt(address).stream().anyMatch(set.address()::covers)));
    }
}
