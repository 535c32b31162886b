package retrystorm.picture.stage;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.picture.draw.Box;
import retrystorm.run.Traffic;

/**
 * A link's lanes for requests and for replies. Each has an offset below the link's centre line, and a greatest width.
 *
 * @param flow from 0 to 1: how much of their room the lanes take
 * @param flowBeyond the same beyond the cache
 */
record Lanes(
        LinkGeometry link,
        double requests,
        double requestRoom,
        double replies,
        double replyRoom,
        double flow,
        double flowBeyond,
        @Nullable Box cache,
        int fanOut)
        implements DotPath {
    static final double DOT = 9;

    private static final double THINNEST = 14;
    private static final double LEAD = 0.035;
    private static final int MAX_SIDE_BY_SIDE = 24;

    double width(double x, boolean reply) {
        double room = reply ? replyRoom : requestRoom;
        return Math.min(room, THINNEST + (room - THINNEST) * (cache != null && x > cache.x() ? flowBeyond : flow));
    }

    @Override
    public void place(Traffic.Dot dot, double travelled, boolean moving, Spot spot) {
        long scatter = KeyedRandom.derive(dot.scatter(), dot.kind().ordinal());
        // The calls of a small fan-out travel side by side.
        double along = DotPath.along(travelled, moving, scatter, fanOut > 1 && fanOut <= MAX_SIDE_BY_SIDE ? 0 : LEAD);
        double across =
                fanOut > 1 && dot.place() < fanOut ? (double) dot.place() / (fanOut - 1) : KeyedRandom.uniform(scatter);
        double start = link.left() + DOT / 2;
        double length = link.right() - link.left() - DOT;
        Traffic.Kind kind = dot.kind();
        double x = start + length * (kind.isReply() ? 1 - along : along);
        if (cache == null) {
            if (dot.leg() != Traffic.Leg.HIT && dot.leg() != Traffic.Leg.SHARED) {
                spot.at(dot, kind, x, y(x, kind.isReply(), across));
            }
            return;
        }
        double near = cache.x() - DOT / 2;
        double far = cache.right() + DOT / 2;
        if (dot.leg() == Traffic.Leg.HIT && x > near) {
            x = 2 * near - x;
            kind = Traffic.Kind.SUCCESS;
        } else if (dot.leg() == Traffic.Leg.REFRESH && !kind.isReply()) {
            x += far - start;
        }
        boolean before = x >= start && x <= near && dot.leg() != Traffic.Leg.REFRESH;
        boolean beyond = x >= far && x <= start + length && dot.leg() != Traffic.Leg.SHARED;
        if (before || beyond) {
            spot.at(dot, kind, x, y(x, kind.isReply(), across));
        }
    }

    /** @param across from 0 to 1 */
    private double y(double x, boolean reply, double across) {
        double free = Math.max(0, width(x, reply) - DOT - 2);
        return link.centreAt(x) + (reply ? replies : requests) + (across - 0.5) * free;
    }
}
