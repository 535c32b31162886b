package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** Draws a cache as a tank on its link, filled to the share of its keys that it holds. */
final class CachePainter {
    private static final double ROW = 19;

    private record Line(FontStyle face, List<String> wordings) {}

    private CachePainter() {}

    static void paint(Pen pen, Frame frame, Owner site, Box box) {
        double fill = frame.total(site, Metric.CACHE_FILL);
        double lost = frame.call(site).keysLost();
        double hits = frame.rate(site, Metric.CACHE_HITS);
        double asked = hits + frame.rate(site, Metric.CACHE_MISSES);
        boolean cold = lost > 0 || hits < asked / 2;
        ColorRole ink = cold ? ColorRole.FAILURE : ColorRole.SUCCESS;
        pen.tint(box, 6, cold ? ink : ColorRole.PANEL, Palette.TINT);
        if (fill > 0) {
            Box tank = box.inset(2, 2);
            Box level = tank.foot(Math.max(2, tank.height() * fill));
            pen.tint(level, Math.min(4, level.height() / 2), ColorRole.SUCCESS, 0.42);
        }
        pen.outline(box, 6, ink, cold ? 3 : 2);

        List<Line> lines = new ArrayList<>();
        String full = Words.percent(fill);
        if (box.height() < 2 * ROW) {
            lines.add(new Line(FontStyle.SMALL_STRONG, List.of("cache " + full + " full", "cache " + full, full)));
        } else {
            FontStyle face = box.height() > 100 ? FontStyle.TITLE : FontStyle.STRONG;
            lines.add(new Line(face, List.of("cache")));
            lines.add(new Line(face, List.of(fill == 0 ? "empty" : full + " full", full)));
        }
        if (lost > 0) {
            lines.add(new Line(FontStyle.STRONG, List.of(Words.percent(lost) + " LOST", "LOST")));
        }
        if (asked > 0) {
            lines.add(new Line(
                    box.height() > 100 ? FontStyle.STRONG : FontStyle.SMALL,
                    List.of(Words.percent(hits / asked) + " hits", "")));
        }
        int sharing = frame.snapshot().site(site).sharing();
        if (sharing > 0) {
            String count = Words.compact(sharing);
            lines.add(new Line(FontStyle.SMALL_STRONG, List.of(count + " share a fetch", count + " wait", "")));
        }
        int rows = (int) Math.min(lines.size(), (box.height() - 2) / (ROW - 2));
        double each = Math.min(ROW + 2, box.height() / Math.max(1, rows));
        double top = box.height() > 110 ? box.y() + 8 : box.centreY() - rows * each / 2;
        for (int i = 0; i < rows; i++) {
            Line line = lines.get(i);
            String text = pen.fit(box.width() - 6, line.face(), line.wordings().toArray(String[]::new));
            pen.textCentred(text, box.centreX(), top + (i + 0.5) * each, line.face(), ColorRole.TEXT);
        }
    }
}
