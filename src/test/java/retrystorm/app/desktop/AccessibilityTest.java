package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;

class AccessibilityTest extends WindowFixture {
    private void assertUsable(String where) {
        assertNothingIsClipped(where);
        List<Node> controls = fx(() -> Looks.shown(window.scene().getRoot())
                .filter(node -> Looks.isControl(node) && !node.isDisabled())
                .toList());
        assertThat(controls).as(where).isNotEmpty().allSatisfy(control -> {
            String name = Objects.requireNonNullElse(
                    control.getAccessibleText(), control instanceof Labeled labeled ? labeled.getText() : "");
            assertThat(name).as(where + ": the name of " + control).containsPattern("[\\p{L}\\d]");
        });
        // Tab, round and round. In a group of toggles, the arrow keys reach the rest.
        Set<Object> reached = new HashSet<>();
        act(() -> IntStream.range(0, 2 * controls.size() + 30).forEach(press -> {
            Node focused = Objects.requireNonNullElse(
                    window.scene().getFocusOwner(), window.scene().getRoot());
            reached.add(
                    focused instanceof ToggleButton toggle && toggle.getToggleGroup() != null
                            ? toggle.getToggleGroup()
                            : focused);
            focused.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, false, false, false));
        }));
        assertThat(controls)
                .as(where + ": reached by Tab")
                .allMatch(control -> reached.contains(control)
                        || (control instanceof ToggleButton toggle && reached.contains(toggle.getToggleGroup())));
    }

    @Test
    void everyControlOfTheSandboxHasANameAndCanBeReachedByKeyboard() {
        resize(1024, 768);
        jumpTo(90);
        act(() -> lookup(".fold-heading").queryAllAs(ToggleButton.class).forEach(heading -> heading.setSelected(true)));
        assertUsable("the sandbox");
        act(() -> window.screen().root().requestFocus());
        for (KeyCode key : List.of(KeyCode.A, KeyCode.V, KeyCode.G, KeyCode.L, KeyCode.F, KeyCode.P)) {
            open(Cases.example("glitch", "duration=40s"));
            keys(key);
            assertUsable("after " + key);
            act(() -> {
                window.dialogs().close();
                window.back();
                window.screen().root().requestFocus();
            });
        }
    }

    @Test
    @Tag("full")
    void everyControlOfTheOtherTabsHasANameAndCanBeReachedByKeyboard() {
        resize(1024, 768);
        for (List<String> way : List.of(
                List.of("Lessons", "8. Retries in layers"),
                List.of(
                        "Post-mortems",
                        "Your post-mortem",
                        "#example",
                        "#next",
                        "#next",
                        "#check",
                        "#next",
                        "#add-action",
                        "#next"),
                List.of("Post-mortems", "The sandbox's scenario", "#next", "#costs"),
                List.of("Challenges", "6. The shop", "Hand in…"),
                List.of("Challenges", "The on-call drill"))) {
            for (String step : way) {
                click(step);
                assertUsable(step);
            }
            act(() -> {
                window.dialogs().close();
                window.back();
            });
        }
    }

    @Test
    void theStageAndTheChartCanBeReadAndTheStageWorkedByKeyboard() {
        open(Cases.example("glitch"));
        jumpTo(22);
        assertThat(spoken("#stage"))
                .contains("Client group users", "Link from users to api: retrying", "Service api: stalled");
        assertThat(spoken("#chart"))
                .startsWith("Load against capacity.")
                .contains("is above “capacity” (100) from 0:21 on");

        tabTo("#stage");
        keys(KeyCode.UP);
        assertThat(spoken("#stage")).startsWith("Service api: stalled");
        keys(KeyCode.DOWN);
        assertThat(spoken("#stage")).startsWith("The stage.");
        keys(KeyCode.DOWN);
        assertThat(spoken("#stage")).startsWith("Client group users");
        keys(KeyCode.ENTER);
        assertThat(fx(() -> lookup(".label").queryAllAs(Label.class).stream()
                        .map(Label::getText)
                        .toList()))
                .contains("The stage at 0:22")
                .anyMatch(text -> text.startsWith("Service api: stalled"));
        keys(KeyCode.ESCAPE);

        tabTo("#chart");
        keys(KeyCode.ENTER);
        assertThat(fx(() -> lookup(".table-view").queryTableView().getItems().size()))
                .isEqualTo(22);
    }

    private String spoken(String selector) {
        return fx(() -> (String) lookup(selector).query().queryAccessibleAttribute(AccessibleAttribute.TEXT));
    }

    private void tabTo(String selector) {
        for (int press = 0; press < 100 && !fx(() -> lookup(selector).query().isFocusVisible()); press++) {
            keys(KeyCode.TAB);
        }
        assertThat(fx(() -> lookup(selector).query().isFocusVisible()))
                .as(selector + " has the focus")
                .isTrue();
    }
}
