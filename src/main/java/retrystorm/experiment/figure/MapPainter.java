package retrystorm.experiment.figure;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import retrystorm.experiment.Sweep;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Score;
import retrystorm.scenario.Assignment;
import retrystorm.verdict.Verdict;

/** Draws a tipping map, with a stripe in each cell for each seed. With one axis, height shows the share served. */
final class MapPainter {
    private static final double ROW = 20;

    private final TippingMap map;
    private final Pen pen;
    private final Box area;
    private final Box grid;
    private final boolean oneAxis;

    MapPainter(TippingMap map, Pen pen, Box area) {
        this.map = map;
        this.pen = pen;
        this.area = area;
        grid = grid(map, area);
        oneAxis = map.sweep().axes().size() == 1;
    }

    static Box grid(TippingMap map, Box area) {
        return Box.between(
                area.x() + (map.sweep().axes().size() == 1 ? 48 : 92),
                area.y() + 2 * ROW + 6,
                area.right() - 16,
                area.bottom() - 3 * ROW - 8);
    }

    static ColorRole colorRole(Verdict verdict) {
        return switch (verdict) {
            case STEADY -> ColorRole.FIRST_TRY;
            case RECOVERED -> ColorRole.SUCCESS;
            case RECOVERING -> ColorRole.RETRY;
            case STUCK -> ColorRole.FAILURE;
            case OVERLOADED -> ColorRole.BLOCKED;
            case IMPAIRED -> ColorRole.WASTE;
        };
    }

    private static MarkerShape.Shape shape(Verdict verdict) {
        return switch (verdict) {
            case STEADY -> MarkerShape.Shape.DISC;
            case RECOVERED -> MarkerShape.Shape.TICK;
            case RECOVERING -> MarkerShape.Shape.DIAMOND;
            case STUCK -> MarkerShape.Shape.CROSS;
            case OVERLOADED -> MarkerShape.Shape.PERSON;
            case IMPAIRED -> MarkerShape.Shape.SQUARE;
        };
    }

    void paint() {
        Set<Verdict> seen = EnumSet.noneOf(Verdict.class);
        boolean hitSizeLimit = false;
        for (int column = 0; column < map.columns(); column++) {
            for (int row = 0; row < map.rows(); row++) {
                List<Sweep.Outcome> outcomes = map.outcomes(column, row);
                outcomes.forEach(outcome -> seen.add(outcome.verdict()));
                hitSizeLimit |= paintCell(cell(column, row), outcomes);
            }
        }
        paintAxes();
        markOwnScenario();
        double legend = seen.stream()
                .mapToDouble(verdict -> 24 + pen.width(verdict.label(), FontStyle.BODY))
                .sum();
        boolean tight = legend + 18 * seen.size() > grid.width();
        double x = tight ? area.x() : grid.x();
        double y = area.bottom() - ROW / 2;
        for (Verdict verdict : seen) {
            pen.tint(new Box(x, y - 9, 18, 18), 3, colorRole(verdict), 0.45);
            symbol(verdict, x + 9, y, 10);
            x = pen.text(verdict.label(), x + 24, y, FontStyle.BODY, ColorRole.TEXT) + (tight ? 6 : 18);
        }
        String stripes = map.sweep().seeds().size() > 1
                ? "A cell has a stripe for each of " + map.sweep().seeds().size() + " seeds."
                : "";
        String note = stripes + (hitSizeLimit ? " ! outgrew the simulator." : "");
        noteEndingAt(pen.fit(grid.right() - x, FontStyle.SMALL, note, ""), grid.right(), y);
    }

    private Box cell(int column, int row) {
        return cell(map, grid, column, row);
    }

    static Box cell(TippingMap map, Box grid, int column, int row) {
        double width = grid.width() / map.columns();
        return grid.row(map.rows() - 1 - row, map.rows(), 0)
                .withoutLeft(column * width)
                .left(width)
                .inset(Math.min(1, width / 10), map.rows() > 40 ? 0 : 1);
    }

    /** Returns whether any of the cell's runs grew too large to simulate. */
    private boolean paintCell(Box cell, List<Sweep.Outcome> outcomes) {
        pen.fill(cell, 0, ColorRole.WELL);
        double stripe = cell.width() / map.sweep().seeds().size();
        List<Sweep.Outcome> sorted = outcomes.stream()
                .sorted(Comparator.comparing(Sweep.Outcome::verdict))
                .toList();
        for (int i = 0; i < sorted.size(); i++) {
            Box part = cell.withoutLeft(i * stripe).left(stripe);
            double served = sorted.get(i).score(Score.SERVED);
            ColorRole colorRole = colorRole(sorted.get(i).verdict());
            pen.tint(part, 0, colorRole, oneAxis ? 0.14 : 0.45);
            if (oneAxis && served > 0) {
                pen.tint(part.foot(part.height() * served), 0, colorRole, 0.55);
            }
        }
        boolean hitSizeLimit = outcomes.stream().anyMatch(Sweep.Outcome::hitSizeLimit);
        if (!outcomes.isEmpty() && Math.min(cell.width(), cell.height()) > 10) {
            double size = Math.min(14, 0.55 * Math.min(cell.width(), cell.height()));
            double y = oneAxis ? cell.bottom() - 16 : cell.centreY();
            symbol(TippingMap.shownVerdict(outcomes), cell.centreX(), y, size);
            if (hitSizeLimit) {
                pen.textRight("!", cell.right() - 2, cell.y() + 9, FontStyle.SMALL_STRONG, ColorRole.TEXT);
            }
        }
        return hitSizeLimit;
    }

    private void symbol(Verdict verdict, double x, double y, double size) {
        int colour = pen.palette().text(colorRole(verdict));
        pen.surface().stamp(new MarkerShape(shape(verdict), size, colour, colour, 0), x, y);
    }

    private void paintAxes() {
        List<Assignment<?>> across = map.firstAxis().values();
        double widest = across.stream()
                        .mapToDouble(value -> pen.width(value.shownValue(), FontStyle.SMALL))
                        .max()
                        .orElse(0)
                + 10;
        int every = (int) Math.ceil(widest / (grid.width() / across.size()));
        for (int column = every - 1; column < across.size(); column += every) {
            double x = cell(column, 0).centreX();
            pen.textCentred(across.get(column).shownValue(), x, grid.bottom() + 12, FontStyle.SMALL, ColorRole.MUTED);
        }
        pen.textCentred(
                map.firstAxis().label(), grid.centreX(), grid.bottom() + 12 + ROW, FontStyle.STRONG, ColorRole.TEXT);
        String served = ClientKind.of(map.sweep().base()).reword("Users served over the whole run");
        String heading = oneAxis ? served : map.sweep().axes().get(1).label();
        pen.label(area.top(ROW), FontStyle.STRONG, ColorRole.TEXT, heading);
        if (oneAxis) {
            for (double share : List.of(0.0, 0.5, 1.0)) {
                noteEndingAt(Words.percent(share), grid.x() - 6, grid.bottom() - share * grid.height());
            }
            return;
        }
        List<Assignment<?>> up = map.sweep().axes().get(1).values();
        for (int row = 0; row < up.size(); row += (int) Math.ceil(17 / (grid.height() / up.size()))) {
            String value = pen.fit(
                    grid.x() - area.x() - 8, FontStyle.SMALL, up.get(row).shownValue());
            noteEndingAt(value, grid.x() - 6, cell(0, row).centreY());
        }
    }

    private void markOwnScenario() {
        double column = map.firstAxis().positionOf(map.sweep().base());
        double row =
                oneAxis ? 0 : map.sweep().axes().get(1).positionOf(map.sweep().base());
        if (Double.isNaN(column + row)) {
            noteEndingAt("This scenario lies off the map", grid.right(), grid.y() - 14);
            return;
        }
        double width = grid.width() / map.columns();
        double height = grid.height() / map.rows();
        Box here = new Box(grid.x() + column * width, grid.bottom() - (row + 1) * height, width, height);
        pen.outline(here, 3, ColorRole.TEXT, 2.5);
        pen.line(here.centreX(), grid.y() - 6, here.centreX(), grid.y(), ColorRole.TEXT, 2.5);
        // A change that the user made in the middle of the run is a starting value here.
        String label = "these settings from the start";
        double half = pen.width(label, FontStyle.STRONG) / 2;
        double x = Math.max(area.x() + half, Math.min(area.right() - half, here.centreX()));
        pen.textCentred(label, x, grid.y() - 15, FontStyle.STRONG, ColorRole.TEXT);
    }

    private void noteEndingAt(String text, double right, double y) {
        pen.textRight(text, right, y, FontStyle.SMALL, ColorRole.MUTED);
    }
}
