package retrystorm.app.desktop.whatif;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.jobs.Batch;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;

/** Compares how the defaults of each real library do in a scenario. */
final class PresetsScreen extends StudyScreen {
    PresetsScreen(Session session, Shell shell, Consumer<Scenario> play) {
        super("Real libraries' defaults", shell);
        Scenario scenario = session.replayed();
        Scenario original = session.document().original();
        Variant own = new Variant("As it is now", scenario);
        List<Variant> variants = Stream.concat(
                        Stream.of(own),
                        Stream.of(Preset.values())
                                .map(preset -> own.with(preset.label(), preset.on(scenario, original, null))))
                .toList();
        MenuButton choices = new MenuButton("Play…");
        variants.forEach(variant ->
                choices.getItems().add(Nodes.item(variant.label(), () -> play.accept(variant.scenario()))));
        List<String> notes = Stream.of(Preset.values()).map(Preset::note).toList();
        Node sources = Nodes.button(
                "Sources, and where the model differs", () -> shell.dialogs().tell("The presets", notes));
        foot().addAll(List.of(choices, sources));

        Batch<FinishedRun> batch = Comparison.start(variants, shell.background());
        followBatch(batch, () -> {
            if (batch.done() == variants.size()) {
                long healthy = batch.results().stream()
                        .skip(1)
                        .filter(run -> run.summary().verdict().isHealthy())
                        .count();
                String caveat =
                        "Each sets the retries and defences of every call site, and its own timeouts where there are none.";
                int all = Preset.values().length;
                Sentence.Tone tone =
                        healthy == all ? Sentence.Tone.GOOD : healthy == 0 ? Sentence.Tone.BAD : Sentence.Tone.UNEASY;
                say(new Sentence(tone, healthy + " of " + all + " end healthy here.", caveat), caveat);
                view().show(new Comparison(
                        variants.stream().map(Variant::label).toList(), batch.results(), Plot.LOAD, null));
            }
        });
    }
}
