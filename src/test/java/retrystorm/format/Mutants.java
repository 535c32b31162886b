package retrystorm.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.Cases;
import retrystorm.engine.KeyedRandom;
import retrystorm.param.BadInputException;

/** Damages files, in ways that follow from a seed. */
public final class Mutants {
    /** How many to make of a file that is quick to read. {@code -Dmutants} asks for another number. */
    public static final int COUNT = Integer.getInteger("mutants", Cases.FULL ? 2000 : 120);

    /** A refusal that names a line or a limit. */
    static final String PLACED = "line \\d+: |limit";

    private static final List<String> SCRAPS = List.of(
            "",
            "0",
            "-1",
            "1e99",
            "999999999",
            "4000000",
            "1000000",
            "0.0000001",
            "48h",
            "10us",
            "100%",
            "unlimited",
            "never",
            "null",
            "true",
            ":",
            ",",
            "{",
            "}",
            "[",
            "]",
            "{{",
            "}}",
            "&a",
            "*a",
            "!!binary",
            "<<",
            "?",
            "|",
            "\"",
            "'",
            "#",
            "\t",
            "\n",
            "\n- ",
            "\n## ",
            "```",
            "---",
            "..",
            "(",
            "api",
            "users",
            "é🙂",
            "\0",
            "\u202E");

    private Mutants() {}

    /**
     * Each mutant loads, or is refused with a message that says where or why. Some must do each.
     *
     * @param load given the original's index and its mutant
     */
    public static void loadOrAreRefused(
            List<String> originals, int mutants, String refusal, BiConsumer<Integer, String> load) {
        assertThat(loaded(originals, mutants, refusal, load)).isBetween(mutants / 20, mutants - mutants / 20);
    }

    /** For a reader that must make do with whatever it is given. */
    static void allLoad(List<String> originals, int mutants, BiConsumer<Integer, String> load) {
        assertThat(loaded(originals, mutants, "(?!)", load)).isEqualTo(mutants);
    }

    /** Changes up to three bytes, and cuts every tenth mutant short. */
    static byte[] mutate(byte[] whole, int seed) {
        Random random = new Random(KeyedRandom.derive(seed, 0));
        byte[] bytes = Arrays.copyOf(whole, seed % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt());
        }
        return bytes;
    }

    private static int loaded(List<String> originals, int mutants, String refusal, BiConsumer<Integer, String> load) {
        int loaded = 0;
        Map<String, String> faults = new LinkedHashMap<>();
        for (int seed = 0; seed < mutants; seed++) {
            String original = originals.get(seed % originals.size());
            String mutant = mutate(original, new Random(KeyedRandom.derive(seed, 0)));
            try {
                load.accept(seed % originals.size(), mutant);
                loaded++;
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
                if (!(failure instanceof BadInputException
                        && Pattern.compile(refusal)
                                .matcher(failure.getMessage())
                                .find())) {
                    List<StackTraceElement> place = Stream.of(failure.getStackTrace())
                            .filter(frame -> frame.getClassName().startsWith("retrystorm."))
                            .limit(4)
                            .toList();
                    String changed =
                            mutant.substring(Math.max(0, StringUtils.indexOfDifference(original, mutant) - 30));
                    faults.putIfAbsent(
                            place.toString(),
                            "Seed " + seed + ", near " + StringUtils.left(changed, 100) + "\n"
                                    + StringUtils.left(failure.toString(), 300) + "\nat " + place);
                }
            }
        }
        assertThat(faults.values()).isEmpty();
        return loaded;
    }

    private static String mutate(String text, Random random) {
        List<String> pieces = Pattern.compile("[\\w.%/-]+|.", Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayList::new));
        List<Integer> numbers = IntStream.range(0, pieces.size())
                .filter(i -> pieces.get(i).matches("\\d.*"))
                .boxed()
                .toList();
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int at = random.nextBoolean() && !numbers.isEmpty()
                    ? numbers.get(random.nextInt(numbers.size()))
                    : random.nextInt(pieces.size());
            String scrap = SCRAPS.get(random.nextInt(random.nextBoolean() ? 13 : SCRAPS.size()));
            pieces.set(
                    at,
                    switch (random.nextInt(4)) {
                        case 0 -> pieces.get(random.nextInt(pieces.size()));
                        case 1 -> pieces.get(at).replaceFirst("[\\d.]+", Matcher.quoteReplacement(scrap));
                        case 2 -> pieces.get(at) + scrap.repeat(random.nextInt(20) == 0 ? 3000 : 1);
                        default -> scrap;
                    });
        }
        return String.join("", pieces);
    }
}
