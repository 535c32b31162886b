package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Milestone;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.inference.CauseAssessment;
import retrystorm.postmortem.inference.Findings;

/** The sentences on why an incident's outage lasted, and on where its time went. */
record CauseText(Findings findings) {
    /** The headline says what kept the outage going, and the text says how far that can be trusted. */
    Sentence lead() {
        CauseAssessment check = findings.assessment();
        boolean overruled = !check.isStated()
                && findings.incident().answer(Question.REPORTED_CAUSE).isPresent();
        String conflict =
                overruled ? "The report’s cause and the facts given, as they were entered, do not fit together. " : "";
        if (check.cause().isEmpty() && findings.incident().says(OutageCause.FAULT)) {
            return new Sentence(
                    Sentence.Tone.UNEASY,
                    "The report blames the first fault, but most of the outage came after that was over.",
                    "The facts given do not show whether that time went on repairs, a backlog or a loop.");
        }
        if (check.cause().isEmpty()) {
            return new Sentence(
                    Sentence.Tone.UNEASY,
                    "We cannot tell what kept this outage going.",
                    conflict + whyUnknown(overruled));
        }
        OutageCause cause = check.cause().get();
        Sentence.Tone tone = check.clashes().isEmpty() ? Sentence.Tone.BAD : Sentence.Tone.UNEASY;
        if (check.isStated()) {
            return cause == OutageCause.OTHER
                    ? new Sentence(tone, "The report gives a cause that we cannot check.", "We take it on trust.")
                    : new Sentence(
                            tone,
                            "The report says that the outage lasted because " + cause.clause() + ".",
                            "This is our wording of the report’s cause. " + howItChecks());
        }
        boolean mayBeJobs = cause == OutageCause.RETRIES
                && findings.incident().answer(Question.SIGN).isEmpty();
        String headline = switch (cause) {
            case FAULT -> "The outage lasted mainly because its first fault did.";
            case OVERLOAD -> "The outage lasted about as long as the jump in traffic that began it.";
            default ->
                "The facts given suggest that the outage lasted because "
                        + (mayBeJobs
                                ? "work was being repeated, by retries or by jobs that were handed out again"
                                : cause.clause())
                        + ".";
        };
        return new Sentence(
                tone,
                headline,
                conflict + (mayBeJobs ? "We assume retries. " : "")
                        + "This is our reading of facts that we took on trust, and the engineers should confirm it.");
    }

    private String howItChecks() {
        if (!findings.assessment().clashes().isEmpty()) {
            return "No fact given rules that out, but not everything fits together.";
        }
        return findings.assessment().support().isEmpty()
                ? "No fact given speaks for or against that, so it rests on the report alone."
                : "The facts given fit it, though they do not prove it.";
    }

    private String whyUnknown(boolean overruled) {
        return (overruled ? "" : "No cause was given from the report. ")
                + (findings.incident().afterTheFix().isEmpty()
                        ? "It is not known whether the outage went on after its first fault was over, and only that would show a loop: an outage that keeps itself going."
                        : "The facts given do not point to any one cause, and we do not guess.");
    }

    /** Is empty unless both lengths are known. */
    String time() {
        Incident incident = findings.incident();
        if (incident.afterTheFix().isEmpty()) {
            return "";
        }
        double after = incident.afterTheFix().getAsDouble();
        boolean mayBeLoop = findings.cause().map(OutageCause::isLoop).orElse(true);
        return after == 0
                ? "The outage ended when the first fault did."
                : "The outage went on for " + Words.duration(after) + " after the first fault was over."
                        + (mayBeLoop ? " Only in that time can it have kept itself going, in a loop." : "")
                        + late(Milestone.NOTICED) + late(Milestone.UNDERSTOOD);
    }

    /** The bar does not divide the time after the fix, so a milestone within that is given in words. */
    private String late(Milestone milestone) {
        double at = findings.incident().sinceStart(milestone).orElse(0);
        return at > findings.incident().fault().orElse(0)
                ? " It was " + milestone.key() + " " + Words.duration(at) + " after it began."
                : "";
    }

    /** What began it, what was tried and what ended it, as far as that was told. */
    String happened() {
        Incident incident = findings.incident();
        List<String> parts = new ArrayList<>();
        incident.answer(Question.TRIGGER)
                .ifPresent(first -> parts.add("First, " + StringUtils.uncapitalize(first.words()) + "."));
        incident.answer(Question.SYMPTOM)
                .ifPresent(seen -> parts.add("Customers saw " + StringUtils.uncapitalize(seen.words()) + "."));
        incident.tried().forEach(step -> parts.add(step.words()));
        incident.answer(Question.ENDING)
                .ifPresent(end ->
                        parts.add(end == Answers.Ending.NOTHING ? "It passed by itself." : end.words() + " ended it."));
        return String.join(" ", parts);
    }
}
