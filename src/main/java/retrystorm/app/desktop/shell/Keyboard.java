package retrystorm.app.desktop.shell;

import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Finds the action for a key, unless the focused control needs that key itself. */
public final class Keyboard {
    private Keyboard() {}

    public static Optional<Action> actionFor(KeyEvent event, @Nullable Node focused, List<Action> actions) {
        return belongsToControl(event, focused)
                ? Optional.empty()
                : actions.stream().filter(action -> action.matches(event)).findFirst();
    }

    /** Returns whether the key is typing or editing text in a field. */
    public static boolean isTyping(KeyEvent event, @Nullable Node focused) {
        return focused instanceof TextInputControl
                && !event.getCode().isNavigationKey()
                && !event.getCode().isFunctionKey()
                && event.getCode() != KeyCode.ESCAPE;
    }

    /** Returns a table of the shortcuts. */
    public static Node help(List<Action> actions) {
        GridPane grid = Nodes.styled(new GridPane(), "form");
        List<Action> keyed =
                actions.stream().filter(action -> !action.keys().isEmpty()).toList();
        int rows = (keyed.size() + 1) / 2;
        for (int i = 0; i < keyed.size(); i++) {
            Label key = Nodes.styled(new Label(keyed.get(i).shownKeys()), "key");
            key.setMinWidth(Region.USE_PREF_SIZE);
            grid.add(key, 2 * (i / rows), i % rows);
            grid.add(Nodes.text(keyed.get(i).label()), 2 * (i / rows) + 1, i % rows);
        }
        String hint = "Tab reaches every control. Space presses it, and the arrow keys move a slider.";
        grid.add(Nodes.text(hint, "muted"), 0, rows, 4, 1);
        return grid;
    }

    private static boolean belongsToControl(KeyEvent event, @Nullable Node focused) {
        KeyCode code = event.getCode();
        if (focused instanceof TextInputControl) {
            boolean editing = code == KeyCode.Z || code == KeyCode.Y || code == KeyCode.C || code.isArrowKey();
            return !code.isFunctionKey()
                    && code != KeyCode.PAGE_DOWN
                    && code != KeyCode.PAGE_UP
                    && (editing || !event.isShortcutDown());
        }
        if (focused instanceof ComboBoxBase<?> box && box.isShowing()) {
            return true;
        }
        if (code.isArrowKey() || code == KeyCode.HOME || code == KeyCode.END) {
            return focused != null
                    && (focused instanceof Slider
                            || focused instanceof TableView<?>
                            || focused.getStyleClass().contains("marker")
                            || focused.isFocusVisible());
        }
        // After a mouse click, Space still plays and pauses. After Tab, it presses the focused control.
        return (code == KeyCode.SPACE || code == KeyCode.ENTER)
                && focused instanceof Control
                && !(focused instanceof Slider)
                && focused.isFocusVisible();
    }
}
