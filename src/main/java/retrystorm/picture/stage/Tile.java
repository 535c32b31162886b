package retrystorm.picture.stage;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.stage.Replicas.State;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.verdict.GroupStatus;

/**
 * What a tile says of a client group, a service or a queue.
 *
 * @param figures the longest wording first
 * @param share how much of its bar is filled: load over capacity, for clients the share served, and for a queue the oldest job's age over its due time
 * @param struck whether its condition is a fault of its own, rather than load
 */
record Tile(Owner owner, List<String> figures, double share, Optional<StatusBadge> condition, boolean struck) {
    /** A tile for a system that is not running. */
    static Tile blank(Owner owner) {
        return new Tile(owner, List.of(""), 0, Optional.empty(), false);
    }

    static Tile of(Frame frame, Owner owner) {
        return owner.scope() == Scope.CLIENTS
                ? ofClients(frame, owner)
                : owner.isQueue() ? ofQueue(frame, owner) : ofService(frame, owner);
    }

    /** A fault is more severe than overload, and overload more than calm. */
    int severity() {
        return struck ? 2 : condition.isPresent() ? 1 : 0;
    }

    private static Tile ofClients(Frame frame, Owner group) {
        double served = frame.rate(group, Metric.SUCCEEDED);
        double started = frame.rate(group, Metric.STARTED);
        Optional<StatusBadge> condition = frame.diagnosis().groups().stream()
                .filter(status -> status.group().equals(group) && !status.isCalm())
                .findFirst()
                .flatMap(status -> symptom(frame, status));
        String rate = Rates.text(served) + "/s";
        List<String> figures = frame.now() < Time.SECOND ? List.of("") : List.of(rate + " served", rate);
        return new Tile(group, figures, served == 0 ? 0 : served / Math.max(served, started), condition, false);
    }

    private static Optional<StatusBadge> symptom(Frame frame, GroupStatus status) {
        if (frame.rate(status.group(), Metric.FAILED) > 0) {
            return Optional.of(new StatusBadge("FAILING", ColorRole.FAILURE));
        }
        if (status.backedUp()) {
            return Optional.of(new StatusBadge("WAITING", ColorRole.RETRY));
        }
        return frame.rate(status.group(), Metric.DEGRADED) > 0
                ? Optional.of(new StatusBadge("DEGRADED", ColorRole.RETRY))
                : Optional.empty();
    }

    private static Tile ofQueue(Frame frame, Owner queue) {
        double waiting = frame.total(queue, Metric.JOBS_WAITING);
        double inFlight = frame.summary().totals().jobsInFlight(queue);
        String jobs = waiting == 0 && inFlight > 0
                ? Words.compact(inFlight) + " in flight"
                : Words.compact(waiting) + " jobs";
        double age = frame.total(queue, Metric.OLDEST_JOB);
        double again = frame.rate(queue, Metric.JOBS_REDELIVERED);
        double dead = frame.total(queue, Metric.JOBS_DEAD);
        String aged = jobs + (age < 1 ? "" : ", " + Words.span(age) + " old");
        String repeated = aged + (again == 0 ? "" : ", " + Rates.text(again) + "/s again");
        return new Tile(
                queue,
                List.of(repeated + (dead == 0 ? "" : ", " + Words.compact(dead) + " dead"), repeated, aged, jobs),
                Math.min(1, age / frame.queue(queue).due()),
                StatusBadge.ofQueue(frame, queue),
                StatusBadge.faultOf(frame, queue).isPresent());
    }

    private static Tile ofService(Frame frame, Owner service) {
        Replicas replicas = new Replicas(frame, service);
        double load = frame.rate(service, Metric.ARRIVED);
        double ownWork = frame.total(service, Metric.CAPACITY_NOW);
        double capacity = replicas.facts.capacityNow();
        String most = Double.isInfinite(capacity) ? "" : " of " + Rates.text(capacity);
        // There is no rate until a second has gone by.
        String now = frame.now() < Time.SECOND ? "–" : Rates.text(load);
        Optional<StatusBadge> fault = StatusBadge.of(replicas).or(() -> partialFault(replicas));
        return new Tile(
                service,
                List.of(now + most + "/s", now + most, now + "/s"),
                load == 0 ? 0 : Math.min(1, load / capacity),
                fault.or(() -> StatusBadge.thrashing(frame, service))
                        .or(() -> loadBadge(frame, service, replicas, load > capacity, load > ownWork)),
                fault.isPresent());
    }

    private static Optional<StatusBadge> partialFault(Replicas replicas) {
        return Stream.of(State.DOWN, State.CRASHED, State.KILLED, State.STRUCK, State.REMOVED)
                .filter(state -> replicas.count(state) > 0)
                .findFirst()
                .map(state -> new StatusBadge(
                        replicas.count(state) + "\u00a0" + state.word.toUpperCase(Locale.ROOT), ColorRole.FAILURE));
    }

    /** @param overloadedWithoutCalls whether its load would be too much even if its calls took no time */
    private static Optional<StatusBadge> loadBadge(
            Frame frame, Owner service, Replicas replicas, boolean overloaded, boolean overloadedWithoutCalls) {
        // While users are in trouble, even a short queue is shown.
        boolean inTrouble = !frame.diagnosis().worst().isCalm();
        boolean backedUp = replicas.all.stream()
                .map(Replicas.Replica::server)
                .anyMatch(server -> replicas.isBackedUp(server) || (inTrouble && server.queued() > 0));
        boolean refuses =
                frame.rate(service, Metric.REJECTED) > GroupStatus.MAX_LOST * frame.rate(service, Metric.ARRIVED);
        if (!backedUp && !refuses) {
            return Optional.empty();
        }
        if (replicas.blockedShare() > 0.5 && !overloadedWithoutCalls) {
            return Optional.of(new StatusBadge("BLOCKED", ColorRole.BLOCKED));
        }
        return Optional.of(
                overloaded
                        ? new StatusBadge("OVERLOAD", ColorRole.FAILURE)
                        : new StatusBadge(refuses ? "REFUSING" : "QUEUEING", ColorRole.RETRY));
    }
}
