package retrystorm.app.web.parts;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.MouseEvent;
import retrystorm.app.editing.Session;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.param.Parameter;
import retrystorm.param.SliderScale;

/** A slider over whole numbers. While it is being dragged, updates from the model do not move it. */
final class Slider {
    /** How many pixels a finger moves before it is plain which way it is going. */
    private static final double TAP_TOLERANCE = 8;

    private final IntConsumer moved;
    private final Tag root = Tag.of("input").set("type", "range");
    private @Nullable IntFunction<String> stopWords;
    private int last;
    private int shown;
    private boolean held;
    /** Where a finger came down, while it may only be scrolling the page. Browsers move the thumb there at once. */
    private @Nullable MouseEvent touch;

    Slider(String label, Consumer<Boolean> holding, IntConsumer moved) {
        this.moved = moved;
        root.label(label).on("input", () -> {
            if (touch == null) {
                take();
            }
        });
        root.element()
                .addEventListener("pointerdown", event -> touch = Browser.isTouch(event) ? (MouseEvent) event : null);
        for (String type : List.of("pointermove", "pointerup", "pointercancel")) {
            root.element().addEventListener(type, event -> followFinger(type, (MouseEvent) event));
        }
        for (String type : List.of("pointerdown", "pointerup", "pointercancel", "blur")) {
            root.on(type, () -> {
                if (held != type.equals("pointerdown")) {
                    held = !held;
                    holding.accept(held);
                }
            });
        }
    }

    /** A slider over a parameter's stops. A whole drag counts as one change, for undo and for the previous run's curve. */
    static Slider over(
            Parameter<?> parameter,
            SliderScale scale,
            String label,
            Session session,
            PageContext context,
            DoubleConsumer moved) {
        Slider slider = new Slider(
                label,
                session::setDragging,
                stop -> context.attempt(() -> moved.accept(scale.stops().get(stop))));
        slider.stopWords = stop -> parameter.spoken(scale.stops().get(stop));
        return slider;
    }

    Tag root() {
        return root;
    }

    void show(SliderScale scale, double value, String words) {
        show(scale.position(value), scale.stops().size() - 1, words);
    }

    void show(int stop, int lastStop, String words) {
        last = lastStop;
        shown = stop;
        root.set("max", String.valueOf(last)).set("aria-valuetext", words);
        if (!held) {
            root.choose(stop);
            fill(stop);
        }
    }

    /** A tap or a move sideways is meant for the slider. Anything else puts the thumb back. */
    private void followFinger(String type, MouseEvent event) {
        if (touch == null) {
            return;
        }
        double across = Math.abs(event.getClientX() - touch.getClientX());
        double down = Math.abs(event.getClientY() - touch.getClientY());
        boolean lifted = type.equals("pointerup");
        boolean sideways = across > TAP_TOLERANCE && across > down;
        if (type.equals("pointercancel") || (lifted && !sideways && down > TAP_TOLERANCE)) {
            // Firefox moves the thumb once more, just after the finger has lifted.
            Window.setTimeout(this::putBack, 0);
        } else if (lifted || sideways) {
            touch = null;
            if (Integer.parseInt(root.value()) != shown) {
                take();
            }
        }
    }

    private void putBack() {
        touch = null;
        root.choose(shown);
    }

    private void take() {
        int stop = Integer.parseInt(root.value());
        fill(stop);
        if (stopWords != null) {
            // A screen reader speaks the value at once, before the model has been heard from.
            root.set("aria-valuetext", stopWords.apply(stop));
        }
        moved.accept(stop);
    }

    private void fill(int stop) {
        root.element().getStyle().setProperty("--filled", 100 * stop / Math.max(1, last) + "%");
    }
}
