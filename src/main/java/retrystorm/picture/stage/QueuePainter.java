package retrystorm.picture.stage;

import java.util.Arrays;
import java.util.Optional;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.chart.Ticks;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.run.QueueFacts;
import retrystorm.scenario.Owner;

/** Draws a job queue: its backlog and how old that is, the jobs that come round again or are given up, and its consumers. */
final class QueuePainter {
    private static final double ROW = 19;
    private static final double BAR = 10;
    private static final int CELLS_WANTED = 200;

    private final Pen pen;
    private final Frame frame;
    private final Owner queue;
    private final QueueFacts facts;

    QueuePainter(Pen pen, Frame frame, Owner queue) {
        this.pen = pen;
        this.frame = frame;
        this.queue = queue;
        facts = frame.queue(queue);
    }

    void paint(Box box, boolean selected) {
        Optional<StatusBadge> condition = StatusBadge.ofQueue(frame, queue);
        StatusBadge.paintBox(pen, box, condition, selected);
        Box rest = box.inset(box.width() > 150 ? 12 : 6, box.height() > 150 ? 9 : 4);
        paintHeading(rest.top(ROW + 2), condition);
        rest = rest.withoutTop(ROW + 3);
        rest = rest.withoutTop(paintFigures(rest));
        // What is drawn first has the first claim on the room.
        rest = rest.withoutFoot(paintCount(rest, Metric.JOBS_DEAD, facts.hasDeadLetters(), "dead letter", "dead"));
        rest = rest.withoutFoot(paintRedeliveries(rest));
        rest = rest.withoutFoot(paintCount(rest, Metric.JOBS_EXPIRED, false, "expired job", "expired"));
        rest = rest.withoutFoot(paintConsumers(rest));
        paintBacklog(rest.inset(0, 2));
    }

    private void paintHeading(Box row, Optional<StatusBadge> condition) {
        boolean fits = pen.width(queue.name(), FontStyle.TITLE) <= row.width();
        double end = pen.label(row, fits ? FontStyle.TITLE : FontStyle.STRONG, ColorRole.TEXT, queue.name());
        Box side = Box.between(end + 6, row.y() + 1, row.right(), row.bottom() - 1);
        if (condition.isEmpty()) {
            pen.labelRight(side, FontStyle.SMALL, ColorRole.MUTED, "job queue", "queue", "");
        } else if (pen.width(condition.get().word(), FontStyle.SMALL_STRONG) + 4 <= side.width()) {
            condition.get().paintPill(pen, side, false);
        }
    }

    /** Returns the height that it took, as the methods below do. */
    private double paintFigures(Box area) {
        double waiting = frame.total(queue, Metric.JOBS_WAITING);
        double age = frame.total(queue, Metric.OLDEST_JOB);
        String limit = Double.isFinite(facts.limit()) ? " of " + Words.count(facts.limit()) : "";
        pen.label(
                area.top(ROW),
                area.width() > 150 ? FontStyle.TITLE : FontStyle.STRONG,
                waiting == 0 ? ColorRole.MUTED : ColorRole.TEXT,
                Words.count(waiting) + limit + " waiting",
                Words.count(waiting) + " waiting",
                Words.compact(waiting) + " wait",
                Words.compact(waiting));
        if (waiting > 0) {
            boolean late = age > facts.due();
            String span = Words.span(age);
            pen.label(
                    area.withoutTop(ROW).top(ROW),
                    late ? FontStyle.STRONG : FontStyle.SMALL,
                    late ? ColorRole.FAILURE : ColorRole.MUTED,
                    "oldest " + span + ", late after " + Words.span(facts.due()),
                    "oldest " + span,
                    span + " old",
                    span);
        }
        // The row of consumers already shows the jobs in flight, unless some are hidden after a failed delivery.
        double inFlight = frame.summary().totals().jobsInFlight(queue);
        double above = waiting > 0 ? 2 * ROW : ROW;
        if (inFlight <= frame.total(queue, Metric.BUSY_CONSUMERS) || area.height() < above + ROW - 2) {
            return 2 * ROW;
        }
        pen.label(
                area.withoutTop(above).top(ROW),
                FontStyle.STRONG,
                ColorRole.TEXT,
                Words.count(inFlight) + " in flight",
                "+" + Words.compact(inFlight));
        return above + ROW;
    }

    private double paintCount(Box area, Metric metric, boolean evenIfNone, String noun, String word) {
        double count = frame.total(queue, metric);
        return count == 0 && !evenIfNone
                ? 0
                : paintRow(
                        area, Symbol.FAILURE, count > 0, Words.count(count, noun), Words.compact(count) + " " + word);
    }

    private double paintRedeliveries(Box area) {
        double rate = frame.rate(queue, Metric.JOBS_REDELIVERED);
        String figure = Rates.text(rate) + "/s";
        return frame.total(queue, Metric.JOBS_REDELIVERED) == 0
                ? 0
                : paintRow(area, Symbol.RETRY, rate > 0, figure + " redelivered", figure + " again", figure);
    }

    private double paintRow(Box area, Symbol symbol, boolean active, String... wordings) {
        if (area.height() < ROW - 2) {
            return 0;
        }
        Box row = area.foot(ROW);
        pen.stamp(symbol.shape, row.x() + 6, row.centreY(), 11, active ? symbol.ink : ColorRole.WASTE);
        pen.label(
                row.withoutLeft(16),
                active ? FontStyle.SMALL_STRONG : FontStyle.SMALL,
                active ? symbol.ink : ColorRole.MUTED,
                wordings);
        return ROW;
    }

    private double paintConsumers(Box area) {
        if (area.height() < 2 * ROW + BAR) {
            return 0;
        }
        double busy = frame.total(queue, Metric.BUSY_CONSUMERS);
        boolean limited = Double.isFinite(facts.consumers());
        String count = Words.count(busy) + (limited ? " of " + Words.count(facts.consumers()) : "") + " busy";
        Box part = area.foot(ROW + BAR + 3);
        pen.label(
                part.top(ROW),
                FontStyle.SMALL,
                ColorRole.MUTED,
                "Consumers: " + count,
                count,
                Words.compact(busy) + " busy");
        Box bar = part.withoutTop(ROW).top(BAR);
        pen.tint(bar, 0, ColorRole.WASTE, 0.2);
        if (limited && busy > 0) {
            pen.fill(bar.left(bar.width() * Math.min(1, busy / facts.consumers())), 0, ColorRole.FIRST_TRY);
        }
        return part.height();
    }

    /** The pile is scaled to the highest backlog so far, so that it is seen to shrink as it drains. */
    private void paintBacklog(Box area) {
        double waiting = frame.total(queue, Metric.JOBS_WAITING);
        double highest = Arrays.stream(frame.history().series(row -> row.get(queue, Metric.JOBS_WAITING)))
                .reduce(waiting, Math::max);
        CellGrid grid = CellGrid.fitting(area, CELLS_WANTED, 11, 16);
        int cells = grid.cells();
        double each = cells == 0 || highest <= cells ? 1 : Ticks.top(highest) / cells;
        double overdue = frame.total(queue, Metric.JOBS_OVERDUE);
        for (int i = 0; i < cells; i++) {
            double size = i * each < waiting ? 0.8 * grid.cell() : 3;
            ColorRole ink =
                    i * each < overdue ? ColorRole.FAILURE : i * each < waiting ? ColorRole.FIRST_TRY : ColorRole.RULE;
            pen.fill(new Box(grid.x(i) - size / 2, grid.y(i) - size / 2, size, size), 0, ink);
        }
    }
}
