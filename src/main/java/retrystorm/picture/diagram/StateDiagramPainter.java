package retrystorm.picture.diagram;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;

/** Draws the states in a row, with the transitions that lead right above them and all the others beneath. */
final class StateDiagramPainter {
    /** The smallest area, in which nothing is magnified. */
    private static final double WIDTH = 330;

    private static final double HEIGHT = 196;
    private static final double WIDEST = 520;
    private static final double LINE_SPACING = 1.2;
    private static final int CURVE_SEGMENTS = 40;

    private final StateDiagram diagram;
    private final Pen pen;
    private final double scale;
    private final FontStyle words;
    private final double line;
    private final Box area;
    private final Box row;

    StateDiagramPainter(StateDiagram diagram, Pen pen, Box whole) {
        this.diagram = diagram;
        this.pen = pen;
        scale = Math.max(1, Math.min(whole.width() / WIDTH, whole.height() / HEIGHT));
        words = font(12, false);
        line = LINE_SPACING * words.size();
        area = whole.inset(
                Math.max(4, (whole.width() - WIDEST * scale) / 2), Math.max(0, (whole.height() - HEIGHT * scale) / 2));
        row = new Box(area.x(), area.y() + 2 * line + 16 * scale, area.width(), 44 * scale);
    }

    void paint() {
        diagram.transitions().forEach(this::paintTransition);
        for (int i = 0; i < diagram.states().size(); i++) {
            paintState(diagram.states().get(i), box(i));
        }
        FontStyle strong = font(12, true);
        List<String> lines = pen.wrap(diagram.caption(), area.width(), strong);
        write(lines, area.centreX(), area.bottom() - Math.max(2, lines.size()) * line - 2, strong);
    }

    private Box box(int index) {
        double width = 0.31 * row.width();
        return new Box(row.x() + index * (row.width() - width) / 2, row.y(), width, row.height());
    }

    private void paintState(StateDiagram.State state, Box box) {
        double radius = 9 * scale;
        int ink = pen.palette().text(ColorRole.MUTED);
        if (state.lit()) {
            // Amber that is dark enough for white text looks brown, so it is bright in both themes.
            Palette colors = state.color() == ColorRole.RETRY ? Palette.DARK : pen.palette();
            ink = colors.fill(ColorRole.ON_ACCENT);
            pen.surface().rect(box, radius, colors.text(state.color()), Surface.FILL);
        } else {
            pen.fill(box, radius, ColorRole.WELL);
            pen.outline(box, radius, ColorRole.EDGE, scale);
        }
        FontStyle name = font(box.width() / scale > 110 ? 17 : 14, true);
        double y = box.centreY() - (state.detail().isEmpty() ? 0 : line / 2);
        centre(state.name(), box, y, name, ink);
        centre(state.detail(), box, y + (name.size() + line) / 2 + scale, words, ink);
    }

    private void centre(String text, Box box, double y, FontStyle font, int rgb) {
        String shown = pen.fit(box.width() - 2, font, text, StringUtils.substringBefore(text, ' '));
        pen.surface().text(shown, box.centreX() - pen.width(shown, font) / 2, y + 0.36 * font.size(), font, rgb);
    }

    private void paintTransition(StateDiagram.Transition transition) {
        Box from = box(transition.from());
        Box to = box(transition.to());
        double width = from.width();
        double middle = (from.centreX() + to.centreX()) / 2;
        double rise = 13 * scale;
        int span = transition.to() - transition.from();
        if (span > 0) {
            arrow(from.centreX() + 0.15 * width, to.centreX() - 0.15 * width, row.y(), -rise);
            // Each label has its own half of the row.
            List<String> lines = pen.wrap(transition.label(), 0.48 * row.width(), words);
            double widest = lines.stream()
                    .mapToDouble(text -> pen.width(text, words))
                    .max()
                    .orElse(0);
            double aside = middle - row.centreX();
            double centre = row.centreX() + Math.signum(aside) * Math.max(Math.abs(aside), widest / 2 + 4);
            write(lines, centre, row.y() - rise - 2 * scale - lines.size() * line, words);
        } else if (span == -2) {
            double depth = rise + 2 * line + 7 * scale;
            arrow(from.right() - 0.1 * width, to.x() + 0.1 * width, row.bottom(), depth);
            label(transition, middle, depth, row.width());
        } else if (span == -1) {
            arrow(from.centreX() - 0.15 * width, to.centreX() + 0.15 * width, row.bottom(), rise);
            label(transition, middle, rise, 0.45 * row.width());
        } else {
            arrow(from.centreX() + 0.1 * width, from.x() + 0.12 * width, row.bottom(), rise);
            label(transition, from.x() + 0.28 * width, rise, 0.35 * row.width());
        }
    }

    private void label(StateDiagram.Transition transition, double x, double depth, double room) {
        write(pen.wrap(transition.label(), room, words), x, row.bottom() + depth + 3 * scale, words);
    }

    /** Draws a bracket with round corners, which leaves an edge of the row, goes {@code depth} down, and returns. */
    private void arrow(double fromX, double toX, double edge, double depth) {
        double outward = Math.signum(depth);
        double onward = Math.signum(toX - fromX);
        double head = 7 * scale;
        double radius = Math.min(Math.abs(depth) - head, 14 * scale);
        double[] xs = new double[CURVE_SEGMENTS + 2];
        double[] ys = new double[CURVE_SEGMENTS + 2];
        for (int i = 0; i < CURVE_SEGMENTS; i++) {
            boolean leaving = i < CURVE_SEGMENTS / 2;
            double angle = Math.PI * (leaving ? i : i - 1) / (CURVE_SEGMENTS - 2);
            xs[i + 1] = (leaving ? fromX + onward * radius : toX - onward * radius) - onward * radius * Math.cos(angle);
            ys[i + 1] = edge + depth - outward * radius * (1 - Math.sin(angle));
        }
        xs[0] = fromX;
        ys[0] = edge;
        xs[CURVE_SEGMENTS + 1] = toX;
        ys[CURVE_SEGMENTS + 1] = edge + outward * head;
        int rgb = pen.palette().fill(ColorRole.MUTED);
        pen.surface().path(xs, ys, rgb, 1.7 * scale, false);
        double base = edge + outward * (head + scale);
        double[] headXs = {toX, toX - 0.65 * head, toX + 0.65 * head};
        pen.surface().path(headXs, new double[] {edge, base, base}, rgb, Surface.FILL, false);
    }

    private void write(List<String> lines, double x, double top, FontStyle font) {
        for (int i = 0; i < lines.size(); i++) {
            pen.textCentred(lines.get(i), x, top + (i + 0.5) * line, font, ColorRole.TEXT);
        }
    }

    private FontStyle font(double size, boolean strong) {
        return pen.legible(new FontStyle(Math.floor(size * scale), strong));
    }
}
