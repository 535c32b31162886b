package retrystorm.ui.controls;

import javafx.scene.Node;
import retrystorm.session.Values;

/** A control for one or more parameters. */
public interface Knob {
    Node root();

    /** Shows the values that stand at the playhead. */
    void refresh(Values values);
}
