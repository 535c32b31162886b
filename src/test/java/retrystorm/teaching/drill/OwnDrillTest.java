package retrystorm.teaching.drill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.DiskFolder;
import retrystorm.param.BadInputException;

/** The manual's example, as it stands and with mistakes. */
class OwnDrillTest {
    @TempDir
    private Path folder;

    @Test
    void theExampleChecksHoweverItIsSaved() throws IOException {
        Drill clean = example("", "");
        Path file = folder.resolve(Drill.FILE);
        Files.writeString(
                file,
                "\uFEFF\r\n"
                        + Files.readString(file)
                                .replace("[rollback]", "Rollback ")
                                .replace("takes", "Takes")
                                .replace("\n", "\r\n"));

        assertThat(DrillReader.read(new DiskFolder(folder))).isEqualTo(clean);
        assertThat(failures(clean)).isEmpty();
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loop: retries | loop: restarts | the loop at the start should be restarts, but the run has retries
            ended-by: [rollback] | '' | no plan was found
            invalid: 50% | invalid: 1% | nothing to fix
            """)
    void checkFindsACauseThatIsNotWhatItSays(String from, String to, String failure) throws IOException {
        assertThat(failures(example(from, to))).anyMatch(line -> line.contains(failure));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            start: 25s | start: 5m | line 4: start must be a whole second before the end
            start: 25s | '' | needs "start"
            start: 25s | start: 5s | needs an event before the start
            scenario: system.yaml | scenario: ../system.yaml | outside this folder
            story: The shop is failing. | watch: apy | There is no service "apy"
            takes: 15s | takes: 0s | line 8: rollback must take at least 1s
            api.replicas: 2 | api.state: 2 | cannot be multiplied
            api.replicas: 2 | count: 2 | No event can change
            [no-retries] | [5s, no-retry] | There is no order "no-retry"
            label: Roll back | label: Turn retries off | Two orders have the label
            remedy: | ended-by: | has no such event
            rate: 50/s | rate: 5000000/s | The limit is 100,000
            api.invalid: 50% | users.rate: 9000/s | The limit is 100,000
            duration: 90s | duration: 40h | may last
            """)
    void aMistakeIsRefusedWithItsFileAndCause(String from, String to, String message) {
        assertThatThrownBy(() -> example(from, to))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("drill.yaml, line ", message);
    }

    private static List<String> failures(Drill drill) {
        return DrillCheck.checks(drill).stream()
                .flatMap(check -> check.apply(Runner.UNSTOPPABLE).stream())
                .toList();
    }

    private Drill example(String from, String to) throws IOException {
        Matcher files = Pattern.compile("`my-drill/(.+?)`:\\s+```yaml\n(.+?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("docs/writing-drills.md")).replace("\r", ""));
        while (files.find()) {
            Files.writeString(folder.resolve(files.group(1)), files.group(2).replace(from, to));
        }
        return DrillReader.read(new DiskFolder(folder));
    }
}
