package retrystorm.picture.story;

import retrystorm.guard.RateLimit;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Demand;

/** Describes a run in which every client group is calm. */
final class CalmNarrator {
    private static final int RECENT_SECONDS = 10;

    private final Frame frame;
    private final Reading totals;
    private final Demand demand;
    private final ClientKind clientKind;

    CalmNarrator(Frame frame) {
        this.frame = frame;
        totals = frame.summary().totals();
        demand = frame.diagnosis().demand();
        clientKind = ClientKind.of(frame.scenario());
    }

    Sentence describe() {
        if (totals.sum(Metric.STRANDED) > 0) {
            return Sentence.uneasy(
                    "No answer will come.", Phrases.stranded(frame.summary()).strip());
        }
        if (demand.total() == 0 && totals.sum(Metric.UNFINISHED) > 0) {
            return Sentence.uneasy(
                    totals.sum(Metric.WAITING) > 0 ? "Waiting to retry." : "Waiting for an answer.",
                    "So far, " + Words.count(totals.sum(Metric.STARTED), clientKind.one) + " made "
                            + Words.count(totals.sum(Metric.ATTEMPTS), "attempt") + ".");
        }
        if (!frame.diagnosis().hasHadTrouble()) {
            return demand.total() == 0 ? quiet() : calm();
        }
        boolean onlyJobsSuffered = frame.diagnosis().groups().stream()
                .allMatch(group -> group.troubleEnd() == 0 || group.group().isQueue());
        String servedAgain = demand.total() > 0 ? clientKind.reword("Users are served again. ") : "";
        String outcome =
                onlyJobsSuffered ? "The backlog is gone." : servedAgain + Verdicts.costToUsers(frame.summary());
        return Sentence.good("Back to normal.", Phrases.join(outcome, JobText.losses(frame.summary())));
    }

    private Sentence calm() {
        Owner service = demand.busiest();
        double capacity = frame.capacityNow(service);

        String capacityText = Double.isInfinite(capacity)
                ? " has unlimited capacity"
                : demand.blocksOnCalls(service)
                        ? " can handle about " + Rates.text(capacity) + " while it waits for its calls"
                        : " can handle " + Rates.text(capacity);
        if (frame.service(service).rateLimit() < capacity) {
            capacityText += " but has a rate limit of "
                    + Rates.text(frame.service(service).rateLimit())
                    + (frame.settings(service).get(RateLimit.PER_CALLER) ? " for each caller" : "");
        }
        boolean getsAll = Math.abs(demand.offered(service) / demand.total() - 1) < 0.05;
        String share =
                getsAll || frame.history().recent().isEmpty() ? "" : " gets " + Rates.load(frame, service) + " and";
        Reading recent = frame.history().recentMean(RECENT_SECONDS).orElse(totals);
        double unserved = recent.sum(Metric.FAILED) + recent.sum(Metric.DEGRADED);
        double served = recent.sum(Metric.SUCCEEDED);
        String outcome = unserved > 0
                ? ", and " + Words.percent(served / (served + unserved)) + " are served."
                : served > 0
                        ? clientKind == ClientKind.USERS ? ", and everyone is served." : ", and all are served."
                        : ".";
        return Sentence.good(
                "Calm.",
                "About " + Rates.text(demand.total()) + " " + clientKind.many() + " arrive each second, "
                        + (served + unserved > 0 ? "" : "and ")
                        + service.name() + share + capacityText + outcome);
    }

    private Sentence quiet() {
        if (totals.sum(Metric.STARTED) == 0) {
            return Sentence.good("Quiet.", "There is no traffic: nobody has asked for anything yet.");
        }
        double unserved = totals.sum(Metric.STARTED) - totals.sum(Metric.SUCCEEDED);
        return new Sentence(
                unserved > 0 ? Sentence.Tone.UNEASY : Sentence.Tone.GOOD,
                "Quiet.",
                Words.count(totals.sum(Metric.SUCCEEDED), clientKind.one) + " served"
                        + (unserved > 0 ? " and " + Words.count(unserved) + " not" : "") + ", with "
                        + Words.count(totals.sum(Metric.ATTEMPTS), "attempt") + ".");
    }
}
