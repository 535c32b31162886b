package retrystorm.app.desktop.lessons;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.study.SavedField;

/** Binds text controls to saved fields, so that they save as they are typed and follow changes made elsewhere. */
public final class SavedFields {
    /** By ID, so that the fields of a dialog that is opened again replace the old ones. */
    private final Map<String, Runnable> refreshers = new HashMap<>();

    private boolean refreshing;

    public <T extends TextInputControl> T bind(String id, SavedField field, T input) {
        input.setId(id);
        input.setAccessibleText(field.label());
        input.setText(field.value().get());
        input.focusedProperty().addListener((property, was, focused) -> refresh());
        input.textProperty().addListener((property, before, after) -> {
            if (!refreshing) {
                field.save().accept(before, after);
                // A field cannot be changed from inside its own change.
                Platform.runLater(this::refresh);
            }
        });
        refreshers.put(id, () -> {
            String latest = field.latest(input.getText());
            if (!latest.equals(input.getText())) {
                input.setText(latest);
                input.end();
            }
        });
        return input;
    }

    Label follow(String id, Supplier<String> text) {
        Label label = Nodes.text("");
        refreshers.put(id, () -> Nodes.showText(label, text.get()));
        return label;
    }

    public void refresh() {
        refreshing = true;
        refreshers.values().forEach(Runnable::run);
        refreshing = false;
    }
}
