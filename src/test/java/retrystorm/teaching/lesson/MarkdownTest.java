package retrystorm.teaching.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.export.Handout;
import retrystorm.param.Spelling;
import retrystorm.teaching.challenge.ChallengeReader;

class MarkdownTest {
    @TempDir
    Path parent;

    private Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        folder = Files.createDirectories(parent.resolve("lesson/my pictures")).getParent();
        Files.writeString(folder.resolve("s.yaml"), """
                duration: 2s
                clients: {users: {rate: 4/s, calls: {api: {}}}}
                services: {api: {workers: 2, time: 100ms}}
                """);
        picture(folder.resolve("my pictures/a.png"), 30);
        picture(folder.resolve("wide.png"), 4097);
        picture(parent.resolve("outside.png"), 30);

        Files.write(folder.resolve("cut.png"), Arrays.copyOf(Files.readAllBytes(parent.resolve("outside.png")), 45));
    }

    private static void picture(Path file, int width) throws IOException {
        ImageIO.write(new BufferedImage(width, 20, BufferedImage.TYPE_INT_RGB), "png", file.toFile());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A link takes admin rights")
    void aPictureThatLinksOutOfTheFolderIsRefused() throws IOException {
        Files.createSymbolicLink(folder.resolve("link.png"), parent.resolve("outside.png"));

        whatCannotBeShownOpensMarkedAndFailsCheck("> ![x](link.png)", "leads outside this folder");
    }

    /** The text starts on line 5. */
    private Lesson lesson(String text) throws IOException {
        Files.writeString(folder.resolve(Lesson.FILE), "---\nruns: {a: {scenario: s.yaml}}\n---\n## Step\n" + text);
        return LessonReader.read(new DiskFolder(folder));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $L = \\lambda W$                       | L = λW
            $$W = \\frac{1}{\\mu - \\lambda}$$     | W = 1/(μ − λ)
            $\\frac{1}{2\\mu}$                     | 1/(2μ)
            $\\frac{1}{2} x$                       | (1/2)x
            $\\frac{a}{\\frac{b}{c}}$              | a/(b/c)
            $x/\\frac{a}{b}$                       | x/(a/b)
            $\\frac{1}{(a+b)}$                     | 1/((a + b))
            \\(t_0 \\cdot 2^{n-1}\\)               | t_0 · 2^(n−1)
            $a*b*c$ and $-x$                       | a*b*c and −x
            $5,000 or $10, $5-$10, 5$ or 10$       | $5,000 or $10, $5-$10, 5$ or 10$
            $5 an hour, in US$. $HOME/$USER \\$x   | $5 an hour, in US$. $HOME/$USER $x
            """)
    void formulasKeepTheirMeaningAndMoneyIsMoney(String written, String read) {
        assertThat(Spelling.plainSpaces(new ProseReader(written, null).prose().plain()))
                .isEqualTo(read);
    }

    @Test
    void everythingReachesTheHandoutAndACopy() throws IOException {
        Lesson lesson = lesson("""
                ![A "loop"](./My%20pictures/a.png)

                | Workers | Share |
                |---|--:|
                | {{a.workers}} | {{1 / a.workers | percent}} |

                3. Third
                   - within $x^2$

                ~~~
                ## int[][] a = {{1, 2}};
                > <b> {{a.workers}}
                ~~~
                """);

        assertThat(Handout.html(Lecture.of(lesson), true, Runner.UNSTOPPABLE))
                .contains(
                        "<img alt=\"A &quot;loop&quot;\" src=\"data:image/png;base64,iVBOR",
                        "<td class=\"right-aligned\">50%</td>",
                        "<span>3.</span>",
                        "within x<sup>2</sup>",
                        "## int[][] a = {{1, 2}};\n&gt; &lt;b&gt; 2</code></pre>");
        assertThat(LessonLinter.findings(lesson, Runner.UNSTOPPABLE)).isEmpty();
        DiskFolder copy = new DiskFolder(folder).copyInto(parent.resolve("copies"), name -> true);
        assertThat(copy.path().resolve("wide.png")).hasSameBinaryContentAs(folder.resolve("wide.png"));
        assertThat(LessonCheck.once(LessonReader.read(copy), Runner.UNSTOPPABLE))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ![x](none.png)                    ; There is no file
            ![x](../outside.png)              ; outside this folder
            ![x](https://example.org/a.png)   ; outside this folder
            > ![x](none.png)                  ; There is no file
            ![x](wide.png)                    ; 4096 pixels
            ![x](cut.png)                     ; is damaged
            ![x](s.yaml)                      ; not a PNG
            <img src="wide.png">              ; HTML stays text
            $\\begin{matrix}$                 ; \\begin is not among
            $\\frac{1}{2$                     ; not closed
            | a | b |                         ; more cells than the heading
            """)
    void whatCannotBeShownOpensMarkedAndFailsCheck(String text, String cause) throws IOException {
        Lesson lesson = lesson((text.startsWith("|") ? "| h |\n|---|\n" : "Fine.\n\n") + text);

        assertThat(LessonCheck.once(lesson, Runner.UNSTOPPABLE))
                .singleElement()
                .asString()
                .contains("lesson.md, line 7: ", cause);
        RenderedStep page =
                RenderedStep.of(lesson, 0, new LessonRuns(lesson.runs(), Runner.UNSTOPPABLE), Runner.UNSTOPPABLE);
        assertThat(page.text().then(page.notes()).plain()).contains(cause);
    }

    @Test
    void aPicturePastTheLimitIsRefused() throws IOException {
        Files.write(folder.resolve("big.png"), new byte[3_000_000]);

        assertThat(LessonCheck.once(lesson("![x](big.png)"), Runner.UNSTOPPABLE))
                .singleElement()
                .asString()
                .contains("2 MB");
    }

    @Test
    void aChallengesStoryIsHeldToTheSame() throws IOException {
        Files.writeString(folder.resolve("challenge.md"), """
                ---
                runs: {a: {scenario: s.yaml}}
                controls: {workers: 1..9}
                goals: {all: {text: Served, value: a.share_served, at-least: 100%}}
                ---
                ## Story
                ![x](none.png) ![y](<my pictures/a.png>)
                > Lost
                """);

        assertThat(Cases.command("check", folder).out()).contains("line 7: The picture \"x\"", "line 8: A quoted line");
        assertThat(ChallengeReader.read(new DiskFolder(folder))
                        .told(Runner.UNSTOPPABLE)
                        .get(0)
                        .blocks())
                .hasAtLeastOneElementOfType(Prose.Illustration.class);
    }
}
