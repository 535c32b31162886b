package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** The largest fleets and caches, and files that push on them. Maven runs these in a heap of 256 MB. */
@Tag("small-heap")
class LargeSystemsTest {
    private static final String SYSTEM = """
            duration: 10s
            clients: {users: {rate: 5000/s, calls: {api: {}}}}
            services: {api: {replicas: 1000, time: 100ms}}
            events: [%s]
            """;

    private static Scenario system(String events, String overrides) {
        return Cases.yaml(SYSTEM.formatted(events), overrides.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"round-robin", "random", "two-choices", "least-busy"})
    void aThousandReplicasServeEveryoneBehindAMillionKeys(String balancer) {
        Summary run = Run.of(system("", "cache.keys=1000000 cache.ttl=1ms health.interval=1s balancer=" + balancer));

        assertThat(run.verdict()).isEqualTo(Verdict.STEADY);
        assertThat(run.totals().sum(Metric.COMPLETED)).isCloseTo(49_000, withinPercentage(3));
    }

    @Test
    void aMillionJobsWaitAndAreThenDone() {
        Run run = new Run(Cases.yaml("""
                duration: 20s
                clients: {users: {rate: 100000/s, arrivals: even, writes: 100%, calls: {jobs: {}}}}
                services: {worker: {workers: unlimited, time: 1ms}}
                queues: {jobs: {consumers: 1000, paused: true, calls: {worker: {}}}}
                events: [{at: 10s, set: {rate: 0}}, {at: 11s, set: {paused: false}}]
                """));

        assertThat(run.advanceTo(11 * Time.SECOND).totals().sum(Metric.JOBS_WAITING))
                .isEqualTo(1_000_000);
        assertThat(run.advanceTo(Time.NEVER).totals().sum(Metric.JOBS_DONE)).isEqualTo(1_000_000);
    }

    @Test
    void aMillionClientsStayConnectedAndATenthOfThemReconnectAtOnce() {
        Run run = new Run(system(
                        "{at: 1s, set: {affected: 100, state: down}}",
                        "rate=0 think=1000s count=1000000 connection.setup=1ms connection.reconnect=true"))
                .advanceTo(Time.NEVER);
        assertThat(run.hitSizeLimit()).isFalse();
        assertThat(run.totals().sum(Metric.CONNECTIONS_DROPPED)).isCloseTo(100_000, withinPercentage(2));
        assertThat(run.totals().sum(Metric.STARTED)).isCloseTo(110_000, withinPercentage(2));
    }

    @Test
    void replicasAndKeysRampToTheirLimitsWithNoFlush() {
        Run run = new Run(system(
                        "{at: 0s, over: 5s, set: {replicas: 1000, cache.keys: 1000000}}",
                        "replicas=1 workers=10 startup=0s cache.keys=10 cache.skew=10 cache.ttl=1000h"))
                .advanceTo(Time.NEVER);

        assertThat(run.totals().sum(Metric.IN_ROTATION)).isEqualTo(1000);
        assertThat(run.totals().sum(Metric.CACHE_MISSES)).isZero();
    }

    @Tag("full")
    @Test
    void aFleetThatIsRetiredOverAndOverWithWorkInHandOutgrowsTheSimulator() {
        StringBuilder events = new StringBuilder();
        for (int i = 0; i < 1000; i++) {
            events.append("{at: %dms, for: 1ms, set: {replicas: 1}},".formatted(10 * i));
        }
        Run run = new Run(system(events.toString(), "rate=100000 startup=0s time=1h")).advanceTo(Time.NEVER);

        assertThat(run.hitSizeLimit()).isTrue();
    }

    @Test
    void fanOutsWithinFanOutsOutgrowItEvenIfAllAreHits() {
        Run run = new Run(Cases.yaml("""
                duration: 10s
                clients: {users: {rate: 100/s, calls: {web: {fan-out: 1000}}}}
                services:
                  web: {workers: unlimited, calls: {db: {fan-out: 1000, cache: {keys: 10, ttl: 1000h}}}}
                  db: {}
                """)).advanceTo(Time.NEVER);

        assertThat(run.hitSizeLimit()).isTrue();
    }

    /** The window draws between slices, so one must not hold a hundred rounds of checks. */
    @Test
    void aCheckOfAThousandReplicasCountsAsAThousandSteps() {
        Run run = new Run(system("", "rate=0 health.interval=10ms"));
        run.advance(Time.NEVER, 10_000);

        assertThat(run.now()).isBetween(50 * Time.MILLISECOND, 100 * Time.MILLISECOND);
    }

    @Test
    void aWriteCanGoAsDeepAsAServiceCallsItself() {
        Run run = new Run(Cases.yaml("""
                duration: 100s
                clients: {users: {writes: 100%, calls: {api: {}}}}
                services: {api: {workers: unlimited, time: 1ms, variation: 0, calls: {api: {share: 99.9999%}}}}
                events: [{at: 0s, burst: {users: 1}}]
                """)).advanceTo(30 * Time.SECOND);

        assertThat(run.totals().sum(Metric.PRESENT)).isEqualTo(15_000);
    }
}
