package retrystorm.picture.chart;

import java.util.Arrays;
import retrystorm.picture.draw.ColorRole;

/**
 * One quantity over time. NaN is a gap.
 *
 * @param step the seconds that each value stands for
 * @param upper for a band, its upper edge; otherwise the values again
 */
@SuppressWarnings("ArrayRecordComponent") // Made afresh for each chart, and never changed or compared.
public record Series(String label, ColorRole ink, Style style, int step, double[] values, double[] upper) {
    public enum Style {
        /** Filled, on top of the stacked series before it. */
        STACKED,
        LINE,
        /** A level that holds for each whole step. */
        LEVEL,
        DASHED,
        /** Measurements of a real system, with a dot for each. */
        POINTS,
        /** Another run, for comparison. It does not stretch the axis. */
        GHOST,
        BAND
    }

    public Series(String label, ColorRole ink, Style style, int step, double[] values) {
        this(label, ink, style, step, values, values);
    }

    public double at(double seconds) {
        int index = (int) (seconds / step);
        return index >= 0 && index < values.length ? values[index] : Double.NaN;
    }

    public double max() {
        return Arrays.stream(upper).filter(Double::isFinite).max().orElse(0);
    }

    boolean isWhole() {
        return Arrays.stream(values).noneMatch(value -> Math.abs(value - Math.rint(value)) > 1e-9);
    }

    public Series as(String newLabel, ColorRole newInk, Style newStyle) {
        return new Series(newLabel, newInk, newStyle, step, values, upper);
    }
}
