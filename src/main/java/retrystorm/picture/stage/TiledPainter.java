package retrystorm.picture.stage;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Draws a large system as tiles, joined by wires. */
final class TiledPainter implements Drawing {
    private static final double CLICK_DISTANCE = 6;
    private static final double BETWEEN_DOTS = 48;

    private final Scenario scenario;
    private final Layers layers;
    private List<Tile> troubled = List.of();
    private final Map<Owner, Double> shareOfDots = new HashMap<>();
    private Set<Owner> strong = Set.of();
    private Box room = new Box(0, 0, 1000, 300);
    private TileLayout layout;
    private double freeWidth;
    private Predicate<Box> covered = unused -> false;

    TiledPainter(Scenario scenario) {
        this.scenario = scenario;
        layers = new Layers(scenario, true);
        layout = new TileLayout(scenario, layers, room);
    }

    @Override
    public Box arrange(Box newRoom) {
        if (!newRoom.equals(room)) {
            room = newRoom;
            layOut();
        }
        return layout.extent.union(room);
    }

    /** Leaves this much width free at the right, if all the tiles still fit in the rest. */
    void keepFree(double width) {
        if (width != freeWidth) {
            freeWidth = width;
            layOut();
        }
    }

    private void layOut() {
        Box rest = room.left(Math.max(1, room.width() - freeWidth));
        layout = new TileLayout(scenario, layers, rest);
        if (freeWidth > 0 && !layout.extent.equals(rest)) {
            layout = new TileLayout(scenario, layers, room);
        }
    }

    Map<Owner, Box> tiles() {
        return layout.tiles;
    }

    /** The tiles that were not calm when last drawn, the most severe first. */
    List<Tile> troubled() {
        return troubled;
    }

    /** Keeps dots off whatever is drawn over the tiles. */
    void hideDotsAt(Predicate<Box> point) {
        covered = point;
    }

    @Override
    public void paintStill(Pen pen, Frame frame, @Nullable Owner selected) {
        paint(pen, link -> WireStyle.of(frame, link), owner -> Tile.of(frame, owner), selected);
        for (Wire wire : layout.wires.values()) {
            double dots = WireStyle.of(frame, wire.owner).perSecond()
                    * Time.seconds(frame.traffic().crossing())
                    / frame.traffic().perDot();
            shareOfDots.put(
                    wire.owner, strong.contains(wire.owner) ? wire.length() / BETWEEN_DOTS / Math.max(1, dots) : 0);
            if (wire.owner.scope() == Scope.CALLS && frame.call(wire.owner).hasCache()) {
                paintCache(pen, wire.at(0.5).inset(-5, -6), frame.total(wire.owner, Metric.CACHE_FILL));
            }
        }
    }

    @Override
    public void paintSketch(Pen pen, @Nullable Owner selected) {
        paint(pen, link -> WireStyle.NONE, Tile::blank, selected);
    }

    private void paint(
            Pen pen, Function<Owner, WireStyle> flows, Function<Owner, Tile> tiles, @Nullable Owner selected) {
        List<Tile> all = layout.tiles.keySet().stream().map(tiles).toList();
        troubled = all.stream()
                .filter(tile -> tile.severity() > 0)
                .sorted(Comparator.comparingInt(tile -> -tile.severity()))
                .toList();
        Map<Owner, WireStyle> styles = new LinkedHashMap<>();
        layout.wires.keySet().forEach(link -> styles.put(link, flows.apply(link)));
        strong = linksToFollow(styles, selected);
        // A band shows that two subcolumns are one layer, and that the first does not call the second.
        layout.staggered.forEach(band -> pen.fill(band.inset(-3, -2), 4, ColorRole.WELL));
        if (selected != null && selected.scope() == Scope.CALLS && layout.wires.containsKey(selected)) {
            requireNonNull(layout.wires.get(selected))
                    .draw(pen, pen.palette().tint(ColorRole.ACCENT, 0.35), Column.GAP + 2, false);
        }
        layout.wires.values().stream()
                .sorted(Comparator.comparing((Wire wire) -> strong.contains(wire.owner))
                        .thenComparing(
                                wire -> requireNonNull(styles.get(wire.owner)).kind()))
                .forEach(wire -> requireNonNull(styles.get(wire.owner)).draw(pen, wire, !strong.contains(wire.owner)));
        List<Owner> linked = selected == null ? List.of() : linkedTo(selected);
        for (Tile tile : all) {
            double halo = tile.owner().equals(selected) ? 3 : linked.contains(tile.owner()) ? 1.5 : 0;
            TilePainter.paint(pen, tile, requireNonNull(layout.tiles.get(tile.owner())), halo);
        }
    }

    /**
     * The links to draw strongly: those of what is selected. Otherwise, in trouble, those that are in trouble
     * themselves and every way to a fault. In a calm system, all of them.
     */
    private Set<Owner> linksToFollow(Map<Owner, WireStyle> styles, @Nullable Owner selected) {
        if (selected != null && boundsOf(selected).isPresent()) {
            return links(link -> link.equals(selected)
                    || callerOf(link).equals(selected)
                    || calleeOf(link).equals(selected));
        }
        Set<Owner> affected =
                troubled.stream().filter(Tile::struck).map(Tile::owner).collect(Collectors.toCollection(HashSet::new));
        for (int known = 0; known < affected.size(); ) {
            known = affected.size();
            links(link -> affected.contains(calleeOf(link))).forEach(link -> affected.add(callerOf(link)));
        }
        Set<Owner> inTrouble = links(link -> affected.contains(calleeOf(link))
                || requireNonNull(styles.get(link)).kind().isTrouble());
        return troubled.isEmpty() || inTrouble.isEmpty() ? styles.keySet() : inTrouble;
    }

    List<Owner> callersOf(Owner box) {
        return links(link -> calleeOf(link).equals(box)).stream()
                .map(this::callerOf)
                .distinct()
                .toList();
    }

    List<Owner> calleesOf(Owner box) {
        return links(link -> callerOf(link).equals(box)).stream()
                .map(this::calleeOf)
                .distinct()
                .toList();
    }

    /** The boxes at the other ends of a box's links, or at both ends of a link. */
    List<Owner> linkedTo(Owner part) {
        return part.scope() == Scope.CALLS && layout.wires.containsKey(part)
                ? List.of(callerOf(part), calleeOf(part))
                : Stream.concat(callersOf(part).stream(), calleesOf(part).stream())
                        .toList();
    }

    private Set<Owner> links(Predicate<Owner> test) {
        return layout.wires.keySet().stream().filter(test).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Owner callerOf(Owner link) {
        return scenario.named(link.name()).orElseThrow();
    }

    /** An overflow's link is known by the service that forwards. */
    private Owner calleeOf(Owner link) {
        return link.scope() == Scope.CALLS
                ? link.target()
                : scenario.overflowOf(link).orElseThrow();
    }

    private static void paintCache(Pen pen, Box tank, double fill) {
        pen.fill(tank, 0, ColorRole.PANEL);
        pen.fill(tank.foot(tank.height() * Math.min(1, fill)), 0, ColorRole.SUCCESS);
        pen.outline(tank, 2, ColorRole.SUCCESS, 1.5);
    }

    /** A wire has one lane, so it shows only requests, and so few that they do not hide its colour. */
    @Override
    public void paintDots(Pen pen, Frame frame, boolean moving) {
        MarkerShape[] small = Dots.stamps(pen, 4);
        MarkerShape[] large = Dots.stamps(pen, 7);
        for (Traffic.Dot dot : frame.traffic().dots()) {
            Wire wire = dot.leg() == Traffic.Leg.LINK && !dot.kind().isReply() ? layout.wires.get(dot.link()) : null;
            double travelled = dot.travelled(frame.now(), frame.traffic().crossing());
            if (wire != null
                    && KeyedRandom.uniform(KeyedRandom.derive(dot.scatter(), 1))
                            < shareOfDots.getOrDefault(wire.owner, 1.0)
                    && travelled <= (dot.vanishes() ? Dots.VANISHES_AT : 1)) {
                Box point = wire.at(DotPath.along(travelled, moving, dot.scatter(), 0));
                if (!covered.test(point)) {
                    MarkerShape[] stamps = dot.kind() == Traffic.Kind.FIRST_TRY ? small : large;
                    pen.surface().stamp(stamps[dot.kind().ordinal()], point.x(), point.y());
                }
            }
        }
    }

    @Override
    public Box dotArea() {
        return layout.wires.values().stream()
                .map(wire -> wire.bounds().inset(-CLICK_DISTANCE, -CLICK_DISTANCE))
                .reduce(Box::union)
                .orElse(room.left(0));
    }

    @Override
    public Optional<Owner> ownerAt(double x, double y) {
        return layout.tiles.entrySet().stream()
                .filter(entry -> entry.getValue().contains(x, y))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> layout.wires.values().stream()
                        .filter(wire -> wire.distanceTo(x, y) <= CLICK_DISTANCE)
                        .min(Comparator.comparingDouble(wire -> wire.distanceTo(x, y)))
                        .map(wire -> wire.owner));
    }

    @Override
    public Optional<Box> boundsOf(Owner owner) {
        return Optional.ofNullable(layout.tiles.get(owner))
                .or(() -> Optional.ofNullable(layout.wires.get(owner))
                        .map(wire -> wire.at(0.5).inset(-CLICK_DISTANCE, -CLICK_DISTANCE)));
    }
}
