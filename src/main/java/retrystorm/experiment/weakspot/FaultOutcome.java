package retrystorm.experiment.weakspot;

import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Summary;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Loop;
import retrystorm.verdict.Verdict;

/**
 * How a run ended. A search keeps hundreds of these, so it holds nothing else of the run.
 *
 * @param loops the loops that keep the outage going, the main one first; they are tested only for a weak spot
 * @param reason the verdict's own sentence
 * @param recoverySeconds the seconds from the fault's end until users are served again, or NaN if they are not
 * @param effort the cost of simulating the run, in attempts
 */
public record FaultOutcome(
        long seed, Judgement judgement, List<ActiveLoop> loops, String reason, double recoverySeconds, double effort) {
    /** A system that takes more seconds than this to heal from a short fault has a weak spot. */
    static final double MAX_RECOVERY_SECONDS = 300;

    /** Measuring one part for one second takes about as long as simulating this many attempts. */
    private static final double EFFORT_OF_MEASURING = 10;

    static FaultOutcome of(Summary summary) {
        Judgement judgement = summary.judgement();
        double end = Time.seconds(summary.at());
        double recoverySeconds = switch (judgement.verdict()) {
            case STEADY, RECOVERED -> judgement.recovery().orElse(0);
            case RECOVERING ->
                Math.max(0, end - summary.diagnosis().faultsEnd().orElse(end))
                        + judgement.prognosis().healsIn();
            case STUCK, OVERLOADED, IMPAIRED -> Double.NaN;
        };
        return new FaultOutcome(
                summary.scenario().seed(),
                judgement,
                summary.loops(),
                Verdicts.reasonAlone(summary) + (summary.hitSizeLimit() ? " " + Verdicts.hitSizeLimit(summary) : ""),
                recoverySeconds,
                summary.totals().sum(Metric.ATTEMPTS)
                        + summary.totals().sum(Metric.STARTED)
                        + EFFORT_OF_MEASURING
                                * end
                                * summary.scenario().owners().size());
    }

    public Verdict verdict() {
        return judgement.verdict();
    }

    public Optional<Loop> loop() {
        return loops.stream().map(ActiveLoop::loop).findFirst();
    }

    /** Whether it heals, but only after a time that users would call an outage of its own. */
    boolean isSlowToHeal() {
        return recoverySeconds > MAX_RECOVERY_SECONDS;
    }
}
