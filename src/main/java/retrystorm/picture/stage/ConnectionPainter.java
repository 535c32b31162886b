package retrystorm.picture.stage;

import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** Draws costly connections, on their links and in their services. */
final class ConnectionPainter {
    private static final double ROW = 19;
    private static final double BAR = 10;

    private ConnectionPainter() {}

    static boolean hasHandshakes(Frame frame, Owner service) {
        return frame.scenario().owners(Scope.CALLS).stream()
                .anyMatch(site ->
                        site.target().equals(service) && frame.call(site).hasHandshakes());
    }

    /** Draws the share of a service's work that goes on handshakes at the foot of its box, and returns the height that this took. */
    static double paintShare(Pen pen, Frame frame, Owner service, Box area) {
        double share = frame.total(service, Metric.HANDSHAKING);
        String percent = Words.percent(share);
        pen.label(
                area.foot(ROW + BAR + 1).top(ROW),
                share > 0.25 ? FontStyle.STRONG : FontStyle.SMALL,
                share > 0 ? ColorRole.HANDSHAKE : ColorRole.MUTED,
                "Handshakes are " + percent + " of its work",
                "Handshakes: " + percent,
                percent);
        pen.tint(area.foot(BAR), 3, ColorRole.WASTE, 0.2);
        pen.fill(area.foot(BAR).left(area.width() * share), Math.min(3, area.width() * share / 2), ColorRole.HANDSHAKE);
        return ROW + BAR + 5;
    }

    static void paintOpened(Pen pen, Frame frame, Owner site, Box row) {
        double opened = frame.rate(site, Metric.CONNECTIONS);
        String rate = Rates.text(opened);
        pen.label(
                row,
                FontStyle.SMALL_STRONG,
                opened >= 1 ? ColorRole.HANDSHAKE : ColorRole.MUTED,
                "New connections: " + rate + " a second",
                "New connections: " + rate + "/s",
                rate + "/s new",
                "");
    }
}
