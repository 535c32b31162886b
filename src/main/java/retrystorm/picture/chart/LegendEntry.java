package retrystorm.picture.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;

/** A series' name beside a sample of how it is drawn. */
public final class LegendEntry {
    private static final double SAMPLE = 16;
    private static final double GAP = 16;
    private static final double ROW = 20;

    private LegendEntry() {}

    /** Draws one legend for several charts: their caption, their series and their first event. Returns its height. */
    public static double paintRows(Pen pen, Box area, List<Chart> charts) {
        Map<String, Series> keys = new LinkedHashMap<>();
        charts.stream().flatMap(chart -> chart.series().stream()).forEach(one -> keys.putIfAbsent(one.label(), one));
        charts.stream()
                .flatMap(chart -> chart.marks().stream())
                .findFirst()
                .ifPresent(mark -> keys.put(
                        mark.label(), new Series(mark.label(), mark.ink(), Series.Style.LINE, 1, new double[0])));
        Box row = area.top(ROW);
        double x = GAP
                + pen.label(row, FontStyle.SMALL, ColorRole.MUTED, charts.get(0).caption() + ":");
        for (Series one : keys.values()) {
            if (x + width(pen, one.label(), FontStyle.SMALL_STRONG) > row.right()) {
                row = row.withoutTop(ROW).top(ROW);
                x = row.x();
            }
            x = GAP + paint(pen, row.withoutLeft(x - row.x()), one, FontStyle.SMALL_STRONG);
        }
        return row.bottom() - area.y();
    }

    static double width(Pen pen, String label, FontStyle face) {
        return SAMPLE + pen.width(label, face);
    }

    /** Returns where it ends. */
    static double paint(Pen pen, Box row, Series one, FontStyle face) {
        double x = row.x();
        double y = row.centreY();
        switch (one.style()) {
            case STACKED -> {
                Box sample = new Box(x + 1, y - 5, 10, 10);
                pen.tint(sample, 2, one.ink(), SeriesPainter.strength(one.ink()));
                pen.outline(sample, 2, one.ink(), 0.7);
            }
            case POINTS -> pen.stamp(MarkerShape.Shape.DISC, x + 6, y, SeriesPainter.POINT, one.ink());
            case DASHED, GHOST -> pen.dashes(x, y, x + 12, y, one.ink(), 1.15);
            default -> pen.line(x, y, x + 12, y, one.ink(), 2);
        }
        return pen.label(
                row.withoutLeft(SAMPLE),
                face,
                one.ink(),
                one.label(),
                one.label().replace(" (goodput)", ""));
    }
}
