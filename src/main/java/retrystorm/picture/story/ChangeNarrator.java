package retrystorm.picture.story;

import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Says what the latest moves of the controls have done. */
public final class ChangeNarrator {
    private static final int WINDOW_SECONDS = 3;

    /** The effects of moves closer together than this cannot be told apart, so they are reported together. */
    private static final long MIN_SEPARATION = 6 * Time.SECOND;

    private ChangeNarrator() {}

    /** @param scenario may be newer than the frame's, by a move that is yet to take effect */
    public static Optional<String> describe(Scenario scenario, Frame frame) {
        List<Event> moves = Captions.withoutDrags(scenario).stream()
                .filter(event -> event.live() && event.at() <= frame.now() + Time.SECOND)
                .toList();
        if (moves.isEmpty()) {
            return Optional.empty();
        }
        int first = moves.size() - 1;
        while (first > 0 && moves.get(first).at() - moves.get(first - 1).at() < MIN_SEPARATION) {
            first--;
        }
        Event last = moves.get(moves.size() - 1);
        long second = moves.get(first).at() / Time.SECOND;
        long since = frame.now() / Time.SECOND - last.at() / Time.SECOND - 1;
        Optional<Reading> before = frame.history().between(second - WINDOW_SECONDS, second);
        if (since < 2 || before.isEmpty()) {
            return Optional.of(names(List.of(last)) + ". It applies from then on.");
        }
        Reading then = before.get();
        double served = frame.scenario().owners(Scope.CLIENTS).stream()
                .mapToDouble(group -> frame.rate(group, Metric.SUCCEEDED))
                .sum();
        long end = frame.now() / Time.SECOND;
        double failed = frame.history().between(second, end).orElse(then).sum(Metric.FAILED) * (end - second);
        Owner service =
                frame.summary().loopService().orElseGet(frame.diagnosis().demand()::busiest);
        String where = frame.scenario().callees().size() > 1 ? "at " + service.name() + " " : "";
        return Optional.of(names(moves.subList(first, moves.size())) + ": load " + where
                + Rates.text(then.get(service, Metric.ARRIVED)) + " → "
                + Rates.load(frame, service) + "/s, "
                + ClientKind.of(frame.scenario()).many() + " served "
                + Rates.text(then.sum(Metric.SUCCEEDED)) + " → " + Rates.text(served) + "/s"
                + (failed >= 1 ? ", " + Words.count(failed) + " failed since." : "."));
    }

    private static String names(List<Event> moves) {
        return moves.size() > 2
                ? moves.size() + " changes from " + Words.clock(moves.get(0).at())
                : Words.join(", ", moves, move -> Captions.of(move) + " at " + Words.clock(move.at()));
    }
}
