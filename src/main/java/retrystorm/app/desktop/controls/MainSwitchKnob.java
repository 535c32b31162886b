package retrystorm.app.desktop.controls;

import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SwitchState;
import retrystorm.param.Spelling;
import retrystorm.policy.Jitter;
import retrystorm.scenario.MainSwitch;

/** The control for a {@link MainSwitch}: a toggle, a slider and its value in words. */
public final class MainSwitchKnob extends FxmlController implements Knob {
    private final MainSwitchControl control;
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

    public MainSwitchKnob(MainSwitch mainSwitch, Session session, Shell shell) {
        super("remedy");
        control = new MainSwitchControl(mainSwitch, session);
        this.shell = shell;
        String id = Spelling.fold(mainSwitch.name());
        toggle.setId(id + "-switch");
        toggle.setText(mainSwitch.label());
        slider.setId(id + "-slider");
        slider.setAccessibleText(mainSwitch.slider().label());
        value.setId(id + "-value");
        Nodes.explain(toggle, mainSwitch.help());
        scale = new SteppedSlider(
                slider, control.sliderScale(), session, number -> shell.attempt(() -> control.slide(number)));
        MainSwitchControl.JITTERS.forEach(kind -> kinds.getItems()
                .add(Nodes.item(MainSwitchControl.jitterWords(kind), () -> shell.attempt(() -> control.choose(kind)))));
    }

    @Override
    public void refresh(ControlValues values) {
        MainSwitchControl.Look look = control.look(values);
        toggle.setIndeterminate(look.switchState() == SwitchState.MIXED);
        toggle.setSelected(look.switchState() == SwitchState.ON);
        Nodes.state(root, "off", look.switchState() == SwitchState.OFF);
        scale.show(look.number());
        value.setText(look.value());
        words.setText(look.words());
        Jitter kind = look.kind();
        kinds.setText(kind == null ? "" : MainSwitchControl.jitterWords(kind));
        Nodes.show(kinds, kind != null);
        Nodes.show(words, kind == null);
        Nodes.showText(idle, look.idle());
        toggle.setDisable(isReplaced());
        Nodes.show(slider, !isReplaced());
    }

    public boolean isReplaced() {
        return control.isReplaced();
    }

    @FXML
    public void flip() {
        shell.attempt(control::flip);
    }
}
