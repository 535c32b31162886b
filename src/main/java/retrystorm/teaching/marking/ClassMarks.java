package retrystorm.teaching.marking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import retrystorm.param.Words;

/** A class's marked files, grouped by student, with the class's results. */
public final class ClassMarks {
    static final int MAX_FILES_LISTED = 10;

    /** Which of a student's files counts: one that can be scored, then the last uploaded if known, then the best. */
    static final Comparator<MarkedSubmission> PRECEDENCE = Comparator.comparing(MarkedSubmission::isScored)
            .thenComparingLong(
                    submission -> submission.sender().map(Sender::upload).orElse(0L))
            .thenComparingDouble(submission -> submission.result().score());

    /** How many students missed a goal, a lesson or a prediction, of those who were marked on it. */
    public record Tally(String what, int missed, int of) {}

    private final String title;
    private final double outOf;
    private final List<String> columns;
    private final List<String> questions;
    private final List<MarkedSubmission> submissions;
    private final Map<String, List<MarkedSubmission>> byId;
    private final Map<String, List<MarkedSubmission>> byStudent;
    private final Map<String, List<MarkedSubmission>> byFingerprint;
    private List<String> warnings = List.of();

    ClassMarks(
            String title,
            double outOf,
            List<String> columns,
            List<String> questions,
            List<MarkedSubmission> submissions) {
        this.title = title;
        this.outOf = outOf;
        this.columns = columns;
        this.questions = questions;
        this.submissions = submissions;
        byId = submissions.stream().collect(Collectors.groupingBy(ClassMarks::id));
        byStudent = submissions.stream()
                .collect(Collectors.groupingBy(this::studentKey, LinkedHashMap::new, Collectors.toList()));
        byFingerprint = submissions.stream().collect(Collectors.groupingBy(MarkedSubmission::fingerprint));
        byStudent.remove("");
        byFingerprint.remove("");
    }

    ClassMarks withWarnings(List<String> lines) {
        warnings = lines;
        return this;
    }

    /** What the instructor should read before using these marks. */
    public List<String> warnings() {
        return warnings;
    }

    public String title() {
        return title;
    }

    public double outOf() {
        return outOf;
    }

    public List<MarkedSubmission> submissions() {
        return submissions;
    }

    public int unscored() {
        return (int) submissions.stream()
                .filter(submission -> !submission.isScored())
                .count();
    }

    /** For each student, the file that counts. */
    public List<MarkedSubmission> counted() {
        return byStudent.values().stream()
                .map(own -> Collections.max(own, PRECEDENCE))
                .toList();
    }

    /** The most often missed first. */
    public List<Tally> tallies() {
        Map<String, Tally> tallies = new LinkedHashMap<>();
        for (MarkedSubmission submission : counted()) {
            submission.result().met().forEach((what, met) -> {
                Tally sum = tallies.getOrDefault(what, new Tally(what, 0, 0));
                tallies.put(what, new Tally(what, sum.missed() + (met ? 0 : 1), sum.of() + 1));
            });
        }
        return tallies.values().stream()
                .sorted(Comparator.comparingInt(tally -> -tally.missed()))
                .toList();
    }

    /** Whatever a marker should know about a file; empty if there is nothing. */
    public String notes(MarkedSubmission submission) {
        String student = studentKey(submission);
        List<MarkedSubmission> own = byStudent.getOrDefault(student, List.of(submission));
        String counts =
                Collections.max(own, PRECEDENCE).equals(submission) ? "This file counts." : "This file does not count.";
        List<MarkedSubmission> identical = byFingerprint.getOrDefault(submission.fingerprint(), List.of());
        return Words.joinNonEmpty(
                " ",
                submission.problem(),
                submission.result().remark(),
                listFiles("This student also handed in ", own, other -> !other.equals(submission)),
                own.size() == 1 ? "" : counts,
                listFiles(
                        "Identical answers to ",
                        identical,
                        other -> !studentKey(other).equals(student)));
    }

    /** A heading, and a row for each file. */
    public List<List<Object>> table() {
        boolean withIds =
                submissions.stream().anyMatch(submission -> submission.sender().isPresent());
        List<Object> heading = new ArrayList<>(List.of("file", "student"));
        heading.addAll(withIds ? List.of("id", "late") : List.of());
        heading.addAll(columns);
        heading.addAll(List.of("score", "out of"));
        questions.forEach(key -> heading.add("answer: " + key));
        heading.add("problem");
        List<List<Object>> rows = new ArrayList<>(List.of(heading));
        for (MarkedSubmission submission : submissions) {
            List<Object> row = new ArrayList<>(List.of(submission.file(), submission.student()));
            if (withIds) {
                row.addAll(List.of(submission.sender().map(Sender::id).orElse(""), submission.isLate() ? "late" : ""));
            }
            row.addAll(submission.isScored() ? submission.result().cells() : Collections.nCopies(columns.size(), ""));
            row.addAll(List.of(submission.result().score(), outOf));
            row.addAll(submission.answers());
            row.add(notes(submission));
            rows.add(row);
        }
        return rows;
    }

    /**
     * The same for all of one student's files, and empty if the student is unknown. An ID that comes with different
     * typed names may be any number in a file's name, so the names are used instead.
     */
    private String studentKey(MarkedSubmission submission) {
        boolean idIsReliable = !id(submission).isEmpty()
                && byId.getOrDefault(id(submission), List.of()).stream()
                        .allMatch(other -> Names.agree(other.typedName(), submission.typedName()));
        return idIsReliable ? id(submission) : Names.normalize(submission.typedName());
    }

    private static String id(MarkedSubmission submission) {
        return submission
                .sender()
                .map(sender -> sender.platform() + " " + sender.id())
                .orElse("");
    }

    private static String listFiles(String opening, List<MarkedSubmission> all, Predicate<MarkedSubmission> wanted) {
        String files = all.stream()
                .filter(wanted)
                .limit(MAX_FILES_LISTED)
                .map(MarkedSubmission::file)
                .collect(Collectors.joining(", "));
        return files.isEmpty() ? "" : opening + files + ".";
    }
}
