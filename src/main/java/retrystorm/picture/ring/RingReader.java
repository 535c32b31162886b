package retrystorm.picture.ring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.metrics.Metric;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.ring.Ring.Effect;
import retrystorm.picture.ring.Ring.State;
import retrystorm.run.Frame;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.Loop;

/** Makes the ring of one loop from a frame. */
final class RingReader {
    private final Frame frame;
    private final ActiveLoop loop;

    RingReader(Frame frame, ActiveLoop loop) {
        this.frame = frame;
        this.loop = loop;
    }

    Ring active(Explanation explanation) {
        String remark = explanation.loops().size() > 1
                ? "with the " + explanation.loops().get(1).loop().label()
                : "";
        Effect whenOn = explanation.leftAlone().heals() ? Effect.ON : Effect.NOT_ENOUGH;
        return ring(State.TURNING, remark, defence -> whenOn);
    }

    Ring atRest() {
        boolean untested =
                frame.summary().explanation().isEmpty() && frame.diagnosis().hasHadTrouble();
        return ring(untested ? State.TESTING : State.AT_REST, "", defence -> Effect.ON);
    }

    Ring ended(Explanation.EndedLoop ended) {
        List<Defence> effectiveDefences = switchedOnBy(ended.endedBy());
        GroupStatus group = frame.diagnosis().worst();
        double waitingToRetry = frame.rate(loop.site(), Metric.WAITING);
        // Delayed retries will still arrive, so the loop does not count as cut until they have.
        if (loop.loop() == Loop.RETRIES
                && group.backedUp()
                && waitingToRetry >= group.waiting() / 2
                && effectiveDefences.stream().allMatch(Defence::delays)) {
            return ring(
                    State.PAUSED,
                    "with " + Words.compact(frame.total(loop.site(), Metric.WAITING)) + " waiting to retry",
                    defence -> effectiveDefences.contains(defence) ? Effect.DELAYS : Effect.ON);
        }
        String by = effectiveDefences.stream()
                .map(defence -> Spelling.fold(defence.label()))
                .limit(2)
                .collect(Collectors.joining(" and ", "by ", ""));
        return effectiveDefences.isEmpty()
                ? ring(State.STOPPED, "", defence -> Effect.ON)
                : ring(State.CUT, by, defence -> effectiveDefences.contains(defence) ? Effect.CUT : Effect.ON);
    }

    /** The defences that some events set. There are none if the events changed anything else, which may be what worked. */
    private List<Defence> switchedOnBy(List<Event> events) {
        List<Assignment<?>> sets =
                events.stream().flatMap(event -> event.sets().stream()).toList();
        List<Defence> set = new LoopSteps(frame, loop, false)
                .steps().stream()
                        .flatMap(step -> Stream.concat(step.offered().stream(), step.others().stream()))
                        .filter(defence -> isOn(defence) && sets.stream().anyMatch(one -> defence.isSetBy(one, loop)))
                        .toList();
        boolean nothingElse =
                sets.stream().allMatch(one -> set.stream().anyMatch(defence -> defence.isSetBy(one, loop)));
        return nothingElse ? set : List.of();
    }

    private boolean isOn(Defence defence) {
        return defence.isOn(frame, loop);
    }

    private Ring ring(State state, String remark, Function<Defence, Effect> whenOn) {
        List<Ring.Link> links = new ArrayList<>();
        for (LoopSteps.Step step : new LoopSteps(frame, loop, state == State.TURNING).steps()) {
            List<Ring.Guard> guards = Stream.concat(
                            step.offered().stream(), step.others().stream().filter(this::isOn))
                    .filter(defence -> !defence.isReplaced(frame, loop))
                    .map(defence -> new Ring.Guard(defence.label(), isOn(defence) ? whenOn.apply(defence) : Effect.OFF))
                    .sorted(Comparator.comparing(Ring.Guard::effect))
                    .toList();
            links.add(new Ring.Link(step.cause(), step.figure(), step.unit(), guards));
        }
        return new Ring(loop, state, remark, List.copyOf(links));
    }
}
