package retrystorm.experiment.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.experiment.Variant;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;

class ComparisonTest {
    private static final Scenario PLAIN = calling("api: {}, db: {}");

    private static Scenario calling(String calls) {
        return Cases.yaml("""
                version: 1
                duration: 60s
                clients:
                  users: {rate: 10/s, calls: {%s}}
                services:
                  api: {workers: 4, time: 10ms, calls: {db: {}}}
                  db: {workers: 4, time: 10ms}
                """.formatted(calls));
    }

    private static String differences(Scenario a, Scenario b) {
        return Comparison.differences(List.of(new Variant("A", a), new Variant("B", b)));
    }

    @Test
    void aLiveChangeIsNamedWhicheverRunHasIt() {
        Scenario capped = PLAIN.withEvent(Event.liveChange(Cases.seconds(30), List.of(MainSwitch.CAP.on())));

        assertThat(differences(PLAIN, capped)).startsWith("B differs from A by: Cap of 3 at 0:30.");
        assertThat(differences(capped, PLAIN)).startsWith("B differs from A by: without the event “Cap of 3” at 0:30.");
        assertThat(differences(capped, Edits.replayed(capped)))
                .startsWith("B differs from A by: Cap of 3 from the start, without the event “Cap of 3” at 0:30.");
    }

    @Test
    void aSwitchThatIsFlippedBackAtOnceIsNoDifference() {
        Scenario endless = Cases.example("restart");
        long at = Cases.seconds(20);
        Scenario capped = Edits.fromNow(endless, at, List.of(MainSwitch.CAP.on()));
        List<Assignment<?>> back = List.of(endless.atStart(Owner.call("users", "api"), CallParameters.ATTEMPTS));

        assertThat(differences(endless, Edits.fromNow(capped, at, back))).startsWith("B is the same as A.");
        assertThat(Edits.fromNow(capped, at + Edits.TICK, back).events())
                .hasSize(endless.events().size() + 2);
    }

    @Test
    void runsAreCalledTheSameOnlyIfTheyAre() {
        assertThat(differences(PLAIN, PLAIN.withName("Another name"))).startsWith("B is the same as A.");
        assertThat(differences(PLAIN, PLAIN.withDuration(Cases.seconds(30))))
                .startsWith("B differs from A by: a length of 30 s.");
    }

    @Test
    void callsThatAreAddedRemovedOrReorderedAreNamed() {
        Scenario fewer = calling("api: {}");

        assertThat(differences(PLAIN, fewer)).startsWith("B differs from A by: the call users → db removed.");
        assertThat(differences(fewer, PLAIN)).startsWith("B differs from A by: the call users → db added.");
        assertThat(differences(PLAIN, calling("db: {}, api: {}")))
                .startsWith("B differs from A by: another order of calls from users.");
    }

    @Test
    void aChangedSettingIsNamedBesideAChangedPart() {
        Scenario alone = Cases.yaml("""
                version: 1
                duration: 60s
                clients:
                  users: {rate: 10/s, calls: {api: {}}}
                services:
                  api: {workers: 9, time: 10ms}
                """);

        assertThat(differences(PLAIN, alone)).startsWith("B differs from A by: the service “db” removed; Workers 9.");
        assertThat(differences(alone, PLAIN)).startsWith("B differs from A by: the service “db” added; Workers 4.");
    }

    @Test
    void eventsThatAreNotNamedAreCounted() {
        Scenario busy = PLAIN;
        for (int i = 1; i <= 8; i++) {
            busy = busy.withEvent(Event.liveChange(Cases.seconds(5 * i), List.of(MainSwitch.CAP.on())));
        }

        assertThat(differences(PLAIN, busy)).contains("Cap of 3 at 0:25, 3 more changes of events.");
    }
}
