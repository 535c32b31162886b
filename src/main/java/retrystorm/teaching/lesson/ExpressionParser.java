package retrystorm.teaching.lesson;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.util.Precision;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.FinishedRun;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Unit;
import retrystorm.param.Words;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** Reads expressions. Names contain slashes and hyphens, so an operator needs a space on each side. */
final class ExpressionParser {
    private static final int LONGEST = 600;
    private static final Pattern TOKEN = Pattern.compile("[()]|[^\\s()]+");
    static final Pattern REFERENCE = Pattern.compile("([^.\\[]+)(?:\\[([^\\]]+?)\\.\\.([^\\]]+)\\])?\\.(.+)");

    /** From the loosest to the tightest. */
    private static final List<List<String>> OPERATORS = List.of(
            List.of("or"),
            List.of("and"),
            List.of("=", "!=", "<", "<=", ">", ">="),
            List.of("+", "-"),
            List.of("*", "/"));

    private static final int COMPARISONS = 2;

    private final Map<String, Scenario> runs;
    private final Map<String, Fact> facts;
    private final Deque<String> tokens;
    private final Map<String, Function<LessonRuns, Value>> terms = new LinkedHashMap<>();
    private final Map<String, Fact> cited = new LinkedHashMap<>();

    private ExpressionParser(String text, Map<String, Scenario> runs, Map<String, Fact> facts) {
        this.runs = runs;
        this.facts = facts;
        tokens = TOKEN.matcher(Spelling.fold(text))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    static Expression parse(String text, int line, Map<String, Scenario> runs, Map<String, Fact> facts) {
        if (text.length() > LONGEST) {
            throw new BadInputException("The limit for an expression is " + LONGEST + " characters.");
        }
        ExpressionParser parser = new ExpressionParser(text, runs, facts);
        Term term = parser.operation(0);
        if (!parser.tokens.isEmpty()) {
            throw new BadInputException(Spelling.quote(parser.tokens.getFirst())
                    + " is not an operator. Put a space on each side of =, <, + and the rest.");
        }
        return new Expression(text.strip(), line, term, parser.terms, List.copyOf(parser.cited.values()));
    }

    /** Puts a run's name before each figure that lacks one, as in {@code failed / succeeded | percent}. */
    static String about(String run, String figures) {
        String[] parts = figures.split("(?=\\|)", 2);
        String named = TOKEN.matcher(parts[0]).replaceAll(token -> {
            String word = token.group();
            boolean isFigure = word.matches("[\\p{L}\\[].*") && !word.startsWith("fact.");
            return Matcher.quoteReplacement(isFigure ? run + (word.startsWith("[") ? "" : ".") + word : word);
        });
        return parts.length == 1 ? named : named + parts[1];
    }

    /** A number, with a unit or without. */
    static Optional<Value> literal(String word) {
        for (Unit unit : List.of(Unit.NUMBER, Unit.SHARE, Unit.DURATION, Unit.RATE)) {
            try {
                Quantity type = new Quantity(unit, 0, 1e15, "");
                double number = type.parse(word);
                return Optional.of(new Value(
                        number,
                        unit == Unit.NUMBER && number >= 1000 && number == Math.rint(number)
                                ? Words.count(number)
                                : type.show(number)));
            } catch (BadInputException otherUnit) {
                // Try the next.
            }
        }
        return Optional.empty();
    }

    private Term operation(int level) {
        if (level == OPERATORS.size()) {
            return operand();
        }
        Term result = operation(level + 1);
        while (!tokens.isEmpty() && OPERATORS.get(level).contains(tokens.getFirst())) {
            String operator = tokens.pop();
            Term left = result;
            Term right = operation(level + 1);
            if (left.condition() != level < COMPARISONS || right.condition() != level < COMPARISONS) {
                throw new BadInputException(Spelling.quote(operator) + " needs "
                        + (level < COMPARISONS ? "a comparison" : "a figure") + " on each side.");
            }
            result = new Term(
                    operator,
                    List.of(left, right),
                    lessonRuns -> apply(
                            operator,
                            left.formula().apply(lessonRuns).number(),
                            right.formula().apply(lessonRuns).number()),
                    level <= COMPARISONS);
        }
        return result;
    }

    private static Value apply(String operator, double left, double right) {
        return switch (operator) {
            case "or" -> Value.of(left == 1 || right == 1);
            case "and" -> Value.of(left == 1 && right == 1);
            case "=" -> Value.of(Precision.equals(left, right, 1e-9));
            case "!=" -> Value.of(Math.abs(left - right) > 1e-9);
            case "<" -> Value.of(left < right);
            case "<=" -> Value.of(left <= right);
            case ">" -> Value.of(left > right);
            case ">=" -> Value.of(left >= right);
            case "+" -> Value.of(left + right);
            case "-" -> Value.of(left - right);
            case "*" -> Value.of(left * right);
            default -> Value.of(left / right);
        };
    }

    private Term operand() {
        if (tokens.isEmpty()) {
            throw new BadInputException("The expression ends too soon.");
        }
        String word = tokens.pop();
        if (word.equals("(")) {
            Term inner = operation(0);
            if (!")".equals(tokens.poll())) {
                throw new BadInputException("A bracket is not closed.");
            }
            return inner;
        }
        Optional<Value> constant = literal(word)
                .or(() -> Stream.of(Verdict.values())
                        .filter(verdict -> verdict.key().equals(word))
                        .findFirst()
                        .map(Value::of));
        if (constant.isPresent()) {
            return new Term(word, List.of(), lessonRuns -> constant.get(), false);
        }
        if (NumberParser.isAmbiguous(word)) {
            throw NumberParser.ambiguous(word);
        }
        Function<LessonRuns, Value> formula = reference(word);
        terms.put(word, formula);
        return new Term(word, List.of(), formula, false);
    }

    private Function<LessonRuns, Value> reference(String word) {
        Matcher parts = REFERENCE.matcher(word);
        if (!parts.matches() || word.matches(".*[<=>].*")) {
            throw new BadInputException(Spelling.quote(word)
                    + " is not a number, a verdict or RUN.FIGURE. An operator needs a space on each side.");
        }
        String run = parts.group(1);
        String name = parts.group(4);
        if (run.equals("fact")) {
            Fact fact = lookUp("fact", name, facts);
            cited.put(name, fact);
            return lessonRuns -> fact.value();
        }
        Scenario scenario = lookUp("run", run, runs);
        Function<FinishedRun, Value> measure = parts.group(2) == null
                ? Measures.whole(scenario, name)
                : Measures.between(scenario, name, second(parts.group(2)), second(parts.group(3)));
        return lessonRuns -> lessonRuns.measure(word, run, measure);
    }

    /** Reads one end of a span, or returns 0 if there is no span. */
    static long second(@Nullable String time) {
        return time == null ? 0 : Quantity.DURATION.parse(time).longValue();
    }

    private static <T> T lookUp(String noun, String name, Map<String, T> known) {
        return Optional.ofNullable(known.get(name))
                .orElseThrow(() -> new BadInputException(Spelling.noSuch(noun, name, known.keySet())));
    }
}
