package retrystorm.picture.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.files.export.RecordingSurface;
import retrystorm.format.Examples;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.ring.Ring;
import retrystorm.picture.story.Narrator;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Score;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;
import retrystorm.validation.RandomScenarios;
import retrystorm.validation.RandomSystems;
import retrystorm.verdict.Explanation;

/** The sentence, the stage, the chart, the ring and the scorecard are on one screen, so they must agree. */
class SameFiguresTest {
    private static final int MOMENTS = 17;
    private static final Owner GATEWAY = Owner.service("gateway");

    /** Ten workers that are each held for 10 + 2 + 88 ms finish 100 a second. */
    private static final String WAITING = """
            duration: 10s
            clients: {users: {rate: 50/s, calls: {gateway: {}}}}
            services:
              gateway: {workers: 10, time: 10ms, calls: {db: {network: {delay: 1ms}}}}
              db: {workers: unlimited, time: 88ms}
            events: [{at: 6s, set: {db.time: 113ms}}]
            """;

    private static Frame at(Scenario scenario, double seconds) {
        return new Run(scenario).advanceTo(Cases.seconds(seconds)).frame(Traffic.NONE);
    }

    private static List<String> words(Frame frame) {
        StagePicture picture = new StagePicture(frame.scenario(), new Camera());
        picture.resize(1100, 300, 1, 0);
        RecordingSurface surface = new RecordingSurface();
        picture.paintStill(surface, Palette.LIGHT, frame, null, true);
        return surface.texts.stream().map(text -> text.words()).toList();
    }

    /** Where the sentence gives a service's load, its capacity, and its queue or backlog. */
    private static final Pattern LOAD = quoted(
            "(?:gets|misses send \\S+|in rotation for|while|of the|, and) #(?: and can|, and can| requests a second| arrive\\.| that arrive| attempts that arrive| and has|\\.$)",
            "# attempts a second reach");

    private static final Pattern CAPACITY = quoted("can (?:handle|finish) (?:about )?#(?![\\d,.]* jobs)");
    private static final Pattern QUEUE =
            quoted("With # requests? queued", "queue holds #", "its queue: #", "must first finish #");

    private static Pattern quoted(String... phrases) {
        return Pattern.compile(String.join("|", phrases).replace("#", "(\\d++(?:[,.]\\d++)*+[kM]?+)"));
    }

    static Stream<Named<Scenario>> scenarios() {
        Stream<Named<Scenario>> examples = (Cases.FULL ? Examples.NAMES : List.of("glitch", "failover"))
                .stream().map(name -> Named.of(name, Cases.example(name)));
        Stream<Named<Scenario>> random = IntStream.rangeClosed(1, Cases.FULL ? 6 : 1)
                .boxed()
                .flatMap(seed -> Stream.of(
                        Named.of("system " + seed, Cases.yaml(RandomSystems.yaml(seed))),
                        Named.of(
                                "scenario " + seed,
                                new RandomScenarios(seed).withQueues().next())));
        return Stream.concat(examples, random);
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void everyLoadCapacityAndQueueInTheSentenceIsOnTheStage(Scenario scenario) {
        Run run = new Run(scenario);
        Optional<Explanation> explanation = Optional.empty();
        for (int moment = 1; moment <= MOMENTS && !run.hitSizeLimit(); moment++) {
            // Most moments fall between whole seconds.
            Frame frame = run.advanceTo(scenario.duration() * moment / MOMENTS / Edits.TICK * Edits.TICK)
                    .frame(Traffic.NONE);
            if (moment == MOMENTS / 2) {
                explanation = Cases.explained(frame).summary().explanation();
            }
            if (frame.now() >= Cases.seconds(1)) {
                assertAgree(frame);
                explanation.map(frame::explainedBy).ifPresent(SameFiguresTest::assertAgree);
            }
        }
    }

    private static void assertAgree(Frame frame) {
        String sentence = Narrator.describe(frame).text();
        List<Owner> services = frame.scenario().owners(Scope.SERVICES);
        RecordingSurface tiles = new RecordingSurface();
        services.forEach(service -> TilePainter.paint(tiles.pen(), Tile.of(frame, service), new Box(0, 0, 600, 40), 0));
        assertDrawn(frame, sentence, LOAD, tiles, "#(/s| of .*)");
        assertDrawn(frame, sentence, CAPACITY, tiles, ".* of #/s");

        StagePainter painter = new StagePainter(frame.scenario());
        painter.arrange(new Box(0, 0, 6 * painter.leastWidth(), 2000));
        RecordingSurface full = new RecordingSurface();
        painter.paintStill(full.pen(), frame, null);
        List<Owner> sites = frame.scenario().owners(Scope.CALLS);
        // In full, a load is shown whole only on a service's one link, and a fleet or a fault takes its capacity's
        // place.
        if (sites.stream().map(Owner::target).distinct().count() == sites.size()
                && services.stream()
                        .allMatch(
                                service -> frame.scenario().overflowOf(service).isEmpty())) {
            assertDrawn(frame, sentence, LOAD, full, "# a second.*");
        }
        if (services.stream()
                .noneMatch(service -> frame.service(service).fleet()
                        || Tile.of(frame, service).struck()
                        || StatusBadge.thrashing(frame, service).isPresent())) {
            assertDrawn(frame, sentence, CAPACITY, full, "capacity (.*, now )?#/s");
            assertDrawn(frame, sentence, QUEUE, full, "Queue #( .*|:.*|, .*)?");
        }
    }

    private static void assertDrawn(
            Frame frame, String sentence, Pattern quoted, RecordingSurface stage, String label) {
        quoted.matcher(sentence)
                .results()
                .flatMap(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group))
                .filter(Objects::nonNull)
                .forEach(figure -> assertThat(stage.words())
                        .as("%s at %s: %s", figure, Words.exact(frame.now()), sentence)
                        .anyMatch(words -> words.matches(label.replace("#", Pattern.quote(figure)))));
    }

    @Test
    void theReplicasLoadsAddUpToTheServices() {
        Frame frame = at(Cases.yaml(WAITING, "gateway.replicas=3"), 4.5);

        assertThat(new Replicas(frame, GATEWAY)
                        .all.stream().mapToDouble(Replicas.Replica::load).sum())
                .isCloseTo(frame.rate(GATEWAY, Metric.ARRIVED), within(1e-9));
    }

    @Test
    void capacityAllowsForWaitsEverywhere() {
        Frame frame = at(Cases.yaml(WAITING), 5);
        double busiest = Arrays.stream(frame.history().series(row -> row.get(GATEWAY, Metric.ARRIVED)))
                .max()
                .orElseThrow();

        assertThat(Narrator.describe(frame).text()).contains("gateway can handle about 100 ");
        assertThat(Tile.of(frame, GATEWAY).figures().get(0)).endsWith(" of 100/s");
        assertThat(words(frame)).contains("capacity 100/s");
        assertThat(Score.PEAK.show(frame.summary())).isEqualTo(Words.times(busiest / 100) + " capacity");
        assertThat(Tile.of(frame, Owner.service("db")).figures().get(0)).matches("\\d+/s");
    }

    @Test
    void theChartsCapacityFollowsAChangeBeneath() {
        Frame frame = at(Cases.yaml(WAITING), 10);
        Series capacity = Plot.LOAD.chart(frame.scenario(), frame.history(), GATEWAY).series().stream()
                .filter(one -> one.style() == Series.Style.DASHED)
                .findFirst()
                .orElseThrow();

        assertThat(capacity.at(5)).isCloseTo(100, within(1e-6));
        assertThat(capacity.at(6)).isCloseTo(80, within(1e-6));
    }

    @Test
    void theOpeningStormHasOneRate() {
        Frame frame = at(Cases.example("restart"), 40);
        String load = Words.count(frame.rate(Owner.service("api"), Metric.ARRIVED));

        assertThat(Narrator.describe(frame).text()).contains(load + " attempts a second");
        assertThat(words(frame)).contains(load + " a second");
    }

    @Test
    void theSentenceAndTheRingHaveOneMultiple() {
        Run run = new Run(Cases.example("glitch"));
        for (int second = 40; second < 50; second++) {
            Frame frame = Cases.explained(run.advanceTo(Cases.seconds(second)).frame(Traffic.NONE));

            assertThat(Narrator.describe(frame).text())
                    .contains(" " + Ring.of(frame).orElseThrow().links().get(0).figure() + " its capacity");
        }
    }

    @Test
    void aRateLeavesOutTheSecondsBeforeAChange() {
        Frame frame = at(Cases.yaml(WAITING), 7);

        assertThat(frame.rate(GATEWAY, Metric.ARRIVED)).isEqualTo(frame.rate(GATEWAY, Metric.ARRIVED, 1));
    }

    @Test
    void aBulkheadsRefusalsAreDrawn() {
        Frame frame = at(Cases.yaml(WAITING, "gateway.calls.db.bulkhead=2"), 5);

        assertThat(words(frame)).anyMatch(words -> words.matches("Bulkhead .*\\d\\d%"));
        assertThat(WireStyle.of(frame, Owner.call("gateway", "db")).kind()).isEqualTo(WireStyle.Kind.CUT);
    }
}
