package retrystorm.picture.plot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import retrystorm.engine.Time;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Settings;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;
import retrystorm.verdict.Demand;

/**
 * What a service can finish in each row of a history, with its usual waits for calls.
 *
 * @param well if all its replicas were well
 * @param now with those that are in rotation, as they are
 *
 */
record Capacities(List<Double> well, List<Double> now) {
    static Capacities of(Scenario scenario, History history, Owner service, Demand atStart) {
        List<Double> well = new ArrayList<>();
        List<Double> now = new ArrayList<>();
        boolean calls = !scenario.callsFrom(service).isEmpty();
        Timeline timeline = new Timeline(scenario);
        Deque<Event> coming = new ArrayDeque<>(calls ? scenario.eventsBefore(Time.NEVER) : List.of());
        Map<Owner, Settings> settings = scenario.settings();
        Demand demand = atStart;
        for (Reading row : history.rows()) {
            long end = (well.size() + 1L) * history.step() * Time.SECOND - 1;
            while (!coming.isEmpty() && coming.getFirst().at() <= end) {
                timeline.apply(coming.removeFirst());
            }
            Map<Owner, Settings> before = settings;
            if (timeline.touched().stream()
                    .anyMatch(one -> !timeline.settings(one, end).equals(before.get(one)))) {
                settings = new LinkedHashMap<>(before);
                settings.replaceAll((owner, old) -> timeline.settings(owner, end));
                demand = Demand.healthy(scenario, settings);
            }
            well.add(demand.afterWaits(service, row.get(service, Metric.CAPACITY), row.get(service, Metric.REPLICAS)));
            now.add(demand.afterWaits(
                    service, row.get(service, Metric.CAPACITY_NOW), row.get(service, Metric.IN_ROTATION)));
        }
        return new Capacities(well, now);
    }

    boolean isEverLowered() {
        return IntStream.range(0, now.size()).anyMatch(i -> now.get(i) < 0.99 * well.get(i));
    }
}
