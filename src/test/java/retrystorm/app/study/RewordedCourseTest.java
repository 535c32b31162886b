package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.format.Store;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.marking.CourseMarking;
import retrystorm.teaching.marking.CourseWork;
import retrystorm.teaching.marking.Submission;

/** What students stored under the headings and questions of release 0.2.0 still counts in the reworded course. */
class RewordedCourseTest {
    private static final List<Lesson> LESSONS = BuiltIn.LIBRARY.readCourseAndReplays();

    private static List<String[]> rows(String file) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/stored-0.2.0", file)).stream()
                .map(line -> line.split("\t", -1))
                .toList();
    }

    static Stream<String> oldLessons() throws IOException {
        return rows("headings.tsv").stream().map(row -> row[0]).distinct();
    }

    @ParameterizedTest
    @MethodSource("oldLessons")
    void progressUnderTheOldHeadingsStillCounts(String name) throws IOException {
        Lesson lesson = LESSONS.stream()
                .filter(one -> one.folder().name().equals(name))
                .findFirst()
                .orElseThrow();
        Store store = new DiskStore(null);
        String prefix = "lesson." + lesson.folder().id() + ".";
        List<LessonProgress.Prediction> made = new ArrayList<>();
        for (String[] row :
                rows("headings.tsv").stream().filter(row -> row[0].equals(name)).toList()) {
            int index = Integer.parseInt(row[1]) - 1;
            String heading = row[3].toLowerCase(Locale.ROOT);
            store.put(prefix + "furthest", row[1] + " " + heading);
            assertThat(LessonProgress.of(lesson, store).reached()).as(heading).isEqualTo(index + 1);
            if (row[2].equals("question")) {
                store.put(prefix + "predicted." + heading, "wrong: Old words");
                made.add(new LessonProgress.Prediction(row[3], "Old words", false));
                assertThat(LessonProgress.prediction(lesson, store, index))
                        .as(heading)
                        .isPresent();
            } else if (row[2].equals("exercise")) {
                store.put(prefix + "met." + heading, true);
                store.put(prefix + "draft." + heading, "workers=3");
                assertThat(LessonProgress.hasMetGoal(lesson, index, store))
                        .as(heading)
                        .isTrue();
                assertThat(LessonProgress.draft(lesson, index, store)).hasValue("workers=3");
            }
        }
        String handIn = new CourseWork("Ann", Map.of(name, new CourseWork.Entry(true, made))).write();
        CourseMarking marking = new CourseMarking(List.of(lesson), List.of(new Submission("ann.yaml", () -> handIn)));

        assertThat(marking.finish(List.of()).submissions().get(0).result().score())
                .isEqualTo(1 + made.size());
    }

    @Test
    void workOnAChallengeSurvivesNewWordsForItsQuestions(@TempDir Path home) throws IOException {
        for (String[] row : rows("challenge-questions.tsv")) {
            Challenge challenge = ChallengeReader.read(
                    BuiltIn.LIBRARY.root().child("challenges").child(row[0]));
            Map<String, String> answers = new LinkedHashMap<>();
            Stream.of(row[2].split(" ", -1)).forEach(key -> answers.put(key, "My answer to " + key));
            Challenge old = new Challenge(
                    challenge.folder(),
                    row[1],
                    "",
                    challenge.language(),
                    challenge.texts(),
                    challenge.incidents(),
                    challenge.allowances(),
                    challenge.targets(),
                    answers,
                    challenge.policyPlaces(),
                    challenge.seeds(),
                    challenge.isPractice(),
                    challenge.variant(),
                    challenge.numericQuestions());
            String solution = "challenge: " + row[1] + "\n" + challenge.folder().read(Challenge.SOLUTION);
            HandIn work =
                    new HandIn("Ann", HandIn.salvage(solution, "solution", old).policy(), answers);
            Store store = new DiskStore(home);
            new SavedWork(old, store).replace(work);

            assertThat(work.policy()).isNotEmpty();
            assertThat(new SavedWork(challenge, store).latest()).isEqualTo(work);
            assertThat(HandIn.strictly(work.write(old), "hand-in", challenge)).isEqualTo(work);
        }
    }
}
