package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;
import static retrystorm.format.Mutants.COUNT;
import static retrystorm.format.MutationTest.brought;
import static retrystorm.format.MutationTest.survives;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import retrystorm.Brought;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.DrillRecord;
import retrystorm.app.study.DrillSession;
import retrystorm.app.study.IncidentDraft;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.Draft;
import retrystorm.files.disk.DraftSlot;
import retrystorm.files.disk.RecentFiles;
import retrystorm.files.disk.Submissions;
import retrystorm.files.disk.TextFiles;
import retrystorm.param.BadInputException;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeCheck;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.Round;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.marking.ChallengeMarking;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.CourseMarking;
import retrystorm.teaching.marking.CourseWork;
import retrystorm.teaching.marking.FilledGradebook;
import retrystorm.teaching.marking.Gradebook;
import retrystorm.teaching.marking.Marking;
import retrystorm.teaching.marking.Submission;

/** The same as {@link MutationTest}, for what students hand in, gradebooks, and what the app itself stores. */
@Tag("small-heap")
class StudentWorkMutationTest {
    private static final Path STORED = Path.of("src/test/resources/stored-0.2.0");

    @TempDir
    Path folder;

    @Test
    void handIns() {
        List<Challenge> challenges = Challenge.in(BuiltIn.LIBRARY).stream()
                .map(ChallengeReader::read)
                .toList();
        survives(
                challenges.stream()
                        .map(challenge -> new HandIn(
                                        "A. Student",
                                        ChallengeCheck.solution(challenge)
                                                .orElseThrow()
                                                .policy(),
                                        Map.of("why", "Because of the queue."))
                                .write(challenge))
                        .toList(),
                COUNT,
                (index, text) -> {
                    FileErrors mistakes = new FileErrors("mutant.yaml");
                    HandIn handIn = HandIn.read(text, challenges.get(index), mistakes);
                    mistakes.throwIfAny();
                    return List.of(challenges.get(index).first().withAll(handIn.policy()));
                });
    }

    @Test
    void handInsOfLessons() {
        List<Lesson> lessons = CourseMarking.pick(BuiltIn.LIBRARY.readCourse(), "1-3");
        marksOrRefuses(
                TextFiles.read(STORED.resolve("hand-ins/lessons.yaml")),
                COUNT,
                files -> new CourseMarking(lessons, files));
    }

    @Test
    void handInsOfProblemSets() {
        Challenge set =
                ChallengeReader.read(Challenge.problemSetsIn(BuiltIn.LIBRARY).get(0));
        Challenge variant = set.forStudent("007");
        String handIn = new HandIn(
                        "Student One", List.of(), Map.of("traffic", "20.5", "stall", "900 ms", "burst", "30"))
                .write(variant);
        Mutants.loadOrAreRefused(List.of(handIn), COUNT, "work\\.yaml|limit|student ID|number|unit", (index, text) -> {
            Challenge own = set.forStudent(HandIn.studentIdIn(text, "work.yaml"));
            Map<String, String> answers =
                    HandIn.strictly(text, "work.yaml", own).answers();
            own.numericQuestions().stream()
                    .filter(question ->
                            !answers.getOrDefault(question.key(), "").isBlank())
                    .forEach(question -> question.parse(answers.get(question.key())));
        });
    }

    @Test
    void zipsOfAStudentsProgram() throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(whole)) {
            ZipEntry entry = new ZipEntry("lab/policy.py");
            entry.setTimeLocal(LocalDateTime.of(2025, 3, 14, 12, 0));
            zip.putNextEntry(entry);
            zip.write("print('{}')\n".getBytes(StandardCharsets.UTF_8));
        }
        int refused = 0;
        for (int seed = 0; seed < COUNT; seed++) {
            Files.write(folder.resolve("one_11_501_lab.zip"), Mutants.mutate(whole.toByteArray(), seed));
            List<Submission> files = Submissions.withZipsOpened(folder, List.of());
            assertThat(files).hasSize(1);
            try {
                assertThat(files.get(0).text().get()).as("seed " + seed).isEqualTo("print('{}')\n");
            } catch (BadInputException bad) {
                assertThat(bad).hasMessageContaining("zip");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void gradebooks() {
        ClassMarks marks = mark(Brought.FOLDER.resolve("hand-ins"));
        Mutants.loadOrAreRefused(
                brought("gradebook.csv", "worksheet.csv"),
                COUNT,
                "book\\.csv",
                (index, text) -> new FilledGradebook(Gradebook.read(text, "book.csv"), marks, "Quick").report());
    }

    @Test
    void zipsOfHandIns() throws IOException {
        Brought.copyTo(folder);
        Path zip = folder.resolve("hand-ins.zip");
        byte[] whole = Files.readAllBytes(zip);
        List<String> sound = brought("hand-ins/one_11_501_work.yaml", "hand-ins/two_LATE_12_502_work.yaml");
        int mutants = Math.max(COUNT, 200);
        int refused = 0;
        for (int seed = 0; seed < mutants; seed++) {
            Files.write(zip, Mutants.mutate(whole, seed));
            try {
                for (Submission file : Submissions.in(zip, List.of())) {
                    try {
                        assertThat(file.text().get()).as("seed " + seed).isIn(sound);
                    } catch (BadInputException damaged) {
                        assertThat(damaged).hasMessageContaining("damaged");
                    }
                }
            } catch (BadInputException bad) {
                assertThat(bad).hasMessageContaining("hand-ins.zip");
                refused++;
            }
        }
        assertThat(refused).isBetween(mutants / 20, mutants / 2);
    }

    private static ClassMarks mark(Path handIns) {
        Marking marking = new ChallengeMarking(
                ChallengeReader.read(new DiskFolder(Brought.FOLDER.resolve("challenge"))),
                Submissions.in(handIns, List.of()));
        return marking.finish(marking.start(Background.AT_ONCE).results());
    }

    /** A damaged file in the store is set aside or partly used, and never stops the app. */
    @Test
    void storedProgressAndWork() throws IOException {
        Lesson lesson = LessonReader.read(BuiltIn.LIBRARY.course().get(1));
        Challenge challenge = ChallengeReader.read(Challenge.in(BuiltIn.LIBRARY).get(0));
        Drill drill = DrillReader.read(new DiskFolder(Brought.FOLDER.resolve("drill")));
        Round round = drill.roundsOf(drill.causes().get(0), 1).get(0);
        DiskStore first = new DiskStore(folder);
        LessonProgress.reach(lesson, 3, first);
        RecentFiles.add(first, Path.of("storm.yaml"));
        IncidentDraft.replace(first, IncidentFiles.read(Brought.text("incident.yaml"), "incident.yaml"));
        try (ChallengeSession work = new ChallengeSession(challenge, first, new SlicedBackground());
                DrillSession play = new DrillSession(round, first, new SlicedBackground())) {
            work.load(new HandIn(
                    "A. Student",
                    ChallengeCheck.solution(challenge).orElseThrow().policy(),
                    Map.of("why", "The queue.")));
            play.toggleClock();
            play.order(drill.orders().get(0));
        }
        new DraftSlot(first).put(new Draft(BuiltIn.opening(), BuiltIn.example("cascade"), null, Instant.EPOCH));
        List<String> names = Stream.of(folder.toFile().list())
                .filter(name -> name.matches(".*\\.(yaml|properties)"))
                .sorted()
                .toList();
        assertThat(names).hasSize(4);
        // A properties file starts with the time at which it was written.
        List<String> texts = names.stream()
                .map(name -> TextFiles.read(folder.resolve(name)).replaceAll("(?m)^#.*\\R", ""))
                .toList();
        Mutants.allLoad(texts, COUNT, (index, text) -> {
            Path home = folder.resolve("home" + text.hashCode());
            home.toFile().mkdir();
            TextFiles.write(home.resolve(names.get(index)), text);
            DiskStore store = new DiskStore(home);
            CourseWork.of("A. Student", List.of(lesson), store).write();
            assertThat(LessonProgress.of(lesson, store).resumeAt())
                    .isBetween(0, lesson.steps().size() - 1);
            RecentFiles.in(store);
            IncidentFiles.write(IncidentDraft.in(store));
            DraftSlot.leftBehind(store).forEach(found -> found.slot().release());
            new DrillRecord(drill, store).status();
            new DrillSession(round, store, new SlicedBackground()).close();
            try (ChallengeSession work = new ChallengeSession(challenge, store, new SlicedBackground())) {
                work.work().write(challenge);
            }
        });
    }

    /** One student's bad file is a problem in that student's row, and the class is still marked. */
    private static void marksOrRefuses(String handIn, int mutants, Function<List<Submission>, Marking> marker) {
        Mutants.loadOrAreRefused(List.of(handIn), mutants, "(?i)line \\d+|limit|name", (index, text) -> {
            Marking marking = marker.apply(List.of(new Submission("work.yaml", () -> text)));
            ClassMarks marks = marking.finish(marking.start(Background.AT_ONCE).results());
            marks.table();
            if (marks.unscored() > 0) {
                throw new BadInputException(marks.notes(marks.submissions().get(0)));
            }
        });
    }
}
