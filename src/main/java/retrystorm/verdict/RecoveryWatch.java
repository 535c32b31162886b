package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.scenario.Owner;

/** Watches a run that continues with no further events, until it is clear whether each client group heals. */
public final class RecoveryWatch {
    static final int MIN_WINDOW_SECONDS = 15;
    static final int MAX_WINDOW_SECONDS = 600;
    /** A second with no traffic takes about as long to simulate as this many attempts. */
    static final double IDLE_EFFORT = 5;

    private final Map<Owner, GroupRecovery> groups = new LinkedHashMap<>();
    private double effort;

    /** Begins at the monitor's last second. */
    public RecoveryWatch(Monitor monitor) {
        monitor.groupMonitors()
                .forEach(groupMonitor ->
                        groups.put(groupMonitor.baseline().group(), new GroupRecovery(monitor, groupMonitor)));
    }

    /** The length of an observation window, which is long enough for each of the system's timers to show its effect. */
    public static int windowSeconds(Conditions conditions) {
        return (int)
                Math.max(MIN_WINDOW_SECONDS, Math.min(MAX_WINDOW_SECONDS, Math.ceil(1.5 * conditions.longestWait())));
    }

    /** Records a second, which the monitor must already have observed. */
    public void observe(Reading second) {
        effort += Math.max(second.sum(Metric.ATTEMPTS), second.sum(Metric.CALLS)) + IDLE_EFFORT;
        groups.values().forEach(group -> group.observe(second, effort));
    }

    /** The group's prognosis, which is empty while it is too early to tell. */
    public Optional<Prognosis> of(Owner group) {
        return requireNonNull(groups.get(group)).prognosis();
    }

    /** Records that no undecided group heals, because the run has reached the simulator's size limit. */
    public void giveUp() {
        groups.values().forEach(GroupRecovery::giveUp);
    }
}
