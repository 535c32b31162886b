package retrystorm.postmortem.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.incident.TrafficLevel;

/** The facts in an incident's answers and graphs for and against each cause. Nothing here is simulated. */
final class IncidentEvidence {
    /** An outage has outlasted its fault if over this share of it came after the fix. */
    static final double OUTLASTED = 0.25;

    /** It has ended with its fault if at most this share of it, and at most this many seconds, came after the fix. */
    private static final double SLIGHT_SHARE = 0.1;

    private static final double SLIGHT_SECONDS = 15 * 60;
    private static final double WELL_ABOVE = 1.5;
    private static final TrafficLevel ANY = new TrafficLevel(0, Double.POSITIVE_INFINITY);

    private final Subject subject;
    private final Incident incident;
    private final TrafficLevel demand;
    private final TrafficLevel load;

    /** The loops whose own signs were seen. */
    final List<OutageCause> signsSeen;

    // These two are NaN when unknown, so that every comparison with them is false.
    private final double outage;
    private final double after;

    IncidentEvidence(Subject subject) {
        this.subject = subject;
        incident = subject.incident();
        demand = incident.answer(Question.DEMAND).orElse(ANY);
        load = incident.answer(Question.LOAD).orElse(ANY);
        outage = incident.outage().orElse(Double.NaN);
        after = incident.afterTheFix().orElse(Double.NaN);
        signsSeen = Stream.of(OutageCause.values())
                .filter(cause -> cause.sign().filter(incident::says).isPresent())
                .toList();
    }

    boolean outlastedItsFault() {
        return after > OUTLASTED * outage;
    }

    boolean endedWithItsFault() {
        return isTailSlight() && after <= SLIGHT_SECONDS;
    }

    /** Operators may cut a loop soon after the fix, so where there is a hint of one, half as much time counts. */
    private boolean isTailSlight() {
        return after <= SLIGHT_SHARE * outage / (hintsAtALoop() ? 2 : 1);
    }

    private boolean hintsAtALoop() {
        return hasExtraLoad() || !signsSeen.isEmpty();
    }

    /** The one cause that the facts point to, if the lengths allow it and no fact points elsewhere. */
    Optional<OutageCause> pointedTo() {
        if (outlastedItsFault()) {
            // Other loops add load too, so they must be known to be absent, or else retries known to be present.
            boolean retries = hasExtraLoad()
                    && incident.says(Answers.Servers.STAYED_UP)
                    && incident.answer(Question.CACHE).isPresent()
                    && (incident.says(Answers.Sign.NONE)
                            || incident.answer(Question.RETRIES).isPresent());
            List<OutageCause> named = signsSeen.isEmpty() && retries ? List.of(OutageCause.RETRIES) : signsSeen;
            return named.size() == 1 && !demand.isHigh() ? Optional.of(named.get(0)) : Optional.empty();
        }
        if (Double.isNaN(after) || (hintsAtALoop() && !isTailSlight())) {
            return Optional.empty();
        }
        if (incident.says(Answers.Trigger.SPIKE)) {
            return Optional.of(OutageCause.OVERLOAD).filter(cause -> demand.isHigh() || demand.equals(ANY));
        }
        return Optional.of(OutageCause.FAULT)
                .filter(cause ->
                        !demand.isHigh() || incident.answer(Question.TRIGGER).isPresent());
    }

    /** The facts that cannot be true if this cause kept the outage going. */
    List<Claim> rulingOut(OutageCause cause) {
        List<Claim> facts = new ArrayList<>();
        if (cause.followsTheFix() ? endedWithItsFault() : cause == OutageCause.FAULT && after > outage / 2) {
            facts.add(lengths());
        }
        switch (cause) {
            case OVERLOAD -> addIf(facts, demand.most() < TrafficLevel.HIGHER.least(), Question.DEMAND, demandWords());
            case RETRIES -> {
                boolean none = incident.says(Answers.Retries.NONE);
                addIf(facts, none, Question.RETRIES, "Failed requests are not sent again.");
                boolean explainedByDemand = load.most() < TrafficLevel.HIGHER.least() * Math.min(1, demand.most());
                addIf(facts, explainedByDemand, Question.LOAD, loadWords());
            }
            case COLD_CACHE -> facts.addAll(stated(Answers.Cache.NONE, Answers.Cache.STAYED_WARM));
            case RESTARTS -> facts.addAll(stated(Answers.Servers.STAYED_UP));
            default -> {}
        }
        return facts;
    }

    /** The facts that one would expect under this cause. */
    List<Claim> supporting(OutageCause cause) {
        List<Claim> facts = new ArrayList<>();
        boolean mostlyTheFault = after <= OUTLASTED * outage;
        if (cause.followsTheFix() ? outlastedItsFault() : cause != OutageCause.OTHER && mostlyTheFault) {
            facts.add(lengths());
        }
        facts.addAll(sign(cause));
        if (cause == OutageCause.OVERLOAD) {
            addIf(facts, demand.isHigh(), Question.DEMAND, demandWords());
            addIf(facts, incident.says(Answers.Trigger.SPIKE), Question.TRIGGER, "It began with a jump in traffic.");
        }
        if (cause == OutageCause.RETRIES || cause == OutageCause.COLD_CACHE || cause == OutageCause.REDELIVERY) {
            addIf(facts, hasExtraLoad(), Question.LOAD, loadWords());
            addIf(facts, hasExtraLoad(), Question.DEMAND, demandWords());
        }
        addIf(facts, cause.isLoop() && blockingHelped(), Question.ENDING, "Blocking traffic helped.");
        return facts;
    }

    /** The facts that sit badly with this cause and yet do not rule it out. */
    List<Claim> doubting(OutageCause cause) {
        List<Claim> facts = new ArrayList<>();
        if (cause.followsTheFix() ? after <= OUTLASTED * outage : cause == OutageCause.FAULT && outlastedItsFault()) {
            facts.add(lengths());
        }
        signsSeen.stream()
                .filter(other -> other != cause && outlastedItsFault())
                .forEach(other -> facts.addAll(sign(other)));
        if (cause == OutageCause.RETRIES && load.most() < TrafficLevel.HIGHER.least() * demand.least()) {
            addIf(facts, true, Question.LOAD, "The failing service’s traffic rose no more than the customers’ did.");
        }
        boolean unseen = incident.says(Answers.Sign.NONE)
                && cause.sign().filter(Answers.Sign.class::isInstance).isPresent();
        addIf(facts, unseen, Question.SIGN, "The engineers did not see its usual sign.");
        boolean blockingFailed =
                incident.wasTried(Answers.Measure.BLOCKING, Answers.Result.NOTHING) && !blockingHelped();
        boolean fedByTraffic = cause == OutageCause.OVERLOAD || (cause.isLoop() && cause != OutageCause.REDELIVERY);
        addIf(facts, fedByTraffic && blockingFailed, Question.ENDING, "Blocking traffic made no difference.");
        return facts;
    }

    /** The cause's own sign, if it has one and that was seen. */
    List<Claim> sign(OutageCause cause) {
        return cause.sign().map(this::stated).orElse(List.of());
    }

    /** Those of these answers that were given. */
    private List<Claim> stated(Answers.Worded... answers) {
        return Stream.of(answers)
                .filter(incident::says)
                .map(answer -> claim(Question.answeredBy(answer), answer.words() + "."))
                .toList();
    }

    private boolean hasExtraLoad() {
        return load.least() >= WELL_ABOVE * demand.most();
    }

    private boolean blockingHelped() {
        return incident.says(Answers.Ending.BLOCKING)
                || incident.wasTried(Answers.Measure.BLOCKING, Answers.Result.RELIEF)
                || incident.wasTried(Answers.Measure.BLOCKING, Answers.Result.RELAPSE);
    }

    private String demandWords() {
        return "Traffic from real customers was " + demand.words() + ".";
    }

    private String loadWords() {
        return "Traffic at the failing service was " + load.words() + ".";
    }

    private Claim lengths() {
        String text = after == 0
                ? "The outage ended when the first fault did, after " + Words.duration(outage) + "."
                : "Of the outage’s " + Words.duration(outage) + ", " + (outlastedItsFault() ? "" : "only ")
                        + Words.duration(after) + " came after the first fault was over.";
        return claim(subject.isFromGraph(Question.OUTAGE) ? Question.OUTAGE : Question.FAULT, text);
    }

    private void addIf(List<Claim> facts, boolean holds, Question<?> about, String text) {
        if (holds) {
            facts.add(claim(about, text));
        }
    }

    private Claim claim(Question<?> about, String text) {
        return new Claim(subject.isFromGraph(about) ? Claim.Source.GRAPHS : Claim.Source.ANSWERS, text);
    }
}
