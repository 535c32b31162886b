package retrystorm.app.desktop.runview;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.canvas.PaintedPane;
import retrystorm.app.desktop.shell.Appearance;
import retrystorm.app.editing.Session;
import retrystorm.param.Scope;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.stage.Camera;
import retrystorm.picture.stage.StagePicture;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * The animated stage of a session. Clicking a box or a link selects it. An overlay takes a gesture for itself by
 * consuming the press, in an event filter or in a child node: the stage then neither selects nor pans.
 */
public final class StageView extends PaintedPane {
    private static final double WHEEL_PER_ZOOM = 300;

    private final Session session;
    private final Canvas dots = new Canvas();
    private final Camera camera = new Camera();
    private StagePicture picture;
    private Scenario laidOut;
    private @Nullable LongConsumer onOperation;
    private @Nullable Owner pointedAt;
    private @Nullable Scenario draft;
    private boolean opensDetail = true;
    private @Nullable Point2D held;
    private final List<Runnable> followers = new ArrayList<>();

    public StageView(Session session, Appearance appearance) {
        super(appearance);
        this.session = session;
        laidOut = session.frame().scenario();
        picture = new StagePicture(laidOut, camera);
        dots.setManaged(false);
        getChildren().add(dots);
        getStyleClass().add("stage");
        setId("stage");
        setAccessibleText(StagePicture.DESCRIPTION);
        addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        addEventHandler(MouseEvent.MOUSE_RELEASED, this::release);
        addEventHandler(ScrollEvent.SCROLL, this::scroll);
        addEventHandler(ZoomEvent.ZOOM, event -> zoomAt(event.getZoomFactor(), event.getX(), event.getY()));
    }

    /** Hears of a click on a dot, as the number of its operation. */
    public void onOperationClicked(LongConsumer listener) {
        onOperation = listener;
    }

    /** Highlights a box or a link, whatever is selected. */
    public void pointAt(@Nullable Owner owner) {
        pointedAt = owner;
    }

    /** The box or the link at a point of this view. */
    public Optional<Owner> ownerAt(double x, double y) {
        double scale = scale();
        return picture.ownerAt(x / scale, y / scale);
    }

    /** Where a box is in this view; for a link, a part of it that is centred on its line. */
    public Optional<Bounds> boundsOf(Owner owner) {
        double scale = scale();
        return picture.boundsOf(owner)
                .map(box ->
                        new BoundingBox(box.x() * scale, box.y() * scale, box.width() * scale, box.height() * scale));
    }

    /** Hears of each painting, after which {@link #boundsOf} may have changed. */
    public void onPainted(Runnable follower) {
        followers.add(follower);
    }

    /** Shows a system that cannot run yet in place of the session's, or with null the session's again. */
    public void showDraft(@Nullable Scenario scenario) {
        draft = scenario;
        refresh();
    }

    /** Whether a selected tile opens to full detail. Its card lies over other tiles, where it would hinder drawing. */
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
                appearance().leastText());
        return picture.scale();
    }

    /** Draws everything for the session's present frame. */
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

    boolean isTiled() {
        return picture.isTiled();
    }

    boolean isTall() {
        return picture.isTall();
    }

    boolean canPan() {
        return camera.canPan();
    }

    double magnification() {
        return camera.magnification();
    }

    /** About the selection, or else the middle. */
    void zoom(double factor) {
        Bounds about = Optional.ofNullable(session.selected())
                .flatMap(this::boundsOf)
                .filter(getLayoutBounds()::intersects)
                .orElse(getLayoutBounds());
        zoomAt(factor, about.getCenterX(), about.getCenterY());
    }

    /** Moves the picture by shares of the view. */
    void pan(double right, double down) {
        panBy(right * getWidth(), down * getHeight());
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
        Owner selected = pointedAt == null ? session.selected() : pointedAt;
        dots.setVisible(draft == null);
        if (draft == null) {
            picture.paintStill(pen.surface(), pen.palette(), session.frame(), selected, opensDetail);
            placeDots();
        } else {
            picture.paintSketch(pen.surface(), pen.palette(), selected);
        }
        followers.forEach(Runnable::run);
    }

    private void placeDots() {
        // As small as it can be: without a GPU, each of its pixels costs time on every frame.
        Box lanes = picture.dotArea();
        dots.relocate(Math.floor(lanes.x() * scale()), Math.floor(lanes.y() * scale()));
        dots.setWidth(Math.max(1, Math.ceil(lanes.width() * scale())));
        dots.setHeight(Math.max(1, Math.ceil(lanes.height() * scale())));
        moveDots();
    }

    /** Where a drag could pan, the choice waits for the release. */
    private void press(MouseEvent event) {
        held = camera.canPan() ? new Point2D(event.getX(), event.getY()) : null;
        if (held == null) {
            choose(event.getX(), event.getY());
        } else {
            requestFocus();
        }
    }

    private void drag(MouseEvent event) {
        if (held != null && !event.isStillSincePress()) {
            panBy(event.getX() - held.getX(), event.getY() - held.getY());
            held = new Point2D(event.getX(), event.getY());
        }
    }

    private void release(MouseEvent event) {
        if (held != null && event.isStillSincePress()) {
            choose(event.getX(), event.getY());
        }
        held = null;
    }

    /** The wheel is left to the page unless there is something to pan to. */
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
