package retrystorm.picture.stage;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.run.ServiceFacts;
import retrystorm.scenario.Owner;

/** Draws a service: its state, its queue, its workers, and the time that it spends on rejections. */
final class ServicePainter {
    private static final double ROW = 19;
    private static final int MAX_SEATS = 50;

    private final Pen pen;
    private final Frame frame;
    private final Owner service;
    private final ServiceFacts facts;
    private final Snapshot.ServiceState inside;
    private final Replicas replicas;

    ServicePainter(Pen pen, Frame frame, Owner service) {
        this.pen = pen;
        this.frame = frame;
        this.service = service;
        facts = frame.service(service);
        inside = frame.snapshot().service(service);
        replicas = new Replicas(frame, service);
    }

    /** Returns its balancer's paths, if it shows a balancer. */
    Optional<BalancerFan> paint(Box box, boolean selected) {
        Optional<StatusBadge> condition = StatusBadge.of(replicas).or(() -> StatusBadge.thrashing(frame, service));
        StatusBadge.paintBox(pen, box, condition, selected);
        Box rest = box.inset(box.width() > 150 ? 12 : 6, box.height() > 150 ? 9 : 4);
        rest = rest.withoutTop(paintHeading(rest, condition));
        rest = rest.height() > 150 ? rest.withoutFoot(GuardPainter.paintNames(pen, rest, inside)) : rest;
        if (rest.height() > 100 && hasHandshakes()) {
            rest = rest.withoutFoot(paintHandshakes(rest));
        }
        rest = new MeterPainter(pen, frame, service).paint(rest);
        if (facts.fleet()) {
            rest = rest.height() > 130 ? rest.withoutFoot(paintCosts(rest)) : rest;
            return new FleetPainter(pen, replicas).paint(rest);
        }
        paintSingleReplica(rest, replicas.get(0));
        return Optional.empty();
    }

    private void paintSingleReplica(Box area, Replicas.Replica only) {
        double size = Math.min(64, 0.6 * Math.min(area.width(), area.height()));
        if (only.state().isStarting()) {
            Box above = area.withoutFoot(ROW);
            if (above.height() > 20) {
                double across = Math.rint(Math.min(size, above.height()));
                pen.ring(above.centreX(), above.centreY(), across, only.server().shareOfStartLeft(), only.state().ink);
            }
            String left = only.countdown();
            pen.textCentred(
                    pen.fit(area.width(), FontStyle.STRONG, "Ready in " + left, left),
                    area.centreX(),
                    area.foot(ROW).centreY(),
                    FontStyle.STRONG,
                    only.state().ink);
            return;
        }
        if (replicas.isDown(only.server())) {
            pen.stamp(MarkerShape.Shape.CROSS, area.centreX(), area.centreY(), size, ColorRole.FAILURE);
            return;
        }
        Box rest = area.height() > 130 ? area.withoutFoot(paintCosts(area)) : area;
        boolean roomForQueue = rest.height() > 95;
        double queue = roomForQueue ? ROW + (rest.height() - 2 * ROW) * 0.52 : ROW;
        paintQueue(rest.top(queue));
        paintWorkers(rest.withoutTop(queue));
    }

    /** Returns the height that it took. */
    private double paintHeading(Box area, Optional<StatusBadge> condition) {
        Box row = area.top(ROW + 2);
        boolean narrow = area.width() < Math.max(150, pen.width(service.name(), FontStyle.TITLE) + 84);
        double end = pen.label(
                narrow ? row : row.left(row.width() - 84),
                pen.width(service.name(), FontStyle.TITLE) > area.width() ? FontStyle.STRONG : FontStyle.TITLE,
                ColorRole.TEXT,
                service.name());
        Box side = narrow
                ? area.withoutTop(ROW + 2).top(ROW)
                : Box.between(end + 8, row.y() + 1, row.right(), row.bottom() - 1);
        if (condition.isPresent()) {
            condition.get().paintPill(pen, side, narrow);
        } else if (facts.fleet()) {
            new FleetPainter(pen, replicas).paintCount(side, narrow);
        } else {
            String healthy = perSecond(facts.capacity());
            String now = perSecond(facts.capacityNow());
            String text = now.equals(healthy)
                    ? pen.fit(side.width(), FontStyle.SMALL, "capacity " + now, now)
                    : pen.fit(
                            side.width(),
                            FontStyle.SMALL,
                            "capacity " + healthy + ", now " + now,
                            "capacity now " + now,
                            "now " + now,
                            now);
            double x = narrow ? side.x() : side.right() - pen.width(text, FontStyle.SMALL);
            pen.text(text, x, side.centreY(), FontStyle.SMALL, ColorRole.MUTED);
        }
        return (narrow ? 2 * ROW : ROW) + 4;
    }

    private static String perSecond(double capacity) {
        return Double.isInfinite(capacity) ? "unlimited" : Rates.text(capacity) + "/s";
    }

    private void paintQueue(Box area) {
        double queued = frame.total(service, Metric.QUEUED);
        double limit = facts.queueLimit();
        boolean full = queued >= limit && queued > 0;
        String count = "Queue " + Words.count(queued);
        String detail = Double.isFinite(limit) ? count + " of " + Words.count(limit) : count;
        String bound = facts.hasAdaptiveLimit()
                ? ", limit " + Words.count(replicas.get(0).server().limit())
                : "";
        double end = pen.label(
                area.top(ROW),
                full ? FontStyle.SMALL_STRONG : FontStyle.SMALL,
                full ? ColorRole.FAILURE : ColorRole.MUTED,
                detail + (full ? ": full" : "") + bound.replace("limit", "adaptive limit"),
                count + bound,
                count,
                "Queue " + Words.compact(queued));
        CellGrid grid = CellGrid.fitting(area.withoutTop(ROW), (int) Math.min(limit, 120), 13, 22);
        int cells = (int) Math.min(Math.min(grid.cells(), 120), Math.max(limit, queued));
        for (int i = 0; i < cells; i++) {
            if (i < facts.batchSize() && facts.batchSize() > 1) {
                // These places hold the next batch.
                double width = grid.box().width() / grid.columns();
                Box place = new Box(grid.x(i) - width / 2, grid.y(i) - grid.cell() / 2, width + 0.5, grid.cell());
                pen.tint(place, 0, ColorRole.ACCENT, 0.18);
            }
            if (i < inside.queue().size()) {
                Symbol.of(inside.queue().get(i)).draw(pen, grid.x(i), grid.y(i), 0.68 * grid.cell());
            } else {
                pen.stamp(MarkerShape.Shape.DISC, grid.x(i), grid.y(i), 4, ColorRole.RULE);
            }
        }
        if (queued > cells && cells > 0) {
            Box rest = area.top(ROW).withoutLeft(end + 8 - area.x());
            pen.labelRight(rest, FontStyle.SMALL, ColorRole.MUTED, "the next " + cells + " are shown", "");
        }
    }

    private void paintWorkers(Box area) {
        double workers = facts.workers();
        double each = inside.workers().isEmpty()
                ? 0
                : (double) inside.busy() / inside.workers().size();
        double blocked = replicas.blockedShare() * inside.busy();
        double wasting = each
                * inside.workers().stream()
                        .filter(worker -> worker.work() == Snapshot.Work.ABANDONED)
                        .count();
        String busy =
                Words.count(inside.busy()) + (Double.isFinite(workers) ? " of " + Words.count(workers) : "") + " busy";
        String why =
                blocked > 0 ? Words.count(blocked) + " blocked" : wasting > 0 ? Words.count(wasting) + " wasted" : busy;
        String fully = blocked > 0
                ? ", " + why + " on a call"
                : wasting > 0 ? ", " + Words.count(wasting) + " on wasted work" : "";
        pen.label(
                area.top(ROW),
                FontStyle.SMALL,
                blocked > 0 ? ColorRole.BLOCKED : ColorRole.MUTED,
                facts.batchSize() > 1 ? batchLabel(busy) : "Workers: " + busy + fully,
                facts.batchSize() > 1 ? batchLabel("") : busy + fully,
                why.equals(busy) ? busy : busy + ", " + why,
                why,
                Words.compact(inside.busy()) + " busy");
        Box floor = area.withoutTop(ROW + 1);
        if (floor.height() < 6 || (facts.batchSize() > 1 && BatchPainter.paint(pen, floor, facts, inside.workers()))) {
            return;
        }
        if (workers <= MAX_SEATS || (Double.isInfinite(workers) && inside.busy() <= MAX_SEATS)) {
            paintSeats(floor, Double.isFinite(workers) ? (int) workers : inside.busy() > 20 ? MAX_SEATS : 20);
        } else {
            WorkerBar.paint(
                    pen,
                    inside.workers(),
                    floor.top(Math.min(floor.height(), 34)),
                    each / Math.max(inside.busy(), Double.isFinite(workers) ? workers : 0));
        }
    }

    /** @param busy how many workers are busy, in words, or empty to leave that out */
    private String batchLabel(String busy) {
        double mean = inside.workers().stream()
                .mapToInt(worker -> worker.batch().size())
                .average()
                .orElse(0);
        String size = Words.count(facts.batchSize());
        String batches = mean == 0
                ? "Batches of up to " + size
                : (inside.busy() > 1 ? "Batches: " : "Batch: ") + Words.count(mean) + " of " + size + " places used";
        return busy.isEmpty() || facts.workers() == 1 ? batches : batches + ", " + busy;
    }

    private void paintSeats(Box floor, int seats) {
        int rows = (int) Math.max(1, Math.min(Math.ceil(seats * 11 / floor.width()), floor.height() / 8));
        int columns = (seats + rows - 1) / rows;
        double width = Math.min(38, floor.width() / columns);
        IntFunction<Box> seat = index -> floor.row(index / columns, rows, 2)
                .withoutLeft(index % columns * width)
                .left(width - (width > 14 ? 4 : 2));
        double radius = width > 14 ? 3 : 0;
        IntStream.range(0, seats).forEach(index -> pen.tint(seat.apply(index), radius, ColorRole.WASTE, 0.2));
        for (Snapshot.Worker worker : inside.workers()) {
            if (worker.seat() < seats) {
                Box place = seat.apply(worker.seat());
                pen.tint(place, radius, Symbol.inkOf(worker), 0.4);
                pen.fill(
                        place.foot(Math.max(2 * radius, place.height() * worker.progress())),
                        radius,
                        Symbol.inkOf(worker));
                if (worker.handshake() > 0) {
                    pen.fill(place.foot(place.height() * worker.handshake()), radius, ColorRole.HANDSHAKE);
                }
                if (!worker.blockedOn().isEmpty() && place.height() > 10) {
                    // A bar across it tells a blocked worker from a busy one without colour.
                    pen.fill(new Box(place.x() + 1.5, place.centreY() - 1.5, place.width() - 3, 3), 0, ColorRole.PANEL);
                }
            }
        }
    }

    private boolean hasHandshakes() {
        return frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(site ->
                        site.target().equals(service) && frame.call(site).hasHandshakes());
    }

    /** Returns the height that it took, as the methods below do. */
    private double paintHandshakes(Box area) {
        double share = frame.total(service, Metric.HANDSHAKING);
        String percent = Words.percent(share);
        pen.label(
                area.foot(ROW + 11).top(ROW),
                share > 0.25 ? FontStyle.STRONG : FontStyle.SMALL,
                share > 0 ? ColorRole.HANDSHAKE : ColorRole.MUTED,
                "Handshakes are " + percent + " of its work",
                "Handshakes: " + percent,
                percent);
        return paintShare(area, share, ColorRole.HANDSHAKE);
    }

    private double paintShare(Box area, double share, ColorRole ink) {
        pen.tint(area.foot(10), 3, ColorRole.WASTE, 0.2);
        pen.fill(area.foot(10).left(area.width() * share), Math.min(3, area.width() * share / 2), ink);
        return ROW + 15;
    }

    private double paintCosts(Box area) {
        double duplicates = frame.total(service, Metric.DUPLICATES);
        if (facts.hasRejectCost()) {
            double share = frame.rate(service, Metric.REJECTING);
            String percent = Words.percent(share);
            pen.label(
                    area.foot(ROW + 11).top(ROW),
                    share > 0.5 ? FontStyle.SMALL_STRONG : FontStyle.SMALL,
                    share > 0.5 ? ColorRole.FAILURE : ColorRole.MUTED,
                    "Rejecting takes " + percent + " of its time",
                    "Rejecting: " + percent,
                    "Rejects: " + percent);
            return paintShare(area, share, ColorRole.FAILURE);
        }
        if (duplicates > 0) {
            pen.label(
                    area.foot(ROW),
                    FontStyle.STRONG,
                    ColorRole.FAILURE,
                    Words.count(duplicates, "write") + " took effect twice",
                    Words.count(duplicates, "duplicate"),
                    Words.compact(duplicates) + " twice");
            return ROW + 4;
        }
        return 0;
    }
}
