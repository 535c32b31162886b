package retrystorm.app.desktop.controls;

import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SwitchControl;
import retrystorm.app.editing.SwitchState;
import retrystorm.scenario.Switch;

/** The control for a switch that a scenario defines. */
public final class SwitchKnob extends FxmlController implements Knob {
    private final SwitchControl control;
    private final Shell shell;
    private final @Nullable SteppedSlider scale;

    @FXML
    private CheckBox toggle;

    @FXML
    private Label value;

    @FXML
    private Label words;

    @FXML
    private Slider slider;

    @FXML
    private Label idle;

    public SwitchKnob(Switch offered, Session session, Shell shell) {
        super("switch");
        control = new SwitchControl(offered, session);
        this.shell = shell;

        toggle.setText(control.label());
        Nodes.explain(toggle, control.effect());
        Nodes.showText(words, control.help());
        slider.setAccessibleText(control.parameter().label());
        scale = control.sliderScale()
                .map(stops ->
                        new SteppedSlider(slider, stops, session, number -> shell.attempt(() -> control.slide(number))))
                .orElse(null);
    }

    @Override
    public void refresh(ControlValues values) {
        SwitchControl.Look look = control.look(values);
        boolean on = look.switchState() == SwitchState.ON;
        toggle.setIndeterminate(look.switchState() == SwitchState.MIXED);
        toggle.setSelected(on);
        Nodes.state(root, "off", !on);
        Nodes.show(slider, on && scale != null);
        Nodes.showText(value, look.value());
        if (scale != null) {
            look.number().ifPresent(scale::show);
        }
        Nodes.showText(idle, look.idle());
    }

    @FXML
    private void flip() {
        shell.attempt(control::flip);
    }
}
