package retrystorm.scenario;

import java.util.List;

/**
 * A fault, an operator's action or a live change. Times are in nanoseconds.
 *
 * @param duration how long its values override the earlier ones, or 0 if they are permanent
 * @param ramp how long its numbers take to move to their new values, or 0
 * @param live whether the user made it with a control while the run played; a file keeps it as an ordinary action
 */
public record Event(
        long at,
        long duration,
        long ramp,
        Kind kind,
        String label,
        List<Assignment<?>> sets,
        List<Burst> bursts,
        boolean live) {

    public enum Kind {
        FAULT,
        ACTION
    }

    public record Burst(Owner group, int operations) {}

    public static Event liveChange(long at, List<Assignment<?>> sets) {
        return new Event(at, 0, 0, Kind.ACTION, "", sets, List.of(), true);
    }

    /** When it stops changing anything. */
    public long end() {
        return at + (duration > 0 ? duration : ramp);
    }

    public Event asLiveChange() {
        return new Event(at, duration, ramp, kind, label, sets, bursts, true);
    }

    public Event asOrdinary() {
        return new Event(at, duration, ramp, kind, label, sets, bursts, false);
    }

    public Event movedTo(long time) {
        return new Event(time, duration, ramp, kind, label, sets, bursts, live);
    }

    public Event doing(List<Assignment<?>> newSets, List<Burst> newBursts) {
        return new Event(at, duration, ramp, kind, label, newSets, newBursts, live);
    }

    public Event labelled(String newLabel) {
        return new Event(at, duration, ramp, kind, newLabel, sets, bursts, live);
    }

    public boolean isEmpty() {
        return sets.isEmpty() && bursts.isEmpty();
    }
}
