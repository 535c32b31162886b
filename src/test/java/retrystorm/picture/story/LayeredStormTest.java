package retrystorm.picture.story;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.showing.Proof;
import retrystorm.metrics.Metric;
import retrystorm.picture.plot.Plot;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Event;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** The database is the bottleneck here, but the storm's queue grows at the service that waits for it. */
class LayeredStormTest {
    private static final Owner WEB = Owner.service("web");
    private static final String LAYERS = """
            version: 1
            duration: 120s
            clients:
              shoppers: {rate: 100/s, calls: {web: {timeout: 2s, retry: {attempts: 3}}}}
              staff: {rate: 20/s, calls: {%s: {timeout: 3s}}}
            services:
              web: {workers: 60, time: 5ms, calls: {orders: {timeout: 1500ms}}}
              orders: {workers: 40, time: 5ms, calls: {db: {timeout: 1s, retry: {attempts: 2}}}}
              db: {workers: 10, time: 50ms}
            events:
              - {at: 15s, for: 10s, set: {db.time: 500ms}}
            """;
    private static final Scenario STORM = Cases.yaml(LAYERS.formatted("orders"));

    private static Frame at(Scenario scenario, int second) {
        return Cases.explained(
                new Run(scenario).advanceTo(Cases.seconds(second)).frame(Traffic.NONE));
    }

    @Test
    void theChartTheCaptionAndTheProofStayWithTheServiceOfTheLoop() {
        Scenario rescued = STORM.withEvent(Event.liveChange(Cases.seconds(51), List.of(MainSwitch.BREAKER.on())));
        Frame after = at(rescued, 56);

        assertThat(Proof.of(at(STORM, 50)).orElseThrow().service()).isEqualTo(WEB);
        assertThat(after.summary().loops()).isEmpty();
        assertThat(Plot.LOAD.subject(after.summary(), null)).isEqualTo(WEB);
        assertThat(ChangeNarrator.describe(rescued, after).orElseThrow()).contains("load at web");
    }

    @Test
    void measuredRetriesAreComparedWithTheMeasuredLoad() {
        Frame frame = at(STORM, 23);
        Owner db = Owner.service("db");

        assertThat(Narrator.describe(frame).text())
                .contains("Of the " + Rates.load(frame, db) + " a second that reach db, "
                        + Rates.of(frame, db, Metric.ARRIVED_RETRIES) + " are retries.");
    }

    @Test
    void aTestSaysWhoRecoversIfAnotherGroupIsInTroubleToo() {
        assertThat(Proof.of(at(Cases.yaml(LAYERS.formatted("web")), 50))
                        .orElseThrow()
                        .text())
                .containsPattern("it recovers in .* for users in (shoppers|staff)\\.");
    }
}
