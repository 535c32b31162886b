package retrystorm.app.desktop.sandbox;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.control.TextField;
import retrystorm.app.desktop.controls.CollapsibleSection;
import retrystorm.app.desktop.controls.Knob;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.scenario.Limits;

/** The controls for the run's name, length and seed. */
final class RunSettingsKnob extends FxmlController implements Knob {
    private final Session session;
    private final Shell shell;
    private final Map<TextField, Supplier<String>> entries = new LinkedHashMap<>();

    @FXML
    private TextField title;

    @FXML
    private TextField length;

    @FXML
    private TextField seed;

    static Knob section(Session session, Shell shell) {
        return new CollapsibleSection(
                "Name, length and seed",
                () -> List.of(new RunSettingsKnob(session, shell)),
                values -> "Length " + Words.clock(session.scenario().duration()) + " · Seed "
                        + session.scenario().seed(),
                session::announce);
    }

    private RunSettingsKnob(Session session, Shell shell) {
        super("run-settings");
        this.session = session;
        this.shell = shell;

        bind(
                title,
                () -> session.scenario().name(),
                text -> session.edit(session.scenario().withName(text)));
        bind(
                length,
                () -> Limits.RUN_LENGTH.show(Time.seconds(session.scenario().duration())),
                this::setLength);
        bind(
                seed,
                () -> String.valueOf(session.scenario().seed()),
                text -> session.edit(
                        session.scenario().withSeed(Limits.SEED.parse(text).longValue())));
    }

    @Override
    public void refresh(ControlValues values) {

        entries.forEach((entry, current) -> {
            if (!entry.isFocused()) {
                entry.setText(current.get());
            }
        });
    }

    private void bind(TextField entry, Supplier<String> current, Consumer<String> change) {
        entries.put(entry, current);
        Nodes.onEntry(entry, () -> {
            if (entry.getScene() != null && !entry.getText().strip().equals(current.get())) {
                shell.attempt(() -> change.accept(entry.getText().strip()));
                entry.setText(current.get());
            }
        });
    }

    private void setLength(String text) {
        long duration = Time.ofSeconds(Limits.RUN_LENGTH.parse(text));
        if (session.scenario().events().stream().anyMatch(event -> event.at() > duration)) {
            throw new BadInputException("The run cannot end before its last event. Move or delete that first.");
        }
        session.edit(session.scenario().withDuration(duration));
    }
}
