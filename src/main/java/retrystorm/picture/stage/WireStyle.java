package retrystorm.picture.stage;

import org.apache.commons.math3.util.FastMath;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** How a wire is drawn: its width shows its rate of attempts, and its colour what became of them. */
record WireStyle(Kind kind, double perSecond) {
    /** In the order in which they are drawn, so that trouble lies on top. */
    enum Kind {
        IDLE(ColorRole.EDGE, "idle"),
        CALM(ColorRole.FIRST_TRY, "first tries"),
        FAILOVER(ColorRole.ACCENT, "failing over"),
        CUT(ColorRole.BLOCKED, "calls refused"),
        FAILING(ColorRole.FAILURE, "failing"),
        RETRYING(ColorRole.RETRY, "retrying");

        final String label;
        private final ColorRole ink;

        Kind(ColorRole ink, String label) {
            this.ink = ink;

            this.label = label;
        }

        int colour(Palette palette) {
            return palette.line(ink);
        }

        boolean isTrouble() {
            return compareTo(CALM) > 0;
        }
    }

    static final WireStyle NONE = new WireStyle(Kind.IDLE, 0);

    /** Of the attempts, the share that must be retries, or fail, to colour a wire. */
    private static final double NOTABLE = 0.1;

    private static final double FAINT = 0.5;

    /** @param link a call site, or a service for its overflow */
    static WireStyle of(Frame frame, Owner link) {
        if (link.scope() == Scope.SERVICES) {
            double forwarded = frame.rate(link, Metric.FORWARDED);
            return new WireStyle(forwarded > 0 ? Kind.CALM : Kind.IDLE, forwarded);
        }
        double attempts = frame.rate(link, Metric.ATTEMPTS);
        double failures = frame.rate(link, Metric.FAILED_TIMEOUT)
                + frame.rate(link, Metric.FAILED_ERROR)
                + frame.rate(link, Metric.FAILED_REJECTED)
                + frame.rate(link, Metric.FAILED_INVALID);
        double refused = GuardPainter.refusals(frame, link)
                .mapToDouble(metric -> frame.rate(link, metric))
                .sum();
        if (frame.total(link, Metric.BREAKERS_OPEN) > 0 || refused > NOTABLE * attempts) {
            return new WireStyle(Kind.CUT, attempts);
        }
        Owner queue = Owner.queue(link.name());
        double redelivered =
                frame.scenario().settings().containsKey(queue) ? frame.rate(queue, Metric.JOBS_REDELIVERED) : 0;
        if (attempts > 0 && frame.rate(link, Metric.RETRIES) + redelivered > NOTABLE * attempts) {
            return new WireStyle(Kind.RETRYING, attempts);
        }
        if (frame.call(link).isFailover() && attempts > 0 && failures <= NOTABLE * attempts) {
            return new WireStyle(Kind.FAILOVER, attempts);
        }
        return new WireStyle(
                failures > NOTABLE * attempts ? Kind.FAILING : attempts > 0 ? Kind.CALM : Kind.IDLE, attempts);
    }

    /** It is wider for each tenfold rise in attempts, up to the gap between tiles. A faint wire is thin and pale. */
    void draw(Pen pen, Wire wire, boolean faint) {
        double width =
                faint ? 1 : Math.min(Column.GAP, (kind.isTrouble() ? 1.5 : 0.8) + 0.6 * FastMath.log10(1 + perSecond));
        int colour = faint
                ? pen.palette().tint(kind.isTrouble() ? kind.ink : ColorRole.EDGE, FAINT)
                : kind.colour(pen.palette());
        wire.draw(pen, colour, width, kind.isTrouble() && kind != Kind.RETRYING);
        wire.drawArrowhead(pen, colour, 3.5 + 1.5 * width);
    }
}
