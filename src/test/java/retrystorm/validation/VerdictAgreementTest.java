package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Sets each verdict beside the same run left for twenty times as long, which is judged from its raw counts alone. */
class VerdictAgreementTest {
    private static final int TIMES = 20;

    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int SYSTEMS = Cases.FULL ? 500 : 6;

    private record Outcome(int seed, Summary summary, double lost, boolean draining) {
        boolean agrees() {
            return switch (summary.verdict()) {
                case STEADY, RECOVERED -> lost <= 0.05;
                case RECOVERING ->
                    lost <= 0.05
                            || (draining
                                    && summary.judgement().prognosis().healsIn()
                                            > (TIMES / 2.0 - 1) * Time.seconds(summary.at()));
                case STUCK, OVERLOADED -> lost > 0.05;
                case IMPAIRED -> lost > 0.01;
            };
        }

        @Override
        public String toString() {
            return "System " + seed + " later loses " + Words.percent(lost) + ". " + Verdicts.sentence(summary);
        }
    }

    @Test
    void theVerdictForetellsTheLongRun() {
        List<Outcome> outcomes = IntStream.range(FIRST, FIRST + SYSTEMS)
                .parallel()
                .mapToObj(VerdictAgreementTest::outcome)
                .toList();
        List<Outcome> wrong =
                outcomes.stream().filter(outcome -> !outcome.agrees()).toList();
        System.out.println(outcomes.stream()
                        .collect(Collectors.groupingBy(
                                outcome -> outcome.summary().verdict(), TreeMap::new, Collectors.counting()))
                + ": " + (SYSTEMS - wrong.size()) + " of " + SYSTEMS + " agree.");
        wrong.forEach(System.out::println);

        assertThat(wrong).hasSizeLessThanOrEqualTo((int) Math.ceil(0.02 * SYSTEMS));
    }

    private static Outcome outcome(int seed) {
        Scenario scenario = Cases.yaml(RandomSystems.yaml(seed));
        Summary summary = Run.of(scenario);
        Run longer = new Run(scenario.withDuration(TIMES * scenario.duration()));
        // A storm that has queued fifty thousand requests or made ten million attempts, and is still growing, has been
        // seen out.
        boolean runaway = false;
        double before = 0;
        Reading half = null;
        for (int part = 1; part <= TIMES && !runaway; part++) {
            Reading totals = longer.advanceTo(part * scenario.duration()).totals();
            runaway = longer.hitSizeLimit()
                    || (part > 1
                            && backlog(totals) > 1.2 * before
                            && (backlog(totals) > 50_000 || totals.sum(Metric.ATTEMPTS) > 1e7));
            before = backlog(totals);
            half = part == TIMES / 2 ? totals : half;
        }
        if (runaway) {
            return new Outcome(seed, summary, 1, false);
        }
        Reading from = half;
        Reading to = longer.totals();
        double lost = scenario.groupsAndQueues().stream()
                .mapToDouble(group -> lost(scenario, group, from, to))
                .max()
                .orElseThrow();
        return new Outcome(seed, summary, lost, backlog(to) < backlog(from));
    }

    /** Over the second half of the long run. */
    private static double lost(Scenario scenario, Owner group, Reading from, Reading to) {
        ToDoubleFunction<Metric> more = metric -> to.get(group, metric) - from.get(group, metric);
        double started = more.applyAsDouble(group.isQueue() ? Metric.JOBS_ADDED : Metric.STARTED);
        double served = group.isQueue()
                ? more.applyAsDouble(Metric.JOBS_DONE) - more.applyAsDouble(Metric.JOBS_LATE)
                : more.applyAsDouble(Metric.SUCCEEDED);
        if (more.applyAsDouble(group.isQueue() ? Metric.JOBS_UNFINISHED : Metric.UNFINISHED) > 3 * Math.sqrt(started)) {
            // Waits grow without end.
            return 1;
        }
        Settings own = scenario.settings(group);
        // Clients who wait their turn lose nothing by failing to ask, so their pauses show how long they were kept
        // waiting.
        double pausing = started
                * own.get(ClientParameters.THINK)
                / own.get(ClientParameters.COUNT)
                / (TIMES / 2.0 * Time.seconds(scenario.duration()));
        // One who waits for ever for an answer never asks again.
        double hung =
                ClientParameters.closedLoop(own) ? to.get(group, Metric.STRANDED) / own.get(ClientParameters.COUNT) : 0;
        return Math.max(Math.max(hung, 1 - served / Math.max(1, started)), pausing < 0.5 ? 1 - pausing : 0);
    }

    private static double backlog(Reading totals) {
        return totals.sum(Metric.QUEUED) + totals.sum(Metric.UNFINISHED) + totals.sum(Metric.JOBS_UNFINISHED);
    }
}
