package retrystorm.postmortem.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Milestone;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;

/**
 * Checks what an incident's report says kept it going. With no stated cause, one is named only if a fact points to it,
 * and never because the others are ruled out. A simulation is no evidence, since other causes would match too.
 *
 * @param isStated whether the cause is the report's
 * @param possible the causes that no fact rules out, with the named one first
 * @param support the facts for the named cause or, if there is none, the signs of any loop
 * @param clashes what cannot all be true, or sits badly together
 * @param notes what is missing, or could not be read
 * @param questions what to ask the engineers, the most useful first
 */
public record CauseAssessment(
        Optional<OutageCause> cause,
        boolean isStated,
        List<OutageCause> possible,
        List<Claim> support,
        List<String> clashes,
        List<String> notes,
        List<String> questions,
        boolean endedWithItsFault) {
    /** A typed length may differ from the timeline's by this share, since reports round them. */
    private static final double ROUNDING = 0.05;

    public static CauseAssessment of(Subject subject) {
        Incident incident = subject.incident();
        IncidentEvidence evidence = new IncidentEvidence(subject);
        Predicate<OutageCause> stands = cause -> evidence.rulingOut(cause).isEmpty();
        Optional<OutageCause> stated = incident.answer(Question.REPORTED_CAUSE);
        Optional<OutageCause> cause =
                stated.filter(stands).or(() -> evidence.pointedTo().filter(stands));
        List<String> clashes = new ArrayList<>();
        stated.ifPresent(told -> clashes.addAll(clashesWith(told, evidence)));
        clashes.addAll(clashingLengths(subject.told()));
        clashes.addAll(subject.fromGraphs().clashes());
        Stream<OutageCause> others =
                Stream.of(OutageCause.values()).filter(other -> other != OutageCause.OTHER && stands.test(other));
        List<Claim> signs = evidence.signsSeen.stream()
                .flatMap(loop -> evidence.sign(loop).stream())
                .toList();
        return new CauseAssessment(
                cause,
                stated.filter(stands).isPresent(),
                Stream.concat(cause.stream(), others).distinct().toList(),
                cause.map(evidence::supporting).orElse(signs),
                clashes,
                notes(subject),
                questions(incident, cause, evidence),
                evidence.endedWithItsFault());
    }

    /** Says so if the fault is given as longer than the whole outage. */
    public static Optional<String> contradiction(Incident incident) {
        double fault = incident.fault().orElse(Double.NaN);
        double outage = incident.outage().orElse(Double.NaN);
        return fault > outage
                ? Optional.of("Two answers contradict each other: the fault lasted " + Words.duration(fault)
                        + ", yet the whole outage only " + Words.duration(outage)
                        + ". The fault counts only while customers were affected.")
                : Optional.empty();
    }

    private static List<String> clashesWith(OutageCause stated, IncidentEvidence evidence) {
        boolean ruledOut = !evidence.rulingOut(stated).isEmpty();
        String verb = stated == OutageCause.FAULT
                ? " suggest that more was at work than"
                : ruledOut ? " rule out" : " cast doubt on";
        return (ruledOut ? evidence.rulingOut(stated) : evidence.doubting(stated))
                .stream()
                        .map(fact -> fact.source().label() + verb + " the report’s cause ("
                                + Spelling.fold(stated.label()) + "): " + StringUtils.uncapitalize(fact.text()))
                        .toList();
    }

    private static List<String> clashingLengths(Incident told) {
        List<String> clashes = new ArrayList<>(contradiction(told).stream().toList());
        for (Milestone milestone : List.of(Milestone.FIXED, Milestone.ENDED)) {
            double typed = told.lengthUntil(milestone);
            double used = told.sinceStart(milestone).orElse(Double.NaN);
            if (Math.abs(typed - used) > Math.max(60, ROUNDING * used)) {
                clashes.add("The " + (milestone == Milestone.FIXED ? "fault" : "outage") + " is given as lasting "
                        + Words.duration(typed) + ", but by the timeline it lasted " + Words.duration(used)
                        + ". We used the timeline.");
            }
        }
        return clashes;
    }

    private static List<String> notes(Subject subject) {
        List<String> notes = new ArrayList<>();
        if (subject.incident().fault().isEmpty()) {
            notes.add(
                    "How long the first fault lasted was not given, so none of the outage can be measured as a loop’s, and no fix is credited with a saving.");
        }
        if (subject.incident().outage().isEmpty()) {
            notes.add("How long the outage lasted was not given.");
        }
        subject.told().dateMismatch().ifPresent(notes::add);
        notes.addAll(subject.fromGraphs().notes());
        return notes;
    }

    private static List<String> questions(Incident incident, Optional<OutageCause> cause, IncidentEvidence evidence) {
        List<String> questions = new ArrayList<>();
        if (incident.afterTheFix().isEmpty()) {
            questions.add("When was the first fault over, and how much later were customers served again?");
        }
        Optional<OutageCause> stated = incident.answer(Question.REPORTED_CAUSE);
        if (evidence.endedWithItsFault()
                && stated.filter(OutageCause::followsTheFix).isPresent()) {
            questions.add(
                    "Was the first fault over earlier, so that the time given for the fix is that of the rescue?");
        }
        cause.ifPresent(named -> questions.add(named.question()));
        if (!evidence.endedWithItsFault()) {
            stated.map(named -> named == OutageCause.FAULT && !cause.equals(stated) ? OutageCause.OTHER : named)
                    .ifPresent(named -> questions.add(named.question()));
            evidence.signsSeen.forEach(loop -> questions.add(loop.question()));
        }
        if (cause.isEmpty()) {
            questions.add("What was still keeping customers out just before the outage ended?");
        }
        boolean knowsTraffic = incident.answer(Question.LOAD).isPresent()
                && incident.answer(Question.DEMAND).isPresent();
        if (!knowsTraffic && cause.orElse(OutageCause.RETRIES) == OutageCause.RETRIES) {
            questions.add("How much traffic reached the failing service, and how much of it came from real customers?");
        }
        return questions.stream().distinct().toList();
    }
}
