package retrystorm.app.desktop.sandbox;

import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.controls.EffectRow;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Event;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.FaultPreset;

/** A form for adding or changing one event. */
final class EventEditor extends FxmlController {
    private final Session session;
    private final Shell shell;
    private final @Nullable Event edited;
    private final List<EffectRow> effects = new ArrayList<>();

    @FXML
    private TextField label;

    @FXML
    private TextField at;

    @FXML
    private TextField duration;

    @FXML
    private TextField ramp;

    @FXML
    private CheckBox action;

    @FXML
    private Pane rows;

    EventEditor(Session session, Shell shell, @Nullable Event edited) {
        super("event");
        this.session = session;
        this.shell = shell;
        this.edited = edited;
        Event event = edited != null
                ? edited
                : FaultPreset.STALL.at(
                        session.scenario(), Edits.stamp(session.player().time()), session.selected());
        label.setText(edited == null ? "" : event.label());
        at.setText(Words.exact(event.at()));
        duration.setText(event.duration() == 0 ? "" : Words.exact(event.duration()));
        ramp.setText(event.ramp() == 0 ? "" : Words.exact(event.ramp()));
        action.setSelected(event.kind() == Event.Kind.ACTION);
        event.sets().forEach(set -> addRow().show(set));
        event.bursts().forEach(burst -> addRow().show(burst));
    }

    void open() {
        Dialogs dialogs = shell.dialogs();
        Button cancel = dialogs.choice("Cancel", () -> {});
        if (edited == null) {
            dialogs.open("Add an event", root, cancel, dialogs.choice("Add", this::save, "primary"));
        } else {
            Button delete = dialogs.choice("Delete", () -> session.edit(withoutEdited()), "danger");
            dialogs.open("Change an event", root, delete, cancel, dialogs.choice("Apply", this::save, "primary"));
        }
    }

    private Scenario withoutEdited() {
        return edited == null ? session.scenario() : Edits.withoutEvent(session.scenario(), edited);
    }

    private void save() {
        List<Assignment<?>> sets = effects.stream()
                .<Assignment<?>>flatMap(row -> row.assignment().stream())
                .toList();
        List<Event.Burst> bursts =
                effects.stream().flatMap(row -> row.burst().stream()).toList();
        if (effects.isEmpty()) {
            throw new BadInputException("The event does nothing. Add an effect.");
        }
        if (sets.stream().map(Assignment::address).distinct().count()
                        + bursts.stream().map(Event.Burst::group).distinct().count()
                < effects.size()) {
            throw new BadInputException("Two effects change the same thing. Remove one.");
        }
        if (at.getText().isBlank()) {
            throw new BadInputException("At: give a time, such as 20s.");
        }
        long start = time("At", at, Quantity.DURATION.atMost(Time.seconds(Limits.DURATION)));
        long length = sets.isEmpty() ? 0 : time("For", duration, Limits.EVENT_LENGTH);
        long rampLength = sets.isEmpty() ? 0 : time("Over", ramp, Limits.EVENT_LENGTH);
        Event.Kind kind = action.isSelected() ? Event.Kind.ACTION : Event.Kind.FAULT;
        Event event = new Event(start, length, rampLength, kind, label.getText().strip(), sets, bursts, false);
        if (!event.equals(edited)) {
            session.edit(
                    event.end() < withoutEdited().duration()
                            ? withoutEdited().withEvent(event)
                            : Edits.withEvent(withoutEdited(), event));
        }
    }

    private static long time(String name, TextField field, Quantity type) {
        String text = field.getText();
        return text.isBlank() ? 0 : Time.ofSeconds(BadInputException.withPrefix(name + ": ", () -> type.parse(text)));
    }

    @FXML
    private EffectRow addRow() {
        EffectRow row = new EffectRow(session.scenario(), removed -> {
            effects.remove(removed);
            rows.getChildren().remove(removed.root());
        });
        effects.add(row);
        rows.getChildren().add(row.root());
        return row;
    }
}
