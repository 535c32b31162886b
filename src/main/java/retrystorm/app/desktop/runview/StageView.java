package retrystorm.app.desktop.runview;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.canvas.PaintedPane;
import retrystorm.app.desktop.shell.Appearance;
import retrystorm.app.editing.Session;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.stage.Camera;
import retrystorm.picture.stage.StagePart;
import retrystorm.picture.stage.StagePicture;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * The animated stage of a session, where clicking a box or a link selects it. An overlay can take over a gesture by
 * consuming the mouse press, and the stage then neither selects nor pans.
 */
public final class StageView extends PaintedPane {
    private static final double WHEEL_PER_ZOOM = 300;

    private final Session session;
    private final Canvas dots = new Canvas();
    private final Camera camera = new Camera();
    private StagePicture picture;
    private Scenario laidOut;
    private @Nullable LongConsumer onOperation;
    private @Nullable Owner highlighted;
    private @Nullable Scenario draft;
    private boolean opensDetail = true;
    private @Nullable Point2D dragPoint;
    private final List<Runnable> paintListeners = new ArrayList<>();

    public StageView(Session session, Appearance appearance) {
        super(appearance);
        this.session = session;
        laidOut = session.frame().scenario();
        picture = new StagePicture(laidOut, camera);
        dots.setManaged(false);
        getChildren().add(dots);
        getStyleClass().add("stage");
        setId("stage");
        setAccessibleText("The stage");
        addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        addEventHandler(MouseEvent.MOUSE_RELEASED, this::release);
        addEventHandler(ScrollEvent.SCROLL, this::scroll);
        addEventHandler(ZoomEvent.ZOOM, event -> zoomAt(event.getZoomFactor(), event.getX(), event.getY()));
    }

    /** A screen reader gets the selected part or else them all, worked out when it asks. */
    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        if (attribute != AccessibleAttribute.TEXT || draft != null) {
            return super.queryAccessibleAttribute(attribute, parameters);
        }
        List<StagePart> parts = StagePart.all(session.frame());
        return parts.stream()
                .filter(part -> part.owner().equals(session.selected()))
                .findFirst()
                .map(StagePart::words)
                .orElseGet(() -> "The stage. " + Words.join(" ", parts, StagePart::words));
    }

    /** On a click on a dot, the listener gets the number of its operation. */
    public void onOperationClicked(LongConsumer listener) {
        onOperation = listener;
    }

    /** Highlights a box or a link in place of the selected one. */
    public void pointAt(@Nullable Owner owner) {
        highlighted = owner;
    }

    /** Returns the box or the link at a point of this view. */
    public Optional<Owner> ownerAt(double x, double y) {
        double scale = scale();
        return picture.ownerAt(x / scale, y / scale);
    }

    /** Returns a box's bounds in this view or, for a link, an area that is centred on its line. */
    public Optional<Bounds> boundsOf(Owner owner) {
        double scale = scale();
        return picture.boundsOf(owner)
                .map(box ->
                        new BoundingBox(box.x() * scale, box.y() * scale, box.width() * scale, box.height() * scale));
    }

    /** The listener is called after each painting, when {@link #boundsOf} may have changed. */
    public void onPainted(Runnable listener) {
        paintListeners.add(listener);
    }

    /** Shows a half-built system in place of the session's. Null shows the session's again. */
    public void showDraft(@Nullable Scenario scenario) {
        draft = scenario;
        refresh();
    }

    /** Sets whether a selected tile opens a detail card, which would cover other tiles during editing. */
    public void setOpensDetail(boolean opens) {
        if (opens != opensDetail) {
            opensDetail = opens;
            refresh();
        }
    }

    private Scenario shown() {
        return draft == null ? session.frame().scenario() : draft;
    }

    @Override
    public double scale() {
        picture.resize(
                Math.max(1, getWidth()),
                Math.max(1, getHeight()),
                appearance().zoom(),
                appearance().minTextSize());
        return picture.scale();
    }

    /** Redraws everything for the session's current frame. */
    public void refresh() {

        Scenario scenario = shown();
        if (!picture.suits(scenario)) {
            if (Collections.disjoint(scenario.owners(Scope.SERVICES), laidOut.owners(Scope.SERVICES))) {
                camera.reset();
            }
            laidOut = scenario;
            picture = new StagePicture(scenario, camera);
        }
        repaint();
    }

    public void moveDots() {
        if (dots.getWidth() > 0 && draft == null) {
            Pen pen = penOn(dots);
            picture.paintDots(
                    pen.surface(), pen.palette(), session.frame(), !appearance().reducedMotion());
        }
    }

    StagePicture picture() {
        return picture;
    }

    Camera camera() {
        return camera;
    }

    void zoom(double factor) {
        picture.zoom(factor, session.selected());
        refresh();
    }

    void pan(int right, int down) {
        picture.pan(right, down);
        refresh();
    }

    void resetView() {
        camera.reset();
        refresh();
    }

    @Override
    protected void paint(Pen pen, Box area) {
        if (!shown().owners().equals(laidOut.owners())) {
            refresh();
            return;
        }
        Owner selected = highlighted == null ? session.selected() : highlighted;
        dots.setVisible(draft == null);
        if (draft == null) {
            picture.paintStill(pen.surface(), pen.palette(), session.frame(), selected, opensDetail);
            placeDots();
        } else {
            picture.paintSketch(pen.surface(), pen.palette(), selected);
        }
        paintListeners.forEach(Runnable::run);
    }

    private void placeDots() {
        // The dots' canvas is as small as possible, because without a GPU each pixel costs time on every frame.
        Box lanes = picture.dotArea();
        dots.relocate(Math.floor(lanes.x() * scale()), Math.floor(lanes.y() * scale()));
        dots.setWidth(Math.max(1, Math.ceil(lanes.width() * scale())));
        dots.setHeight(Math.max(1, Math.ceil(lanes.height() * scale())));
        moveDots();
    }

    /** If a drag could pan the view, selecting waits until the button is released. */
    private void press(MouseEvent event) {
        dragPoint = camera.canPan() ? new Point2D(event.getX(), event.getY()) : null;
        if (dragPoint == null) {
            choose(event.getX(), event.getY());
        } else {
            requestFocus();
        }
    }

    private void drag(MouseEvent event) {
        if (dragPoint != null && !event.isStillSincePress()) {
            panBy(event.getX() - dragPoint.getX(), event.getY() - dragPoint.getY());
            dragPoint = new Point2D(event.getX(), event.getY());
        }
    }

    private void release(MouseEvent event) {
        if (dragPoint != null && event.isStillSincePress()) {
            choose(event.getX(), event.getY());
        }
        dragPoint = null;
    }

    /** The wheel scrolls the page as usual, unless the stage can be panned. */
    private void scroll(ScrollEvent event) {
        if (event.isShortcutDown()) {
            zoomAt(Math.exp(event.getDeltaY() / WHEEL_PER_ZOOM), event.getX(), event.getY());
            event.consume();
        } else if (camera.canPan()) {
            panBy(event.getDeltaX(), event.getDeltaY());
            event.consume();
        }
    }

    private void panBy(double right, double down) {
        camera.pan(right / scale(), down / scale());
        refresh();
    }

    private void zoomAt(double factor, double x, double y) {
        camera.zoom(factor, x / scale(), y / scale());
        refresh();
    }

    private void choose(double x, double y) {
        double scale = scale();
        Optional<Long> operation = draft == null
                ? picture.operationAt(session.frame(), !appearance().reducedMotion(), x / scale, y / scale)
                : Optional.empty();
        if (onOperation != null && operation.isPresent()) {
            onOperation.accept(operation.get());
        } else {
            session.select(ownerAt(x, y)
                    .filter(owner -> !owner.equals(session.selected()))
                    .orElse(null));
        }
    }
}
