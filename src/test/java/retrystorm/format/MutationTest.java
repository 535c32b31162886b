package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.Brought;
import retrystorm.Cases;
import retrystorm.config.ConfigFile;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.GraphFiles;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.Submissions;
import retrystorm.files.disk.TextFiles;
import retrystorm.param.BadInputException;
import retrystorm.picture.story.Narrator;
import retrystorm.postmortem.graph.ExportedSeries;
import retrystorm.postmortem.graph.GraphReading;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.inference.CauseAssessment;
import retrystorm.postmortem.prose.RealCharts;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.Round;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.marking.ChallengeMarking;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.FilledGradebook;
import retrystorm.teaching.marking.Gradebook;
import retrystorm.teaching.marking.Marking;
import retrystorm.teaching.marking.Submission;

/** Damaged files load or are clearly refused. The pom runs this by itself, under -Xmx256m. */
@Tag("small-heap")
class MutationTest {
    private static final int MUTANTS = Cases.FULL ? 4000 : 200;
    private static final String PLACED = "line \\d+: |limit";

    @TempDir
    Path folder;

    private static void survives(
            List<String> originals, int mutants, BiFunction<Integer, String, Collection<Scenario>> load) {
        Mutants.loadOrAreRefused(originals, mutants, PLACED, (index, mutant) -> {
            for (Scenario scenario : load.apply(index, mutant)) {
                Run run = new Run(scenario);
                run.advance(Time.NEVER, 5000);
                Narrator.describe(run.frame(Traffic.NONE));
            }
        });
    }

    private static List<String> brought(String... names) {
        return Stream.of(names).map(Brought::text).toList();
    }

    @Test
    void scenarios() {
        survives(
                Examples.NAMES.stream()
                        .map(name -> BuiltIn.FOLDER.child("scenarios").read(name + ".yaml"))
                        .toList(),
                MUTANTS,
                (index, text) -> List.of(ScenarioReader.read(text, "mutant.yaml")));
    }

    @Test
    void lessons() {
        List<DiskFolder> copies = Stream.concat(BuiltIn.LIBRARY.course().stream(), BuiltIn.LIBRARY.incidents().stream())
                .map(lesson -> DiskFolder.of(lesson).copyInto(folder, file -> true))
                .toList();
        survives(copies.stream().map(copy -> copy.read(Lesson.FILE)).toList(), MUTANTS / 2, (index, text) -> {
            TextFiles.write(copies.get(index).path().resolve(Lesson.FILE), text);
            return LessonReader.read(copies.get(index)).runs().values();
        });
    }

    @Test
    void drills() {
        Brought.copyTo(folder);
        List<DiskFolder> copies = List.of(
                new DiskFolder(folder.resolve("drill")),
                DiskFolder.of(Drill.folderIn(BuiltIn.LIBRARY)).copyInto(folder, file -> true));
        survives(copies.stream().map(copy -> copy.read(Drill.FILE)).toList(), MUTANTS / 2, (index, text) -> {
            TextFiles.write(copies.get(index).path().resolve(Drill.FILE), text);
            Drill drill = DrillReader.read(copies.get(index));
            return drill.causes().stream()
                    .flatMap(cause -> drill.roundsOf(cause, 1).stream())
                    .map(Round::withoutOrders)
                    .toList();
        });
    }

    @Test
    void challenges() {
        List<DiskFolder> copies = Challenge.in(BuiltIn.LIBRARY).stream()
                .map(challenge -> DiskFolder.of(challenge).copyInto(folder, file -> true))
                .toList();
        survives(copies.stream().map(copy -> copy.read(Challenge.FILE)).toList(), MUTANTS / 4, (index, text) -> {
            TextFiles.write(copies.get(index).path().resolve(Challenge.FILE), text);
            return ChallengeReader.read(copies.get(index)).incidents().values();
        });
    }

    @Test
    void retrySettings() {
        List<String> names =
                List.of("application.yml", "application.properties", "grpc.json", "envoy.yaml", "istio.yaml");
        Scenario opening = BuiltIn.opening();
        Mutants.loadOrAreRefused(
                brought(names.toArray(String[]::new)),
                MUTANTS,
                PLACED + "|no retry settings",
                (index, text) -> ConfigFile.read(text, names.get(index))
                        .candidates()
                        .forEach(candidate -> {
                            Scenario changed =
                                    Edits.fromStart(opening, candidate.read().at(null));
                            assertThat(Validator.flaws(changed)).as(text).isEmpty();
                            new Run(changed).advance(Time.NEVER, 1000);
                        }));
    }

    @Test
    void graphs() {
        Incident told = IncidentFiles.read("{fault: 2 min, graphs: [{file: day, errors: Failed}]}", "told.yaml");
        IncidentGraph graph = told.graphs().get(0);
        Mutants.loadOrAreRefused(brought("day.csv", "day.json"), MUTANTS, "^day\\b", (index, text) -> {
            ExportedSeries export = new ExportedSeries(text, "day");
            RealCharts.of(new GraphReading(List.of(graph.with(export))));
            CauseAssessment.of(Subject.of(told.withGraphs(List.of(graph.with(export)))));
        });
    }

    @Test
    void incidents() {
        Brought.copyTo(folder);
        Mutants.loadOrAreRefused(
                brought("incident.yaml"), MUTANTS, PLACED + "|day\\.csv|names the graph", (index, text) -> {
                    Incident incident = GraphFiles.open(text, folder.resolve("incident.yaml"));
                    CauseAssessment.of(Subject.of(incident));
                    IncidentFiles.write(incident);
                });
    }

    @Test
    void gradebooks() {
        ClassMarks marks = mark(Brought.FOLDER.resolve("hand-ins"));
        Mutants.loadOrAreRefused(
                brought("gradebook.csv", "worksheet.csv"),
                MUTANTS,
                "book\\.csv",
                (index, text) -> new FilledGradebook(Gradebook.read(text, "book.csv"), marks, "Quick").report());
    }

    @Test
    void zipsOfHandIns() throws IOException {
        Brought.copyTo(folder);
        Path zip = folder.resolve("hand-ins.zip");
        byte[] whole = Files.readAllBytes(zip);
        List<String> sound = brought("hand-ins/one_11_501_work.yaml", "hand-ins/two_LATE_12_502_work.yaml");
        int refused = 0;
        for (int seed = 0; seed < MUTANTS; seed++) {
            Random random = new Random(KeyedRandom.derive(seed, 0));
            byte[] bytes = Arrays.copyOf(whole, seed % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt());
            }
            Files.write(zip, bytes);
            try {
                for (Submission file : Submissions.in(zip, List.of())) {
                    try {
                        assertThat(file.text().get()).as("seed " + seed).isIn(sound);
                    } catch (BadInputException damaged) {
                        assertThat(damaged).hasMessageContaining("damaged");
                    }
                }
            } catch (BadInputException bad) {
                assertThat(bad).hasMessageContaining("hand-ins.zip");
                refused++;
            }
        }
        assertThat(refused).isBetween(MUTANTS / 20, MUTANTS / 2);
    }

    private static ClassMarks mark(Path handIns) {
        Marking marking = new ChallengeMarking(
                ChallengeReader.read(new DiskFolder(Brought.FOLDER.resolve("challenge"))),
                Submissions.in(handIns, List.of()));
        return marking.finish(marking.start(Background.AT_ONCE).results());
    }

    @Test
    void lectures() {
        Mutants.loadOrAreRefused(brought("lecture.yaml"), MUTANTS / 10, PLACED, (index, text) -> {
            TextFiles.write(folder.resolve("talk.yaml"), text);
            Material.lecture(folder.resolve("talk.yaml").toString());
        });
    }

    @Test
    void handIns() {
        List<Challenge> challenges = Challenge.in(BuiltIn.LIBRARY).stream()
                .map(ChallengeReader::read)
                .toList();
        survives(
                challenges.stream()
                        .map(challenge -> new HandIn(
                                        "A. Student",
                                        ChallengeCheck.solution(challenge)
                                                .orElseThrow()
                                                .policy(),
                                        Map.of("why", "Because of the queue."))
                                .write(challenge))
                        .toList(),
                MUTANTS,
                (index, text) -> {
                    FileErrors mistakes = new FileErrors("mutant.yaml");
                    HandIn handIn = HandIn.read(text, challenges.get(index), mistakes);
                    mistakes.throwIfAny();
                    return List.of(challenges.get(index).first().withAll(handIn.policy()));
                });
    }
}
