package retrystorm.picture.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.teaching.lesson.AuthoringTest;

/** The ring from the command line, and in an instructor's own lesson. */
class RingInFilesTest {
    private static final String GLITCH = "lessons/scenarios/glitch.yaml";

    @TempDir
    Path folder;

    private void writeLessonEndingIn(String settings) throws IOException {
        AuthoringTest.writeExample("docs/writing-lessons.md", "my-lesson", folder);
        Path lesson = folder.resolve("lesson.md");
        Files.writeString(
                lesson,
                Files.readString(lesson) + "\n## Round\n\n```step\n{run: storm, " + settings + "}\n```\n\nLook.\n");
    }

    @Test
    void runSavesTheLoopOrSaysWhyNot() throws IOException {
        Path svg = folder.resolve("loop.svg");

        assertThat(Cases.command("run", GLITCH, "--loop").err()).contains("needs --png or --svg");
        assertThat(Cases.command("run", GLITCH, "--to", "10s", "--loop", "--svg", svg)
                        .err())
                .contains("No experiment found a loop");
        assertThat(svg).doesNotExist();
        assertThat(Cases.command("run", GLITCH, "--to", "40s", "--loop", "--svg", svg)
                        .status())
                .isZero();
        assertThat(Files.readString(svg)).contains("The retry loop", "Active", "Users retry");
    }

    @Test
    void aHandoutHasTheLoopOfAStepThatAsksForIt() throws IOException {
        writeLessonEndingIn("from: 40s, loop: true");
        Path page = folder.resolve("handout.html");

        assertThat(Cases.command("check", folder, "--seeds", 1).status()).isZero();
        Cases.command("handout", folder, "--out", page);
        assertThat(Files.readString(page)).containsOnlyOnce("The retry loop").contains("Users retry");
    }

    @Test
    void aHandoutHasTheDiagramOfAStepThatAsksForIt() throws IOException {
        writeLessonEndingIn("from: 40s, diagram: states");
        Path page = folder.resolve("handout.html");

        Cases.command("handout", folder, "--out", page);
        assertThat(Files.readString(page)).contains("Sustaining effect", "It is metastable.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from: 5s, loop: true                  | no feedback loop has been active
            from: 5s, diagram: breaker            | no call has a circuit breaker
            loop: true, waterfall: failed         | cannot go with
            loop: true, choices: []               | would give the answer away
            """)
    void aStepThatCannotShowItIsNamed(String settings, String message) throws IOException {
        writeLessonEndingIn(settings);
        Cases.Output output = Cases.command("check", folder, "--seeds", 1);

        assertThat(output.status()).isNotZero();
        assertThat(output.out() + output.err()).contains("lesson.md, line", message);
    }
}
