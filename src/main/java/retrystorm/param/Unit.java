package retrystorm.param;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What a number measures, and the suffixes that it may be written with. */
public enum Unit {
    /** Held in seconds. */
    DURATION("a duration", "100ms, 1.5s, 2m or 1h"),
    /** Held per second. */
    RATE("a rate", "40/s or 2400/min"),
    /** Held as a fraction of 1. */
    SHARE("a share", "10% or 0.1"),
    COUNT("a whole number", "3"),
    NUMBER("a number", "1.5");

    /** As many digits as a double is sure to keep, so that what is printed reads back the same. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final int SIXTY = 60;

    final String noun;
    final String examples;

    Unit(String noun, String examples) {
        this.noun = noun;
        this.examples = examples;
    }

    /** The number in the unit that it is held in, or null if the suffix is not one of ours. */
    @Nullable
    BigDecimal convert(BigDecimal number, String suffix) {
        BigDecimal converted = switch (this) {
            case DURATION -> seconds(number, suffix);
            case RATE -> {
                BigDecimal per = suffix.startsWith("/") ? seconds(BigDecimal.ONE, suffix.substring(1)) : null;
                yield suffix.isEmpty() ? number : per == null ? null : number.divide(per, DIGITS);
            }
            case SHARE -> suffix.equals("%") ? number.movePointLeft(2) : suffix.isEmpty() ? number : null;
            case COUNT, NUMBER -> suffix.isEmpty() ? number : null;
        };
        return converted == null ? null : converted.round(DIGITS);
    }

    String print(double value, String gap) {
        BigDecimal number = new BigDecimal(value).round(DIGITS);
        return switch (this) {
            case DURATION -> duration(number, gap);
            case RATE -> plain(number) + "/s";
            case SHARE -> plain(number.movePointRight(2)) + "%";
            case COUNT, NUMBER -> plain(number);
        };
    }

    private static @Nullable BigDecimal seconds(BigDecimal number, String suffix) {
        BigDecimal seconds = switch (suffix) {
            case "us", "µs", "μs" -> number.movePointLeft(6);
            case "ms" -> number.movePointLeft(3);
            case "s", "sec", "secs", "second", "seconds" -> number;
            case "m", "min", "mins", "minute", "minutes" -> number.multiply(BigDecimal.valueOf(SIXTY));
            case "h", "hr", "hour", "hours" -> number.multiply(BigDecimal.valueOf(SIXTY * SIXTY));
            case "" -> number.signum() == 0 ? number : null;
            default -> null;
        };
        return seconds == null ? null : seconds.setScale(9, RoundingMode.HALF_UP);
    }

    private static String duration(BigDecimal number, String gap) {
        double seconds = number.doubleValue();
        if (seconds >= SIXTY * SIXTY && seconds % (SIXTY * SIXTY) == 0) {
            return (long) seconds / (SIXTY * SIXTY) + gap + "h";
        }
        if (seconds >= 5 * SIXTY && seconds % SIXTY == 0) {
            return (long) seconds / SIXTY + gap + (gap.isEmpty() ? "m" : "min");
        }
        if (seconds >= 1 || seconds == 0) {
            return plain(number) + gap + "s";
        }
        return seconds >= 0.001
                ? plain(number.movePointRight(3)) + gap + "ms"
                : plain(number.movePointRight(6)) + gap + "us";
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
