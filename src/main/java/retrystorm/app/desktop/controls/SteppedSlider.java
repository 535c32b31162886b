package retrystorm.app.desktop.controls;

import java.util.function.DoubleConsumer;
import javafx.scene.control.Slider;
import javafx.scene.input.MouseEvent;
import retrystorm.app.editing.Session;
import retrystorm.param.SliderScale;

/** Makes a slider stop at a scale's values, and reports only the user's moves, not those made by playback. */
final class SteppedSlider {
    private final Slider slider;
    private final SliderScale scale;
    private boolean updating;

    SteppedSlider(Slider slider, SliderScale scale, Session session, DoubleConsumer moved) {
        this.slider = slider;
        this.scale = scale;
        slider.setMax(Math.max(0, scale.stops().size() - 1));
        slider.setBlockIncrement(1);
        slider.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> session.setDragging(true));
        slider.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> session.setDragging(false));
        slider.valueProperty().addListener((property, was, is) -> {
            fillTrack();
            int stop = (int) Math.round(is.doubleValue());
            if (!updating && stop != Math.round(was.doubleValue())) {
                moved.accept(scale.stops().get(stop));
            }
        });
        fillTrack();
    }

    void show(double value) {
        if (!slider.isValueChanging()) {
            updating = true;
            slider.setValue(scale.position(value));
            updating = false;
        }
    }

    /** JavaFX has no filled track of its own. */
    private void fillTrack() {
        long percent = Math.round(100 * slider.getValue() / Math.max(1, slider.getMax()));
        slider.setStyle(
                "-track: linear-gradient(to right, -track-filled " + percent + "%, -ink-rule " + percent + "%);");
    }
}
