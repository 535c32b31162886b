package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;
import static retrystorm.format.Mutants.COUNT;
import static retrystorm.format.Mutants.PLACED;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Brought;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.PageAddress;
import retrystorm.config.ConfigFile;
import retrystorm.engine.Time;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.GraphFiles;
import retrystorm.files.disk.Material;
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
import retrystorm.postmortem.report.PastedReport;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.Round;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;
import retrystorm.teaching.lesson.Glossary;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;

/** Damaged files load or are clearly refused. The pom runs this by itself, under -Xmx256m. */
@Tag("small-heap")
class MutationTest {
    @TempDir
    Path folder;

    static void survives(List<String> originals, int mutants, BiFunction<Integer, String, Collection<Scenario>> load) {
        Mutants.loadOrAreRefused(originals, mutants, PLACED, (index, mutant) -> {
            for (Scenario scenario : load.apply(index, mutant)) {
                Run run = new Run(scenario);
                run.advance(Time.NEVER, 5000);
                Narrator.describe(run.frame(Traffic.NONE));
            }
        });
    }

    static List<String> brought(String... names) {
        return Stream.of(names).map(Brought::text).toList();
    }

    @Test
    void scenarios() {
        survives(
                Examples.NAMES.stream()
                        .map(name -> BuiltIn.FOLDER.child("scenarios").read(name + ".yaml"))
                        .toList(),
                COUNT,
                (index, text) -> List.of(ScenarioReader.read(text, "mutant.yaml")));
    }

    @Test
    void lessons() {
        List<DiskFolder> copies =
                copies(Stream.concat(BuiltIn.LIBRARY.course().stream(), BuiltIn.LIBRARY.incidents().stream())
                        .toList());
        survives(texts(copies, Lesson.FILE), COUNT / 2, (index, text) -> {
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
        survives(texts(copies, Drill.FILE), COUNT / 2, (index, text) -> {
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
        List<DiskFolder> copies = copies(Challenge.in(BuiltIn.LIBRARY));
        survives(texts(copies, Challenge.FILE), COUNT / 4, (index, text) -> {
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
                COUNT,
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
        Mutants.loadOrAreRefused(brought("day.csv", "day.json"), COUNT, "^day\\b", (index, text) -> {
            ExportedSeries export = new ExportedSeries(text, "day");
            RealCharts.of(new GraphReading(List.of(graph.with(export))));
            CauseAssessment.of(Subject.of(told.withGraphs(List.of(graph.with(export)))));
        });
    }

    @Test
    void incidents() {
        Brought.copyTo(folder);
        String documented =
                StringUtils.substringBetween(TextFiles.read(Path.of("docs/post-mortems.md")), "```yaml\n", "```");
        Mutants.loadOrAreRefused(
                List.of(Brought.text("incident.yaml"), documented),
                COUNT,
                PLACED + "|day\\.csv|names the graph",
                (index, text) -> {
                    Incident incident = GraphFiles.open(text, folder.resolve("incident.yaml"));
                    CauseAssessment.of(Subject.of(incident));
                    IncidentFiles.read(IncidentFiles.write(incident), "written.yaml");
                });
    }

    @Test
    void lectures() {
        Mutants.loadOrAreRefused(brought("lecture.yaml"), COUNT / 10, PLACED, (index, text) -> {
            TextFiles.write(folder.resolve("talk.yaml"), text);
            Material.lecture(folder.resolve("talk.yaml").toString());
        });
    }

    @Test
    void problemSets() {
        List<DiskFolder> copies = copies(Challenge.problemSetsIn(BuiltIn.LIBRARY));
        survives(texts(copies, Challenge.FILE), COUNT / 4, (index, text) -> {
            TextFiles.write(copies.get(index).path().resolve(Challenge.FILE), text);
            return ChallengeReader.read(copies.get(index))
                    .forStudent("s1024")
                    .incidents()
                    .values();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {Challenge.FILE, "hidden.yaml"})
    void labs(String file) {
        List<DiskFolder> copies = copies(Challenge.labsIn(BuiltIn.LIBRARY));
        survives(texts(copies, file), COUNT / 6, (index, text) -> {
            TextFiles.write(copies.get(index).path().resolve(file), text);
            return ChallengeReader.forMarking(ChallengeReader.read(copies.get(index)))
                    .incidents()
                    .values();
        });
    }

    /** Whatever can be opened can also be packed for a page, or the author is told why not. */
    @Test
    void publishedMaterial() {
        Brought.copyTo(folder);
        List<String> names = List.of("scenario.yaml", "lesson/lesson.md", "challenge/challenge.md", "drill/drill.yaml");
        Mutants.loadOrAreRefused(brought(names.toArray(String[]::new)), COUNT / 2, PLACED, (index, text) -> {
            Path file = folder.resolve(names.get(index));
            TextFiles.write(file, text);
            DiskFolder own = new DiskFolder(file.getParent());
            Packer.pack(
                    switch (index) {
                        case 0 -> new PageContent.OfScenario(ScenarioReader.read(text, "mutant.yaml"), BuiltIn.FOLDER);
                        case 1 -> new PageContent.OfLecture(Lecture.of(LessonReader.read(own)), BuiltIn.FOLDER);
                        case 2 -> new PageContent.OfChallenge(ChallengeReader.read(own), BuiltIn.FOLDER);
                        default -> new PageContent.OfDrill(DrillReader.read(own), BuiltIn.FOLDER);
                    });
        });
    }

    @Test
    void aLessonsMeasurements() {
        DiskFolder copy = copies(List.of(BuiltIn.LIBRARY.course().get(1))).get(0);
        Mutants.loadOrAreRefused(List.of(copy.read("real.csv")), COUNT / 4, PLACED, (index, text) -> {
            TextFiles.write(copy.path().resolve("real.csv"), text);
            LessonReader.read(copy);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void pictures(String format) throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(40, 30, BufferedImage.TYPE_INT_RGB), format, whole);
        int refused = 0;
        for (int seed = 0; seed < COUNT; seed++) {
            Files.write(folder.resolve("photo." + format), Mutants.mutate(whole.toByteArray(), seed));
            try {
                assertThat(new DiskFolder(folder).picture("photo." + format).width())
                        .isPositive();
            } catch (BadInputException bad) {
                assertThat(bad).hasMessageContaining("photo." + format);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void pastedReports() {
        Glossary glossary = new Glossary(BuiltIn.FOLDER);
        Mutants.allLoad(List.of(PastedReport.EXAMPLE), COUNT / 2, (index, text) -> {
            assertThat(PastedReport.read(text, glossary).timeline())
                    .allSatisfy(entry -> assertThat(entry.second()).isBetween(0, 24 * 60 * 60));
            PastedReport.closingLines(text);
        });
    }

    @Test
    void linksToAPage() {
        Scenario opening = BuiltIn.opening();
        Scenario changed = Overrides.apply(
                opening, List.of("retry.attempts=3", "queue.limit=50", "timeout=750ms", "duration=90s"));
        String link = AddressChanges.between(opening, changed).with("at", "40s").print();
        Mutants.loadOrAreRefused(List.of(link), COUNT, "\\w+ \\w+", (index, text) -> {
            PageAddress address = PageAddress.parse(text);
            Scenario linked = AddressChanges.apply(opening, address.without("at"));
            address.read("at", moment -> AddressChanges.moment(moment, linked));
            new Run(linked).advance(Time.NEVER, 1000);
        });
    }

    private List<DiskFolder> copies(List<Folder> originals) {
        return originals.stream()
                .map(original -> DiskFolder.of(original).copyInto(folder, file -> true))
                .toList();
    }

    private static List<String> texts(List<DiskFolder> folders, String file) {
        return folders.stream().map(one -> one.read(file)).toList();
    }
}
