package retrystorm.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BreakerTest {
    private static final Breaker.Rules RULES = new Breaker.Rules(true, 4, 4, 0.5, 100, 2);

    private final Breaker breaker = new Breaker();

    private void results(String history) {
        history.chars().forEach(result -> breaker.record(RULES, breaker.admit(RULES, 0), result == 'F', 0));
    }

    @ParameterizedTest
    @CsvSource({"FFS,CLOSED", "FFSS,OPEN", "FSSSF,CLOSED", "FSSSFF,OPEN"})
    void opensWhenAFullEnoughWindowReachesTheThreshold(String history, Breaker.State state) {
        results(history);
        assertThat(breaker.state()).isEqualTo(state);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void halfOpenSendsOnlyItsProbes(int probes) {
        results("FFFF");
        Breaker.Rules rules = new Breaker.Rules(true, 4, 4, 0.5, 100, probes);

        assertThat(breaker.admit(rules, 99)).isEqualTo(Breaker.REFUSED);
        assertThat(IntStream.range(0, 100).filter(call -> breaker.admit(rules, 100) != Breaker.REFUSED))
                .hasSize(probes);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResultFromAnEarlierStateDecidesNothing(boolean failed) {
        int early = breaker.admit(RULES, 0);
        results("FFFF");
        int probe = breaker.admit(RULES, 100);

        breaker.record(RULES, early, failed, 100);
        breaker.record(RULES, probe, false, 100);
        assertThat(breaker.state()).isEqualTo(Breaker.State.HALF_OPEN);

        breaker.record(RULES, breaker.admit(RULES, 100), false, 100);
        assertThat(breaker.state()).isEqualTo(Breaker.State.CLOSED);
    }

    @Test
    void aNewThresholdKeepsTheWindow() {
        results("SSSF");
        Breaker.Rules stricter = new Breaker.Rules(true, 4, 4, 0.25, 100, 2);

        breaker.record(stricter, breaker.admit(stricter, 0), false, 0);

        assertThat(breaker.state()).isEqualTo(Breaker.State.OPEN);
    }
}
