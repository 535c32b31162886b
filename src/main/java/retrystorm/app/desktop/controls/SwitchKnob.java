package retrystorm.app.desktop.controls;

import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.layout.Pane;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.SwitchControl;
import retrystorm.app.editing.SwitchState;
import retrystorm.policy.Jitter;

/** A switch, with its slider and its value in words. */
public final class SwitchKnob extends FxmlController implements Knob {
    private final SwitchControl control;
    private final Shell shell;
    private final SteppedSlider scale;

    @FXML
    private CheckBox toggle;

    @FXML
    private Label words;

    @FXML
    private MenuButton kinds;

    @FXML
    private Label value;

    @FXML
    private Slider slider;

    @FXML
    private Label idle;

    @FXML
    private Pane row;

    public SwitchKnob(SwitchControl control, Shell shell) {
        super("switch");
        this.control = control;
        this.shell = shell;
        control.id().ifPresent(id -> {
            toggle.setId(id + "-switch");
            slider.setId(id + "-slider");
            value.setId(id + "-value");
        });
        toggle.setText(control.label());
        slider.setAccessibleText(control.parameter().label());
        Nodes.explain(toggle, control.tooltip());
        scale = new SteppedSlider(
                slider, control.sliderScale(), control.session(), number -> shell.attempt(() -> control.slide(number)));
        control.kinds()
                .forEach(kind -> kinds.getItems()
                        .add(Nodes.item(
                                MainSwitchControl.jitterWords(kind), () -> shell.attempt(() -> control.choose(kind)))));
    }

    @Override
    public void refresh(ControlValues values) {
        SwitchControl.Look look = control.look(values);
        show(toggle, look.switchState());
        Nodes.state(root, "off", look.switchState() == SwitchState.OFF);

        value.setText(look.value());
        words.setText(look.words());
        Jitter kind = look.kind();
        kinds.setText(kind == null ? "" : MainSwitchControl.jitterWords(kind));
        Nodes.show(kinds, kind != null);
        Nodes.show(words, kind == null);
        Nodes.showText(idle, look.whyNoEffect());
        toggle.setDisable(control.isReplaced());
        Nodes.show(row, !look.words().isEmpty() || !look.value().isEmpty());
        Nodes.show(slider, look.showsSlider());
        if (look.showsSlider()) {
            scale.show(look.number());
        }
    }

    static void show(CheckBox box, SwitchState state) {
        box.setIndeterminate(state == SwitchState.MIXED);
        box.setSelected(state == SwitchState.ON);
    }

    @FXML
    private void flip() {
        shell.attempt(control::flip);
    }
}
