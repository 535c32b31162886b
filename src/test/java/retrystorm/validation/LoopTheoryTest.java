package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static retrystorm.validation.TheoryTest.agrees;

import com.google.gson.JsonObject;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.files.export.JsonReport;
import retrystorm.metrics.Metric;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;

/** Holds balancers, caches, tails, the throttle and scaling to closed forms. Each prints its figures for the docs. */
class LoopTheoryTest {
    private static final String SYSTEM = """
            duration: 2000s
            clients: {users: {calls: {api: {network: {delay: 10us}}}}}
            services: {api: {workers: unlimited, time: 1s}}
            events: [%s]
            """;
    private static final String LATENCY = "clients.users.latency_ms.";
    private static final String CALL = "calls.users/api.";

    private static Scenario system(String events, String overrides) {
        return Cases.yaml(SYSTEM.formatted(events), overrides.split(" "));
    }

    /** The figures from a second to the end. No verdict is needed, so it is not run on. */
    private static JsonObject from(int second, Scenario scenario) {
        Run run = new Run(scenario).advanceTo(second * Time.SECOND);
        run.resetStatistics();
        return JsonReport.of(run.advanceTo(Time.NEVER).summary(), 0);
    }

    private static JsonObject all(String overrides) {
        return from(0, system("", overrides));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.7})
    void balancersGiveTheTimesOfTheirTheory(double load) {
        balancersAgree(load, 3000);
    }

    /** Near capacity, queues take far longer to forget their past. */
    @Test
    @Tag("full")
    void andDoSoNearCapacity() {
        balancersAgree(0.9, 40_000);
    }

    private static void balancersAgree(double load, int seconds) {
        String fleet = "replicas=100 workers=1 rate=" + 100 * load + " duration=" + seconds + "s balancer=";
        double twoChoices = IntStream.rangeClosed(1, 12)
                .mapToDouble(i -> Math.pow(load, Math.pow(2, i) - 2))
                .sum();

        agrees("Random at " + load, meanSeconds(from(seconds / 20, system("", fleet + "random"))), 1 / (1 - load), 3);
        agrees(
                "Two choices at " + load,
                meanSeconds(from(seconds / 20, system("", fleet + "two-choices"))),
                twoChoices,
                3);
    }

    /** A cycle is a wait for a miss, its fetch and the ttl. Plain, the misses during that fetch renew the ttl. */
    @ParameterizedTest
    @CsvSource({"false,0.800,2.00", "true,0.769,0.385"})
    void oneKeyHasTheHitsAndCallsOfItsCycle(boolean coalesce, double hits, double calls) {
        JsonObject run = all(
                "rate=10 time=500ms variation=0 duration=5000s cache.keys=1 cache.ttl=2s cache.coalesce=" + coalesce);

        agrees("One key, coalesced " + coalesce + ", share of hits", shareOfHits(run), hits, 1);
        agrees("Calls a second", Cases.number(run, CALL + "attempts") / 5000, calls, 2);
    }

    /** A key that is asked for at rate r, and fetched at once, is hit rT times for each miss. */
    @Test
    void skewedKeysAreAskedForByZipfsLaw() {
        double total = IntStream.rangeClosed(1, 1000).mapToDouble(k -> 1.0 / k).sum();
        double hits = IntStream.rangeClosed(1, 1000)
                .mapToDouble(k -> 1.0 / k / total)
                .map(share -> share * (100 * share * 2) / (1 + 100 * share * 2))
                .sum();

        agrees(
                "1,000 keys with a skew of 1, share of hits",
                shareOfHits(all("rate=100 time=10us duration=1000s cache.keys=1000 cache.skew=1 cache.ttl=2s")),
                hits,
                2);
    }

    @Test
    void aWarmCacheRunsDownEvenlyOverItsTtl() {
        JsonObject run = all("rate=1000 errors=100% duration=20s cache.keys=10000 cache.ttl=20s");

        agrees("Never refilled, share of hits over one ttl", shareOfHits(run), 0.5, 3);
    }

    /**
     * The database is good for 300 a second. Exactly 90% of hits would fill it, so the ttl is set for 91%. Once
     * emptied, it keeps only what was fetched before the waits passed the timeout.
     */
    @Test
    void bronsonsCacheCarriesTenTimesItsDatabaseAndOnceEmptiedNeverRefills() {
        String cached =
                "rate=3000 workers=30 time=100ms variation=0 timeout=1s cache.keys=10000 cache.ttl=36s duration=60s";
        JsonObject warm = from(20, system("", cached));
        JsonObject emptied = from(50, system("{at: 10s, for: 1s, set: {cache.lost: 100%}}", cached));

        agrees("Bronson's cache, share of hits", shareOfHits(warm), 0.91, 1);
        agrees("Served a second", Cases.number(warm, "clients.users.succeeded") / 40, 3000, 1);
        assertThat(shareOfHits(emptied)).isZero();
        assertThat(Cases.number(emptied, "clients.users.succeeded")).isZero();
    }

    @Test
    void theSlowestOfAHundredIsTheHarmonicSum() {
        double sum = IntStream.rangeClosed(1, 100).mapToDouble(n -> 1.0 / n).sum();

        agrees("The slowest of 100", meanSeconds(all("rate=1 fan-out=100")), sum, 2);
    }

    @Test
    void aHundredThatAreEachSlowOneTimeInAHundredMakeMostRequestsSlow() {
        JsonObject run = all("rate=2 fan-out=100 timeout=4.605s");

        agrees(
                "Share of requests slow",
                share(run, "clients.users.failed", "clients.users.succeeded"),
                1 - Math.pow(0.99, 100),
                3);
    }

    @Test
    void oneHedgeAtThe95thPercentileCutsTheTailForATwentiethMoreLoad() {
        JsonObject hedged = all("rate=100 retry.attempts=2 hedge.after=2.996s");

        agrees("p99 with no hedge", Cases.number(all("rate=100"), LATENCY + "p99") / 1000, Math.log(100), 2);
        agrees("p99 with one", Cases.number(hedged, LATENCY + "p99") / 1000, (Math.log(100) + 2.996) / 2, 2);
        agrees(
                "Load added",
                Cases.number(hedged, CALL + "hedges") / Cases.number(hedged, "clients.users.started"),
                0.05,
                3);
    }

    @Test
    void aShareIsDrawnOnceForAWholeFanOut() {
        JsonObject run = all("rate=10 share=30% fan-out=20 errors=100% duration=500s");

        agrees("Share that fan out", share(run, "clients.users.failed", "clients.users.succeeded"), 0.3, 6);
    }

    /** One worker with a short queue accepts 100 a second, and rejects the rest. */
    @ParameterizedTest
    @CsvSource({"150,2", "500,2", "500,1.5"})
    void aThrottledBackendReceivesItsRatioOfWhatItAccepts(double demand, double ratio) {
        String backend =
                "workers=1 time=10ms variation=0 queue.limit=20 duration=400s throttle.enabled=true throttle.window=20s";
        JsonObject run = from(200, system("", backend + " rate=" + demand + " throttle.ratio=" + ratio));

        agrees(
                "Throttle of " + ratio + " at " + demand + "/s, received a second",
                Cases.number(run, "services.api.arrived") / 200,
                Math.min(demand, ratio * 100),
                2);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000})
    void aSwampedFleetGrowsByTheSameStepsHoweverGreatTheOverload(int rate) {
        Run run = new Run(system(
                        "",
                        "replicas=10 workers=1 queue.limit=10 startup=1s autoscale.enabled=true autoscale.target=80% duration=70s rate="
                                + rate))
                .advanceTo(Time.NEVER);

        assertThat(run.history().rows().stream()
                        .map(second -> (int) second.sum(Metric.REPLICAS))
                        .distinct())
                .containsExactly(10, 13, 17, 22, 28);
    }

    private static double meanSeconds(JsonObject run) {
        return Cases.number(run, LATENCY + "mean") / 1000;
    }

    private static double shareOfHits(JsonObject run) {
        return share(run, CALL + "cache.hits", CALL + "cache.misses");
    }

    private static double share(JsonObject run, String these, String others) {
        return Cases.number(run, these) / (Cases.number(run, these) + Cases.number(run, others));
    }
}
