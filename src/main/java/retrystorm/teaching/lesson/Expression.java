package retrystorm.teaching.lesson;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;

/**
 * A figure or a condition about a lesson's runs, such as {@code storm.peak_load > 2 * calm.peak_load}.
 *
 * @param terms what it refers to, by the words that name each
 * @param facts the cited figures among those
 */
public record Expression(
        String text, int line, Term whole, Map<String, Function<LessonRuns, Value>> terms, List<Fact> facts) {
    /** Works out a formula that has only numbers in it. */
    public static double arithmetic(String text) {
        // There are no runs to simulate, so the runner is one that is already cancelled.
        return ExpressionParser.parse(text, 1, Map.of(), Map.of())
                .value(new LessonRuns(Map.of(), new Runner(new SlicedBackground(), () -> true)))
                .number();
    }

    public Value value(LessonRuns lessonRuns) {
        return whole.formula().apply(lessonRuns);
    }

    boolean holds(LessonRuns lessonRuns) {
        return value(lessonRuns).number() == 1;
    }

    /** The names of the runs that it refers to, in order. */
    public List<String> runs() {
        return terms.keySet().stream()
                .map(Expression::runOf)
                .filter(name -> !name.equals("fact"))
                .distinct()
                .toList();
    }

    /** Whether it refers to a verdict or a recovery time, which may be known only after further runs. */
    public boolean needsVerdict() {
        return terms.keySet().stream().anyMatch(term -> term.endsWith(".verdict") || term.endsWith(".recovery_s"));
    }

    /** The name at the start of a term, such as {@code storm} in {@code storm.failed}. */
    public static String runOf(String term) {
        return term.split("[.\\[]", -1)[0];
    }

    /** Whether any of it comes from a run. */
    boolean isSimulated() {
        return terms.size() > facts.size();
    }

    /** The value of each term, for a message. */
    String termValues(LessonRuns lessonRuns) {
        return terms.entrySet().stream()
                .map(term -> term.getKey() + " is "
                        + term.getValue().apply(lessonRuns).shown())
                .collect(Collectors.joining(", "));
    }
}
