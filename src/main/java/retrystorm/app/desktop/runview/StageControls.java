package retrystorm.app.desktop.runview;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Editor;
import retrystorm.app.editing.Session;
import retrystorm.param.Words;
import retrystorm.picture.stage.Camera;
import retrystorm.picture.stage.StagePart;
import retrystorm.run.Frame;

/** The buttons and keys that zoom, pan, maximize and list the stage. The buttons are hidden until they are useful. */
final class StageControls {
    private final StageView stage;
    private final Session session;
    private final Shell shell;
    private final Consumer<Boolean> fillWindow;
    private final Button reset;
    private final Button maximize;
    private final HBox root;
    private boolean maximized;
    private boolean enabled = true;

    StageControls(StageView stage, Session session, Shell shell, Consumer<Boolean> fillWindow) {
        this.session = session;
        this.shell = shell;
        this.stage = stage;
        this.fillWindow = fillWindow;
        reset = button("100%", "Stage back to 100%", stage::resetView);
        maximize =
                button("Whole window", "Give the stage the whole window, or take it back (Z)", this::toggleMaximized);
        maximize.setId("whole-window");
        root = new HBox(
                button("−", "Zoom the stage out (−)", () -> stage.zoom(1 / Camera.STEP)),
                reset,
                button("+", "Zoom the stage in (+)", () -> stage.zoom(Camera.STEP)),
                maximize);
        root.getStyleClass().add("stage-controls");
        root.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        StackPane.setAlignment(root, Pos.BOTTOM_RIGHT);
        root.setVisible(false);
        stage.onPainted(this::refresh);
        stage.setAccessibleHelp("Down and Up select a part, and Enter lists them all.");
        stage.addEventHandler(KeyEvent.KEY_PRESSED, this::press);
    }

    Region root() {
        return root;
    }

    /** Hides the buttons for good, for a stage that is not interactive. */
    void disable() {
        enabled = false;
        refresh();
    }

    List<Action> actions() {
        List<Action> actions = new ArrayList<>(List.of(
                Action.of("Stage as a list", this::showList, "I"),
                Action.of("Stage in the whole window", byKey(this::toggleMaximized), "Z"),
                Action.of(
                        "Zoom the stage in",
                        byKey(() -> stage.zoom(Camera.STEP)),
                        "Plus",
                        "Equals",
                        "Shift+Equals",
                        "Add"),
                Action.of("Zoom the stage out", byKey(() -> stage.zoom(1 / Camera.STEP)), "Minus", "Subtract")));
        if (stage.camera().canPan()) {
            actions.addAll(pans());
        }
        if (maximized) {
            actions.add(Action.of("Show the rest", this::toggleMaximized, "Esc"));
        }
        return actions;
    }

    /** Focuses the stage too, because panning may come next and a focused slider would take the arrow keys. */
    private Runnable byKey(Runnable action) {
        return () -> {
            stage.requestFocus();
            action.run();
        };
    }

    /** Once Tab has brought the focus to the stage, the window leaves the arrow keys and Enter to it. */
    private void press(KeyEvent event) {
        List<Action> own = new ArrayList<>(List.of(Action.of("List", this::showList, "Enter")));
        if (enabled) {
            own.add(Action.of("Next", () -> select(1), "Down"));
            own.add(Action.of("Previous", () -> select(-1), "Up"));
            own.addAll(pans());
        }
        own.stream().filter(action -> action.matches(event)).findFirst().ifPresent(action -> {
            event.consume();
            shell.attempt(action.run());
        });
    }

    private void select(int step) {
        new Editor(session).selectNext(step);
        stage.notifyAccessibleAttributeChanged(AccessibleAttribute.TEXT);
    }

    private void showList() {
        Frame frame = session.frame();
        List<Node> lines = new ArrayList<>();
        for (StagePart part : StagePart.all(frame)) {
            Node line = Nodes.text(part.words());
            line.setFocusTraversable(true);
            lines.add(line);
        }
        shell.dialogs().tell("The stage at " + Words.clock(frame.now()), Nodes.stack(lines.toArray(Node[]::new)));
    }

    private List<Action> pans() {
        return List.of(
                Action.of("Pan left", () -> stage.pan(1, 0), "Shift+Left"),
                Action.of("Pan right", () -> stage.pan(-1, 0), "Shift+Right"),
                Action.of("Pan up", () -> stage.pan(0, 1), "Shift+Up"),
                Action.of("Pan down", () -> stage.pan(0, -1), "Shift+Down"));
    }

    private void toggleMaximized() {
        maximized = !maximized;
        fillWindow.accept(maximized);
        refresh();
    }

    private void refresh() {
        root.setVisible(enabled
                && (maximized || stage.picture().isTiled() || stage.camera().magnification() != 1));
        reset.setText(Math.round(100 * stage.camera().magnification()) + "%");
        maximize.setText(maximized ? "Show the rest" : "Whole window");
    }

    private static Button button(String label, String help, Runnable action) {
        Button button = Nodes.button(label, action, "inline");
        Nodes.explain(button, help);
        button.setAccessibleText(help);
        return button;
    }
}
