package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.TextFiles;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;

class HomeworkRoundTest extends WindowFixture {
    @Test
    void aChallengeIsSetSolvedHandedInAndGraded() throws IOException {
        click("Challenges");
        click("1. The first storm");
        chosenFile = folder;
        choose("#challenge-menu", "Copy to a folder, for students");
        Path set = folder.resolve("1-first-storm");
        assertThat(set).isDirectoryNotContaining("glob:**solution*");

        act(() -> new DroppedFileOpener(window).open(set));
        assertThat(text("#goal-stall")).contains("✗", "at least 85%");
        click("Why?");
        assertThat(text("#why")).contains("Users served on the day of the stall: ", "at least 85%");
        assertThat(text("#credit")).contains("Worth 0 of 3");
        enter("#workers", "500");
        assertThat(text("#notice")).contains("allows 5 to 100");
        enter("#queue-limit", "50");
        assertThat(text("#status")).contains("Solved");
        String inWindow = text("#goal-stall");

        Path handIns = folder.resolve("class");
        chosenFile = Files.createDirectories(handIns.resolve("sent")).resolve("work.yaml");
        click("Hand in…");
        assertThat(lookup("#student").query().getScene().getFocusOwner().getId())
                .as("the focus in the first dialog that the window opens")
                .isEqualTo("student");
        act(() -> {
            lookup("#student").queryAs(TextField.class).setText("Zoë Student");
            lookup("#answer-why").queryAs(TextArea.class).setText("=1+1, since\n\"queues\" wait.");
        });
        click("Save the hand-in…");
        assertThat(shownText()).contains("Now hand this file in", "work.yaml");
        click("Close");
        Challenge challenge = ChallengeReader.read(new DiskFolder(set));
        try (ChallengeSession afterACrash =
                new ChallengeSession(challenge, new DiskStore(folder.resolve("home")), new Threads())) {
            assertThat(afterACrash.work()).isEqualTo(Material.handIn(chosenFile, challenge));
        }

        Map<String, NamedCsvRecord> rows = grade(set, handIns, Files.readString(chosenFile));
        NamedCsvRecord good = rows.get("work.yaml");
        assertThat(List.of(good.getField("student"), good.getField("score"), good.getField("answer: why")))
                .containsExactly("Zoë Student", "3", "'=1+1, since\n\"queues\" wait.");
        assertThat(inWindow).contains(challenge.targets().get(0).show(Double.parseDouble(good.getField("stall"))));
        assertThat(good.getField("problem"))
                .contains("also handed in again.yaml", "Identical answers to", "copied.yaml");
        assertThat(List.of(
                        rows.get("wrong.yaml").getField("score"),
                        rows.get("wrong.yaml").getField("stall result")))
                .containsExactly("0", "fail");
        Map.of(
                        "locked.yaml",
                        "is locked",
                        "range.yaml",
                        "allows 5 to 100",
                        "scored.yaml",
                        "not a key",
                        "other.yaml",
                        "another challenge",
                        "empty.yaml",
                        "is empty",
                        "huge.yaml",
                        "100 kB",
                        "essay.pdf",
                        "a .pdf file")
                .forEach((file, reason) -> assertThat(rows.get(file).getField("score") + " "
                                + rows.get(file).getField("problem"))
                        .as(file)
                        .startsWith("0 ")
                        .contains(reason));
    }

    @Test
    void aSetChallengeIsListedAndItsClassIsMarkedInTheWindow() throws IOException {
        Path stored = Path.of("src/test/resources/stored-0.1.1");
        act(() -> new DroppedFileOpener(window).open(stored.resolve("challenge")));
        act(window::back);
        assertThat(shownText()).contains("Set for you", "HW3 Queues");

        click("Mark a class…");
        chosenFile = stored.resolve("hand-ins");
        click("Or a folder…");
        assertThat(text("#summary")).isEqualTo("1 student, with a mean of 2 out of 2.");
        assertThat(text("#misses")).contains("Served in the stall", "0 of 1 missed");
        chosenFile = Files.writeString(
                folder.resolve("export.csv"), "Student,ID,Section,Quiz (1)\nStudent 1,5,A,9\nStudent 2,6,A,8\n");
        click("Choose the export…");
        assertThat(text("#report")).contains("Missing", "Student 2 (6)");
        chosenFile = folder.resolve("import.csv");
        click("Save gradebook…");
        assertThat(chosenFile)
                .hasContent("Student,ID,Section,Quiz (1),HW3 Queues\nStudent 1,5,A,9,2\nStudent 2,6,A,8,\n");
    }

    @Tag("full")
    @Test
    void lessonsAreHandedIn() {
        LessonProgress.reach(LessonReader.read(BuiltIn.LIBRARY.course().get(0)), 0, window.store());
        click("Lessons");
        click("Hand in your lessons…");
        act(() -> lookup("#student").queryAs(TextField.class).setText("A. Student"));
        chosenFile = folder.resolve("lessons.yaml");
        click("Save the hand-in…");
        assertThat(chosenFile).content().contains("student: A. Student", "lesson: 01-why-retry", "done: false");
    }

    @Test
    void anOpenFormTakesUpWhatAnotherWindowWrote() {
        click("Challenges");
        click("1. The first storm");
        click("Hand in…");
        Challenge challenge = ChallengeReader.read(Challenge.in(BuiltIn.LIBRARY).get(0));
        try (ChallengeSession other =
                new ChallengeSession(challenge, new DiskStore(folder.resolve("home")), new SlicedBackground())) {
            other.setStudent("A. Student");
            other.changeAnswer("why", "", "Queues wait.");
            TextArea answer = lookup("#answer-why").queryAs(TextArea.class);

            act(() -> answer.appendText("So"));
            act(() -> answer.appendText(" do I."));

            assertThat(lookup("#student").queryAs(TextField.class).getText()).isEqualTo("A. Student");
            assertThat(other.work().answers()).containsEntry("why", "Queues wait.\n\nSo do I.");
        }
    }

    private Map<String, NamedCsvRecord> grade(Path set, Path handIns, String good) throws IOException {
        Map<String, String> files = Map.of(
                "again.yaml",
                "\uFEFF" + good.replace("Zoë Student", "ZOË  student").replace("\n", "\r\n"),
                "copied.yaml",
                good.replace("Zoë Student", "'@other'"),
                "wrong.yaml",
                "challenge: The first storm\nstudent: Third\nset: {retry.attempts: 5}",
                "locked.yaml",
                good.replace("Zoë", "Fourth").replace("queue.limit: 50", "queue.limit: 50\n  users.rate: 5/s"),
                "range.yaml",
                good.replace("Zoë", "Fifth").replace("queue.limit: 50", "workers: 101"),
                "scored.yaml",
                good.replace("Zoë", "Sixth") + "score: 3\n",
                "other.yaml",
                good.replace("Zoë", "Seventh").replace("The first storm", "Payments"),
                "empty.yaml",
                "",
                "huge.yaml",
                good + "#".repeat(200_000),
                "essay.pdf",
                "%PDF-1.7\0\1");
        files.forEach((name, text) -> TextFiles.write(handIns.resolve(name), text));
        Path csv = folder.resolve("marks.csv");
        assertThat(Cases.command("grade", set, handIns, "--csv", csv).status()).isZero();
        assertThat(csv)
                .content(StandardCharsets.UTF_8)
                .startsWith("\uFEFFfile,")
                .contains(",'@other,");
        try (CsvReader<NamedCsvRecord> reader =
                CsvReader.builder().ofNamedCsvRecord(Files.readString(csv).substring(1))) {
            Map<String, NamedCsvRecord> rows = reader.stream()
                    .collect(Collectors.toMap(
                            row -> Path.of(row.getField("file")).getFileName().toString(), row -> row));
            assertThat(rows).hasSize(files.size() + 1);
            return rows;
        }
    }

    @Test
    void workSurvivesARevisionThatComesWhileItIsBeingTyped() throws IOException {
        Path set = DiskFolder.of(Challenge.in(BuiltIn.LIBRARY).get(0))
                .copyInto(folder, name -> true)
                .path();
        act(() -> new DroppedFileOpener(window).open(set));
        enter("#workers", "90");
        enter("#queue-limit", "50");
        Screen before = window.screen();
        click("Hand in…");

        Path file = set.resolve(Challenge.FILE);
        Files.writeString(file, Files.readString(file).replace("5..100", "5..20"));
        enter("#answer-why", "Short queues stay fresh.");
        click("Later");
        await(() -> !window.screen().equals(before));
        settle();

        assertThat(List.of(text("#workers"), text("#queue-limit"))).containsExactly("10", "50");
        click("Hand in…");
        assertThat(text("#answer-why")).contains("Short queues stay fresh.");
        Files.writeString(file, Files.readString(file).replace("5..20", "5..100"));
        try (ChallengeSession original = new ChallengeSession(
                ChallengeReader.read(new DiskFolder(set)), window.store(), new SlicedBackground())) {
            assertThat(original.work().policy())
                    .extracting(one -> one.printedValue())
                    .contains("90", "50");
        }
    }

    @Test
    void aSolvedChallengeLeadsToTheNext() {
        click("Challenges");
        click("1. The first storm");
        assertThat(shownText()).doesNotContain("Next one");

        enter("#queue-limit", "50");
        click("Next one");

        assertThat(shownText()).contains("Everyone reconnects");
    }
}
