package retrystorm.app.desktop.whatif;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.editing.ParameterOffer;
import retrystorm.app.showing.AxisChoice;
import retrystorm.experiment.Axis;
import retrystorm.param.Spelling;
import retrystorm.param.Topic;
import retrystorm.scenario.Address;

/** Chooses a parameter for the tipping map, and the values to try. */
final class AxisChooser {
    private static final int MAX_PARTS = 30;

    private final AxisChoice choice;
    private final Runnable changed;
    private final MenuButton parameter = new MenuButton();
    private final TextField values = Nodes.styled(new TextField(), "range");
    private final Label syntaxHint = Nodes.styled(new Label("from..to:steps"), "muted", "help");
    private final HBox root;

    AxisChooser(AxisChoice choice, List<ParameterOffer> offers, Runnable changed) {
        this.choice = choice;
        this.changed = changed;
        String name = choice.name();
        root = Nodes.row(Nodes.styled(new Label(name), "muted"), parameter, values, syntaxHint);
        parameter.setId(Spelling.fold(name) + "-parameter");
        parameter.setMnemonicParsing(false);
        parameter.setAccessibleText(name + ": parameter");
        values.setId(Spelling.fold(name) + "-values");
        values.setAccessibleText(name + ": values");
        Nodes.explain(values, AxisChoice.SYNTAX);
        Nodes.onEntry(values, () -> {
            if (!values.getText().equals(choice.values())) {
                enter(values.getText());
            }
        });
        if (choice.isOptional()) {
            parameter.getItems().add(Nodes.item(AxisChoice.NOTHING, () -> choose(null)));
        }
        for (Topic topic : Topic.values()) {
            Menu menu = new Menu(topic.heading());
            offers.stream()
                    .filter(offer -> offer.parameter().topic() == topic)
                    .forEach(offer -> menu.getItems().add(item(offer)));
            if (!menu.getItems().isEmpty()) {
                parameter.getItems().add(menu);
            }
        }
        show();
    }

    Node root() {
        return root;
    }

    void enter(String text) {
        choice.enter(text);
        values.setText(text);
        changed.run();
    }

    private void show() {
        parameter.setText(choice.axis().map(Axis::label).orElse(AxisChoice.NOTHING));
        values.setText(choice.values());
        Nodes.show(values, choice.address() != null);
        Nodes.show(syntaxHint, choice.values().contains(".."));
    }

    private void choose(@Nullable Address<?> chosen) {
        choice.choose(chosen);
        show();
        changed.run();
    }

    private MenuItem item(ParameterOffer offer) {
        String label = offer.parameter().label();
        if (offer.addresses().size() == 1) {
            return Nodes.item(label, () -> choose(offer.addresses().get(0)));
        }
        Menu menu = new Menu(label);
        offer.addresses().stream()
                .limit(MAX_PARTS + 1)
                .forEach(address ->
                        menu.getItems().add(Nodes.item(ParameterOffer.partLabel(address), () -> choose(address))));
        return menu;
    }
}
