package retrystorm.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.format.Folder;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.edition.Packer;

/** The starter command, and checking what it writes. */
class StarterCommandTest {
    private static final String LAB = "1-retry-budget";

    @TempDir
    Path folder;

    @Test
    void neitherAStudentsFolderNorTheCoursePageHasAnythingHidden() {
        String course = Packer.pack(Material.page("course"));
        assertThat(Challenge.labsIn(BuiltIn.LIBRARY)).hasSize(3);
        for (Folder lab : Challenge.labsIn(BuiltIn.LIBRARY)) {
            DiskFolder copy = new DiskFolder(folder.resolve(lab.name()));
            Cases.command("starter", lab.name(), "--out", copy.path());
            Challenge hidden = ChallengeReader.forMarking(ChallengeReader.read(lab));

            assertThat(copy.files())
                    .containsExactlyInAnyOrder("README.md", "challenge.md", "policy.py", "protocol.py", "system.yaml");
            assertThat(ChallengeReader.read(copy).incidents())
                    .isEqualTo(ChallengeReader.read(lab).incidents());
            assertThat(copy.read("challenge.md").lines())
                    .as("The settings, as their author wrote them")
                    .containsAll(lab.read("challenge.md")
                            .lines()
                            .takeWhile(line -> !line.startsWith("goals:"))
                            .filter(line -> !line.contains("#"))
                            .toList());
            assertThat(copy.read("README.md"))
                    .contains("## Goals", "check . --policy \"python3 policy.py\"", "## Hint")
                    .doesNotContain("](#");
            String given = copy.files().stream().map(copy::read).collect(Collectors.joining());
            List<String> practiceLabels = ChallengeReader.read(lab).incidents().values().stream()
                    .map(run -> run.name())
                    .toList();
            assertThat(hidden.incidents().values())
                    .filteredOn(run -> !practiceLabels.contains(run.name()))
                    .isNotEmpty()
                    .noneMatch(run -> given.contains(run.name()) || course.contains(run.name()));
            assertThat(course).doesNotContain(lab.name());
        }
    }

    @Test
    void anInstructorsOwnNotesAndProgramsStayBehind() throws IOException {
        Path lab = folder.resolve("lab");
        Cases.command("starter", LAB, "--instructor", "--language", "java", "--out", lab);
        assertThat(new DiskFolder(lab).files()).contains("hidden.yaml", "solution.py", "protocol.py", "Policy.java");
        for (String file : List.of("policy.py", "Policy.java", "protocol.py", "README.md")) {
            Files.writeString(lab.resolve(file), "ZEBRA");
        }
        Path story = lab.resolve("challenge.md");
        Files.writeString(
                story, Files.readString(story) + "\nSee policy.py and README.md. <!-- ZEBRA -->\n\n> ZEBRA\n");

        DiskFolder copy = new DiskFolder(folder.resolve("students"));
        Cases.command("starter", story, "--out", copy.path());

        assertThat(copy.files()).hasSize(5).noneMatch(name -> copy.read(name).contains("ZEBRA"));
        assertThat(Cases.command("check", copy.path(), "--hidden", "--policy", "no-such-program")
                        .err())
                .contains("Use the instructor's folder");
    }

    @ParameterizedTest
    @CsvSource({"--language,python", "--instructor," + LAB, "--language=java," + LAB})
    void workIsNeverReplaced(String first, String second) throws IOException {
        Path work = Files.writeString(folder.resolve("policy.py"), "mine");

        Cases.Output output = Cases.command("starter", first, second, "--out", folder);

        assertThat(output.status()).isEqualTo(2);
        assertThat(output.err()).contains("is there already");
        assertThat(new DiskFolder(folder).files()).containsExactly("policy.py");
        assertThat(work).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            starter 1-first-storm                      | one of 1-retry-budget, 2-circuit-breaker, 3-load-shedder.
            starter --instructor                       | needs a lab
            starter 3-load-shedder --admission         | Leave out --admission
            check 1-first-storm --policy x             | is not a programming lab
            check 1-retry-budget --hidden              | --policy
            check 1-retry-budget --policy no-such-one  | could not be started
            publish 1-retry-budget --out x.html        | a page cannot run
            handout 1-retry-budget --out x.html        | a page cannot run
            """)
    void aMistakeGetsAMessage(String command, String message) {
        Cases.Output output = Cases.command((Object[]) command.split(" "));

        assertThat(output.status()).isEqualTo(2);
        assertThat(output.err()).contains(message);
    }

    @Test
    void checkWithoutAProgramRunsNoneAndFindsGoalsThatNeedNoWork() throws IOException {
        Path lab = quickLab("at-least: 70%");

        Cases.Output output = Cases.command("check", lab);

        assertThat(output.status()).isEqualTo(1);
        assertThat(output.out()).contains("no program was run", "never retry\" meets every goal");
        assertThat(Cases.command("check", quickLab("at-most: 0.25")).out()).contains("\"refuse everything\" meets");
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"python, python3, policy.py", "java, java, Policy.java"})
    void checkShowsEachGoalBesideTheProgramsValue(String language, String launcher, String file) throws IOException {
        Path copy = folder.resolve("copy");
        Cases.command("starter", quickLab("at-least: 95%"), "--language", language, "--out", copy);
        String program = launcher + " '" + copy.resolve(file) + "'";

        Cases.Output met = Cases.command("check", copy, "--policy", program);
        Cases.Output missed = Cases.command("check", quickLab("at-most: 0.25"), "--policy", program);

        // Three attempts, each of which fails a fifth of the time, serve 99.2%.
        assertThat(met.out()).containsPattern("met +(9[89]\\.?\\d?|100)% +Served \\(goal: at least 95%\\)");
        assertThat(met.status()).isZero();
        assertThat(missed.out()).contains("MISSED", "(goal: at most 0.25)", "0 of 1 goal met.");
        assertThat(missed.status()).isEqualTo(1);
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"--language=python, users.calls.api", "--admission, api"})
    void aPlainStarterRunsOnItsScenario(String option, String place) {
        assertThat(Cases.command("starter", option, "--out", folder).out()).contains("--policy-at " + place + "\n");

        Cases.Output run = Cases.command(
                "run",
                folder.resolve("scenario.yaml"),
                "--set=duration=5s",
                "--policy=python3 '" + folder.resolve("policy.py") + "'",
                "--policy-at=" + place);

        assertThat(run.status()).as(run.err()).isZero();
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"False", "[0.5]"})
    void aWrongReturnValueIsExplainedInPythonsTerms(String value) throws IOException {
        Path copy = folder.resolve("copy");
        Cases.command("starter", quickLab("at-least: 95%"), "--out", copy);
        Path policy = copy.resolve("policy.py");
        Files.writeString(policy, Files.readString(policy).replace("return None", "return " + value));

        Cases.Output output = Cases.command("check", copy, "--policy", "python3 '" + policy + "'");

        assertThat(output.err()).contains("or None for no retry, but it returned " + value + ".");
        assertThat(output.status()).isEqualTo(2);
    }

    private Path quickLab(String limit) throws IOException {
        Path lab = Files.createDirectories(folder.resolve("quick"));
        Files.writeString(lab.resolve("system.yaml"), """
                duration: 5s
                clients: {users: {rate: 50/s, calls: {api: {}}}}
                services: {api: {workers: 9, time: 10ms, errors: 20%}}
                """);
        Files.writeString(lab.resolve("challenge.md"), """
                ---
                policy-at: users.calls.api
                seeds: 2
                runs: {day: {scenario: system.yaml}}
                goals: {served: {text: Served, value: day.share_served, %s}}
                ---
                ## The story
                Retry.
                """.formatted(limit));
        return lab;
    }
}
