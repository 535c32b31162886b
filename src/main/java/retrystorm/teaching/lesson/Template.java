package retrystorm.teaching.lesson;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.format.Folder;
import retrystorm.param.Words;

/**
 * Markdown with blanks, such as <code>{{storm.failed}}</code>, that the simulation or a cited fact fills in.
 *
 * @param folder where its pictures are; null if it is shown where there can be none
 */
public record Template(
        String text, int line, List<Blank> blanks, @Nullable Folder folder) {
    public static final Template EMPTY = new Template("", 1, List.of(), null);

    /** Possessive, because on the page a pattern that can backtrack uses a stack frame for each character. */
    static final Pattern BLANK = Pattern.compile("\\{\\{([^}\\n]*+)}}");

    /** The targets of links, list numbers and words such as p99 may have digits. So may code and formulas. */
    private static final Pattern EXEMPT = Pattern.compile("]\\([^)]*\\)|^\\s*\\d+[.)]\\s|\\p{L}\\d+");

    /** Numbers that are names and not measurements: M/M/1, HTTP 503, Week 7, OSDI 2022. */
    private static final Pattern NAMES = Pattern.compile(
            "\\b[A-Z]/[A-Z]\\w*(/\\w+)++|\\bHTTP[ /]?[\\d.x]+|\\b[1-5]xx\\b"
                    + "|\\b(?i:week|lesson|lecture|chapter|section|part|step|figure|table|page|slide|exercise|homework|rfc|status)"
                    + " \\d+(\\.\\d+)*+|(\\b[A-Z][A-Za-z]+|\\bin|al\\.,?) (19|20)\\d\\d(?![\\d%]|[.,]\\d| ?m?s\\b)|\\((19|20)\\d\\d\\)");

    /** How a figure is formatted. {@code OWN} uses the figure's own unit. */
    public enum Format {
        OWN,
        PERCENT,
        TIMES,
        SPAN,
        CLOCK;

        String show(Value value) {
            double number = value.number();
            return !Double.isFinite(number)
                    ? value.shown()
                    : switch (this) {
                        case OWN -> value.shown();
                        case PERCENT -> Words.percent(number);
                        case TIMES -> Words.times(number);
                        case SPAN -> Words.span(number);
                        case CLOCK -> Words.clock(Time.ofSeconds(number));
                    };
        }
    }

    /** A placeholder, from {@code start} to {@code end} in the text. */
    public record Blank(Expression expression, Format format, int start, int end) {}

    /**
     * Fills in its blanks, and reads its pictures.
     *
     * @param markAssumed whether to mark the simulation's figures as well as the cited ones
     */
    public Prose prose(LessonRuns lessonRuns, boolean markAssumed) {
        String filled = withBlanks(blank -> {
            Expression expression = blank.expression();
            String mark = expression.isSimulated()
                    ? (markAssumed ? "‡" : "")
                    : expression.facts().isEmpty()
                            ? ""
                            : expression.facts().stream().anyMatch(Fact::reported) ? "§" : "†";
            return blank.format().show(expression.value(lessonRuns)).replace(' ', '\u00A0') + mark;
        });
        return new ProseReader(filled, folder).prose();
    }

    /** A message, with file and line, for each thing that cannot be shown. */
    public List<String> flaws(String file) {
        return new ProseReader(masked(), folder)
                .flaws().stream()
                        .map(flaw -> file + ", line " + (line + flaw.line()) + ": " + flaw.sentence())
                        .toList();
    }

    /** The text with each blank replaced by as many letters, so that positions do not change. */
    private String masked() {
        return withBlanks(blank -> "x".repeat(blank.end() - blank.start()));
    }

    private String withBlanks(Function<Blank, String> filling) {
        StringBuilder filled = new StringBuilder();
        int done = 0;
        for (Blank blank : blanks) {
            filled.append(text, done, blank.start()).append(filling.apply(blank));
            done = blank.end();
        }
        return filled.append(text, done, text.length()).toString();
    }

    /** The lines that have a literal number, which no run or source backs up. */
    List<Integer> linesWithBareNumbers() {
        char[] words = masked().toCharArray();
        ProseReader read = new ProseReader(masked(), null);
        IntStream.range(0, words.length).filter(read::isLiteral).forEach(i -> words[i] = ' ');
        List<String> lines = List.of(new String(words).split("\n", -1));
        Stream<Integer> typed = IntStream.range(0, lines.size())
                .filter(i -> EXEMPT.matcher(NAMES.matcher(lines.get(i)).replaceAll(""))
                        .replaceAll("")
                        .matches(".*\\d.*"))
                .mapToObj(i -> line + i);
        Stream<Integer> constant = blanks.stream()
                .map(Blank::expression)
                .filter(expression -> expression.terms().isEmpty())
                .map(Expression::line);
        return Stream.concat(typed, constant).toList();
    }
}
