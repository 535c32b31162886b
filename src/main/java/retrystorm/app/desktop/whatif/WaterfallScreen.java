package retrystorm.app.desktop.whatif;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.experiment.figure.Waterfall;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.trace.OperationPicker;
import retrystorm.experiment.trace.Trace;
import retrystorm.experiment.trace.Tracer;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Scenario;

/** Follows one operation through every layer. */
public final class WaterfallScreen extends StudyScreen {
    private static final int PAGE = 18;

    private final Scenario scenario;
    private final Map<OperationPicker, ToggleButton> picks = new EnumMap<>(OperationPicker.class);

    public WaterfallScreen(Scenario scenario, Shell shell) {
        super("Follow one operation", shell);
        this.scenario = scenario;

        HBox choices = Nodes.styled(new HBox(), "segments");
        for (OperationPicker pick : OperationPicker.values()) {
            ToggleButton button = new ToggleButton(pick.label());
            button.setOnAction(event -> follow(pick));
            picks.put(pick, button);
            choices.getChildren().add(button);
        }
        controls().add(choices);
    }

    public WaterfallScreen follow(OperationPicker pick) {
        picks.forEach((each, button) -> button.setSelected(each == pick));
        return show(
                Batch.single(shell.background(), runner -> pick.trace(scenario, runner)),
                pick == OperationPicker.FAILED
                        ? "No operation fails in this run."
                        : "No operation starts in this run.");
    }

    public WaterfallScreen follow(long operation) {
        return show(
                Batch.single(shell.background(), runner -> Tracer.trace(scenario, operation, runner)),
                "That operation is not in this run.");
    }

    private WaterfallScreen show(Batch<Optional<Trace>> batch, String none) {

        view().clear();
        showBesideFigure();
        foot().clear();
        followBatch(
                batch,
                () -> batch.result(0)
                        .ifPresent(found -> found.ifPresentOrElse(
                                this::show, () -> say(new Sentence(Sentence.Tone.GOOD, "None.", none), ""))));
        sayUnfinished("Running the scenario again, to watch one operation.");
        return this;
    }

    private void show(Trace trace) {
        if (!scenario.policies().isEmpty()) {
            showBesideFigure(PolicyAnswers.of(trace));
        }
        page(Waterfall.of(trace));
    }

    private void page(Waterfall waterfall) {
        Trace trace = waterfall.trace();
        int all = trace.attempts().size();
        say(trace.sentence(), scenario.name() + ". " + trace.sentence().text());
        view().show(waterfall);
        foot().clear();
        if (all <= PAGE) {
            return;
        }
        if (waterfall.count() == all) {
            foot().add(Nodes.button(
                    "Look closer, " + PAGE + " attempts at a time", () -> page(new Waterfall(trace, 0, PAGE))));
        } else {
            Button earlier = Nodes.button("Earlier", () -> page(new Waterfall(trace, waterfall.first() - PAGE, PAGE)));
            Button later = Nodes.button("Later", () -> page(new Waterfall(trace, waterfall.first() + PAGE, PAGE)));
            earlier.setDisable(waterfall.first() == 0);
            later.setDisable(waterfall.first() + PAGE >= all);
            foot().addAll(List.of(earlier, later, Nodes.button("Show all", () -> page(Waterfall.of(trace)))));
        }
        if (trace.isTruncated()) {
            foot().add(Nodes.text("Only the first " + Words.count(all) + " are drawn.", "muted"));
        }
    }
}
