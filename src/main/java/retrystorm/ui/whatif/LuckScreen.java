package retrystorm.ui.whatif;

import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import retrystorm.lab.Batch;
import retrystorm.lab.Finished;
import retrystorm.lab.Luck;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.story.Sentence;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Shell;

/** Was it luck? The same scenario on twenty seeds. */
final class LuckScreen extends StudyScreen {
    LuckScreen(Scenario scenario, @Nullable Owner selected, Shell shell, Consumer<Scenario> play) {
        super("Was it luck?", shell);
        study.controls()
                .add(Nodes.text(
                        "The same scenario on " + Luck.SEEDS
                                + " seeds. Only chance differs: when users arrive, and how long work takes.",
                        "muted"));
        study.say(new Sentence(Sentence.Tone.UNEASY, "Working.", ""), "");
        Batch<Finished> batch = Luck.start(scenario);
        study.follow(batch, () -> {
            List<Finished> runs = batch.results();
            if (!runs.isEmpty()) {
                study.say(
                        Luck.sentence(runs),
                        scenario.name() + ". " + Luck.sentence(runs).text());
                study.view().show(Luck.chart(runs, selected));
                study.foot().clear();
                runs.stream()
                        .collect(Collectors.toMap(
                                run -> run.summary().verdict(), run -> run, (first, later) -> first, TreeMap::new))
                        .forEach((verdict, run) -> study.foot()
                                .add(Nodes.button(
                                        "Play seed " + run.scenario().seed() + " (" + verdict.key() + ")",
                                        () -> play.accept(run.scenario()))));
            }
        });
    }
}
