package retrystorm.picture.stage;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import retrystorm.picture.draw.Box;
import retrystorm.scenario.Owner;

/**
 * One layer of tiles. A tile has two lines of text if the height allows, and otherwise one. If the layer is still too
 * tall, its tiles are staggered in two subcolumns, and the links of each pass through the gaps in the other.
 */
final class Column {
    static final double TALL = 40;
    static final double SHORT = 20;
    static final double GAP = 5;

    private static final double MIN_PITCH = 19.5;
    private static final double BETWEEN_SUBCOLUMNS = 10;
    private static final double LETTER_WIDTH = 7.2;

    final List<Layers.Slot> slots;
    final double tileHeight;
    private final int subcolumns;

    /** The least distance of each slot's middle from the first one's. */
    private final double[] offsets;

    private Column(List<Layers.Slot> slots, double tileHeight, int subcolumns, double gap) {
        this.slots = slots;
        this.tileHeight = tileHeight;
        this.subcolumns = subcolumns;
        offsets = new double[slots.size()];
        for (int i = 1; i < offsets.length; i++) {
            int boxes = (slots.get(i - 1).isBox() ? 1 : 0) + (slots.get(i).isBox() ? 1 : 0);
            offsets[i] = offsets[i - 1] + (boxes == 2 ? (tileHeight + gap) / subcolumns : boxes * tileHeight / 2 + gap);
        }
    }

    /** The most spacious arrangement that fits a height, or else the most compact. */
    static Column fitting(List<Layers.Slot> slots, double height) {
        for (double gap = 3 * GAP; gap >= GAP; gap--) {
            Column column = new Column(slots, TALL, 1, gap);
            if (column.height() <= height) {
                return column;
            }
        }
        int mostSubcolumns = mostSubcolumns(slots);
        for (int subcolumns = 1; subcolumns <= mostSubcolumns; subcolumns++) {
            for (double pitch = SHORT + 3 * GAP; pitch >= MIN_PITCH; pitch -= 0.5) {
                Column column = ofOneLine(slots, subcolumns, pitch);
                if (column.height() <= height) {
                    return column;
                }
            }
        }
        return ofOneLine(slots, mostSubcolumns, MIN_PITCH);
    }

    /** The available height if the layer can fit in it, and otherwise a height at which it is easy to read. */
    static double heightFor(List<Layers.Slot> slots, double room) {
        return fitting(slots, room).height() <= room
                ? room
                : ofOneLine(slots, mostSubcolumns(slots), SHORT + GAP).height();
    }

    private static int mostSubcolumns(List<Layers.Slot> slots) {
        return slots.stream().filter(Layers.Slot::isBox).count() > 3 ? 2 : 1;
    }

    private static Column ofOneLine(List<Layers.Slot> slots, int subcolumns, double pitch) {
        double tile = Math.min(SHORT, Math.floor(0.83 * pitch));
        return new Column(slots, tile, subcolumns, pitch - tile);
    }

    double height() {
        return tileHeight + (offsets.length == 0 ? 0 : offsets[offsets.length - 1]);
    }

    /** @param roominess from 0, the narrowest that can be read, to 1, with room for all but the longest names */
    double width(double roominess) {
        double name = LETTER_WIDTH
                * slots.stream()
                        .mapToInt(slot -> slot.occupant() instanceof Owner owner
                                ? owner.name().length()
                                : 0)
                        .max()
                        .orElse(0);
        boolean ofClients = slots.stream().anyMatch(slot -> slot.layer() == 0);
        double least = tileHeight == TALL ? Math.max(ofClients ? 82 : 74, Math.min(88, name + 12)) : 114;
        double wanted = Math.min(260, tileHeight == TALL ? Math.max(130, name + 16) : Math.max(150, name + 90));
        return subcolumns * (least + (wanted - least) * roominess) + (subcolumns - 1) * BETWEEN_SUBCOLUMNS;
    }

    boolean isStaggered() {
        return subcolumns > 1;
    }

    /** The tile of the slot in a row, given the column's area and the height of the slot's middle. */
    Box tile(int row, Box strip, double middle) {
        double width = (strip.width() - (subcolumns - 1) * BETWEEN_SUBCOLUMNS) / subcolumns;
        long subcolumn =
                slots.subList(0, row).stream().filter(Layers.Slot::isBox).count() % subcolumns;
        return new Box(
                strip.x() + (double) subcolumn * (width + BETWEEN_SUBCOLUMNS),
                middle - tileHeight / 2,
                width,
                tileHeight);
    }

    /** Moves each slot as near to its wanted height as it can go without overlap (pool adjacent violators). */
    void settle(Map<Layers.Slot, Double> middles, ToDoubleFunction<Layers.Slot> wanted, Box room) {
        double[] sums = new double[offsets.length];
        int[] sizes = new int[offsets.length];
        int pools = 0;
        for (int i = 0; i < offsets.length; i++) {
            sums[pools] = wanted.applyAsDouble(slots.get(i)) - offsets[i];
            sizes[pools++] = 1;
            while (pools > 1 && sums[pools - 2] / sizes[pools - 2] > sums[pools - 1] / sizes[pools - 1]) {
                pools--;
                sums[pools - 1] += sums[pools];
                sizes[pools - 1] += sizes[pools];
            }
        }
        double highest = room.y() + tileHeight / 2;
        int row = 0;
        for (int pool = 0; pool < pools; pool++) {
            double first = Math.max(highest, Math.min(highest + room.height() - height(), sums[pool] / sizes[pool]));
            for (int i = 0; i < sizes[pool]; i++, row++) {
                middles.put(slots.get(row), first + offsets[row]);
            }
        }
    }
}
