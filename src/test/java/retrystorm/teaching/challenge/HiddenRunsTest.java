package retrystorm.teaching.challenge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.app.study.ChallengeSession;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;

/** Everything hidden has the word ZEBRA or the number 4321 in it, and neither may reach a student. */
class HiddenRunsTest {
    private static final String SYSTEM = """
            duration: 4s
            clients: {users: {rate: 50/s, calls: {api: {}}}}
            services: {api: {workers: 9, errors: 20%}}
            """;

    private static final String CHALLENGE = """
            ---
            title: Errors
            runs: {day: {scenario: system.yaml}}
            controls: {retry.attempts: 1..9}
            goals: {served: {text: Served, value: day.share_served, at-least: 90%}}
            ---
            ## The story
            Survive. The files hidden.yaml and solution.py are not for you.
            """;

    private static final String HIDDEN = """
            runs:
              zebra: {scenario: zebra.yaml, label: ZEBRA day, set: {errors: 60%}}
            goals:
              zebra-goal: {text: Served on ZEBRA day, value: zebra.share_served, at-least: 90.4321%, points: 7}
            """;

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    @BeforeEach
    void writeAChallenge() throws IOException {
        write("system.yaml", SYSTEM);
        write("zebra.yaml", "name: ZEBRA\n" + SYSTEM.replace("workers: 9", "workers: 4321"));
        write(Challenge.FILE, CHALLENGE);
        write("Hidden.YAML", HIDDEN);
        write("solution.py", "# ZEBRA");
        write(Challenge.SOLUTION, """
                set: {retry.attempts: 9}
                margins: {served: 5%, zebra-goal: 5%}
                cheap-wins: {tuned to the practice: {retry.attempts: 2}}
                """);
    }

    @Test
    void aCopyForStudentsHasNothingHiddenAndCannotBeMarkedBy() throws IOException {
        DiskFolder copy = copyForStudents(new DiskFolder(folder), elsewhere);
        DiskFolder copyOfCopy = copyForStudents(copy, Files.createDirectory(elsewhere.resolve("again")));

        for (DiskFolder each : List.of(copy, copyOfCopy)) {
            assertThat(each.files()).containsExactly(Challenge.FILE, "system.yaml");
            assertKeepsSecrets(each.files().stream().map(each::read).collect(Collectors.joining()));
            assertThat(ChallengeReader.read(each).isPractice()).isTrue();
            assertThatThrownBy(() -> ChallengeReader.forMarking(ChallengeReader.read(each)))
                    .hasMessageContaining("not a copy for students");
        }
        assertThat(Cases.command("check", copy.path()).status()).isZero();
    }

    @Test
    void aFileIsNotCopiedBecauseTheStoryMentionsItOrItsNameIsPartOfAnother() throws IOException {
        Files.createDirectories(folder.resolve("Marking/Old"));
        List<String> secrets = List.of(
                "Marking/hidden.yaml", "Marking/Old/Solution.py", "m.json", "HIDDEN.yaml.bak", "Answer.java", "story");
        for (String secret : secrets) {
            write(secret, "name: ZEBRA\n" + SYSTEM);
        }
        for (String picture : List.of("Marking/Figure-1.png", "1.png")) {
            ImageIO.write(
                    new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB),
                    "png",
                    folder.resolve(picture).toFile());
        }
        write("Hidden.YAML", HIDDEN.replace("zebra.yaml", "M.JSON"));
        write("system.yaml", SYSTEM + "# ZEBRA has 4321 workers");
        write(
                Challenge.FILE,
                CHALLENGE.replace("title: Errors", "# ZEBRA\ntitle: Errors")
                        + "<!-- ZEBRA ![x](1.png) -->\n\n> ZEBRA\n\n![A figure](marking/figure-1.png)\n\n"
                        + "Do not ask for system.json, " + String.join(" or ", secrets) + ".");

        DiskFolder copy = copyForStudents(new DiskFolder(folder), elsewhere);

        try (Stream<Path> files = Files.walk(copy.path())) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder(Challenge.FILE, "system.yaml", "Figure-1.png");
        }
        assertKeepsSecrets(copy.read(Challenge.FILE) + copy.read("system.yaml"));
        assertKeepsSecrets(Packer.pack(Material.page(folder.toString())));
        assertThat(Cases.command("check", copy.path()).status()).isZero();
    }

    @Test
    void aPageHasNothingHiddenAndSaysThatItsGoalsAreForPractice() throws IOException {
        String packed = Packer.withResults(Packer.pack(Material.page(folder.toString())), Runner.UNSTOPPABLE);
        Path page = elsewhere.resolve("page.html");
        Cases.command("publish", folder, "--out", page);

        assertKeepsSecrets(packed);
        assertThat(((PageContent.OfChallenge) PageContent.unpack(packed))
                        .challenge()
                        .isPractice())
                .isTrue();
        assertThat(Files.readString(page)).contains("Practice goals").doesNotContain("ZEBRA", "zebra");
    }

    @Test
    void aStudentIsToldThatTheScoreIsForPractice() {
        Challenge challenge = ChallengeReader.read(new DiskFolder(folder));
        SlicedBackground background = new SlicedBackground();
        try (ChallengeSession session = new ChallengeSession(challenge, new DiskStore(elsewhere), background)) {
            while (background.work()) {
                session.progress();
            }
            assertThat(session.worth()).startsWith("Practice score: 0 of 1 points. " + HiddenRuns.NOTICE);
        }
    }

    @Test
    void marksComeFromTheHiddenGoalsAlone() throws IOException {
        Path handIns = Files.createDirectory(elsewhere.resolve("in"));
        Files.writeString(handIns.resolve("a.yaml"), "challenge: Errors\nstudent: Tuned\nset: {retry.attempts: 2}");
        Files.writeString(handIns.resolve("b.yaml"), "challenge: Errors\nstudent: Sound\nset: {retry.attempts: 9}");
        Path csv = elsewhere.resolve("marks.csv");

        assertThat(Cases.command("grade", folder, handIns, "--csv", csv).status())
                .isZero();

        assertThat(Files.readString(csv))
                .contains(",fail,0,7,", ",pass,7,7,", "zebra-goal")
                .doesNotContain("served");
    }

    @Test
    void checkHoldsTheSolutionAndTheCheapWinsToTheHiddenGoals() throws IOException {
        assertThat(Cases.command("check", folder).out()).contains("All 1 hold");

        write("Hidden.YAML", HIDDEN.replace("60%", "95%"));
        assertThat(Cases.command("check", folder).out())
                .contains("hidden.yaml, seeds 1 to 10: the solution has zebra-goal");

        write("Hidden.YAML", HIDDEN.replace("60%", "15%"));
        assertThat(Cases.command("check", folder).out()).contains("\"tuned to the practice\" meets every goal");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            errors: 60%        | retry.attempts: 2 | line 2: retry.attempts is a control
            zebra.share_served | day.share_served  | line 4
            zebra.yaml         | other.yaml        | line 2: A hidden run needs the same clients
            goals:             | gaols:            | Did you mean "goals"
            """)
    void aMistakeInTheHiddenFileIsReportedOnlyToTheMarker(String right, String wrong, String message)
            throws IOException {
        write("other.yaml", SYSTEM.replace("api", "db"));
        write("Hidden.YAML", HIDDEN.replace(right, wrong));

        assertThat(ChallengeReader.read(new DiskFolder(folder)).isPractice()).isTrue();
        assertThatThrownBy(() -> ChallengeReader.forMarking(ChallengeReader.read(new DiskFolder(folder))))
                .hasMessageContainingAll(HiddenRuns.FILE, message);
    }

    @Test
    void aScenarioThatHappensToHaveTheSameNameHidesNothing() throws IOException {
        write("Hidden.YAML", SYSTEM);
        write(Challenge.FILE, CHALLENGE.replace("system.yaml", "hidden.yaml"));

        assertThat(ChallengeReader.forMarking(ChallengeReader.read(new DiskFolder(folder)))
                        .incidents())
                .containsOnlyKeys("day");
        assertThat(ChallengeReader.read(copyForStudents(new DiskFolder(folder), elsewhere))
                        .isPractice())
                .isFalse();
    }

    private static DiskFolder copyForStudents(DiskFolder from, Path parent) {
        return Material.copyForStudents(ChallengeReader.read(from), parent.resolve("copy"));
    }

    private static void assertKeepsSecrets(String text) {
        assertThat(text).doesNotContainIgnoringCase("zebra").doesNotContain("4321");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
