package retrystorm.app.desktop.controls;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.ParameterControl;
import retrystorm.app.editing.Session;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.SliderScale;
import retrystorm.param.ValueType;
import retrystorm.scenario.Address;

/** The control for a parameter, built from its declaration: an editor, a reset button and a sentence of help. */
public final class ParameterKnob<T> extends FxmlController implements Knob {
    private static final int LONGEST_BESIDE_LABEL = 13;
    private final ParameterControl<T> model;

    private final Address<T> address;
    private final Session session;
    private final Shell shell;
    private final Consumer<ControlValues> editor;
    private boolean updating;

    @FXML
    private Pane row;

    @FXML
    private Label name;

    @FXML
    private Button reset;

    @FXML
    private Pane below;

    @FXML
    private Label help;

    @FXML
    private Label idle;

    ParameterKnob(Address<T> address, Session session, Shell shell) {
        this(
                address,
                address.parameter().sliderScale(),
                new ParameterControl<>(address, session).words(),
                session,
                shell);
    }

    /** Offers only the given numbers or words. */
    public ParameterKnob(Address<T> address, SliderScale scale, List<String> words, Session session, Shell shell) {
        super("parameter");
        this.address = address;
        this.session = session;
        this.shell = shell;
        Parameter<T> parameter = address.parameter();
        model = new ParameterControl<>(address, session);
        name.setText(model.name());
        help.setText(model.help());
        reset.setAccessibleText("Reset " + parameter.label());
        ValueType<T> type = parameter.type();
        if (type instanceof Quantity) {
            editor = numberEditor(scale);
        } else if (type instanceof ChoiceSet<?>) {
            editor = setEditor(model.words());
        } else if (type.equals(Choice.FLAG)) {
            editor = flagEditor();
        } else {
            editor = listEditor(words);
        }
    }

    @Override
    public void refresh(ControlValues values) {
        updating = true;
        editor.accept(values);
        updating = false;
        row.setDisable(values.isReplaced(address));
        below.getChildren().forEach(part -> part.setDisable(row.isDisable() && !part.equals(idle)));
        reset.setVisible(!values.reset(address).isEmpty());
        Nodes.showText(idle, values.whyNoEffect(address).orElse(""));
    }

    private Consumer<ControlValues> numberEditor(SliderScale stops) {
        TextField entry = place(Nodes.styled(new TextField(), "entry"));
        Slider slider = new Slider();
        slider.setId(model.id() + "-slider");
        slider.setAccessibleText(address.parameter().label());
        below.getChildren().add(0, slider);
        SteppedSlider scale =
                new SteppedSlider(slider, stops, session, number -> shell.attempt(() -> model.slide(number)));
        BooleanProperty typed = new SimpleBooleanProperty();
        entry.textProperty().addListener((property, was, is) -> typed.set(!updating));
        Nodes.onEntry(entry, () -> {
            if (typed.get()) {
                typed.set(false);
                enter(entry.getText());
            }
        });
        return values -> {
            String text = values.shown(address);
            if (!typed.get() && !text.equals(entry.getText())) {
                entry.setText(text);
            }
            model.number(values).ifPresent(scale::show);
        };
    }

    private Consumer<ControlValues> flagEditor() {
        CheckBox flag = place(Nodes.styled(new CheckBox(), "switch"));
        flag.setOnAction(event -> shell.attempt(model::flip));
        return values -> SwitchKnob.show(flag, model.isOn(values));
    }

    private Consumer<ControlValues> listEditor(List<String> words) {
        MenuButton list = place(Nodes.styled(new MenuButton(), "entry"));
        list.setMnemonicParsing(false);
        if (words.stream().anyMatch(word -> model.nameOf(word).length() > LONGEST_BESIDE_LABEL)) {
            list.setMaxWidth(Double.MAX_VALUE);
            below.getChildren().add(0, list);
        }
        words.forEach(word -> list.getItems().add(Nodes.item(model.nameOf(word), () -> enter(word))));
        return values -> list.setText(model.nameOf(model.printed(values)));
    }

    private Consumer<ControlValues> setEditor(List<String> words) {
        List<CheckBox> boxes = words.stream().map(CheckBox::new).toList();
        boxes.forEach(box -> box.setOnAction(event -> shell.attempt(() -> model.flip(box.getText()))));
        below.getChildren().add(0, Nodes.styled(new FlowPane(boxes.toArray(Node[]::new)), "buttons"));
        return values -> boxes.forEach(box -> SwitchKnob.show(box, model.has(box.getText(), values)));
    }

    private <C extends Control> C place(C control) {
        control.setId(model.id());
        control.setAccessibleText(name.getText());
        control.setAccessibleHelp(address.parameter().help());
        control.setMinWidth(Region.USE_PREF_SIZE);
        name.setLabelFor(control);
        row.getChildren().add(control);
        return control;
    }

    private void enter(String text) {
        shell.attempt(() -> model.enter(text));
    }

    @FXML
    private void reset() {
        shell.attempt(model::reset);
    }
}
