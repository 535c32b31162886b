package retrystorm.app.desktop.controls;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.Scenario;

/** A row for one effect of an event: a parameter and its new value, or a burst of operations. */
public final class EffectRow extends FxmlController {
    /** An owner or, if that is null, every owner in the scope. */
    private record Subject(Scope scope, @Nullable Owner owner) {}

    /** A parameter or, if that is null, a burst. */
    private record Effect(@Nullable Parameter<?> parameter) {}

    private static final Effect BURST = new Effect(null);

    private final Scenario scenario;
    private final @Nullable Consumer<EffectRow> onRemove;

    @FXML
    private ComboBox<Subject> subject;

    @FXML
    private ComboBox<Effect> effect;

    @FXML
    private ComboBox<String> value;

    @FXML
    private Button remove;

    /** Returns a row that offers every parameter, even those that no event can change, but no burst. */
    public static EffectRow forStartingValue(Scenario scenario) {
        return new EffectRow(scenario, null);
    }

    public EffectRow(Scenario scenario, @Nullable Consumer<EffectRow> onRemove) {
        super("effect");
        this.scenario = scenario;
        this.onRemove = onRemove;
        Nodes.label(
                subject,
                one -> one.owner() == null
                        ? "Every " + one.scope().noun()
                        : one.owner().label());
        Nodes.label(
                effect,
                one -> one.parameter() == null
                        ? "Extra operations at once"
                        : one.parameter().label());
        scenario.owners().forEach(owner -> subject.getItems().add(new Subject(owner.scope(), owner)));
        Stream.of(Scope.values())
                .filter(scope -> !scenario.owners(scope).isEmpty())
                .forEach(scope -> subject.getItems().add(new Subject(scope, null)));
        subject.valueProperty().addListener((property, was, is) -> offerEffects(is));
        effect.valueProperty().addListener((property, was, is) -> offerValues(is));
        subject.getSelectionModel().selectFirst();
        Nodes.show(remove, onRemove != null);
    }

    public void show(Assignment<?> set) {
        subject.setValue(new Subject(set.parameter().scope(), set.address().owner()));
        effect.setValue(new Effect(set.parameter()));
        setText(set.shownValue());
    }

    public void show(Event.Burst burst) {
        subject.setValue(new Subject(Scope.CLIENTS, burst.group()));
        effect.setValue(BURST);
        setText(String.valueOf(burst.operations()));
    }

    public Optional<Assignment<?>> assignment() {
        return Optional.ofNullable(effect.getValue().parameter())
                .map(parameter -> new Address<>(subject.getValue().owner(), parameter)
                        .toText(value.getEditor().getText()));
    }

    public Optional<Event.Burst> burst() {
        return effect.getValue().equals(BURST)
                ? Optional.of(new Event.Burst(
                        requireNonNull(subject.getValue().owner()),
                        Limits.BURST.parse(value.getEditor().getText()).intValue()))
                : Optional.empty();
    }

    private void offerEffects(Subject chosen) {
        List<Effect> effects = new ArrayList<>(Parameters.of(chosen.scope()).stream()
                .filter(parameter -> parameter.live() || onRemove == null)
                .filter(parameter -> Parts.canSet(scenario, new Address<>(chosen.owner(), parameter)))
                .map(Effect::new)
                .toList());
        if (chosen.scope() == Scope.CLIENTS && chosen.owner() != null && onRemove != null) {
            effects.add(1, BURST);
        }
        effect.getItems().setAll(effects);
        effect.setValue(effects.get(0));
        offerValues(effects.get(0));
    }

    private void offerValues(@Nullable Effect chosen) {
        Parameter<?> parameter = chosen == null ? null : chosen.parameter();
        value.getItems()
                .setAll(parameter != null && parameter.type() instanceof Choice<?> choice ? labels(choice) : List.of());
        if (parameter == null) {
            setText("100");
        } else {
            Owner first = scenario.ownersAt(new Address<>(subject.getValue().owner(), parameter))
                    .get(0);
            setText(scenario.settings(first).show(parameter));
        }
    }

    private static <T> List<String> labels(Choice<T> choice) {
        return choice.options().stream().map(choice::show).toList();
    }

    private void setText(String text) {
        value.setValue(text);
        value.getEditor().setText(text);
    }

    @FXML
    private void remove() {
        requireNonNull(onRemove).accept(this);
    }
}
