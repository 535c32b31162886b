package retrystorm.postmortem.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import retrystorm.picture.chart.Chart;
import retrystorm.postmortem.incident.GraphAnswers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.TrafficLevel;
import retrystorm.postmortem.prose.GraphEditor;

/** Generates graphs of outages whose figures are known. Each is read rightly, or not at all and with a note. */
class KnownOutagesTest {
    private static final long START = 1_710_511_200;
    private static final String PLAIN = "load: l, errors: e";
    private static final IntPredicate DOWN = minute -> minute >= 30 && minute < 50;

    /** The row of a minute may be empty, or several rows in which @ stands for the time. */
    private static String csv(String headings, int minutes, IntFunction<String> row) {
        StringBuilder text = new StringBuilder("Time," + headings + "\n");
        for (int minute = 0; minute < minutes; minute++) {
            text.append(row.apply(minute).replace("@", String.valueOf(START + 60L * minute)))
                    .append('\n');
        }
        return text.toString();
    }

    private static String storm(boolean down) {
        return down ? "@,3000,80%" : "@,1000,0.4%";
    }

    private static GraphAnswers read(String keys, String text) {
        Incident told = IncidentFiles.read("graphs: [{file: day.csv, " + keys + "}]", "ours.yaml");
        Incident saved = IncidentFiles.read(IncidentFiles.write(told), "ours.yaml");
        assertThat(saved.graphs()).isEqualTo(told.graphs());
        return new GraphAnswers(saved.mapGraphs(graph -> graph.with(new ExportedSeries(text, "day.csv"))));
    }

    /** The minutes, the share that failed and the load, with -1 for what is not read. */
    private static void assertReads(GraphAnswers read, String note, Number... figures) {
        Incident found = read.incident();
        assertThat(new double[] {
                    found.outage().orElse(-60) / 60,
                    found.answer(Question.FAILED)
                            .map(OptionalDouble::of)
                            .orElse(OptionalDouble.empty())
                            .orElse(-1),
                    found.answer(Question.LOAD)
                            .map(TrafficLevel::multiple)
                            .orElse(OptionalDouble.empty())
                            .orElse(-1)
                })
                .as("%s", read.notes())
                .containsExactly(figures[0].doubleValue(), figures[1].doubleValue(), figures[2].doubleValue());
        assertThat(String.join(" ", read.notes())).contains(note).doesNotContain("-unit", "incident's file");
    }

    @Test
    void noShapeUnitOrNoiseGivesAWrongFigure() {
        for (int seed = 0; seed < 240; seed++) {
            Random luck = new Random(seed);
            int form = seed % 8;
            int length = 10 + luck.nextInt(80);
            double share = 0.1 + 0.85 * luck.nextDouble();
            double times = 1.5 + 3 * luck.nextDouble();
            double scale = Math.pow(10, 1 + 3 * luck.nextDouble());
            double noise = 0.08 * luck.nextDouble();
            double growth = 0.008 * (luck.nextDouble() - 0.5);
            int reset = luck.nextInt(300);
            double[] totals = {1e7, 1e5};
            String heading = List.of("l,e", "l,e", "l,e", "l/min,e/s", "l,e", "l,e", "l,e (%)", "l per min,e per sec")
                    .get(form);
            String text = csv(heading, 150, minute -> {
                boolean down = minute >= 40 && minute < 40 + length;
                double load =
                        scale * Math.exp(growth * minute) * (down ? times : 1) * (1 + noise * luck.nextGaussian());
                double failed = Math.min(1, (down ? share : 0.003) * (1 + noise * luck.nextGaussian()));
                totals[0] = (minute == reset ? 0 : totals[0]) + 60 * load;
                totals[1] = (minute == reset ? 0 : totals[1]) + 60 * load * failed;
                return "@,"
                        + switch (form) {
                            case 0 -> load + "," + failed;
                            case 1, 6 -> load + "," + 100 * failed;
                            case 2 -> load + "," + (down ? 100 * failed + "%" : "");
                            case 3, 7 -> 60 * load + "," + load * failed;
                            case 4 -> load + "," + load * failed;
                            default -> totals[0] + "," + totals[1];
                        };
            });
            GraphAnswers read = read("load: " + heading.replace(",", ", errors: "), text);
            Incident found = read.incident();
            String about = "seed " + seed + ": " + read.notes();
            assertThat(found.outage().orElse(0) / 60).as(about).isCloseTo(length, within(1.0));
            assertThat(found.answer(Question.LOAD)
                            .map(TrafficLevel::multiple)
                            .orElse(OptionalDouble.empty())
                            .orElse(0))
                    .as(about)
                    .isCloseTo(times, within(0.15 * times));
            if (found.answer(Question.FAILED)
                            .map(OptionalDouble::of)
                            .orElse(OptionalDouble.empty())
                            .isPresent()
                    || List.of(2, 3, 5, 6).contains(form)) {
                assertThat(found.answer(Question.FAILED)
                                .map(OptionalDouble::of)
                                .orElse(OptionalDouble.empty())
                                .orElse(0))
                        .as(about)
                        .isCloseTo(share, within(0.05));
            } else {
                assertThat(about).contains("Give its unit");
            }
        }
    }

    @Test
    void aUnitIsAskedForAndThenUsed() {
        String text = csv("l,e", 90, minute -> DOWN.test(minute) ? "@,3000,1.0" : "@,1000,0.01");
        assertReads(read(PLAIN, text), "Give its unit", 20, -1, 3);
        assertReads(read(PLAIN + ", errors-unit: percent", text), "", 20, 0.01, 3);
        assertReads(read(PLAIN + ", errors-unit: fraction", text), "", 20, 1, 3);
    }

    @Test
    void statusCodesMustBeAddedUp() {
        String text = csv("code,value", 90, minute -> DOWN.test(minute) ? "@,200,1800\n@,503,1200" : "@,200,1000");
        assertReads(read("load: '200', errors: '503'", text), "does not seem to include", 20, -1, -1);
        assertReads(read("load: ['200', '503'], errors: '503'", text), "", 20, 0.4, 3);
    }

    @Test
    void shardsAreNeverAveraged() {
        String text = csv("Shard,l,e", 90, minute -> storm(DOWN.test(minute)).replace("@", "@,1") + "\n@,2,1000,0.4%");
        assertReads(read(PLAIN, text), "together", 20, 0.6, 2);
        assertReads(read(PLAIN, text.replace("%", "").replace("0.4", "70")), "no one clear", -1, -1, -1);
        assertReads(read("load: L, errors: E", text), "together", 20, 0.6, 2);
        assertReads(read("load: 1 l, errors: 1 e", text), "", 20, 0.8, 3);
    }

    @Test
    void aGapAtTheStartHidesTheLengthUntilItIsGiven() {
        String text = csv("l,e", 90, minute -> minute >= 30 && minute < 45 ? "" : storm(DOWN.test(minute)));
        assertReads(read(PLAIN, text), "gap from 14:30 to 14:45", -1, 0.8, 3);
        assertReads(read(PLAIN + ", from: '14:30'", text), "gap", 20, 0.8, 3);
        assertReads(read(PLAIN + ", from: 2020-01-01 10:00, to: '11:00'", text), "no part of the graph", -1, -1, -1);
    }

    @Test
    void aRelapseIsPartOfTheOutageAndAnotherDaysIsNot() {
        String relapse = csv("l,e", 150, minute -> storm(DOWN.test(minute) || DOWN.test(minute - 40)));
        assertReads(read(PLAIN, relapse), "well for 20 min", 40, 0.8, 3);
        // The minutes times the share, and so the cost, stay the same when the length takes in the pause.
        assertReads(read(PLAIN + ", from: '14:30', to: '15:30'", relapse), "well for 20 min", 60, 0.533, 3);
        String relief = csv("l,e", 160, minute -> storm(minute >= 30 && minute < 125 && minute / 5 != 12));
        assertReads(read(PLAIN, relief), "", 95, 0.8, 3);
        String twoDays = csv("l,e", 2000, minute -> storm(DOWN.test(minute % 1440)));
        assertReads(read(PLAIN, twoDays), "2 separate outages", -1, -1, -1);
        GraphAnswers second = read(PLAIN + ", from: 2024-03-16 14:30, to: '14:50'", twoDays);
        assertReads(second, "", 20, 0.8, 3);
        GraphEditor.Row errors = GraphEditor.rows(second.incident().graphs().get(0), second.reading())
                .get(0);
        Chart chart = errors.chart().orElseThrow();
        assertThat(errors.unit()).isEqualTo(Unit.PERCENT);
        assertThat(List.of(
                        chart.marks().get(0).from(),
                        chart.marks().get(0).to(),
                        chart.time().end()))
                .containsExactly(1800.0, 3000.0, 4800.0);
    }

    @Test
    void aMorningRiseIsNoSurgeButAJumpIs() {
        for (int jump : new int[] {1, 3}) {
            String text = csv("l,e,d", 300, minute -> {
                boolean down = minute >= 60 && minute < 170;
                double demand = (jump == 1 ? 300 + 3 * minute : minute < 60 ? 300 : 900) + 9 * (minute % 3);
                return "@," + (down ? 3 * demand + ",80%," : demand + ",0.4%,") + demand;
            });
            assertThat(read(PLAIN + ", demand: d", text)
                            .incident()
                            .answer(Question.DEMAND)
                            .map(TrafficLevel::multiple)
                            .orElse(OptionalDouble.empty())
                            .orElse(0))
                    .isCloseTo(jump, within(0.11));
        }
    }

    @Test
    void whatOnlyLooksLikeAFigureIsNotGiven() {
        assertReads(read(PLAIN, csv("l,e", 90, minute -> storm(!DOWN.test(minute)))), "not successes", -1, -1, -1);
        String successes = csv("l,e", 90, minute -> DOWN.test(minute) ? "@,600,80%" : "@,1000,0.4%");
        assertReads(read(PLAIN, successes), "does not seem to include", 20, 0.8, -1);
        String lateErrors =
                csv("l,e", 90, minute -> minute >= 30 && minute < 45 ? "@,3000," : storm(DOWN.test(minute)));
        assertReads(read(PLAIN, lateErrors), "gap", -1, 0.8, 3);
        assertReads(read(PLAIN, lateErrors.replace("0.4%", "")), "gap", -1, 0.8, 3);
        String overThePeak = csv("l,e", 1440, minute -> {
            double load = 800 - 550 * Math.cos(minute * Math.PI / 720);
            return minute >= 480 && minute < 960 ? "@," + 3 * load + ",80%" : "@," + load + ",0.4%";
        });
        assertReads(read(PLAIN, overThePeak), "does not settle", 480, 0.8, -1);
    }

    @Test
    void aChangeOfTheClocksAddsNoHour() {
        for (String change : List.of("2025-03-30T01:00:00Z", "2025-10-26T01:00:00Z")) {
            for (String zone : List.of(" z", "")) {
                DateTimeFormatter clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm" + zone, Locale.US)
                        .withZone(ZoneId.of("Europe/Paris"));
                String text = csv(
                        "l,e",
                        90,
                        minute -> storm(DOWN.test(minute))
                                .replace("@", clock.format(Instant.parse(change).plusSeconds(60L * (minute - 40)))));
                boolean inDoubt = zone.isEmpty() && change.contains("-03-");
                assertReads(read(PLAIN, text), inDoubt ? "gone forward" : "", inDoubt ? -1 : 20, 0.8, 3);
            }
        }
    }
}
