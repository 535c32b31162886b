package retrystorm.experiment.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.ResumableStep;
import retrystorm.experiment.jobs.Runner;
import retrystorm.run.Continuation;
import retrystorm.run.Frame;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;
import retrystorm.verdict.Cause;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.Intervention;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Mechanism;
import retrystorm.verdict.Prognosis;

/**
 * Finds why a run is in trouble, by experiment. It repeats the run up to a frame's moment, switches something off, and
 * watches whether that ends the outage. docs/loops.md describes the method.
 */
public final class Explainer {
    /** An outage that ends by itself is blamed on something only if switching that off saves this many seconds. */
    private static final double MIN_SECONDS_SAVED = 10;
    /** An intervention helps if it serves this many times as many users. */
    private static final double MIN_IMPROVEMENT = 1.2;
    /** Cuts whose times to heal are within this factor of the shortest count as equally quick. */
    private static final double TIE_FACTOR = 2;

    /** A cause is tested alone at this many of its places, the most active first. */
    private static final int PLACES_TRIED = 2;

    private final Frame frame;
    private final Runner runner;
    private final Owner group;
    private final long at;
    private final Map<List<Assignment<?>>, Prognosis> outcomes = new HashMap<>();

    private Explainer(Frame frame, Runner runner) {
        this.frame = frame;
        this.runner = runner;
        Judgement judgement = frame.summary().judgement();
        group = frame.ended() ? judgement.group() : frame.diagnosis().worst().group();
        at = Edits.stamp(frame.now());
        if (frame.ended() && at == frame.now() && judgement.prognosis().watchedFor() > 0) {
            outcomes.put(List.of(), judgement.prognosis());
        }
    }

    /** The frame with its explanation. A run that is not in trouble needs no experiment. */
    public static Frame explain(Frame frame, Runner runner) {
        return frame.explainedBy(new Explainer(frame, runner).explanation());
    }

    /** The last frame of a run, with its verdict and its explanation. */
    public static Frame explain(Scenario scenario, Runner runner) {
        return explain(runner.finish(scenario), runner);
    }

    /** Whether a frame has any trouble to explain. */
    public static boolean isInTrouble(Frame frame) {
        GroupStatus worst = frame.diagnosis().worst();
        return frame.ended() ? !frame.summary().verdict().isHealthy() : !worst.isCalm() || worst.hadTroubleLately();
    }

    /** The scenario of one experiment: the events that have begun in a frame, and then some changes. */
    public static Scenario scenarioOf(Frame frame, long at, String label, List<Assignment<?>> sets) {
        Scenario past = frame.scenario().withEvents(frame.diagnosis().eventsSoFar());
        return sets.isEmpty() ? past : past.withEvent(Event.liveChange(at, sets).labelled(label));
    }

    private Explanation explanation() {
        boolean testable = isInTrouble(frame) && !frame.summary().hitSizeLimit();
        Prognosis unchanged = testable ? leftAlone() : Prognosis.UNKNOWN;
        if (!testable || unchanged.healsIn() <= MIN_SECONDS_SAVED) {
            return new Explanation(at, group, unchanged, List.of(), Optional.empty(), Optional.empty());
        }
        Suspects suspects = new Suspects(frame, group);
        List<Suspect> tested = new ArrayList<>(suspects.loops());
        List<Intervention> causes = causesAmong(tested);
        // Settings are tested only at the end of a run, and only if the verdict found no overload or fault.
        if (causes.isEmpty()
                && frame.ended()
                && frame.summary().judgement().cause().equals(Cause.NONE)) {
            causes = causesAmong(suspects.settings());
            tested.addAll(suspects.settings());
        }
        Optional<Intervention> aggravating = causes.isEmpty() ? mostAggravating(tested) : Optional.empty();
        return new Explanation(at, group, leftAlone(), causes, aggravating, Optional.empty());
    }

    /** Finds each suspect that is a cause by itself or, failing that, a minimal set that is a cause together. */
    private List<Intervention> causesAmong(List<Suspect> suspects) {
        List<Suspect> enough = suspects.stream()
                .filter(suspect -> suspect.isActive() && endsTheOutage(List.of(suspect)))
                .toList();
        List<Intervention> alone =
                ranked(enough).stream().map(this::narrowedToOnePlace).toList();
        if (!alone.isEmpty() || suspects.stream().noneMatch(Suspect::isActive) || !endsTheOutage(suspects)) {
            return alone;
        }
        // An inactive loop can take over once another is cut, as retries do from hedges, so start with all the
        // suspects.
        List<Suspect> needed = suspects;
        for (Suspect suspect : suspects) {
            List<Suspect> rest =
                    needed.stream().filter(other -> !other.equals(suspect)).toList();
            needed = rest.stream().anyMatch(Suspect::isActive) && endsTheOutage(rest) ? rest : needed;
        }
        return List.of(test(needed));
    }

    /**
     * The cut that heals soonest comes first. Chance decides between those that take about as long, so they go in a fixed
     * order, with retries and hedges last, as they multiply the failures of another loop.
     */
    private List<Suspect> ranked(List<Suspect> causes) {
        ToDoubleFunction<Suspect> healsIn =
                suspect -> test(List.of(suspect)).outcome().healsIn();
        double tied = TIE_FACTOR * causes.stream().mapToDouble(healsIn).min().orElse(0);
        return causes.stream()
                .sorted(Comparator.comparingDouble((Suspect cause) -> Math.max(tied, healsIn.applyAsDouble(cause)))
                        .thenComparingInt(cause -> -causes.indexOf(cause)))
                .toList();
    }

    private Intervention narrowedToOnePlace(Suspect suspect) {
        return suspect.places().stream()
                .limit(PLACES_TRIED)
                .filter(place -> place.activity() > 0)
                .map(place -> List.of(new Suspect(List.of(place))))
                .filter(this::endsTheOutage)
                .findFirst()
                .map(this::test)
                .orElseGet(() -> test(List.of(suspect)));
    }

    private Optional<Intervention> mostAggravating(List<Suspect> suspects) {
        return suspects.stream()
                .filter(Suspect::isActive)
                .map(suspect -> test(List.of(suspect)))
                .filter(test -> !leftAlone().heals()
                        && !test.outcome().heals()
                        && !test.outcome().backlogGrows()
                        && test.outcome().lost() < leftAlone().lost() - 2 * GroupStatus.MAX_LOST
                        && 1 - test.outcome().lost()
                                > MIN_IMPROVEMENT * (1 - leftAlone().lost()))
                .min(Comparator.comparingDouble(test -> test.outcome().lost()));
    }

    private boolean endsTheOutage(List<Suspect> suspects) {
        Prognosis cut = test(suspects).outcome();
        Prognosis alone = leftAlone();
        boolean ends = alone.heals()
                ? cut.healsIn() <= Math.min(alone.healsIn() / 2, alone.healsIn() - MIN_SECONDS_SAVED)
                        && servesMore(cut, alone.healsIn())
                : cut.isEstimate()
                        || (!cut.backlogGrows() && cut.lost() <= Math.min(GroupStatus.SLIGHT_LOSS, alone.lost() / 2));
        long faultEnd = frame.diagnosis().eventsSoFar().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT && event.duration() > 0)
                .mapToLong(Event::end)
                .max()
                .orElse(at);
        // Until a timed fault is over, it explains the outage, unless the cut helps even while the fault lasts.
        double faultLasts = Time.seconds(faultEnd - at);
        return ends && (faultLasts <= 0 || (frame.ended() && !alone.heals()) || servesMore(cut, faultLasts));
    }

    private boolean servesMore(Prognosis cut, double seconds) {
        int watched =
                (int) Math.min(seconds, Math.min(cut.watchedFor(), leftAlone().watchedFor()));
        double servedUnchanged = leftAlone().servedWithin(watched);
        // The second term allows for random variation, which matters when few operations are served.
        return cut.servedWithin(watched) > MIN_IMPROVEMENT * servedUnchanged + 3 * Math.sqrt(servedUnchanged + 1);
    }

    private Prognosis leftAlone() {
        return test(List.of()).outcome();
    }

    /** Clients that no call connects with the group cannot affect it, but would use up the effort that its test is allowed. */
    private Scenario withoutBystanders(Scenario scenario) {
        return scenario.withTrafficOnlyFrom(new CallGraph(scenario).connectedTo(group)::contains);
    }

    private Intervention test(List<Suspect> suspects) {
        List<Assignment<?>> sets =
                suspects.stream().flatMap(suspect -> suspect.cut().stream()).toList();
        Prognosis outcome = outcomes.computeIfAbsent(sets, unused -> {
            Scenario scenario = withoutBystanders(scenarioOf(frame, at, "", sets));
            return runner.complete(List.of("continue", scenario, scenario.owners(), at, group), () -> {
                Continuation continuation = new Continuation(scenario, at, group);
                return new ResumableStep.Work<>(continuation::advance, () -> 0, continuation::prognosis);
            });
        });
        List<Mechanism> active = new ArrayList<>();
        List<Mechanism> idle = new ArrayList<>();
        // Reversing the order names retries and hedges last, as they multiply the failures of another loop.
        suspects.forEach(suspect -> (suspect.isActive() ? active : idle).add(0, suspect.mechanism()));
        return new Intervention(active, idle, sets, outcome);
    }
}
