package retrystorm.app.editing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.scenario.Address;
import retrystorm.scenario.Scenario;

class ValuesTest {
    /** Only the payers retry, and at once. */
    private static final String TWO_LINKS = """
            duration: 10s
            clients:
              web: {rate: 50/s, calls: {site: {timeout: 1s}}}
              payers: {rate: 70/s, calls: {pay: {timeout: 1s, retry: {attempts: 3}}}}
            services:
              site: {workers: 5, time: 10ms}
              pay: {workers: 10, time: 100ms}
            events:
              - {at: 0s, for: 3s, set: {pay.state: stalled}}
            """;

    private static Optional<String> whyNoEffect(String path, String... overrides) {
        Scenario scenario = Cases.yaml(TWO_LINKS, overrides);
        return new ControlValues(scenario, scenario, Cases.seconds(1))
                .whyNoEffect(Address.parse(path, scenario.owners()));
    }

    @Test
    void aReasonIsTrueOfEverySelectedLink() {
        assertThat(whyNoEffect("retry.jitter")).contains("No effect: there is no wait to spread.");
        assertThat(whyNoEffect("web.calls.site.retry.jitter")).contains("No effect: there are no retries.");
        assertThat(whyNoEffect("retry.jitter", "payers.calls.pay.retry.backoff=fixed"))
                .isEmpty();
    }

    @Test
    void linksThatShareNoReasonEachGiveTheirOwn() {
        assertThat(whyNoEffect("retry.jitter", "web.calls.site.retry.backoff=fixed"))
                .contains("No effect: in some places, there are no retries; in others, there is no wait to spread.");
    }

    @Test
    void aFaultThatHoldsOneOfSeveralSaysWhich() {
        assertThat(whyNoEffect("state")).get().asString().contains("stalled for pay until");
        assertThat(whyNoEffect("pay.state")).get().asString().contains("stalled until");
    }

    @Test
    void aReasonCanLieElsewhereInTheScenario() {
        assertThat(whyNoEffect("priority")).contains("No effect: no queue sheds low priority.");
        assertThat(whyNoEffect("dedupe")).contains("No effect: no operation is a write.");
        assertThat(whyNoEffect("dedupe", "writes=50%")).isEmpty();
    }
}
