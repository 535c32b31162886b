package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.guard.RateLimit;
import retrystorm.metrics.Metric;
import retrystorm.param.Settings;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ThrashParameters;
import retrystorm.scenario.edit.ScaleModel;
import retrystorm.verdict.Demand;

/** Holds thrashing, batches and rate limits to runs that were worked by hand, and to their closed forms. */
class ServiceMechanismsTest {
    private static final Owner API = Owner.service("api");
    private static final Owner USERS = Owner.clients("users");

    private static Scenario burst(int operations, String service, String... overrides) {
        return Cases.yaml("""
                duration: 20s
                clients: {users: {calls: {api: {network.delay: 1ms}}}}
                services: {api: {time: 100ms, variation: 0, %s}}
                events: [{at: 1s, burst: {users: %d}}]
                """.formatted(service, operations), overrides);
    }

    private static Scenario steady(double rate, String service, String events) {
        return Cases.yaml("""
                duration: 400s
                clients: {users: {rate: %s/s, calls: {api: {}}}}
                services: {api: {time: 100ms, variation: 0.3, %s}}
                events: [%s]
                """.formatted(rate, service, events));
    }

    private static Frame at(Scenario scenario, double seconds) {
        return new Run(scenario).advanceTo(Cases.seconds(seconds)).frame(Traffic.NONE);
    }

    private static double finished(Scenario scenario, int from, int to) {
        Run run = new Run(scenario).advanceTo(Cases.seconds(from));
        run.resetStatistics();
        return run.advanceTo(Cases.seconds(to)).totals().get(API, Metric.COMPLETED) / (to - from);
    }

    /** Each last answer comes 2 ms after the work, for the network. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # The first starts alone. The others start while 4, 3, 2 and 1 are held.
            5 | thrash: {above: 2}                                         |  652 | 0
            5 | thrash: {above: 2, most: 1.5}                              |  602 | 0
            5 | thrash: {above: 2}, slowdown: 2                            | 1302 | 0
            # A full batch goes at once, and the one that is left has waited long enough by then.
            5 | batch: {size: 4, wait: 50ms, each: 10ms}                   |  232 | 2
            5 | batch: {size: 4, wait: 1s, each: 10ms}                     | 1102 | 2
            5 | batch: {size: 4, wait: 50ms, each: 10ms}, workers: 2       |  152 | 2
            3 | batch: {size: 4, wait: 50ms, each: 10ms}                   |  172 | 1
            5 | batch: {size: 4, each: 10ms}                               |  232 | 2
            5 | batch: {size: 4, wait: 50ms, each: 10ms}, queue.limit: 2   |  162 | 1
            5 | batch: {size: 4, wait: 50ms}, queue.limit: 0               |  152 | 1
            4 | batch: {size: 4, wait: 1s, each: 10ms}, thrash: {above: 2} |  262 | 1
            """)
    void aBurstEndsWhenItShouldByHand(int operations, String service, double millis, int batches) {
        JsonObject json = Cases.json(burst(operations, service));
        assertThat(Cases.number(json, "clients.users.latency_ms.max")).isCloseTo(millis, within(0.01));
        assertThat(Cases.number(json, "services.api.batches")).isEqualTo(batches);
        assertThat(Cases.number(json, "services.api.present")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "state: down",
                "state: stalled",
                "batch.size: 1",
                "batch.wait: 0s",
                "replicas: 1",
                "queue.max-wait: 10ms",
                "crash-at: 5",
                "rate-limit.rate: 5/s"
            })
    void noRequestIsMislaidWhenSettingsChangeUnderABatch(String change) {
        Frame end = at(
                steady(
                        60,
                        "replicas: 2, workers: 2, startup: 1s, batch: {size: 8, wait: 300ms, each: 5ms}",
                        "{at: 3s, for: 2s, set: {api." + change + "}}, {at: 10s, set: {users.rate: 0}}"),
                30);
        assertThat(end.total(API, Metric.PRESENT)).isZero();
        assertThat(end.total(USERS, Metric.UNFINISHED)).isZero();
        assertThat(end.snapshot().service(API).busy()).isZero();
    }

    @Test
    void aBucketStartsFullRefillsAndRejectsAtNoCost() {
        Frame end = at(Cases.yaml("""
                duration: 20s
                clients: {users: {calls: {api: {}}}}
                services: {api: {replicas: 3, queue.limit: 99, reject-cost: 50ms, rate-limit: {rate: 2/s, burst: 5}}}
                events:
                  - {at: 0s, burst: {users: 9}}
                  - {at: 1s, burst: {users: 9}}
                  - {at: 10s, burst: {users: 9}}
                """), 10.5);
        assertThat(end.total(API, Metric.COMPLETED)).isEqualTo(5 + 2 + 5);
        assertThat(end.total(API, Metric.REJECTED)).isEqualTo(15).isEqualTo(end.total(API, Metric.RATE_LIMITED));
        assertThat(end.total(API, Metric.REJECTING)).isZero();
    }

    @Test
    void aRateLimitAsksForItsRetryAfter() {
        Scenario scenario = burst(
                2,
                "retry-after: 3s, rate-limit: {rate: 1/s, burst: 1}",
                "retry.attempts=2",
                CallParameters.HONOR_RETRY_AFTER.key() + "=true");
        assertThat(Cases.number(Cases.json(scenario), "clients.users.latency_ms.max"))
                .isCloseTo(3104, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"1, 16, 5", "3, 4, 20", "2, 50, 0"})
    void fullBatchesGiveTheirClosedForm(int workers, int size, int each) {
        double expected = workers * size / (0.1 + each / 1000.0 * (size - 1));
        Scenario scenario = steady(
                Math.rint(1.5 * expected),
                "workers: %d, queue.limit: 500, batch: {size: %d, each: %dms}".formatted(workers, size, each),
                "");
        assertThat(finished(scenario, 10, 110)).isCloseTo(expected, withinPercentage(3));
        assertThat(Demand.of(scenario).capacity(API)).isCloseTo(expected, withinPercentage(1e-6));
    }

    /** With capacity 1,000 a second and traffic 700, it tips at 5,000 × 1,000 / 700 = 7,143 requests. */
    @ParameterizedTest
    @CsvSource({"0.97, false", "1.03, true"})
    void thrashingTipsAtItsClosedForm(double share, boolean tips) {
        Scenario scenario = steady(
                700,
                "workers: 100, thrash: {above: 5000, most: 2}",
                "{at: 0s, burst: {users: " + Math.round(share * 7143) + "}}");
        for (int seed = 1; seed <= (Cases.FULL ? 10 : 1); seed++) {
            assertThat(at(scenario.withSeed(seed), 100).total(API, Metric.PRESENT) > 7143)
                    .isEqualTo(tips);
        }
    }

    @ParameterizedTest
    @CsvSource({"48.5, true", "51.5, false"})
    void aTippedServiceFinishesItsCapacityOverMostAndHealsOnlyBelowThat(double rate, boolean drains) {
        Scenario scenario = steady(rate, "workers: 10, thrash: {above: 100, most: 2}", "{at: 0s, burst: {users: 3000}}")
                .withDuration(Cases.seconds(1000));
        Frame late = at(scenario, 1000);
        assertThat(late.total(API, Metric.COMPLETED) / 1000).isCloseTo(50, withinPercentage(3));
        assertThat(late.capacityNow(API)).isCloseTo(50, withinPercentage(1e-6));
        assertThat(late.total(API, Metric.PRESENT) < 3000).isEqualTo(drains);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "workers: 10, queue.limit: 290, thrash: {above: 100}",
                "workers: 40, queue.limit: 0, thrash: {above: 10}",
                "workers: 4, replicas: 3, queue.limit: 80, thrash: {above: 20, most: 3}",
                "queue.limit: 5, batch: {size: 16, wait: 10ms, each: 5ms}",
                "queue.limit: 5, batch: {size: 16, wait: 500ms, each: 5ms}",
                "workers: 4, queue.limit: 99, contention: 20ms, batch: {size: 4, each: 5ms}",
                "workers: 2, queue.limit: 200, batch: {size: 8}, thrash: {above: 100}"
            })
    void theCapacityShownNowIsWhatASwampedServiceFinishes(String service) {
        Scenario scenario = steady(600, service, "");
        Frame frame = at(scenario, 20);
        double finished = finished(scenario, 10, 70);
        assertThat(frame.capacityNow(API)).isCloseTo(finished, withinPercentage(6));
        assertThat(frame.history().rows().get(19).get(API, Metric.CAPACITY_NOW_WITH_WAITS))
                .isCloseTo(finished, withinPercentage(6));
    }

    @Test
    void aCallerWhoseFanOutSharesOneBatchWaitsForOnlyOneDraw() {
        Scenario scenario = Cases.yaml("""
                duration: 400s
                clients: {users: {rate: 60/s, calls: {api: {}}}}
                services:
                  api: {workers: 5, time: 10ms, queue.limit: 50, calls: {model: {fan-out: 4}}}
                  model: {workers: 11, time: 120ms, batch: {size: 16, wait: 20ms}}
                """);
        assertThat(Demand.of(scenario).capacity(API)).isCloseTo(finished(scenario, 10, 300), withinPercentage(6));
    }

    @Test
    void scalingKeepsTheTippingPointAndTheLimitsInProportion() {
        Settings scaled = ScaleModel.resized(
                        steady(70, "workers: 10, thrash.above: 100, batch.size: 4, rate-limit.rate: 90/s", ""), 3)
                .settings(API);
        assertThat(Stream.of(
                                ThrashParameters.ABOVE,
                                ThrashParameters.MOST,
                                BatchParameters.SIZE,
                                RateLimit.RATE,
                                RateLimit.BURST)
                        .map(scaled::get))
                .containsExactly(300.0, 10.0, 4.0, 270.0, 30.0);
        assertThat(ScaleModel.resized(steady(70, "workers: 10", ""), 3)
                        .settings(API)
                        .isDefault(RateLimit.BURST))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            batch.size: 4, calls: {db: {}} | a service that batches makes no calls
            batch.size: 0                  | too small
            batch: {size: 4, wait: 50}     | has no unit
            thrash: {above: 9, most: 0.5}  | too small
            rate-limit: {burst: 2.5}       | not a whole number
            rate-limit: 100/s              | rate-limit: {rate:
            """)
    void aBadValueGetsItsFileLineAndCause(String service, String cause) {
        assertThatThrownBy(() ->
                        Cases.yaml("duration: 9s\nclients: {users: {calls: {api: {}}}}\nservices:\n  db: {}\n  api: {"
                                + service + "}\n"))
                .hasMessageContaining("test.yaml, line 5")
                .hasMessageContaining(cause);
    }

    @Test
    void noEventCanMakeACallerBatch() {
        assertThatThrownBy(() -> Cases.yaml("""
                duration: 9s
                clients: {users: {calls: {api: {}}}}
                services: {api: {calls: {db: {}}}, db: {}}
                events: [{at: 5s, set: {batch.size: 4}}]
                """))
                .hasMessageContaining("test.yaml, line 4")
                .hasMessageContaining("api works in batches");
    }
}
