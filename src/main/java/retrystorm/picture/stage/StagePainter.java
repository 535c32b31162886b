package retrystorm.picture.stage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.run.Frame;
import retrystorm.run.Traffic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Draws a system in full, in two layers: what changes slowly, and the dots, which move on every frame. */
final class StagePainter implements Drawing {
    /** The largest text size that still fits its rows. */
    static final double TALLEST_TEXT = 17;

    private static final double LEGEND = 24;
    private static final double DOT = Lanes.DOT;
    private static final int POINTS_IN_A_SKETCH = 40;

    private final Layout layout;
    private final Dots dots = new Dots();
    private Box area = new Box(0, 0, 0, 0);

    StagePainter(Scenario scenario) {
        layout = new Layout(scenario);
    }

    Layers layers() {
        return layout.order;
    }

    /** Whether it can draw this scenario too. */
    boolean suits(Scenario scenario) {
        return layout.suits(scenario);
    }

    /** The scale at which it is best drawn in this much room: smaller to fit, or larger to fill. */
    double scaleFor(double width, double height) {
        double fits = Math.min(width / layout.leastWidth(), height / (layout.leastHeight() + LEGEND));
        return Math.min(fits, Math.max(1, Math.min(width / 1000, height / 290)));
    }

    double leastWidth() {
        return layout.leastWidth();
    }

    @Override
    public void paintStill(Pen pen, Frame frame, @Nullable Owner selected) {
        dots.paintLinks(pen, frame, layout.links, selected);
        layout.boxes.forEach((owner, box) -> dots.paintBox(pen, frame, owner, box, owner.equals(selected)));
        layout.boxes.keySet().forEach(caller -> paintParallelBars(pen, frame, caller));
        frame.traffic().lost().ifPresent(dot -> paintLost(pen, frame, dot));
        paintLegend(pen, area.foot(LEGEND - 5), frame);
    }

    @Override
    public void paintSketch(Pen pen, @Nullable Owner selected) {
        for (LinkGeometry link : layout.links) {
            Wire wire = new Wire(link.owner(), link.left(), link.centreAt(link.left()));
            for (int i = 1; i <= POINTS_IN_A_SKETCH; i++) {
                double x = link.left() + (link.right() - link.left()) * i / POINTS_IN_A_SKETCH;
                wire.lineTo(x, link.centreAt(x));
            }
            ColorRole ink = link.owner().equals(selected) ? ColorRole.ACCENT : ColorRole.EDGE;
            wire.draw(pen, pen.palette().fill(ink), 3, false);
        }
        layout.boxes.forEach((owner, box) -> {
            StatusBadge.paintBox(pen, box, Optional.empty(), owner.equals(selected));
            pen.label(box.inset(8, 4).top(21), FontStyle.TITLE, ColorRole.TEXT, owner.name());
        });
    }

    @Override
    public Box arrange(Box room) {
        if (!room.equals(area)) {
            area = room;
            layout.arrange(area.withoutFoot(LEGEND).inset(2, 2));
        }
        return area;
    }

    /** Marks where a lone request or reply was lost, since empty lanes would not show why a user is still waiting. */
    private void paintLost(Pen pen, Frame frame, Traffic.Dot lost) {
        Lanes way = dots.lanes.get(lost.link());
        if (way == null
                || frame.traffic().dots().size() > 1
                || frame.summary().totals().sum(Metric.UNFINISHED) == 0
                || lost.travelled(frame.now(), frame.traffic().crossing()) <= Dots.VANISHES_AT) {
            return;
        }
        Box room = way.link().room();
        way.place(lost, Dots.VANISHES_AT, true, (dot, kind, x, y) -> {
            pen.dashes(kind.isReply() ? room.right() : room.x(), y, x, y, Symbol.of(kind).ink, 2);
            pen.stamp(MarkerShape.Shape.CROSS, x, y, 2 * DOT, ColorRole.FAILURE);
            String words = pen.fit(
                    0.8 * room.width(), FontStyle.STRONG, kind.isReply() ? "reply lost" : "request lost", "lost", "");
            pen.textCentred(words, x, y + (kind.isReply() ? -2.2 : 2.2) * DOT, FontStyle.STRONG, ColorRole.FAILURE);
        });
    }

    /** A bar on the caller's edge joins the links whose calls start together. */
    private void paintParallelBars(Pen pen, Frame frame, Owner caller) {
        List<Owner> sites = frame.scenario().callsFrom(caller);
        for (int i = 1; i < sites.size(); i++) {
            Lanes one = dots.lanes.get(sites.get(i - 1));
            Lanes other = dots.lanes.get(sites.get(i));
            if (one != null && other != null && frame.call(sites.get(i)).startsWithPrevious()) {
                double x = Math.max(one.link().left(), other.link().left());
                double from = one.link().centreAt(x) + one.requests();
                double to = other.link().centreAt(x) + other.requests();
                pen.line(x, from, x, to, ColorRole.ACCENT, 5);
                pen.stamp(MarkerShape.Shape.DISC, x, from, 11, ColorRole.ACCENT);
                pen.stamp(MarkerShape.Shape.DISC, x, to, 11, ColorRole.ACCENT);
            }
        }
    }

    @Override
    public void paintDots(Pen pen, Frame frame, boolean moving) {
        dots.paint(pen, frame, moving);
    }

    @Override
    public Box dotArea() {
        double top = area.bottom();
        double bottom = area.y();
        for (Lanes one : dots.lanes.values()) {
            for (Box port : one.link().ports()) {
                top = Math.min(top, port.centreY() + one.requests() - one.requestRoom() / 2 - DOT);
                bottom = Math.max(bottom, port.centreY() + one.replies() + one.replyRoom() / 2 + DOT);
            }
        }
        double right =
                layout.links.stream().mapToDouble(LinkGeometry::right).max().orElse(0);
        for (BalancerFan fan : dots.fans.values()) {
            top = Math.min(top, fan.area().y() - DOT);
            bottom = Math.max(bottom, fan.area().bottom() + DOT);
            right = Math.max(right, fan.area().right());
        }
        return Box.between(
                layout.links.stream().mapToDouble(LinkGeometry::left).min().orElse(0) - DOT, top, right + DOT, bottom);
    }

    @Override
    public Optional<Owner> ownerAt(double x, double y) {
        return layout.boxes.entrySet().stream()
                .filter(entry -> entry.getValue().contains(x, y))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> layout.links.stream()
                        .filter(link -> link.contains(x, y))
                        .map(LinkGeometry::owner)
                        .findFirst());
    }

    @Override
    public Optional<Box> boundsOf(Owner owner) {
        return Optional.ofNullable(layout.boxes.get(owner))
                .or(() -> layout.links.stream()
                        .filter(link -> link.owner().equals(owner))
                        .map(LinkGeometry::room)
                        .findFirst());
    }

    void eachDot(Frame frame, boolean moving, DotPath.Spot spot) {
        dots.each(frame, moving, spot);
    }

    private void paintLegend(Pen pen, Box row, Frame frame) {
        int perDot = frame.traffic().perDot();
        String sample = perDot > 1 ? "1 dot = " + Words.count(perDot) : "";

        double x = row.x() + 4;
        boolean hedges =
                frame.scenario().owners(Scope.CALLS).stream().anyMatch(site -> GuardPainter.hedges(frame, site));
        for (Symbol symbol : Symbol.values()) {
            String label = symbol == Symbol.RETRY && frame.summary().totals().sum(Metric.JOBS_REDELIVERED) > 0
                    ? "retry or redelivery"
                    : symbol.label;
            if ((hedges || symbol != Symbol.HEDGE)
                    && x + 24 + pen.width(label, FontStyle.SMALL) + pen.width(sample, FontStyle.SMALL_STRONG)
                            < row.right()) {
                symbol.draw(pen, x + 6, row.centreY(), 11);
                x = pen.text(label, x + 17, row.centreY(), FontStyle.SMALL, ColorRole.MUTED)
                        + (row.width() > 600 ? 16 : 8);
            }
        }
        // The right-hand corner is left to the controls that lie over the stage.
        pen.text(sample, x, row.centreY(), FontStyle.SMALL_STRONG, ColorRole.TEXT);
    }
}
