package retrystorm.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.weakspot.WeakSpotSearch;
import retrystorm.experiment.weakspot.WeakSpotText;
import retrystorm.experiment.weakspot.WeakSpots;
import retrystorm.files.export.JsonReport;
import retrystorm.files.export.ProbeJson;
import retrystorm.files.export.ProbeText;

@Command(
        name = "probe",
        description =
                "Tests a fault at each service and cache in turn, and lists those that the system does not recover from."
                        + " Exits with 0 only if it recovers from all of them.")
final class ProbeCommand extends Subcommand {
    private static final int WEAK = 1;

    @Mixin
    private ScenarioOptions options;

    @Option(names = "--json", description = "Prints every test, and each change that worked, as JSON.")
    private boolean json;

    @Override
    public Integer call() {
        WeakSpotSearch search = new WeakSpotSearch(options.load());

        WeakSpots found = Batch.single(new Threads(), search::run)
                .await(() -> reportProgress(() -> WeakSpotText.progress(search.soFar())))
                .get(0);
        out().println(
                        json
                                ? JsonReport.print(ProbeJson.of(found))
                                : Commands.textReport().printable(ProbeText.lines(found)));
        return found.result() == WeakSpots.Result.CAME_BACK ? 0 : WEAK;
    }
}
