package retrystorm.picture.story;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.Folder;
import retrystorm.metrics.Metric;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Seeker;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.LessonReader;

class NarratorTest {
    @ParameterizedTest(name = "{0} {1} at {2} s")
    @CsvSource(delimiter = '|', textBlock = """
            restart  | workers=10                | 5  | Calm.          | everyone is served
            restart  | workers=10                | 11 | api is down.   | waiting to try again
            restart  | workers=10                | 30 | Retry storm.   | rejecting takes 95%
            restart  | retry.backoff=exponential | 35 | Waves (thundering herd). | only 40 at a time
            restart  | reject-cost=0s            | 13 | Synchronised retries. | they arrive together
            restart  | retry.attempts=3           | 40 | Back to normal.| users failed
            restart  | breaker.enabled=true      | 13 | Breakers open. | They have refused
            glitch   | workers=10                | 60 | Retry storm.   | users who have given up
            glitch   | who=servers               | 0  | Calm.          | each second, and api can handle
            glitch   | who=servers               | 60 | Retry storm.   | servers who have given up
            glitch   | who=servers               | 10 | Calm.          | 70 calls arrive each second
            glitch   | retry.attempts=1          | 26 | Draining.      | below capacity
            glitch   | rate=150/s                | 10 | Overloaded.    | its capacity is 100
            deadlock | workers=12                | 40 | Deadlock.      | its own queue
            upstream | users.rate=100/s          | 40 | suggestions is down. | blocked, waiting for suggestions
            layers   | workers=50                | 20 | All requests fail. | 243 attempts
            payments | workers=20                | 60 | Lossy network. | took effect twice
            black-hole | workers=10              | 40 | Part of api is down. | of the requests there
            cascade  | workers=10                | 60 | Restart loop. | Crashes and restarts
            health-checks | workers=10           | 60 | Restart loop. | by their health checks
            late-servers | workers=10            | 50 | Too few replicas. | starting, the next in
            late-servers | workers=10            | 350| Retry storm.   | retries keep
            cold-cache | db.workers=8            | 60 | Cold cache.    | 100% of cache look-ups miss
            cold-cache | web.calls.db.retry.attempts=3 | 60 | Cold cache.    | and retries from web to db together
            tail     | search.calls.shards.hedge.after=200ms | 70 | Hedge storm. | its capacity
            tail     | search.calls.shards.hedge.after=200ms | 80 | Hedge storm. | hedges keep the load
            lockout  | workers=10                | 140| Traffic is restricted. | only 10%
            """)
    void explainsFromTheNumbersAndNotTheName(
            String example, String override, double at, String headline, String words) {
        Sentence sentence = at(Cases.example(example, override).withName("Anything"), at);

        assertThat(sentence.headline()).isEqualTo(headline);
        assertThat(sentence.text()).contains(words);
    }

    @Test
    void aStormIsPlacedWhereItsQueueGrowsAndIsNotCalledDraining() {
        Scenario scenario = Cases.yaml("""
                version: 1
                duration: 120s
                clients:
                  users: {rate: 60/s, calls: {gateway: {timeout: 1s, retry: {attempts: 3}}}}
                services:
                  gateway: {workers: 200, time: 2ms, calls: {store: {}}}
                  store: {workers: 100, time: 3ms, calls: {db: {}}}
                  db: {workers: 4, time: 50ms}
                events:
                  - {at: 20s, for: 8s, set: {db.slowdown: 5}}
                """);
        Frame frame = new Run(scenario).advanceTo(Cases.seconds(60)).frame(Traffic.NONE);

        assertThat(Narrator.describe(frame).headline()).isEqualTo("Too many requests.");
        assertThat(Cases.explained(frame).summary().loops().get(0).service().name())
                .isEqualTo("gateway");
    }

    @ParameterizedTest
    @CsvSource({"users.calls.tasks.connection.lost, Calm.", "connection.lost, Connections dropped."})
    void aQueueHasNoConnectionsToDrop(String address, String headline) {
        Scenario scenario = Cases.yaml("""
                version: 1
                duration: 30s
                clients:
                  users: {rate: 10/s, calls: {tasks: {}}}
                queues:
                  tasks: {calls: {worker: {}}}
                services:
                  worker: {workers: 4, time: 10ms}
                events:
                  - {at: 5s, for: 10s, set: {%s: 100%%}}
                """.formatted(address), "connection.setup=1ms");

        Sentence sentence = at(scenario, 10);

        assertThat(sentence.headline()).isEqualTo(headline);
        assertThat(sentence.text()).doesNotContain("tasks drops");
    }

    @ParameterizedTest
    @ValueSource(doubles = {20.05, 20.5, 21, 25, 29.9})
    void aStallIsNamedFromItsFirstMoment(double second) {
        assertThat(at(run(BuiltIn.FOLDER.child("16-the-dashboard"), "storm"), second)
                        .headline())
                .isEqualTo("db has stalled.");
    }

    @Test
    void workersThatAreTiedUpBelowAreNotDrainingTheirQueue() {
        Sentence sentence = at(run(BuiltIn.FOLDER.child("postmortems").child("square-2017"), "replay"), 60);

        assertThat(sentence.headline()).isEqualTo("Retry storm.");
        assertThat(sentence.text()).contains("blocked on calls to redis");
    }

    @Test
    void aQueueIsNotCalledDrainingBeforeAnExperimentHasShownThatItDrains() {
        Frame frame = new Run(Cases.example("glitch", "retry.attempts=1"))
                .advanceTo(Cases.seconds(26))
                .frame(Traffic.NONE);

        assertThat(Narrator.describe(frame).headline()).isEqualTo("Requests are queueing.");
        assertThat(Narrator.describe(Cases.explained(frame)).headline()).isEqualTo("Draining.");
    }

    @Test
    void aCrowdIsNoFault() {
        assertThat(at(run(BuiltIn.FOLDER.child("15-the-ticket-sale"), "refresh"), 20)
                        .text())
                .startsWith("The burst came 10 s ago");
    }

    @Test
    void aLullBetweenRushesIsStillAStorm() {
        assertThat(at(run(BuiltIn.FOLDER.child("15-the-ticket-sale"), "refresh"), 22.5)
                        .headline())
                .isEqualTo("Retry storm.");
    }

    @Test
    void whatAServiceCanHandleCountsItsWaitsForCalls() {
        String chain = """
                duration: 30s
                clients: {users: {rate: %d/s, calls: {web: {}}}}
                services:
                  web: {workers: 5, time: 10ms, calls: {db: {}}}
                  db: {workers: 50, time: 90ms}
                """;
        double servedFlatOut = Run.of(Cases.yaml(chain.formatted(100))).totals().sum(Metric.SUCCEEDED) / 30;

        assertThat(at(Cases.yaml(chain.formatted(10)), 3).text())
                .contains("web can handle about 49 while it waits for its calls");
        assertThat(servedFlatOut).isBetween(46.0, 52.0);
    }

    @Test
    void aServicesRoomCountsAllItsReplicas() {
        Scenario waves = Cases.example(
                "restart", "replicas=4", "workers=5", "queue.limit=5", "reject-cost=0s", "retry.backoff=exponential");

        assertThat(at(waves, 20).text()).contains("api can take only 40 at a time");
    }

    @ParameterizedTest
    @CsvSource({"3%, 60%, Some requests fail.", "60%, 3%, Lossy network."})
    void ofTwoFaultsThatFailRequestsTheLargerIsNamed(String loss, String errors, String headline) {
        Scenario scenario = Cases.yaml("""
                duration: 30s
                clients: {users: {rate: 20/s, calls: {api: {timeout: 1s, network: {loss: %s}}}}}
                services: {api: {workers: 20, time: 10ms, errors: %s}}
                """.formatted(loss, errors));
        assertThat(at(scenario, 20).headline()).isEqualTo(headline);
    }

    @Test
    void aBulkheadThatIsTooSmallIsNamed() {
        Scenario narrow = Cases.yaml("""
                duration: 30s
                clients: {users: {rate: 50/s, calls: {web: {retry: {attempts: 2, base: 1s, jitter: full}}}}}
                services:
                  web: {workers: 50, time: 10ms, calls: {db: {bulkhead: 3}}}
                  db: {workers: 50, time: 60ms}
                """);

        assertThat(at(narrow, 20).text()).contains("the bulkhead at web → db refuses calls");
        assertThat(Verdicts.sentence(Cases.explained(narrow))).contains("The cause is the bulkhead of 3 at web → db.");
    }

    private static Scenario run(Folder lesson, String name) {
        return LessonReader.read(lesson).runs().get(name);
    }

    private static Sentence at(Scenario scenario, double second) {
        Seeker seeker = new Seeker();
        Seeker.Target target = new Seeker.Target(scenario, Cases.seconds(second), 0);
        boolean arrived = false;
        while (!arrived) {
            arrived = seeker.approach(target, Integer.MAX_VALUE);
        }
        return Narrator.describe(Cases.explained(seeker.frame()));
    }
}
