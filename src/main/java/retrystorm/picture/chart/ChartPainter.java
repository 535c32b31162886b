package retrystorm.picture.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;

/** Draws a {@link Chart}: its axes, events and labels. */
public final class ChartPainter {
    private static final double LEFT = 46;
    private static final double AXIS_ROW = 22;
    private static final double MARK_ROW = 17;
    private static final double LABEL_ROW = 16;
    private static final double MIN_LABEL_ROOM = 86;

    private final Chart chart;
    private final Pen pen;
    private final Box area;
    private final Box plot;
    private final Scale scale;
    private final int markRows;

    public ChartPainter(Chart chart, Pen pen, Box area) {
        this(chart, pen, isBare(chart) ? area.withoutTop(4) : area, !isBare(chart));
    }

    /** @param labelled false for one of many small charts, which share a {@link LegendEntry} */
    public ChartPainter(Chart chart, Pen pen, Box area, boolean labelled) {
        this.chart = chart;
        this.pen = pen;
        this.area = area;

        double widest = chart.series().stream()
                .filter(one -> one.style() != Series.Style.GHOST)
                .mapToDouble(one -> pen.width(one.label(), FontStyle.SMALL_STRONG))
                .max()
                .orElse(0);
        double labels = labelled ? Math.min(area.width() / 3, Math.max(MIN_LABEL_ROOM, widest) + 24) : 18;
        int usual = area.height() < 150 && chart.marks().size() < 2 ? 1 : area.height() < 260 ? 2 : 3;
        markRows =
                !labelled ? 0 : pen.isPresenting() ? Math.min(usual, rowsNeeded(area.width() - LEFT - labels)) : usual;
        plot = Box.between(
                area.x() + LEFT, area.y() + markRows * MARK_ROW + 4, area.right() - labels, area.bottom() - AXIS_ROW);
        scale = Scale.of(plot, chart.time().end(), chart.top(), chart.anchor());
    }

    /** A lone line with no name needs no room for labels. */
    private static boolean isBare(Chart chart) {
        return chart.series().size() == 1 && chart.series().get(0).label().isEmpty();
    }

    /** Each label above the plot needs a row. The caption can share one if every event's label ends before it. */
    private int rowsNeeded(double plotWidth) {
        double caption = area.width() - pen.width(chart.caption(), FontStyle.SMALL) - 8;
        boolean shares = chart.marks().stream()
                .allMatch(mark -> LEFT
                                + plotWidth * mark.from() / chart.time().end()
                                + pen.width(mark.label(), FontStyle.SMALL_STRONG)
                                + 12
                        < caption);
        long ghosts = chart.series().stream()
                .filter(one -> one.style() == Series.Style.GHOST)
                .count();
        return (int) Math.max(1, chart.marks().size() + ghosts + (shares ? 0 : 1));
    }

    public Box plot() {
        return plot;
    }

    public double secondsAt(double x) {
        return scale.seconds(x);
    }

    public double xAt(double seconds) {
        return scale.x(seconds);
    }

    public void paint() {
        chart.marks().stream()
                .filter(mark -> mark.to() > mark.from())
                .forEach(mark -> pen.tint(span(mark), 0, mark.ink(), mark.fault() ? 0.2 : 0.1));
        paintAxes();
        new SeriesPainter(pen, scale, 1).paint(chart);
        paintBreaks();
        chart.marks()
                .forEach(mark -> pen.line(
                        scale.x(mark.from()), plot.y() - 3, scale.x(mark.from()), plot.bottom(), mark.ink(), 1.2));
        if (markRows > 0) {
            paintHeadLabels();
            paintEndLabels();
        }
        if (!Double.isNaN(chart.playhead())) {
            pen.line(
                    scale.x(chart.playhead()), plot.y(), scale.x(chart.playhead()), plot.bottom(), ColorRole.TEXT, 1.2);
        }
    }

    /** Reads out the values under the pointer. */
    public void paintReadout(double x) {
        double at = scale.seconds(x);
        List<Series> known = chart.series().stream()
                .filter(one -> one.style() != Series.Style.BAND && Double.isFinite(one.at(at)))
                .toList();
        List<Mark> near = chart.marks().stream()
                .filter(mark -> span(mark).inset(-4, 0).contains(x, plot.centreY()))
                .limit(3)
                .toList();
        double width = 235;
        double height = LABEL_ROW * (1 + known.size() + near.size()) + 12;
        Box card = new Box(
                x + 12 + width < area.right() ? x + 12 : Math.max(area.x(), x - 12 - width),
                Math.max(area.y() + 1, Math.min(plot.y(), area.bottom() - height)),
                width,
                height);
        pen.dashes(x, plot.y(), x, plot.bottom(), ColorRole.MUTED, 1);
        pen.fill(card, 6, ColorRole.PANEL);
        pen.outline(card, 6, ColorRole.EDGE, 1);
        Box row = card.inset(9, 6).top(LABEL_ROW);
        pen.label(row, FontStyle.SMALL_STRONG, ColorRole.TEXT, chart.time().describe(at));
        for (Mark mark : near) {
            row = row.withoutTop(LABEL_ROW).top(LABEL_ROW);
            pen.label(row, FontStyle.SMALL, mark.ink(), mark.label());
        }
        for (Series one : known) {
            row = row.withoutTop(LABEL_ROW).top(LABEL_ROW);
            pen.label(row.left(row.width() - 60), FontStyle.SMALL, one.ink(), one.label());
            pen.textRight(Words.amount(one.at(at)), row.right(), row.centreY(), FontStyle.SMALL_STRONG, ColorRole.TEXT);
        }
    }

    private Box span(Mark mark) {
        return Box.between(scale.x(mark.from()), plot.y(), scale.x(mark.to()), plot.bottom());
    }

    private void paintAxes() {
        // There is no such thing as half a replica, or half of anything else that the chart counts.
        boolean counts = chart.top() >= 1 && chart.series().stream().allMatch(Series::isWhole);
        for (double tick : scale.ticks(chart.anchor(), counts)) {
            double y = scale.y(tick);
            pen.line(plot.x(), y, plot.right(), y, tick == 0 ? ColorRole.EDGE : ColorRole.RULE, tick == 0 ? 1 : 0.6);
            pen.textRight(Words.compact(tick), plot.x() - 8, y, FontStyle.SMALL, ColorRole.MUTED);
        }
        double taken = Double.NEGATIVE_INFINITY;
        for (TimeAxis.Label label : chart.time().labelsFor(plot.width())) {
            double x = scale.x(label.at());
            double half = pen.width(label.text(), FontStyle.SMALL) / 2;
            if (x - half > taken + 6) {
                pen.line(x, plot.bottom(), x, plot.bottom() + 4, ColorRole.EDGE, 1);
                pen.textCentred(label.text(), x, plot.bottom() + 14, FontStyle.SMALL, ColorRole.MUTED);
                taken = x + half;
            }
        }
    }

    private void paintBreaks() {
        if (scale.knee() > 0) {
            zigzag(plot.x() - 4, scale.y(scale.knee()), plot.width() + 4, true);
            String note = "the scale is compressed above " + Words.compact(scale.knee());
            double width = pen.width(note, FontStyle.SMALL) + 10;
            double top = scale.y(scale.knee()) - 22;
            // The note goes only where it hides no data. Without it, the break still has its own tick.
            DoubleStream.iterate(plot.right() - width - 4, left -> left > plot.x(), left -> left - 12)
                    .filter(left -> isClear(new Box(left, top, width, 17)))
                    .findFirst()
                    .ifPresent(left -> tag(note, left + width / 2, top));
        }
        for (double at : chart.time().breaks()) {
            zigzag(scale.x(at), plot.y(), plot.height() + 5, false);
            tag("time skips", scale.x(at), plot.centreY() + plot.height() / 6);
        }
    }

    /** Whether every series stays below a box. */
    private boolean isClear(Box box) {
        return chart.series().stream()
                .filter(one -> one.style() != Series.Style.GHOST)
                .allMatch(one -> IntStream.rangeClosed((int) (scale.seconds(box.x()) / one.step()), (int)
                                (scale.seconds(box.right()) / one.step()))
                        .noneMatch(i -> i < one.upper().length && scale.y(one.upper()[i]) < box.bottom()));
    }

    private void tag(String note, double centre, double top) {
        double width = pen.width(note, FontStyle.SMALL) + 10;
        Box tag = new Box(centre - width / 2, top, width, 17);
        pen.fill(tag, 4, ColorRole.PANEL);
        pen.textCentred(note, tag.centreX(), tag.centreY(), FontStyle.SMALL, ColorRole.MUTED);
    }

    private void zigzag(double x, double y, double length, boolean horizontal) {
        int teeth = Math.max(2, (int) (length / 7));
        double[] along = IntStream.rangeClosed(0, teeth)
                .mapToDouble(i -> (horizontal ? x : y) + length * i / teeth)
                .toArray();
        double[] across = IntStream.rangeClosed(0, teeth)
                .mapToDouble(i -> (horizontal ? y : x) + (i % 2 == 0 ? 1.6 : -1.6))
                .toArray();
        double[] xs = horizontal ? along : across;
        double[] ys = horizontal ? across : along;
        pen.surface().path(xs, ys, pen.palette().fill(ColorRole.PANEL), 4.5, false);
        pen.surface().path(xs, ys, pen.palette().fill(ColorRole.EDGE), 1, false);
    }

    /** Labels faults first, and then the latest actions. A label that does not fit shows only under the pointer. */
    private void paintHeadLabels() {
        String caption = pen.fit(area.width() - 8, FontStyle.SMALL, chart.caption());
        double captionWidth = pen.width(caption, FontStyle.SMALL) + 8;
        Box corner = area.withoutLeft(area.width() - captionWidth).top(MARK_ROW);
        pen.textRight(caption, corner.right(), corner.centreY() + 1, FontStyle.SMALL, ColorRole.MUTED);
        List<Box> taken = new ArrayList<>(List.of(corner));
        List<Mark> marks = new ArrayList<>(chart.marks());
        marks.sort(Comparator.comparingDouble(mark -> mark.fault() ? -1e9 + mark.from() : -mark.from()));
        for (Mark mark : marks) {
            double x = scale.x(mark.from());
            String label = pen.fit(Math.min(260, area.width() / 2), FontStyle.SMALL_STRONG, mark.label());
            double width = pen.width(label, FontStyle.SMALL_STRONG) + 12;
            Stream.of(x - 1, x + 1 - width)
                    .flatMap(left -> freePlacesAbove(left, width, taken))
                    .findFirst()
                    .ifPresent(box -> {
                        taken.add(box);
                        pen.line(x, box.y() + 3, x, box.bottom(), mark.ink(), 2.4);
                        pen.textCentred(label, box.centreX(), box.centreY(), FontStyle.SMALL_STRONG, mark.ink());
                    });
        }
        chart.series().stream()
                .filter(one -> one.style() == Series.Style.GHOST)
                .forEach(ghost -> paintComparisonLabel(ghost, taken));
    }

    /** Above the plot where there is room, so that it hides no data. */
    private void paintComparisonLabel(Series ghost, List<Box> taken) {
        String label =
                pen.fit(plot.width() - 40, FontStyle.SMALL, ghost.label() + (ghost.max() > scale.top() ? " ↑" : ""));
        double width = LegendEntry.width(pen, label, FontStyle.SMALL) + 6;
        Box room = Stream.of(area.right() - width, taken.get(0).x() - width - 12)
                .flatMap(left -> freePlacesAbove(left, width, taken))
                .findFirst()
                .orElse(new Box(plot.right() - width - 2, plot.y() + 1, width, MARK_ROW));
        pen.fill(room, 4, ColorRole.PANEL);
        LegendEntry.paint(pen, room.withoutLeft(3), ghost.as(label, ColorRole.MUTED, ghost.style()), FontStyle.SMALL);
    }

    private Stream<Box> freePlacesAbove(double left, double width, List<Box> taken) {
        return IntStream.range(0, markRows)
                .mapToObj(row -> new Box(left, plot.y() - 3 - (row + 1) * MARK_ROW, width, MARK_ROW - 0.5))
                .filter(box -> box.x() >= area.x()
                        && box.right() <= area.right()
                        && taken.stream().noneMatch(box::overlaps));
    }

    private void paintEndLabels() {
        record EndLabel(Series series, double y) {}
        List<EndLabel> labels = new ArrayList<>();
        for (Series one : chart.stacked()) {
            if (Arrays.stream(one.values()).noneMatch(value -> value > 0)) {
                continue;
            }
            double upper = last(one.upper());
            labels.add(new EndLabel(one, (scale.y(upper) + scale.y(upper - last(one.values()))) / 2));
        }
        for (Series one : chart.series()) {
            if (!List.of(Series.Style.STACKED, Series.Style.GHOST, Series.Style.BAND)
                    .contains(one.style())) {
                labels.add(new EndLabel(one, scale.y(last(one.upper()))));
            }
        }
        // Reversed first, so that of two at one height the upper of a stack stays on top.
        Collections.reverse(labels);
        labels.sort(Comparator.comparingDouble(EndLabel::y));
        double[] ys = labels.stream().mapToDouble(EndLabel::y).toArray();
        for (int i = 1; i < ys.length; i++) {
            ys[i] = Math.max(ys[i], ys[i - 1] + LABEL_ROW);
        }
        for (int i = ys.length - 1; i >= 0; i--) {
            ys[i] = Math.min(ys[i], i == ys.length - 1 ? plot.bottom() - 3 : ys[i + 1] - LABEL_ROW);
            LegendEntry.paint(
                    pen,
                    Box.between(plot.right() + 6, ys[i] - 8, area.right(), ys[i] + 8),
                    labels.get(i).series(),
                    FontStyle.SMALL_STRONG);
        }
    }

    /** The mean of the last few values, so that labels do not jump about. */
    private static double last(double[] values) {
        double[] known = Arrays.stream(values).filter(Double::isFinite).toArray();
        return Arrays.stream(known)
                .skip(Math.max(0, known.length - 5))
                .average()
                .orElse(0);
    }
}
