package retrystorm.postmortem.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.format.CsvTable;
import retrystorm.format.CsvTable.Row;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** Reads a table that has a column for each series, or a row for each series and time. */
final class CsvExport implements ExportedSeries.Format {
    /** A version, an IP address or a date, unless it is a number with points between its thousands. */
    private static final Pattern DOTTED = Pattern.compile("\\d+\\.\\d+\\.\\d.{0,40}");
    /** The layout is worked out from about this many cells at the top. */
    private static final int SAMPLE_CELLS = 40_000;
    /** So many columns are read beside those that are wanted, since they may show the decimal mark. */
    private static final int WITNESS_COLUMNS = 4;

    private static final int MAX_SERIES = 50_000;
    /** If more rows than this are far from the others of their minute, they are different series. */
    private static final int MAX_STRAY_ROWS = 8;

    private record Source(String label, int column) {}

    private final String text;
    private final CsvTable sample;
    private final List<String> headings;
    private final int timeColumn;
    private final List<Integer> labelColumns = new ArrayList<>();
    private final List<Integer> valueColumns = new ArrayList<>();
    private final Map<String, Source> series = new LinkedHashMap<>();

    CsvExport(String text, String file) {
        this.text = text;
        List<Row> rows = new ArrayList<>();
        char separator = CsvTable.scan(
                text,
                file,
                row -> rows.add(row)
                        && (rows.size() < 2 * CsvTable.MAX_HEADING_ROWS
                                || rows.size() * row.cells().size() < SAMPLE_CELLS));
        // A title may hold a time too, but the row under it does not.
        int first = IntStream.range(1, Math.min(rows.size(), CsvTable.MAX_HEADING_ROWS))
                .filter(i -> timeColumn(rows.get(i)) >= 0
                        && (i + 1 == rows.size() || timeColumn(rows.get(i + 1)) >= 0)
                        && timeColumn(rows.get(i - 1)) < 0)
                .findFirst()
                .orElseThrow(() -> notAGraph(file));
        CsvTable top = new CsvTable(file, separator, rows);
        timeColumn = timeColumn(rows.get(first));
        headings = top.headings(first, timeColumn);
        sample = top.body(first);
        sortColumns();
        listSeries();
    }

    @Override
    public List<String> names() {
        return List.copyOf(series.keySet());
    }

    @Override
    public List<Curve> read(List<String> names) {
        List<Source> wanted = names.stream()
                .map(name -> Objects.requireNonNull(series.get(name)))
                .toList();
        List<Integer> kept = Stream.concat(
                        wanted.stream().map(Source::column),
                        valueColumns.stream().limit(WITNESS_COLUMNS))
                .distinct()
                .toList();
        Map<String, List<Row>> byLabel = new HashMap<>();
        wanted.forEach(source -> byLabel.put(source.label(), new ArrayList<>()));
        forEachRow(row -> byLabel.computeIfPresent(label(row), (label, rows) -> {
            sample.requireWidth(row, headings.size());
            rows.add(new Row(
                    row.line(),
                    Stream.concat(kept.stream().map(row::cell), Stream.of(timestamp(row)))
                            .toList()));
            return rows;
        }));
        List<Row> all = byLabel.values().stream().flatMap(List::stream).toList();
        List<NumberParser> parsers = new CsvTable(sample.file(), sample.separator(), all).numberParsers(kept.size());
        return IntStream.range(0, names.size())
                .mapToObj(i -> {
                    int column = kept.indexOf(wanted.get(i).column());
                    return curve(
                            names.get(i),
                            byLabel.getOrDefault(wanted.get(i).label(), List.of()),
                            column,
                            parsers.get(column));
                })
                .toList();
    }

    private static BadInputException notAGraph(String file) {
        return new BadInputException(
                file
                        + " has no graph in it. It needs a row of headings, a column of times such as 2024-03-05 15:38, and columns of numbers.");
    }

    /** -1 if there is none. A time of day is preferred to a date alone, and to a number that could be a time. */
    private static int timeColumn(Row row) {
        int width = row.width();
        int column = IntStream.concat(
                        IntStream.range(0, width).filter(i -> TimestampParser.hasClock(row.cell(i))),
                        IntStream.range(0, width).filter(i -> TimestampParser.isTime(row.cell(i))))
                .findFirst()
                .orElse(TimestampParser.SERIAL.matcher(row.cell(0)).matches() ? 0 : -1);
        boolean isCaption = column == 1 && width == 2 && Character.isLetter((row.cell(0) + " ").charAt(0));
        return isCaption ? -1 : column;
    }

    /** Where times are repeated, the columns of text, or else one of numbers, say which series a row belongs to. */
    private void sortColumns() {
        boolean oneValueColumn = timeColumn > 0
                && headings.size() == timeColumn + 2
                && headings.get(timeColumn + 1).equalsIgnoreCase("value");
        for (int column = 0; column < headings.size(); column++) {
            List<String> cells = sample.column(column)
                    .filter(cell -> !CsvTable.isGap(cell))
                    .limit(5)
                    .toList();
            boolean isTime = cells.stream().anyMatch(TimestampParser::isTime);
            boolean isDotted = sample.column(column)
                            .filter(cell -> DOTTED.matcher(cell).matches() && !Amount.isAmount(cell))
                            .count()
                    > 1;
            boolean isNumbers = cells.isEmpty()
                    ? !headings.get(column).isEmpty()
                    : cells.stream().anyMatch(Amount::isAmount);
            if (isNumbers
                    && !isDotted
                    && (column > timeColumn || (column < timeColumn && !isTime && !oneValueColumn))) {
                valueColumns.add(column);
            } else if (column != timeColumn
                    && !isTime
                    && (column < timeColumn || sample.column(column).noneMatch(String::isEmpty))) {
                labelColumns.add(column);
            }
        }
        // The sample may hold a single series of many, so a file in which time starts again counts too.
        Set<String> times = new HashSet<>();
        boolean[] repeats = {oneValueColumn};
        if (!labelColumns.isEmpty()) {
            forEachRow(row -> repeats[0] = repeats[0] || !times.add(timestamp(row)));
        }
        if (!repeats[0]) {
            labelColumns.clear();
        }
        if (valueColumns.size() > 1
                && sample.rows().stream()
                                .map(row -> timestamp(row) + label(row))
                                .distinct()
                                .count()
                        < sample.rows().size()) {
            valueColumns.stream().filter(this::numbersItsRows).findFirst().ifPresent(labelColumns::add);
            valueColumns.removeAll(labelColumns);
        }
    }

    /** Whether a column, as of shards or status codes, has the same few whole numbers at most times, once each. */
    private boolean numbersItsRows(int column) {
        List<Row> rows = sample.rows();
        long times =
                rows.stream().map(row -> timestamp(row) + label(row)).distinct().count();
        return times > 2
                && sample.column(column).allMatch(cell -> cell.matches("\\d{1,5}"))
                && sample.column(column).distinct().count() * times < 3L * rows.size()
                && rows.stream()
                                .map(row -> timestamp(row) + label(row) + " " + row.cell(column))
                                .distinct()
                                .count()
                        == rows.size();
    }

    private void listSeries() {
        Map<String, Integer> rowCounts = new LinkedHashMap<>();
        forEachRow(row -> {
            if (rowCounts.merge(label(row), 1, Integer::sum) > CsvTable.MAX_ROWS) {
                throw CsvTable.tooLong(sample.file());
            }
            if (rowCounts.size() * valueColumns.size() > MAX_SERIES) {
                throw sample.error(row, "This is past the limit of 50,000 series. Export only those that you need.");
            }
        });
        for (int column : valueColumns) {
            String heading = headings.get(column).isEmpty() ? "Column " + (column + 1) : headings.get(column);
            for (String label : rowCounts.keySet()) {
                String name = !label.isEmpty() && heading.equalsIgnoreCase("value") ? label : label + " " + heading;
                series.put(ExportedSeries.unique(name.strip(), series.keySet()), new Source(label, column));
            }
        }
        if (series.isEmpty()) {
            throw notAGraph(sample.file());
        }
    }

    private void forEachRow(Consumer<Row> action) {
        CsvTable.scan(text, sample.file(), row -> {
            if (row.line() >= sample.rows().get(0).line() && !row.isTotals()) {
                action.accept(row);
            }
            return true;
        });
    }

    private String label(Row row) {
        return Words.join(" ", labelColumns, row::cell).strip();
    }

    private String timestamp(Row row) {
        return TimestampParser.withDate(row.cell(timeColumn - 1), row.cell(timeColumn));
    }

    /** Each row's last cell is its time. */
    private Curve curve(String name, List<Row> rows, int column, NumberParser parser) {
        List<String> times =
                rows.stream().map(row -> row.cell(row.cells().size() - 1)).toList();
        TimestampParser clock = new TimestampParser(times);
        TreeMap<Double, Double> points = new TreeMap<>();
        Set<Unit> units = new HashSet<>();
        double previous = Double.NaN;
        double highest = 0;
        int sameTime = 0;
        int strays = 0;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            String stamp = times.get(i);
            double time = sample.at(row, () -> clock.read(stamp));
            if (CsvTable.isGap(row.cell(column))) {
                continue;
            }
            Amount amount = sample.at(row, () -> Amount.parse(row.cell(column), parser));
            if (amount.value() != 0 && units.add(amount.unit()) && units.size() > 1) {
                throw sample.error(
                        row,
                        Spelling.quote(row.cell(column)) + " is not in the unit of the values above it, under "
                                + Spelling.quote(name) + ".");
            }
            sameTime = time == previous ? sameTime + 1 : 1;
            previous = time;
            highest = Math.max(highest, amount.value());
            double earlier = points.getOrDefault(time, amount.value());
            strays += Math.abs(amount.value() - earlier) > Math.max(0.5 * highest, 10) ? 1 : 0;
            // A spreadsheet drops the seconds, which leaves several rows to a minute. Those are averaged.
            boolean lostSeconds = sameTime > 1 && stamp.split(":", -1).length == 2 && strays <= MAX_STRAY_ROWS;
            if (earlier != amount.value() && !lostSeconds) {
                throw sample.error(
                        row,
                        Spelling.quote(stamp) + " comes twice under " + Spelling.quote(name)
                                + ", with different values. Give each series its own column and, if the clocks went back, export in UTC.");
            }
            points.put(time, earlier + (amount.value() - earlier) / sameTime);
        }
        Unit unit = units.stream()
                .filter(stated -> stated != Unit.UNKNOWN)
                .findFirst()
                .orElse(Unit.statedIn(name));
        return new Curve(name, unit, TimestampParser.isZoned(times.get(0)), points);
    }
}
