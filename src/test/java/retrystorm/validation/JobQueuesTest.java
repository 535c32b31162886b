package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.files.export.JsonReport;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Delivery;
import retrystorm.model.Observer;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.ScaleModel;

/** Holds job queues to cases worked by hand, to a closed form, and to an independent implementation. */
class JobQueuesTest {
    private static final Owner JOBS = Owner.queue("jobs");
    private static final Map<List<String>, List<JsonObject>> RESULTS = new HashMap<>();
    private static final List<Metric> COUNTS = List.of(
            Metric.JOBS_DONE,
            Metric.JOBS_LATE,
            Metric.JOBS_REDELIVERED,
            Metric.JOBS_DUPLICATED,
            Metric.JOBS_EXPIRED,
            Metric.JOBS_DEAD,
            Metric.JOBS_NEVER_DONE,
            Metric.JOBS_WAITING,
            Metric.JOBS_REJECTED);

    /** Some jobs are added at 1 ms, and each delivery takes 1.002 s. */
    private static final String BURST = """
            duration: 20s
            clients: {users: {calls: {jobs: {}}}}
            services: {worker: {workers: unlimited, time: 1s, variation: 0}}
            queues: {jobs: {calls: {worker: {}}}}
            events: [{at: 0s, burst: {users: %d}}, %s]
            """;

    private static Scenario burst(int jobs, @Nullable String sets, @Nullable String events) {
        return Cases.yaml(
                BURST.formatted(jobs, events == null ? "" : events), sets == null ? new String[0] : sets.split(" "));
    }

    private static Reading totals(Scenario scenario) {
        return new Run(scenario).advanceTo(Time.NEVER).totals();
    }

    @ParameterizedTest(name = "{0} {1} from {2}: {3}")
    @CsvFileSource(resources = "/cases/queues.tsv", delimiter = '\t', numLinesToSkip = 1)
    void rowHolds(String file, @Nullable String set, String from, String field, String low, String high) {
        String[] sets = set == null ? new String[0] : new String[] {set};
        Scenario scenario =
                file.equals("backlog.yaml") ? Cases.run("backlog", sets) : Cases.example("redelivery", sets);
        List<JsonElement> values = RESULTS
                .computeIfAbsent(
                        List.of(file, String.valueOf(set), from),
                        unused -> IntStream.rangeClosed(1, 10)
                                .mapToObj(seed -> {
                                    Run run = new Run(scenario.withSeed(seed))
                                            .advanceTo(Cases.seconds(Quantity.DURATION.parse(from)));
                                    run.resetStatistics();
                                    return JsonReport.of(
                                            run.advanceTo(Time.NEVER)
                                                    .end(Traffic.NONE)
                                                    .finish()
                                                    .summary(),
                                            0);
                                })
                                .toList())
                .stream()
                .map(run -> Cases.field(run, field))
                .toList();

        if (field.equals("verdict")) {
            assertThat(values).extracting(JsonElement::getAsString).containsOnly(low);
        } else {
            assertThat(values.stream()
                            .mapToDouble(JsonElement::getAsDouble)
                            .average()
                            .orElseThrow())
                    .isBetween(Double.parseDouble(low), Double.parseDouble(high));
        }
    }

    /** Five consumers that take 100 ms finish 50 jobs a second. */
    @ParameterizedTest
    @CsvSource({"40, 60", "25, 120", "45, 30"})
    void aBacklogDrainsInTheTimeOfTheClosedForm(int rate, int outage) {
        Scenario scenario = Cases.yaml("""
                duration: 1h
                clients: {users: {rate: %d/s, calls: {jobs: {}}}}
                services: {worker: {workers: 5, time: 98ms, variation: 0.3}}
                queues: {jobs: {consumers: 5, calls: {worker: {}}}}
                events: [{at: 0s, for: %ds, set: {jobs.paused: true}}]
                """.formatted(rate, outage), Cases.FULL ? "arrivals=poisson" : "arrivals=even");

        double mean = IntStream.rangeClosed(1, Cases.FULL ? 200 : 3)
                .mapToDouble(seed -> {
                    Run run = new Run(scenario.withSeed(seed)).advanceTo(outage * Time.SECOND);
                    while (run.totals().get(JOBS, Metric.JOBS_WAITING) > 0) {
                        run.advanceTo(run.now() + 100 * Time.MILLISECOND);
                    }
                    return Time.seconds(run.now()) - outage;
                })
                .average()
                .orElseThrow();

        assertThat(mean).isCloseTo(rate * outage / (50.0 - rate), withinPercentage(3));
    }

    /** The counts are: done, late, redelivered, duplicates, expired, dead, never done, waiting and rejected. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            one consumer takes them in turn | 5 | due=3s | | 5 3 0 0 0 0 0 0 0
            a full queue rejects | 5 | limit=2 | | 3 0 0 0 0 0 0 0 2
            old jobs are dropped when reached | 5 | max-age=2.5s | | 3 0 0 0 2 0 2 0 0
            but not until then | 5 | max-age=1s paused=true | | 0 0 0 0 0 0 0 5 0
            pausing interrupts none | 5 | consumers=2 | {at: 0.5s, set: {paused: true}} | 2 0 0 0 0 0 0 3 0
            a success withdraws a waiting job | 1 | visibility=0.6s | | 1 0 0 0 0 0 0 0 0
            a newer delivery keeps it alive | 1 | visibility=0.6s consumers=2 deliveries=4 | | 1 0 3 3 0 1 0 0 0
            the newest delivery deletes it | 1 | visibility=0.6s consumers=2 | {at: 0.3s, set: {visibility: 5s}} | 1 0 1 1 0 0 0 0 0
            a failure waits out the visibility | 1 | visibility=6s errors=100% | | 0 0 3 0 0 0 0 0 0
            and then dies | 1 | visibility=2s errors=100% deliveries=3 | | 0 0 2 0 0 1 1 0 0
            a dead letter can still be done | 1 | visibility=0.5s deliveries=1 | | 1 0 0 0 0 1 0 0 0
            a fallback counts as done | 1 | errors=100% jobs.calls.worker.fallback=default | | 1 0 0 0 0 0 0 0 0
            """)
    void countsAreThoseWorkedByHand(
            String story, int jobs, @Nullable String sets, @Nullable String events, String counts) {
        Reading totals = totals(burst(jobs, sets, events));

        assertThat(COUNTS.stream().map(metric -> String.valueOf((int) totals.get(JOBS, metric))))
                .as(story)
                .containsExactly(counts.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"fifo, 0 0 1 2", "lifo, 0 2 1 0"})
    void aRedeliveryKeepsThePlaceOfItsFirstAdding(String order, String expected) {
        Run run = new Run(
                burst(3, "order=" + order + " visibility=0.5s errors=100%", "{at: 0.2s, set: {visibility: 1h}}"));
        List<String> delivered = new ArrayList<>();
        run.watch(new Observer() {
            @Override
            public void deliveryStarted(Delivery delivery, long now) {
                delivered.add(String.valueOf(delivery.number()));
            }
        });

        run.advanceTo(Time.NEVER);

        assertThat(delivered).containsExactly(expected.split(" "));
    }

    @Test
    void aRedeliveredWriteTakesEffectTwiceButTheBranchesOfAFanOutDoNot() {
        String repeated = "writes=100% visibility=0.6s consumers=2 deliveries=2";

        assertThat(totals(burst(1, repeated, null)).sum(Metric.DUPLICATES)).isEqualTo(1);
        assertThat(totals(burst(1, repeated + " dedupe=true idempotency=key", null))
                        .sum(Metric.DUPLICATES))
                .isZero();
        assertThat(totals(burst(1, "writes=100% users.calls.jobs.fan-out=3", null))
                        .sum(Metric.DUPLICATES))
                .isZero();
    }

    @Test
    void anOpenBreakerCanRefuseAWholeBacklogAtOnce() {
        Reading totals =
                totals(burst(50_000, "time=1ms errors=100% breaker.enabled=true deliveries=1 visibility=1s", null));

        assertThat(totals.get(JOBS, Metric.JOBS_DEAD)).isEqualTo(50_000);
        assertThat(totals.sum(Metric.GAVE_UP_BREAKER)).isGreaterThan(49_000);
    }

    @Test
    void scalingKeepsTheTimesAndScalesTheCounts() {
        Settings scaled = ScaleModel.resized(Cases.example("redelivery", "limit=100", "deliveries=3"), 3)
                .settings(Owner.queue("orders"));

        assertThat(scaled)
                .isEqualTo(Cases.example("redelivery", "consumers=1500", "limit=300", "deliveries=3")
                        .settings(Owner.queue("orders")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jobs: {consumers: 0, calls: {worker: {}}} | consumers
            jobs: {consumers: 2000000000, calls: {worker: {}}} | consumers
            jobs: {visibility: 0s, calls: {worker: {}}} | visibility
            jobs: {visibilty: 1s, calls: {worker: {}}} | Did you mean "visibility"?
            jobs: {workers: 3, calls: {worker: {}}} | It belongs to a service
            jobs: {} | jobs calls no service
            jobs: {calls: {jobs: {share: 1%}}} | form a cycle: jobs -> jobs
            jobs: {calls: {users: {}}} | There is no service or queue
            jobs: {calls: {worker: {}}}, worker: {} | names both a service and a queue
            jobs: {calls: {queue: {}}}, queue: {calls: {worker: {}}} | A queue cannot be called queue
            """)
    void aMistakeIsRefusedWithItsLine(String queues, String cause) {
        String text = BURST.formatted(1, "").replace("jobs: {calls: {worker: {}}}", queues);

        assertThatThrownBy(() -> Cases.yaml(text)).hasMessageContainingAll("test.yaml", "line 4", cause);
    }
}
