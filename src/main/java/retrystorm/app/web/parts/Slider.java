package retrystorm.app.web.parts;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import retrystorm.app.editing.Session;
import retrystorm.app.web.dom.Tab;
import retrystorm.app.web.dom.Tag;
import retrystorm.param.Dial;

/** A slider over whole numbers. While a hand holds it, it goes only where the hand does. */
final class Slider {
    private final Tag root = Tag.of("input").set("type", "range");
    private int last;
    private boolean held;

    Slider(String label, Consumer<Boolean> holding, IntConsumer moved) {
        root.label(label).on("input", () -> {
            int stop = Integer.parseInt(root.value());
            fill(stop);
            moved.accept(stop);
        });
        for (String type : List.of("pointerdown", "pointerup", "pointercancel", "blur")) {
            root.on(type, () -> {
                if (held != type.equals("pointerdown")) {
                    held = !held;
                    holding.accept(held);
                }
            });
        }
    }

    /** One that stops at a dial's values. A drag is one change, for the ghost of the run before. */
    static Slider over(Dial dial, String label, Session session, Tab tab, DoubleConsumer moved) {
        return new Slider(
                label,
                session::setDragging,
                stop -> tab.attempt(() -> moved.accept(dial.stops().get(stop))));
    }

    Tag root() {
        return root;
    }

    void show(Dial dial, double value, String words) {
        show(dial.position(value), dial.stops().size() - 1, words);
    }

    void show(int stop, int lastStop, String words) {
        last = lastStop;
        root.set("max", String.valueOf(last)).set("aria-valuetext", words);
        if (!held) {
            root.choose(stop);
            fill(stop);
        }
    }

    private void fill(int stop) {
        root.element().getStyle().setProperty("--filled", 100 * stop / Math.max(1, last) + "%");
    }
}
