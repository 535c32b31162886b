package retrystorm.run;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Snapshot;
import retrystorm.param.Settings;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Diagnosis;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.Judgement;

/**
 * Everything that the window shows of one instant. Immutable, so it can be handed from one thread to another.
 *
 * @param steadySeconds the whole seconds since an event last began or ended
 * @param ended whether the run is over, and its verdict is in
 */
public record Frame(
        Summary summary,
        History history,
        Snapshot snapshot,
        Map<Owner, ServiceFacts> services,
        int steadySeconds,
        Traffic traffic,
        boolean ended) {
    public Scenario scenario() {
        return summary.scenario();
    }

    public long now() {
        return summary.at();
    }

    public Diagnosis diagnosis() {
        return summary.diagnosis();
    }

    /** The values in force, with timed events and ramps applied. */
    public Settings settings(Owner owner) {
        return diagnosis().conditions().settings(owner);
    }

    public Frame explainedBy(Explanation explanation) {
        return with(summary.with(summary.judgement(), Optional.of(explanation)), ended);
    }

    /** Of the services that a call site or a client group can reach, the one with the most load for its capacity. */
    public Owner mostLoadedService(Owner from) {
        return Collections.max(
                new CallGraph(scenario()).servicesBeneath(from),
                Comparator.comparing((Owner service) -> total(service, Metric.QUEUED) > 0)
                        .thenComparingDouble(service -> (rate(service, Metric.ARRIVED) + total(service, Metric.QUEUED))
                                / service(service).capacity())
                        .thenComparingDouble(service -> total(service, Metric.ARRIVED)));
    }

    public ServiceFacts service(Owner service) {
        return requireNonNull(services.get(service));
    }

    public CallFacts call(Owner site) {
        return CallFacts.of(settings(site));
    }

    public QueueFacts queue(Owner queue) {
        return QueueFacts.of(settings(queue));
    }

    /** The attempts a second that reach a service or a queue. */
    public double arrivals(Owner callee) {
        return callee.isQueue()
                ? rate(callee, Metric.JOBS_ADDED) + rate(callee, Metric.JOBS_REJECTED)
                : rate(callee, Metric.ARRIVED);
    }

    public ClientFacts clients(Owner group) {
        return ClientFacts.of(settings(group));
    }

    /** Shorthand for the service's {@link ServiceFacts#capacityNow}. */
    public double capacityNow(Owner service) {
        return service(service).capacityNow();
    }

    Frame judged(Judgement judgement) {
        return with(summary.with(judgement, summary.explanation()), true);
    }

    private Frame with(Summary newSummary, boolean hasEnded) {
        return new Frame(newSummary, history, snapshot, services, steadySeconds, traffic, hasEnded);
    }

    /** A count so far, or a level now. */
    public double total(Owner owner, Metric metric) {
        return summary.totals().get(owner, metric);
    }

    /**
     * The rate that the narration, the stage and the ring all show. It covers the last three whole seconds, or fewer if
     * an event has begun or ended in that time.
     */
    public double rate(Owner owner, Metric metric) {
        return rate(owner, metric, Math.max(1, Math.min(3, steadySeconds)));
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
