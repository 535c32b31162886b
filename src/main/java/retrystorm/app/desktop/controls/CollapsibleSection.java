package retrystorm.app.desktop.controls;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Pane;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SettingsSection;
import retrystorm.param.Topic;

/** A heading that expands into controls. When collapsed it lists their values, so that no active setting is hidden. */
public class CollapsibleSection extends FxmlController implements Knob {

    private final Supplier<List<Knob>> factory;
    private final Function<ControlValues, String> summarise;
    private List<Knob> knobs = List.of();

    @FXML
    private ToggleButton heading;

    @FXML
    private Label summary;

    @FXML
    private Pane body;

    /** The controls are created only when the section is expanded. */
    public CollapsibleSection(
            String title, Supplier<List<Knob>> factory, Function<ControlValues, String> summarise, Runnable toggled) {
        super("fold");
        this.factory = factory;
        this.summarise = summarise;
        heading.setText(title);
        Nodes.show(body, false);
        heading.selectedProperty().addListener((property, was, is) -> {
            rebuild();
            toggled.run();
        });
    }

    /** Returns the control for a topic's settings, which is hidden while none of them applies. */
    public static Knob of(Topic topic, Session session, Shell shell) {
        SettingsSection model = new SettingsSection(topic, session);
        return new CollapsibleSection(
                topic.heading(),
                () -> model.addresses().stream()
                        .<Knob>map(address -> new ParameterKnob<>(address, session, shell))
                        .toList(),
                model::summary,
                session::announce) {
            @Override
            public void refresh(ControlValues values) {
                model.update(values, false, this::rebuild, this::setOpen);
                Nodes.show(root, !model.addresses().isEmpty());
                super.refresh(values);
            }
        };
    }

    @Override
    public void refresh(ControlValues values) {
        Nodes.showText(summary, heading.isSelected() ? "" : summarise.apply(values));
        knobs.forEach(knob -> knob.refresh(values));
    }

    final void setOpen(boolean open) {
        heading.setSelected(open);
    }

    /** Recreates the controls, after a change of selection or scenario. */
    final void rebuild() {
        knobs = heading.isSelected() ? factory.get() : List.of();
        body.getChildren().setAll(knobs.stream().map(Knob::root).toList());
        Nodes.show(body, heading.isSelected());
    }
}
