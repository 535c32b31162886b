package retrystorm.experiment.stability;

import java.util.List;
import retrystorm.engine.Time;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.weakspot.FaultPlan;
import retrystorm.experiment.weakspot.InjectedFault;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Explanation;

/** Whether a healthy system recovers from severe triggers, as experiments show. docs/loops.md describes the method. */
public enum Stability {
    STABLE,
    VULNERABLE,
    /** It has no traffic, or some trigger left it in trouble for long without a loop that holds it there. */
    UNDECIDED;

    private static final int TRIGGER_SECONDS = 20;

    /** A system that takes longer than this to heal is not called stable. */
    private static final double MAX_SECONDS_TO_HEAL = 600;

    /** The system as it is in a frame: the settings in force, and no events. */
    static Scenario systemIn(Frame frame) {
        return frame.scenario()
                .withEvents(List.of())
                .withSettings(frame.diagnosis().conditions().settings());
    }

    public static Stability of(Scenario system, Runner runner) {
        List<InjectedFault> faults = FaultPlan.of(system).faults();
        boolean recovers = !faults.isEmpty();
        for (InjectedFault fault : faults) {
            Event mild = fault.scenario().events().get(0);
            Event severe = new Event(
                    mild.at(), TRIGGER_SECONDS * Time.SECOND, 0, mild.kind(), "", mild.sets(), mild.bursts(), false);
            long after = severe.end() + Time.SECOND;
            Scenario struck = fault.scenario().withDuration(2 * after).withEvents(List.of(severe));
            Frame frame = runner.frameAt(struck, after);
            Explanation found =
                    Explainer.explain(frame, runner).summary().explanation().orElseThrow();
            if (isSustained(found)) {
                return VULNERABLE;
            }
            recovers &= !Explainer.isInTrouble(frame) || found.leftAlone().healsIn() <= MAX_SECONDS_TO_HEAL;
        }
        return recovers ? STABLE : UNDECIDED;
    }

    /** Whether the outage does not end by itself, and does when a loop is cut. */
    static boolean isSustained(Explanation explanation) {
        return !explanation.loops().isEmpty() && !explanation.leftAlone().heals();
    }
}
