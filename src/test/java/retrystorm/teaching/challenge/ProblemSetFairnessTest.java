package retrystorm.teaching.challenge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.param.Quantity;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.Marking;
import retrystorm.teaching.marking.ProblemSetMarking;
import retrystorm.teaching.marking.Submission;

/** Marks a class of 50 who copied one full-marks hand-in, or who guessed from the story without running anything. */
@Tag("full")
class ProblemSetFairnessTest {
    private static final int CLASS_SIZE = 50;
    private static final int FIRST_ID = 20260100;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void copiesAndGuessesAverageUnderFortyPercent(int index) {
        Challenge set =
                ChallengeReader.read(Challenge.problemSetsIn(BuiltIn.LIBRARY).get(index));
        Challenge authors = set.forStudent(String.valueOf(FIRST_ID));
        VariantCheck.Solved found = VariantCheck.solve(authors, new ArrayList<>(), Runner.UNSTOPPABLE);
        Map<String, String> answers = new LinkedHashMap<>();
        authors.numericQuestions()
                .forEach(question -> answers.put(
                        question.key(), found.answers().get(answers.size()).toPlainString()));
        HandIn solved = new HandIn("", found.policy(), answers);
        List<Submission> files = new ArrayList<>(List.of(file("author", authors, solved)));
        for (int i = 1; i <= CLASS_SIZE; i++) {
            Challenge own = set.forStudent(String.valueOf(FIRST_ID + i));
            files.add(file("copy", own, solved));
            files.add(file("guess", own, guess(index, own)));
        }
        Marking marking = new ProblemSetMarking(set, files, null);
        ClassMarks marks = marking.finish(marking.start(new Threads()).await(() -> {}));

        assertThat(marks.unscored()).isZero();
        assertThat(meanShare(marks, "author")).isEqualTo(1);
        System.out.printf(
                Locale.ROOT,
                "%s: a copy earns %.1f%%, and a guess %.1f%%%n",
                set.title(),
                100 * meanShare(marks, "copy"),
                100 * meanShare(marks, "guess"));
        assertThat(meanShare(marks, "copy")).isLessThan(0.4);
        assertThat(meanShare(marks, "guess")).isLessThan(0.4);
    }

    /** A language model's rules of thumb for each question and then for the control, written before it saw the answers. */
    private static HandIn guess(int index, Challenge own) {
        ToDoubleFunction<String> story =
                name -> own.variant().numbers().get(name).doubleValue();
        double workers = story.applyAsDouble("workers");
        double work = story.applyAsDouble("work");
        double capacity = workers * 1000 / work;
        if (index == 0) {
            double timeout = story.applyAsDouble("timeout");
            return handIn(
                    own,
                    capacity / story.applyAsDouble("attempts"),
                    timeout * capacity / story.applyAsDouble("night"),
                    capacity * timeout / 1000 + workers,
                    0.8 * capacity * (timeout - work) / 1000);
        }
        double served = story.applyAsDouble("served") / 100;
        if (index == 1) {
            // The work is taken to be exponential, and the queue to grow from 70% utilisation.
            return handIn(
                    own,
                    -Math.log(Math.sqrt(1 - served)) * work,
                    -Math.log(story.applyAsDouble("requests") - 1) * work,
                    0.7 * capacity,
                    2 * work / 1000);
        }
        // Three waits with full jitter add up to 3.5 first waits on average.
        double crowd = story.applyAsDouble("crowd");
        double room = workers + story.applyAsDouble("queue");
        double servedMeanwhile = capacity * 3.5 * story.applyAsDouble("wait") / 1000;
        return handIn(
                own,
                (room + servedMeanwhile) / served,
                served * crowd - workers - servedMeanwhile,
                (served * crowd - room) / capacity * 1000 / 3.5,
                crowd / capacity / 3.5);
    }

    private static HandIn handIn(Challenge own, double... guesses) {
        Map<String, String> answers = new LinkedHashMap<>();
        own.numericQuestions()
                .forEach(question ->
                        answers.put(question.key(), String.format(Locale.ROOT, "%.1f", guesses[answers.size()])));
        AllowedSetting control = own.allowances().get(0);
        Quantity type = (Quantity) control.address().parameter().type();
        String setting = type.print(type.nearest(Math.round(guesses[answers.size()] * 100) / 100.0));
        return new HandIn("", List.of(control.address().toText(setting)), answers);
    }

    private static Submission file(String kind, Challenge own, HandIn work) {
        String name = "Student " + own.variant().id();
        String text = new HandIn(name, work.policy(), work.answers()).toHandIn(own);
        return new Submission(kind + " " + name + ".yaml", () -> text);
    }

    private static double meanShare(ClassMarks marks, String kind) {
        return marks.submissions().stream()
                .filter(file -> file.file().startsWith(kind))
                .mapToDouble(file -> file.result().score() / marks.outOf())
                .average()
                .orElseThrow();
    }
}
