package retrystorm.run;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import retrystorm.model.Observer;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Scenario;

/**
 * Simulates any scenario up to any moment. It continues its current run if it can, and otherwise starts again, so
 * playing, rewinding, editing and undoing are all the same request.
 */
public final class Seeker {
    /**
     * @param crossing how long a dot takes to cross a lane, in simulated time; 0 for no dots
     */
    public record Target(Scenario scenario, long time, long crossing) {}

    private @Nullable Run run;
    private @Nullable Ending ending;
    private DotSampler dots = new DotSampler();

    /** Does at most {@code steps} of the work, and says whether the target has been reached. */
    @SuppressWarnings("ReferenceEquality") // Only a short cut: comparing whole scenarios takes time.
    public boolean approach(Target target, int steps) {
        if (ending != null
                && target.time() >= ending.frame().now()
                && ending.frame().scenario().equals(target.scenario())) {
            return ending.advance(steps);
        }
        if (run == null
                || run.now() > target.time()
                || (run.scenario() != target.scenario() && !run.adopt(target.scenario()))) {
            if (run != null) {
                run.close();
            }
            run = new Run(target.scenario());
            dots = new DotSampler();
            ending = null;
        }
        dots.setCrossing(target.crossing());
        long dotsFrom = target.crossing() == 0
                ? target.time()
                : target.time() - Math.max(target.crossing(), longestDelay(target.scenario()));
        run.watch(target.crossing() == 0 ? Observer.NONE : dots.lossesOnly());
        if (!run.advance(dotsFrom, steps)) {
            return false;
        }
        run.watch(dots);
        if (!run.advance(target.time(), steps)) {
            return false;
        }
        if (run.now() < target.scenario().duration() && !run.hitSizeLimit()) {
            return true;
        }
        ending = run.end(dots.traffic(run.now()));
        run = null;
        return ending.advance(steps);
    }

    /** Whether the run is at its end, so that only its verdict can still be to come. */
    public boolean isAtTheEnd() {
        return ending != null;
    }

    /** The frame at the moment that has been reached so far. */
    public Frame frame() {
        if (ending != null) {
            return ending.frame();
        }
        Run current = requireNonNull(run, "no target yet");
        return current.frame(dots.traffic(current.now()));
    }

    private static long longestDelay(Scenario scenario) {
        return scenario.settings().values().stream()
                .mapToLong(settings -> settings.nanos(CallParameters.DELAY))
                .max()
                .orElse(0);
    }
}
