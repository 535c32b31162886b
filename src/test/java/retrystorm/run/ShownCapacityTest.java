package retrystorm.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Demand;
import retrystorm.verdict.Verdict;

class ShownCapacityTest {
    private static final Owner API = Owner.service("api");
    private static final Owner DB = Owner.service("db");

    private static final String LAYERS = """
            duration: 40s
            clients:
              users: {rate: 100/s, calls: {api: {}}}
            services:
              api: {workers: 100, time: 8ms, calls: {db: {}}}
              db: {workers: 10, time: 50ms}
            """;

    @Test
    void aWorkerWaitsForTheSlowestOfParallelCalls() {
        Summary summary = Run.of(Cases.yaml("""
                duration: 60s
                clients:
                  users: {rate: 40/s, calls: {api: {timeout: 2s}}}
                services:
                  api: {workers: 8, time: 1ms, calls: {a: {}, b: {parallel: true}, c: {parallel: true}}}
                  a: {workers: 50, time: 150ms}
                  b: {workers: 50, time: 150ms}
                  c: {workers: 50, time: 150ms}
                """));

        assertThat(summary.verdict()).isEqualTo(Verdict.OVERLOADED);
        // The slowest of three exponential times takes 1 + 1/2 + 1/3 of their mean.
        assertThat(summary.diagnosis().demand().capacity(API))
                .isCloseTo(8 / (0.003 + 0.150 * 11 / 6), withinPercentage(4));
    }

    @Test
    void contentionCountsOnTheStageAndTheChartAlike() {
        Frame frame = at(Cases.yaml("""
                duration: 120s
                clients:
                  users: {rate: 200/s, calls: {api: {timeout: 2s, retry: {attempts: 2}}}}
                services:
                  api: {workers: 1000, time: 20ms, variation: 0.3, contention: 4.5ms}
                events:
                  - {at: 20s, for: 3s, set: {api.state: stalled}}
                """), 63);
        double finished = frame.rate(API, Metric.COMPLETED, 10);

        assertThat(frame.capacityNow(API)).isCloseTo(finished, withinPercentage(5));
        assertThat(frame.history().rows().get(62).get(API, Metric.CAPACITY_NOW_WITH_WAITS))
                .isCloseTo(finished, withinPercentage(5));
        assertThat(frame.rate(API, Metric.ARRIVED) / frame.capacityNow(API)).isBetween(1.7, 2.0);
    }

    @Test
    void aServiceFinishesNoMoreThanTheOneBeneathIt() {
        assertThat(Demand.of(Cases.yaml(LAYERS)).capacity(API)).isCloseTo(200, withinPercentage(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"100, 100, db", "100, 300, db", "8, 300, db", "8, 150, api", "12, 190, api"})
    void theDeeperOfTwoThatAreTooSmallIsTheBusiest(int workers, int rate, String busiest) {
        Demand demand = Demand.of(Cases.yaml(LAYERS, "api.workers=" + workers, "rate=" + rate + "/s"));

        assertThat(demand.busiest().name()).isEqualTo(busiest);
        assertThat(demand.bottleneck().isOverloaded()).isEqualTo(rate > 100);
    }

    @Test
    void systemsThatDifferOnlyInTheOrderOfTheirCallsAreMeasuredApart() {
        String system = """
                duration: 40s
                clients: {users: {rate: 1/s, calls: {api: {}}}}
                services:
                  api: {workers: 10, time: 1ms, calls: {%s}}
                  quick: {workers: 100, time: 10ms, variation: 0}
                  slow: {workers: 100, time: 1s, variation: 0}
                  beside: {workers: 100, time: 1s, variation: 0}
                """;
        Scenario inTurn = Cases.yaml(system.formatted("quick: {}, beside: {parallel: true}, slow: {}"));
        Scenario together = Cases.yaml(system.formatted("quick: {}, slow: {}, beside: {parallel: true}"));

        assertThat(Demand.of(inTurn).capacity(API)).isCloseTo(5, withinPercentage(5));
        assertThat(Demand.of(together).capacity(API)).isCloseTo(10, withinPercentage(5));
    }

    @Test
    void anAsynchronousCallHoldsNoWorker() {
        assertThat(Demand.of(Cases.yaml(LAYERS, "api.calls.db.async=true")).capacity(API))
                .isCloseTo(12_500, withinPercentage(1e-6));
    }

    @Test
    void capacityNowFallsWhenSlowCallsHoldTheWorkersAndNotByChance() {
        Frame frame = at(Cases.yaml(LAYERS + "events: [{at: 25s, set: {db.slowdown: 4}}]", "api.workers=12"), 35);

        assertThat(frame.capacityNow(API)).isCloseTo(50, withinPercentage(25));
        for (Reading calm : frame.history().rows().subList(0, 25)) {
            assertThat(calm.get(API, Metric.CAPACITY_NOW_WITH_WAITS))
                    .isEqualTo(calm.get(API, Metric.CAPACITY_WITH_WAITS));
        }
    }

    @Test
    void theLatencyChartNamesAServiceOnlyOnItsOwnLine() {
        Frame frame = at(Cases.yaml(LAYERS), 2);

        Chart chart = Plot.LATENCY.chart(frame.scenario(), frame.history(), DB);

        assertThat(chart.caption()).doesNotContain("db");
        assertThat(chart.series())
                .extracting(Series::label)
                .containsExactly("slowest 1% (p99)", "typical (p50)", "db: queue wait (p50)");
    }

    private static Frame at(Scenario scenario, double seconds) {
        return new Run(scenario).advanceTo(Cases.seconds(seconds)).frame(Traffic.NONE);
    }
}
