package retrystorm.app.web.compile;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replacements for methods of Java's library that TeaVM lacks or computes differently. {@link ReplacementTransformer}
 * redirects the page's calls to them. The replacement of an instance method takes the instance first.
 */
public final class LibraryReplacements {
    /** The class whose method of the same name it replaces. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface For {
        Class<?> value();
    }

    private static final Pattern LINE_END = Pattern.compile("\r\n|[\r\n]");

    private static final Pattern LAST_SIGMA = Pattern.compile("(?<=\\p{L})Σ(?!\\p{L})");

    private LibraryReplacements() {}

    /** For {@code %} on doubles, which TeaVM works out by a division that rounds. Each subtraction here is exact. */
    public static double remainder(double dividend, double divisor) {
        if (!Double.isFinite(dividend) || Double.isNaN(divisor) || divisor == 0) {
            return Double.NaN;
        }
        double left = Math.abs(dividend);
        double least = Math.abs(divisor);
        double part = least;
        while (2 * part <= left) {
            part *= 2;
        }
        for (; left >= least; part /= 2) {
            left -= left >= part ? part : 0;
        }
        return Math.copySign(left, dividend);
    }

    /** TeaVM's takes halves away from zero. */
    @For(Math.class)
    public static long round(double value) {
        double below = Math.floor(value);
        return (long) (value - below >= 0.5 ? below + 1 : below);
    }

    /** TeaVM's does not take halves to the even side, and overflows. */
    @For(Math.class)
    public static double rint(double value) {
        double size = Math.abs(value);
        // From this size up, a double has no room for a fraction, so the addition rounds.
        double whole = 0x1p52;
        return size < whole ? Math.copySign(size + whole - whole, value) : value;
    }

    /** TeaVM's leaves out the separator after an empty first element, and so loses a text's first blank lines. */
    @For(Collectors.class)
    public static Collector<CharSequence, ?, String> joining(CharSequence separator) {
        return Collectors.collectingAndThen(Collectors.<CharSequence>toList(), parts -> String.join(separator, parts));
    }

    /** Java's carries each addition's rounding error into the next, by Kahan's method. TeaVM's just adds. */
    @For(DoubleStream.class)
    public static double sum(DoubleStream values) {
        return compensatedSum(values.toArray());
    }

    @For(DoubleStream.class)
    public static OptionalDouble average(DoubleStream values) {
        double[] all = values.toArray();
        return all.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(compensatedSum(all) / all.length);
    }

    /** TeaVM's {@code ArrayDeque} loses its place when its iterator removes. */
    @For(Deque.class)
    public static <T> boolean removeIf(Deque<T> deque, Predicate<? super T> unwanted) {
        int before = deque.size();
        for (int i = 0; i < before; i++) {
            T first = deque.removeFirst();
            if (!unwanted.test(first)) {
                deque.addLast(first);
            }
        }
        return deque.size() < before;
    }

    /** TeaVM's forgets what it has seen whenever its source pauses, as one from {@code flatMap} does. */
    @For(Stream.class)
    public static <T> Stream<T> distinct(Stream<T> values) {
        return values.filter(new HashSet<T>()::add);
    }

    @For(IntStream.class)
    public static IntStream distinct(IntStream values) {
        return values.filter(new HashSet<Integer>()::add);
    }

    @For(LongStream.class)
    public static LongStream distinct(LongStream values) {
        return values.filter(new HashSet<Long>()::add);
    }

    @For(DoubleStream.class)
    public static DoubleStream distinct(DoubleStream values) {
        return values.filter(new HashSet<Double>()::add);
    }

    @For(Stream.class)
    public static <T> Stream<T> ofNullable(@Nullable T value) {
        return value == null ? Stream.empty() : Stream.of(value);
    }

    @For(Character.class)
    public static String toString(int codePoint) {
        return new String(Character.toChars(codePoint));
    }

    /** TeaVM's takes only a space for blank, and not a tab or a line's end. */
    @For(String.class)
    public static boolean isBlank(String text) {
        return text.stripLeading().isEmpty();
    }

    /** TeaVM's goes letter by letter, which is wrong for a dotted İ and for Σ at the end of a word. */
    @For(String.class)
    public static String toLowerCase(String text, Locale locale) {
        String ended = text.contains("Σ") ? LAST_SIGMA.matcher(text).replaceAll("ς") : text;
        return ended.replace("İ", "i\u0307").toLowerCase(locale);
    }

    @For(String.class)
    public static Stream<String> lines(String text) {
        List<String> lines = List.of(LINE_END.split(text, -1));
        return lines.stream().limit(lines.size() - (lines.get(lines.size() - 1).isEmpty() ? 1 : 0));
    }

    @For(Pattern.class)
    public static Stream<String> splitAsStream(Pattern pattern, CharSequence text) {
        return Stream.of(pattern.split(text, 0));
    }

    @For(Matcher.class)
    public static Stream<MatchResult> results(Matcher matcher) {
        List<MatchResult> found = new ArrayList<>();
        while (matcher.find()) {
            found.add(matcher.toMatchResult());
        }
        return found.stream();
    }

    @For(Matcher.class)
    @SuppressWarnings("JdkObsolete") // TeaVM appends replacements only to a StringBuffer.
    public static String replaceAll(Matcher matcher, Function<MatchResult, String> replacer) {
        StringBuffer replaced = new StringBuffer();
        matcher.reset();
        while (matcher.find()) {
            matcher.appendReplacement(replaced, replacer.apply(matcher));
        }
        return matcher.appendTail(replaced).toString();
    }

    private static double compensatedSum(double[] values) {
        double plain = 0;
        double sum = 0;
        double excess = 0;
        for (double value : values) {
            double corrected = value - excess;
            double next = sum + corrected;
            excess = next - sum - corrected;
            sum = next;
            plain += value;
        }
        return Double.isInfinite(plain) ? plain : sum - excess;
    }
}
