package retrystorm.app.web.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;

/** Each stand-in beside the method of this JVM that it stands in for. */
class LibraryReplacementsTest {
    private static final double[] NUMBERS = DoubleStream.concat(
                    DoubleStream.of(
                            0,
                            0.1,
                            0.49999999999999994,
                            0.5,
                            1.5,
                            2.5,
                            60,
                            0x1p52 + 1,
                            1e300,
                            Double.MIN_VALUE,
                            Double.MAX_VALUE,
                            Double.POSITIVE_INFINITY,
                            Double.NaN),
                    new Random(1).doubles(20, 0, 1000))
            .flatMap(number -> DoubleStream.of(number, -number))
            .toArray();

    private static final List<String> TEXTS =
            List.of("", " ", "\n", "\t\u3000", "\u00A0", "a\r\nb\r\n\r", " a\n\nb c ", "İSTANBUL", "ΣΟΦΟΣ Σ, ΟΔΟΣ.");

    @Test
    void numbersAreRoundedAndDividedAlike() {
        for (double number : NUMBERS) {
            assertThat(LibraryReplacements.round(number)).as("%s", number).isEqualTo(Math.round(number));
            assertSame(LibraryReplacements.rint(number), Math.rint(number));
            for (double divisor : NUMBERS) {
                assertSame(LibraryReplacements.remainder(number, divisor), number % divisor);
            }
        }
    }

    /** The page's code calls this in place of {@code Math.log10}, and an axis needs it to be exact here. */
    @Test
    void aPowerOfTenHasAWholeLogarithm() {
        IntStream.rangeClosed(-9, 15).forEach(power -> assertSame(FastMath.log10(Math.pow(10, power)), power));
        assertThat(FastMath.log10(999)).isBetween(2.9995, 2.9996);
    }

    @Test
    void sumsAndMeansHaveTheSameLastDigit() {
        Random random = new Random(1);
        Stream.concat(
                        IntStream.range(0, 200)
                                .mapToObj(size -> random.doubles(size, -1, 1000).toArray()),
                        DoubleStream.of(NUMBERS).mapToObj(number -> new double[] {0.1, number, 0.2}))
                .forEach(values -> {
                    assertSame(
                            LibraryReplacements.sum(DoubleStream.of(values)),
                            DoubleStream.of(values).sum());
                    assertThat(LibraryReplacements.average(DoubleStream.of(values)))
                            .isEqualTo(DoubleStream.of(values).average());
                });
    }

    @Test
    void textIsCutAndFoldedAlike() {
        Pattern spaces = Pattern.compile("\\s+");
        Function<MatchResult, String> length = found -> "<" + found.group().length() + "$0>";
        for (String text : TEXTS) {
            assertThat(LibraryReplacements.isBlank(text)).isEqualTo(text.isBlank());
            assertThat(LibraryReplacements.toLowerCase(text, Locale.ROOT)).isEqualTo(text.toLowerCase(Locale.ROOT));
            assertThat(LibraryReplacements.lines(text).toList())
                    .isEqualTo(text.lines().toList());
            assertThat(LibraryReplacements.splitAsStream(spaces, text).toList())
                    .isEqualTo(spaces.splitAsStream(text).toList());
            assertThat(LibraryReplacements.results(spaces.matcher(text))
                            .map(MatchResult::start)
                            .toList())
                    .isEqualTo(spaces.matcher(text)
                            .results()
                            .map(MatchResult::start)
                            .toList());
            assertThat(LibraryReplacements.replaceAll(spaces.matcher(text), length))
                    .isEqualTo(spaces.matcher(text).replaceAll(length));
        }
        assertThat(LibraryReplacements.toString(0x1F600)).isEqualTo(Character.toString(0x1F600));
    }

    @Test
    void joiningKeepsTheSeparatorAfterAnEmptyFirstPart() {
        assertThat(Stream.of("", "", "a").collect(LibraryReplacements.joining(",")))
                .isEqualTo(",,a");
    }

    @Test
    void whatIsKeptKeepsItsOrder() {
        assertThat(LibraryReplacements.distinct(Stream.of(3, 1, 3, 2, 1))).containsExactly(3, 1, 2);
        assertThat(LibraryReplacements.distinct(IntStream.of(3, 1, 3))).containsExactly(3, 1);
        assertThat(LibraryReplacements.distinct(LongStream.of(3, 1, 3))).containsExactly(3L, 1L);
        assertThat(LibraryReplacements.distinct(DoubleStream.of(3, 1, 3))).containsExactly(3.0, 1.0);
        assertThat(Stream.of("a", null).flatMap(LibraryReplacements::ofNullable))
                .containsExactly("a");

        Deque<Integer> deque = new ArrayDeque<>(List.of(1, 2, 3, 4, 5));
        assertThat(LibraryReplacements.removeIf(deque, number -> number % 2 == 0))
                .isTrue();
        assertThat(LibraryReplacements.removeIf(deque, number -> number > 5)).isFalse();
        assertThat(deque).containsExactly(1, 3, 5);
    }

    /** Boxed, so that NaN equals itself and the two zeros differ. */
    private static void assertSame(double ours, double theirs) {
        assertThat((Object) ours).isEqualTo(theirs);
    }
}
