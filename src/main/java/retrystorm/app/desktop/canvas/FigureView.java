package retrystorm.app.desktop.canvas;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.engine.Time;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.ChartPainter;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.Pen;
import retrystorm.scenario.edit.Edits;

/** Shows a figure. On a chart it also shows the playhead and the values under the pointer, on separate layers. */
public final class FigureView extends PaintedPane {
    private final Canvas readout = new Canvas();
    private final Region playhead = Nodes.styled(new Region(), "playhead");
    private @Nullable Figure figure;
    private @Nullable ChartPainter axes;
    private double playheadAt = Double.NaN;
    private double pointerX = Double.NaN;

    public FigureView(Shell shell) {
        super(shell.appearance());
        setAccessibleHelp("Press Enter for a table of its values.");
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && figure != null) {
                event.consume();
                FigureTable.show(figure, shell);
            }
        });
        getStyleClass().add("figure");
        for (Node layer : List.of(playhead, readout)) {
            layer.setManaged(false);
            layer.setMouseTransparent(true);
            layer.setVisible(false);
            getChildren().add(layer);
        }
        addEventHandler(MouseEvent.MOUSE_MOVED, event -> pointAt(event.getX() / scale()));
        addEventHandler(MouseEvent.MOUSE_EXITED, event -> pointAt(Double.NaN));
    }

    public Optional<Figure> figure() {
        return Optional.ofNullable(figure);
    }

    public void show(Figure shown) {
        figure = shown;
        setAccessibleText(shown.title() + ", " + shown.caption());
        repaint();
    }

    /** The description is worked out only when a screen reader asks, so a live chart neither pays for it nor chatters. */
    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT && figure != null
                ? figure.title() + ". " + figure.description()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    public void clear() {
        figure = null;
        repaint();
    }

    /** NaN hides the playhead. */
    public void setPlayhead(double seconds) {
        playheadAt = seconds;
        playhead.setVisible(axes != null && !Double.isNaN(seconds));
        if (axes != null && playhead.isVisible()) {
            playhead.setTranslateX(Math.rint(axes.xAt(seconds) * scale()));
        }
    }

    /** On a click in a chart, the listener gets the simulated time under the pointer. */
    public void onTimeClicked(LongConsumer listener) {
        setOnMouseClicked(event -> {
            if (axes != null && axes.plot().contains(event.getX() / scale(), event.getY() / scale())) {
                listener.accept(Edits.stamp(Time.ofSeconds(axes.secondsAt(event.getX() / scale()))));
            }
        });
    }

    /** On a click, the listener gets the figure's area and the point in it. */
    public void onPointClicked(BiConsumer<Box, Point2D> listener) {
        setOnMouseClicked(
                event -> listener.accept(area(), new Point2D(event.getX() / scale(), event.getY() / scale())));
    }

    @Override
    protected void paint(Pen pen, Box area) {
        axes = figure instanceof Chart chart ? new ChartPainter(chart, pen, area) : null;
        if (figure != null) {
            figure.paint(pen, area);
        }
        if (axes != null) {
            playhead.resizeRelocate(
                    0,
                    axes.plot().y() * scale(),
                    Math.rint(1.4 * scale()),
                    axes.plot().height() * scale());
        }
        setPlayhead(playheadAt);
        pointAt(pointerX);
    }

    private void pointAt(double x) {
        pointerX = x;
        readout.setVisible(
                axes != null && x >= axes.plot().x() && x <= axes.plot().right());
        if (readout.isVisible() && figure instanceof Chart chart) {
            readout.setWidth(getWidth());
            readout.setHeight(getHeight());
            new ChartPainter(chart, penOn(readout), area()).paintReadout(x);
        }
    }
}
