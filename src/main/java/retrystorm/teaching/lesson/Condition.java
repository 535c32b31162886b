package retrystorm.teaching.lesson;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.util.Precision;
import retrystorm.param.Words;
import retrystorm.scenario.Scenario;

/**
 * One of the conditions that a goal joins with {@code and}, as it stands in the learner's run.
 *
 * @param demand what it asks for, such as "Users served: over 95%"
 * @param value what the run has, such as "87%"
 */
public record Condition(String demand, String value, boolean met) {
    private static final String PLAIN_NUMBER = "[\\d.,]+";
    private static final Map<String, String> LIMITS = Map.of(
            "<", "under ", "<=", "at most ", ">", "over ", ">=", "at least ", "=", "must be ", "!=", "must not be ");
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

    /** @param runs they include the learner's own */
    public static List<Condition> of(Step.Goal goal, Scenario scenario, LessonRuns runs) {
        List<Term> terms = goal.when().whole().split("and").toList();
        return IntStream.range(0, terms.size())
                .mapToObj(i ->
                        of(terms.get(i), i < goal.names().size() ? goal.names().get(i) : "", scenario, runs))
                .toList();
    }

    private static Condition of(Term term, String name, Scenario scenario, LessonRuns runs) {
        boolean met = term.formula().apply(runs).number() == 1;
        if (!LIMITS.containsKey(term.word())) {
            List<Condition> parts = term.split(term.word())
                    .map(part -> of(part, "", scenario, runs))
                    .toList();
            String joint = term.word().equals("or") ? ", or " : " and ";
            String demand = Words.join(joint, parts, part -> StringUtils.uncapitalize(part.demand()));
            List<String> values =
                    parts.stream().map(Condition::value).distinct().toList();
            return new Condition(
                    name.isBlank() ? StringUtils.capitalize(demand) : name, String.join("; ", values), met);
        }
        boolean mirrored = !term.left().isYours() && term.right().isYours();
        Term figure = mirrored ? term.right() : term.left();
        Term bound = mirrored ? term.left() : term.right();
        String relation = LIMITS.get(mirrored ? MIRRORED.getOrDefault(term.word(), term.word()) : term.word());
        String label = FigureName.of(figure, scenario);
        Value value = figure.formula().apply(runs);
        Value limit = bound.formula().apply(runs);
        if (bound.word().equals("*") && bound.left().isYours() != bound.right().isYours()) {
            // "a < 0.1 * b" is a limit on the share that a is of b.
            Term whole = bound.left().isYours() ? bound.left() : bound.right();
            Term factor = bound.left().isYours() ? bound.right() : bound.left();
            label += ", as a share of " + FigureName.words(whole, scenario);
            value = Value.share(value.number() / whole.formula().apply(runs).number());
            limit = Value.share(factor.formula().apply(runs).number());
        } else if (!figure.operands().isEmpty()) {
            value = limit.sameUnit(value.number());
        } else if (limit.shown().matches(PLAIN_NUMBER)) {
            Value alike = value.sameUnit(limit.number());
            limit = alike.shown().matches(PLAIN_NUMBER) ? limit : alike;
        }
        if (looksEqual(value, limit)
                && value.shown().matches(PLAIN_NUMBER)
                && value.number() == Math.rint(value.number())) {
            // A count is exact, so it is the limit that needs more digits.
            limit = new Value(limit.number(), String.valueOf(Precision.round(limit.number(), 2)));
        } else if (looksEqual(value, limit)) {
            value = new Value(
                    value.number(), (value.number() < limit.number() ? "just under " : "just over ") + limit.shown());
        }
        return new Condition((name.isBlank() ? label : name) + ": " + relation + limit.shown(), value.shown(), met);
    }

    /** Rounding must not make a value look equal to a limit that it is not. */
    private static boolean looksEqual(Value value, Value limit) {
        return Math.abs(value.number() - limit.number()) > 1e-9
                && Double.isFinite(value.number())
                && limit.sameUnit(value.number())
                        .shown()
                        .equals(limit.sameUnit(limit.number()).shown());
    }
}
