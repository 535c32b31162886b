package retrystorm.teaching.lesson;

import java.util.List;
import java.util.stream.IntStream;
import retrystorm.format.CsvTable;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.param.NumberParser;
import retrystorm.param.Quantity;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;

/** Reads real measurements from a CSV file: a heading row, then a row a second, with the time in the first column. */
final class Measurements {
    private static final List<ColorRole> COLORS = List.of(ColorRole.TEXT, ColorRole.BLOCKED, ColorRole.MUTED);
    private static final Quantity VALUE = Quantity.number(0, 1e12);

    private Measurements() {}

    static List<Series> read(Folder folder, String file) {
        CsvTable whole = CsvTable.read(folder.read(file), folder.describe(file));
        List<CsvTable.Row> rows = whole.rows();
        // The headings are right above the first row of numbers, and may have a title above them.
        int first = IntStream.range(1, Math.min(rows.size(), CsvTable.MAX_HEADING_ROWS))
                .filter(row -> NumberParser.isNumber(rows.get(row).cell(0)))
                .findFirst()
                .orElse(1);
        List<String> headings = rows.size() < 2 ? List.of() : whole.headings(first, 0);
        int width = new CsvTable.Row(1, headings).width();
        if (width < 2 || width > COLORS.size() + 1) {
            throw new FileErrors(whole.file())
                    .fatal(
                            1,
                            "It needs a row that names the time and one to three measurements, and a row for each second.");
        }
        CsvTable table = whole.body(first);
        List<NumberParser> parsers = table.numberParsers(width);
        double[] seconds = values(table, 0, parsers.get(0));
        for (int second = 0; second < seconds.length; second++) {
            CsvTable.Row row = table.rows().get(second);
            table.requireWidth(row, width);
            if (seconds[second] != second) {
                throw table.error(row, "This should be the row for second " + second + ".");
            }
        }
        return IntStream.range(1, width)
                .mapToObj(column -> new Series(
                        headings.get(column),
                        COLORS.get(column - 1),
                        Series.Style.POINTS,
                        1,
                        values(table, column, parsers.get(column))))
                .toList();
    }

    /** NaN where there is no value. */
    private static double[] values(CsvTable table, int column, NumberParser parser) {
        return table.rows().stream()
                .mapToDouble(row -> CsvTable.isGap(row.cell(column))
                        ? Double.NaN
                        : table.at(row, () -> VALUE.checked(row.cell(column), parser.parse(row.cell(column)))))
                .toArray();
    }
}
