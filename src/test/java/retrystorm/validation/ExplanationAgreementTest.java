package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Loop;

/**
 * Sets the loop that is named beside much longer runs. Their cuts are written out here afresh, and they are judged from
 * their raw counts alone.
 */
class ExplanationAgreementTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int OUTAGES = Integer.getInteger("outages", Cases.FULL ? 200 : 4);
    private static final int MINUTES = 30;
    private static final int MINUTES_WHILE_DRAINING = 600;

    private record Outage(int seed, Summary summary) {
        List<Loop> named() {
            return loopsOf(summary);
        }

        @Override
        public String toString() {
            return "System " + seed + ". " + Verdicts.sentence(summary);
        }
    }

    @Test
    void theNamedLoopIsOneWhoseCutEndsTheOutageAndNoneIsMissed() {
        List<Outage> outages = outages(OUTAGES);
        List<Outage> wrong =
                outages.parallelStream().filter(outage -> !agrees(outage)).toList();

        System.out.println(outages.stream()
                        .collect(Collectors.groupingBy(
                                outage -> outage.named().toString(), TreeMap::new, Collectors.counting()))
                + ": " + (OUTAGES - wrong.size()) + " of " + OUTAGES + " agree.");
        wrong.forEach(System.out::println);
        assertThat(outages).anyMatch(outage -> !outage.named().isEmpty());
        assertThat(wrong).hasSizeLessThanOrEqualTo((int) (0.02 * OUTAGES));
    }

    @Test
    @Tag("full")
    void reorderingRenamingAndABystanderChangeNoExplanation() {
        List<Outage> outages = outages(OUTAGES / 4);

        assertThat(changedBy(RandomOutages::reordered, outages)).isEmpty();
        assertThat(changedBy(RandomOutages::withBystander, outages)).isEmpty();
        assertThat(changedBy(RandomOutages::renamed, outages)).isEmpty();
    }

    /** Random numbers are drawn by name. In system 101 chance hides a slow drain, and in 110 it reorders two cuts. */
    @Tag("full")
    @ParameterizedTest
    @ValueSource(ints = {101, 110})
    void chanceDoesNotDecideACloseCall(int seed) {
        RandomOutages system = new RandomOutages(seed);

        assertThat(loopsOf(Cases.explained(Cases.yaml(system.renamed()))))
                .isNotEmpty()
                .isEqualTo(loopsOf(Cases.explained(Cases.yaml(system.yaml()))));
    }

    private static List<String> changedBy(Function<RandomOutages, String> change, List<Outage> outages) {
        List<String> changed = outages.parallelStream()
                .flatMap(outage -> Stream.of(
                                Cases.explained(Cases.yaml(change.apply(new RandomOutages(outage.seed())))))
                        .filter(other ->
                                !other.verdict().heals() && !loopsOf(other).equals(outage.named()))
                        .map(other -> outage + "\n  But changed: " + Verdicts.sentence(other)))
                .toList();
        System.out.println(changed.size() + " of " + outages.size() + " explanations changed.");
        changed.forEach(System.out::println);
        return changed;
    }

    /** The first systems that do not heal by themselves. */
    private static List<Outage> outages(int count) {
        List<Outage> found = new ArrayList<>();
        for (int seed = FIRST; found.size() < count; seed += count) {
            found.addAll(IntStream.range(seed, seed + count)
                    .parallel()
                    .mapToObj(one -> new Outage(one, Cases.explained(Cases.yaml(new RandomOutages(one).yaml()))))
                    .filter(outage -> !outage.summary().verdict().heals()
                            && !outage.summary().hitSizeLimit())
                    .toList());
        }
        return found.subList(0, count);
    }

    /** The loops of the first cause. They are several only where no single cut is enough. */
    private static List<Loop> loopsOf(Summary summary) {
        return summary.explanation().orElseThrow().causes().stream()
                .limit(1)
                .flatMap(cause -> Stream.concat(cause.mechanisms().stream(), cause.successors().stream()))
                .filter(ActiveLoop.class::isInstance)
                .map(mechanism -> ((ActiveLoop) mechanism).loop())
                .toList();
    }

    private static boolean agrees(Outage outage) {
        double uncut = lostInTheEnd(outage.summary(), List.of());
        return outage.named().isEmpty()
                // A warm cache, free handshakes and released workers also add capacity, so they would end outages that
                // are not theirs.
                ? Stream.of(
                                Loop.RETRIES,
                                Loop.HEDGES,
                                Loop.RESTARTS,
                                Loop.HEALTH_CHECKS,
                                Loop.REDELIVERY,
                                Loop.THRASHING)
                        .noneMatch(loop -> uncut > 0.05 && ends(lostInTheEnd(outage.summary(), List.of(loop)), uncut))
                : ends(lostInTheEnd(outage.summary(), outage.named()), uncut);
    }

    private static boolean ends(double lost, double uncut) {
        return lost <= 0.05 || lost <= Math.min(0.15, uncut / 2);
    }

    /** The share of the group's operations that were lost in the last ten minutes of a long run. */
    private static double lostInTheEnd(Summary summary, List<Loop> cuts) {
        Scenario scenario = summary.scenario();
        Owner group = summary.judgement().group();
        List<Assignment<?>> sets = cuts.stream()
                .flatMap(loop -> cut(loop, scenario))
                .<Assignment<?>>map(set ->
                        Address.parse(set.split("=")[0], scenario.owners()).toText(set.split("=")[1]))
                .toList();
        Run run = new Run(scenario.withDuration((MINUTES_WHILE_DRAINING + 1) * Time.MINUTE)
                .withEvent(Event.liveChange(summary.at(), sets)));
        List<Reading> minutes = new ArrayList<>();
        while (minutes.size() < MINUTES || (minutes.size() < MINUTES_WHILE_DRAINING && isDraining(minutes))) {
            minutes.add(
                    run.advanceTo(summary.at() + minutes.size() * Time.MINUTE).totals());
            // A backlog of this size that has grown for three minutes on end has been seen out.
            if (run.hitSizeLimit() || (minutes.size() > 4 && backlog(minutes, 0) > 50_000 && isGrowing(minutes))) {
                // Behind a failover or a warm cache, the group may be served all the same.
                return !run.hitSizeLimit() && isServed(group, minutes) ? 0 : 1;
            }
        }
        Reading from = minutes.get(minutes.size() - 11);
        Reading to = minutes.get(minutes.size() - 1);
        ToDoubleFunction<Metric> more = metric -> to.get(group, metric) - from.get(group, metric);
        double started = more.applyAsDouble(group.isQueue() ? Metric.JOBS_ADDED : Metric.STARTED);
        double served = group.isQueue()
                ? more.applyAsDouble(Metric.JOBS_DONE) - more.applyAsDouble(Metric.JOBS_LATE)
                : more.applyAsDouble(Metric.SUCCEEDED);
        // Clients who wait their turn lose nothing by failing to ask, so their pauses show how long they were kept
        // waiting.
        double pausing = Optional.of(scenario.settings(group))
                .filter(ClientParameters::closedLoop)
                .map(own -> started * own.get(ClientParameters.THINK) / own.get(ClientParameters.COUNT) / 600)
                .orElse(1.0);
        return Math.max(1 - served / Math.max(1, started), pausing < 0.5 ? 1 - pausing : 0);
    }

    private static Stream<String> cut(Loop loop, Scenario scenario) {
        return switch (loop) {
            case RETRIES -> Stream.of("retry.when=[]");
            case HEDGES -> Stream.of("hedge.after=never");
            case COLD_CACHE -> Stream.of("cache.warm=true");
            case RECONNECTS -> Stream.of("connection.setup=0s");
            case RESTARTS -> Stream.concat(Stream.of("crash-at=unlimited"), patientChecks(scenario, "restart"));
            case HEALTH_CHECKS -> patientChecks(scenario, "remove");
            case REDELIVERY -> scenario.owners(Scope.QUEUES).stream().map(queue -> queue.path() + ".deliveries=1");
            case THRASHING -> Stream.of("thrash.above=unlimited");
            case DEADLOCK ->
                scenario.owners(Scope.CALLS).stream()
                        .filter(site -> site.name().equals(site.callee()))
                        .map(site -> site.path() + ".async=true");
        };
    }

    private static Stream<String> patientChecks(Scenario scenario, String action) {
        return scenario.owners(Scope.SERVICES).stream()
                .filter(service -> scenario.settings(service)
                        .print(ReplicaParameters.HEALTH_ACTION)
                        .equals(action))
                .map(service -> service.path() + ".health.timeout=never");
    }

    /** Also while the ten minutes that are measured still include the end of a drain. */
    private static boolean isDraining(List<Reading> minutes) {
        return backlog(minutes, 11) - backlog(minutes, 0) > 100;
    }

    private static boolean isServed(Owner group, List<Reading> minutes) {
        ToDoubleFunction<Metric> more =
                metric -> minutes.get(minutes.size() - 1).get(group, metric)
                        - minutes.get(minutes.size() - 4).get(group, metric);
        return !group.isQueue() && more.applyAsDouble(Metric.SUCCEEDED) > 0.95 * more.applyAsDouble(Metric.STARTED);
    }

    private static boolean isGrowing(List<Reading> minutes) {
        return IntStream.range(0, 3).allMatch(ago -> backlog(minutes, ago) > backlog(minutes, ago + 1));
    }

    private static double backlog(List<Reading> minutes, int ago) {
        Reading totals = minutes.get(minutes.size() - 1 - ago);
        return totals.sum(Metric.QUEUED) + totals.sum(Metric.UNFINISHED) + totals.sum(Metric.JOBS_UNFINISHED);
    }
}
