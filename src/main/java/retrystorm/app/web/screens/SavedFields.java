package retrystorm.app.web.screens;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import retrystorm.app.study.SavedField;
import retrystorm.app.web.dom.Tag;

/** Binds inputs to saved fields, so that they save as they are typed and follow changes made elsewhere. */
final class SavedFields {
    /** By ID, so that the fields of a dialog that is opened again replace the old ones. */
    private final Map<String, Runnable> refreshers = new HashMap<>();

    private final Map<String, String> shown = new HashMap<>();

    Tag bind(String id, SavedField field, Tag input) {
        refreshers.put(
                id, () -> shown.put(id, input.value(field.latest(input.value())).value()));
        return input.id(id).on("focus", this::refresh).on("input", () -> {
            field.save().accept(shown.getOrDefault(id, ""), input.value());
            refresh();
        });
    }

    Tag follow(String id, Supplier<String> text) {
        Tag line = Tag.of("p");
        refreshers.put(id, () -> line.showText(text.get()));
        return line;
    }

    void refresh() {
        refreshers.values().forEach(Runnable::run);
    }
}
