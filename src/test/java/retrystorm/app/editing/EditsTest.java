package retrystorm.app.editing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.ScenarioReader;
import retrystorm.format.ScenarioWriter;
import retrystorm.metrics.Metric;
import retrystorm.run.Run;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.Restructuring;
import retrystorm.scenario.edit.Wiring;
import retrystorm.validation.RandomScenarios;

class EditsTest {
    private final Scenario restart = BuiltIn.opening();

    private static List<Assignment<?>> cap(double attempts) {
        return List.of(MainSwitch.CAP.on(null, attempts));
    }

    @Test
    void aClosedSessionStartsNoMoreRuns() {
        SlicedBackground slices = new SlicedBackground();
        Session session = new Session(restart, slices);
        session.setMode(Session.Mode.FROM_START);
        session.set(cap(3));
        assertThat(slices.work()).as("an open session has work").isTrue();

        session.close();
        // Each of its two runs has one more turn, in which it finds that it is not wanted.
        slices.work();
        slices.work();
        session.set(cap(2));

        assertThat(slices.work()).isFalse();
    }

    @Test
    void theLastMoveWithinATickWins() {
        Scenario moved =
                Edits.fromNow(Edits.fromNow(restart, Cases.seconds(20.01), cap(5)), Cases.seconds(20.09), cap(2));

        assertThat(moved.events())
                .filteredOn(Event::live)
                .containsExactly(Event.liveChange(Cases.seconds(20.1), cap(2)));
    }

    @Test
    void aLateMoveLeavesAMinuteToRun() {
        assertThat(Edits.fromNow(restart, Cases.seconds(85), cap(2)).duration())
                .isGreaterThanOrEqualTo(Cases.seconds(145));
    }

    @Test
    void aMoveInThePastDropsLaterMovesAndKeepsTheFaults() {
        Scenario moved = Edits.fromNow(Edits.fromNow(restart, Cases.seconds(25), cap(5)), Cases.seconds(5), cap(2));

        assertThat(moved.events())
                .extracting(Event::at)
                .containsExactly(Cases.seconds(5), Cases.seconds(10), Cases.seconds(10));
    }

    @Test
    void replayMakesMovesStartingValuesAndKeepsScriptedActions() {
        Scenario moved = Edits.fromNow(BuiltIn.example("lockout"), Cases.seconds(30), cap(2));

        assertThat(Edits.replayed(moved)).isEqualTo(Cases.example("lockout", "retry.attempts=2"));
    }

    @Test
    void eachLayerTriplesTheAttemptsAndRemovingOneUndoesThat() {
        // A new layer waits between its attempts, so they outlast the example.
        Scenario layers = Cases.example("layers", "duration=2m");

        assertThat(attemptsOnDb(Wiring.withLayerOn(
                        layers, layers.callsFrom(Owner.service("orders")).get(0))))
                .isEqualTo(729);
        assertThat(attemptsOnDb(Restructuring.without(layers, Owner.service("orders"))))
                .isEqualTo(81);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void restructuringKeepsAScenarioThatCanBeSaved(long seed) {
        Scenario scenario = new RandomScenarios(seed).next();
        scenario = Wiring.withLayerOn(
                scenario, scenario.callsFrom(Owner.clients("c0")).get(0));
        scenario = Restructuring.renamed(scenario, Owner.service("layer"), "Cache & Co");
        scenario = Restructuring.duplicated(scenario, Owner.clients("c0"));
        scenario = Restructuring.without(
                Restructuring.without(scenario, Owner.service("Cache & Co")), Owner.clients("c0"));

        assertThat(Cases.json(ScenarioReader.read(ScenarioWriter.write(scenario), "edited.yaml")))
                .isEqualTo(Cases.json(scenario));
    }

    private static double attemptsOnDb(Scenario scenario) {
        return Run.of(Validator.enforce(scenario)).totals().get(Owner.service("db"), Metric.ARRIVED);
    }
}
