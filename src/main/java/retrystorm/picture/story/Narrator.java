package retrystorm.picture.story;

import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.run.Frame;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Demand;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.ResourceLoad;

/** Says what is happening, from a run's own numbers. It names a loop only once an experiment has shown one. */
public final class Narrator {

    private static final int SAMPLED_RETRY = 5;

    private final Frame frame;
    private final GroupStatus status;
    private final Situation situation;

    private Narrator(Frame frame) {
        this.frame = frame;
        situation = new Situation(frame);
        status = situation.status;
    }

    public static Sentence describe(Frame frame) {
        if (frame.summary().hitSizeLimit()) {
            return Sentence.bad("Too big.", Verdicts.hitSizeLimit(frame.summary()));
        }
        Narrator narrator = new Narrator(frame);
        FaultNarrator faults = new FaultNarrator(narrator.situation);
        LoopNarrator loops = new LoopNarrator(narrator.situation);
        if (narrator.situation.group.isQueue()) {
            QueueNarrator jobs = new QueueNarrator(narrator.situation);
            return jobs.severeFault().or(jobs::overload).or(loops::describe).orElseGet(jobs::otherwise);
        }
        return faults.severeFault()
                .or(narrator::overload)
                .or(faults::admissionLimit)
                .or(loops::tooFewReplicas)
                .or(loops::describe)
                .or(narrator::breakers)
                .or(narrator::throttles)
                .or(narrator::rateLimit)
                .or(faults::minorFault)
                .or(narrator::remainingTrouble)
                .orElseGet(new CalmNarrator(frame)::describe);
    }

    private Optional<Sentence> overload() {
        Demand demand = situation.conditions.demand();
        ResourceLoad need = status.isCalm() ? demand.bottleneck() : demand.bottleneckFor(situation.group);
        if (!need.isOverloaded() || (status.isCalm() && !situation.conditions.isTooSlowFor(situation.group))) {
            return Optional.empty();
        }
        double retries = need.service().isQueue() ? 0 : frame.rate(need.service(), Metric.ARRIVED_RETRIES);
        String retryText = retries > 1
                ? "Of the " + Rates.load(frame, need.service()) + " a second that reach "
                        + need.service().name() + ", " + Rates.text(retries) + " are retries."
                : "";
        String cause = StringUtils.capitalize(Phrases.overload(situation.conditions, need));
        String served = status.recentLoss() > 0 ? situation.servedSentence() : "";
        return Optional.of(Sentence.bad("Overloaded.", Phrases.join(cause, retryText, served)));
    }

    private Optional<Sentence> breakers() {
        double open = situation.total(Metric.BREAKERS_OPEN);
        double halfOpen = situation.total(Metric.BREAKERS_HALF_OPEN);
        if (open + halfOpen == 0) {
            return Optional.empty();
        }
        String refused =
                "They have refused " + Words.count(situation.total(Metric.GAVE_UP_BREAKER), "call") + " so far.";
        return open > 0
                ? uneasy(
                        open > 1 ? "Breakers open." : "Breaker open.",
                        "After too many failures, callers fail their calls without sending them, which lowers the load on the service. "
                                + refused)
                : uneasy(
                        "Breakers half-open.",
                        "Half-open breakers let a few attempts through, and close if those succeed. " + refused);
    }

    private Optional<Sentence> throttles() {
        double refused = situation.rate(Metric.GAVE_UP_THROTTLE);
        return refused == 0 || status.isCalm()
                ? Optional.empty()
                : uneasy(
                        "Throttled.",
                        "Too few recent attempts were accepted, so callers refuse " + Rates.text(refused)
                                + " of their own calls a second. " + situation.servedSentence());
    }

    private Optional<Sentence> rateLimit() {
        if (status.isCalm()) {
            return Optional.empty();
        }
        return frame.scenario().owners(Scope.SERVICES).stream()
                .filter(service -> situation.conditions.demand().reaches(situation.group, service)
                        && Double.isFinite(frame.service(service).rateLimit())
                        && frame.rate(service, Metric.RATE_LIMITED)
                                > GroupStatus.MAX_LOST * frame.rate(service, Metric.ARRIVED))
                .max(Comparator.comparingDouble(service -> frame.rate(service, Metric.RATE_LIMITED)))
                .flatMap(service -> uneasy(
                        "Rate limited.",
                        "The rate limit of " + service.name() + " rejects "
                                + Rates.of(frame, service, Metric.RATE_LIMITED) + " of the "
                                + Rates.load(frame, service)
                                + " attempts that arrive each second. " + situation.servedSentence()));
    }

    private Optional<Sentence> remainingTrouble() {
        if (status.isCalm() || (situation.conditions.demand().total() == 0 && situation.total(Metric.STARTED) < 5)) {
            return Optional.empty();
        }
        double waiting = situation.total(Metric.WAITING);
        Optional<Owner> synchronizedSite = situation.synchronizedRetrySite();
        if (synchronizedSite.isPresent()) {
            Owner callee = synchronizedSite.get().target();
            double room = callee.isQueue()
                    ? Double.POSITIVE_INFINITY
                    : frame.service(callee).maxHeld();
            // A chart counts by the second, so waits that stay shorter than that show no waves.
            boolean spaced = CallParameters.retryDelay(frame.settings(synchronizedSite.get()))
                            .withoutJitter(SAMPLED_RETRY)
                    > Time.SECOND;
            return uneasy(
                    spaced ? "Waves (thundering herd)." : "Synchronised retries.",
                    Words.count(waiting, situation.clientKind().one)
                            + " wait and then retry at the same moment, so they arrive together"
                            + (Double.isFinite(room)
                                    ? ". " + synchronizedSite.get().callee() + " can take only " + Words.count(room)
                                            + " at a time, and rejects the rest."
                                    : " and compete with each other."));
        }
        double unfinished = situation.total(Metric.UNFINISHED);
        Optional<FailureText> failure = FailureText.commonest(frame.summary(), situation.group, frame::rate);
        boolean heldByBulkhead =
                status.recentLoss() > 0 && failure.isPresent() && failure.get().failure() == Metric.GAVE_UP_BULKHEAD;
        if (waiting >= 5 && !heldByBulkhead) {
            return uneasy(
                    "Waiting to retry.",
                    Words.count(waiting, situation.clientKind().one) + " are waiting to retry, at different moments. "
                            + Rates.text(situation.rate(Metric.SUCCEEDED)) + " a second are being served.");
        }
        if (heldByBulkhead || (status.isLosing() && !status.isTroubled())) {
            String text = Phrases.join(
                    situation.servedSentence(),
                    failure.map(FailureText::sentence).orElse(""));
            return uneasy("Some are not served.", text + Phrases.stranded(frame.summary()));
        }
        return uneasy(
                "Not back to normal.",
                "Over the last few seconds, an average of " + Rates.text(situation.rate(Metric.SUCCEEDED)) + " "
                        + situation.users()
                        + " were served each second, and "
                        + Rates.text(situation.rate(Metric.FAILED) + situation.rate(Metric.DEGRADED))
                        + " were not. Now "
                        + Words.count(unfinished) + (unfinished == 1 ? " is" : " are") + " waiting.");
    }

    private static Optional<Sentence> uneasy(String headline, String text) {
        return Optional.of(Sentence.uneasy(headline, text));
    }
}
