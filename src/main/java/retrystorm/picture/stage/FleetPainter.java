package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;
import retrystorm.picture.story.Rates;

/** Draws replicas behind their balancer: a row each while there is room, and otherwise in groups. */
final class FleetPainter {
    private static final double HEADINGS = 16;
    private static final double MIN_ROW = 13;
    private static final double TALLEST_ROW = 38;

    /** The columns of a replica's row. A column that is left out has no width. */
    private record Columns(Box load, Box workers, Box queue) {}

    private final Pen pen;
    private final Replicas replicas;

    FleetPainter(Pen pen, Replicas replicas) {
        this.pen = pen;
        this.replicas = replicas;
    }

    Optional<BalancerFan> paint(Box area) {
        if (area.height() < MIN_ROW) {
            return Optional.empty();
        }
        int count = replicas.all.size();
        boolean oneByOne = count * MIN_ROW <= area.height();
        double ribbons = Math.min(120, area.width() * (area.width() > 220 ? 0.26 : 0.18));
        Box rest = area;
        if (area.height() - HEADINGS >= (oneByOne ? Math.max(40, count * MIN_ROW) : 100)) {
            paintHeadings(area.top(HEADINGS - 3), ribbons, oneByOne);
            rest = area.withoutTop(HEADINGS);
        }
        Box floor = rest.withoutLeft(ribbons);
        BalancerFan fan = new BalancerFan(rest.left(ribbons));
        fan.paint(pen, oneByOne ? paintRows(floor) : new GroupsPainter(pen, replicas).paint(floor));
        return Optional.of(fan);
    }

    /** Writes how many replicas are in rotation, and names any fault, for which their own rows may be too narrow. */
    void paintCount(Box row, boolean fromLeft) {
        long all = replicas.all.size() - replicas.count(Replicas.State.RETIRING);
        long struck = replicas.count(Replicas.State.STRUCK);
        String count = Words.count(replicas.inRotation()) + " of " + Words.count((double) all);
        boolean well = replicas.inRotation() == all && struck == 0;
        FontStyle face = well ? FontStyle.SMALL : FontStyle.STRONG;
        String faulty = Words.count((double) struck) + " " + replicas.badge();
        String text = struck > 0
                ? pen.fit(row.width(), face, count + " in rotation, " + faulty, faulty)
                : pen.fit(row.width(), face, count + " replicas in rotation", count + " in rotation", count);
        double x = fromLeft ? row.x() : row.right() - pen.width(text, face);
        pen.text(
                text, x, row.centreY(), face, well ? ColorRole.MUTED : struck > 0 ? ColorRole.FAILURE : ColorRole.TEXT);
    }

    private Columns columns(Box row) {
        Box load = row.left(row.width() > 170 ? 52 : 0);
        Box rest = row.withoutLeft(load.width());
        Box limit = rest.withoutLeft(rest.width() - (replicas.facts.hasAdaptiveLimit() ? 36 : 0));
        Box workers = rest.left(Math.min(70, 0.34 * rest.width()));
        return new Columns(load, workers, Box.between(workers.right() + 5, row.y(), limit.x(), row.bottom()));
    }

    private void paintHeadings(Box row, double ribbons, boolean oneByOne) {
        String rule = replicas.facts.balancer();
        Columns columns = columns(row.withoutLeft(ribbons));
        Box ruleArea = oneByOne ? row.left(columns.workers().x() - 6 - row.x()) : row;
        String brief = rule.replaceAll("^power of | requests$", "");
        pen.label(ruleArea, FontStyle.TINY, ColorRole.MUTED, "load balancer: " + rule, rule, brief, "");
        if (!oneByOne) {
            return;
        }
        pen.label(columns.workers(), FontStyle.TINY, ColorRole.MUTED, "workers", "busy", "");
        double end = pen.label(columns.queue(), FontStyle.TINY, ColorRole.MUTED, "queue", "");
        if (replicas.canCrash()) {
            String mark = pen.fit(columns.queue().right() - end - 8, FontStyle.TINY, "out of memory", "crash", "");
            pen.textRight(mark, columns.queue().right(), row.centreY(), FontStyle.TINY, ColorRole.FAILURE);
        }
        if (replicas.facts.hasAdaptiveLimit()) {
            pen.textRight("limit", row.right(), row.centreY(), FontStyle.TINY, ColorRole.MUTED);
        }
    }

    private List<BalancerFan.Target> paintRows(Box floor) {
        int count = replicas.all.size();
        double height = Math.min(TALLEST_ROW, floor.height() / count);
        Box rows = floor.inset(0, (floor.height() - count * height) / 2);
        Map<Integer, List<Snapshot.Worker>> workersByReplica =
                replicas.inside.workers().stream().collect(Collectors.groupingBy(Snapshot.Worker::replica));
        List<BalancerFan.Target> targets = new ArrayList<>();
        for (Replicas.Replica one : replicas.all) {
            Box row = rows.row(one.place(), count, 0).inset(0, height > 20 ? 2 : 1);
            FontStyle face =
                    row.height() > 21 ? FontStyle.STRONG : row.height() > 14 ? FontStyle.SMALL_STRONG : FontStyle.TINY;
            if (one.state() == Replicas.State.DOWN) {
                paintDown(row, face, one);
            } else if (one.state().isInRotation()) {
                paintWorking(row, face, one, workersByReplica.getOrDefault(one.place(), List.of()));
            } else {
                paintStandby(row, face, one);
            }
            targets.add(new BalancerFan.Target(List.of(one), row));
        }
        return targets;
    }

    private void paintDown(Box row, FontStyle face, Replicas.Replica one) {
        pen.surface().rect(row, 3, pen.palette().text(ColorRole.FAILURE), Surface.FILL);
        String load = Rates.text(one.load()) + "/s";
        pen.label(row.inset(5, 0), face, ColorRole.ON_ACCENT, "DOWN, and still sent " + load, "DOWN: " + load, "DOWN");
    }

    private void paintWorking(Box row, FontStyle face, Replicas.Replica one, List<Snapshot.Worker> busyWorkers) {
        Snapshot.ReplicaState server = one.server();
        Columns columns = columns(row);
        boolean tooMuch = one.load() > 1.1 * replicas.facts.capacityOfOne();
        if (columns.load().width() > 0) {
            pen.tint(columns.load(), 0, tooMuch ? ColorRole.FAILURE : one.state().ink, Palette.TINT);
            String load = Rates.text(one.load());
            pen.labelRight(
                    columns.load().inset(3, 0), face, tooMuch ? ColorRole.FAILURE : ColorRole.TEXT, load + "/s", load);
        }
        double seats =
                Math.max(server.busy(), Double.isFinite(replicas.facts.workers()) ? replicas.facts.workers() : 20);
        WorkerBar.paint(pen, busyWorkers, columns.workers(), server.busy() / seats / Math.max(1, busyWorkers.size()));
        paintQueue(columns.queue(), face, one);
        if (replicas.facts.hasAdaptiveLimit()) {
            boolean reached = server.queued() + server.busy() >= server.limit();
            ColorRole ink = reached ? ColorRole.BLOCKED : ColorRole.MUTED;
            pen.labelRight(row.inset(3, 0), face, ink, String.valueOf(server.limit()));
        }
        if (one.state() == Replicas.State.STRUCK) {
            pen.outline(row, 2, ColorRole.FAILURE, 1.5);
        }
    }

    private void paintQueue(Box gauge, FontStyle face, Replicas.Replica one) {
        int queued = one.server().queued();
        ColorRole ink = replicas.isBackedUp(one.server()) ? ColorRole.FAILURE : ColorRole.FIRST_TRY;
        pen.fill(gauge, 0, ColorRole.WELL);
        if (queued > 0) {
            Box bar = gauge.left(Math.max(2, gauge.width() * Math.min(1, queued / replicas.fullQueue())));
            pen.tint(bar, 0, ink, 0.55);
        }
        if (replicas.canCrash()) {
            pen.fill(gauge.withoutLeft(gauge.width() - 3), 0, ColorRole.FAILURE);
        }
        Box words = gauge.inset(5, 0);
        double end = pen.label(words, face, ColorRole.TEXT, queued > 0 ? Words.compact(queued) : "", "");
        if (one.state() == Replicas.State.STRUCK) {
            pen.labelRight(words.withoutLeft(end + 5 - words.x()), face, ColorRole.TEXT, replicas.badge(), "");
        }
    }

    private void paintStandby(Box row, FontStyle face, Replicas.Replica one) {
        Replicas.State state = one.state();
        pen.tint(row, 3, state.ink, Palette.TINT);
        pen.outline(row, 3, state.ink, 1);
        double size = Math.rint(Math.min(20, row.height() - 2));
        double x = row.x() + 4 + size / 2;
        Box words = row.withoutLeft(size + 9);
        if (state.isStarting()) {
            pen.ring(x, row.centreY(), size, one.server().shareOfStartLeft(), state.ink);
            String left = one.countdown();
            String fully = switch (state) {
                case KILLED -> "killed by its liveness probe, back in ";
                case CRASHED -> "crashed, back in ";
                default -> "starting, ready in ";
            };
            pen.label(
                    words,
                    face,
                    state.ink,
                    fully + left,
                    state.word + (state == Replicas.State.STARTING ? ", ready in " : ", back in ") + left,
                    state.word + ", " + left,
                    state.word,
                    left);
            return;
        }
        boolean down = replicas.isDown(one.server());
        MarkerShape.Shape shape = down ? MarkerShape.Shape.CROSS : MarkerShape.Shape.SQUARE;
        pen.stamp(shape, x, row.centreY(), 0.8 * size, down ? ColorRole.FAILURE : state.ink);
        int held = one.server().queued() + one.server().busy();
        String word = (down ? "down, " : "") + state.word;
        pen.label(
                words,
                face,
                state.ink,
                word + (held > 0 ? ", holds " + Words.compact(held) : ""),
                word,
                state.word,
                state == Replicas.State.REMOVED ? "out" : state.word);
    }
}
