package retrystorm.app.web.screens;

import java.util.List;
import java.util.function.Predicate;
import org.teavm.jso.dom.events.KeyboardEvent;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.dom.WholeWindow;

/** Presenting a lesson or a lecture: full screen, the blank screen, and a clicker's keys, whatever has the focus. */
final class Presenter implements AutoCloseable {
    private static final List<String> PAGE_KEYS = List.of("PageDown", "PageUp");
    private static final List<String> SIDEWAYS_KEYS = List.of("ArrowRight", "ArrowLeft");

    private final PageContext context;
    private final boolean lecture;
    private final Predicate<String> press;
    private final Runnable changed;
    private final WholeWindow window = new WholeWindow();
    private final Tag blank = Tag.of("div.blank").id("blank").show(false);
    private final Tag button;
    private boolean blanked;

    /**
     * @param lecture whether Page Up and Page Down turn the steps from anywhere, even before presenting
     * @param press handles one of the lesson's keys, and says whether it was one
     * @param changed is run when presenting starts or stops
     */
    Presenter(PageContext context, boolean lecture, Predicate<String> press, Runnable changed) {
        this.context = context;
        this.lecture = lecture;
        this.press = press;
        this.changed = changed;
        button = context.button("Present", "link", () -> present(!isOn())).id("present");
        blank.on("click", () -> setBlank(false));
        window.intercept("keydown", event -> context.guard(() -> take((KeyboardEvent) event)));
        // In full screen the browser keeps Esc for itself.
        window.intercept("fullscreenchange", event -> {
            if (isOn() && !WholeWindow.isFullScreen()) {
                context.guard(() -> present(false));
            }
        });
        window.intercept("resize", event -> context.wake());
    }

    Tag button() {
        return button;
    }

    /** What covers the screen while it is blank. */
    Tag blank() {
        return blank;
    }

    boolean isOn() {
        return context.preferences().isPresenting();
    }

    /** Blanks the screen or brings it back, if this is a key that does so. */
    boolean blanksOn(String key) {
        boolean blanks = isOn() && (key.equals("b") || key.equals("."));
        if (blanks) {
            setBlank(!blanked);
        }
        return blanks;
    }

    @Override
    public void close() {
        window.close();
        if (isOn()) {
            context.preferences().setPresenting(false);
            WholeWindow.leaveFullScreen();
        }
    }

    private void present(boolean on) {
        setBlank(false);
        if (on) {
            WholeWindow.enterFullScreen();
        } else {
            WholeWindow.leaveFullScreen();
        }
        if (on != isOn()) {
            context.preferences().setPresenting(on);
            button.text(on ? "Stop" : "Present").set("aria-label", on ? "Stop presenting" : null);
            changed.run();
        }
    }

    private void take(KeyboardEvent event) {
        if (!event.isCtrlKey() && !event.isMetaKey() && !event.isAltKey() && handle(event, event.getKey())) {
            event.preventDefault();
            event.stopPropagation();
        }
    }

    private boolean handle(KeyboardEvent event, String key) {
        if (key.length() == 1 && !context.preferences().usesCharacterKeys()) {
            return false;
        }
        if (key.equals("F5")) {
            context.closeDialog();
            present(true);
            return true;
        }
        if (!isOn()) {
            return lecture && PAGE_KEYS.contains(key) && !context.isDialogOpen() && press.test(key);
        }
        boolean movesCaret = Browser.within(event, "dialog input[type=text]") != null;
        if (PAGE_KEYS.contains(key) || (SIDEWAYS_KEYS.contains(key) && !movesCaret)) {
            return turn(key);
        }
        if (context.isDialogOpen()) {
            return false;
        }
        if (key.equals("Escape")) {
            present(false);
            return true;
        }
        // A control keeps the other keys, so Up and Down still move a slider.
        if (Browser.within(event, "input[type=text], select") != null) {
            return false;
        }
        return switch (key) {
            case "ArrowDown" -> Browser.within(event, "input[type=range]") == null && turn("PageDown");
            case "ArrowUp" -> Browser.within(event, "input[type=range]") == null && turn("PageUp");
            case " " -> Browser.within(event, "input[type=checkbox]") == null && turn("PageDown");
            case "Backspace" -> turn("PageUp");
            default -> false;
        };
    }

    /** On a blank screen, the first press only brings the step back. */
    private boolean turn(String key) {
        context.closeDialog();
        if (blanked) {
            setBlank(false);
            return true;
        }
        return press.test(key);
    }

    private void setBlank(boolean on) {
        blanked = on;
        blank.show(on);
    }
}
