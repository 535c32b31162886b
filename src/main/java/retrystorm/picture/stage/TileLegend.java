package retrystorm.picture.stage;

import java.util.List;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.stage.WireStyle.Kind;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** The row under the tiles: any trouble that is out of sight, the selected tile's links, and then what the wires mean. */
final class TileLegend {
    private static final List<Kind> EXPLAINED =
            List.of(Kind.CALM, Kind.RETRYING, Kind.FAILING, Kind.CUT, Kind.FAILOVER);

    private TileLegend() {}

    /** Names a tile, with an arrow towards it. Returns the place of the words. */
    static Box pointTo(Pen pen, Box row, Tile tile, Box place, Box view) {
        String arrow = place.centreX() < view.x()
                ? "← "
                : place.centreX() > view.right()
                        ? "→ "
                        : place.centreY() < view.y() ? "↑ " : place.centreY() > view.bottom() ? "↓ " : "";
        StatusBadge condition = tile.condition().orElseThrow();
        String name = TilePainter.shorten(pen, tile.owner().name(), 130, TilePainter.NAME);
        String words = pen.fit(row.width() - 12, TilePainter.NAME, arrow + name + " " + condition.word());
        Box pill = row.left(pen.width(words, TilePainter.NAME) + 12);
        pen.pill(pill, words, TilePainter.NAME, condition.ink());
        return pill;
    }

    /** Names the callers and callees of the selected tile, and returns where the words end. */
    static double nameLinks(Pen pen, Box row, List<Owner> callers, List<Owner> callees) {
        String named = Words.joinNonEmpty(" ", names("Called by ", callers), names("Calls ", callees));
        String counted = "Called by " + callers.size() + ". Calls " + callees.size() + ".";
        return pen.label(row.withoutLeft(4), TilePainter.NAME, ColorRole.ACCENT, named, counted, "") + 12;
    }

    private static String names(String lead, List<Owner> owners) {
        return owners.isEmpty()
                ? ""
                : lead + Words.list(owners.stream().map(Owner::name).toList()) + ".";
    }

    static void paint(Pen pen, Box row, Frame frame) {
        boolean refusals = frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(site -> frame.call(site).hasBreaker()
                        || GuardPainter.refusals(frame, site).anyMatch(metric -> frame.total(site, metric) > 0));
        boolean failovers = frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(site -> frame.call(site).isFailover());
        double x = row.x() + 4;
        for (Kind kind : EXPLAINED) {
            if ((refusals || kind != Kind.CUT)
                    && (failovers || kind != Kind.FAILOVER)
                    && x + 25 + pen.width(kind.label, TilePainter.NAME) < row.right()) {
                new WireStyle(kind, 2)
                        .draw(pen, new Wire(Owner.service(""), x, row.centreY()).lineTo(x + 21, row.centreY()), false);
                x = pen.text(kind.label, x + 26, row.centreY(), TilePainter.FIGURE, ColorRole.MUTED) + 12;
            }
        }

        for (String note : List.of("thicker: more attempts", "numbers: load against capacity")) {
            if (x + pen.width(note, TilePainter.FIGURE) < row.right()) {
                x = pen.text(note, x, row.centreY(), TilePainter.FIGURE, ColorRole.MUTED) + 12;
            }
        }
    }
}
