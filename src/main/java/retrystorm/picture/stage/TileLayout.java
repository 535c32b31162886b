package retrystorm.picture.stage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * Places a system's tiles and wires in an area. What does not fit extends to the right and below, and is never shrunk.
 */
final class TileLayout {
    private static final double CHAIN_GAP = 26;
    private static final double NARROWEST_GAP = 18;
    private static final double MAX_ADDED_TO_A_GAP = 100;
    private static final double ARROWHEAD = 6;
    private static final double MARGIN = 3;
    private static final double TURN = 12;
    private static final int SWEEPS = 4;

    final Map<Owner, Box> tiles = new LinkedHashMap<>();
    final Map<Owner, Wire> wires = new LinkedHashMap<>();

    /** The areas of the layers that take two subcolumns. */
    final List<Box> staggered = new ArrayList<>();

    /** The area that was given, extended to hold whatever did not fit. */
    final Box extent;

    private final Layers layers;
    private final List<Box> strips = new ArrayList<>();
    private final Map<Layers.Slot, Double> middles = new HashMap<>();

    TileLayout(Scenario scenario, Layers layers, Box room) {
        this.layers = layers;
        List<Owner> loops = scenario.owners(Scope.CALLS).stream()
                .filter(site -> scenario.callsFrom(site.target()).contains(site))
                .toList();
        Box inner = Box.between(
                room.x() + MARGIN,
                room.y() + MARGIN,
                room.right() - MARGIN - (loops.isEmpty() ? 0 : TURN),
                room.bottom() - MARGIN);
        double height = layers.all.stream()
                .mapToDouble(slots -> Column.heightFor(slots, inner.height()))
                .reduce(0, Math::max);
        List<Column> columns =
                layers.all.stream().map(slots -> Column.fitting(slots, height)).toList();
        boolean chain = layers.all.stream().allMatch(slots -> slots.size() == 1);
        Box used = chain && width(columns, 0) + (columns.size() - 1) * CHAIN_GAP > inner.width()
                ? wrap(inner)
                : spread(columns, inner);
        extent = new Box(
                room.x(),
                room.y(),
                room.width() + Math.max(0, used.width() - inner.width()),
                room.height() + Math.max(0, used.height() - inner.height()));
        layers.routes.forEach(route -> wires.put(route.owner(), wire(route)));
        loops.forEach(site -> wires.put(site, loop(site, tile(site.target()))));
    }

    private static double width(List<Column> columns, double roominess) {
        return columns.stream().mapToDouble(column -> column.width(roominess)).sum();
    }

    /** Places the layers from left to right, and returns the area that they take. */
    private Box spread(List<Column> columns, Box inner) {
        double height = columns.stream().mapToDouble(Column::height).reduce(inner.height(), Math::max);
        Box tall = inner.top(height);
        columns.forEach(column -> column.settle(middles, slot -> tall.centreY(), tall));
        for (int step = 0; step < SWEEPS * columns.size(); step++) {
            columns.get(columns.size() - 1 - step % columns.size()).settle(middles, this::meanOfNeighbours, tall);
        }

        // Spare width goes first to the gaps that need it, then to the tiles, and then to all gaps alike.
        int gaps = columns.size() - 1;
        double[] needs =
                columns.stream().limit(gaps).mapToDouble(this::extraGapAfter).toArray();
        double needed = Arrays.stream(needs).sum();
        double least = width(columns, 0) + gaps * NARROWEST_GAP;
        // What has to be panned in any case gets some room for its wires.
        Box used = tall.left(least > inner.width() ? least + needed / 3 : inner.width());
        double forGaps = Math.min(needed, used.width() - least);
        double forTiles = Math.min(width(columns, 1) - width(columns, 0), used.width() - least - forGaps);
        double roominess = forTiles / (width(columns, 1) - width(columns, 0));
        double spare = used.width() - least - forGaps - forTiles;
        double forEach = Math.min(MAX_ADDED_TO_A_GAP, spare / gaps);
        double x = used.x() + (spare - forEach * gaps) / 2;
        for (int layer = 0; layer < columns.size(); layer++) {
            Column column = columns.get(layer);
            strips.add(new Box(x, used.y(), column.width(roominess), height));
            x += column.width(roominess)
                    + NARROWEST_GAP
                    + forEach
                    + (layer < gaps ? forGaps * needs[layer] / needed : 0);
            if (column.isStaggered()) {
                staggered.add(strips.get(layer));
            }
            for (int row = 0; row < column.slots.size(); row++) {
                Layers.Slot slot = column.slots.get(row);
                if (slot.occupant() instanceof Owner owner) {
                    tiles.put(owner, column.tile(row, strips.get(layer), middle(slot)));
                }
            }
        }
        return used;
    }

    /** Many wires, or steep ones, need a wider gap if they are not to run together. */
    private double extraGapAfter(Column column) {
        double[] rises = column.slots.stream()
                .flatMapToDouble(
                        slot -> layers.next(slot).stream().mapToDouble(next -> Math.abs(middle(next) - middle(slot))))
                .toArray();
        return Math.min(
                130, 4 + 2.0 * rises.length + 0.5 * Arrays.stream(rises).max().orElse(0));
    }

    /** Wraps a chain that is too long for one row, as text is wrapped. Returns the area that it takes. */
    private Box wrap(Box inner) {
        Box page = inner.inset(TURN, 0);
        int count = layers.all.size();
        int mostInARow = (int) Math.max(1, (page.width() + CHAIN_GAP) / (92 + CHAIN_GAP));
        int fewestRows = (count + mostInARow - 1) / mostInARow;
        double tall = fewestRows * (Column.TALL + TURN) - TURN <= page.height() ? Column.TALL : Column.SHORT;
        int mostRows = (int) Math.max(1, (page.height() + TURN) / (tall + TURN));
        int easyInARow = (int) Math.max(1, (page.width() + CHAIN_GAP) / (140 + CHAIN_GAP));
        int inARow = Math.min(mostInARow, Math.max(easyInARow, (count + mostRows - 1) / mostRows));
        int rows = (count + inARow - 1) / inARow;
        double pitch = Math.max(tall + TURN, Math.min(2 * Column.TALL, (page.height() + TURN) / rows));
        double height = (rows - 1) * pitch + tall;
        double stride = (page.width() + CHAIN_GAP) / inARow;
        for (int i = 0; i < count; i++) {
            int row = i / inARow;
            Box tile = new Box(
                    page.x() + i % inARow * stride,
                    page.y() + Math.max(0, page.height() - height) / 2 + row * pitch,
                    stride - CHAIN_GAP,
                    tall);
            Layers.Slot slot = layers.all.get(i).get(0);
            strips.add(tile);
            middles.put(slot, tile.centreY());
            tiles.put((Owner) slot.occupant(), tile);
        }
        return inner.top(height);
    }

    private double meanOfNeighbours(Layers.Slot slot) {
        return layers.neighbours(slot).stream()
                .mapToDouble(this::middle)
                .average()
                .orElse(middle(slot));
    }

    private Wire wire(Layers.Route route) {
        Layers.Slot from = route.slots().get(0);
        Wire wire = new Wire(route.owner(), tile(from.occupant()).right(), middle(from));
        for (Layers.Slot to : route.slots().subList(1, route.slots().size())) {
            double out = strips.get(from.layer()).right();
            double in = strips.get(to.layer()).x();
            wire.lineTo(out, middle(from));
            if (in > out) {
                // A bend ends before the tile, so that the wire runs straight into its arrowhead.
                wire.bendTo(in - ARROWHEAD, middle(to)).lineTo(in, middle(to));
            } else {
                double gutter = (middle(from) + middle(to)) / 2;
                wire.lineTo(out + TURN, middle(from)).lineTo(out + TURN, gutter).lineTo(in - TURN, gutter);
                wire.lineTo(in - TURN, middle(to));
            }
            from = to;
        }
        return wire.lineTo(tile(from.occupant()).x(), middle(from));
    }

    private static Wire loop(Owner site, Box tile) {
        Box round = new Box(tile.right(), tile.centreY() - 7, 8, 14);
        return new Wire(site, round.x(), round.y())
                .lineTo(round.right(), round.y())
                .lineTo(round.right(), round.bottom())
                .lineTo(round.x(), round.bottom());
    }

    private double middle(Layers.Slot slot) {
        return requireNonNull(middles.get(slot));
    }

    private Box tile(Object owner) {
        return requireNonNull(tiles.get(owner));
    }
}
