package retrystorm.app.cli;

import com.google.gson.JsonArray;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import retrystorm.engine.Time;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.SeedStudy;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.explain.LoopHistory;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.export.CsvFiles;
import retrystorm.files.export.JsonReport;
import retrystorm.files.export.SeriesCsv;
import retrystorm.metrics.History;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.picture.ring.Ring;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Ending;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

@Command(name = "run", description = "Simulates a scenario with no display, and prints how it went.")
final class RunCommand extends Subcommand {
    private static final int STEPS_BETWEEN_REPORTS = 200_000;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private PolicyOptions policy;

    @Mixin
    private PictureOptions pictures;

    @Option(names = "--seeds", paramLabel = "N", description = "Runs seeds 1 to N.")
    private @Nullable Integer seeds;

    @Option(names = "--from", paramLabel = "TIME", description = "Counts only what happens from then on.")
    private String from = "0";

    @Option(names = "--to", paramLabel = "TIME", description = "Ends the run then.")
    private @Nullable String to;

    @Option(names = "--json", description = "Prints every figure as JSON; with --seeds, an array.")
    private boolean json;

    @Option(names = "--csv", paramLabel = "FILE", description = "Writes the time series, a row a second.")
    private @Nullable Path csv;

    @Option(names = "--loop", description = "With --png or --svg, draws the loop at the end in place of the chart.")
    private boolean loop;

    private final JsonArray results = new JsonArray();
    private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    private final List<FinishedRun> charted = new ArrayList<>();
    private Optional<Ring> ring = Optional.empty();
    private boolean hitSizeLimit;

    @Override
    public Integer call() {
        return policy.with(options.load(), this::runSeeds);
    }

    private int runSeeds(Scenario scenario) {
        List<Long> chosen = options.seeds(seeds, scenario);
        long start = ScenarioOptions.time("--from", from, scenario);
        long end = to == null ? scenario.duration() : ScenarioOptions.time("--to", to, scenario);
        if (start >= end) {
            throw new BadInputException("--from " + from + " is not before the end, at " + Words.exact(end) + ".");
        }
        if (loop && (!pictures.wanted() || chosen.size() > 1)) {
            throw new BadInputException("--loop draws one run, so it needs --png or --svg, and one seed.");
        }
        pictures.checkOutputs(csv);
        options.refuseReplacedSettings(scenario);
        options.warnOfIdleSettings(Stream.of(scenario), List.of());

        Consumer<@Nullable SeriesCsv> runAll =
                series -> chosen.forEach(seed -> run(scenario.withSeed(seed), start, end, series));
        if (csv == null) {
            runAll.accept(null);
        } else {
            CsvFiles.stream(csv, rows -> runAll.accept(new SeriesCsv(rows)));
        }
        if (charted.size() == 1) {
            FinishedRun only = charted.get(0);
            String caption = options.title(scenario) + ". " + Verdicts.sentence(only.summary());
            pictures.write(() -> loop ? requireRing() : only.usualChart(), caption);
        } else if (charted.size() > 1) {
            pictures.write(
                    () -> SeedStudy.chart(charted, null),
                    options.title(scenario) + ". " + SeedStudy.sentence(charted).text());
        }

        if (json) {
            out().println(JsonReport.print(seeds == null ? results.get(0) : results));
        } else if (chosen.size() > 1) {
            verdicts.forEach((verdict, count) ->
                    out().println(verdict.label() + " in " + count + " of " + chosen.size() + " seeds."));
        }
        out().flush();
        return hitSizeLimit ? Commands.OUTGREW : 0;
    }

    private Ring requireRing() {
        return ring.orElseThrow(
                () -> new BadInputException("No experiment found a loop in this run, so there is none to draw."));
    }

    private void run(Scenario scenario, long start, long end, @Nullable SeriesCsv series) {
        long began = System.nanoTime();
        Run run = new Run(scenario);
        advance(run, start, end);
        run.resetStatistics();
        if (series != null) {
            run.onEachSecond(second -> series.write(run.now() / Time.SECOND - 1, scenario.seed(), second));
        }
        advance(run, end, end);

        if (series != null) {
            run.partialSecond().ifPresent(part -> series.write(run.now() / Time.SECOND, scenario.seed(), part));
        }
        Ending ending = run.end(Traffic.NONE);
        while (!ending.advance(STEPS_BETWEEN_REPORTS)) {
            reportProgress(() -> "Seed " + scenario.seed() + ": continuing the run, to see how it ends");
        }
        Runner runner = new Runner(Background.AT_ONCE, () -> {
            reportProgress(() -> "Seed " + scenario.seed() + ": testing what causes the trouble");
            return false;
        });
        Frame last = loop ? LoopHistory.explain(ending.frame(), runner) : Explainer.explain(ending.frame(), runner);
        Summary summary = last.summary();
        History history = last.history();
        double wallSeconds = Time.seconds(System.nanoTime() - began);
        if (pictures.wanted()) {
            charted.add(new FinishedRun(summary, history));
            ring = Ring.of(last);
        }
        hitSizeLimit |= summary.hitSizeLimit();
        verdicts.merge(summary.verdict(), 1, Integer::sum);
        if (json) {
            results.add(JsonReport.of(summary, wallSeconds));
            if (summary.hitSizeLimit()) {
                err().println(Verdicts.hitSizeLimit(summary));
            }
        } else {
            out().println(Commands.textReport().of(summary, history, start)
                    + (seeds == null ? "" : System.lineSeparator()));
        }
    }

    private void advance(Run run, long time, long end) {
        while (!run.advance(time, STEPS_BETWEEN_REPORTS)) {
            reportProgress(() -> "Seed " + run.scenario().seed() + ": simulated " + Words.clock(run.now()) + " of "
                    + Words.clock(end));
        }
    }
}
