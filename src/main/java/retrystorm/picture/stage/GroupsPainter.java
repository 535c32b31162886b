package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;

/** Draws a large fleet as a band for each state that its replicas are in: a count, and under it a tile for each. */
final class GroupsPainter {
    private static final double LABEL = 17;
    private static final double MIN_LABEL = 12;
    private static final double SMALLEST_TILE = 4;
    private static final double LARGEST_TILE = 24;

    private final Pen pen;
    private final Replicas replicas;
    private final double fullQueue;

    GroupsPainter(Pen pen, Replicas replicas) {
        this.pen = pen;
        this.replicas = replicas;
        fullQueue = replicas.fullQueue();
    }

    List<BalancerFan.Target> paint(Box floor) {
        Collection<List<Replicas.Replica>> groups = replicas.all.stream()
                .collect(Collectors.groupingBy(Replicas.Replica::state, TreeMap::new, Collectors.toList()))
                .values();
        double width = floor.width() - 6;
        double tile = LARGEST_TILE;
        while (tile >= SMALLEST_TILE && height(groups, tile, width) > floor.height()) {
            tile--;
        }
        List<BalancerFan.Target> targets = new ArrayList<>();
        double y = tile < SMALLEST_TILE ? floor.y() : floor.centreY() - height(groups, tile, width) / 2;
        for (List<Replicas.Replica> group : groups) {
            double height = tile < SMALLEST_TILE ? floor.height() / groups.size() : height(List.of(group), tile, width);
            BalancerFan.Target target =
                    new BalancerFan.Target(group, new Box(floor.x(), y, floor.width(), height).inset(0, 1));
            pen.fill(target.box().left(3), 0, target.state().ink);
            Box band = target.box().withoutLeft(6);
            if (tile < SMALLEST_TILE) {
                // No room for tiles, so a bar gives the group's share of the fleet.
                pen.tint(
                        band.left(Math.max(2, width * group.size() / replicas.all.size())), 0, target.state().ink, 0.3);
                paintLabel(band, target);
            } else {
                paintLabel(band.top(LABEL - 1), target);
                paintTiles(band.withoutTop(LABEL - 1), tile, group);
            }
            targets.add(target);
            y += height;
        }
        return targets;
    }

    private static double height(Collection<List<Replicas.Replica>> groups, double tile, double width) {
        return groups.stream()
                .mapToDouble(group ->
                        LABEL + 1 + tile * Math.ceil(group.size() / Math.max(1, Math.floor(width / tile))))
                .sum();
    }

    private void paintLabel(Box row, BalancerFan.Target group) {
        if (row.height() < MIN_LABEL - 2) {
            return;
        }
        Replicas.State state = group.state();
        List<Snapshot.ReplicaState> servers =
                group.members().stream().map(Replicas.Replica::server).toList();
        String count = Words.count(servers.size());
        String name = count + " " + (state == Replicas.State.STRUCK ? replicas.badge() : state.word);
        String brief = name;
        String fully = name;
        if (state.isInRotation()) {
            brief += ", sent " + Rates.text(group.load()) + "/s";
            int queued =
                    servers.stream().mapToInt(Snapshot.ReplicaState::queued).sum();
            double limit = servers.stream()
                    .mapToInt(Snapshot.ReplicaState::limit)
                    .average()
                    .orElse(0);
            String held = replicas.facts.hasAdaptiveLimit()
                    ? ", mean limit " + Words.count(limit)
                    : ", queue " + Words.compact(queued);
            fully = state == Replicas.State.DOWN ? brief : brief + held;
        } else if (state.isStarting()) {
            double next = servers.stream()
                    .mapToDouble(Snapshot.ReplicaState::startsIn)
                    .min()
                    .orElse(0);
            fully += ", next ready in " + Replicas.countdown(next);
        }
        FontStyle face = row.height() < 14 ? FontStyle.TINY : FontStyle.SMALL_STRONG;
        pen.label(row, face, state == Replicas.State.SERVING ? ColorRole.TEXT : state.ink, fully, brief, name, count);
    }

    private void paintTiles(Box area, double size, List<Replicas.Replica> group) {
        int columns = (int) Math.max(1, area.width() / size);
        double side = size - (size > 9 ? 2 : 1);
        for (int i = 0; i < group.size(); i++) {
            int row = i / columns;
            paintTile(new Box(area.x() + i % columns * size, area.y() + row * size, side, side), group.get(i));
        }
    }

    private void paintTile(Box tile, Replicas.Replica one) {
        Replicas.State state = one.state();
        Snapshot.ReplicaState server = one.server();
        boolean large = tile.width() >= 8;
        if (state.isStarting() && large) {
            pen.ring(tile.centreX(), tile.centreY(), tile.width(), server.shareOfStartLeft(), state.ink);
        } else if (replicas.isDown(server) && large) {
            pen.stamp(MarkerShape.Shape.CROSS, tile.centreX(), tile.centreY(), tile.width(), ColorRole.FAILURE);
        } else if (state == Replicas.State.DOWN || !state.isInRotation()) {
            pen.tint(tile, 0, state.ink, state == Replicas.State.DOWN ? 1 : 0.55);
        } else {
            // Busy workers fill the lower half of the tile, and the queue the upper half.
            double busy = Math.min(1, server.busy() / Math.min(replicas.facts.workers(), 1000));
            double level = (busy + Math.min(1, server.queued() / fullQueue)) / 2;
            ColorRole ink = replicas.isBackedUp(server) ? ColorRole.FAILURE : ColorRole.FIRST_TRY;
            pen.tint(tile, 0, ink, large ? 0.22 : 0.25 + 0.75 * level);
            if (large && level > 0) {
                pen.fill(tile.foot(Math.max(1, tile.height() * level)), 0, ink);
            }
        }
    }
}
