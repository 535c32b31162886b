package retrystorm.picture.stage;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** Shows the selected tile or wire in full detail, on a card placed where it covers the fewest tiles. */
final class DetailCard {
    private static final int PLACES_ACROSS = 24;
    private static final int PLACES_DOWN = 6;
    private static final double HEADING = 26;

    final Owner owner;
    final Box card;
    final Dots dots = new Dots();

    /**
     * All boxes are in the view's coordinates.
     *
     * @param linked the tiles at the other ends of the owner's links
     */
    DetailCard(Pen pen, Frame frame, Owner owner, Box anchor, List<Box> tiles, List<Box> linked, Box view) {
        this.owner = owner;

        Box room = view.inset(3, 3);
        double width = Math.min(room.width(), width(pen, frame, owner));
        double height = Math.min(room.height(), isPlain(pen, frame, owner) ? 152 : 196);
        card = IntStream.range(0, PLACES_ACROSS * PLACES_DOWN)
                .mapToObj(place -> new Box(
                        room.x() + (room.width() - width) * (place % PLACES_ACROSS) / (PLACES_ACROSS - 1),
                        room.y() + (room.height() - height) * Math.floorDiv(place, PLACES_ACROSS) / (PLACES_DOWN - 1),
                        width,
                        height))
                .map(place -> Map.entry(place, cost(place, anchor, tiles, linked)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    static double width(Pen pen, Frame frame, Owner owner) {
        double least = owner.scope() == Scope.CLIENTS ? 160 : isPlain(pen, frame, owner) ? 210 : 270;
        return Math.max(least, pen.width(owner.label(), FontStyle.TITLE) + 26);
    }

    private static boolean isPlain(Pen pen, Frame frame, Owner owner) {
        return switch (owner.scope()) {
            case CALLS ->
                new GuardPainter(pen, frame, owner).rows() == 0
                        && !frame.call(owner).hasCache();
            case SERVICES -> !frame.service(owner).fleet();
            case QUEUES -> false;
            case CLIENTS -> true;
        };
    }

    /** Counts the tiles that a card would cover. The selected one counts most, then those linked to it, and distance a little. */
    private static double cost(Box place, Box anchor, List<Box> tiles, List<Box> linked) {
        return (double) tiles.stream().filter(place.inset(-4, -4)::overlaps).count()
                + 10.0 * linked.stream().filter(place.inset(-4, -4)::overlaps).count()
                + 2.0
                        * linked.stream()
                                .map(anchor::union)
                                .filter(place::overlaps)
                                .count()
                + (place.overlaps(anchor.inset(-12, -12)) ? 1000 : 0)
                + Math.hypot(place.centreX() - anchor.centreX(), place.centreY() - anchor.centreY()) / 400;
    }

    void paint(Pen pen, Frame frame) {
        pen.fill(card.inset(-3, -3), 12, ColorRole.PANEL);
        if (owner.scope() != Scope.CALLS) {
            dots.paintBox(pen, frame, owner, card, true);
            return;
        }
        pen.outline(card, 10, ColorRole.ACCENT, 3);
        pen.label(card.inset(12, 4).top(HEADING), FontStyle.STRONG, ColorRole.TEXT, owner.label());
        Box way = card.inset(3, 7).withoutTop(HEADING - 4);
        dots.paintLinks(
                pen, frame, List.of(new LinkGeometry(owner, List.of(way.left(0), way.withoutLeft(way.width())))), null);
    }
}
