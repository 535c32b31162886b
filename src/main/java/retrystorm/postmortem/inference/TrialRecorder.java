package retrystorm.postmortem.inference;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.run.Run;
import retrystorm.scenario.Event;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Diagnosis;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.Prognosis;
import retrystorm.verdict.RecoveryWatch;

/** Makes the run of a {@link Trial}, a slice at a time. */
final class TrialRecorder {
    static final int CALM_FOR = 10;

    /** However costly a run is, it is watched for this many seconds after its last event. */
    private static final int MIN_WATCHED = 30;

    /** Simulating a second costs as much as this many attempts, even with no traffic. */
    private static final double WORK_PER_SECOND = 60;

    /** A backlog smaller than this is just the requests in progress. */
    private static final double MIN_BACKLOG = 50;

    private final Run run;
    private final double maxWork;
    private final int eventsBegin;
    private final int eventsEnd;
    private final List<Trial.Second> seconds = new ArrayList<>();
    private final List<Double> backlog = new ArrayList<>();
    private final Set<Owner> down = new LinkedHashSet<>();
    private @Nullable RecoveryWatch recovery;
    private boolean calmBefore = true;
    private boolean isOver;
    private int during;
    private int after;
    private int upFor;
    private double work;
    private double workSinceEvents;

    TrialRecorder(Scenario scenario, double maxWork) {
        this.maxWork = maxWork;
        eventsBegin =
                (int) (scenario.events().stream().mapToLong(Event::at).min().orElse(0) / Time.SECOND);
        eventsEnd = eventsEnd(scenario);
        run = new Run(scenario.withDuration(Limits.DURATION));
        run.onEachSecond(this::add);
    }

    static int eventsEnd(Scenario scenario) {
        return (int) Math.ceil(Time.seconds(
                scenario.events().stream().mapToLong(Event::end).max().orElse(0)));
    }

    double work() {
        return work;
    }

    boolean advance(int steps) {
        if (recovery == null) {
            recovery = run.advance((eventsEnd + 1L) * Time.SECOND, steps) ? run.leaveAlone() : null;
            return false;
        }
        return run.advanceUntil(() -> isOver || stillToCome().isPresent() || isOutOfWork(), steps);
    }

    Trial trial() {
        double toCome = run.hitSizeLimit()
                ? Double.POSITIVE_INFINITY
                : isOver ? 0 : stillToCome().orElseGet(this::estimate);
        List<String> names = down.size() == run.scenario().groupsAndQueues().size()
                ? List.of()
                : down.stream().map(Owner::name).toList();
        return new Trial(during, after + toCome, growth(), calmBefore, seconds, names, work);
    }

    private void add(Reading second) {
        Diagnosis diagnosis = run.diagnosis();
        boolean out = diagnosis.isOutage();
        boolean isAfter = seconds.size() >= eventsEnd;
        calmBefore &= !out || seconds.size() >= eventsBegin;
        during += out && !isAfter ? 1 : 0;
        after += out && isAfter ? 1 : 0;
        upFor = out ? 0 : upFor + 1;
        double cost = Math.max(second.sum(Metric.ATTEMPTS), second.sum(Metric.CALLS)) + WORK_PER_SECOND;
        work += cost;
        workSinceEvents += isAfter ? cost : 0;
        backlog.add(second.sum(Metric.UNFINISHED) + second.sum(Metric.PRESENT) + second.sum(Metric.JOBS_UNFINISHED));
        double served = 1;
        boolean serving = true;
        for (GroupStatus group : diagnosis.groups()) {
            double good = second.served(group.group());
            double ended = good + second.unserved(group.group());
            double wanted = group.inOutage() ? Math.max(1, Math.max(good + group.excessUnserved(), ended)) : ended;
            served = Math.min(served, wanted == 0 ? 1 : good / wanted);
            serving &= group.surelyServed();
            if (group.inOutage()) {
                down.add(group.group());
            }
        }
        double capacity = Double.POSITIVE_INFINITY;
        for (Owner service : run.scenario().owners(Scope.SERVICES)) {
            capacity = Math.min(capacity, second.get(service, Metric.CAPACITY_NOW));
        }
        seconds.add(new Trial.Second(served, second.sum(Metric.ARRIVED), capacity));
        isOver = serving
                && seconds.size() - eventsEnd >= CALM_FOR
                && (diagnosis.calmFor() >= CALM_FOR || upFor >= MIN_WATCHED);
    }

    private boolean isOutOfWork() {
        return workSinceEvents > maxWork && seconds.size() - eventsEnd >= MIN_WATCHED;
    }

    /** The outage that is predicted after this moment, once every group's prognosis is in. */
    private OptionalDouble stillToCome() {
        double longest = 0;
        for (Owner group : run.scenario().groupsAndQueues()) {
            Optional<Prognosis> prognosis = recovery == null ? Optional.empty() : recovery.of(group);
            if (prognosis.isEmpty()) {
                return OptionalDouble.empty();
            }
            longest = Math.max(
                    longest, prognosis.get().healsIn() - prognosis.get().watchedFor());
        }
        return OptionalDouble.of(longest);
    }

    /** The same for a run that is out of work. Its backlog must have fallen clearly in each of the last two thirds. */
    private double estimate() {
        int now = seconds.size() - 1;
        int third = (now - eventsEnd) / 3;
        double served = seconds.subList(now - third, now).stream()
                .mapToDouble(Trial.Second::served)
                .average()
                .orElse(0);
        double left = backlog.get(now);
        double fall =
                Math.min(backlog.get(now - third) - left, backlog.get(now - 2 * third) - backlog.get(now - third));
        if (fall > 2 * Math.sqrt(left + MIN_BACKLOG)) {
            return left * third / fall;
        }
        return served > 1 - GroupStatus.SLIGHT_LOSS ? 0 : Double.POSITIVE_INFINITY;
    }

    /** In a fault's second half, a steady backlog gains nothing and a growing one gains half its final size. */
    private double growth() {
        int half = (eventsEnd - eventsBegin) / 2;
        if (half == 0 || backlog.size() < eventsEnd || backlog.get(eventsEnd - 1) < MIN_BACKLOG) {
            return 0;
        }
        double gained = 1 - backlog.get(eventsEnd - 1 - half) / backlog.get(eventsEnd - 1);
        return gained > 1.0 / 3 ? gained / half : 0;
    }
}
