package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import retrystorm.guard.GuardStatus;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.policy.Breaker;
import retrystorm.run.Frame;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;

/** Draws a row for each of a call site's guards, hedges, parallel calls and connections. It also names a service's guards. */
final class GuardPainter {
    static final double ROW = 23;

    private static final double TILE = 27;

    /** A service's badge and queue already show these. */
    private static final List<Guard> SHOWN_ELSEWHERE = List.of(Guard.GATE, Guard.QUEUE_LIMIT, Guard.ADAPTIVE_LIMIT);

    private final Pen pen;
    private final Frame frame;
    private final Owner site;

    GuardPainter(Pen pen, Frame frame, Owner site) {
        this.pen = pen;
        this.frame = frame;
        this.site = site;
    }

    static boolean hedges(Frame frame, Owner site) {
        return frame.call(site).hedges() || frame.total(site, Metric.HEDGES) > 0;
    }

    /** The metrics of a call site's active guards that keep attempts from being sent. */
    static Stream<Metric> refusals(Frame frame, Owner site) {
        return frame.snapshot().site(site).guards().keySet().stream()
                .filter(guard -> guard.position() == Guard.Position.SENDING)
                .map(Metric::refusalsOf);
    }

    /** Names a service's guards at the foot of its box, and returns the height that this took. */
    static double paintNames(Pen pen, Box area, Snapshot.ServiceState service) {
        String names = service.guards().stream()
                .filter(guard -> !SHOWN_ELSEWHERE.contains(guard))
                .map(Guard::label)
                .collect(Collectors.joining(", "));
        if (names.isEmpty()) {
            return 0;
        }
        pen.label(area.foot(ROW - 4), FontStyle.SMALL_STRONG, ColorRole.ACCENT, names + " on", names, "");
        return ROW - 4;
    }

    int rows() {
        return parts().size();
    }

    /** Draws the first so many rows. */
    void paint(Box area, int rows) {
        List<Consumer<Box>> parts = parts();
        for (int i = 0; i < rows; i++) {
            parts.get(i).accept(area.withoutTop(i * ROW).top(ROW).withoutFoot(4));
        }
    }

    private List<Consumer<Box>> parts() {
        List<Consumer<Box>> parts = new ArrayList<>();
        // The guard that is asked last is drawn first, so that a breaker is the last to lose its room.
        frame.snapshot().site(site).guards().forEach((guard, status) -> {
            if (status instanceof GuardStatus.Breakers breakers) {
                parts.add(0, row -> paintBreakers(row, breakers));
            } else if (status instanceof GuardStatus.Tokens tokens) {
                parts.add(0, row -> paintTokens(row, guard.label(), tokens));
            } else if (guard.learnsFromFailures() || frame.total(site, Metric.refusalsOf(guard)) > 0) {
                parts.add(0, row -> paintRefusals(row, guard, status));
            }
        });

        if (frame.call(site).hasHandshakes()) {
            parts.add(this::paintConnections);
        }
        if (hedges(frame, site)) {
            parts.add(this::paintHedges);
        }
        if (frame.call(site).fanOut() > 1 || isParallel()) {
            parts.add(this::paintParallel);
        }
        return parts;
    }

    /** Whether it starts together with the call before it or the one after it. */
    private boolean isParallel() {
        return frame.scenario().callsFrom(site).stream()
                .dropWhile(other -> !other.equals(site))
                .limit(2)
                .anyMatch(other -> frame.call(other).startsWithPrevious());
    }

    private void paintParallel(Box row) {
        String calls = Words.count(frame.call(site).fanOut());
        if (frame.call(site).fanOut() == 1) {
            pen.label(row, FontStyle.SMALL_STRONG, ColorRole.ACCENT, "In parallel", "Parallel", "");
        } else {
            String many = calls + " calls at once";
            pen.label(
                    row,
                    FontStyle.SMALL_STRONG,
                    ColorRole.ACCENT,
                    many + ", all needed",
                    many,
                    calls + " at once",
                    "×" + calls);
        }
    }

    private void paintConnections(Box row) {
        String rate = Rates.of(frame, site, Metric.CONNECTIONS);
        ColorRole ink = frame.rate(site, Metric.CONNECTIONS) >= 1 ? ColorRole.HANDSHAKE : ColorRole.MUTED;
        String named = "New connections: " + rate;
        pen.label(row, FontStyle.SMALL_STRONG, ink, named + " a second", named + "/s", rate + "/s new", "");
    }

    private void paintHedges(Box row) {
        String rate = Rates.of(frame, site, Metric.HEDGES);
        Symbol.HEDGE.draw(pen, row.x() + 6, row.centreY(), 10);
        pen.label(
                row.withoutLeft(16),
                FontStyle.SMALL_STRONG,
                ColorRole.TEXT,
                "Hedges: " + rate + " a second",
                "Hedges " + rate + "/s",
                rate + "/s");
    }

    private void paintRefusals(Box row, Guard guard, GuardStatus status) {
        double refused = frame.rate(site, Metric.refusalsOf(guard));
        double asked = status == GuardStatus.Refusing.CALLS
                ? frame.rate(site, Metric.CALLS)
                : refused + frame.rate(site, Metric.ATTEMPTS);
        double share = refused == 0 ? 0 : Math.min(1, refused / asked);
        String percent = Words.percent(share);
        double words = row.width() > 200 ? 162 : row.width();
        pen.label(
                row.left(words),
                FontStyle.SMALL_STRONG,
                share > 0 ? ColorRole.BLOCKED : ColorRole.MUTED,
                guard.label() + " refuses " + percent,
                guard.label() + " " + percent,
                percent + " refused",
                percent);
        if (words < row.width()) {
            paintGauge(row.withoutLeft(words), share, ColorRole.BLOCKED);
        }
    }

    private void paintBreakers(Box row, GuardStatus.Breakers breakers) {
        List<GuardStatus.ClientBreaker> clients = breakers.first();
        int shown = (int) Math.max(1, Math.min(clients.size(), (row.width() - 130) / TILE));
        int open = breakers.open();
        int halfOpen = breakers.halfOpen();
        String state = open > 0 ? "open" : halfOpen > 0 ? "half-open" : "closed";
        String counted = clients.size() == 1 || open + halfOpen == 0
                ? state
                : Words.count(open > 0 ? open : halfOpen) + " " + state;
        Box tiles = row.withoutLeft(row.width() - shown * TILE + 3);
        pen.label(
                Box.between(row.x(), row.y(), tiles.x() - 3, row.bottom()),
                FontStyle.SMALL_STRONG,
                open > 0 ? ColorRole.FAILURE : halfOpen > 0 ? ColorRole.RETRY : ColorRole.SUCCESS,
                (clients.size() == 1 ? "Breaker " : open + halfOpen == 0 ? "Breakers " : "Breakers: ") + counted,
                counted,
                "");
        for (int i = 0; i < shown; i++) {
            paintBreaker(tiles.withoutLeft(i * TILE).left(TILE - 3), clients.get(i), breakers.probes());
        }
    }

    private void paintBreaker(Box tile, GuardStatus.ClientBreaker breaker, int probes) {
        ColorRole ink = switch (breaker.state()) {
            case CLOSED -> ColorRole.SUCCESS;
            case OPEN -> ColorRole.FAILURE;
            case HALF_OPEN -> ColorRole.RETRY;
        };
        pen.tint(tile, 4, ink, Palette.TINT);
        pen.outline(tile, 4, ink, breaker.state() == Breaker.State.CLOSED ? 1 : 1.8);
        if (breaker.state() == Breaker.State.CLOSED) {
            pen.line(tile.x() + 6, tile.centreY(), tile.right() - 6, tile.centreY(), ink, 2.5);
            return;
        }
        String text = breaker.state() == Breaker.State.OPEN
                ? Words.count(Math.ceil(breaker.cooldown())) + "s"
                : breaker.probesSent() + "/" + Words.count(probes);
        pen.textCentred(
                pen.fit(tile.width(), FontStyle.TINY, text, ""), tile.centreX(), tile.centreY(), FontStyle.TINY, ink);
    }

    private void paintTokens(Box row, String label, GuardStatus.Tokens tokens) {
        double words = row.width() > 170 ? 130 : row.width() / 2;
        String left = Words.amount(tokens.left());
        pen.label(
                row.left(words),
                FontStyle.SMALL_STRONG,
                tokens.exhausted() ? ColorRole.FAILURE : ColorRole.TEXT,
                label + ": " + left + " tokens",
                label + " " + left,
                left);
        paintGauge(row.withoutLeft(words), Math.min(1, tokens.left() / Math.max(1, tokens.full())), ColorRole.RETRY);
    }

    private void paintGauge(Box row, double share, ColorRole ink) {
        Box gauge = row.inset(0, 4);
        pen.fill(gauge, 4, ColorRole.WELL);
        pen.fill(gauge.left(gauge.width() * share), Math.min(4, gauge.width() * share / 2), ink);
        pen.outline(gauge, 4, ColorRole.EDGE, 1);
    }
}
