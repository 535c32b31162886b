package retrystorm.picture.story;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.param.Harm;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Fault;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.ResourceLoad;

/** Says what is happening to a queue's jobs, when it is the queue that is worst off. */
final class QueueNarrator {
    /** The seconds over which a backlog is seen to grow or to fall. */
    private static final int LATELY = 10;

    private final Situation situation;
    private final Frame frame;
    private final Owner queue;

    QueueNarrator(Situation situation) {
        this.situation = situation;
        frame = situation.frame;
        queue = situation.group;
    }

    Optional<Sentence> severeFault() {
        return situation.severeFault().map(this::struck);
    }

    Optional<Sentence> overload() {
        return Optional.of(situation.conditions.demand().bottleneckFor(queue))
                .filter(ResourceLoad::isOverloaded)
                .map(need -> say(
                        Sentence.Tone.BAD,
                        "Overloaded.",
                        StringUtils.capitalize(Phrases.overload(situation.conditions, need))));
    }

    /** With no loop to name, it tells of any fault in force, or else of which way the backlog is going. */
    Sentence otherwise() {
        return Stream.of(Harm.Effect.values())
                .flatMap(effect -> situation.fault(effect).stream())
                .findFirst()
                .map(this::struck)
                .orElseGet(this::trend);
    }

    private Sentence struck(Fault fault) {
        String clause = Phrases.capitalizedClause(fault) + ".";
        return say(Sentence.Tone.BAD, fault.headline(), clause.equals(fault.headline()) ? "" : clause);
    }

    private Sentence trend() {
        int seconds = Math.max(1, Math.min(LATELY, frame.steadySeconds()));
        double added = frame.rate(queue, Metric.JOBS_ADDED, seconds);
        double done = frame.rate(queue, Metric.JOBS_DONE, seconds);
        double dropped = frame.rate(queue, Metric.JOBS_NEVER_DONE, seconds);
        // These are counts, since rates over this longer time would differ from the stage's.
        String flow = "In the last " + Words.span(seconds) + ", " + queue.name() + " got "
                + Words.count(added * seconds, "job")
                + (dropped > 0 ? ", dropped " + Words.count(dropped * seconds) : "") + " and finished "
                + Words.count(done * seconds) + ".";
        if (dropped > GroupStatus.MAX_LOST * added) {
            return say(Sentence.Tone.BAD, "Jobs are dropped.", flow);
        }
        // The arrivals of a few seconds vary too much to tell which way it is going.
        double usual = situation.conditions.demand().offered(queue);
        if (situation.status.backedUp() && done > Math.max(added, usual)) {
            return say(Sentence.Tone.UNEASY, "Catching up.", flow);
        }
        boolean grows = situation.status.backedUp() && done < Math.min(added, usual);
        return say(
                grows ? Sentence.Tone.BAD : Sentence.Tone.UNEASY,
                grows ? "Falling behind." : "Jobs are delayed.",
                flow);
    }

    private Sentence say(Sentence.Tone tone, String headline, String cause) {
        return new Sentence(
                tone,
                headline,
                Phrases.join(cause, JobText.backlog(frame.summary(), queue), JobText.usersSeeNothing(frame.summary())));
    }
}
