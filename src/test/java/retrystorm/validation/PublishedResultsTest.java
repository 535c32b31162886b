package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** Holds the simulation to published figures. The sources are in docs/validation.md. */
class PublishedResultsTest {
    private static final String HOT_OS = """
            duration: 10m
            clients: {app: {rate: 280/s, calls: {db: {timeout: 1s, retry: {attempts: 2}}}}}
            services: {db: {workers: 15, time: 50ms, variation: 0.3}}
            events: [{at: 30s, for: 10s, set: {db.state: stalled}}]
            """;

    @Test
    void twoHundredAndEightyASecondBecomes560ForGood() {
        Run run = new Run(Cases.yaml(HOT_OS)).advanceTo(Time.NEVER);
        Reading after = run.history().between(60, 600).orElseThrow();

        TheoryTest.agrees("HotOS 2021, load afterwards", after.sum(Metric.ARRIVED), 560, 1);
        assertThat(after.sum(Metric.SUCCEEDED)).isZero();
        assertThat(run.summary().verdict()).isEqualTo(Verdict.STUCK);
    }

    @ParameterizedTest
    @CsvSource({"140,RECOVERED", "145,RECOVERED", "155,STUCK", "160,STUCK"})
    void itHealsOnlyBelow150(int rate, Verdict verdict) {
        assertThat(Run.of(Cases.yaml(HOT_OS, "rate=" + rate)).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"none,1850", "full,800"})
    void jitterMoreThanHalvesTheCallsOfAHundredClients(String jitter, double published) {
        Scenario scenario = Cases.example("contention", "retry.jitter=" + jitter);
        double calls = LongStream.rangeClosed(1, 10)
                .mapToDouble(seed -> Run.of(scenario.withSeed(seed)).totals().sum(Metric.ARRIVED))
                .average()
                .orElseThrow();

        TheoryTest.agrees("AWS 2015, calls with jitter " + jitter, calls, published, 6);
    }
}
