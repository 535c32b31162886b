package retrystorm.app.desktop.whatif;

import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.SeedStudy;
import retrystorm.experiment.jobs.Batch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Runs the same scenario on twenty seeds, to show whether its verdict was luck. */
final class SeedsScreen extends StudyScreen {
    SeedsScreen(Session session, Shell shell, Consumer<Scenario> play) {
        super("Was it luck?", shell);
        Scenario scenario = session.simulated();
        Owner selected = session.selected();
        controls()
                .add(Nodes.text(
                        "The same scenario" + (scenario.policies().isEmpty() ? "" : ", with your policy,") + " on "
                                + SeedStudy.SEEDS
                                + " seeds. Only chance differs: when requests arrive, and how long work takes.",
                        "muted"));

        Batch<FinishedRun> batch = SeedStudy.start(scenario, shell.background());
        followBatch(batch, () -> {
            List<FinishedRun> runs = batch.results();
            if (!runs.isEmpty()) {
                say(
                        SeedStudy.sentence(runs),
                        scenario.name() + ". " + SeedStudy.sentence(runs).text());
                view().show(SeedStudy.chart(runs, selected));
                foot().clear();
                runs.stream()
                        .collect(Collectors.toMap(
                                run -> run.summary().verdict(), run -> run, (first, later) -> first, TreeMap::new))
                        .forEach((verdict, run) -> foot().add(Nodes.button(
                                "Play seed " + run.scenario().seed() + " (" + verdict.key() + ")",
                                () -> play.accept(session.scenario()
                                        .withSeed(run.scenario().seed())))));
            }
        });
    }
}
