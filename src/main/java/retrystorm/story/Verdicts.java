package retrystorm.story;

import java.util.OptionalDouble;
import retrystorm.param.Words;
import retrystorm.run.Summary;
import retrystorm.scenario.Limits;

/** A run's verdict in words. */
public final class Verdicts {
    private Verdicts() {}

    public static String sentence(Summary summary) {
        return summary.verdict().label() + ": " + reason(summary) + (summary.outgrew() ? " " + outgrew(summary) : "");
    }

    public static String reason(Summary summary) {
        OptionalDouble recovery = summary.assessment().recovery();
        String when = recovery.isEmpty()
                ? ""
                : recovery.getAsDouble() == 0
                        ? " as soon as the fault ended"
                        : ", " + Words.span(recovery.getAsDouble()) + " after the fault ended";
        return summary.verdict().meaning() + when + ".";
    }

    public static String outgrew(Summary summary) {
        return "The storm outgrew the simulator at " + Words.clock(summary.at())
                + ", so the run stopped there. It can hold " + Words.count(Limits.ALIVE)
                + " attempts and calls at once.";
    }
}
