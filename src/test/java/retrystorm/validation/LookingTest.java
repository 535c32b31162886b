package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.files.export.JsonReport;
import retrystorm.picture.story.Narrator;
import retrystorm.policy.Budget;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Address;
import retrystorm.scenario.BudgetParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;

/** Looking at a run changes none of its digits. */
class LookingTest {
    static IntStream seeds() {
        return IntStream.range(0, Cases.FULL ? 200 : 15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void inRandomScenarios(int seed) {
        Scenario scenario = (seed % 6 == 0 ? new RandomScenarios(seed).withQueues() : new RandomScenarios(seed)).next();

        assertSame(seed % 2 == 0 ? scenario : withWideningWindow(scenario, 1 + seed % 7));
    }

    @Test
    void whenABudgetsWindowIsWidenedInAStorm() {
        assertSame(withWideningWindow(Cases.example("restart", "duration=30s"), 10.9));
    }

    private static Scenario withWideningWindow(Scenario scenario, double at) {
        Address<Double> window = Address.everywhere(BudgetParameters.WINDOW);
        return scenario.with(Address.everywhere(BudgetParameters.KIND).to(Budget.Kind.RATIO))
                .with(window.to(1.0))
                .withEvent(Event.liveChange(Cases.seconds(at), List.of(window.to(60.0))));
    }

    private static void assertSame(Scenario scenario) {
        Run watched = new Run(scenario);
        for (long at = 0; at < scenario.duration(); at += 130 * Time.MILLISECOND) {
            Narrator.describe(watched.advanceTo(at).frame(Traffic.NONE));
            watched.partialSecond();
        }
        Frame seen = watched.advanceTo(Time.NEVER).end(Traffic.NONE).finish();
        Frame unseen = new Run(scenario).advanceTo(Time.NEVER).end(Traffic.NONE).finish();

        assertThat(seen.history()).isEqualTo(unseen.history());
        assertThat(JsonReport.of(seen.summary(), 0)).isEqualTo(JsonReport.of(unseen.summary(), 0));
    }
}
