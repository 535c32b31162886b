package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Draws all of a link but its dots: its lanes, its count of attempts, its guards, and the calls that are waiting. */
final class LinkPainter {
    private static final double ROW = 19;
    private static final double WIDE = 190;
    private static final double RATE_AT_FULL_WIDTH = 1500;

    private static final double MOSTLY_ARRIVES = 0.9;

    private final Pen pen;
    private final Frame frame;
    private final LinkGeometry link;
    private final Owner site;

    /** The areas that hold text, known after {@link #paint}. */
    final List<Box> labels = new ArrayList<>();

    LinkPainter(Pen pen, Frame frame, LinkGeometry link) {
        this.pen = pen;
        this.frame = frame;
        this.link = link;
        site = link.owner();
    }

    /**
     * @param asked the requests a second that set out along it
     * @param sent those that go on beyond its cache, which is all of them if it has none
     */
    Lanes paint(double asked, double sent, boolean selected) {
        Box room = link.room();

        Box rest = room.inset(room.width() > WIDE ? 12 : 5, 0).withoutTop(room.height() > 150 ? 4 : 0);
        Box heading = rest.top(room.height() >= 40 ? ROW : 0);
        rest = rest.withoutTop(heading.height());
        Box waitingArea = rest.foot(waitingCallsHeight(rest));
        rest = rest.withoutFoot(waitingArea.height());
        int guardRows = link.isOverflow()
                ? 0
                : (int) Math.min(
                        new GuardPainter(pen, frame, site).rows(), Math.max(0, rest.height() - 28) / GuardPainter.ROW);
        Box guards = rest.foot(guardRows * GuardPainter.ROW);
        rest = rest.withoutFoot(guards.height()).inset(0, 2);
        double requestRoom = Math.min(110, rest.height() * (link.isOverflow() ? 1 : 0.62));
        double replyRoom = link.isOverflow() ? 0 : Math.min(60, rest.height() - requestRoom - 2);
        double top = rest.centreY() - (requestRoom + replyRoom + 2) / 2 - room.centreY();
        Box cache = link.isOverflow() || !frame.call(site).hasCache()
                ? null
                : rest.inset((rest.width() - Math.min(124, 0.38 * room.width())) / 2, 0);
        Lanes lanes = new Lanes(
                link,
                top + requestRoom / 2,
                requestRoom,
                top + requestRoom + 2 + replyRoom / 2,
                replyRoom,
                flow(asked),
                flow(sent),
                cache,
                link.isOverflow() ? 1 : frame.call(site).fanOut());
        if (cache == null) {
            paintLanes(lanes, link.left(), link.right());
        } else {
            paintLanes(lanes, link.left(), cache.x());
            paintLanes(lanes, cache.right(), link.right());
            CachePainter.paint(pen, frame, site, cache);
        }
        if (!link.isOverflow()) {
            new GuardPainter(pen, frame, site).paint(guards, guardRows);
        }
        if (heading.height() > 0) {
            paintAttemptCount(heading);
        }
        if (waitingArea.height() > 0) {
            paintWaitingCalls(waitingArea);
        }
        labels.addAll(List.of(guards, waitingArea));
        if (selected) {
            pen.outline(room.inset(3.5, 0), 7, ColorRole.ACCENT, 2.5);
        }
        return lanes;
    }

    private double waitingCallsHeight(Box rest) {
        if (link.isOverflow() || rest.height() < 60) {
            return 0;
        }
        boolean waits =
                frame.call(site).backsOff() || frame.call(site).hasPool() || frame.total(site, Metric.WAITING) > 0;
        return !waits ? 0 : rest.height() < 150 ? ROW + 3 : Math.min(110, Math.max(64, 0.3 * rest.height()));
    }

    private static double flow(double perSecond) {
        return Math.min(1, Math.log1p(perSecond) / Math.log(RATE_AT_FULL_WIDTH));
    }

    private void paintLanes(Lanes lanes, double from, double to) {
        paintLane(from, to, lanes.requests(), lanes.width(from, false), 1);
        if (!link.isOverflow()) {
            paintLane(from, to, lanes.replies(), lanes.width(from, true), -1);
        }
    }

    private void paintLane(double from, double to, double offset, double width, int direction) {
        int points = link.ports().size() == 2 && link.slope() < 1
                ? 2
                : 12 * link.ports().size();
        double[] xs = new double[2 * points];
        double[] ys = new double[2 * points];
        for (int i = 0; i < points; i++) {
            double x = from + (to - from) * i / (points - 1);
            xs[i] = x;
            ys[i] = link.centreAt(x) + offset - width / 2;
            xs[2 * points - 1 - i] = x;
            ys[2 * points - 1 - i] = ys[i] + width;
        }
        if (points == 2) {
            pen.fill(Box.between(xs[0], ys[0], xs[1], ys[2]), 0, ColorRole.WELL);
        } else {
            pen.surface().path(xs, ys, pen.palette().fill(ColorRole.WELL), Surface.FILL, false);
        }
        if (direction > 0 && !link.isOverflow() && frame.call(site).isFailover()) {
            int edge = pen.palette().fill(frame.rate(site, Metric.CALLS) > 0 ? ColorRole.ACCENT : ColorRole.EDGE);
            for (int side = 0; side < 2 * points; side += points) {
                double[] along = Arrays.copyOfRange(xs, side, side + points);
                pen.surface().path(along, Arrays.copyOfRange(ys, side, side + points), edge, 2, true);
            }
        }
        double tip = direction > 0 ? to - 6 : from + 6;
        double y = link.centreAt(tip) + offset;
        double[] arrow = {tip - 4 * direction, tip, tip - 4 * direction};
        pen.surface().path(arrow, new double[] {y - 4, y, y + 4}, pen.palette().fill(ColorRole.EDGE), 1.5, false);
    }

    private void paintAttemptCount(Box row) {
        if (link.isOverflow()) {
            String count = Words.count(frame.total(site, Metric.FORWARDED));
            write(
                    row,
                    0,
                    FontStyle.SMALL,
                    ColorRole.MUTED,
                    "overflow: " + count + " forwarded",
                    "overflow " + count,
                    count);
            return;
        }
        double attempts = frame.total(site, Metric.ATTEMPTS);
        String brief = Words.compact(attempts);
        if (row.width() < WIDE / 2) {
            write(row, 0.5, FontStyle.TITLE, ColorRole.TEXT, Words.count(attempts), brief);
            return;
        }
        String prefix = site.name().equals(site.callee()) ? "to itself: " : "";
        Box left = frame.call(site).isFailover()
                ? paintFailover(row.left(0.7 * row.width()))
                : write(
                        row,
                        0,
                        FontStyle.STRONG,
                        ColorRole.TEXT,
                        prefix + Words.count(attempts, "attempt"),
                        prefix + brief + " attempts",
                        brief);
        // There is no rate until a second has gone by.
        if (frame.now() >= Time.SECOND) {
            paintRate(row.withoutLeft(left.width() + 10));
        }
    }

    /** The only link into a service shows what arrives there, since that is the load that the sentence quotes. */
    private void paintRate(Box row) {
        double sent = frame.rate(site, Metric.ATTEMPTS);
        double rate = isOnlyWayIn() ? frame.arrivals(site.target()) : sent;
        double retransmissions = frame.total(site, Metric.RETRANSMISSIONS);
        String fully = Rates.text(rate)
                + (rate < MOSTLY_ARRIVES * sent ? " a second arrive" : " a second")
                + (retransmissions > 0 ? ", " + Words.count(retransmissions) + " resent" : "");
        write(row, 1, FontStyle.SMALL, ColorRole.MUTED, fully, Rates.text(rate) + "/s", "");
    }

    private boolean isOnlyWayIn() {
        Scenario scenario = frame.scenario();
        return !site.callsQueue()
                && scenario.owners(Scope.CALLS).stream()
                        .noneMatch(
                                other -> !other.equals(site) && other.target().equals(site.target()))
                && scenario.owners(Scope.SERVICES).stream()
                        .noneMatch(other -> scenario.overflowOf(other).equals(Optional.of(site.target())));
    }

    /** Draws a badge, which lights up while calls fail over, and returns its place. */
    private Box paintFailover(Box row) {
        String first = frame.scenario().callBefore(site).callee();
        boolean inUse = frame.rate(site, Metric.CALLS) > 0;
        String words = inUse
                ? pen.fit(row.width() - 12, FontStyle.STRONG, "Failing over from " + first, "Failing over", "Failover")
                : pen.fit(row.width() - 12, FontStyle.STRONG, "Failover, if " + first + " fails", "Failover");
        Box badge = reserve(row.left(Math.min(row.width(), pen.width(words, FontStyle.STRONG) + 12)));
        if (inUse) {
            pen.pill(badge, words, FontStyle.STRONG, ColorRole.ACCENT);
        } else {
            pen.fill(badge, 6, ColorRole.WELL);
            pen.textCentred(words, badge.centreX(), badge.centreY(), FontStyle.STRONG, ColorRole.MUTED);
        }
        return badge;
    }

    /**
     * Writes the first wording that fits, and returns its place.
     *
     * @param align from 0 at the left of the row to 1 at the right
     */
    private Box write(Box row, double align, FontStyle face, ColorRole ink, String... wordings) {
        String text = pen.fit(row.width(), face, wordings);
        double width = pen.width(text, face);
        Box place = reserve(row.withoutLeft(align * (row.width() - width)).left(width));
        pen.text(text, place.x(), place.centreY(), face, ink);
        return place;
    }

    /** Moves a label up or down with a sloping link, so that it stays above the lanes, and keeps dots off it. */
    private Box reserve(Box label) {
        // A cache stays at the middle height of its link, where a label that had moved could meet it.
        boolean hasCaches = frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(one -> frame.call(one).hasCache());
        double shift =
                hasCaches ? 0 : link.centreAt(label.centreX()) - link.room().centreY();
        Box moved = label.withoutTop(shift).top(label.height());
        labels.add(moved);
        return moved;
    }

    private void paintWaitingCalls(Box panel) {
        double waiting = frame.total(site, Metric.WAITING);
        double pooled = frame.total(site, Metric.POOLED);
        boolean pool = pooled > waiting || (waiting == 0 && frame.call(site).hasPool());
        ColorRole ink = pool ? ColorRole.BLOCKED : ColorRole.RETRY;
        String count = Words.count(pool ? pooled : waiting);
        pen.tint(panel, 7, waiting + pooled > 0 ? ink : ColorRole.WASTE, waiting + pooled > 0 ? Palette.TINT : 0.06);
        Box row = panel.inset(panel.width() > WIDE ? 9 : 3, 2).top(ROW);
        String what = pool ? "Waiting for the pool: " : "Waiting to retry: ";
        double end = pen.label(
                row,
                FontStyle.SMALL_STRONG,
                waiting + pooled > 0 ? ColorRole.TEXT : ColorRole.MUTED,
                what + count,
                "Waiting: " + count,
                count + " wait",
                count);
        Box field = panel.inset(panel.width() > WIDE ? 8 : 2, 3).withoutTop(ROW);
        Snapshot.CallSiteState callers = frame.snapshot().site(site);
        if (field.height() < 12) {
            return;
        }
        if (pool) {
            CellGrid grid = CellGrid.fitting(field, (int) Math.min(pooled, 120), 14, 14);
            IntStream.range(0, (int) Math.min(pooled, grid.cells()))
                    .forEach(i -> pen.stamp(MarkerShape.Shape.DISC, grid.x(i), grid.y(i), 9, ColorRole.BLOCKED));
        } else if (waiting > 0) {
            List<Double> countdowns = callers.countdowns();
            CellGrid grid = CellGrid.fitting(field, 40, 16, 26);
            int shown = Math.min(countdowns.size(), grid.cells());
            for (int i = 0; i < shown; i++) {
                pen.ring(
                        grid.x(i),
                        grid.y(i),
                        grid.cell() - 2.5,
                        countdowns.get(i * countdowns.size() / shown),
                        ColorRole.RETRY);
            }
            double each = Math.rint(callers.perCountdown() * (double) countdowns.size() / shown);
            String key = each == 1 ? "each ring is a countdown" : "one countdown ring per " + Words.count(each);
            String brief = each == 1 ? "" : "1 ring = " + Words.count(each);
            pen.labelRight(row.withoutLeft(end + 10 - row.x()), FontStyle.SMALL, ColorRole.MUTED, key, brief, "");
        }
    }
}
