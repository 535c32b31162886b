package retrystorm.picture.stage;

import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;

/** Draws a tile: faint when calm, tinted when overloaded, and solid when it has a fault. */
final class TilePainter {
    static final FontStyle NAME = new FontStyle(12, true);
    static final FontStyle FIGURE = new FontStyle(11, false);

    private static final double PAD = 5;
    private static final double BAR = 3;

    private TilePainter() {}

    /** @param halo the width of the accent around it, which marks the selected tile and those linked to it */
    static void paint(Pen pen, Tile tile, Box place, double halo) {
        // On half a pixel, a thin edge can be rounded away.
        Box box = new Box(Math.rint(place.x()), Math.rint(place.y()), Math.rint(place.width()), place.height());
        boolean clients = tile.owner().scope() == Scope.CLIENTS;
        ColorRole tone = tile.condition().map(StatusBadge::ink).orElse(ColorRole.EDGE);
        double radius = clients ? 9 : 0;
        if (halo > 0) {
            pen.fill(box.inset(-halo, -halo), radius + 2, ColorRole.ACCENT);
        }
        // Two fills are quicker than a fill and an outline.
        boolean calm = tile.condition().isEmpty();
        Palette palette = pen.palette();
        pen.tint(box, radius, tone, calm ? 0.6 : 1);
        int face = tile.struck() ? palette.text(tone) : palette.tint(tone, calm ? 0 : Palette.TINT);
        double edge = calm ? 1 : 2;
        pen.surface().rect(box.inset(edge, edge), Math.max(0, radius - edge), face, Surface.FILL);
        boolean tall = box.height() > Column.SHORT + 1;
        Box bar = box.inset(clients ? 8 : PAD, tall ? 4 : box.height() < Column.SHORT ? 1 : 2)
                .foot(tall ? BAR : 2);
        if (tall) {
            pen.tint(bar, 0, ColorRole.WASTE, 0.2);
        }
        if (tile.share() > 0 && (tall || !tile.struck())) {
            ColorRole ink = clients ? ColorRole.SUCCESS : tile.share() < 1 ? ColorRole.FIRST_TRY : ColorRole.FAILURE;
            pen.fill(bar.left(Math.max(1, bar.width() * tile.share())), 0, ink);
        }
        Box text = Box.between(bar.x(), box.y() + (tall ? 3 : 1), bar.right(), bar.y() + (tall ? -1 : 1));
        if (tall) {
            paintTwoLines(pen, tile, text.row(0, 2, 0), text.row(1, 2, 0));
        } else {
            paintOneLine(pen, tile, text);
        }
    }

    private static void paintOneLine(Pen pen, Tile tile, Box row) {
        double name = pen.width(tile.owner().name(), NAME);
        double state = paintState(pen, tile, row, row.width() - Math.min(name, 40) - PAD);
        Box rest = row.left(row.width() - (state == 0 ? 0 : state + PAD));
        // The figures give way to the name, since the bar shows the load too.
        double figure = paintFigure(pen, tile, rest, rest.width() - name - PAD, true);
        paintName(pen, tile, rest.left(rest.width() - (figure == 0 ? 0 : figure + 3)));
    }

    /** The state goes beside the name if both fit, and otherwise beside the figures or in their place. */
    private static void paintTwoLines(Pen pen, Tile tile, Box first, Box second) {
        double state = pen.width(tile.condition().map(StatusBadge::word).orElse(""), FontStyle.TINY);
        boolean beside = pen.width(tile.owner().name(), NAME) + state + PAD <= first.width();
        double taken = paintState(pen, tile, beside ? first : second, first.width());
        paintName(pen, tile, first);
        paintFigure(pen, tile, second, second.width() - (beside || taken == 0 ? 0 : taken + PAD), false);
    }

    private static void paintName(Pen pen, Tile tile, Box row) {
        String name = shorten(pen, tile.owner().name(), row.width(), NAME);
        pen.label(row, NAME, tile.struck() ? ColorRole.ON_ACCENT : ColorRole.TEXT, name);
    }

    /** Returns the width that it took. */
    private static double paintState(Pen pen, Tile tile, Box row, double room) {
        if (tile.condition().isEmpty()) {
            return 0;
        }
        StatusBadge state = tile.condition().get();
        String word = pen.fit(room, FontStyle.TINY, state.word(), StringUtils.substringBefore(state.word(), " "));
        pen.labelRight(row, FontStyle.TINY, tile.struck() ? ColorRole.ON_ACCENT : state.ink(), word);
        return pen.width(word, FontStyle.TINY);
    }

    /** A number is never cut short. Returns the width that it took. */
    private static double paintFigure(Pen pen, Tile tile, Box row, double room, boolean atRight) {
        String figure = tile.figures().stream()
                .filter(wording -> pen.width(wording, FIGURE) <= room)
                .findFirst()
                .orElse("");
        double width = pen.width(figure, FIGURE);
        ColorRole ink = tile.struck() ? ColorRole.ON_ACCENT : ColorRole.MUTED;
        pen.text(figure, atRight ? row.right() - width : row.x(), row.centreY(), FIGURE, ink);
        return width;
    }

    /** Drops the middle of a long name, since names in one system tend to differ at an end. */
    static String shorten(Pen pen, String name, double room, FontStyle face) {
        double whole = pen.width(name, face);
        if (whole <= room) {
            return name;
        }
        for (int kept = (int) (name.length() * room / whole); kept > 1; kept--) {
            String cut = name.substring(0, kept / 2) + "…" + name.substring(name.length() - (kept + 1) / 2);
            if (pen.width(cut, face) <= room) {
                return cut;
            }
        }
        return "";
    }
}
