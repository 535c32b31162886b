package retrystorm.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.run.Run;
import retrystorm.scenario.Owner;

/** Systems with no chance in them, whose future can be worked out by hand. The service finishes 100 a second. */
class RecoveryWatchTest {
    private static final Owner USERS = Owner.clients("users");

    @Test
    void aHealthySystemHealsAtOnceAndKeepsServing() {
        Prognosis prognosis = leftAloneFrom(20, 80, "timeout: 1s", "");

        assertThat(prognosis.healsIn()).isLessThanOrEqualTo(1);
        assertThat(prognosis.servedWithin(10)).isCloseTo(800, within(1.0));
    }

    @Test
    void aBacklogDrainsAtThePaceOfTheSpareCapacity() {
        // 800 requests queue up, and 20 a second are spare.
        Prognosis prognosis = leftAloneFrom(20, 80, "timeout: 1s", "{at: 10s, for: 10s, set: {state: stalled}}");

        assertThat(prognosis.healsIn()).isCloseTo(800 / 20.0, within(4.0));
        assertThat(prognosis.isEstimate()).isFalse();
    }

    @Test
    void aDrainThatIsTooLongToWatchIsEstimatedFromItsPace() {
        Prognosis prognosis = leftAloneFrom(20, 95, "timeout: 1s", "{at: 10s, burst: {users: 150000}}");

        assertThat(prognosis.isEstimate()).isTrue();
        assertThat(prognosis.healsIn()).isCloseTo(150_000 / 5.0, withinPercentage(5));
    }

    @Test
    void aBacklogThatGrowsIsGivenUpOnEarly() {
        Prognosis prognosis = leftAloneFrom(
                20, 80, "timeout: 1s, retry: {attempts: 3}", "{at: 10s, for: 10s, set: {state: stalled}}");

        assertThat(prognosis.heals()).isFalse();
        assertThat(prognosis.backlogGrows()).isTrue();
        assertThat(prognosis.watchedFor()).isLessThan(120);
    }

    @Test
    void aSteadyLossIsMeasuredAndDoesNotHeal() {
        Prognosis prognosis = leftAloneFrom(20, 80, "timeout: 1s", "{at: 10s, set: {errors: 30%}}");

        assertThat(prognosis.heals()).isFalse();
        assertThat(prognosis.backlogGrows()).isFalse();
        assertThat(prognosis.lost()).isCloseTo(0.3, within(0.02));
    }

    @Test
    void aFaultThatIsYetToEndIsWaitedOut() {
        Prognosis prognosis = leftAloneFrom(20, 80, "timeout: 1s", "{at: 10s, for: 15m, set: {state: down}}");

        assertThat(prognosis.healsIn()).isCloseTo(890, within(2.0));
    }

    private static Prognosis leftAloneFrom(int second, int rate, String call, String events) {
        Run run = new Run(Cases.yaml("""
                duration: 60s
                clients: {users: {rate: %d/s, arrivals: even, calls: {api: {%s}}}}
                services: {api: {workers: 10, time: 100ms, variation: 0}}
                events: [%s]
                """.formatted(rate, call, events))).advanceTo(Cases.seconds(second));
        RecoveryWatch watch = run.leaveAlone();
        run.advanceUntil(() -> watch.of(USERS).isPresent(), Integer.MAX_VALUE);
        return watch.of(USERS).orElseThrow();
    }
}
