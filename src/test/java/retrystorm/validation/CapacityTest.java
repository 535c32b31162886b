package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.metrics.Recorder;
import retrystorm.model.Simulation;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Address;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.ThrashParameters;
import retrystorm.verdict.Demand;

/** Holds the capacities that are shown, and the formulas for demand, to plain runs of random systems. */
class CapacityTest {
    private static final int REQUESTS = Cases.FULL ? 20_000 : 6000;
    /** Four times the longest time to live, so that caches have settled. */
    private static final double WARM_UP_SECONDS = 40;

    /** A count is taken in this many parts, to find its standard error. */
    private static final int PARTS = 10;

    private static final double STANDARD_ERROR = 0.02;
    /** Workers that start together finish their batches in waves, and a count can be off by one of those. */
    private static final int MIN_WAVES = 25;

    static IntStream seeds() {
        return IntStream.range(0, Cases.FULL ? 200 : 4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCapacityIsWhatTheServiceFinishesWhenSaturated(int seed) {

        LayeredSystem system = new LayeredSystem(seed);
        for (int i = 0; i < system.size; i++) {
            // A capacity depends on the handshakes of whoever calls, so it is read with the callers that will saturate
            // it.
            Run run = new Run(system.loadedAt(i, 0.001)).advanceTo(Time.SECOND);
            Owner service = Owner.service("s" + i);
            double shown = run.frame(Traffic.NONE).capacityNow(service);
            double finished = finishedWhenSaturated(system, i, 3 * shown, REQUESTS / shown);

            assertThat(shown).as("s%d of %s", i, system).isCloseTo(finished, withinPercentage(10));
            assertThat(run.history().rows().get(0).get(service, Metric.CAPACITY_WITH_WAITS))
                    .isCloseTo(shown, withinPercentage(1e-6));
        }
    }

    /** Behind a cache, a service may keep up with far more than it finishes once saturated, so the load rises until it cannot. */
    private static double finishedWhenSaturated(LayeredSystem system, int index, double rate, double seconds) {
        Owner service = Owner.service("s" + index);
        Scenario swamped = system.loadedAt(index, rate, service.name() + ".queue.limit=200");
        Settings own = swamped.settings(service);
        if (!own.isDefault(ThrashParameters.ABOVE)) {
            // Its capacity falls as it fills, so its queue is kept short enough for it to stay well.
            double inProgress = own.get(ServiceParameters.WORKERS) * own.get(BatchParameters.SIZE);
            swamped = swamped.with(new Address<>(service, ServiceParameters.QUEUE_LIMIT)
                    .to(own.get(ThrashParameters.ABOVE) - inProgress));
        }
        Scenario unhedged =
                swamped.with(Address.everywhere(ParallelParameters.HEDGE_AFTER).to(Double.POSITIVE_INFINITY));
        double finished = throughput(swamped, service, seconds);
        if (!unhedged.equals(swamped)) {
            finished = Math.max(finished, throughput(unhedged, service, seconds));
        }
        return finished < 0.9 * rate ? finished : finishedWhenSaturated(system, index, 3 * rate, seconds);
    }

    /** Some systems drift for minutes at a time, so the run is made longer until its parts agree on the mean. */
    private static double throughput(Scenario scenario, Owner service, double seconds) {
        Recorder recorder = new Recorder(scenario.owners());
        Simulation simulation = new Simulation(scenario, recorder);
        double warmUp = Math.max(WARM_UP_SECONDS, seconds / 4);
        simulation.advance(Time.ofSeconds(warmUp), Integer.MAX_VALUE);
        double[] rates = new double[PARTS];
        for (int part = 0; part < PARTS; part++) {
            recorder.resetStatistics();
            simulation.advance(Time.ofSeconds(warmUp + seconds * (part + 1) / PARTS), Integer.MAX_VALUE);
            rates[part] = recorder.totals().get(service, Metric.COMPLETED) * PARTS / seconds;
        }
        double mean = Arrays.stream(rates).average().orElseThrow();
        double squares =
                Arrays.stream(rates).map(rate -> (rate - mean) * (rate - mean)).sum();
        return Math.sqrt(squares / (PARTS - 1) / PARTS) <= STANDARD_ERROR * mean
                ? mean
                : throughput(scenario, service, 4 * seconds);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void firstTriesAndMissesAreThoseOfACalmRun(int seed) {
        LayeredSystem system = new LayeredSystem(seed);
        double rate = 0.4 * Demand.of(system.loadedAt(0, 1)).capacity(Owner.service("s0"));
        Scenario calm = system.loadedAt(0, rate)
                .with(Address.everywhere(ParallelParameters.HEDGE_AFTER).to(Double.POSITIVE_INFINITY));
        // The formula takes look-ups to be independent, but one operation asks for the same key by every path.
        assumeFalse(calm.owners(Scope.CALLS).stream()
                .anyMatch(site -> CacheParameters.isCached(calm.settings(site)) && paths(calm, site.name()) > 1));
        Demand demand = Demand.of(calm);
        double seconds = REQUESTS / rate;

        Reading counts = counts(calm, seconds);

        for (Owner service : calm.owners(Scope.SERVICES)) {
            double arrived = counts.get(service, Metric.ARRIVED);
            assertThat(demand.offered(service) * seconds)
                    .as("%s of %s", service.name(), system)
                    .isCloseTo(arrived, within(0.05 * arrived + 4 * Math.sqrt(arrived + 1)));
        }
        for (Owner site : calm.owners(Scope.CALLS)) {
            if (CacheParameters.isCached(calm.settings(site))) {
                double calls = counts.get(site, Metric.CALLS);
                double lookUps = counts.get(site, Metric.CACHE_HITS) + counts.get(site, Metric.CACHE_MISSES);
                assertThat(demand.missShare(site) * lookUps)
                        .as("%s of %s", site.label(), system)
                        .isCloseTo(calls, within(0.05 * calls + 4 * Math.sqrt(calls + 1)));
            }
        }
    }

    private static int paths(Scenario scenario, String to) {
        return to.equals("users")
                ? 1
                : scenario.owners(Scope.CALLS).stream()
                        .filter(site -> site.callee().equals(to))
                        .mapToInt(site -> paths(scenario, site.name()))
                        .sum();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCapacityNowIsWhatAServiceFinishesInAReconnectStorm(int seed) {

        LayeredSystem system = new LayeredSystem(seed);
        Owner last = Owner.service("s" + (system.size - 1));
        Scenario idle = system.loadedAt(system.size - 1, 1);
        Settings own = idle.settings(last);
        int setupMillis = 1 + seed % 80;
        // This figure only sets the load and the length of the run.
        double expected = Capacity.ofOneReplica(own, setupMillis / 1000.0) * own.get(ReplicaParameters.REPLICAS);
        double wave = Capacity.workers(own) * own.get(BatchParameters.SIZE);
        double seconds = Math.ceil(Math.max(REQUESTS, MIN_WAVES * wave) / expected);
        double rate = Math.min(1.5 * Demand.of(idle).capacity(last), 3 * expected);
        Run run = new Run(system.loadedAt(
                system.size - 1, rate, "timeout=1ms", "connection.setup=" + setupMillis + "ms", "queue.limit=200"));
        run.advanceTo(Time.ofSeconds(seconds)).resetStatistics();
        Frame frame = run.advanceTo(Time.ofSeconds(3 * seconds)).frame(Traffic.NONE);
        double finished = frame.total(last, Metric.COMPLETED) / (2 * seconds);
        assertThat(finished).as("saturated").isLessThan(0.9 * rate);
        assertThat(frame.capacityNow(last)).as("%s", system).isCloseTo(finished, withinPercentage(10));
        assertThat(run.history().recentMean(1).orElseThrow().get(last, Metric.CAPACITY_NOW_WITH_WAITS))
                .isCloseTo(finished, withinPercentage(10));
    }

    private static Reading counts(Scenario scenario, double seconds) {
        Recorder recorder = new Recorder(scenario.owners());
        Simulation simulation = new Simulation(scenario, recorder);
        double warmUp = Math.max(WARM_UP_SECONDS, seconds / 4);
        simulation.advance(Time.ofSeconds(warmUp), Integer.MAX_VALUE);
        recorder.resetStatistics();
        simulation.advance(Time.ofSeconds(warmUp + seconds), Integer.MAX_VALUE);
        return recorder.totals();
    }
}
