package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.ScaleModel;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Demand;
import retrystorm.verdict.Loop;

/** Holds costly connections to cases worked by hand, to their closed form, and to an independent implementation. */
class ConnectionsTest {
    private static final Owner SITE = Owner.call("users", "api");
    private static final Owner API = Owner.service("api");

    /** One request a second, from 0 s to 9 s. */
    private static final String STEADY = """
            duration: 9.9s
            clients:
              users: {rate: 1/s, arrivals: even, calls: {api: {timeout: 500ms, connection: {setup: 100ms}}}}
            services:
              api: {workers: 4, time: 10ms, variation: 0}
            events: [%s]
            """;

    private static final String IDLE_CROWD = """
            duration: 3s
            clients:
              users: {count: %d, calls: {api: {connection: {setup: 1ms, keep: %d, reconnect: true}}}}
            services:
              api: {replicas: 4, workers: unlimited, time: 1ms}
            events: [{at: 1s, for: 1s, set: {api.state: down, api.affected: 1}}]
            """;

    @ParameterizedTest(name = "{0} {1} from {2}: {3}")
    @CsvFileSource(resources = "/cases/connections.tsv", delimiter = '\t', numLinesToSkip = 1)
    void rowHolds(String file, String sets, String from, String field, String low, String high) {
        assumeTrue(Cases.FULL || from.equals("0s"), "Runs that stay stuck take long to explain.");
        new ExpectedResultsTest().rowHolds(file, sets, from, field, low, high);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing fails                    |                                                                              | 0
            a timeout closes it              | {at: 2s, for: 0.9s, set: {api.state: stalled}}                               | 1
            a worker's error keeps it        | {at: 2s, for: 3s, set: {api.errors: 100%}}                                   | 0
            a rejection keeps an old one     | {at: 2s, for: 3s, set: {api.admit: 0%}}                                      | 0
            a rejection closes a new one     | {at: 1.5s, for: 0.1s, set: {api.state: down}}, {at: 2s, for: 3s, set: {api.admit: 0%}} | 4
            a lost reply closes it           | {at: 2s, for: 3s, set: {network.reply-loss: 100%}}                           | 3
            each lost request closes its own | {at: 1.5s, for: 3s, set: {api.state: down}}                                  | 4
            keeping none closes the idle one | {at: 4.5s, set: {connection.keep: 0}}                                        | 5
            dropping closes all that are idle | {at: 1.5s, for: 2s, set: {connection.lost: 100%}}                           | 3
            free ones are not counted        | {at: 1.5s, set: {connection.setup: 0s, api.state: down}}                     | 0
            """)
    void opensAConnectionOnlyAfterOneHasClosed(String story, @Nullable String events, int opened) {
        assertThat(totals(Cases.yaml(STEADY.formatted(events == null ? "" : events)))
                        .get(SITE, Metric.CONNECTIONS))
                .as(story)
                .isEqualTo(opened);
    }

    @Test
    void aHandshakeIsSlowedWithTheRestOfTheWork() {
        Scenario scenario = Cases.yaml(STEADY.formatted(""), "connection.keep=0", "slowdown=2");
        assertThat(Cases.number(Cases.json(scenario), "clients.users.latency_ms.mean"))
                .isCloseTo(222, within(0.01));
    }

    @Test
    void aDroppedHedgeClosesItsConnection() {
        Scenario scenario =
                Cases.yaml(STEADY.formatted(""), "retry.attempts=2", "hedge.after=5ms", "connection.keep=2");
        assertThat(totals(scenario).get(SITE, Metric.CONNECTIONS)).isEqualTo(9);
    }

    @Test
    void anAttemptTakesItsConnectionOnlyOnceItLeavesThePool() {
        Scenario scenario = Cases.yaml(STEADY.formatted("{at: 0.5s, burst: {users: 10}}"), "pool=1");
        assertThat(totals(scenario).get(SITE, Metric.CONNECTIONS)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 5000", "2, 1250", "3, 312.5"})
    void aReplicaTakesItsShareOfConnectionsAndOnlyClientsLeftWithNoneReconnect(int keep, double reconnecting) {
        Reading totals = totals(Cases.yaml(IDLE_CROWD.formatted(20_000, keep)));
        assertThat(totals.get(SITE, Metric.CONNECTIONS_DROPPED)).isCloseTo(5000.0 * keep, withinPercentage(4));
        assertThat(totals.sum(Metric.STARTED)).isCloseTo(reconnecting, within(4 * Math.sqrt(reconnecting)));
    }

    /** A quarter of 1,000 connections close at 20.5 s, and a client that pauses for 40 s on average may not be back by 120 s. */
    @Test
    void oneReplicaOfFourCostsAQuarterOfTheClientsAHandshake() {
        double opened = IntStream.rangeClosed(1, 10)
                .mapToDouble(seed -> totals(Cases.example("reconnect", "connection.reconnect=false")
                                .withSeed(seed))
                        .sum(Metric.CONNECTIONS))
                .average()
                .orElseThrow();
        assertThat(opened).isCloseTo(250 * (1 - StrictMath.exp(-99.5 / 40)), withinPercentage(6));
    }

    /** C is 400 a second and C × t / (t + s) is 100, so traffic 3% to either side of 100 has different fates. */
    @ParameterizedTest
    @CsvSource({"97, true", "103, false", "388, false"})
    void itIsVulnerableOnceTrafficExceedsWhatItCanCarryWithAHandshakeEach(int rate, boolean heals) {
        for (int seed = 1; seed <= (Cases.FULL ? 10 : 1); seed++) {
            Scenario scenario = Cases.example(
                            "handshakes", "rate=" + rate + "/s", "arrivals=even", "count=20", "connection.keep=20")
                    .withSeed(seed)
                    .withDuration(Cases.seconds(300));
            Scenario struck = scenario.withEvent(new Event(
                    Cases.seconds(23),
                    Cases.seconds(3),
                    0,
                    Event.Kind.FAULT,
                    "",
                    scenario.events().get(0).sets(),
                    List.of(),
                    false));
            Run run = new Run(struck).advanceTo(Cases.seconds(20));
            assertThat(run.totals().sum(Metric.FAILED)).isZero();
            run.advanceTo(Cases.seconds(280)).resetStatistics();
            double served = run.advanceTo(Cases.seconds(300)).totals().sum(Metric.SUCCEEDED);
            assertThat(served).isCloseTo(heals ? 20.0 * rate : 0, within(5.0));
        }
    }

    @Test
    void theCapacityThatIsShownFallsToWhatItFinishesInTheStorm() {
        Run run = new Run(Cases.example("handshakes"));
        assertThat(run.advanceTo(Cases.seconds(15)).frame(Traffic.NONE).capacityNow(API))
                .isCloseTo(400, within(1e-9));
        Frame storm = run.advanceTo(Cases.seconds(60)).frame(Traffic.NONE);
        assertThat(storm.service(API).capacity()).isCloseTo(400, within(1e-9));
        assertThat(storm.capacityNow(API)).isCloseTo(storm.rate(API, Metric.COMPLETED, 10), withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 1", "1, 1, 1", "1, 5, 1", "10, 1, 1", "10, 2, 1", "10, 2, 3"})
    void theUsualShareOfNewConnectionsIsThatOfACalmRun(int clients, int keep, int fanOut) {
        Scenario calm = Cases.yaml(
                        STEADY.formatted(""),
                        "arrivals=poisson",
                        "rate=200/s",
                        "timeout=never",
                        "workers=unlimited",
                        "time=50ms",
                        "variation=1",
                        "connection.setup=10ms",
                        "count=" + clients,
                        "connection.keep=" + keep,
                        "fan-out=" + fanOut)
                .withDuration(Cases.seconds(60));
        Reading totals = totals(calm);
        assertThat(Demand.of(calm).newConnectionShare(SITE))
                .isCloseTo(
                        totals.get(SITE, Metric.CONNECTIONS) / totals.get(SITE, Metric.ATTEMPTS),
                        within(fanOut == 1 ? 0.02 : 0.15));
    }

    @Test
    void scalingKeepsEachClientsConnectionsInStepWithItsTraffic() {
        Scenario crowd = ScaleModel.resized(Cases.example("handshakes"), 10);
        assertThat(crowd.settings(SITE)).isEqualTo(Cases.example("handshakes").settings(SITE));
        Scenario one = Cases.example("handshakes", "count=1", "connection.keep=20");
        assertThat(ScaleModel.resized(one, 0.5).settings(SITE).get(ConnectionParameters.KEEP))
                .isEqualTo(10);
        assertThat(ScaleModel.resized(one, 0.01).settings(SITE).get(ConnectionParameters.KEEP))
                .isEqualTo(1);
    }

    @Test
    void tooManyConnectionsAreRefusedWithTheirLine() {
        assertThatThrownBy(() -> Cases.yaml(IDLE_CROWD.formatted(1_000_000, 11)))
                .hasMessageContainingAll("test.yaml", "3", "10,000,000 idle connections");
        assertThatThrownBy(() -> Cases.yaml(STEADY.formatted("{at: 1s, set: {connection.keep: 11}}"), "count=1000000"))
                .hasMessageContaining("10,000,000 idle connections");
    }

    @ParameterizedTest
    @CsvSource({"handshakes", "reconnect", "failover"})
    void eachExampleHasATemptingFixThatFailsAndOthersThatWork(String name) {
        for (int seed = 1; seed <= (Cases.FULL ? 10 : 1); seed++) {
            Scenario example = Cases.example(name).withSeed(seed);
            assertThat(example.switches().stream()
                            .map(fix ->
                                    Run.of(example.withAll(fix.on())).verdict().heals()))
                    .as("seed %d", seed)
                    .containsExactly(false, true, true);
        }
    }

    @Test
    void theLoopIsNamedWhereFreeHandshakesEndTheOutage() {
        assertThat(Cases.explained(Cases.example("handshakes"))
                        .explanation()
                        .orElseThrow()
                        .loops())
                .extracting(ActiveLoop::loop)
                .containsExactly(Loop.RECONNECTS);
    }

    @Test
    void handshakesThatOverloadAServiceFromTheStartAreNoLoop() {
        Summary summary =
                Cases.explained(Cases.example("handshakes", "connection.keep=0").withDuration(Cases.seconds(40)));
        assertThat(summary.verdict().key()).isEqualTo("overloaded");
        assertThat(summary.explanation().orElseThrow().loops()).isEmpty();
    }

    private static Reading totals(Scenario scenario) {
        return new Run(scenario).advanceTo(scenario.duration()).totals();
    }
}
