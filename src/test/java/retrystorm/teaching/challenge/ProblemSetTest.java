package retrystorm.teaching.challenge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.StudentId;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.format.Store;
import retrystorm.scenario.Assignment;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;

/** One worker with no queue and even arrivals rejects nobody up to 1000 / work requests a second. */
class ProblemSetTest {
    private static final Path SOURCE = Path.of("src/test/resources/pages/problem-set");
    private static final Challenge SET = ChallengeReader.read(new DiskFolder(SOURCE));
    private static final NumericQuestion QUESTION = SET.numericQuestions().get(0);
    private static final List<Assignment<?>> TWO_WORKERS =
            List.of(SET.allowances().get(0).address().toText("2"));

    @TempDir
    Path folder;

    @Test
    void anIdGivesOneVariantHoweverItIsTyped() {
        assertThat(Stream.of("0012345", " 12 345 ", "12-345", "12345.0", "12,345", "１２３４５", "١٢٣٤٥"))
                .allSatisfy(id -> assertThat(StudentVariant.normalize(id)).isEqualTo("12345"));
        assertThat(SET.forStudent("S 42").incidents())
                .isEqualTo(SET.forStudent("s0042").incidents());
        assertThat(Stream.of("s42", "s402", "s420", "t42", "42", "s00").map(StudentVariant::normalize))
                .containsExactly("s42", "s402", "s420", "t42", "42", "s0");
        assertThat(IntStream.range(0, 20)
                        .mapToObj(id -> work(String.valueOf(id)))
                        .distinct())
                .hasSizeGreaterThan(15)
                .allSatisfy(work -> assertThat(work).isBetween(40, 200));
        assertThatThrownBy(() -> StudentVariant.requireId(" - ")).hasMessageContaining("Enter your student ID");
    }

    @Test
    void theStoryAndTheAnswerAreTheStudentsOwnOnAPageToo() {
        Challenge packed = ((PageContent.OfChallenge) PageContent.unpack(Packer.pack(
                        new PageContent.OfChallenge(SET, SET.folder().builtIn()))))
                .challenge();
        for (String id : List.of("1", "2", "x3")) {
            Challenge own = packed.forStudent(id);
            assertThat(own.told(Runner.UNSTOPPABLE).get(0).plain())
                    .contains("takes " + work(id) + " ms, and a worker costs $5.");
            assertThat(QUESTION.measure(own, Runner.UNSTOPPABLE).doubleValue())
                    .isCloseTo(1000.0 / work(id), within(0.1001));
        }
    }

    @Test
    void answersAreReadAsPeopleTypeThem() {
        assertThat(Stream.of("12.5", " 12,5 ", "12.5/s", "12.5 Requests / s"))
                .allSatisfy(typed -> assertThat(QUESTION.parse(typed)).isEqualByComparingTo("12.5"));
        assertThat(Stream.of("12 to 14", "12/min", "about 12", "1,200", ""))
                .allSatisfy(typed -> assertThatThrownBy(() -> QUESTION.parse(typed))
                        .hasMessageMatching("Enter one number.*|.*is ambiguous.*"));
        assertThat(QUESTION.accepts(new BigDecimal("10.5"), BigDecimal.TEN)).isTrue();
        assertThat(QUESTION.accepts(new BigDecimal("9.4"), BigDecimal.TEN)).isFalse();
    }

    @Test
    void anAnswerAtAnotherChangeOfTheGoalIsRightIfItIsNearTheMeasuredOne() {
        Challenge own = SET.forStudent("1");
        double limit = 1000.0 / work("1");
        BiPredicate<Double, Double> isRight = (answer, measured) -> QUESTION.isRight(
                BigDecimal.valueOf(answer * limit), BigDecimal.valueOf(measured * limit), own, Runner.UNSTOPPABLE);
        assertThat(isRight.test(1.0, 1.1)).isTrue();
        assertThat(isRight.test(1.0, 1.5)).isFalse();
        assertThat(isRight.test(1.1, 1.0)).isFalse();
        assertThat(isRight.test(0.9, 1.0)).isFalse();
    }

    @Test
    void experimentsAndANewIdLeaveTheWorkAsItWas() {
        Store store = new DiskStore(folder);
        StudentId.enter("11", SET, store);
        try (ChallengeSession session =
                new ChallengeSession(StudentId.variantOf(SET, store), store, Background.AT_ONCE)) {
            session.chooseSettings();
            session.apply(TWO_WORKERS);
            session.experiments().run(QUESTION, "41");
            assertThat(session.experiments().status(QUESTION)).isEqualTo("Try a value from 1.0 to 40.0 requests/s.");
            session.experiments().run(QUESTION, "30");
            assertThat(SET.policyOf(session.session().scenario())).isEmpty();
            session.reset();
            session.changeAnswer("most", "", "7");
            session.chooseSettings();
            assertThat(SET.policyOf(session.session().scenario())).isEqualTo(TWO_WORKERS);
        }
        StudentId.enter("12", SET, store);
        try (ChallengeSession session =
                new ChallengeSession(StudentId.variantOf(SET, store), store, Background.AT_ONCE)) {
            assertThat(session.work()).isEqualTo(new HandIn("", TWO_WORKERS, Map.of("most", "7")));
        }
    }

    @Test
    void theValuesThatWereTriedAreRunAgainOnTheNextVisit() {
        Store store = new DiskStore(folder);
        StudentId.enter("11", SET, store);
        try (ChallengeSession first =
                new ChallengeSession(StudentId.variantOf(SET, store), store, Background.AT_ONCE)) {
            List.of("40", "1", "40.0", "41")
                    .forEach(value -> first.experiments().run(QUESTION, value));
        }
        try (ChallengeSession later =
                new ChallengeSession(StudentId.variantOf(SET, store), store, Background.AT_ONCE)) {
            assertThat(later.experiments().results(QUESTION))
                    .map(line -> line.text().replaceAll("(?<=[✓✗]).*", ""))
                    .containsExactly("1.0 requests/s: ✓", "40.0 requests/s: ✗");
        }
        StudentId.enter("12", SET, store);
        try (ChallengeSession other =
                new ChallengeSession(StudentId.variantOf(SET, store), store, Background.AT_ONCE)) {
            assertThat(other.experiments().results(QUESTION)).isEmpty();
        }
    }

    @Test
    void aFileIsMarkedOnItsSendersVariant() throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        handIn(files, "onestudent_101_1_a.yaml", "Student One", "00501");
        handIn(files, "twostudent_102_2_a.yaml", "Student Two", "00501");
        handIn(files, "threestudent_103_3_a.yaml", "Student Three", "530");
        handIn(files, "fourstudent_104_4_a.yaml", "Student Four", "540");
        Path book = Files.writeString(folder.resolve("book.csv"), """
                Student,ID,SIS User ID,SIS Login ID,Section
                Points Possible,,,,
                "One, Student",101,501,one,A
                "Two, Student",102,502,two,A
                "Three, Student",103,503,three,A
                "Four, Student",104,,four,A
                """);
        Path marks = folder.resolve("marks.csv");

        assertThat(Cases.command("grade", SOURCE, files, "--gradebook", book, "--csv", marks)
                        .out())
                .contains("twostudent_102_2_a.yaml. It has the student ID \"00501\", which belongs to One, Student")
                .containsPattern("threestudent.*may be mistyped.*503\\. On the typed ID it would earn 5 of 5")
                .contains("For 1 file, the typed student ID was taken on trust")
                .doesNotContain("Check onestudent");
        assertThat(Files.readString(marks)).contains("one,A,5", "two,A,1", "three,A,1", "four,A,5");
        assertThat(Cases.command("grade", SOURCE, files, "--csv", folder.resolve("table.csv"))
                        .out())
                .contains("and so has another student's file: twostudent_102_2_a.yaml");
    }

    @Test
    void aValueWithThreeDecimalsIsKeptForTheNextVisit(@TempDir Path copy) throws IOException {
        Files.copy(SOURCE.resolve("system.yaml"), copy.resolve("system.yaml"));
        Files.writeString(
                copy.resolve(Challenge.FILE), SET.folder().read(Challenge.FILE).replace("1.0..40.0", "0.001..40"));
        Challenge fine = ChallengeReader.read(new DiskFolder(copy)).forStudent("11");
        NumericQuestion question = fine.numericQuestions().get(0);
        Store store = new DiskStore(folder);
        try (ChallengeSession first = new ChallengeSession(fine, store, Background.AT_ONCE)) {
            first.experiments().run(question, "1.25");
        }
        try (ChallengeSession later = new ChallengeSession(fine, store, Background.AT_ONCE)) {
            assertThat(later.experiments().results(question))
                    .singleElement()
                    .satisfies(line -> assertThat(line.text()).startsWith("1.250 requests/s"));
        }
    }

    @Test
    void studentsWhoseIdsDifferOnlyInZerosKeepTheirOwnMarks() throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        handIn(files, "onestudent_101_1_a.yaml", "Student One", "S42");
        Path book = Files.writeString(folder.resolve("book.csv"), """
                Student,ID,SIS User ID,SIS Login ID,Section
                Points Possible,,,,
                "Two, Student",102,s42,two,A
                "One, Student",101,s0042,one,A
                """);
        Path marks = folder.resolve("marks.csv");

        assertThat(Cases.command("grade", SOURCE, files, "--gradebook", book, "--csv", marks)
                        .out())
                .contains("Missing, so left as they were (1): Two, Student")
                .doesNotContain("Check onestudent");
        assertThat(Files.readAllLines(marks))
                .endsWith("\"Two, Student\",102,s42,two,A,", "\"One, Student\",101,s0042,one,A,5");
    }

    @Test
    void anAnswerThatCannotBeReadIsReportedAndNotCalledWrong() throws IOException {
        Path files = Files.createDirectories(folder.resolve("class"));
        handIn(files, "one.yaml", "Student One", "501");
        Path file = files.resolve("one.yaml");
        Files.writeString(file, Files.readString(file).replaceFirst("most: .*", "most: about ten"));
        Path marks = folder.resolve("marks.csv");

        assertThat(Cases.command("grade", SOURCE, files, "--csv", marks).out())
                .contains("one.yaml. An answer is not a number");
        assertThat(Files.readString(marks)).contains(",mark by hand,").doesNotContain(",fail,");
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seeds: 1            | seeds: 1            | 0 | 4 of 4 variants were solved
            work: 40..200       | work: 99..100       | 1 | a copied hand-in must earn under 40%
            between: 1.0..40.0  | between: 1.0..4.0   | 1 | has no answer from 1.0 to 4.0 requests/s
            1500 / $work        | 9000 / $work        | 1 | None of the 4 settings that were tried meets every goal
            1500 / $work        | 1500 / $wrok        | 2 | line 6: traffic: "$wrok" is not among the numbers
            work: 40..200       | work: 40ms..200ms   | 2 | line 5: work: A range is two numbers without units
            1500 / $work        | 200 / $work         | 1 | challenge.md, student ID 1, seeds 1 to 1: "the starting
            change: traffic     | change: rate        | 2 | line 12: change needs the name of a number
            """)
    void checkSaysWhatIsWrong(String before, String after, int status, String message) throws IOException {
        Files.copy(SOURCE.resolve("system.yaml"), folder.resolve("system.yaml"));
        Files.writeString(
                folder.resolve(Challenge.FILE),
                Files.readString(SOURCE.resolve(Challenge.FILE)).replace(before, after));
        Cases.Output output = Cases.command("check", folder, "--variants", 4);
        assertThat(output.out() + output.err()).contains(message);
        assertThat(output.status()).isEqualTo(status);
    }

    private static int work(String id) {
        return SET.forStudent(id).variant().numbers().get("work").intValue();
    }

    /** Work that is right for this ID. */
    private static void handIn(Path files, String file, String name, String id) throws IOException {
        HandIn work = new HandIn(name, TWO_WORKERS, Map.of("most", String.valueOf(Math.round(1e4 / work(id)) / 10.0)));
        Files.writeString(files.resolve(file), work.toHandIn(SET.forStudent(id)));
    }
}
