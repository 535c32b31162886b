package retrystorm.picture.story;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.run.Summary;
import retrystorm.scenario.Owner;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.BlamedSetting;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.Intervention;
import retrystorm.verdict.Mechanism;
import retrystorm.verdict.Prognosis;

/** Puts into words what experiments have shown. It names a place only if an experiment changed that place alone. */
public final class ExplanationText {
    private final Summary summary;
    private final Explanation explanation;

    public ExplanationText(Summary summary, Explanation explanation) {
        this.summary = summary;
        this.explanation = explanation;
    }

    /** A sentence that names the causes, such as "Retries keep the outage going." Empty if none was found. */
    String causes() {
        List<Intervention> causes = explanation.causes();
        String named = Words.list(causes.stream()
                .flatMap(cause -> cause.mechanisms().stream().map(mechanism -> name(mechanism, cause)))
                .toList());
        boolean together = causes.stream().anyMatch(cause -> cause.mechanisms().size() > 1);
        if (causes.isEmpty()) {
            return "";
        }
        if (explanation.loops().isEmpty()) {
            return (together || causes.size() > 1 ? "The causes are " : "The cause is ") + named + ".";
        }
        return StringUtils.capitalize(named) + (together ? " together" : "") + " keep the outage going.";
    }

    /** A sentence for each experiment that helped, such as "With retries off from now, it recovers in 7 s." */
    public String tests(boolean mayUseNow) {
        String from = mayUseNow && explanation.at() >= summary.at()
                ? " from now, "
                : " from " + Words.clock(explanation.at()) + ", ";
        if (explanation.causes().isEmpty()) {
            return explanation
                    .aggravating()
                    .map(test -> "With " + test.label() + from + "it still does not recover, but "
                            + served(test.outcome()) + ".")
                    .orElse("");
        }
        return Words.join(
                " ", explanation.causes(), cause -> "With " + cause.label() + from + outcome(cause.outcome()) + ".");
    }

    private String outcome(Prognosis prognosis) {
        return prognosis.heals()
                ? "it recovers in " + (prognosis.isEstimate() || prognosis.healsIn() >= 120 ? "about " : "")
                        + Phrases.roughly(prognosis.healsIn()) + forWhom()
                : served(prognosis);
    }

    /** An experiment watches one group, so it says nothing of any other that is in trouble. */
    private String forWhom() {
        boolean othersInTrouble = summary.diagnosis().groups().stream()
                .anyMatch(other -> !other.group().equals(explanation.group()) && !other.isCalm());
        return othersInTrouble ? " for " + Phrases.clientsOf(summary, explanation.group()) : "";
    }

    private String served(Prognosis prognosis) {
        return Words.percent(1 - prognosis.lost()) + " of " + Phrases.clientsOf(summary, explanation.group()) + " are "
                + Phrases.served(explanation.group());
    }

    private String name(Mechanism mechanism, Intervention cause) {
        Owner place = mechanism.place();
        boolean namesPlace = cause.isLocalFor(mechanism);
        if (mechanism instanceof BlamedSetting setting) {
            return "the " + setting.noun()
                    + (namesPlace
                            ? (setting.value().isEmpty() ? "" : " of " + setting.value()) + " at " + place.label()
                            : "");
        }
        ActiveLoop active = (ActiveLoop) mechanism;
        String service = active.site().callee();
        boolean severalCalls = summary.scenario().owners(Scope.CALLS).size() > 1;
        if (!namesPlace) {
            return active.loop().agents();
        }
        return switch (active.loop()) {
            case RETRIES, HEDGES ->
                active.loop().agents() + (severalCalls ? " from " + place.name() + " to " + service : "");
            case COLD_CACHE -> "misses in the cold cache in front of " + service;
            case RECONNECTS ->
                "new connections " + (severalCalls ? "from " + place.name() + " " : "") + "to " + service;
            case RESTARTS ->
                (cause.stopsFailedChecks(place) ? "restarts of " : "crashes and restarts of ") + service + "'s replicas"
                        + (cause.stopsCrashes(place) ? "" : " by their health checks");
            case HEALTH_CHECKS -> "health checks that remove " + service + "'s replicas";
            case REDELIVERY -> "redeliveries of the jobs in " + place.name();
            case THRASHING -> active.loop().agents() + " in " + service;
            case DEADLOCK -> "workers of " + service + " that wait for its own queue";
        };
    }
}
