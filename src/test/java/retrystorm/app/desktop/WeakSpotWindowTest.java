package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

@Tag("full")
class WeakSpotWindowTest extends WindowFixture {
    @Test
    void aChangeIsAppliedProbedAgainAndUndoneInOneStep() {
        Scenario before = Cases.example("cold-cache");
        open(before);
        click("#weak-spot");
        assertThat(shownText()).contains("The outage is sustained by cache misses", "Flush the cache");
        assertNothingIsClipped("the weak spots");

        click(".apply");
        assertThat(shownText()).contains("No weak spot found.", "Applied: A short queue at db");
        assertThat(Run.of(fx(session::scenario)).verdict()).isEqualTo(Verdict.RECOVERED);

        click("#undo-change");
        assertThat(fx(session::scenario)).isEqualTo(before);
        assertThat(shownText()).contains("The outage is sustained by cache misses");
    }

    @Test
    void watchingAFaultLeavesTheScenarioAsItIs() {
        Scenario before = Cases.example("glitch");
        open(before);
        click("#weak-spot");
        click(".fault-result");

        assertThat(shownText()).contains("This is a copy", "Stall api");
        assertThat(fx(session::scenario)).isEqualTo(before);
    }
}
