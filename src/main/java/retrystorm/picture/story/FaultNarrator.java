package retrystorm.picture.story;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Snapshot;
import retrystorm.param.Harm;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.verdict.BlockedCall;
import retrystorm.verdict.Fault;
import retrystorm.verdict.GroupStatus;

/** Says what a fault that is still in force is doing. */
final class FaultNarrator {
    private final Situation situation;
    private final Frame frame;
    private final GroupStatus status;

    FaultNarrator(Situation situation) {
        this.situation = situation;
        frame = situation.frame;
        status = situation.status;
    }

    Optional<Sentence> severeFault() {
        return situation.severeFault().map(fault -> fault.has(Harm.Effect.STOPS) ? stopped(fault) : slowed(fault));
    }

    Optional<Sentence> admissionLimit() {
        return situation
                .fault(Harm.Effect.REFUSES)
                .map(fault -> Sentence.uneasy(
                        fault.headline(),
                        fault.clause() + ", and each rejection costs it nothing. Its queue holds "
                                + Words.count(frame.total(fault.place(), Metric.QUEUED)) + ", and "
                                + Rates.text(situation.rate(Metric.SUCCEEDED)) + " " + situation.users()
                                + " a second are served."));
    }

    Optional<Sentence> minorFault() {
        return situation
                .fault(Harm.Effect.STOPS)
                .map(this::partlyStopped)
                .or(() -> situation.slowingFault().map(this::slowed))
                .or(() -> situation.fault(Harm.Effect.FAILS).map(this::intermittentFailures));
    }

    private Sentence stopped(Fault fault) {
        if (fault.place().isQueue()) {
            return Sentence.bad(
                    fault.headline(),
                    Phrases.join(
                            Phrases.capitalizedClause(fault) + ".",
                            JobText.backlog(frame.summary(), fault.place()),
                            consequence()));
        }
        double queued = frame.total(fault.place(), Metric.QUEUED);
        String effect = queued > 0
                ? "It finishes nothing, so requests pile up in its queue: " + Words.count(queued) + " so far."
                : frame.rate(fault.place(), Metric.LOST) > 0 ? "Every request to it fails." : "It finishes nothing.";
        return Sentence.bad(fault.headline(), (effect + " " + consequence()).strip());
    }

    private Sentence partlyStopped(Fault fault) {
        List<Snapshot.ReplicaState> replicas =
                frame.snapshot().service(fault.place()).replicas();
        double all =
                replicas.stream().mapToDouble(Snapshot.ReplicaState::arrivals).sum();
        List<Snapshot.ReplicaState> faulty =
                replicas.stream().filter(Snapshot.ReplicaState::affected).toList();
        double sentToFaulty =
                faulty.stream().mapToDouble(Snapshot.ReplicaState::arrivals).sum();
        String routing = ". ";
        if (faulty.stream().allMatch(replica -> replica.standby() != null)) {
            routing = ", and out of rotation. ";
        } else if (sentToFaulty > 0) {
            routing = ", and the load balancer sends " + Words.percent(sentToFaulty / all) + " of the requests there. ";
        }
        String text =
                Phrases.capitalizedClause(fault) + routing + reconnecting(fault.place()) + situation.servedSentence();
        return status.isLosing() ? Sentence.bad(fault.headline(), text) : Sentence.uneasy(fault.headline(), text);
    }

    /** Empty unless the service has dropped connections, and handshakes are now most of its work. */
    private String reconnecting(Owner service) {
        double opened = situation.rate(Metric.CONNECTIONS);
        return situation.total(Metric.CONNECTIONS_DROPPED) > 0
                        && frame.total(service, Metric.HANDSHAKING) > 0.5
                        && opened >= 1
                ? "Callers try to open " + Rates.text(opened) + " new connections a second. "
                : "";
    }

    /** Describes a slowdown, or a cache that has lost its keys. */
    private Sentence slowed(Fault fault) {
        Owner place = fault.place();
        String detail = ". ";
        if (fault.has(Harm.Effect.EXPOSES)) {
            detail = ". Cache misses send " + place.name() + " " + Rates.load(frame, place) + " requests a second. ";
        } else if (Double.isFinite(frame.capacityNow(place))
                && frame.capacityNow(place) > 0
                && !frame.history().recent().isEmpty()) {
            detail = (fault.isPartial() ? ", so together they can finish " : ", so it can finish ")
                    + Rates.capacity(frame, place) + " requests a second, and " + Rates.load(frame, place)
                    + " arrive. ";
        }
        String text = (Phrases.capitalizedClause(fault) + detail + consequence()).strip();
        return status.isCalm() ? Sentence.uneasy(fault.headline(), text) : Sentence.bad(fault.headline(), text);
    }

    private String consequence() {
        Optional<Owner> blocked = situation.blockedCall().map(BlockedCall::site);
        if (blocked.isPresent()) {
            boolean spreads = frame.settings(blocked.get()).get(CallParameters.SHARE) < 1 && status.isLosing();
            return "The workers of " + blocked.get().name() + " are blocked, waiting for "
                    + blocked.get().callee() + (spreads ? ", so even requests that do not need it are affected." : ".");
        }
        Optional<String> failingOver = situation.failingOver();
        if (failingOver.isPresent()) {
            return failingOver.get();
        }
        if (situation.rate(Metric.DEGRADED) > 0) {
            return Rates.text(situation.rate(Metric.DEGRADED)) + " " + situation.users()
                    + " a second get a fallback answer instead.";
        }
        if (situation.total(Metric.BREAKERS_OPEN) > 0) {
            return "Open breakers refuse calls without sending them: "
                    + Words.count(situation.total(Metric.GAVE_UP_BREAKER)) + " so far.";
        }
        if (situation.total(Metric.WAITING) >= 2) {
            return Words.count(situation.total(Metric.WAITING)) + " "
                    + situation.clientKind().many() + " are waiting to try again.";
        }
        if (situation.rate(Metric.RETRIES) > 0) {
            boolean clientsRetry = frame.scenario().callsFrom(situation.group).stream()
                    .anyMatch(site -> frame.rate(site, Metric.RETRIES) > 0);
            return (clientsRetry ? StringUtils.capitalize(situation.clientKind().actors) : "Callers")
                    + " who get no answer try again, which adds to the load.";
        }
        return status.isLosing() ? situation.servedSentence() : "";
    }

    private Sentence intermittentFailures(Fault fault) {
        if (fault.place().isQueue()) {
            return Sentence.uneasy(
                    fault.headline(), Phrases.join(Phrases.capitalizedClause(fault) + ".", consequence()));
        }
        double started = situation.total(Metric.STARTED);
        double arrived = frame.total(fault.place(), Metric.ARRIVED);
        Reading recent = frame.history().recentMean(10).orElse(frame.summary().totals());
        double retries = recent.get(fault.place(), Metric.ARRIVED_RETRIES);
        double firstTries = recent.get(fault.place(), Metric.ARRIVED) - retries;
        String effect = "";
        if (arrived > 0 && situation.conditions.demand().total() == 0) {
            effect = " " + Words.count(started, "operation") + " so far " + (started == 1 ? "has" : "have") + " become "
                    + Words.count(arrived, "attempt") + " on it.";
        } else if (recent.get(situation.group, Metric.SUCCEEDED) > 0 || status.isLosing()) {
            effect = " " + StringUtils.capitalize(situation.whoIsServed())
                    + (retries > 0 && firstTries > 0
                            ? ", and retries add " + Words.percent(retries / firstTries) + " to its load."
                            : situation.total(Metric.RETRIES) > 0 ? "." : ", and none is retried.");
        }
        double duplicates = situation.total(Metric.DUPLICATES);
        return Sentence.uneasy(
                fault.headline(),
                Phrases.capitalizedClause(fault) + "." + effect
                        + (duplicates > 0 ? " " + Words.count(duplicates, "write") + " took effect twice." : ""));
    }
}
