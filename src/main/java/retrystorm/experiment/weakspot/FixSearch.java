package retrystorm.experiment.weakspot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import retrystorm.engine.Time;
import retrystorm.experiment.OrdinaryDay;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.Metric;
import retrystorm.run.Ending;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** Tries changes against weak spots. Jobs on several threads may share one. */
final class FixSearch {

    /** The share of users that a change may fail on an ordinary day, beyond those who fail without it. */
    private static final double MAX_EXTRA_FAILED = 0.01;

    /** A trial is abandoned at this many times the normal number of attempts, unless it is still cheap to simulate. */
    private static final double MAX_AMPLIFICATION = 5;

    private static final double CHEAP_ATTEMPTS = 300_000;

    private final Scenario calm;
    private final int seeds;
    private final FixCandidates candidates;
    private final Summary baseline;
    private final Map<Change, Boolean> harmless = Collections.synchronizedMap(new HashMap<>());

    /** @param seeds the number of seeds on which a change must work, counting up from the scenario's own */
    FixSearch(Scenario calm, int seeds, Runner runner) {
        this.seeds = seeds;
        this.calm = calm;
        candidates = new FixCandidates(calm);
        baseline = OrdinaryDay.of(calm, runner);
    }

    /**
     * Returns the finding with the smallest change that works, if any does.
     *
     * @param proven changes that worked against other faults
     * @param limit how many changes there is time to try; as many again may be spent on minimizing the one that works
     */
    Finding findFix(Finding finding, List<Change> proven, int limit, Runner runner) {
        Set<Change> tried = new HashSet<>();
        Predicate<Change> works =
                change -> tried.add(change) && works(change, finding, runner) && isHarmless(change, runner);
        for (Change change : candidates.against(finding, proven, limit)) {
            if (works.test(change)) {
                Change smallest = proven.contains(change) ? change : minimized(change, works, limit);
                return new Finding(finding.fault(), finding.outcome(), Optional.of(smallest), tried.size());
            }
        }
        return new Finding(finding.fault(), finding.outcome(), Optional.empty(), tried.size());
    }

    /** Returns the finding with the first of these changes that works and is no larger than its own change. */
    Finding preferring(List<Change> changes, Finding finding, Runner runner) {
        int size = finding.change().map(Change::size).orElse(Integer.MAX_VALUE);
        return changes.stream()
                .takeWhile(change -> !finding.change().equals(Optional.of(change)))
                .filter(change -> change.size() <= size && works(change, finding, runner))
                .findFirst()
                .map(change ->
                        new Finding(finding.fault(), finding.outcome(), Optional.of(change), finding.tried() + 1))
                .orElse(finding);
    }

    /** Removes half of a change's places at a time, then a quarter, and so on, as long as the change still works. */
    private Change minimized(Change whole, Predicate<Change> works, int limit) {
        Change best = whole;
        int left = limit;
        for (int part = Integer.highestOneBit(whole.places().size() - 1); part > 0; part /= 2) {
            for (int end = best.places().size(); end > 0 && left > 0; end -= part) {
                List<Owner> rest = new ArrayList<>(best.places());
                rest.subList(Math.max(0, end - part), end).clear();
                if (!rest.isEmpty()) {
                    Change less = candidates.withoutIdleFixes(best.at(rest));
                    best = works.test(less) ? less : best;
                    left--;
                }
            }
        }
        return best;
    }

    private boolean works(Change change, Finding finding, Runner runner) {
        Scenario changed = change.applyTo(finding.fault().scenario());
        // The seed that failed is tried first, because it is the likeliest to fail again.
        LongStream all = LongStream.range(0, seeds).map(i -> calm.seed() + i);
        LongStream ordered = LongStream.concat(LongStream.of(finding.outcome().seed()), all);
        return Validator.flaws(changed).isEmpty()
                && ordered.distinct().allMatch(seed -> endsServed(changed.withSeed(seed), runner));
    }

    /**
     * Whether the run has recovered by its end. One that has not is rejected without the further runs of a full
     * verdict.
     */
    private boolean endsServed(Scenario scenario, Runner runner) {
        double maxAttempts =
                MAX_AMPLIFICATION * baseline.totals().sum(Metric.ATTEMPTS) * scenario.duration() / baseline.at();
        Run run = new Run(scenario);
        while (run.now() < scenario.duration()) {
            runner.advance(run, run.now() + Time.SECOND);
            if (run.hitSizeLimit() || run.totals().sum(Metric.ATTEMPTS) > Math.max(CHEAP_ATTEMPTS, maxAttempts)) {
                return false;
            }
        }
        Ending ending = run.end(Traffic.NONE);
        if (!ending.frame().summary().verdict().isHealthy()) {
            return false;
        }
        runner.repeat(ending::advance);
        FaultOutcome outcome = FaultOutcome.of(ending.frame().summary());
        return outcome.verdict().isHealthy() && !outcome.isSlowToHeal();
    }

    private boolean isHarmless(Change change, Runner runner) {
        Boolean known = harmless.get(change);
        if (known != null) {
            return known;
        }
        boolean served = endsServed(change.applyTo(calm), runner);
        if (served) {
            Summary day = runner.finish(change.applyTo(OrdinaryDay.day(calm))).summary();
            served = OrdinaryDay.moreFailed(baseline, day) <= MAX_EXTRA_FAILED;
        }
        harmless.put(change, served);
        return served;
    }
}
