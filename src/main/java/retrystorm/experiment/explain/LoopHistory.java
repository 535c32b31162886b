package retrystorm.experiment.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.verdict.Explanation;

/** For a run that is recovering or has recovered, tests earlier moments to find which loop it had, and what ended that. */
public final class LoopHistory {
    private static final int MOMENTS_TESTED = 4;
    /** Events that are closer together than this, such as those of one drag of a slider, count as one change. */
    private static final long ONE_CHANGE = Time.SECOND;
    /** A loop that ended with no event is looked for this long after the last fault. */
    private static final long AFTER_THE_FAULT = 3 * Time.SECOND;

    /** @param change the events that came just after it */
    private record Moment(long at, List<Event> change) {}

    private LoopHistory() {}

    /** As {@link Explainer#explain}, with the last loop that ended if none is named now. */
    public static Frame explain(Frame frame, Runner runner) {
        return explain(frame, Optional.empty(), runner);
    }

    /** @param known what was found for an earlier frame with the same events, which saves looking again */
    public static Frame explain(Frame frame, Optional<Explanation.EndedLoop> known, Runner runner) {
        Explanation now = explanation(frame, runner);
        boolean searchHistory =
                now.loops().isEmpty() && heals(now) && frame.diagnosis().hasHadTrouble();
        return frame.explainedBy(searchHistory ? now.with(known.or(() -> lastLoop(frame, runner))) : now);
    }

    private static Optional<Explanation.EndedLoop> lastLoop(Frame frame, Runner runner) {
        boolean healsAfterwards = true;
        for (Moment moment : moments(frame)) {
            Explanation then = explanation(runner.frameAt(frame.scenario(), moment.at()), runner);
            if (!then.loops().isEmpty()) {
                boolean needed = healsAfterwards && !heals(then);
                return Optional.of(
                        new Explanation.EndedLoop(then.loops().get(0), needed ? moment.change() : List.of()));
            }
            healsAfterwards = heals(then);
        }
        return Optional.empty();
    }

    /** The moments to test, latest first. */
    private static List<Moment> moments(Frame frame) {
        List<Moment> moments = new ArrayList<>();
        long previous = -ONE_CHANGE;
        for (Event event : frame.diagnosis().eventsSoFar()) {
            if (event.at() - previous >= ONE_CHANGE) {
                moments.add(new Moment(event.at(), new ArrayList<>()));
            }
            moments.get(moments.size() - 1).change().add(event);
            previous = event.at();
        }
        frame.diagnosis().faultsEnd().stream()
                .mapToLong(end -> Time.ofSeconds(end) + AFTER_THE_FAULT)
                .filter(at -> at < frame.now())
                .forEach(at -> moments.add(new Moment(at, List.of())));
        return moments.stream()
                .sorted(Comparator.comparingLong(moment -> -moment.at()))
                .limit(MOMENTS_TESTED)
                .toList();
    }

    private static Explanation explanation(Frame frame, Runner runner) {
        return Explainer.explain(frame, runner).summary().explanation().orElseThrow();
    }

    /** A run with no trouble is never continued, so it counts as healing. */
    private static boolean heals(Explanation explanation) {
        return explanation.leftAlone().watchedFor() == 0
                || explanation.leftAlone().heals();
    }
}
