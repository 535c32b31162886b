package retrystorm.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Spelling;

/**
 * A table as a spreadsheet or a dashboard saves it, with commas, semicolons or tabs.
 *
 * @param rows without those that are blank
 */
public record CsvTable(String file, char separator, List<Row> rows) {
    public static final int MAX_ROWS = 200_000;

    /** How far down the headings may be, under a title or notes. */
    public static final int MAX_HEADING_ROWS = 20;

    /** Excel's way of naming the separator. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\\s*\"?sep=([,;|\t])\"?");

    private static final Pattern NUMBER_AND_UNIT = Pattern.compile("(" + NumberParser.SHAPE + ")\\D*+");

    private static final Set<String> GAPS =
            Set.of("", "-", "–", "—", "null", "undefined", "nan", "n/a", "#n/a", "no data", "#div/0!");
    private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
    private static final Pattern TOTALS = Pattern.compile("(?i)(grand )?totals?:?");
    private static final Pattern HUNDREDS = Pattern.compile("\\d{3}");

    /** @param cells exactly as they were written */
    public record Row(int line, List<String> cells) {
        /** Without the spaces around it. Empty if the row has no such cell. */
        public String cell(int column) {
            return column >= 0 && column < cells.size()
                    ? Spelling.plainSpaces(cells.get(column)).strip()
                    : "";
        }

        public boolean isTotals() {
            return TOTALS.matcher(cell(0)).matches();
        }

        /** The number of cells, without the blank ones at its end. */
        public int width() {
            int width = cells.size();
            while (width > 0 && cell(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    public static CsvTable read(String text, String file) {
        List<Row> rows = new ArrayList<>();
        char separator = scan(text, file, row -> rows.add(row) && rows.size() <= MAX_ROWS + MAX_HEADING_ROWS);
        if (rows.size() > MAX_ROWS + MAX_HEADING_ROWS) {
            throw tooLong(file);
        }
        return new CsvTable(file, separator, rows);
    }

    /** Shows each row to the visitor, for as long as that returns true, and keeps none. Returns the separator. */
    public static char scan(String text, String file, Predicate<Row> visitor) {
        String body = text.startsWith("\uFEFF") ? text.substring(1) : text;
        Matcher named = SEPARATOR_LINE.matcher(body);
        char separator = named.lookingAt() ? named.group(1).charAt(0) : separatorOf(body);
        int lastLine = 0;
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(body)) {
            for (CsvRecord found : reader) {
                Row row = new Row((int) found.getStartingLineNumber(), found.getFields());
                if (row.width() > 0
                        && !(lastLine == 0 && Spelling.fold(row.cell(0)).startsWith("sep="))) {
                    lastLine = row.line();
                    if (!visitor.test(row)) {
                        break;
                    }
                }
            }
        } catch (IOException | CsvParseException broken) {
            throw new FileErrors(file)
                    .fatal(lastLine + 1, "This is not a row of a table. Look for a stray quotation mark.");
        }
        return separator;
    }

    public static BadInputException tooLong(String file) {
        return new BadInputException(file + " is past the limit of 200,000 rows. Export only the part that you need.");
    }

    /** Whether the cell says that there is no value. */
    public static boolean isGap(String cell) {
        return cell.isEmpty()
                || (!Character.isDigit(cell.charAt(0))
                        && (GAPS.contains(Spelling.fold(cell))
                                || INFINITY.matcher(cell).matches()));
    }

    /** The row above the first row of values or, if that holds only units, the one above it with those units. */
    public List<String> headings(int first, int timeColumn) {
        Row last = rows.get(first - 1);
        Row above = rows.get(Math.max(0, first - 2));
        boolean isUnits = first > 1
                && (isGap(last.cell(timeColumn)) || last.cell(timeColumn).equals("s"))
                && above.width() >= rows.get(first).width()
                && IntStream.range(0, above.width())
                        .noneMatch(i -> above.cell(i).isEmpty());
        return IntStream.range(0, (isUnits ? above : last).cells().size())
                .mapToObj(i ->
                        isUnits ? above.cell(i) + (isGap(last.cell(i)) ? "" : " (" + last.cell(i) + ")") : last.cell(i))
                .toList();
    }

    /** The rows of values that start at this index, without a row of totals under them. */
    public CsvTable body(int first) {
        boolean hasTotals = first < rows.size() && rows.get(rows.size() - 1).isTotals();
        return new CsvTable(file, separator, rows.subList(first, rows.size() - (hasTotals ? 1 : 0)));
    }

    public Stream<String> column(int column) {
        return rows.stream().map(row -> row.cell(column));
    }

    /**
     * A parser for each of the first columns. A column's own numbers decide its decimal mark. If they do not show it,
     * the rest of the file does, provided that nothing contradicts it.
     */
    public List<NumberParser> numberParsers(int columns) {
        List<NumberParser> parsers = new ArrayList<>();
        // Where the comma is the decimal mark, spreadsheets do not separate cells with it.
        Set<NumberParser> shown = new HashSet<>(separator == ',' ? List.of(NumberParser.DECIMAL_POINT) : List.of());
        for (int column = 0; column < columns; column++) {
            NumberParser own = NumberParser.of(numbers(column));
            parsers.add(own);
            if (own != NumberParser.UNDECIDED && holdsMeasurements(column)) {
                shown.add(own);
            }
        }
        NumberParser common = shown.size() == 1 ? shown.iterator().next() : NumberParser.UNDECIDED;
        for (int column = 0; column < columns; column++) {
            if (parsers.get(column) == NumberParser.UNDECIDED && !contradicts(column, common)) {
                parsers.set(column, common);
            }
        }
        return parsers;
    }

    /** Refuses a row with more cells than there are headings, since they may be under the wrong ones. */
    public void requireWidth(Row row, int headings) {
        if (row.width() > headings) {
            throw error(
                    row,
                    "This row has more cells than there are headings. Put quotes round a value with a "
                            + (separator == ',' ? "comma" : "separator") + " in it.");
        }
    }

    public BadInputException error(Row row, String sentence) {
        return new FileErrors(file).fatal(row.line(), sentence);
    }

    /** Runs a step, and adds the file and the row's line to any {@link BadInputException} from it. */
    public <T> T at(Row row, Supplier<T> step) {
        try {
            return step.get();
        } catch (BadInputException bad) {
            throw error(row, bad.getMessage());
        }
    }

    /** Whether a column has both decimal marks, or has 850 beside a 2.550 that the parser takes for two and a half. */
    private boolean contradicts(int column, NumberParser parser) {
        boolean hasHundreds =
                column(column).anyMatch(cell -> HUNDREDS.matcher(cell).matches());
        return numbers(column)
                .anyMatch(number -> NumberParser.isAmbiguous(number)
                        ? hasHundreds && parser == NumberParser.asDecimal(number)
                        : NumberParser.of(Stream.of(number)) != NumberParser.UNDECIDED);
    }

    private Stream<String> numbers(int column) {
        return column(column)
                .map(NUMBER_AND_UNIT::matcher)
                .filter(Matcher::matches)
                .map(parts -> parts.group(1));
    }

    /** False for versions such as 2.4, which hardly vary, and for IP addresses, which look like large numbers. */
    private boolean holdsMeasurements(int column) {
        Stream<String> values = numbers(column).filter(number -> StringUtils.countMatches(number, '.') < 2);
        return values.distinct().limit(4).count() == 4 || column(column).anyMatch(cell -> cell.endsWith("%"));
    }

    /** The one that is in the longest run of lines, outside quotes. A comma loses a tie: it may be a decimal mark. */
    private static char separatorOf(String text) {
        String[] lines = StringUtils.split(StringUtils.left(text, 200_000).replaceAll("\"[^\"]*+\"", "_"), "\r\n");
        return Stream.of('\t', ';', ',')
                .filter(mark -> longestRun(lines, mark) > 0)
                .max(Comparator.comparingInt(mark -> longestRun(lines, mark)))
                .orElse(',');
    }

    private static int longestRun(String[] lines, char mark) {
        int longest = 0;
        int run = 0;
        for (int i = 0; i < Math.min(lines.length, 2 * MAX_HEADING_ROWS); i++) {
            run = lines[i].indexOf(mark) < 0 ? 0 : run + 1;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
