package retrystorm.run;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.FreshStartWatch;
import retrystorm.verdict.Judge;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Prognosis;
import retrystorm.verdict.RecoveryWatch;
import retrystorm.verdict.Trials;

/**
 * Makes the further runs that a verdict needs, a slice at a time. One of them continues the original run, so the caller
 * must not use that again. The judge is asked after each further run, until it needs no more.
 */
public final class Ending {
    private final Run run;
    private final Frame last;
    private final Map<Scenario, Map<Owner, Double>> freshStarts = new HashMap<>();
    private @Nullable RecoveryWatch recoveryWatch;
    private @Nullable IntPredicate pendingTrial;
    private @Nullable Frame judged;

    Ending(Run run, Frame last) {
        this.run = run;
        this.last = last;
    }

    /** Does at most about {@code steps} of the work, and says whether the verdict is in. */
    public boolean advance(int steps) {
        while (judged == null) {
            if (pendingTrial == null) {
                Summary summary = last.summary();
                Judgement judgement = summary.hitSizeLimit()
                        ? summary.judgement()
                        : Judge.judge(summary.diagnosis(), last.snapshot(), new CachedTrials());
                judged = pendingTrial == null ? last.judged(judgement) : null;
            } else if (pendingTrial.test(steps)) {
                pendingTrial = null;
            } else {
                return false;
            }
        }
        run.close();
        return true;
    }

    /** Does all that is left of the work. */
    public Frame finish() {
        boolean finished = false;
        while (!finished) {
            finished = advance(Integer.MAX_VALUE);
        }
        return frame();
    }

    /** The run's last frame. It has {@link Frame#ended} once the verdict is in. */
    public Frame frame() {
        return judged == null ? last : judged;
    }

    /** Answers from the trials that have finished, and schedules the first one that is missing. */
    private final class CachedTrials implements Trials {
        @Override
        public Prognosis leftAlone(Owner group) {
            Optional<Prognosis> known = recoveryWatch == null ? Optional.empty() : recoveryWatch.of(group);
            if (known.isEmpty() && pendingTrial == null) {
                RecoveryWatch watch = recoveryWatch == null ? run.leaveAlone() : recoveryWatch;
                recoveryWatch = watch;
                pendingTrial = steps -> run.advanceUntilKnown(watch, group, steps);
            }
            return known.orElse(Prognosis.UNKNOWN);
        }

        @Override
        public Map<Owner, Double> lossFromFreshStart(Scenario scenario) {
            if (!freshStarts.containsKey(scenario) && pendingTrial == null) {
                Run fresh = new Run(scenario);
                FreshStartWatch watch = fresh.watchFreshStart();
                pendingTrial = steps -> {
                    boolean finished = fresh.advanceUntil(watch::hasSeenEnough, steps);
                    if (finished) {
                        freshStarts.put(scenario, watch.lostByGroup());
                        fresh.close();
                    }
                    return finished;
                };
            }
            return freshStarts.getOrDefault(scenario, Map.of());
        }
    }
}
