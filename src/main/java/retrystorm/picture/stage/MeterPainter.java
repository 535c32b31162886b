package retrystorm.picture.stage;

import java.util.Comparator;
import java.util.List;
import retrystorm.metrics.Metric;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.policy.Thrashing;
import retrystorm.run.Frame;
import retrystorm.run.ServiceFacts;
import retrystorm.scenario.Owner;

/** Draws the meters at the foot of a service's box: how full it is if it can thrash, and the tokens of its rate limit. */
final class MeterPainter {
    private static final double ROW = 19;
    private static final double BAR = 12;
    private static final double GAP = 3;
    /** The height that the queue and the workers keep. */
    private static final double MIN_LEFT = 38;

    private static final double ROOMY = 100;
    private static final int MAX_BUCKETS = 3;
    /** Where on its bar a service begins to thrash. */
    private static final double THRESHOLD_AT = 0.3;

    private final Pen pen;
    private final Frame frame;
    private final Owner service;
    private final ServiceFacts facts;
    private final Snapshot.ServiceState inside;

    MeterPainter(Pen pen, Frame frame, Owner service) {
        this.pen = pen;
        this.frame = frame;
        this.service = service;
        facts = frame.service(service);
        inside = frame.snapshot().service(service);
    }

    /** Returns the room that is left above them. */
    Box paint(Box area) {
        Box rest = facts.thrashing().isPossible() ? paintThrashing(area) : area;
        return inside.buckets().isEmpty() ? rest : paintRateLimit(rest);
    }

    private Box paintThrashing(Box area) {
        if (area.height() < MIN_LEFT + BAR + GAP) {
            return area;
        }
        Thrashing thrashing = facts.thrashing();
        int held = inside.replicas().stream()
                .mapToInt(Snapshot.ReplicaState::held)
                .max()
                .orElse(0);
        double slowdown = frame.total(service, Metric.THRASHING);
        Box bar = area.foot(BAR);
        double threshold = THRESHOLD_AT * bar.width();
        pen.tint(bar, 0, ColorRole.WASTE, 0.2);
        pen.fill(bar.left(threshold * Math.min(1, held / thrashing.threshold())), 0, ColorRole.FIRST_TRY);
        pen.fill(
                bar.withoutLeft(threshold)
                        .left((bar.width() - threshold) * (slowdown - 1) / (thrashing.maxSlowdown() - 1)),
                0,
                ColorRole.FAILURE);
        pen.line(bar.x() + threshold, bar.y() - 1, bar.x() + threshold, bar.bottom() + 2, ColorRole.TEXT, 2);
        Box rest = area.withoutFoot(BAR + 1);
        if (rest.height() < MIN_LEFT + ROW) {
            return rest.withoutFoot(GAP);
        }
        String holds = (facts.fleet() ? "The fullest holds " : "Holds ") + Words.count(held);
        if (slowdown > 1) {
            String times = Words.times(slowdown);
            pen.label(
                    rest.foot(ROW),
                    FontStyle.SMALL_STRONG,
                    ColorRole.FAILURE,
                    holds + ", so work takes " + times + " as long",
                    "Work takes " + times + " as long",
                    times + " as long",
                    times);
        } else {
            String above = Words.count(thrashing.threshold());
            pen.label(
                    rest.foot(ROW),
                    FontStyle.SMALL,
                    ColorRole.MUTED,
                    holds + ", and slows down above " + above,
                    "Slows above " + above,
                    "");
        }
        return rest.withoutFoot(ROW + GAP);
    }

    private Box paintRateLimit(Box area) {
        if (area.height() < MIN_LEFT + ROW) {
            return area;
        }
        int room = (int) Math.max(
                area.height() < MIN_LEFT + 2 * ROW ? 0 : 1, Math.min(MAX_BUCKETS, (area.height() - 3 * ROW) / ROW));
        List<Snapshot.Bucket> shown = inside.buckets().size() <= room
                ? inside.buckets()
                : inside.buckets().stream()
                        .sorted(Comparator.comparingDouble(Snapshot.Bucket::tokens))
                        .limit(room)
                        .toList();
        double height = area.height() > ROOMY + shown.size() * ROW ? ROW : ROW - GAP;
        Box rows = area.foot(shown.size() * height);
        double names = shown.stream()
                .mapToDouble(bucket -> pen.width(label(bucket), FontStyle.SMALL) + 8)
                .max()
                .orElse(0);
        for (int i = 0; i < shown.size(); i++) {
            Box row = rows.row(i, shown.size(), 0);
            Box name = row.left(Math.min(names, 0.45 * row.width()));
            pen.label(name, FontStyle.SMALL, ColorRole.MUTED, label(shown.get(i)));
            paintTokens(row.withoutLeft(name.width()).inset(0, 2), shown.get(i).tokens());
        }
        Box rest = area.withoutFoot(rows.height());
        String rate = Rates.text(facts.rateLimit()) + "/s"
                + (inside.buckets().get(0).caller().isEmpty() ? "" : " each");
        double refused = frame.rate(service, Metric.RATE_LIMITED);
        if (refused > 0) {
            String refuses = " refuses " + Rates.text(refused) + "/s";
            pen.label(
                    rest.foot(ROW),
                    FontStyle.SMALL_STRONG,
                    ColorRole.FAILURE,
                    "Rate limit (" + rate + ")" + refuses,
                    "Rate limit" + refuses,
                    "Limit" + refuses,
                    "Over limit");
        } else {
            pen.label(rest.foot(ROW), FontStyle.SMALL, ColorRole.MUTED, "Rate limit " + rate, "Limit " + rate, rate);
        }
        return rest.withoutFoot(ROW + GAP);
    }

    private static String label(Snapshot.Bucket bucket) {
        return bucket.caller().isEmpty() ? "tokens" : bucket.caller();
    }

    /** Each token is a disc where there is room for them all. Otherwise they are a bar. */
    private void paintTokens(Box bucket, double tokens) {
        // A drained bucket gains a token now and then, which must not make its outline flicker.
        boolean drained = tokens < 2 && frame.rate(service, Metric.RATE_LIMITED) > 0;
        double radius = bucket.height() / 2;
        pen.tint(bucket, radius, drained ? ColorRole.FAILURE : ColorRole.WASTE, 0.2);
        Box inner = bucket.inset(3, 2);
        double pitch = inner.width() / facts.burst();
        if (pitch >= 7) {
            for (int i = 0; i + 1 <= tokens; i++) {
                pen.stamp(
                        MarkerShape.Shape.DISC,
                        inner.x() + (i + 0.5) * pitch,
                        inner.centreY(),
                        Math.floor(Math.min(pitch - 1, inner.height())),
                        ColorRole.SUCCESS);
            }
        } else {
            pen.fill(inner.left(pitch * tokens), Math.min(radius - 2, pitch * tokens / 2), ColorRole.SUCCESS);
        }
        pen.outline(bucket, radius, drained ? ColorRole.FAILURE : ColorRole.EDGE, drained ? 2 : 1);
    }
}
