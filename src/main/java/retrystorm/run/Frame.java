package retrystorm.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Snapshot;
import retrystorm.param.Settings;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Outlook;

/**
 * Everything that the window shows of one instant. Immutable, so it can be handed from one thread to another.
 *
 * @param settings the values in force, covers and ramps included
 */
public record Frame(
        Summary summary,
        History history,
        Map<Owner, Settings> settings,
        Outlook outlook,
        Snapshot snapshot,
        Traffic traffic) {
    public Scenario scenario() {
        return summary.scenario();
    }

    public long now() {
        return summary.at();
    }

    public boolean ended() {
        return now() >= scenario().duration() || summary.outgrew();
    }

    public Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner));
    }

    /** A count so far, or a level now. */
    public double total(Owner owner, Metric metric) {
        return summary.totals().get(owner, metric);
    }

    /** The rate over the last seconds; 0 before the first. */
    public double rate(Owner owner, Metric metric, int seconds) {
        List<Reading> recent = history.recent();
        return recent.subList(Math.max(0, recent.size() - seconds), recent.size()).stream()
                .mapToDouble(second -> second.get(owner, metric))
                .average()
                .orElse(0);
    }
}
