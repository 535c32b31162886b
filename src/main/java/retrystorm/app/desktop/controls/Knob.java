package retrystorm.app.desktop.controls;

import javafx.scene.Node;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.scenario.Address;
import retrystorm.scenario.MainSwitch;

/** A control for one or more parameters. */
public interface Knob {
    /** Returns a main switch's control if the parameter has one, and otherwise the parameter's own control. */
    static Knob of(Address<?> address, Session session, Shell shell) {
        return MainSwitch.switchedBy(address)
                .<Knob>map(mainSwitch -> new SwitchKnob(new MainSwitchControl(mainSwitch, session), shell))
                .orElseGet(() -> new ParameterKnob<>(address, session, shell));
    }

    Node root();

    /** Shows the values that hold at the playhead. */
    void refresh(ControlValues values);
}
