package retrystorm.scenario.edit;

import java.util.ArrayList;
import java.util.List;
import retrystorm.engine.Time;
import retrystorm.param.Settings;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;

/** The ways in which the window changes a scenario. Each returns a new one. */
public final class Edits {
    /** A live change, which the user makes by moving a control, takes effect at the next multiple of this time. */
    public static final long TICK = 100 * Time.MILLISECOND;

    private static final long MIN_TIME_LEFT = Time.MINUTE;
    private static final long DURATION_STEP = 10 * Time.SECOND;

    private Edits() {}

    public static long stamp(long time) {
        return (time + TICK - 1) / TICK * TICK;
    }

    /** Records a live change. Later live changes are dropped, because the user has rewound past them. */
    public static Scenario fromNow(Scenario scenario, long time, List<Assignment<?>> sets) {
        long at = stamp(time);
        List<Event> events = new ArrayList<>(scenario.events());
        events.removeIf(event -> event.live() && event.at() > at);
        List<Assignment<?>> merged = new ArrayList<>();
        int last = events.stream().map(Event::at).toList().lastIndexOf(at);
        boolean replacesAChange = last >= 0 && events.get(last).live();
        if (replacesAChange) {
            merged.addAll(notReplaced(scenario, events.remove(last), sets));
        }
        merged.addAll(sets);
        Scenario unchanged = scenario.withEvents(events);
        Scenario changed = unchanged.withEvent(Event.liveChange(at, List.copyOf(merged)));
        // A switch that is flipped and flipped back at one moment leaves no event.
        boolean undone = replacesAChange && lastingSettings(changed, at).equals(lastingSettings(unchanged, at));
        return undone ? unchanged : withTimeToRun(changed, at);
    }

    private static List<Settings> lastingSettings(Scenario scenario, long time) {
        Timeline timeline = Timeline.through(scenario, time);
        return scenario.owners().stream()
                .map(owner -> timeline.lastingSettings(owner, time))
                .toList();
    }

    /** Sets starting values, and drops the live changes that would override them. */
    public static Scenario fromStart(Scenario scenario, List<Assignment<?>> sets) {
        List<Event> events = scenario.events().stream()
                .map(event -> event.live() ? event.doing(notReplaced(scenario, event, sets), List.of()) : event)
                .filter(event -> !event.isEmpty())
                .toList();
        return scenario.withEvents(events).withAll(sets);
    }

    /** Turns every live change into a starting value, and keeps the other events. */
    public static Scenario replayed(Scenario scenario) {
        List<Event> scripted =
                scenario.events().stream().filter(event -> !event.live()).toList();
        List<Assignment<?>> live = scenario.events().stream()
                .filter(Event::live)
                .flatMap(event -> event.sets().stream())
                .toList();
        return fromStart(scenario.withEvents(scripted), live);
    }

    /** Adds an event, and lengthens the run if that is needed to see its effect. */
    public static Scenario withEvent(Scenario scenario, Event event) {
        return withTimeToRun(scenario.withEvent(event), event.end());
    }

    public static Scenario withoutEvent(Scenario scenario, Event event) {
        List<Event> events = new ArrayList<>(scenario.events());
        events.remove(event);
        return scenario.withEvents(events);
    }

    /** Makes the run last at least a minute beyond a moment, as far as the limit allows. */
    public static Scenario withTimeToRun(Scenario scenario, long time) {
        long wanted = (time + MIN_TIME_LEFT + DURATION_STEP - 1) / DURATION_STEP * DURATION_STEP;
        return time + MIN_TIME_LEFT <= scenario.duration()
                ? scenario
                : scenario.withDuration(Math.min(Limits.DURATION, wanted));
    }

    /** An old assignment is replaced if each owner that it sets gets a new value. */
    private static List<Assignment<?>> notReplaced(Scenario scenario, Event event, List<Assignment<?>> sets) {
        return event.sets().stream()
                .filter(old -> !scenario.ownersAt(old.address()).stream()
                        .allMatch(owner -> sets.stream()
                                .anyMatch(set -> set.parameter().equals(old.parameter())
                                        && set.address().covers(owner))))
                .toList();
    }
}
