package retrystorm.app.web.parts;

import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.dom.events.MouseEvent;
import retrystorm.app.web.dom.DisplayPreferences;
import retrystorm.app.web.dom.PaintedCanvas;
import retrystorm.engine.Time;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.ChartPainter;
import retrystorm.picture.diagram.StateDiagram;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.ring.Ring;
import retrystorm.picture.ring.RingGeometry;
import retrystorm.scenario.edit.Edits;

/** Shows a figure, with a playhead and a readout on a chart, and moving sparks on a ring. */
public final class FigureCanvas extends PaintedCanvas {
    /** A figure that is no chart is shrunk to fit, in a view that is narrower than this. */
    private static final double FULL_SIZE_WIDTH = 440;

    interface Search<T> {
        T at(Box area, double x, double y);
    }

    private final FigureValues values = new FigureValues(root());
    private @Nullable Figure figure;
    private @Nullable ChartPainter axes;
    private @Nullable UnaryOperator<Box> highlighted;
    private double playheadAt = Double.NaN;
    private double pointerX = Double.NaN;

    /** CSS pixels to one of the painter's units. */
    private double scale = 1;

    public FigureCanvas(String classes, DisplayPreferences preferences) {
        super(classes, preferences);
        root().label("A figure that is still being simulated");
        root().element().addEventListener("pointermove", event -> pointAt(((MouseEvent) event).getOffsetX() / scale));
        root().on("pointerleave", () -> pointAt(Double.NaN));
    }

    /** The figure's sentence and table, whose root goes after this one's. */
    public FigureValues values() {
        return values;
    }

    public FigureCanvas show(Figure shown) {
        figure = shown;
        values.show(shown);
        repaint();
        return this;
    }

    /** Puts a ring round a part of a figure that is no chart. {@code place} finds that part in the figure's area. */
    void highlight(UnaryOperator<Box> place) {
        highlighted = place;
        paintHighlight();
    }

    /** Returns what a search of the figure's area finds under the pointer. */
    <T> T find(MouseEvent event, Search<T> search) {
        return search.at(scaledArea(), event.getOffsetX() / scale, event.getOffsetY() / scale);
    }

    public void setPlayhead(double seconds) {
        playheadAt = seconds;
        pointAt(pointerX);
    }

    /** Hears of a click on a chart, as the simulated time under it. */
    void onTimeClicked(LongConsumer listener) {
        root().element().addEventListener("click", event -> {
            MouseEvent click = (MouseEvent) event;
            if (axes != null && axes.plot().contains(click.getOffsetX() / scale, click.getOffsetY() / scale)) {
                listener.accept(Edits.stamp(Time.ofSeconds(axes.secondsAt(click.getOffsetX() / scale))));
            }
        });
    }

    void moveSparks(long wallClock) {
        if (hasRoom() && figure instanceof Ring ring && ring.isTurning()) {
            RingGeometry.in(scaledArea()).paintSparks(movingPen(scale), Time.seconds(wallClock));
        }
    }

    @Override
    protected void paint() {
        double usual = figure instanceof Chart || figure instanceof Ring || (figure != null && figure.fitsAnyWidth())
                ? 1
                : Math.min(1, area().width() / FULL_SIZE_WIDTH);
        scale = Math.max(usual, preferences().leastText() / FontStyle.SMALL.size());
        Pen pen = stillPen(scale);
        axes = figure instanceof Chart chart ? new ChartPainter(chart, pen, scaledArea()) : null;
        if (axes != null) {
            axes.paint();
            pointAt(pointerX);
        } else if (figure != null) {
            figure.paint(pen, scaledArea());
            paintHighlight();
            if (figure instanceof StateDiagram || (figure instanceof Ring ring && !ring.isTurning())) {
                movingPen(scale);
            }
        }
    }

    private void paintHighlight() {
        if (highlighted != null && hasRoom()) {
            Box place = highlighted.apply(scaledArea());
            Pen pen = movingPen(scale);
            pen.outline(place, 3, ColorRole.PANEL, 6);
            pen.outline(place, 3, ColorRole.ACCENT, 3);
        }
    }

    private Box scaledArea() {
        return new Box(0, 0, area().width() / scale, area().height() / scale);
    }

    private void pointAt(double x) {
        pointerX = x;
        if (axes != null && figure instanceof Chart chart && hasRoom()) {
            Pen pen = movingPen(scale);
            Box plot = axes.plot();
            if (!Double.isNaN(playheadAt)) {
                pen.fill(new Box(axes.xAt(playheadAt), plot.y(), 1.4, plot.height()), 0, ColorRole.TEXT);
            }
            if (x >= plot.x() && x <= plot.right()) {
                new ChartPainter(chart, pen, scaledArea()).paintReadout(x);
            }
        }
    }
}
