package retrystorm.teaching.marking;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.picture.plot.Plot;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.Step;

/** From a zip to a gradebook, on a challenge that is quick to run. */
class MarkingTest {
    private static final String CHALLENGE = """
            ---
            title: Quick
            runs:
              flaky: {scenario: system.yaml}
            controls: {retry.attempts: 1..5, workers: 1..20, admit: 0%..100%, queue.order: any}
            goals:
              served: {text: Served, value: flaky.share_served, at-least: 90%, points: 5}
              errors: {text: Errors, value: flaky.calls.users/api.failures.error, at-most: 5, points: 2}
              cost: {text: Cost, value: flaky.worker_seconds, at-most: 30}
            ---
            ## The story

            Retry.
            """;
    private static final String GOOD = "retry.attempts: 5";
    private static final String CANVAS = """
            Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Current Score
            ,,,,,Manual Posting,
                Points Possible,,,,,20.00,(read only)
            "Müller, Zoë",11,007,zm,A,EX,85.50
            "Two, Student",12,008,=s2,A,17.00,
            "Three, Student",13,009,s3,A,,
            "Four, Student",14,010,s4,A,3.00,
            """;
    private static final String MOODLE = """
            Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
            Participant 21,Zoë Müller,Submitted,,100.00,Yes,-,"Two
            lines"
            Participant 22,Student Two,Submitted,40.00,100.00,No,-,
            Participant 23,Other Person,No submission,,100.00,Yes,-,
            """;

    @TempDir
    private Path folder;

    private Path challenge;
    private Path out;

    @BeforeEach
    void setTheChallenge() throws IOException {
        challenge = Files.createDirectory(folder.resolve("quick"));
        out = folder.resolve("out.csv");
        Files.writeString(challenge.resolve("challenge.md"), CHALLENGE);
        Files.writeString(challenge.resolve("system.yaml"), """
                duration: 5s
                clients:
                  users: {rate: 10/s, calls: {api: {timeout: 1s}}}
                services:
                  api: {workers: 5, time: 10ms, errors: 40%}
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | 0
            queue.order: lifo              | 0
            workers: 4                     | 0
            admit: 0%                      | 0
            admit: 10%                     | 0
            retry.attempts: 5              | 6
            retry.attempts: 5, workers: 20 | 5
            """)
    void onlyProgressEarnsPoints(String settings, String score) throws IOException {
        Cases.command("grade", challenge, zip("a.yaml", work("A", settings)), "--csv", out);
        assertThat(rows().get(0).getField("score") + "/" + rows().get(0).getField("out of"))
                .isEqualTo(score + "/8");
    }

    @Test
    void canvasGetsOneMoreColumnAndNothingElseChanges() throws IOException {
        assertThat(grade(canvasZip(), CANVAS).out())
                .contains("Marked 5 files", "new column \"Quick\", out of 8")
                .contains("Missing, so left as they were (1): Three, Student (13)")
                .contains("Late, with nothing taken off (1): Two, Student (12)")
                .contains("not entered (1): gone_99_505_work.yaml");
        assertThat(out).content(StandardCharsets.UTF_8).isEqualTo("""
                Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Current Score,Quick
                ,,,,,Manual Posting,,
                    Points Possible,,,,,20.00,(read only),8
                "Müller, Zoë",11,007,zm,A,EX,85.50,6
                "Two, Student",12,008,=s2,A,17.00,,0
                "Three, Student",13,009,s3,A,,,
                "Four, Student",14,010,s4,A,3.00,,0
                """);
    }

    @Test
    void anAssignmentThatIsThereIsFilledOnItsOwnScale() throws IOException {
        Path zip = zip(
                "mullerzoe_11_1_a.yaml", work("", GOOD),
                "two_12_2_a.yaml", work("", GOOD),
                "four_14_3_a.pdf", "%PDF\0");
        String saved = CANVAS.replace("Essay", "quick")
                .replaceAll(",(?! )", ";")
                .replace('.', ',')
                .replace("20,00", "10,00");
        assertThat(grade(zip, "\uFEFF" + saved.replace("\n", "\r\n")).out())
                .contains("scaled from 8", "Excused or locked", "replaced (1): Two");
        assertThat(out)
                .content(StandardCharsets.UTF_8)
                .isEqualTo("\uFEFF"
                        + saved.replace("17,00", "7,5").replace("\"", "").replace("\n", "\r\n"));
    }

    @Test
    void moodleGetsItsGradesAndAGroupsNumberIsNobodys() throws IOException {
        Path zip = zip(
                "Zoë Müller_21_assignsubmission_file/x_23_4_y.yaml", work("Z", GOOD),
                "Student Two_22_assignsubmission_file_work.yaml", work("S", GOOD),
                "Red team_23_assignsubmission_file_/work.yaml", work("T", GOOD));
        assertThat(grade(zip, MOODLE).out()).contains("(1): Other Person (23)", "not entered (1): Red team");
        assertThat(out).content(StandardCharsets.UTF_8).isEqualTo(MOODLE.replace("Submitted,,", "Submitted,75,"));
    }

    @ParameterizedTest
    @CsvSource({
        "three_12_03_2025.yaml, four_13_11_2025.yaml",
        "three_2025_11_14.yaml, four_2025_11_14.yaml",
        "hw_1_2_three.yaml, hw_1_2_four.yaml"
    })
    void numbersInAFilesOwnNameAreNoId(String third, String fourth) throws IOException {
        Path zip = zip(third, work("Student Three", GOOD), fourth, work("four, student", ""));
        assertThat(grade(zip, CANVAS).out()).contains("typed name, since the file has no ID (2)");
        assertThat(marksIn("Quick")).containsExactly("", "8", "", "", "6", "0");
        Cases.command("grade", challenge, zip, "--csv", folder.resolve("details.csv"));
        assertThat(folder.resolve("details.csv")).content().doesNotContain("also handed in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sean O’Brien-Li", "sean obrien li", "Sean O’Brien–Li", "Ｓｅａｎ O‘Brien-Li"})
    void punctuationThatAKeyboardReplacesStillFindsTheStudentAndTheAssignment(String typed) throws IOException {
        String book = CANVAS.replace("Three, Student", "O'Brien-Li, Sean").replace("Essay (7)", "Quick （7）");
        grade(zip("work.yaml", work(typed, GOOD)), book);
        assertThat(marksIn("Quick （7）")).containsExactly("Manual Posting", "20.00", "EX", "17.00", "15", "3.00");
    }

    @Test
    void aFileWhoseIdAndNameDisagreeEarnsNobodyAMark() throws IOException {
        Path zip = zip(
                "twostudent_12_501_work.yaml", work("Student Three", GOOD),
                "fourstudent_14_502_work.yaml", work("Nickname", GOOD),
                "hw_11_2_final.yaml", work("Student Thre", GOOD),
                "gone_99_503_work.yaml", work("Student Three", GOOD));
        assertThat(grade(zip, CANVAS).out())
                .contains("twostudent_12_501_work.yaml has the ID of Two, Student (12) and the name of Three, Student")
                .contains("not entered (2)", "hw_11_2_final.yaml", "gone_99_503_work.yaml");
        assertThat(marksIn("Quick")).containsExactly("", "8", "", "", "", "6");

        assertThat(grade(zip("Student Two_21_assignsubmission_file_a.yaml", work("", GOOD)), MOODLE)
                        .out())
                .contains("Entered 0 marks", "has the ID of Zoë Müller (21) and the name of Student Two (22)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100,000   | ''     | 75
            100.000   | ''     | 75
            2.500     | ''     | 1.88
            2,500     | 0,250  | 1,88
            2,5       | ''     | 1,88
            10,00000  | ''     | 7,5
            1,000.00  | ''     | 750
            1.000,00  | ''     | 750
            1 000     | ''     | 750
            """)
    void theMaximumGradeIsReadWithAnyNumberOfDecimals(String maximum, String earlier, String mark) throws IOException {
        grade(moodleZip(), worksheet("Submitted", earlier, maximum));
        assertThat(marksIn("Grade")).containsExactly(mark);
    }

    @Test
    void aTitleAndTheOrderOfColumnsDoNotMatter() throws IOException {
        grade(canvasZip(), "Spring, week 3\n\nQuick (7),Section,ID,Student\n20,,,Points Possible\n,A,11,Zoë Müller\n");
        assertThat(marksIn("Quick (7)")).containsExactly("20", "15");
    }

    @Test
    void anAmbiguousMaximumGradeIsRefused() throws IOException {
        assertThat(grade(moodleZip(), worksheet("Submitted", "", "1,000")).err())
                .contains("export.csv, line 2", "could mean 1000 or 1");
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "Submitted for grading - 2 days late - Graded, 'Late, with nothing taken off (1): Zoë'",
        "Draft (not submitted), 'not submitted, with nothing taken off (1): Zoë'"
    })
    void moodlesStatusIsReported(String status, String note) throws IOException {
        assertThat(grade(moodleZip(), worksheet(status, "", "100.00")).out()).contains(note);
        assertThat(marksIn("Grade")).containsExactly("75");
    }

    private Path moodleZip() throws IOException {
        return zip("Zoë Müller_21_assignsubmission_file_a.yaml", work("Zoë Müller", GOOD));
    }

    private static String worksheet(String status, String grade, String maximum) {
        return "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 21,Zoë Müller,%s,\"%s\",\"%s\"\n"
                .formatted(status, grade, maximum);
    }

    private List<String> marksIn(String column) throws IOException {
        return rows().stream().map(row -> row.getField(column)).toList();
    }

    @Test
    void theWrongGradebookIsRefusedAndNoInputIsReplaced() throws IOException {
        Path zip = canvasZip();
        assertThat(grade(zip, MOODLE).err()).contains("None of the hand-ins");
        assertThat(grade(zip, "First name,Last name,ID number\n").err()).contains("line 1", "grading worksheet");
        assertThat(grade(zip, CANVAS + "a,1,2,3,4,5,6,7\n").err()).contains("line 8", "more cells");
        assertThat(grade(zip, CANVAS.replace("Essay", "Quick").replace("20.00", "#N/A"))
                        .err())
                .contains("not a number");
        assertThat(grade(zip, CANVAS.replace("Essay", "Quick").replace("Points Possible", ""))
                        .err())
                .contains("no row \"Points Possible\"");
        assertThat(out).doesNotExist();
        Path export = Files.writeString(folder.resolve("export.csv"), CANVAS);
        for (Path input : List.of(zip, export)) {
            assertThat(Cases.command("grade", challenge, zip, "--gradebook", export, "--csv", input)
                            .err())
                    .contains("one of the inputs");
        }
    }

    @Test
    void aZipThatUnpacksTooFarIsRefused() throws IOException {
        Path zip = zip("big", "0".repeat(1000));
        byte[] bytes = Files.readAllBytes(zip);
        int directory = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        bytes[directory + 27] = 0x10;
        assertThat(Cases.command("grade", challenge, Files.write(zip, bytes), "--csv", out)
                        .err())
                .contains("200 MB");
        assertThat(Cases.command("grade", challenge, Files.write(zip, Arrays.copyOf(bytes, 40)), "--csv", out)
                        .err())
                .contains("Download it again");
    }

    @ParameterizedTest
    @CsvSource({
        "doejane_LATE_12_34_hw_1_2_b-1.yaml, 12",
        "submissions/student7_12_34_a.yaml, 12",
        "doejane_12_text.html, 12",
        "doejane_12_34_x_5_assignsubmission_file.yaml, 12",
        "Participant_12_assignsubmission_file_a_1_2_b.yaml, 12",
        "anon_aB3x9_34_2024_a.yaml, ''",
        "three_12_03_2025.yaml, ''",
        "three_12_11_2025.yaml, ''",
        "three_12_11_25_final.yaml, ''",
        "one_2025_11_14.yaml, ''",
        "one_20251114_1200_a.yaml, ''",
        "doejane_2025_88123_14.yaml, 2025",
        "homework_3.yaml, ''"
    })
    void theIdIsTheOneThatTheSystemWrote(String path, String id) {
        assertThat(Sender.of(path).map(Sender::id).orElse("")).isEqualTo(id);
    }

    @Test
    void lessonsEarnAPointForFinishingAndOneForEachPrediction() throws IOException {
        Lesson lesson = LessonReader.read(BuiltIn.LIBRARY.course().get(0));
        List<Step> questions = lesson.steps().stream().filter(Step::asks).toList();
        LessonProgress.Prediction made =
                new LessonProgress.Prediction(questions.get(0).title(), "No: #1 \"so\"", false);
        CourseWork work = new CourseWork(
                "Zoë #2",
                Map.of(
                        lesson.folder().name(),
                        new CourseWork.Entry(
                                true, List.of(made, made, new LessonProgress.Prediction("Mine", "", true)))));
        assertThat(CourseWork.read(work.write(), "file")).isEqualTo(work);

        Cases.command(
                "grade",
                "course",
                zip("a.yaml", work.write(), "b.yaml", work("B", GOOD)),
                "--lessons",
                "1",
                "--csv",
                out);
        assertThat(Stream.of("score", "out of", "predictions right").map(rows().get(0)::getField))
                .containsExactly("2", String.valueOf(1 + questions.size()), "0");
        assertThat(rows().get(1).getField("problem")).contains("not a hand-in of lessons");
    }

    @Test
    void aMissShowsItsOwnFigure() {
        Challenge days =
                ChallengeReader.read(BuiltIn.LIBRARY.root().child("challenges").child("5-three-bad-days"));
        MissedGoal miss =
                MissedGoal.of(days, List.of(), new Grades.Result(days.targets().get(1), 2, 1), Runner.UNSTOPPABLE);
        assertThat(miss.plot()).isEqualTo(Plot.LATENCY);
        assertThat(miss.goalLine().get(0).max()).isEqualTo(1500);
        assertThat(miss.sentence())
                .startsWith("p99 latency on the unreliable network: ")
                .endsWith("at most 1.5 s.");
    }

    private Path canvasZip() throws IOException {
        return zip(
                "müllerzoë_11_501_work.yaml", work("Zoe", GOOD),
                "twostudent_LATE_12_999_work.yaml", work("Two", GOOD),
                "twostudent_LATE_12_1000_work-1.yaml", work("Two", ""),
                "fourstudent_14_text.html", "<p>Sorry</p>",
                "gone_99_505_work.yaml", work("Gone", GOOD),
                "__MACOSX/._müllerzoë_11_501_work.yaml", "\0",
                ".DS_Store", "\0");
    }

    private Cases.Output grade(Path zip, String export) throws IOException {
        return Cases.command(
                "grade",
                challenge,
                zip,
                "--gradebook",
                Files.writeString(folder.resolve("export.csv"), export),
                "--csv",
                out);
    }

    private static String work(String student, String settings) {
        return "challenge: Quick\nstudent: '" + student + "'\nset: {" + settings + "}\n";
    }

    private Path zip(String... namesAndTexts) throws IOException {
        Path file = folder.resolve("submissions.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }

    private List<NamedCsvRecord> rows() throws IOException {
        try (CsvReader<NamedCsvRecord> reader =
                CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(out)) {
            return reader.stream().toList();
        }
    }
}
