package retrystorm.experiment.stability;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import retrystorm.experiment.explain.Explainer;
import retrystorm.picture.diagram.StateDiagram;
import retrystorm.picture.diagram.StateDiagram.State;
import retrystorm.picture.diagram.StateDiagram.Transition;
import retrystorm.picture.draw.ColorRole;
import retrystorm.run.Frame;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Explanation;

/** Shows whether a system is stable, vulnerable or metastable. It lights a state only after an experiment. */
public final class StabilityDiagram {
    private static final List<Transition> TRANSITIONS = List.of(
            new Transition(0, 1, "Load rises"),
            new Transition(1, 2, "Trigger"),
            new Transition(1, 0, "Load falls"),
            new Transition(2, 2, "Sustaining effect"),
            new Transition(2, 0, "Load falls far, or the loop is cut"));

    private enum Lit {
        NONE,
        STABLE,
        VULNERABLE,
        METASTABLE
    }

    private StabilityDiagram() {}

    /** @param tested gives a healthy system's stability, or nothing while that is being tested */
    public static StateDiagram of(Frame frame, Function<Scenario, Optional<Stability>> tested) {
        if (!frame.diagnosis().conditions().faults().isEmpty()) {
            return diagram(Lit.NONE, "No state is lit while a fault is in force.");
        }
        Optional<StateDiagram> known = Explainer.isInTrouble(frame)
                ? frame.summary()
                        .explanation()
                        .filter(explanation -> explanation.leftAlone().watchedFor() > 0)
                        .map(StabilityDiagram::inTrouble)
                : tested.apply(Stability.systemIn(frame)).map(StabilityDiagram::healthy);
        return known.orElseGet(() -> diagram(Lit.NONE, "No state is lit until a test has shown which it is."));
    }

    private static StateDiagram inTrouble(Explanation explanation) {
        if (Stability.isSustained(explanation)) {
            String loop = explanation.loops().get(0).loop().label();
            return diagram(
                    Lit.METASTABLE, "It is metastable. No fault is in force, but the " + loop + " keeps it failing.");
        }
        return diagram(
                Lit.NONE,
                explanation.leftAlone().heals()
                        ? "No state is lit while the system is recovering."
                        : "No state is lit. The system is failing, but tests found no loop that keeps it so.");
    }

    private static StateDiagram healthy(Stability stability) {
        return switch (stability) {
            case STABLE -> diagram(Lit.STABLE, "It is stable. In tests, it recovered by itself from severe triggers.");
            case VULNERABLE ->
                diagram(
                        Lit.VULNERABLE,
                        "It is healthy but vulnerable. In a test, it did not recover from a severe trigger.");
            case UNDECIDED -> diagram(Lit.NONE, "No state is lit. Tests could not tell whether the system is stable.");
        };
    }

    private static StateDiagram diagram(Lit lit, String caption) {
        List<State> states = List.of(
                new State("Stable", "", ColorRole.SUCCESS, lit == Lit.STABLE),
                new State("Vulnerable", "", ColorRole.RETRY, lit == Lit.VULNERABLE),
                new State("Metastable", "", ColorRole.FAILURE, lit == Lit.METASTABLE));
        return new StateDiagram("The state of the system", states, TRANSITIONS, caption);
    }
}
