package retrystorm.teaching.challenge;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.engine.KeyedRandom;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Spelling;
import retrystorm.teaching.lesson.Expression;
import retrystorm.teaching.lesson.Sections;

/**
 * One student's numbers for a problem set. They are a function of the student's ID, the title and each number's name.
 *
 * @param id as it was typed; empty for the example that is shown until an ID is given
 * @param numbers by name; empty for a challenge that is the same for everyone
 */
public record StudentVariant(String id, Map<String, BigDecimal> numbers) {
    static final String KEY = "vary";
    static final StudentVariant NONE = new StudentVariant("", Map.of());

    private static final int LONGEST_ID = 100;
    private static final Pattern REFERENCE = Pattern.compile("\\$([a-zA-Z]\\w*+)");
    private static final Pattern WITH_ZERO_DECIMALS = Pattern.compile("(\\d{1,30})[.,]00?");

    /**
     * Drops what people and spreadsheets change in an ID: case, spaces, punctuation, a final ".0" and the leading zeros
     * of each number in it. It chooses only the variant, and never who gets the mark.
     */
    public static String normalize(String id) {
        Matcher number = WITH_ZERO_DECIMALS.matcher(id.strip());
        StringBuilder kept = new StringBuilder();
        for (char typed : (number.matches() ? number.group(1) : id).toCharArray()) {
            // Chinese and Japanese keyboards can type full-width letters and digits.
            char plain = typed >= '！' && typed <= '～' ? (char) (typed - '！' + '!') : typed;
            if (Character.isDigit(plain)) {
                kept.append(Character.digit(plain, 10));
            } else if (Character.isLetter(plain)) {
                kept.append(Character.toLowerCase(plain));
            }
        }
        return kept.toString().replaceAll("(^|\\D)0+(?=\\d)", "$1");
    }

    /** Throws {@link BadInputException} if no variant can be drawn from it. */
    public static String requireId(String typed) {
        if (normalize(typed).isEmpty() || typed.length() > LONGEST_ID) {
            throw new BadInputException("Enter your student ID, as your course has it. Your system depends on it.");
        }
        return typed.strip();
    }

    /** @param text all of {@code challenge.md} */
    static StudentVariant draw(String text, String id, FileErrors mistakes) {
        Fields top = Sections.of(text, mistakes).settings(mistakes).allFields();
        Field vary = top.get(KEY);
        if (vary == null) {
            return NONE;
        }
        long key = KeyedRandom.of(normalize(top.prose("title")) + " " + normalize(id));
        StudentVariant variant = new StudentVariant(id, new LinkedHashMap<>());
        for (Field number : vary.fields()) {
            if (!REFERENCE.matcher("$" + number.key()).matches()) {
                number.refuse("A number's name starts with a letter, and has only letters, digits and _.");
            }
            number.parse(rule -> variant.evaluate(rule, key, number.key()))
                    .ifPresent(value -> variant.numbers.put(number.key(), value));
        }
        mistakes.throwIfAny();
        return variant;
    }

    /** Puts each number in the place of its {@code $name}. Any other {@code $} stays, as in a formula or a price. */
    String fill(String text) {
        return REFERENCE.matcher(text).replaceAll(match -> {
            BigDecimal value = numbers.get(Spelling.fold(match.group(1)));
            return Matcher.quoteReplacement(
                    value == null ? match.group() : NumberParser.unambiguous(value.toPlainString()));
        });
    }

    /** Changes one number. Those that were computed from it stay as they are. */
    StudentVariant with(String name, BigDecimal value) {
        Map<String, BigDecimal> changed = new LinkedHashMap<>(numbers);
        changed.put(name, value);
        return new StudentVariant(id, changed);
    }

    private BigDecimal evaluate(String rule, long key, String name) {
        String filled = fill(rule);
        Matcher unknown = REFERENCE.matcher(filled);
        if (unknown.find()) {
            throw new BadInputException(Spelling.quote(unknown.group()) + " is not among the numbers above it.");
        }
        if (filled.contains("..")) {
            NumberRange range = NumberRange.parse(filled);
            return range.at(KeyedRandom.below(range.size(), key, KeyedRandom.of(name)));
        }
        double value = Expression.arithmetic(filled);
        if (!Double.isFinite(value)) {
            throw new BadInputException("It divides by zero.");
        }
        return BigDecimal.valueOf(Math.round(value));
    }
}
