package retrystorm.files.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Brought;
import retrystorm.Cases;

class FileKindTest {
    @ParameterizedTest
    @CsvSource({
        "drill/drill.yaml, a drill",
        "hand-ins/one_11_501_work.yaml, a hand-in",
        "istio.yaml, a file of retry settings",
        "application.properties, a file of retry settings"
    })
    void whatIsNoScenarioGetsOneSentenceFromEachCommand(String name, String kind, @TempDir Path folder) {
        Path file = Brought.FOLDER.resolve(name);
        Path page = folder.resolve("page.html");
        // A drill can be published.
        List<String> writers = kind.equals("a drill") ? List.of("report") : List.of("publish", "report");
        assertThat(Stream.concat(
                        Stream.of(Cases.command("run", file)),
                        writers.stream().map(command -> Cases.command(command, file, "--out", page))))
                .allSatisfy(
                        output -> assertThat(output.err()).hasLineCount(1).contains(file + " is " + kind + ", not"));
    }

    @Test
    void soDoesAScenarioInPlaceOfALecture() {
        assertThatThrownBy(() ->
                        Material.lecture(Brought.FOLDER.resolve("scenario.yaml").toString()))
                .hasMessageContaining("scenario.yaml is a scenario, not a lecture.");
    }

    @Test
    void aScenarioWithAnotherKindsKeyKeepsItsMistakes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("odd.yaml"), "orders: 1\n" + Brought.text("scenario.yaml"));
        assertThatThrownBy(() -> ScenarioFiles.open(file)).hasMessageContainingAll("line 1", "orders");
    }

    @ParameterizedTest
    @CsvSource({
        "lessons/challenges/1-first-storm/challenge.md, a challenge or a lab",
        "lessons/04-jitter/lesson.md, a lesson"
    })
    void aMarkdownFileIsNotReadAsAScenario(String file, String kind) {
        assertThat(Cases.command("run", file).err())
                .hasLineCount(1)
                .contains(file + " is " + kind + ", not a scenario.");
    }
}
