package retrystorm.teaching.marking;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.challenge.NumericQuestion;
import retrystorm.teaching.challenge.StudentVariant;

/**
 * Marks each hand-in for a problem set on its sender's variant. That is the variant of their ID in the gradebook, and
 * of the ID in the file only if the gradebook has none for them.
 */
public final class ProblemSetMarking implements Marking {

    /** One file, to be marked on the variant of one normalized ID. */
    private record Task(String file, String id) {}

    /** The result of an answer that cannot be read, which earns nothing until the instructor marks it. */
    private static final String BY_HAND = "mark by hand";

    private final Challenge set;
    private final List<ParsedHandIn> files;
    private final List<Gradebook.Student> students;
    private final Map<String, Gradebook.Student> senders;
    private final Map<Task, MarkedSubmission> results = Collections.synchronizedMap(new HashMap<>());

    public ProblemSetMarking(Challenge set, List<Submission> submissions, @Nullable Gradebook book) {
        this.set = set;
        files = submissions.stream().map(file -> ParsedHandIn.of(file, set)).toList();
        students = book == null ? List.of() : book.students();
        senders = book == null
                ? Map.of()
                : new RosterMatcher(
                                book, files.stream().map(ParsedHandIn::unmarked).toList())
                        .studentsByFile();
    }

    /** A job for each variant, which measures its answers once and marks all the files that need it. */
    @Override
    public Batch<double[]> start(Background background) {
        Map<String, List<ParsedHandIn>> byId = new LinkedHashMap<>();
        for (ParsedHandIn file : files) {
            Stream.of(ownId(file), file.typedId())
                    .map(StudentVariant::normalize)
                    .filter(id -> !id.isEmpty() && file.unmarked().isScored())
                    .distinct()
                    .forEach(id -> byId.computeIfAbsent(id, unused -> new ArrayList<>())
                            .add(file));
        }
        List<String> ids = List.copyOf(byId.keySet());
        return Batch.of(background, ids.size(), (index, runner) -> {
            markVariant(ids.get(index), requireNonNull(byId.get(ids.get(index))), runner);
            return new double[0];
        });
    }

    @Override
    public ClassMarks finish(List<double[]> runs) {
        List<String> columns = new ArrayList<>(List.of("variant"));
        columns.addAll(ChallengeMarking.columns(set));
        for (NumericQuestion question : set.numericQuestions()) {
            Stream.of("answered", "measured", "result")
                    .forEach(part -> columns.add("find " + question.key() + ": " + part));
        }
        List<MarkedSubmission> marked = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (ParsedHandIn file : files) {
            MarkedSubmission own = resultOn(ownId(file), file);
            String flag = file.unmarked().isScored() ? flag(file) : "";
            marked.add(own.withRemark(Words.joinNonEmpty(" ", flag, own.result().remark())));
            if (!flag.isEmpty()) {
                warnings.add("Check " + own.file() + ". " + flag);
            }
            if (own.result().cells().contains(BY_HAND)) {
                warnings.add("Check " + own.file() + ". An answer is not a number in its question's unit, and has"
                        + " earned nothing. Mark it by hand.");
            }
        }
        long unchecked = files.stream()
                .filter(file -> file.unmarked().isScored() && enrolledIds(file).isEmpty())
                .count();
        if (unchecked > 0) {
            warnings.add("For " + Words.count((double) unchecked, "file") + ", the typed student ID was taken on trust."
                    + " To check IDs, give a gradebook that has each student's SIS User ID or ID number.");
        }
        List<String> written = List.copyOf(set.questions().keySet());
        return new ClassMarks(set.title(), set.totalPoints(), columns, written, marked).withWarnings(warnings);
    }

    private List<String> enrolledIds(ParsedHandIn file) {
        Gradebook.Student sender = senders.get(file.unmarked().file());
        return sender == null ? List.of() : sender.schoolIds();
    }

    private String ownId(ParsedHandIn file) {
        List<String> enrolled = enrolledIds(file);
        return enrolled.isEmpty() || includes(enrolled, file.typedId()) ? file.typedId() : enrolled.get(0);
    }

    private static boolean includes(List<String> ids, String id) {
        return ids.stream().map(StudentVariant::normalize).anyMatch(StudentVariant.normalize(id)::equals);
    }

    /** What the instructor should know about the ID in a file; empty if there is nothing. */
    private String flag(ParsedHandIn file) {
        String typed = file.typedId();
        String has = "It has the student ID " + Spelling.quote(typed);
        if (!ownId(file).equals(typed)) {
            String markedOn = " It was marked on the variant of the sender's ID, " + ownId(file) + ".";
            if (StudentVariant.normalize(typed).isEmpty()) {
                return "It has no student ID." + markedOn;
            }
            return students.stream()
                    .filter(other -> includes(other.schoolIds(), typed))
                    .findFirst()
                    .map(other -> has + ", which belongs to " + other.label() + "." + markedOn)
                    .orElseGet(() -> has + ", which is nobody's in the gradebook and may be mistyped." + markedOn
                            + " On the typed ID it would earn "
                            + Words.amount(resultOn(typed, file).result().score()) + " of "
                            + Words.amount(set.totalPoints()) + ".");
        }
        String sharers = files.stream()
                .filter(other -> enrolledIds(file).isEmpty()
                        && !typed.isEmpty()
                        && includes(List.of(other.typedId()), typed)
                        && !isSameSender(file.unmarked(), other.unmarked()))
                .map(other -> other.unmarked().file())
                .limit(ClassMarks.MAX_FILES_LISTED)
                .collect(Collectors.joining(", "));
        return sharers.isEmpty() ? "" : has + ", and so has another student's file: " + sharers + ".";
    }

    private static boolean isSameSender(MarkedSubmission one, MarkedSubmission other) {
        return Names.agree(one.student(), other.student())
                && one.sender().map(Sender::id).equals(other.sender().map(Sender::id));
    }

    private MarkedSubmission resultOn(String id, ParsedHandIn file) {
        MarkedSubmission row = file.unmarked();
        return results.getOrDefault(
                new Task(row.file(), StudentVariant.normalize(id)),
                row.isScored() ? row.withProblem("It has no student ID, so its variant is unknown.") : row);
    }

    private void markVariant(String id, List<ParsedHandIn> sameVariant, Runner runner) {
        Map<NumericQuestion, BigDecimal> measured = new LinkedHashMap<>();
        Challenge variant = null;
        for (ParsedHandIn file : sameVariant) {
            MarkedSubmission row = file.unmarked();
            try {
                variant = variant == null ? set.forStudent(id) : variant;
                for (NumericQuestion question : variant.numericQuestions()) {
                    if (!measured.containsKey(question)) {
                        measured.put(question, question.measure(variant, runner));
                    }
                }
                row = row.withResult(score(file, variant, measured, runner));
            } catch (CancellationException stopped) {
                throw stopped;
            } catch (RuntimeException | StackOverflowError failure) {
                row = row.withProblem(MarkedSubmission.failure("run", failure));
            }
            results.put(new Task(row.file(), id), row);
        }
    }

    private static MarkedSubmission.Result score(
            ParsedHandIn file, Challenge variant, Map<NumericQuestion, BigDecimal> measured, Runner runner) {
        HandIn handIn = HandIn.strictly(
                file.submission().text().get(), file.submission().name(), variant);
        Grades own = Grades.of(variant, handIn.policy(), runner);
        MarkedSubmission.Result settings = ChallengeMarking.result(own, Grades.of(variant, List.of(), runner));
        double score = settings.score();
        List<Object> cells = new ArrayList<>(List.of(variant.variant().id()));
        cells.addAll(settings.cells());
        // Limits and texts differ between variants, so the class's results are tallied by key.
        Map<String, Boolean> met = new LinkedHashMap<>();
        own.results().forEach(goal -> met.put("Goal: " + goal.target().key(), goal.isMet()));
        String remark = settings.remark().isEmpty() ? "" : "The settings earn nothing. " + settings.remark();
        for (NumericQuestion question : variant.numericQuestions()) {
            String typed = handIn.answers().getOrDefault(question.key(), "");
            BigDecimal value = requireNonNull(measured.get(question));
            boolean right = false;
            String outcome = BY_HAND;
            try {
                right = !typed.isBlank() && question.isRight(question.parse(typed), value, variant, runner);
                outcome = right ? "pass" : "fail";
            } catch (BadInputException unreadable) {
                remark += " Mark the answer to " + question.key() + " by hand. " + unreadable.getMessage();
            }
            score += right ? question.points() : 0;
            cells.addAll(List.of(typed, value.doubleValue(), outcome));
            met.put("Question: " + question.key(), right);
        }
        return new MarkedSubmission.Result(score, cells, met, remark.strip());
    }
}
