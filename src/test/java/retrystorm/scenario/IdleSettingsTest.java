package retrystorm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.Examples;

class IdleSettingsTest {
    private static String errors(Object... arguments) {
        return Cases.command(Stream.concat(Stream.of(arguments), Stream.of("--set", "duration=1s"))
                        .toArray())
                .err();
    }

    @Test
    void noExampleHasAnIdleSetting() {
        assertThat(Examples.NAMES)
                .allSatisfy(name -> assertThat(IdleSettings.in(Stream.of(BuiltIn.example(name)), List.of()))
                        .isEmpty());
    }

    @Test
    void runAndSweepSayWhatHasNoEffect() {
        String file = "lessons/scenarios/stampede.yaml";
        String hedge = "web.calls.db.hedge.after has no effect: a hedge is a second attempt";
        assertThat(errors("run", file, "--set", "web.calls.db.hedge.after=1s")).contains(hedge);
        assertThat(errors("run", file, "--set", "db.startup=1s")).contains("db.startup has no effect");
        assertThat(errors("run", file, "--set", "cache.coalesce=true")).isEmpty();
        assertThat(errors("sweep", file, "--vary", "web.calls.db.hedge.after=1s,2s"))
                .containsOnlyOnce(hedge);
        assertThat(errors("sweep", file, "--set", "hedge.after=1s", "--vary", "retry.attempts=1,2"))
                .doesNotContain("no effect");
    }

    @Test
    void connectionsToAQueueAreIdle() {
        Scenario scenario =
                Cases.yaml("""
                version: 1
                duration: 30s
                clients:
                  users: {rate: 10/s, calls: {tasks: {}}}
                queues:
                  tasks: {calls: {worker: {}}}
                services:
                  worker: {workers: 4, time: 10ms}
                """, "users.calls.tasks.connection.setup=1ms", "tasks.calls.worker.connection.setup=1ms");

        assertThat(IdleSettings.in(Stream.of(scenario), List.of()))
                .containsExactly(
                        "users.calls.tasks.connection.setup has no effect: a connection to a queue costs nothing.");
    }

    @Test
    void aSettingThatAnEventBringsToLifeIsNotIdle() {
        Scenario hedged = Cases.example("stampede", "web.calls.db.hedge.after=1s");
        Event retries = Event.liveChange(Cases.seconds(9), List.of(MainSwitch.CAP.on()));
        assertThat(IdleSettings.in(Stream.of(hedged.withEvent(retries)), List.of()))
                .isEmpty();
    }
}
