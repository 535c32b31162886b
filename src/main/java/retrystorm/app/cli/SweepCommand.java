package retrystorm.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.Axis;
import retrystorm.experiment.Sweep;
import retrystorm.experiment.edge.TippingPoint;
import retrystorm.experiment.edge.TippingPointSearch;
import retrystorm.experiment.figure.TippingMap;
import retrystorm.experiment.jobs.Batch;
import retrystorm.files.export.CsvFiles;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

@Command(
        name = "sweep",
        description =
                "Runs a scenario at every combination of some values, on all cores, and finds where it stops recovering.")
final class SweepCommand extends Subcommand {
    @Mixin
    private ScenarioOptions options;

    @Mixin
    private PolicyOptions policy;

    @Mixin
    private PictureOptions pictures;

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "PATH=VALUES",
            description = "LOW..HIGH:COUNT, or A,B,C. Repeatable.")
    private List<String> varied;

    @Option(names = "--seeds", paramLabel = "N", description = "Runs each combination on seeds 1 to N.")
    private @Nullable Integer seeds;

    @Option(names = "--csv", paramLabel = "FILE", description = "Writes a row for each run.")
    private @Nullable Path csv;

    @Option(names = "--threads", paramLabel = "N", description = "The default is one for each core.")
    private int threads = Threads.defaultParallelism();

    @Override
    public Integer call() {
        return policy.with(options.load(), this::sweep);
    }

    private int sweep(Scenario scenario) {
        Sweep sweep = new Sweep(
                scenario, varied.stream().map(text -> axis(text, scenario)).toList(), options.seeds(seeds, scenario));
        if (pictures.wanted() && varied.size() > 2) {
            throw new BadInputException(
                    "A picture can show one or two parameters, and --vary gives " + varied.size() + ".");
        }
        requireCount("--threads", threads, 1024);
        pictures.checkOutputs(csv);
        options.refuseReplacedSettings(scenario);
        options.warnOfIdleSettings(sweep.validated().scenarios(), sweep.axes());

        try (Batch<Sweep.Outcome> runs = sweep.start(new Threads(threads))) {
            List<Sweep.Outcome> outcomes = await(runs, "runs");
            err().println("Done " + runs.done() + " of " + runs.size() + " runs.");
            if (csv != null) {
                CsvFiles.write(csv, sweep.table(runs));
            }
            for (int cell = 0; cell < sweep.cells(); cell++) {
                out().println(line(sweep, cell, sweep.ofCell(cell, outcomes)));
            }
            if (varied.size() <= 2) {
                out().flush();
                TippingPoint tippingPoint = Batch.single(
                                new Threads(threads), runner -> TippingPointSearch.after(sweep, outcomes, runner))
                        .await(() -> reportProgress(() -> "Searching for the tipping point"))
                        .get(0);
                TippingMap map = new TippingMap(sweep, runs, tippingPoint.sentences());
                out().println(map.caption());
                pictures.write(() -> map, map.exportCaption());
            }
        }
        return 0;
    }

    private static String line(Sweep sweep, int cell, List<Sweep.Outcome> outcomes) {
        List<Assignment<?>> values = sweep.values(cell);
        String settings = IntStream.range(0, values.size())
                .mapToObj(i -> sweep.axes().get(i).path() + "=" + values.get(i).printedValue())
                .collect(Collectors.joining(" "));
        Map<Verdict, Integer> counts = new TreeMap<>();
        outcomes.forEach(outcome -> counts.merge(outcome.verdict(), 1, Integer::sum));
        String verdicts = counts.entrySet().stream()
                .map(count -> count.getKey().key() + (outcomes.size() == 1 ? "" : " in " + count.getValue()))
                .collect(Collectors.joining(", "));
        boolean hitSizeLimit = outcomes.stream().anyMatch(Sweep.Outcome::hitSizeLimit);
        return settings + ": " + verdicts + (hitSizeLimit ? " (outgrew the simulator)" : "");
    }

    private static Axis axis(String text, Scenario scenario) {
        return BadInputException.withPrefix("--vary " + text + ": ", () -> Axis.parse(text, scenario));
    }
}
