package retrystorm.story;

import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Says what the latest move of a control has done. */
public final class ChangeNarrator {
    private static final int SPAN = 3;

    private ChangeNarrator() {}

    /** @param scenario may be newer than the frame's, by a move that is yet to take effect */
    public static Optional<String> describe(Scenario scenario, Frame frame) {
        List<Event> moves = Captions.withoutDrags(scenario).stream()
                .filter(event -> event.move() && event.at() <= frame.now() + Time.SECOND)
                .toList();
        if (moves.isEmpty()) {
            return Optional.empty();
        }
        Event move = moves.get(moves.size() - 1);
        String what = Captions.of(move) + " at " + Words.clock(move.at());
        long second = move.at() / Time.SECOND;
        long since = frame.now() / Time.SECOND - second - 1;
        Optional<Reading> before = frame.history().between(second - SPAN, second);
        if (since < 2 || before.isEmpty()) {
            return Optional.of(what + ". It applies from then on.");
        }
        Reading then = before.get();
        Reading lately =
                frame.history().lately((int) Math.min(since, 2 * SPAN - 1)).orElse(then);
        double failed =
                frame.history().between(second, second + since + 1).orElse(then).sum(Metric.FAILED) * (since + 1);
        Owner service = frame.outlook().busiest();
        return Optional.of(what + ": load " + Words.amount(then.get(service, Metric.ARRIVED)) + " → "
                + Words.amount(lately.get(service, Metric.ARRIVED)) + "/s, users served "
                + Words.amount(then.sum(Metric.SUCCEEDED)) + " → " + Words.amount(lately.sum(Metric.SUCCEEDED)) + "/s"
                + (failed >= 1 ? ", " + Words.count(failed) + " failed since." : "."));
    }
}
