package retrystorm.app.desktop.weakspots;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.experiment.weakspot.FaultOutcome;
import retrystorm.experiment.weakspot.FaultPlan;
import retrystorm.experiment.weakspot.Finding;
import retrystorm.experiment.weakspot.InjectedFault;
import retrystorm.experiment.weakspot.WeakSpotText;
import retrystorm.experiment.weakspot.WeakSpots;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.FaultPreset;
import retrystorm.verdict.Verdict;

/** A grid of a plan's faults, with a row for each target. A cell shows its result, and plays that run on a click. */
final class FaultGrid extends VBox {
    private final GridPane grid = Nodes.styled(new GridPane(), "fault-grid");
    private final IdentityHashMap<InjectedFault, Button> cells = new IdentityHashMap<>();
    private final Label method = Nodes.text("", "muted", "small", "fault-method");
    private final Consumer<Scenario> watch;

    FaultGrid(FaultPlan plan, Consumer<Scenario> watch) {
        this.watch = watch;
        Label heading = Nodes.text("Time to recover", "strong");
        Label help = Nodes.text("It is measured from the end of each fault. Click one to watch it.", "muted", "small");
        getChildren().addAll(heading, help, grid, method);
        getStyleClass().add("offer-words");
        List<FaultPreset> columns = FaultPlan.AT_A_SERVICE.stream()
                .filter(preset -> plan.faults().stream().anyMatch(fault -> fault.preset() == preset))
                .toList();
        for (FaultPreset preset : columns) {
            Label name = Nodes.text(preset.label(), "muted", "small");
            Nodes.explain(name, preset.help());
            GridPane.setHalignment(name, HPos.CENTER);
            grid.add(name, 1 + columns.indexOf(preset), 0);
        }
        Map<Owner, Integer> rows = new HashMap<>();
        for (InjectedFault fault : plan.faults()) {
            Owner target = fault.target();
            int column = fault.preset() == null ? -1 : columns.indexOf(fault.preset());
            int row = column < 0 || target == null
                    ? addRow(Nodes.text(fault.label(), target == null ? "strong" : "small"))
                    : rows.computeIfAbsent(target, service -> addRow(Nodes.text(service.name(), "strong")));
            Button cell = Nodes.styled(new Button(" "), "fault-result", "toned");
            cell.setDisable(true);
            cell.setAccessibleText(fault.label() + ": not tested yet");
            cell.setMaxWidth(Double.MAX_VALUE);
            grid.add(cell, 1 + Math.max(0, column), row, column < 0 ? Math.max(1, columns.size()) : 1, 1);
            cells.put(fault, cell);
        }
    }

    void show(WeakSpots found) {
        method.setText(found.findings().isEmpty() ? "" : String.join("\n", WeakSpotText.method(found)));
        for (Finding finding : found.findings()) {
            Button cell = cells.remove(finding.fault());
            if (cell != null) {
                FaultOutcome outcome = finding.outcome();
                cell.setText(words(outcome));
                cell.setAccessibleText(finding.fault().label() + ": " + cell.getText());
                Nodes.explain(cell, finding.fault().label() + ". " + outcome.reason());
                Nodes.tone(
                        cell,
                        finding.isWeakSpot()
                                ? Sentence.Tone.BAD
                                : outcome.verdict().isHealthy() ? Sentence.Tone.GOOD : Sentence.Tone.UNEASY);
                cell.setOnAction(event -> watch.accept(finding.toWatch()));
                cell.setDisable(false);
            }
        }
    }

    private int addRow(Label name) {
        int row = Math.max(1, grid.getRowCount());
        GridPane.setHgrow(name, Priority.ALWAYS);
        grid.add(name, 0, row);
        return row;
    }

    private static String words(FaultOutcome outcome) {
        if (!outcome.verdict().heals()) {
            return outcome.verdict().label();
        }
        if (outcome.verdict() == Verdict.STEADY) {
            return "No outage";
        }
        return outcome.recoverySeconds() == 0
                ? "At once"
                : (outcome.verdict().isHealthy() ? "" : "~") + Words.span(outcome.recoverySeconds());
    }
}
