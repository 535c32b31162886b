package retrystorm.picture.story;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.BlockedCall;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.GroupStatus;

/**
 * Describes how a loop that experiments have found keeps an outage going. With no such loop, it describes only the
 * symptoms.
 */
final class LoopNarrator {
    /** A group that loses less than this share of its operations is not described as swamped. */
    private static final double MIN_STORM_LOSS = 0.4;

    /** A service with a queue that finishes under this share of its capacity is held up by something else. */
    private static final double STALLED_SHARE = 0.5;

    private static final int SECONDS_OF_SEVERAL_WAVES = 8;

    private final Situation situation;
    private final Frame frame;
    private final GroupStatus status;
    private final Optional<Explanation> explanation;
    private final List<ActiveLoop> loops;

    LoopNarrator(Situation situation) {
        this.situation = situation;
        frame = situation.frame;
        status = situation.status;
        // The explanation may be a few seconds old, and about a group that is no longer the worst off.
        explanation =
                frame.summary().explanation().filter(found -> found.group().equals(situation.group));
        loops = explanation.map(Explanation::loops).orElse(List.of());
    }

    Optional<Sentence> describe() {
        if (loops.isEmpty()) {
            return status.isTroubled() && status.recentLoss() >= MIN_STORM_LOSS
                    ? saturation(frame.mostLoadedService(situation.group), "Too many requests.")
                    : Optional.empty();
        }
        if (status.isCalm()) {
            return Optional.empty();
        }
        ActiveLoop main = loops.get(0);
        Owner service = main.service();
        return switch (main.loop()) {
            case RETRIES -> storm(service, "Retry storm.");
            case HEDGES -> storm(service, "Hedge storm.");
            case COLD_CACHE -> main.site().callsQueue() ? bad("Cold cache.", causes()) : coldCache(main.site());
            case REDELIVERY -> redelivery(main.place());
            case RECONNECTS -> reconnects(main.site());
            case RESTARTS ->
                bad(
                        "Restart loop.",
                        causes() + " After " + Words.count(frame.total(service, Metric.RESTARTS), "restart") + ", "
                                + inRotation(service));
            case HEALTH_CHECKS ->
                bad("Health-check loop.", causes() + " " + StringUtils.capitalize(inRotation(service)));
            case THRASHING -> thrashing(service);
            case DEADLOCK -> deadlock(frame.total(service, Metric.QUEUED));
        };
    }

    /** Describes a service that is over capacity while it waits for autoscaling or for new replicas to start. */
    Optional<Sentence> tooFewReplicas() {
        Owner service = frame.mostLoadedService(situation.group);
        double starting = frame.total(service, Metric.STARTING);
        double offered = situation.conditions.demand().offered(service);
        double capacity = frame.capacityNow(service);
        if (status.isCalm()
                || offered <= capacity
                || (starting == 0 && !frame.settings(service).get(ReplicaParameters.AUTOSCALE))) {
            return Optional.empty();
        }
        double soonest = frame.snapshot().service(service).replicas().stream()
                .filter(replica -> replica.standby() == Snapshot.Standby.NEW)
                .mapToDouble(Snapshot.ReplicaState::startsIn)
                .min()
                .orElse(0);
        String shortage = "First tries alone would send " + service.name() + " " + Rates.text(offered)
                + " requests a second, and the replicas in rotation can handle " + Rates.text(capacity) + ".";
        String scaling = starting == 0
                ? "Autoscaling has not started any more yet."
                : Words.count(starting) + " more " + (starting == 1 ? "is" : "are") + " starting, the next in "
                        + Words.span(Math.ceil(soonest)) + ".";
        String served = status.isLosing() ? situation.servedSentence() : "";
        return Optional.of(Sentence.bad("Too few replicas.", Phrases.join(shortage, scaling, served)));
    }

    private String inRotation(Owner service) {
        double serving = frame.total(service, Metric.IN_ROTATION);
        return (serving == 0 ? "none" : Words.count(serving)) + " of "
                + Words.count(frame.total(service, Metric.REPLICAS)) + " replicas " + (serving > 1 ? "are" : "is")
                + " in rotation for "
                + Rates.load(frame, service) + " requests a second.";
    }

    private Optional<Sentence> deadlock(double queued) {
        return bad(
                "Deadlock.",
                causes() + (queued == 0 ? "" : " That queue holds " + Words.count(queued, "request") + "."));
    }

    private Optional<Sentence> redelivery(Owner queue) {
        return bad(
                "Redelivery loop.",
                Phrases.join(
                        "Each second " + Rates.of(frame, queue, Metric.JOBS_REDELIVERED)
                                + " jobs exceed the visibility timeout of "
                                + Words.span(frame.queue(queue).visibility()) + ", and are delivered again.",
                        JobText.usersSeeNothing(frame.summary())));
    }

    private Optional<Sentence> thrashing(Owner service) {
        double slowdown = frame.total(service, Metric.THRASHING);
        // The explanation may be a few seconds old, and the service may have emptied since.
        if (slowdown == 1) {
            return Optional.empty();
        }
        return bad(
                "Thrashing.",
                "With " + Words.count(frame.total(service, Metric.PRESENT), "request") + " inside, " + service.name()
                        + " takes "
                        + (frame.service(service).fleet() ? "up to " : "") + Words.times(slowdown)
                        + " as long for each, so it finishes "
                        + Rates.of(frame, service, Metric.COMPLETED) + " a second while "
                        + Rates.load(frame, service) + " arrive.");
    }

    private Optional<Sentence> coldCache(Owner site) {
        double misses = frame.rate(site, Metric.CACHE_MISSES);
        double fetched = frame.rate(site, Metric.CALLS_SUCCEEDED);
        return bad(
                "Cold cache.",
                Words.percent(misses == 0 ? 0 : misses / (misses + frame.rate(site, Metric.CACHE_HITS)))
                        + " of cache look-ups miss, so " + site.callee() + " gets "
                        + Rates.load(frame, site.target())
                        + " requests a second, and can handle "
                        + Rates.capacity(frame, site.target()) + ". "
                        + (fetched == 0
                                ? "No answer comes in time to refill the cache."
                                : Rates.text(fetched) + " answers a second come in time to refill the cache."));
    }

    private Optional<Sentence> reconnects(Owner site) {
        Owner service = site.target();
        double opened = frame.rate(site, Metric.CONNECTIONS);
        double share = frame.total(service, Metric.HANDSHAKING);
        double capacity = frame.capacityNow(service);
        String opening = Words.percent(Math.min(1, opened / Math.max(1, frame.rate(site, Metric.ATTEMPTS))))
                + " of attempts must open a new connection";
        if (opened == 0 || share == 0 || Double.isInfinite(capacity)) {
            return bad("Reconnect storm.", causes());
        }
        return bad(
                "Reconnect storm.",
                capacity == 0
                        ? opening + ", and " + inRotation(service)
                        : opening + ", so handshakes are " + Words.percent(share) + " of " + service.name()
                                + "'s work. It can handle " + Rates.text(capacity) + " a second, and gets "
                                + Rates.load(frame, service) + ".");
    }

    private Optional<Sentence> saturation(Owner service, String headline) {
        double load = frame.rate(service, Metric.ARRIVED);
        double capacity = frame.capacityNow(service);
        double rejecting = frame.rate(service, Metric.REJECTING);
        if (rejecting > 0.5 && load > capacity) {
            String retrying =
                    StringUtils.capitalize(situation.clientKind().actors) + " who are rejected keep retrying: ";
            return bad(
                    headline,
                    (loops.isEmpty() ? "" : retrying) + Rates.load(frame, service) + " attempts a second reach "
                            + service.name()
                            + ", and rejecting takes "
                            + Words.percent(rejecting) + " of its time.");
        }
        double queued = frame.total(service, Metric.QUEUED);
        double finished = frame.rate(service, Metric.COMPLETED);
        if (frame.rate(service, Metric.WASTED) <= finished / 2 || queued == 0 || capacity == 0) {
            return Optional.empty();
        }
        double steadyLoad = steadyLoad(service);
        // Workers that wait on calls, or get in each other's way, finish far less than their capacity.

        double healthy = frame.total(service, Metric.IN_ROTATION)
                * frame.service(service).capacityOfOne();
        boolean stalled =
                finished < STALLED_SHARE * healthy && steadyLoad > finished + frame.rate(service, Metric.CANCELLED);
        if (steadyLoad >= capacity && !(stalled && situation.conditions.demand().blocksOnCalls(service))) {
            String high = load < capacity
                    ? "above its capacity on average."
                    : (loops.isEmpty() ? "" : "at ") + Words.times(load / capacity) + " its capacity.";
            String keeps =
                    loops.isEmpty() ? "the load is " : loops.get(0).loop().agents() + " keep the load ";
            return bad(
                    headline,
                    "With " + Words.count(queued, "request") + " queued, " + service.name() + " works mostly for "
                            + situation.clientKind().actors + " who have given up, and " + keeps + high);
        }
        if (stalled) {
            return bad(
                    headline,
                    stallReason(service) + ", so it finishes " + Rates.text(finished) + " a second of the "
                            + Rates.load(frame, service) + " that arrive, mostly too late.");
        }
        if (!loops.isEmpty()) {
            return Optional.empty();
        }
        // Load that is below capacity for now does not prove that the queue will drain, so that waits for the
        // experiment.
        boolean drains = explanation.filter(found -> found.leftAlone().heals()).isPresent();
        return Optional.of(
                drains
                        ? Sentence.uneasy(
                                "Draining.",
                                "Load is below capacity on average, but " + service.name() + " must first finish "
                                        + Words.count(queued, "request") + ", and it reaches most of them too late.")
                        : Sentence.uneasy(
                                "Requests are queueing.",
                                "With " + Words.count(queued, "request") + " queued, " + service.name()
                                        + " reaches most of them too late."));
    }

    private String stallReason(Owner service) {
        return situation
                .blockedCall()
                .map(BlockedCall::site)
                .filter(site -> site.name().equals(service.name()))
                .map(site -> "The workers of " + service.name() + " are blocked on calls to " + site.callee())
                .orElse("The workers of " + service.name() + " are taking longer than usual");
    }

    /**
     * The load with first tries scaled to their mean, so that noise does not flip the narration between storm and
     * draining.
     */
    private double steadyLoad(Owner service) {
        double load = frame.rate(service, Metric.ARRIVED);
        // Synchronized retries leave gaps between waves, which must not be mistaken for draining.
        double overall = frame.rate(service, Metric.ARRIVED, SECONDS_OF_SEVERAL_WAVES);
        if (!loops.isEmpty() && load < frame.capacityNow(service) && overall > 3 * load) {
            return overall;
        }
        double firstTries = load - frame.rate(service, Metric.ARRIVED_RETRIES);
        double expected = situation.conditions.demand().offered(service);
        // A large shortfall is not noise. It means that closed-loop clients or a breaker are holding first tries back.
        return firstTries > 0.6 * expected && firstTries < 1.5 * expected ? load * expected / firstTries : load;
    }

    private Optional<Sentence> storm(Owner service, String headline) {
        return saturation(service, headline)
                .or(() -> saturation(frame.mostLoadedService(situation.group), headline))
                .or(() -> bad(headline, causes()));
    }

    private String causes() {
        return new ExplanationText(frame.summary(), explanation.orElseThrow()).causes();
    }

    private Optional<Sentence> bad(String headline, String how) {
        String second = loops.size() < 2 || how.contains(causes()) ? "" : " " + causes();
        return Optional.of(Sentence.bad(
                headline,
                StringUtils.capitalize(situation.despiteFaultsEnd() + situation.whoIsServed()) + ". " + how + second));
    }
}
