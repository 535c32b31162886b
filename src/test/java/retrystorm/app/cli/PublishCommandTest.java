package retrystorm.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.Cases;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.files.export.WebPage;
import retrystorm.format.Examples;
import retrystorm.format.Folder;
import retrystorm.format.Store;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;
import retrystorm.teaching.marking.CourseWork;

/** What goes into a page, and what must not. Whatever the material marks as SECRET must not. */
class PublishCommandTest {
    private static final String HOSTILE = "</script></title><!-- ${module} <script>alert(1)</script> & 😀";

    private static final String SYSTEM = """
            # SECRET comment
            duration: 5s # SECRET
            clients: {users: {rate: 5/s, calls: {api: {}}}}
            services: {api: {}}
            """;

    private static final String LESSON = """
            ---
            title: Week #1   # SECRET
            runs:
              day:
                scenario: System.YAML #SECRET
                label: Day #2
            ---
            # SECRET heading
            ## Guess <!-- SECRET -->
            ```step
            to: 5s #SECRET
            measured: real.csv
            choices:
              - {text: Few fail, when: day.failed < 50%, right: true}
              - {text: Most fail, when: day.failed > 50%, why: They do not.}
            ```
            One <!-- SECRET -->line
            <!-- SECRET
            -->
            goes on, `<!-- in code -->` too. An escaped \\<!-- stays.

            [//]: # (SECRET)

            So does --> this. ![A loop](Pictures/loop.png)
            > SECRET note ![SECRET](secret.png)

            ## Few
            Few failed.
            """;

    @TempDir
    Path folder;

    private Path lesson;
    private Path page;

    @BeforeEach
    void writeALesson() throws IOException {
        page = folder.resolve("page.html");
        lesson = Files.createDirectory(folder.resolve("Week 1"));
        Files.writeString(lesson.resolve("Lesson.md"), "\uFEFF" + LESSON.replace("\n", "\r\n"));
        Files.writeString(lesson.resolve("system.yaml"), SYSTEM);
        Files.writeString(lesson.resolve("real.csv"), "time,real\r\n0,4\r\n1,6\r\n");
        Files.writeString(lesson.resolve("gradebook.csv"), "SECRET");
        noise(Files.createDirectory(lesson.resolve("pictures")).resolve("loop.png"), 4);
        noise(lesson.resolve("secret.png"), 5);
    }

    @Test
    void aLessonGoesInWithItsPicturesAndMeasurementsAndNothingElse() throws IOException {
        Lesson read = ((PageContent.OfLecture) publish(lesson))
                .lecture()
                .slides()
                .get(0)
                .lesson();
        Step first = read.steps().get(0);

        assertThat(read.title()).isEqualTo("Week #1");
        assertThat(read.scenario(first).name()).isEqualTo("Day #2");
        assertThat(first.measured().get(0).values()).containsExactly(4, 6);
        assertThat(first.text().flaws("")).isEmpty();
        assertThat(first.text().text())
                .contains("One line\ngoes on, `<!-- in code -->` too. An escaped \\<!-- stays.", "So does --> this.");
        assertThat(Files.readString(page))
                .contains("A. Few fail", "<img alt=\"A loop\"", "<svg", "default-src 'none'", "Open Font License")
                .doesNotContain("Few failed.");
    }

    @Test
    void workDoneOnAPageIsMarkedAgainstTheOriginal() throws IOException {
        Lesson onPage = lessonIn(Packer.pack(Material.page(lesson.toString())));
        Store store = new DiskStore(folder.resolve("home"));
        LessonProgress.predict(onPage, 0, new RenderedStep.Explanation("A", "Few fail", true, ""), store);
        LessonProgress.reach(onPage, 1, store);
        Path handIns = Files.createDirectory(folder.resolve("hand-ins"));
        Files.writeString(
                handIns.resolve("a.yaml"),
                CourseWork.of("A", List.of(onPage), store).write());

        Cases.command("grade", lesson, handIns, "--csv", folder.resolve("marks.csv"));

        assertThat(folder.resolve("marks.csv")).content().contains("done,right: Few fail");
        Path moved = Files.move(lesson, handIns.resolve("Week 1"));
        assertThat(lessonIn(Packer.pack(Material.page(moved.toString())))
                        .folder()
                        .id())
                .isEqualTo(onPage.folder().id());
    }

    @Test
    void aLectureTakesTheLessonsBesideItAndTheBuiltInOnes() throws IOException {
        Path file = Files.writeString(folder.resolve("talk.yaml"), """
                parts:
                  - {lesson: week 1, time: 100s, notes: SECRET}
                  - {lesson: 1, steps: 1, time: 1m}
                """);

        String packed = Packer.pack(Material.page(file.toString()));

        assertKeepsSecrets(packed);
        assertThat(((PageContent.OfLecture) PageContent.unpack(packed))
                        .lecture()
                        .slides())
                .extracting(slide -> slide.lesson().folder().name() + " at " + slide.due())
                .containsExactly("Week 1 at 0.0", "Week 1 at 50.0", "01-why-retry at 100.0");
    }

    @Test
    void aChallengeGoesInWithoutItsSolution() throws IOException {
        Files.writeString(lesson.resolve("solution.yaml"), "set: {SECRET: 1}");
        Path file = Files.writeString(lesson.resolve("challenge.md"), """
                ---
                runs: {day: {scenario: system.yaml}}
                controls: {retry.attempts: 1..10} # SECRET
                goals: {served: {text: Served, value: day.share_served, at-least: 50%}}
                questions:
                  notes: Why is #1 first?
                ---
                ## The story
                ```step
                SECRET
                ```
                Survive.
                > SECRET
                ## Hint
                Think.
                """);

        assertThat(((PageContent.OfChallenge) publish(file)).challenge().questions())
                .containsValue("Why is #1 first?");
        assertThat(Files.readString(page))
                .contains("Survive.", "Served: at least 50%")
                .doesNotContain("Think.");
    }

    @Test
    void theCourseHasEverythingButSolutionsAndNotes() {
        String packed = Packer.pack(Material.page("course"));
        Library library = ((PageContent.Course) PageContent.unpack(packed)).library();

        assertThat(packed).doesNotContain(Challenge.SOLUTION, "cheap-wins", "\"notes\"", "\n>");
        assertThat(ids(library)).isEqualTo(ids(BuiltIn.LIBRARY));
        assertThat(Drill.in(library).round(17).withoutOrders())
                .isEqualTo(Drill.in(BuiltIn.LIBRARY).round(17).withoutOrders());
        assertThat(library.named("15-minutes").length()).isEqualTo(900);
        Examples.NAMES.forEach(
                name -> assertThat(Examples.read(library.root(), name)).isEqualTo(BuiltIn.example(name)));
    }

    /** Packing refuses whatever would read back differently. */
    @Test
    @Tag("full")
    void everythingBuiltInReadsBackTheSame() {
        List<String> names = new ArrayList<>(ids(BuiltIn.LIBRARY));
        names.addAll(List.of("15-minutes", "50-minutes", "part-two", "part-three", "on-call"));
        for (String name : names) {
            PageContent edition = Material.page(name);
            assertThat(PageContent.unpack(Packer.pack(edition)).title()).isEqualTo(edition.title());
        }
    }

    @Test
    void anAuthorsDrillIsPackedWithoutItsComments() throws IOException {
        Path stored = Path.of("src/test/resources/stored-0.2.0/drill");
        Files.copy(stored.resolve("system.yaml"), folder.resolve("system.yaml"));
        Path file = Files.writeString(
                folder.resolve(Drill.FILE),
                "# Set round 3 on Monday.\n"
                        + Files.readString(stored.resolve(Drill.FILE)).replace("The shop is", "Shop #2 is"));

        for (Path given : List.of(folder, file)) {
            String packed = Packer.pack(Material.page(given.toString()));
            assertThat(packed).doesNotContain("Monday");
            assertThat(((PageContent.OfDrill) PageContent.unpack(packed))
                            .drill()
                            .story())
                    .isEqualTo("Shop #2 is failing.");
        }
    }

    @Test
    void anAuthorsTextStaysText() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.yaml"), SYSTEM + "name: '" + HOSTILE + "'\ndescription: '" + HOSTILE + "'");

        assertThat(publish(file).title()).isEqualTo(HOSTILE);
        assertThat(Files.readString(page))
                .contains("<title>&lt;/script&gt;&lt;/title&gt;&lt;!-- ${module} &lt;script", "Steady: ")
                .doesNotContain("<!--", "<script>alert");
    }

    @Test
    void whatCannotBeAPageIsRefused() throws IOException {
        Path halfBuilt = Files.writeString(folder.resolve("half.yaml"), "{duration: 5s, services: {api: {}}}");
        Path incident = Files.writeString(folder.resolve("outage.yaml"), "incident: {}");

        assertThat(refusal(halfBuilt, page)).contains("half.yaml, line 1");
        assertThat(refusal(incident, page)).contains("is an incident");
        assertThat(refusal(folder, page)).contains("is not a lesson, a challenge or a drill");
        assertThat(refusal("restrat", page)).contains("Did you mean", "restart");
        assertThat(refusal(lesson, lesson.resolve("pictures/loop.png"))).contains("is one of the inputs");
        assertThat(page).doesNotExist();
    }

    @Test
    @Tag("full")
    void bigPicturesLeaveTheHandoutFirstAndAreThenNamed() throws IOException {
        noise(lesson.resolve("pictures/loop.png"), 600);
        Files.writeString(lesson.resolve("Lesson.md"), LESSON.replace("this.", "![](Pictures/loop.png)".repeat(3)));
        publish(lesson);
        assertThat(Files.readString(page)).contains("<em>A loop</em>").hasSizeLessThan(WebPage.MAX_BYTES);

        noise(lesson.resolve("b.png"), 800);
        noise(lesson.resolve("c.png"), 790);
        Files.writeString(lesson.resolve("Lesson.md"), LESSON + "![b](b.png) ![c](c.png)");
        assertThat(refusal(lesson, page)).contains("the limit is 5 MB", "pictures: Week 1/b.png (1.9");
    }

    private PageContent publish(Path what) throws IOException {
        Cases.Output output = Cases.command("publish", what, "--out", page);
        assertThat(output.err()).isEmpty();
        String html = Files.readString(page);
        byte[] squeezed = Base64.getDecoder().decode(StringUtils.substringBetween(html, "id=\"packed-edition\">", "<"));
        String packed = new String(
                new GZIPInputStream(new ByteArrayInputStream(squeezed)).readAllBytes(), StandardCharsets.UTF_8);
        assertKeepsSecrets(StringUtils.substringBefore(html, "<script type=") + packed);
        return PageContent.unpack(packed);
    }

    private void assertKeepsSecrets(String text) {
        assertThat(text).doesNotContain("SECRET", "secret.png", String.valueOf(folder.getFileName()));
    }

    private static String refusal(Object what, Path out) {
        Cases.Output output = Cases.command("publish", what, "--out", out);
        assertThat(output.status()).isEqualTo(2);
        return output.err();
    }

    private static Lesson lessonIn(String packed) {
        return ((PageContent.OfLecture) PageContent.unpack(packed))
                .lecture()
                .slides()
                .get(0)
                .lesson();
    }

    private static List<String> ids(Library library) {
        return Stream.of(library.course(), library.incidents(), Challenge.in(library))
                .flatMap(List::stream)
                .map(Folder::id)
                .toList();
    }

    /** Three bytes a pixel, which nothing can compress. */
    private static void noise(Path file, int side) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, side, side, new Random(side).ints((long) side * side).toArray(), 0, side);
        ImageIO.write(image, "png", file.toFile());
    }
}
