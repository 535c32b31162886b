package retrystorm.teaching.challenge;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.experiment.jobs.Runner;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.Vocabulary;

/**
 * Asks how far one of a variant's numbers can be changed before the starting settings miss a goal.
 *
 * @param number the name of the number that an experiment changes
 * @param tolerance how far an answer may be from the measured value, as a share of that value
 */
public record NumericQuestion(
        String key,
        String text,
        String number,
        NumberRange range,
        String unit,
        Target goal,
        double tolerance,
        double points) {
    static final String KEY = "find";

    /** In this many tolerances around the measured value, noise may make the goal change more than once. */
    static final double NOISY_TOLERANCES = 4;

    private static final double USUAL_TOLERANCE = 0.05;
    private static final Pattern TYPED = Pattern.compile("(" + NumberParser.SHAPE + ")(\\D{0,40})");

    static Optional<NumericQuestion> read(Field field, StudentVariant variant, Vocabulary vocabulary) {
        Fields parts = field.fields("text", "change", "between", "unit", "goal", "within", "points");
        Field change = parts.get("change");
        Field between = parts.get("between");
        Field goal = parts.get("goal");
        if (change == null || between == null || goal == null || !parts.has("text")) {
            field.refuse("A number to find needs text, change, between and goal.");
            return Optional.empty();
        }
        String number = Spelling.fold(change.asText());
        if (!variant.numbers().containsKey(number)) {
            change.refuse("change needs the name of a number under vary, without its $.");
        }
        double tolerance = parts.value("within", Quantity.SHARE).orElse(USUAL_TOLERANCE);
        double points = parts.value("points", ChallengeReader.POINTS).orElse(1.0);
        Optional<Target> target = ChallengeReader.target(goal, vocabulary);
        if (target.filter(one -> one.figure().runs().isEmpty()).isPresent()) {
            goal.refuse("The goal's value needs a figure from one of the runs.");
        }
        return between.parse(NumberRange::parse)
                .flatMap(range -> target.map(one -> new NumericQuestion(
                        field.key(), parts.prose("text"), number, range, parts.prose("unit"), one, tolerance, points)));
    }

    /** Reads a typed number, with or without its unit. Throws {@link BadInputException} for anything else. */
    public BigDecimal parse(String typed) {
        Matcher parts = TYPED.matcher(StringUtils.normalizeSpace(typed));
        List<String> units = Stream.of("", unit, unit.substring(Math.max(0, unit.indexOf('/'))))
                .map(NumericQuestion::compact)
                .toList();
        if (!parts.matches() || !units.contains(compact(parts.group(2)))) {
            throw new BadInputException("Enter one number" + (unit.isEmpty() ? "" : ", in " + unit) + ".");
        }
        return NumberParser.UNDECIDED.parse(parts.group(1));
    }

    /** Reads a value for an experiment, which must be in the range, and rounds it to the range's steps. */
    public BigDecimal parseTrial(String typed) {
        BigDecimal value = parse(typed);
        if (value.compareTo(range.low()) < 0 || value.compareTo(range.high()) > 0) {
            throw new BadInputException("Try a value from " + withUnit(range.describe()) + ".");
        }
        return value.setScale(range.low().scale(), RoundingMode.HALF_UP);
    }

    public String withUnit(String value) {
        return value + (unit.isEmpty() || unit.equals("%") ? "" : " ") + unit;
    }

    public String terms() {
        return "Your answer must be within " + Quantity.SHARE.show(tolerance) + " of the true value. It is worth "
                + Words.amount(points) + (points == 1 ? " point." : " points.");
    }

    /** The challenge with this value in place of the variant's own, and with this question's goal as its only one. */
    public Challenge experiment(Challenge challenge, BigDecimal value) {
        StudentVariant changed = challenge.variant().with(number, value);
        return challenge.with(
                List.of(), ChallengeReader.runs(challenge.folder(), changed), List.of(goal), challenge.isPractice());
    }

    /**
     * Finds the right answer by bisection: the value that meets the goal and is next to one that misses it. Throws
     * {@link BadInputException} unless the goal is met at exactly one end of the range.
     */
    public BigDecimal measure(Challenge challenge, Runner runner) {
        int low = 0;
        int high = range.size() - 1;
        boolean metWhenLow = isMetAt(challenge, low, runner);
        if (metWhenLow == isMetAt(challenge, high, runner)) {
            throw new BadInputException("The question " + Spelling.quote(key) + " has no answer from "
                    + withUnit(range.describe()) + ": its goal is " + (metWhenLow ? "met" : "missed")
                    + " at both ends.");
        }
        while (high - low > 1) {
            int middle = (low + high) / 2;
            if (isMetAt(challenge, middle, runner) == metWhenLow) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return range.at(metWhenLow ? low : high);
    }

    /**
     * Whether an answer earns the points. If noise makes the goal change more than once near the measured value, a
     * student may find any of those changes, so each counts.
     */
    public boolean isRight(BigDecimal answer, BigDecimal measured, Challenge challenge, Runner runner) {
        if (accepts(answer, measured)) {
            return true;
        }
        double typed = answer.doubleValue();
        if (Math.abs(typed - measured.doubleValue())
                > NOISY_TOLERANCES * tolerance * Math.abs(measured.doubleValue())) {
            return false;
        }
        int own = range.nearest(typed);
        IntStream around =
                DoubleStream.of(-1, -0.5, 0.5, 1).mapToInt(share -> range.nearest(typed * (1 + share * tolerance)));
        boolean met = isMetAt(challenge, own, runner);
        return IntStream.concat(IntStream.of(own - 1, own + 1), around)
                .filter(index -> index >= 0 && index < range.size() && accepts(answer, range.at(index)))
                .anyMatch(index -> isMetAt(challenge, index, runner) != met);
    }

    boolean accepts(BigDecimal answer, BigDecimal measured) {
        return Math.abs(answer.doubleValue() - measured.doubleValue())
                <= tolerance * Math.abs(measured.doubleValue()) + 1e-9;
    }

    boolean isMetAt(Challenge challenge, int index, Runner runner) {
        return Grades.of(experiment(challenge, range.at(index)), List.of(), runner)
                .isSolved();
    }

    private static String compact(String unit) {
        return Spelling.fold(StringUtils.deleteWhitespace(unit));
    }
}
