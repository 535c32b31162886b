package retrystorm.picture.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.files.disk.BuiltIn;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;
import retrystorm.run.Run;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.LessonReader;

class PlotTest {
    private static Map<String, Double> at(Plot plot, Scenario scenario, int second) {
        Chart chart = plot.chart(
                scenario,
                new Run(scenario).advanceTo(Cases.seconds(second + 1)).history(),
                plot.subject(scenario, null));
        return chart.series().stream().collect(Collectors.toMap(Series::label, series -> series.at(second)));
    }

    @Test
    void aDeadReplicaLeavesTheRotationAndTheCapacity() {
        Scenario checked = Cases.example("black-hole", "health.interval=2s");
        assertThat(at(Plot.REPLICAS, checked, 28))
                .isEqualTo(Map.of("in rotation", 9.0, "out of rotation", 1.0, "restarting", 0.0, "starting", 0.0));
        assertThat(at(Plot.LOAD, checked, 28)).containsEntry("capacity now", 900.0);
    }

    @Test
    void ofServicesThatAreEquallyBusyTheOneOnTheWayToTheFaultIsCharted() {
        for (String side : List.of("left", "right")) {
            Scenario fan = Cases.yaml("""
                    duration: 5s
                    clients: {users: {rate: 10/s, calls: {left: {}, right: {}}}}
                    services:
                      left: {workers: 2, time: 10ms, calls: {leftdb: {}}}
                      right: {workers: 2, time: 10ms, calls: {rightdb: {}}}
                      leftdb: {workers: 9, time: 10ms}
                      rightdb: {workers: 9, time: 10ms}
                    events: [{at: 1s, for: 1s, set: {%sdb.state: stalled}}]
                    """.formatted(side));

            assertThat(Plot.LOAD.subject(fan, null).name()).isEqualTo(side);
        }
    }

    @Test
    void hitsAreChartedAtTheLinkThatHasTheCache() {
        assertThat(Plot.HITS.subject(Cases.example("cold-cache"), Owner.clients("users")))
                .isEqualTo(Owner.call("web", "db"));
    }

    @Test
    void aServiceThatSharesItsWorkIsNotCreditedWithMoreThanItCanDo() {
        Scenario scenario = LessonReader.read(BuiltIn.FOLDER.child("10-queues-and-shedding"))
                .runs()
                .get("spare");
        History history = new Run(scenario).advanceTo(Cases.seconds(11)).history();

        // 150 a second arrive. The first service can finish 100 of them, which leaves 50 for the spare.
        Map.of("api", 100.0, "spare", 50.0)
                .forEach((service, served) -> assertThat(Plot.LOAD
                                .chart(scenario, history, Owner.service(service))
                                .series())
                        .filteredOn(series -> series.ink() == ColorRole.SUCCESS)
                        .singleElement()
                        .satisfies(series -> assertThat(IntStream.range(3, 11)
                                                .mapToDouble(series::at)
                                                .sum()
                                        / 8)
                                .isCloseTo(served, within(12.0))));
    }

    @Test
    void aCapacityFarAboveIsDrawnWhileItHasSunkToTheLoad() {
        Scenario scenario = LessonReader.read(
                        BuiltIn.FOLDER.child("postmortems").child("square-2017"))
                .runs()
                .get("replay");
        Chart chart = Plot.LOAD.chart(
                scenario, new Run(scenario).advanceTo(Cases.seconds(32)).history(), Owner.service("redis"));
        Series capacity = chart.series().get(chart.series().size() - 1);

        assertThat(chart.caption()).contains("when healthy, capacity is far above");
        assertThat(capacity.at(10)).isNaN();
        // Each of 100 workers loses at least 0.5 ms to each of the others.
        assertThat(capacity.at(30)).isLessThan(100 / 0.05);
    }

    @Test
    void errorsAreCaptionedWithTheGroupWhoseErrorsTheyAre() {
        Scenario scenario = Cases.example("upstream");

        assertThat(Plot.ERRORS
                        .chart(scenario, new Run(scenario).advanceTo(0).history(), Owner.call("shop", "suggestions"))
                        .caption())
                .startsWith("users: ");
    }

    @Test
    void hedgesAreNotCountedAsRetries() {
        Map<String, Double> load = at(Plot.LOAD, Cases.example("tail", "search.calls.shards.hedge.after=200ms"), 5);
        assertThat(load).containsEntry("retries", 0.0);
        assertThat(load.get("hedges")).isPositive();
    }

    @Test
    void eachReasonForGivingUpHasItsOwnColour() {
        assertThat(Metric.reasonsForGivingUp().stream().map(Recipes::inkOf))
                .doesNotHaveDuplicates()
                .doesNotContain(ColorRole.SUCCESS, ColorRole.DEGRADED);
    }
}
