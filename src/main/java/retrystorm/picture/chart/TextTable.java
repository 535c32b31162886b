package retrystorm.picture.chart;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;

/**
 * A small table of words, with a heading row. Where room is short, a table of many columns leaves out its last ones.
 *
 * @param inks for each row after the heading, the colour of its second cell
 */
public record TextTable(String title, List<List<String>> rows, List<ColorRole> inks) implements Figure {
    public static final double ROW = 23;
    private static final double LINE = 15;
    private static final int LONG_HEADING = 22;
    private static final int FEW_COLUMNS = 6;

    @Override
    public String caption() {
        return Words.join("; ", rows.subList(1, rows.size()), row -> String.join(", ", row));
    }

    /** When presenting, or if one is long, its headings take two lines, so that fewer columns are left out. */
    public double height(Pen pen) {
        return ROW * rows.size() + (wrapsHeadings(pen) ? LINE : 0);
    }

    @Override
    public void paint(Pen pen, Box area) {
        double[] widths = widths(pen, area.width());
        int fitting = widths.length;
        while (widths.length > FEW_COLUMNS
                && fitting > 3
                && Arrays.stream(widths, 0, fitting).sum() > area.width()) {
            fitting--;
        }
        double stretch = area.width() / Arrays.stream(widths, 0, fitting).sum();
        for (int row = 0; row < rows.size(); row++) {
            Box rest = area.withoutTop(height(pen) - (rows.size() - row) * ROW).top(ROW);
            if (row > 0) {
                pen.line(rest.x(), rest.y(), rest.right(), rest.y(), ColorRole.RULE, 1);
            }
            for (int column = 0; column < fitting; column++) {
                ColorRole ink = row == 0 ? ColorRole.MUTED : column == 1 ? inks.get(row - 1) : ColorRole.TEXT;
                List<String> lines = lines(pen, row, column);
                for (int line = 0; line < lines.size(); line++) {
                    Box cell = rest.withoutTop((line + 1 - lines.size()) * LINE).top(ROW);
                    pen.label(cell.left(widths[column] * stretch - 3), face(row, column), ink, lines.get(line));
                }
                rest = rest.withoutLeft(widths[column] * stretch);
            }
        }
    }

    @Override
    public List<List<Object>> table() {
        return rows.stream().map(row -> List.<Object>copyOf(row)).toList();
    }

    private double[] widths(Pen pen, double room) {
        double[] widths = new double[rows.get(0).size()];
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < widths.length; column++) {
                for (String line : lines(pen, row, column)) {
                    double needed = Math.min(room / 3, 14 + pen.width(line, face(row, column)));
                    widths[column] = Math.max(widths[column], needed);
                }
            }
        }
        return widths;
    }

    private List<String> lines(Pen pen, int row, int column) {
        String text = rows.get(row).get(column);
        int space = IntStream.range(0, text.length())
                .filter(i -> text.charAt(i) == ' ')
                .boxed()
                .min(Comparator.comparing(i -> Math.abs(2 * i - text.length())))
                .orElse(0);
        return row == 0 && space > 0 && wrapsHeadings(pen)
                ? List.of(text.substring(0, space), text.substring(space + 1))
                : List.of(text);
    }

    private boolean wrapsHeadings(Pen pen) {
        return pen.isPresenting() || rows.get(0).stream().anyMatch(heading -> heading.length() > LONG_HEADING);
    }

    private static FontStyle face(int row, int column) {
        return row == 0 ? FontStyle.SMALL : column < 2 ? FontStyle.STRONG : FontStyle.BODY;
    }
}
