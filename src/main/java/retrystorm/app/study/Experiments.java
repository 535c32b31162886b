package retrystorm.app.study;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.editing.Session;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.format.Store;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.NumericQuestion;

/** The values that a student has tried for a problem set's questions. They are run exactly as marking runs them. Only the values are stored, and they are run again on the next visit. */
public final class Experiments {
    public static final String HELP =
            "An experiment changes one number in your system. It never uses or changes the settings of part 2.";

    private record Trial(NumericQuestion question, BigDecimal value, Batch<Grades> grades) {
        String shownValue() {
            return question.withUnit(value.toPlainString());
        }

        Optional<Grades.Result> result() {
            return grades.result(0).map(all -> all.results().get(0));
        }

        String status() {
            return result().map(
                            one -> "With " + shownValue() + ", the condition is " + (one.isMet() ? "met." : "not met."))
                    .orElse("Running with " + shownValue() + "…");
        }
    }

    private final Challenge challenge;
    private final Session session;
    private final Store store;
    private final List<Trial> trials = new ArrayList<>();
    private final List<Trial> running = new ArrayList<>();
    private final Map<String, Supplier<String>> statuses = new HashMap<>();
    private String caption = "";

    Experiments(Challenge challenge, Session session, Store store) {
        this.challenge = challenge;
        this.session = session;
        this.store = store;
        challenge.numericQuestions().forEach(this::restore);
    }

    /** Whether there is anything to measure, and so a first part to switch to. */
    public boolean isOffered() {
        return !StudentId.isMissing(challenge) && !challenge.numericQuestions().isEmpty();
    }

    /** Whether the stage shows the first part of a problem set, and not the student's settings. */
    public boolean isOnStage() {
        return !caption.isEmpty();
    }

    /** What the stage shows; empty while it shows the student's settings. */
    public String caption() {
        return caption;
    }

    /** Goes to the first part of a problem set. The student's settings leave the stage, and are kept. */
    public void showSystem() {
        show(
                challenge.first(),
                StudentId.isMissing(challenge)
                        ? "This is an example system."
                        : "This is your system, with its starting settings.");
    }

    void showSystemAtFirst() {
        if (StudentId.isMissing(challenge) || !challenge.numericQuestions().isEmpty()) {
            showSystem();
        }
    }

    void leaveStage() {
        caption = "";
    }

    private void show(Scenario scenario, String words) {
        caption = words;
        session.player().play();
        session.open(scenario.withSeed(1), null);
    }

    /** Its place among the questions, as in "Question 2". */
    public String heading(NumericQuestion question) {
        return "Question " + (challenge.numericQuestions().indexOf(question) + 1);
    }

    public static String condition(NumericQuestion question) {
        return "Condition: " + question.goal().text() + ", " + question.goal().demand() + ".";
    }

    public static String trialLabel(NumericQuestion question) {
        return "Try a value (" + question.withUnit(question.range().describe()) + ")";
    }

    public static String answerLabel(NumericQuestion question) {
        return "Your answer" + (question.unit().isEmpty() ? "" : " (" + question.unit() + ")");
    }

    /** Why a typed answer cannot be marked; empty if it can be, or is blank. */
    public static String problem(NumericQuestion question, String answer) {
        try {
            if (!answer.isBlank()) {
                question.parse(answer);
            }
            return "";
        } catch (BadInputException bad) {
            return String.valueOf(bad.getMessage());
        }
    }

    /** Starts an experiment and puts its first run on the stage. If the value is refused, the status says why. */
    public void run(NumericQuestion question, String typed) {
        try {
            BigDecimal value = question.parseTrial(typed);
            Trial trial = start(question, value);
            trial.grades().setPriority(TaskPriority.SHOWN);
            statuses.put(question.key(), trial::status);
            store.put(
                    key(question),
                    Stream.concat(stored(question), Stream.of(NumberParser.unambiguous(value.toPlainString())))
                            .distinct()
                            .collect(Collectors.joining(" ")));
            Scenario shown = requireNonNull(question.experiment(challenge, value)
                    .incidents()
                    .get(question.goal().figure().runs().get(0)));
            show(shown, heading(question) + ": an experiment with " + trial.shownValue() + ".");
        } catch (BadInputException bad) {
            statuses.put(question.key(), () -> String.valueOf(bad.getMessage()));
        }
    }

    /** What came of the latest experiment for this question; empty before the first. */
    public String status(NumericQuestion question) {
        return statuses.getOrDefault(question.key(), () -> "").get();
    }

    /** Every value that was tried for this question, from low to high. */
    public List<Remark> results(NumericQuestion question) {
        return trialsOf(question)
                .sorted(Comparator.comparing(Trial::value))
                .flatMap(trial -> trial.result().stream()
                        .map(one -> new Remark(trial.shownValue() + ": " + one.shown(), one.tone())))
                .toList();
    }

    /** Says whether any experiment has ended since the last call. */
    boolean update() {
        return running.removeIf(trial -> trial.grades().isOver());
    }

    boolean isSettled() {
        return running.isEmpty();
    }

    void close() {
        running.forEach(trial -> trial.grades().close());
        running.clear();
    }

    /** Returns the trial of this value, which is started unless it has been before. */
    private Trial start(NumericQuestion question, BigDecimal value) {
        return trialsOf(question)
                .filter(trial -> trial.value().compareTo(value) == 0)
                .findFirst()
                .orElseGet(() -> {
                    Challenge changed = question.experiment(challenge, value);
                    Trial trial = new Trial(
                            question,
                            value,
                            Batch.single(session.background(), runner -> Grades.of(changed, List.of(), runner)));
                    trials.add(trial);
                    running.add(trial);
                    return trial;
                });
    }

    private void restore(NumericQuestion question) {
        for (String value : stored(question).toList()) {
            try {
                start(question, question.parseTrial(value)).grades().setPriority(TaskPriority.LATER);
            } catch (BadInputException outOfRange) {
                // The author has changed the question since this value was tried.
            }
        }
    }

    private Stream<Trial> trialsOf(NumericQuestion question) {
        return trials.stream().filter(trial -> trial.question().key().equals(question.key()));
    }

    private Stream<String> stored(NumericQuestion question) {
        return Stream.of(StringUtils.split(store.get(key(question)).orElse("")));
    }

    private String key(NumericQuestion question) {
        return "tried." + SavedWork.versionId(challenge) + "." + question.key();
    }
}
