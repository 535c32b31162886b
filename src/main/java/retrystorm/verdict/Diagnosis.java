package retrystorm.verdict;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import retrystorm.engine.Time;
import retrystorm.scenario.Event;

/**
 * The state of a run at one moment. Narrators and the judge all read it, so that they agree. Times are in seconds.
 *
 * @param faultsEnd when the last fault that has begun ends, or ended
 * @param downFor the seconds in which some group was {@link Health#DOWN}
 */
public record Diagnosis(
        Conditions conditions,
        List<GroupStatus> groups,
        List<Event> eventsSoFar,
        OptionalDouble faultsEnd,
        int downFor) {
    public Demand demand() {
        return conditions.demand();
    }

    /** The group that is worst off just now. It is a queue only if that is in trouble. */
    public GroupStatus worst() {
        return Collections.max(
                groups,
                Comparator.comparing((GroupStatus group) -> !group.isCalm())
                        .thenComparing(
                                group -> !group.isCalm() || !group.group().isQueue())
                        .thenComparingDouble(GroupStatus::recentLoss)
                        .thenComparing(GroupStatus::health)
                        .thenComparingDouble(group -> group.isCalm() ? 0 : demand().offered(group.group())));
    }

    /** Whether every client group is calm. Queues are ignored. */
    public boolean clientsAreCalm() {
        return groups.stream().allMatch(group -> group.group().isQueue() || group.isCalm());
    }

    /** Whether any group's last second was part of an outage. */
    public boolean isOutage() {
        return groups.stream().anyMatch(GroupStatus::inOutage);
    }

    /** Like {@link #faultsEnd}, but ignores faults that began after the last trouble and so did no harm. */
    OptionalDouble faultsEndBefore(int troubleEnd) {
        OptionalDouble end = Faults.end(conditions.scenario(), eventsSoFar, troubleEnd * Time.SECOND);
        return end.isPresent() ? end : faultsEnd;
    }

    public boolean hasHadTrouble() {
        return groups.stream().anyMatch(group -> group.troubleEnd() > 0);
    }

    public int calmFor() {
        return groups.stream().mapToInt(GroupStatus::calmFor).min().orElseThrow();
    }

    public double sum(ToDoubleFunction<GroupStatus> figure) {
        return groups.stream().mapToDouble(figure).sum();
    }
}
