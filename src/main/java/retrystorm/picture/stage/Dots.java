package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;

/** Draws the dots on links and behind balancers, and remembers the paths that they follow. */
final class Dots {
    static final double VANISHES_AT = 0.55;

    final Map<Owner, Lanes> lanes = new HashMap<>();
    final Map<Owner, BalancerFan> fans = new HashMap<>();

    private final List<Box> labels = new ArrayList<>();

    static MarkerShape[] stamps(Pen pen, double size) {
        return Arrays.stream(Traffic.Kind.values())
                .map(Symbol::of)
                .map(symbol -> pen.stampOf(symbol.shape, size, symbol.ink))
                .toArray(MarkerShape[]::new);
    }

    /** Draws some links, and remembers their lanes for the dots. */
    void paintLinks(Pen pen, Frame frame, List<LinkGeometry> links, @Nullable Owner selected) {
        Map<Owner, Double> sent = perSecond(frame, Traffic.Leg.LINK, Traffic.Leg.REFRESH);
        Map<Owner, Double> asked = perSecond(frame, Traffic.Leg.LINK, Traffic.Leg.HIT, Traffic.Leg.SHARED);
        labels.clear();
        for (LinkGeometry link : links) {
            LinkPainter painter = new LinkPainter(pen, frame, link);
            lanes.put(
                    link.owner(),
                    painter.paint(
                            asked.getOrDefault(link.owner(), 0.0),
                            sent.getOrDefault(link.owner(), 0.0),
                            !link.isOverflow() && link.owner().equals(selected)));
            painter.labels.stream()
                    .filter(box -> box.width() > 0 && box.height() > 0)
                    .forEach(box -> labels.add(box.inset(-Lanes.DOT / 2, -Lanes.DOT / 2)));
        }
        // Horizontal lanes never cross a label.
        if (links.stream().allMatch(link -> link.ports().size() == 2 && link.slope() < 1)) {
            labels.clear();
        }
    }

    /** Draws a box in full, and remembers its balancer's paths for the dots. */
    void paintBox(Pen pen, Frame frame, Owner owner, Box box, boolean selected) {
        fans.remove(owner);
        if (owner.scope() == Scope.CLIENTS) {
            ClientsPainter.paint(pen, frame, owner, box, selected);
        } else if (owner.isQueue()) {
            new QueuePainter(pen, frame, owner).paint(box, selected);
        } else {
            new ServicePainter(pen, frame, owner).paint(box, selected).ifPresent(fan -> fans.put(owner, fan));
        }
    }

    void paint(Pen pen, Frame frame, boolean moving) {
        MarkerShape[] stamps = stamps(pen, frame.traffic().dots().size() < 12 ? 1.5 * Lanes.DOT : Lanes.DOT);
        MarkerShape[] small = stamps(pen, BalancerFan.DOT);
        each(
                frame,
                moving,
                (dot, kind, x, y) -> pen.surface()
                        .stamp((dot.leg() == Traffic.Leg.BALANCED ? small : stamps)[kind.ordinal()], x, y));
    }

    /** Visits every visible dot. Those beneath a label are left out. */
    void each(Frame frame, boolean moving, DotPath.Spot spot) {
        DotPath.Spot clear = labels.isEmpty()
                ? spot
                : (dot, kind, x, y) -> {
                    if (labels.stream().noneMatch(label -> label.contains(x, y))) {
                        spot.at(dot, kind, x, y);
                    }
                };
        for (Traffic.Dot dot : frame.traffic().dots()) {
            double travelled = dot.travelled(frame.now(), frame.traffic().crossing());
            DotPath way = dot.leg() == Traffic.Leg.BALANCED ? fans.get(dot.link()) : lanes.get(dot.link());
            if (way != null && travelled <= (dot.vanishes() ? VANISHES_AT : 1)) {
                way.place(dot, travelled, moving, clear);
            }
        }
    }

    private static Map<Owner, Double> perSecond(Frame frame, Traffic.Leg... legs) {
        Traffic traffic = frame.traffic();
        double each = traffic.perDot() / Math.max(0.1, Time.seconds(traffic.crossing()));
        List<Traffic.Leg> counted = List.of(legs);
        return traffic.dots().stream()
                .filter(dot -> !dot.kind().isReply() && counted.contains(dot.leg()))
                .collect(Collectors.toMap(Traffic.Dot::link, dot -> each, Double::sum));
    }
}
