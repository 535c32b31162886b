package retrystorm.plot;

import java.util.List;
import retrystorm.chart.Mark;
import retrystorm.engine.Time;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;
import retrystorm.story.Captions;

/** A scenario's events as marks on a chart. */
public final class Marks {
    private static final int MOST = 60;

    private Marks() {}

    public static List<Mark> of(Scenario scenario) {
        List<Event> events = Captions.withoutDrags(scenario);
        return events.stream()
                .skip(Math.max(0, events.size() - MOST))
                .map(event -> new Mark(
                        Time.seconds(event.at()),
                        Time.seconds(event.end()),
                        Captions.of(event),
                        event.kind() == Event.Kind.FAULT))
                .toList();
    }
}
