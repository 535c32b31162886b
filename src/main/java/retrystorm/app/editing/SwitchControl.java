package retrystorm.app.editing;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Parameter;
import retrystorm.param.SliderScale;
import retrystorm.policy.Jitter;

/** What a switch and its slider show and do, in the window or on the page. */
public interface SwitchControl {
    /**
     * @param number the slider's value
     * @param words what the switch does
     * @param kind the kind of jitter, for a menu that replaces the words; null if there is no menu
     * @param whyNoEffect empty if the control has an effect
     * @param uniform whether the slider's value is in force for every part that it acts on
     */
    record Look(
            SwitchState switchState,
            double number,
            String value,
            String words,
            @Nullable Jitter kind,
            String whyNoEffect,
            boolean uniform,
            boolean showsSlider) {}

    Session session();

    /** Returns the prefix of its parts' ids, if they have any. */
    default Optional<String> id() {
        return Optional.empty();
    }

    String label();

    String tooltip();

    /** Returns what its slider sets. */
    Parameter<?> parameter();

    SliderScale sliderScale();

    Look look(ControlValues values);

    void flip();

    void slide(double number);

    /** Returns the kinds of jitter that its menu offers. */
    default List<Jitter> kinds() {
        return List.of();
    }

    default void choose(Jitter kind) {}

    /** Whether the user's own policy decides at every call that it would act on. */
    default boolean isReplaced() {
        return false;
    }
}
