package retrystorm.app.web.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLElement;
import retrystorm.app.editing.Editor;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.PaintedCanvas;
import retrystorm.app.web.dom.Tag;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.stage.Camera;
import retrystorm.picture.stage.StagePart;
import retrystorm.picture.stage.StagePicture;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/**
 * The animated stage of a session. A tap or a key selects a box or a link. A drag, a key or a button pans a system that
 * does not fit.
 */
public final class StageCanvas extends PaintedCanvas {
    static final List<Shortcut> KEYS = List.of(
            new Shortcut("Down, Up", "Select the next box or link, or the one before; so do N and Shift+N"),
            new Shortcut("Esc", "Select nothing"),
            new Shortcut("+, −, 0", "Zoom in, zoom out, or go back to 100%"),
            new Shortcut("Shift and an arrow", "Pan"));

    private static final String SELECTING = "Down and Up select a part. ";
    private static final String MOVING = "Plus and minus zoom, and Shift with an arrow pans.";
    private static final double TAP_TOLERANCE = 6;
    private static final double WIDEST_SCROLLED = 720;

    private final Session session;
    private final PageContext context;
    private final PartList parts;
    private final Tag hint = Tag.of("p.key-hint").set("aria-hidden", "true");
    private final Tag pans;
    private final Camera camera = new Camera();
    private final Tag zooms;
    private final Tag scroller = Tag.of("div.scrolls.fills", root());
    private final Tag more =
            Tag.of("p.help.more", "Scroll sideways for the rest.").show(false);
    private StagePicture picture;
    private @Nullable Owner pointedAt;
    private boolean selectable = true;
    private boolean inFull;
    private double heldX;
    private double heldY;
    private double travelled;
    private boolean held;

    public StageCanvas(Session session, PageContext context) {
        super("stage", context.preferences());
        this.session = session;
        this.context = context;
        parts = new PartList(session, this::toggle);
        picture = new StagePicture(session.frame().scenario(), camera);
        pans = Tag.of(
                "span",
                button("←", "Pan the stage left", () -> pan(1, 0)),
                button("↑", "Pan the stage up", () -> pan(0, 1)),
                button("↓", "Pan the stage down", () -> pan(0, -1)),
                button("→", "Pan the stage right", () -> pan(-1, 0)));
        zooms = Tag.of(
                        "div.zooms",
                        pans,
                        button("−", "Zoom the stage out", () -> zoom(1 / Camera.STEP)),
                        button("+", "Zoom the stage in", () -> zoom(Camera.STEP)))
                .show(false);
        // Orca says nothing when an application takes the focus. A screen reader selects from the list of parts.
        root().id("stage").set("role", "img").set("tabindex", "0");
        describeKeys(SELECTING + MOVING);
        root().element().addEventListener("keydown", event -> pressKey((KeyboardEvent) event));
        root().element().addEventListener("pointerdown", event -> press((MouseEvent) event));
        root().element().addEventListener("pointermove", event -> drag((MouseEvent) event));
        root().element().addEventListener("pointerup", event -> release((MouseEvent) event));
        root().on("pointercancel", () -> held = false);
    }

    public Tag card() {
        return Tag.of("section.card.stage-card", Tag.of("div.stage-view", scroller, hint, zooms), more, parts.root());
    }

    /** Highlights a box or a link, and lets nothing else be selected. */
    public void pointAt(@Nullable Owner owner) {
        pointedAt = owner;
        selectable = false;
        parts.forbidSelecting();
        describeKeys(MOVING);
    }

    public void refreshList() {
        parts.refresh();
    }

    /**
     * On a narrow screen, scrolls the full boxes in place of showing tiles, since a lesson refers to their contents.
     */
    void keepInFull() {
        inFull = true;
    }

    public void moveDots() {
        if (hasRoom() && picture.suits(session.frame().scenario())) {
            Pen pen = movingPen(picture.scale());
            picture.paintDots(
                    pen.surface(),
                    pen.palette(),
                    session.frame(),
                    !preferences().isStill());
        }
    }

    @Override
    protected void paint() {
        Frame frame = session.frame();
        if (!picture.suits(frame.scenario())) {
            camera.reset();
            picture = new StagePicture(frame.scenario(), camera);
        }
        double least = Math.ceil(picture.leastWidthInFull()) + 1;
        root().set("style", inFull && least < WIDEST_SCROLLED ? "min-width: " + least + "px" : null);
        more.show(area().width() > scroller.element().getClientWidth() + 1);
        picture.resize(area().width(), area().height(), 1, preferences().leastText());
        Pen pen = stillPen(picture.scale());
        picture.paintStill(
                pen.surface(), pen.palette(), frame, pointedAt == null ? session.selected() : pointedAt, selectable);
        moveDots();
        root().flag("data-tall", picture.isTall()).flag("data-pans", camera.canPan());
        zooms.show(picture.isTiled() || camera.magnification() != 1);
        pans.show(camera.canPan());
    }

    private Tag button(String symbol, String name, Runnable action) {
        return Tag.button(symbol, "quiet", () -> context.guard(action))
                .label(name)
                .set("title", name);
    }

    private void describeKeys(String keys) {
        hint.text(keys);
        root().label("The stage. " + keys + " Its parts are listed after it.");
    }

    private void pressKey(KeyboardEvent event) {
        if (!event.isCtrlKey() && !event.isMetaKey() && !event.isAltKey()) {
            context.guard(() -> {
                if (moveByKey(event.getKey(), event.isShiftKey()) || (selectable && selectByKey(event.getKey()))) {
                    event.preventDefault();
                    event.stopPropagation();
                }
            });
        }
    }

    private boolean moveByKey(String key, boolean shift) {
        switch (shift && key.startsWith("Arrow") ? "Shift+" + key : key) {
            case "Shift+ArrowLeft" -> pan(1, 0);
            case "Shift+ArrowRight" -> pan(-1, 0);
            case "Shift+ArrowUp" -> pan(0, 1);
            case "Shift+ArrowDown" -> pan(0, -1);
            case "+", "=" -> zoom(Camera.STEP);
            case "-" -> zoom(1 / Camera.STEP);
            case "0" -> {
                camera.reset();
                repaint();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean selectByKey(String key) {
        switch (key) {
            case "ArrowDown", "n" -> new Editor(session).selectNext(1);
            case "ArrowUp", "N" -> new Editor(session).selectNext(-1);
            case "Escape" -> {
                if (session.selected() == null) {
                    return false;
                }
                session.select(null);
            }
            default -> {
                return false;
            }
        }
        Owner selected = session.selected();
        context.announce(
                selected == null
                        ? "Nothing is selected."
                        : StagePart.of(session.frame(), selected).words());
        return true;
    }

    private void toggle(@Nullable Owner owner) {
        session.select(owner == null || owner.equals(session.selected()) ? null : owner);
    }

    /** Moves the drawing by so many steps. A lesson's stage on a phone is scrolled instead. */
    private void pan(int right, int down) {
        HTMLElement scrolled = scroller.element();
        scrolled.setScrollLeft(scrolled.getScrollLeft() - (int) (right * Camera.PAN_STEP * scrolled.getClientWidth()));
        picture.pan(right, down);
        repaint();
    }

    private void zoom(double factor) {
        picture.zoom(factor, session.selected());
        repaint();
    }

    private void press(MouseEvent event) {
        // A second finger starts a pinch, which is left to the browser.
        held = !held;
        travelled = 0;
        heldX = event.getClientX();
        heldY = event.getClientY();
        Browser.capture(event);
    }

    private void drag(MouseEvent event) {
        if (held) {
            double right = event.getClientX() - heldX;
            double down = event.getClientY() - heldY;
            travelled += Math.abs(right) + Math.abs(down);
            heldX += right;
            heldY += down;
            camera.pan(right / picture.scale(), down / picture.scale());
            repaint();
        }
    }

    private void release(MouseEvent event) {
        if (held && selectable && travelled < TAP_TOLERANCE) {
            toggle(picture.ownerAt(event.getOffsetX() / picture.scale(), event.getOffsetY() / picture.scale())
                    .orElse(null));
        }
        held = false;
    }
}
