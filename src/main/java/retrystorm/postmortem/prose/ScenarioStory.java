package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.inference.SimulatedSystem;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.verdict.Faults;

/** The sentences on a scenario's or a replay's outage, as its own runs show it. */
record ScenarioStory(Findings findings) {
    private static final int MAX_GROUPS_NAMED = 3;
    private static final int LONGEST_NAME = 24;

    Sentence lead() {
        if (findings.systems().isEmpty()) {
            return findings.isComplete()
                    ? new Sentence(
                            Sentence.Tone.GOOD,
                            "There is no outage to explain.",
                            "With nobody stepping in, at no time do enough customers fail to make one.")
                    : new Sentence(Sentence.Tone.UNEASY, "Simulating…", "");
        }
        boolean hasClock = findings.subject().hasClock();
        String why = findings.cause()
                .filter(cause -> cause != OutageCause.OTHER)
                .map(cause -> (hasClock ? "In the simulation" : "In the replay") + ", it lasted because "
                        + cause.clause() + ".")
                .orElse("It is none of the usual causes: only watching the simulation shows why it lasts.");
        return new Sentence(
                Sentence.Tone.BAD,
                why,
                Words.joinNonEmpty(" ", hasClock ? fault() : "", affectedGroups(), length(), withoutRetries()));
    }

    private SimulatedSystem first() {
        return findings.systems().get(0);
    }

    private String length() {
        if (!findings.subject().hasClock()) {
            return "Left alone, the outage "
                    + (first().baseline().isEndless() ? "lasts until someone steps in." : "ends by itself.");
        }
        double outage = findings.outage();
        String length = Double.isInfinite(outage) ? "lasts until someone steps in" : "lasted " + Words.duration(outage);
        return outage == 0 ? "As it was played, there was no outage." : "The outage " + length + ".";
    }

    private String affectedGroups() {
        List<String> names = first().baseline().groupsDown();
        if (names.isEmpty()) {
            return "";
        }
        boolean jobs =
                names.stream().allMatch(name -> first().scenario().settings().containsKey(Owner.queue(name)));
        List<String> shown = new ArrayList<>();
        names.stream()
                .limit(MAX_GROUPS_NAMED)
                .forEach(name -> shown.add("“" + StringUtils.abbreviate(name, "…", LONGEST_NAME) + "”"));
        if (names.size() > MAX_GROUPS_NAMED) {
            shown.add(names.size() - MAX_GROUPS_NAMED + " more");
        }
        return (jobs ? "Only the jobs in " : names.size() == 1 ? "Only the group " : "Only the groups ")
                + Words.list(shown)
                + (jobs ? " were held up." : " went down.");
    }

    private String withoutRetries() {
        if (first().scenario().owners(Scope.CALLS).stream()
                .allMatch(site -> first().scenario().settings(site).isDefault(CallParameters.ATTEMPTS))) {
            return "Without retries it would have been the same: it has none.";
        }
        double without = findings.secondsWithoutRetries();
        if (first().withoutRetries().isEndless()) {
            return "Without retries it would still last until someone steps in.";
        }
        if (!Double.isFinite(without)) {
            return "Without retries it would end by itself.";
        }
        return without == 0
                ? "Without retries there would have been no outage."
                : "Without retries it would have lasted about " + Words.duration(without) + ".";
    }

    private String fault() {
        List<Event> faults = first().scenario().events();
        if (Faults.anyIsPermanent(first().scenario())) {
            return "The fault never ends.";
        }
        if (faults.isEmpty()) {
            return "There is no fault.";
        }
        double seconds =
                Time.seconds(faults.stream().mapToLong(Event::end).max().orElseThrow()) - first().faultBegins();
        // A permanent change and the later event that undoes it count as one fault.
        boolean hasPermanentChange = faults.stream()
                .anyMatch(event -> event.duration() == 0 && !event.sets().isEmpty());
        if (faults.stream().mapToLong(Event::at).distinct().count() > (hasPermanentChange ? 2 : 1)) {
            return "The faults were spread over " + Words.duration(seconds) + ".";
        }
        return seconds == 0 ? "The fault lasted an instant." : "The fault lasted " + Words.duration(seconds) + ".";
    }
}
