package retrystorm.teaching.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.draw.Figure;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;

/** The built-in drill's rounds. */
class DrillRoundsTest {
    private static final Drill DRILL = Drill.in(BuiltIn.LIBRARY);
    private static final Runner RUNNER = Runner.UNSTOPPABLE;
    private static final Owner API = Owner.service("api");

    @Test
    void aNumberGivesOneIncidentAndTheCausesComeEvenly() {
        assertThat(Drill.in(BuiltIn.LIBRARY).round(77).withoutOrders())
                .isEqualTo(DRILL.round(77).withoutOrders());
        assertThat(IntStream.rangeClosed(1, 1000)
                        .mapToObj(DRILL::round)
                        .collect(Collectors.groupingBy(round -> round.cause().label(), Collectors.counting())))
                .hasSize(10)
                .allSatisfy((cause, count) -> assertThat(count).isBetween(70L, 130L));
    }

    @Test
    void ordersWaitTheirTurnAndAddUp() {
        Order twice = order("Double the servers");
        OrderPlan plan =
                OrderPlan.NOTHING.then(twice, DRILL.start(), DRILL.start()).then(twice, DRILL.start(), DRILL.start());

        double[] servers = DRILL.round(1).play(plan, RUNNER).series(row -> row.get(API, Metric.REPLICAS));

        assertThat(List.of(servers[68], servers[71], servers[98], servers[101])).containsExactly(5.0, 10.0, 10.0, 20.0);
        assertThat(DRILL.round(1).labels(plan))
                .containsExactly("1. Double the servers → 10", "2. Double the servers → 20");
    }

    @Test
    void neitherTheDashboardsNorTheButtonsGiveTheCauseAway() {
        Set<List<String>> looks = new HashSet<>();
        for (Round round : rounds(1)) {
            Frame frame =
                    new Run(round.withoutOrders()).advanceTo(DRILL.start()).frame(Traffic.NONE);
            List<Figure> panels = Dashboards.of(DRILL, frame, List.of());
            looks.add(panels.stream()
                    .map(panel ->
                            panel.title() + panel.caption() + panel.table().get(0))
                    .toList());
            assertThat(panels)
                    .filteredOn(Chart.class::isInstance)
                    .allMatch(panel -> ((Chart) panel).marks().isEmpty());
            assertThat(panels)
                    .map(Figure::description)
                    .noneMatch(
                            words -> round.cause().events().stream().anyMatch(event -> words.contains(event.label())));
            assertThat(signOf(frame)).isEqualTo(round.cause().label());
        }
        assertThat(looks).hasSize(1);
    }

    @Test
    @Tag("full")
    void eachRoundHasItsCauseAndShowsItsSign() {
        for (Round round : rounds(15)) {
            assertThat(DrillCheck.ofCause(round, RUNNER))
                    .as("round %d", round.number())
                    .isEmpty();
            assertThat(signOf(new Run(round.withoutOrders())
                            .advanceTo(DRILL.start())
                            .frame(Traffic.NONE)))
                    .as("round %d", round.number())
                    .isEqualTo(round.cause().label());
        }
    }

    @Test
    void onlyARollbackEndsABadRelease() {
        Round round = DRILL.roundsOf(DRILL.causes().get(9), 1).get(0);
        for (Order order : DRILL.orders()) {
            Reading end =
                    round.play(inARow(Stream.of(order)), RUNNER).recentMean(10).orElseThrow();
            assertThat(end.sum(Metric.SUCCEEDED) > 0.9 * end.sum(Metric.STARTED))
                    .as(order.label())
                    .isEqualTo(order.label().startsWith("Roll back"));
        }
    }

    /** Tries the plain recipes, and then climbs from the best of them towards one that is at par on half the rounds. */
    @Test
    @Tag("full")
    void noFixedSequenceReachesParOnHalfTheRounds() {
        Map<Round, Par> pars = new LinkedHashMap<>();
        rounds(2).forEach(round -> pars.put(round, Par.of(round, RUNNER)));
        List<OrderPlan> recipes = new ArrayList<>(List.of(inARow(DRILL.orders().stream())));
        pars.values().forEach(par -> recipes.add(par.plan()));
        for (HiddenCause first : DRILL.causes()) {
            DRILL.causes().stream()
                    .filter(second -> !second.equals(first))
                    .forEach(second -> recipes.add(new OrderPlan(
                            Stream.concat(first.remedy().steps().stream(), second.remedy().steps().stream())
                                    .toList())));
        }
        DRILL.orders()
                .forEach(meanwhile -> recipes.add(
                        inARow(Stream.of(order("Let in half as many"), meanwhile, order("Let in twice as many")))));
        Map<OrderPlan, Double> scores = new LinkedHashMap<>();
        recipes.forEach(plan -> scores.computeIfAbsent(plan, unused -> onHalfTheRounds(plan, pars)));
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            List<OrderPlan> leaders = scores.keySet().stream()
                    .sorted(Comparator.comparing(scores::get).reversed())
                    .toList();
            scores.computeIfAbsent(
                    changed(leaders.get(random.nextInt(5)), random), plan -> onHalfTheRounds(plan, pars));
        }

        assertThat(scores)
                .allSatisfy((plan, score) -> assertThat(score).as("%s", plan).isLessThan(1));
        assertThat(pars)
                .allSatisfy((round, par) -> assertThat(par.isReachedBy(round.served(round.play(par.plan(), RUNNER))))
                        .isTrue());
    }

    /** How far a plan gets from doing nothing to par, on the worst of its better half of the rounds. */
    private static double onHalfTheRounds(OrderPlan plan, Map<Round, Par> pars) {
        return pars.entrySet().stream()
                .mapToDouble(entry -> (entry.getKey().served(entry.getKey().play(plan, RUNNER))
                                - entry.getValue().withoutOrders())
                        / (entry.getValue().target() - entry.getValue().withoutOrders()))
                .sorted()
                .toArray()[pars.size() / 2];
    }

    private static OrderPlan changed(OrderPlan plan, Random random) {
        int at = random.nextInt(plan.steps().size());
        Order any = DRILL.orders().get(random.nextInt(DRILL.orders().size()));
        return switch (random.nextInt(plan.steps().size() > 1 ? 3 : 2)) {
            case 0 -> plan.with(at + random.nextInt(2), new OrderPlan.Step(0, any));
            case 1 ->
                plan.without(at)
                        .with(
                                at,
                                new OrderPlan.Step(
                                        random.nextInt(10) * Time.SECOND,
                                        plan.steps().get(at).order()));
            default -> plan.without(at);
        };
    }

    /** The cause, read from the last seconds by the signs that the debrief teaches. Exactly one must show. */
    private static String signOf(Frame frame) {
        Reading before = frame.history().between(0, 15).orElseThrow();
        Reading now = frame.history().between(30, 40).orElseThrow();
        long full = frame.snapshot().service(API).replicas().stream()
                .filter(server -> server.queued() > 20)
                .count();
        boolean crowd = now.sum(Metric.STARTED) > 1.5 * before.sum(Metric.STARTED);
        boolean cold = now.sum(Metric.CACHE_MISSES) > now.sum(Metric.CACHE_HITS);
        boolean crashing = now.get(API, Metric.IN_ROTATION) < 4;
        boolean errors = now.get(Owner.call("users", "api"), Metric.FAILED_ERROR) > 10;
        boolean thrashing = lately(frame, "garbage collection or locks") > 50;
        boolean handshakes = lately(frame, "handshakes") > 50;
        boolean jobsRefused = lately(frame, "queue full") > 5;
        boolean redelivered = lately(frame, "redelivered") > 1;
        return Map.of(
                        "Thrashing",
                        thrashing,
                        "A reconnect storm",
                        handshakes,
                        "A redelivery loop",
                        jobsRefused && redelivered,
                        "Too few consumers",
                        jobsRefused && !redelivered,
                        "A retry storm",
                        !crowd
                                && !thrashing
                                && !handshakes
                                && full == 5
                                && now.get(API, Metric.ARRIVED_RETRIES) > now.sum(Metric.STARTED),
                        "A cold cache",
                        cold,
                        "A crash loop",
                        crashing,
                        "A bad replica",
                        full == 1,
                        "Real overload",
                        crowd,
                        "A bad release",
                        errors && !jobsRefused && full == 0 && !cold && !crashing)
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(" and "));
    }

    /** The mean of a dashboard's line over the ten seconds before the call. */
    private static double lately(Frame frame, String line) {
        return Dashboards.of(DRILL, frame, List.of()).stream()
                .filter(Chart.class::isInstance)
                .flatMap(panel -> ((Chart) panel).series().stream())
                .filter(series -> series.label().equals(line))
                .flatMapToDouble(series -> IntStream.range(30, 40).mapToDouble(series::at))
                .average()
                .orElseThrow();
    }

    private static List<Round> rounds(int ofEachCause) {
        return DRILL.causes().stream()
                .flatMap(cause -> DRILL.roundsOf(cause, ofEachCause).stream())
                .toList();
    }

    private static OrderPlan inARow(Stream<Order> orders) {
        return new OrderPlan(orders.map(order -> new OrderPlan.Step(0, order)).toList());
    }

    private static Order order(String label) {
        return DRILL.orders().stream()
                .filter(order -> order.label().equals(label))
                .findFirst()
                .orElseThrow();
    }
}
