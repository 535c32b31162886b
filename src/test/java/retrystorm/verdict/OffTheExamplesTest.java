package retrystorm.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Run;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;

/** Systems made up to trip the verdict, its sentence and the scorecard. */
class OffTheExamplesTest {
    private static final String ONE_SERVICE = """
            duration: 120s
            clients: {users: {rate: 50/s, calls: {api: {timeout: 1s}}}}
            services: {api: {workers: 10, time: 100ms, variation: 0.3}}
            events: [%s]
            """;

    @ParameterizedTest(name = "{0} {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            dead-group      | web.rate=500/s                   | STUCK      | Retries from payers to
            tight-timeout   |                                  | IMPAIRED   | The cause is the timeout of 120 ms at users → api
            tight-timeout   | errors=1% slowdown=1.05          | IMPAIRED   | The cause is the timeout of 120 ms at users → api
            tight-timeout   | retry.attempts=4                 | STEADY     | were served
            tight-timeout   | fallback=cached                  | IMPAIRED   | served in full
            no-queue        |                                  | IMPAIRED   | The cause is the queue limit of 0
            slow-drain      |                                  | RECOVERING | min after the fault ended
            slow-drain      | errors=20%                       | IMPAIRED   | api fails 20% of its requests
            speedup         |                                  | STEADY     | nobody failed
            speedup         | rate=250/s                       | OVERLOADED | its capacity is 200
            hung            | duration=10m                     | RECOVERED  | will wait for ever
            hung            | rate=0 count=50 think=1s         | STUCK      | 50 users will wait for ever
            slight-slowdown |                                  | STUCK      | Retries keep the outage going
            slight-slowdown | retry.attempts=1                 | RECOVERED  | though api takes 1.1
            no-rate         |                                  | STEADY     | there is no traffic
            no-retries      | duration=60s pool=5              | OVERLOADED | of the connection pool from users to api
            no-retries      | duration=60s rate=0 count=30 think=100ms | RECOVERED | served again
            """)
    void theVerdictNamesTheRealCause(String file, String overrides, Verdict expected, String words) {
        Scenario scenario = Cases.run(file, overrides == null ? new String[0] : overrides.split(" "));

        for (int seed = 1; seed <= (Cases.FULL ? 10 : 1); seed++) {
            Summary summary = Cases.explained(scenario.withSeed(seed));
            assertThat(Verdicts.sentence(summary)).startsWith(expected.label()).contains(words);
        }
    }

    @Test
    void ofSeveralFaultsOnlyTheHarmfulOneIsNamed() {
        String events = "{at: 20s, set: {slowdown: 1.1, errors: 30%, network.loss: 0.2%}}";

        assertThat(Verdicts.sentence(Run.of(Cases.yaml(ONE_SERVICE.formatted(events)))))
                .startsWith("Impaired: api fails 30% of its requests, and only");
    }

    @Test
    void anEventThatRaisesTheDelayIsAFaultToo() {
        Scenario scenario = Cases.yaml(ONE_SERVICE.formatted("{at: 20s, set: {network.delay: 600ms}}"));

        assertThat(Verdicts.sentence(Run.of(scenario)))
                .contains("Impaired", "“Network delay” of users → api is now 600 ms");
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rate: 1/min, calls: {api: {timeout: 10ms}}}, web: {rate: 100/s, calls: {other: {}}     |                                              | The cause is the timeout of 10 ms
            rate: 50/s, calls: {api: {breaker: {enabled: true, cooldown: 2h}}}                     | {at: 10s, for: 2s, set: {api.state: down}}       | Recovering: if nothing is changed, users are back to normal in about 1 h 58 min
            rate: 0.1/s, calls: {api: {timeout: 150s}}                                             | {at: 0s, kind: action, set: {api.time: 200s, api.variation: 0, api.workers: 99}} | The cause is the timeout of
            calls: {api: {timeout: 1s, retry: {attempts: unlimited}}}                              | {at: 5s, burst: {users: 1000}}               | Retries keep the outage going
            rate: 70/s, calls: {api: {timeout: 1s}}                                                | {at: 119.5s, set: {api.state: stalled}}      | Impaired: api has stalled.
            """)
    void sparseSlowAndLateTroubleIsSeen(String users, String events, String words) {
        Scenario scenario = Cases.yaml("""
                duration: 120s
                clients: {users: {%s}}
                services: {api: {workers: 10, time: 100ms}, other: {workers: 10}}
                events: [%s]
                """.formatted(users, events == null ? "" : events));

        assertThat(Verdicts.sentence(Cases.explained(scenario))).contains(words);
    }

    @Test
    void aLaterHarmlessEventDoesNotResetTheClock() {
        String stall = "{at: 20s, for: 10s, set: {state: stalled}}";
        Summary later = Run.of(Cases.yaml(ONE_SERVICE.formatted(stall + ", {at: 90s, set: {rate: 55/s}}")));

        assertThat(later.judgement().recovery())
                .isEqualTo(Run.of(Cases.yaml(ONE_SERVICE.formatted(stall)))
                        .judgement()
                        .recovery());
        assertThat(later.judgement().recovery().orElseThrow()).isGreaterThan(5);
    }

    @Test
    void clientsWhoHangForgoTheirTurns() {
        Summary summary = Run.of(Cases.run("hung", "rate=0", "count=50", "think=30s", "duration=20m"));

        assertThat(Score.SERVED.of(summary)).isCloseTo(1 - summary.leftWaiting() / 50, within(0.05));
    }

    @Test
    void aRecoveryComesWhenItWasSaidTo() {
        Scenario scenario = Cases.run("slow-drain");
        double healsAt = 600 + Run.of(scenario).judgement().prognosis().healsIn();
        Summary longer = Run.of(scenario.withDuration(40 * Time.MINUTE));

        // A minute's stall queues 5,700 requests, and 5 a second are spare: 19 minutes, give or take chance.
        assertThat(healsAt - 80).isCloseTo(5700 / 5.0, withinPercentage(25));
        assertThat(longer.verdict()).isEqualTo(Verdict.RECOVERED);
        assertThat(80 + longer.judgement().recovery().orElseThrow()).isCloseTo(healsAt, withinPercentage(5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{at: 10s, set: {state: down}}, {at: 50s, kind: action, set: {api.state: up}}",
                "{at: 10s, set: {errors: 100%}}, {at: 50s, kind: action, set: {errors: 0%}}",
                "{at: 10s, set: {timeout: 10ms}}, {at: 50s, kind: action, set: {timeout: 2s}}"
            })
    void aFaultEndsWhenItIsMended(String events) {
        Scenario scenario = Cases.yaml(ONE_SERVICE.formatted(events));

        assertThat(Run.of(scenario).judgement().recovery().orElseThrow()).isLessThanOrEqualTo(2);
        assertThat(Faults.anyIsPermanent(scenario)).isFalse();
        assertThat(Faults.leftAlone(scenario)).isEqualTo(scenario);
    }

    @Test
    void thoseWhoWaitForEverAreLeftWaiting() {
        Summary summary = Run.of(Cases.run("hung"));

        // Ten seconds of 50 a second vanish.
        assertThat(summary.leftWaiting()).isCloseTo(500, within(70.0));
        assertThat(Score.SERVED.of(summary)).isCloseTo(11.0 / 12, within(0.02));
    }

    @Test
    void aSpanCountsOnlyWhatWasForgoneInIt() {
        Run run = new Run(Cases.example("closed", "retry.backoff=exponential", "retry.jitter=full"));
        run.advanceTo(Cases.seconds(230)).resetStatistics();

        assertThat(Score.SERVED.of(run.advanceTo(Time.NEVER).summary())).isGreaterThan(0.99);
    }

    @Test
    void aRunThatIsCutShortIsLeftAloneByItsLaterEvents() {
        Run run = new Run(Cases.example("lockout")).advanceTo(Cases.seconds(45));

        assertThat(run.end(Traffic.NONE).finish().summary().verdict()).isEqualTo(Verdict.STUCK);
    }
}
