package retrystorm.picture.ring;

import static retrystorm.picture.ring.Defence.CANCEL;
import static retrystorm.picture.ring.Defence.NEWEST_FIRST;
import static retrystorm.scenario.Guard.Position.RETRYING;
import static retrystorm.scenario.Guard.Position.SENDING;
import static retrystorm.scenario.Guard.Position.WAITING;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;
import retrystorm.verdict.ActiveLoop;

/** Builds the four steps of each loop, with the same figures that the stage shows. */
final class LoopSteps {

    private static final int WINDOW_SECONDS = 10;
    private static final double SIGNIFICANT_SHARE = 0.2;

    /**
     * @param offered the defences after this step that are shown even when they are off
     * @param others the defences that are shown only when they are on
     */
    record Step(String cause, String figure, String unit, List<Defence> offered, List<Defence> others) {
        Step(String cause, String figure, String unit) {
            this(cause, figure, unit, List.of(), List.of());
        }

        Step offering(Defence... defences) {
            return new Step(cause, figure, unit, List.of(defences), others);
        }

        /** Always shows one guard, and also shows any other that is on and acts at the same position. */
        Step offering(Guard guard) {
            List<Defence> all = Stream.concat(offered.stream(), Stream.of(Defence.of(guard)))
                    .toList();
            return new Step(cause, figure, unit, all, others).or(guard.position());
        }

        Step or(Guard.Position... positions) {
            return or(Defence.at(positions));
        }

        Step or(Defence... defences) {
            return or(Stream.of(defences));
        }

        private Step or(Stream<Defence> defences) {
            Stream<Defence> added = defences.filter(defence -> !offered.contains(defence));
            return new Step(
                    cause,
                    figure,
                    unit,
                    offered,
                    Stream.concat(others.stream(), added).toList());
        }
    }

    private final Frame frame;
    private final ActiveLoop loop;
    private final Owner site;
    private final Owner service;
    private final boolean live;

    /** @param live whether the loop is active, in which case it is described from the last few seconds */
    LoopSteps(Frame frame, ActiveLoop loop, boolean live) {
        this.frame = frame;
        this.loop = loop;
        this.live = live;
        site = loop.site();
        service = loop.service();
    }

    List<Step> steps() {
        return switch (loop.loop()) {
            case RETRIES -> retries();
            case HEDGES -> hedges();
            case COLD_CACHE -> coldCache();
            case RECONNECTS -> reconnects();
            case RESTARTS -> restarts();
            case HEALTH_CHECKS -> healthChecks();
            case REDELIVERY -> redelivery();
            case THRASHING -> thrashing();
            case DEADLOCK -> deadlock();
        };
    }

    private List<Step> retries() {
        Step retry = perSecond(callers() + " retry", rate(Metric.RETRIES) - rate(Metric.HEDGES))
                .offering(Defence.BACKOFF, Defence.JITTER)
                .offering(Guard.BREAKER);
        double timeouts = failureCount(Metric.FAILED_TIMEOUT);
        double rejections = failureCount(Metric.FAILED_REJECTED);
        double errors = failureCount(Metric.FAILED_ERROR);
        Step refused = perSecond("Requests are rejected", rate(Metric.FAILED_REJECTED));
        if (isCostlyToRefuse()) {
            Step cost = new Step("Rejecting uses capacity", Words.percent(rate(Metric.REJECTING)), "of its time");
            // The load is compared with the healthy capacity, because the next step shows what is lost of that.
            return List.of(load("Load rises", frame.service(service).capacity()), cost, capped(refused), retry);
        }
        Step load = load("Load rises").offering(Guard.QUEUE_LIMIT);
        if (timeouts >= SIGNIFICANT_SHARE * (rejections + errors)) {
            Step timedOut = perSecond("Attempts time out", rate(Metric.FAILED_TIMEOUT));
            return List.of(load, queue(), capped(timedOut), retry);
        }
        Step full = shedding(new Step("The service fills up", count(Metric.PRESENT), "inside"));
        Step failed = rejections >= errors ? refused : perSecond("Requests fail", rate(Metric.FAILED_ERROR));
        return List.of(load, full, capped(failed), retry);
    }

    private List<Step> hedges() {
        return List.of(
                load("Load rises").offering(Guard.QUEUE_LIMIT),
                queue(),
                queueWait("Answers come late").offering(Guard.BUDGET).or(Defence.NO_HEDGES),
                perSecond(callers() + " send hedges", rate(Metric.HEDGES)).offering(Guard.BREAKER));
    }

    private List<Step> coldCache() {
        double misses = rate(Metric.CACHE_MISSES);
        double calls = rate(Metric.CALLS);
        return List.of(
                new Step("Look-ups miss", share(misses, misses + rate(Metric.CACHE_HITS)), "of them")
                        .offering(Defence.COALESCE)
                        .or(SENDING),
                shedding(load("Misses overload " + service.name()).offering(Guard.QUEUE_LIMIT)),
                new Step("Fetches fail", share(calls - rate(Metric.CALLS_SUCCEEDED), calls), "of them"),
                new Step("The cache stays cold", Words.percent(frame.total(site, Metric.CACHE_FILL)), "full")
                        .offering(Defence.STALE));
    }

    private List<Step> reconnects() {
        double closed = rate(Metric.FAILED_TIMEOUT) + rate(Metric.FAILED_ERROR) + rate(Metric.CONNECTIONS_DROPPED);
        Step opening =
                perSecond(callers() + " reconnect", rate(Metric.CONNECTIONS)).or(SENDING);
        String handshaking = Words.percent(frame.total(service, Metric.HANDSHAKING));
        return List.of(
                opening.offering(Defence.FREE_HANDSHAKES),
                new Step("Handshakes use capacity", handshaking, "of its work").offering(Guard.QUEUE_LIMIT),
                failureCount(Metric.FAILED_TIMEOUT) < failureCount(Metric.FAILED_ERROR)
                                && frame.total(service, Metric.RESTARTS) > 0
                        ? new Step("Replicas restart", count(Metric.RESTARTING), "starting")
                        : queue(),
                frame.total(site, Metric.CONNECTIONS_DROPPED) > 0
                        ? perSecond("Connections are lost", closed).or(Defence.LAZY_RECONNECT)
                        : perSecond("Failures close connections", closed));
    }

    private List<Step> restarts() {
        double recentRestarts = frame.rate(service, Metric.RESTARTS, WINDOW_SECONDS)
                * Math.min(WINDOW_SECONDS, frame.history().recent().size());
        String unit = "in " + Words.span(WINDOW_SECONDS);
        int crashed = replicas(Snapshot.Standby.CRASHED);
        int killed = replicas(Snapshot.Standby.KILLED);
        boolean memory =
                crashed == killed ? Double.isFinite(frame.service(service).crashAt()) : crashed > killed;
        Step restartCause = memory
                ? new Step("They run out of memory", Words.count(recentRestarts), unit)
                : new Step("Probes restart them", Words.count(recentRestarts), unit)
                        .offering(Defence.NO_RESTARTS, Defence.PATIENT_CHECKS);
        return List.of(
                fewerReplicas(),
                remainingReplicas(),
                restartCause,
                new Step("Restarts take time", count(Metric.RESTARTING), "starting"));
    }

    private List<Step> healthChecks() {
        Step failing = queueWait("They fail their probes").offering(Defence.PATIENT_CHECKS);
        return List.of(
                fewerReplicas(),
                remainingReplicas(),
                frame.total(service, Metric.RESTARTS) > 0 ? failing.or(Defence.NO_RESTARTS) : failing,
                new Step("They are taken out", Words.count(replicas(Snapshot.Standby.REMOVED)), "out")
                        .offering(Defence.PANIC));
    }

    private List<Step> redelivery() {
        return List.of(
                new Step("The backlog grows", count(Metric.JOBS_WAITING), "jobs")
                        .offering(Defence.FEW_CONSUMERS)
                        .or(Defence.BACKLOG_LIMIT, Defence.DROP_OLD_JOBS, Defence.NEWEST_JOB_FIRST),
                shedding(new Step("Consumers overload " + service.name(), count(Metric.PRESENT), "inside"))
                        .offering(Defence.LONG_VISIBILITY),
                queueWait("Deliveries take too long").offering(Defence.DEAD_LETTERS),
                perSecond("Jobs are redelivered", rate(Metric.JOBS_REDELIVERED)));
    }

    private List<Step> thrashing() {
        return List.of(
                shedding(new Step("Requests pile up", count(Metric.PRESENT), "inside")),
                new Step("Work slows down", Words.times(frame.total(service, Metric.THRASHING)), "as long"),
                new Step("Capacity falls", Rates.capacity(frame, service), "a second")
                        .or(Defence.AUTOSCALE)
                        .offering(Guard.RATE_LIMIT),
                load("Load exceeds capacity").offering(Guard.QUEUE_LIMIT));
    }

    private List<Step> deadlock() {
        Snapshot.ServiceState inside = frame.snapshot().service(service);
        long sampled = inside.workers().stream()
                .filter(worker -> worker.blockedOn().equals(service.name()))
                .count();
        double blocked =
                (double) sampled * inside.busy() / Math.max(1, inside.workers().size());
        return List.of(
                new Step("Workers wait for own calls", Words.count(blocked), "waiting").offering(Defence.NO_WAITING),
                perSecond("No worker is free", rate(Metric.COMPLETED), "done").offering(Guard.QUEUE_LIMIT),
                new Step("The queue grows", count(Metric.QUEUED), "waiting")
                        .offering(Guard.WAIT_LIMIT)
                        .or(NEWEST_FIRST, CANCEL),
                perSecond("Their calls wait in it", rate(Metric.CALLS_SUCCEEDED), "answered")
                        .offering(Defence.TIMEOUT));
    }

    /** Whether rejections take a significant share of the service's time or, once the loop has stopped, ever did. */
    private boolean isCostlyToRefuse() {
        return (live ? frame.history().recent() : frame.history().rows())
                .stream().anyMatch(second -> second.get(service, Metric.REJECTING) > SIGNIFICANT_SHARE);
    }

    private Step load(String cause) {
        return load(cause, frame.capacityNow(service));
    }

    private Step load(String cause, double capacity) {
        return Double.isFinite(capacity) && capacity > 0
                ? new Step(cause, Words.times(rate(Metric.ARRIVED) / capacity), "capacity")
                : perSecond(cause, rate(Metric.ARRIVED));
    }

    private Step queue() {
        return shedding(
                Double.isInfinite(frame.service(service).workers())
                        ? new Step("Requests pile up", count(Metric.PRESENT), "inside")
                        : new Step("The queue grows", count(Metric.QUEUED), "waiting"));
    }

    private Step queueWait(String cause) {
        double millis =
                frame.history().recentMean(1).orElse(frame.summary().totals()).get(service, Metric.QUEUE_WAIT_P50);
        return Double.isNaN(millis)
                ? new Step(cause, count(Metric.QUEUED), "waiting")
                : new Step(cause, Words.span(millis / 1000), "wait");
    }

    private Step fewerReplicas() {
        return new Step("Fewer replicas serve", count(Metric.IN_ROTATION), "of " + count(Metric.REPLICAS))
                .or(Defence.AUTOSCALE)
                .or(SENDING);
    }

    private Step remainingReplicas() {
        return load("The others get more load")
                .offering(Guard.QUEUE_LIMIT)
                .or(WAITING)
                .or(CANCEL);
    }

    private static Step capped(Step step) {
        return step.offering(Defence.CAP).or(RETRYING);
    }

    private static Step shedding(Step step) {
        return step.or(WAITING).or(NEWEST_FIRST, CANCEL);
    }

    private static Step perSecond(String cause, double rate) {
        return new Step(cause, Rates.text(Math.max(0, rate)), "a second");
    }

    private static Step perSecond(String cause, double rate, String what) {
        return new Step(cause, Rates.text(rate) + "/s", what);
    }

    private String callers() {
        Owner group = frame.scenario().named(site.name()).orElseThrow();
        return group.startsWork() ? StringUtils.capitalize(ClientKind.of(frame.scenario(), group).actors) : "Callers";
    }

    private int replicas(Snapshot.Standby standby) {
        return (int) frame.snapshot().service(service).replicas().stream()
                .filter(server -> server.standby() == standby)
                .count();
    }

    private double failureCount(Metric failure) {
        return live ? frame.rate(site, failure, WINDOW_SECONDS) : frame.total(site, failure);
    }

    private double rate(Metric metric) {
        return frame.rate(owner(metric), metric);
    }

    private String count(Metric metric) {
        return Words.compact(frame.total(owner(metric), metric));
    }

    private Owner owner(Metric metric) {
        return metric.scope() == Scope.CALLS ? site : metric.scope() == Scope.QUEUES ? loop.place() : service;
    }

    private static String share(double part, double whole) {
        return Words.percent(whole == 0 ? 0 : Math.max(0, part / whole));
    }
}
