package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import retrystorm.engine.Time;
import retrystorm.metrics.Reading;
import retrystorm.param.Settings;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Follows a run second by second, and gives its {@link Diagnosis}. Asking for a diagnosis has no side effects. */
public final class Monitor {

    private final Scenario scenario;
    private final List<GroupMonitor> groupMonitors;

    private final FaultLedger ledger;
    private Conditions conditions;
    /** The conditions that were last requested. They may be newer than the last whole second. */
    private Conditions latest;

    private int seconds;
    private int eventsSeen;
    private double eventsEnd = Double.NEGATIVE_INFINITY;
    private OptionalDouble faultsEnd = OptionalDouble.empty();
    private int downFor;

    public Monitor(Scenario scenario) {
        this.scenario = scenario;
        ledger = new FaultLedger(scenario);
        Conditions atStart = new Conditions(scenario, scenario.settings(), ledger.faulted);
        latest = atStart;
        conditions = atStart;

        groupMonitors = scenario.groupsAndQueues().stream()
                .map(group -> new GroupMonitor(Baseline.of(group, atStart)))
                .toList();
    }

    /** Records a whole second, given the settings at its end and the events up to then. */
    public void observe(Reading second, Map<Owner, Settings> inForce, List<Event> events) {
        if (!isSeen(inForce)) {
            conditions = conditions(inForce, events);
            groupMonitors.forEach(groupMonitor ->
                    groupMonitor.setBaseline(Baseline.of(groupMonitor.baseline().group(), conditions)));
        }
        if (events.size() > eventsSeen) {
            events.subList(eventsSeen, events.size())
                    .forEach(event -> eventsEnd = Math.max(eventsEnd, Time.seconds(event.end())));
            faultsEnd = ledger.update(events).end();
            eventsSeen = events.size();
        }
        seconds++;

        boolean down = false;
        for (GroupMonitor groupMonitor : groupMonitors) {
            groupMonitor.observe(second, eventsEnd, faultsEnd.orElse(Double.NEGATIVE_INFINITY));

            down |= groupMonitor.health() == Health.DOWN;
        }
        downFor += down ? 1 : 0;
    }

    /** Diagnoses the current instant, which may be later than the last whole second. */
    public Diagnosis diagnose(Map<Owner, Settings> inForce, List<Event> events) {
        Conditions now = conditions(inForce, events);
        boolean current = isSeen(inForce) && events.size() == eventsSeen && seconds > 0;
        List<GroupStatus> groups = new ArrayList<>();
        for (GroupMonitor groupMonitor : groupMonitors) {
            Baseline baseline = groupMonitor.baseline();
            groups.add(groupMonitor.status(current ? baseline : Baseline.of(baseline.group(), now), current));
        }
        return new Diagnosis(
                now, List.copyOf(groups), events, ledger.update(events).end(), downFor);
    }

    List<GroupMonitor> groupMonitors() {
        return groupMonitors;
    }

    Conditions conditions() {
        return conditions;
    }

    /** The conditions at the current instant. */
    @SuppressWarnings("ReferenceEquality") // The simulation keeps the same map until a setting changes.
    public Conditions conditions(Map<Owner, Settings> inForce, List<Event> events) {
        if (inForce != latest.settings()) {
            latest = new Conditions(scenario, inForce, ledger.update(events).faulted);
        }
        return latest;
    }

    int seconds() {
        return seconds;
    }

    /** Whether a temporary change or a ramp is still in progress. */
    boolean expectsChange() {
        return seconds < eventsEnd;
    }

    @SuppressWarnings("ReferenceEquality") // The simulation keeps the same map until a setting changes.
    private boolean isSeen(Map<Owner, Settings> inForce) {
        return inForce == conditions.settings();
    }
}
