package retrystorm.picture.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.export.RecordingSurface;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

class RingTest {
    private static final String HEDGED = "search.calls.shards.hedge.after=200ms";
    private static final String REMOVING = "health.action=remove health.passes=15 health.timeout=1s balancer=random";
    private static final List<Box> AREAS =
            List.of(new Box(0, 0, 296, 200), new Box(0, 0, 374, 222), new Box(0, 0, 300, 400), new Box(0, 0, 904, 420));

    /** An example and its changes, such as "glitch 40 breaker.enabled=true". Those before any second are starting values. */
    private static Scenario scenario(String story) {
        String[] words =
                story.replace("HEDGED", HEDGED).replace("REMOVING", REMOVING).split(" ", -1);
        Scenario scenario = Cases.example(words[0]);
        long at = 0;
        for (String word : List.of(words).subList(1, words.length)) {
            String[] sides = word.split("=", -1);
            if (sides.length == 1) {
                at = Cases.seconds(Integer.parseInt(word));
            } else {
                Assignment<?> set = Address.parse(sides[0], scenario.owners()).toText(sides[1]);
                scenario = at == 0 ? scenario.with(set) : scenario.withEvent(Event.liveChange(at, List.of(set)));
            }
        }
        return scenario;
    }

    private static Frame frame(String story, int second) {
        return Cases.explained(
                new Run(scenario(story)).advanceTo(Cases.seconds(second)).frame(Traffic.NONE));
    }

    private static Ring ring(String story, int second) {
        return Ring.of(frame(story, second)).orElseThrow();
    }

    @Test
    void everyGuardHasOnePlaceOnTheRingOfRetries() {
        Frame storm = frame("glitch", 40);
        List<LoopSteps.Step> steps =
                new LoopSteps(storm, Ring.of(storm).orElseThrow().loop(), true).steps();

        assertThat(steps.stream().flatMap(step -> Stream.concat(step.offered().stream(), step.others().stream())))
                .containsOnlyOnceElementsOf(
                        Stream.of(Guard.values()).map(Defence::of).toList());
    }

    @Test
    void aGatewayWhoseWorkersWaitIsNotSaidToBeFarBelowCapacity() {
        Scenario scenario = Cases.yaml("""
                duration: 60s
                clients: {users: {rate: 70/s, calls: {gateway: {timeout: 1s, retry: {attempts: 3}}}}}
                services:
                  gateway: {workers: 10, time: 1ms, calls: {db: {}}}
                  db: {workers: 50, time: 100ms}
                events: [{at: 10s, for: 3s, set: {db.state: stalled}}]
                """);
        Frame frame =
                Cases.explained(new Run(scenario).advanceTo(Cases.seconds(30)).frame(Traffic.NONE));

        assertThat(Ring.of(frame).orElseThrow().toString()).contains("cause=Load rises, figure=2.1×");
    }

    @ParameterizedTest(name = "{0} at {1} s")
    @CsvSource(delimiter = '|', textBlock = """
            restart                                   | 30 | retry        | Active. | Rejecting uses capacity: 95% of its time
            restart 30 retry.jitter=proportional      | 45 | retry        | Active. | Jitter: on, not enough
            restart 30 retry.backoff=exponential      | 45 | retry        | Paused   | Backoff: on, delays it
            restart 30 retry.attempts=3               | 37 | retry        | Loop cut by cap. | Cap: cut it here
            restart 30 breaker.enabled=true           | 35 | retry        | Loop cut by breaker. | Breaker: cut it here
            restart 30 retry.backoff=exponential retry.jitter=proportional | 90 | retry | Loop cut by backoff and jitter. | Jitter: cut
            glitch                                    | 40 | retry        | Active. | Attempts time out
            glitch 40 retry.backoff=exponential       | 60 | retry        | Active. | Backoff: on, not enough
            glitch 40 retry.backoff=exponential 44 breaker.enabled=true | 90 | retry | Loop cut by breaker. | Backoff: on.
            glitch 40 breaker.enabled=true 42 retry.backoff=exponential | 90 | retry | Loop cut by breaker. | Cap: on.
            glitch 40 budget.kind=bucket              | 44 | retry        | Loop cut by budget. | Budget: cut it here
            glitch 40 queue.limit=30                  | 80 | retry        | Loop cut by queue limit. | The queue grows: 0 waiting
            glitch 30 retry.backoff=exponential 40 users.rate=10/s | 120 | retry | Stopped | Backoff: on.
            glitch 40 breaker.enabled=true 90 breaker.enabled=false | 100 | retry | Stopped | Cap: on.
            late-servers                              | 60 | retry        | Active. | The queue grows
            tail HEDGED                               | 70 | hedge        | Active. | Callers send hedges
            tail HEDGED 70 search.calls.shards.budget.kind=ratio | 90 | hedge | Loop cut by budget. | Budget: cut it here
            cold-cache 30 cache.coalesce=true         | 45 | cold-cache   | Active. | Coalescing: on, not enough
            cascade                                   | 50 | restart      | Active. | They run out of memory
            cascade 40 queue.limit=30                 | 90 | restart      | Loop cut by queue limit. | 6 of 6
            health-checks                             | 50 | restart      | Active. | Probes restart them
            health-checks REMOVING                    | 90 | health-check | Active. | They are taken out
            deadlock                                  | 30 | deadlock     | Active. | Workers wait for own calls: 12 waiting
            deadlock 30 state=down 32 state=up        | 50 | deadlock     | Stopped  | The queue grows: 0 waiting
            """)
    void itSaysWhatTheRunShowsAndFitsAnyRoom(String story, int second, String loop, String state, String detail) {
        Ring ring = ring(story, second);

        assertThat(ring.title()).startsWith("The " + loop);
        assertThat(ring.caption()).startsWith(state).contains(detail);
        assertThat(ring.caption().contains("cut it here")).isEqualTo(state.startsWith("Loop cut"));
        for (Box area : AREAS) {
            RecordingSurface surface = new RecordingSurface();
            ring.paint(surface.pen(), area);
            assertThat(surface.flaws(area)).as("in " + area).isEmpty();
            assertThat(String.join(" ", surface.words()))
                    .doesNotContain("…")
                    .contains(ring.links().stream().map(Ring.Link::cause).toList());
        }
        Box projected = new Box(0, 0, 610, 245);
        RecordingSurface surface = new RecordingSurface();
        ring.paint(new Pen(surface, Palette.LIGHT, 13), projected);
        assertThat(surface.flaws(projected)).isEmpty();
        assertThat(surface.words()).noneMatch(words -> words.contains("…"));
    }

    @Test
    void thereIsNoneUntilALoopHasTurned() {
        assertThat(Ring.of(frame("glitch", 19))).isEmpty();
        assertThat(Ring.of(frame("glitch retry.attempts=1", 60))).isEmpty();
        assertThat(Ring.of(frame("restart retry.attempts=3", 30))).isEmpty();
    }

    @Test
    void itsFiguresAreTheRunsOwn() {
        Frame frame = frame("glitch", 50);
        Owner site = Owner.call("users", "api");

        assertThat(Ring.of(frame).orElseThrow().links())
                .extracting(Ring.Link::figure)
                .containsExactly(
                        Words.times(frame.rate(site.target(), Metric.ARRIVED, 3) / 100),
                        Words.count(frame.total(site.target(), Metric.QUEUED)),
                        Words.count(frame.rate(site, Metric.FAILED_TIMEOUT, 3)),
                        Words.count(frame.rate(site, Metric.RETRIES, 3)));
    }

    @Test
    void aSecondLoopIsNamed() {
        Ring ring = ring("cold-cache web.calls.db.retry.attempts=3", 40);

        assertThat(ring.title()).isEqualTo("The cold-cache loop");
        assertThat(ring.caption()).startsWith("Active with the retry loop.");
    }

    @Test
    void aStuckVerdictHasItsLoopTurning() {
        Frame end = Cases.explained(
                Runner.UNSTOPPABLE.finish(Cases.example("restart").withDuration(Cases.seconds(30))));
        Ring ring = Ring.of(end).orElseThrow();

        assertThat(ring.isTurning()).isTrue();
        assertThat(end.summary().loops()).containsExactly(ring.loop());
    }

    @Test
    void aLoopThatComesInQuickWavesDoesNotFlicker() {
        Run run = new Run(scenario("health-checks REMOVING"));
        List<Boolean> turning = new ArrayList<>();
        for (int second = 40; second < 60; second += Cases.FULL ? 1 : 7) {
            Frame frame = Cases.explained(run.advanceTo(Cases.seconds(second)).frame(Traffic.NONE));
            turning.add(Ring.of(frame).orElseThrow().isTurning());
        }

        assertThat(turning).containsOnly(true);
    }
}
