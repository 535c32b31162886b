package retrystorm.postmortem.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.files.disk.GraphFiles;
import retrystorm.files.disk.Material;
import retrystorm.postmortem.incident.GraphAnswers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.incident.TrafficLevel;
import retrystorm.postmortem.inference.CauseAssessment;

class ReadingTest {
    private static final String GRAPH =
            "graphs: [{file: day.csv, errors: e, errors-unit: fraction, load: l, demand: d, hit-rate: h, servers: s}]\n";
    private static final double[] CALM = {0.004, 1000, 1000, 0.9, 10};
    private static final double[] STORM = {0.8, 3000, 1000, 0.9, 10};

    /** Two hours, with an outage from 14:30 until the given minute. */
    private static String day(long seed, int until, IntFunction<double[]> outage) {
        Random luck = new Random(seed);
        StringBuilder text = new StringBuilder("Time,e,l,d,h,s\n");
        for (int minute = 0; minute < 120; minute++) {
            double[] row = minute >= 30 && minute < until ? outage.apply(minute) : CALM;
            text.append(1_710_511_200 + 60 * minute);
            for (int column = 0; column < row.length; column++) {
                text.append(',')
                        .append(row[column] * (1 + luck.nextGaussian() * (column < 3 ? 0.08 : column == 3 ? 0.02 : 0)));
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static Subject subject(String answers, String csv) {
        Incident told = IncidentFiles.read(GRAPH + answers, "ours.yaml");
        return Subject.of(told.withGraphs(List.of(told.graphs().get(0).with(new ExportedSeries(csv, "day.csv")))));
    }

    private static void assertCause(OutageCause cause, String answers, IntFunction<double[]> outage) {
        for (int seed = 0; seed < 5; seed++) {
            assertThat(CauseAssessment.of(subject(answers, day(seed, 70, outage)))
                            .cause())
                    .contains(cause);
        }
    }

    @Test
    void theGraphTellsTheCausesApart() {
        assertCause(OutageCause.RETRIES, "fault: 2 min\nretries: few", minute -> STORM);
        assertCause(OutageCause.FAULT, "fault: 41 min", minute -> STORM);
        assertCause(OutageCause.BACKLOG, "fault: 10 min\nreported-cause: backlog", minute ->
                new double[] {0.8, 1000, 1000, 0.9, 10});
        assertCause(OutageCause.OVERLOAD, "trigger: spike", minute -> new double[] {0.5, 3000, 3000, 0.9, 10});
        assertCause(OutageCause.OVERLOAD, "", minute -> new double[] {0.5, 7000, 3000, 0.9, 10});
        assertCause(
                OutageCause.RETRIES,
                "retries: few",
                minute -> minute < 35 ? new double[] {0.5, 7000, 3000, 0.9, 10} : STORM);
        assertCause(
                OutageCause.FAULT, "trigger: crash\nfault: 40 min", minute -> new double[] {0.9, 2000, 2000, 0.9, 10});
        assertCause(OutageCause.COLD_CACHE, "fault: 2 min", minute -> new double[] {0.8, 3000, 1000, 0.2, 10});
        assertCause(
                OutageCause.RESTARTS, "fault: 2 min", minute -> new double[] {0.8, 3000, 1000, 0.9, 3 + minute % 5});
    }

    @Test
    void anAnswerStandsAndItsClashIsTold() {
        Subject subject = subject("load: normal", day(1, 70, minute -> STORM));
        assertThat(subject.incident()
                        .answer(Question.LOAD)
                        .map(TrafficLevel::multiple)
                        .orElse(OptionalDouble.empty()))
                .hasValue(1);
        assertThat(subject.incident().outage()).hasValue(2400);
        assertThat(subject.incident()
                        .answer(Question.FAILED)
                        .map(OptionalDouble::of)
                        .orElse(OptionalDouble.empty())
                        .orElseThrow())
                .isBetween(0.77, 0.83);
        assertThat(subject.fromGraphs().readings()).contains("The outage ran from 14:30 to 15:10 UTC: 40 min.");
        assertThat(subject.fromGraphs().clashes())
                .filteredOn(line -> line.contains("contradicts"))
                .singleElement()
                .asString()
                .contains("failing service");
    }

    @Test
    void aGapInOneOfSeveralSummedSeriesDoesNotLowerTheSum() {
        StringBuilder csv = new StringBuilder("Time,failed,east,west\n");
        for (int minute = 0; minute < 120; minute++) {
            boolean down = minute >= 30 && minute < 70;
            String west = !down ? "500" : minute < 46 ? "1500" : "";
            csv.append(1_710_511_200 + 60 * minute).append(down ? ",80%,1500," : ",0.4%,500,");
            csv.append(west).append('\n');
        }
        Incident told =
                IncidentFiles.read("graphs: [{file: day.csv, errors: failed, load: [east, west]}]", "ours.yaml");
        IncidentGraph graph = told.graphs().get(0).with(new ExportedSeries(csv.toString(), "day.csv"));

        Incident read = Subject.of(told.withGraphs(List.of(graph))).incident();

        assertThat(read.answer(Question.LOAD).orElseThrow().multiple()).hasValue(3);
    }

    @Test
    void whatIsNotShownIsNotSaid() {
        for (int seed = 0; seed < 5; seed++) {
            assertThat(subject("", day(seed, 0, minute -> CALM)).fromGraphs().notes())
                    .singleElement()
                    .asString()
                    .contains("no one clear outage");
        }
        assertThat(subject("", day(1, 120, minute -> STORM)).incident().outage())
                .isEmpty();
    }

    @Test
    void savingTakesTheGraphAlongAndReplacesNoOtherFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("day.csv"), "another day");
        Subject first = subject("", day(1, 70, minute -> STORM));
        GraphFiles.save(first.incident(), folder.resolve("ours.yaml"));
        GraphFiles.save(first.incident(), folder.resolve("ours.yaml"));
        assertThat(Material.subject(folder.resolve("ours.yaml").toString()).fromGraphs())
                .extracting(GraphAnswers::readings, GraphAnswers::clashes, GraphAnswers::notes)
                .containsExactly(
                        first.fromGraphs().readings(),
                        first.fromGraphs().clashes(),
                        first.fromGraphs().notes());
        assertThat(folder.resolve("day.csv")).hasContent("another day");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("day.csv", "2-day.csv", "ours.yaml");
    }

    @Test
    void nothingOutsideItsFolderIsRead(@TempDir Path folder) throws IOException {
        Path outside = Files.writeString(folder.resolve("day.csv"), day(1, 70, minute -> STORM));
        Path incident = Files.createDirectory(folder.resolve("ours")).resolve("ours.yaml");
        for (String name : List.of("../day.csv", outside.toString(), "missing.csv")) {
            assertThatThrownBy(() -> GraphFiles.open("graphs: [{file: '" + name + "'}]", incident))
                    .hasMessageContaining("not a file in its own folder");
        }
    }
}
