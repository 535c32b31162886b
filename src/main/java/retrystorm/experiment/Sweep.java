package retrystorm.experiment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.verdict.Verdict;

/** A scenario run at every combination of some values, on a few seeds each. The last axis varies fastest. */
public record Sweep(Scenario base, List<Axis> axes, List<Long> seeds) {
    /** The seeds that a tipping map uses. */
    public static final List<Long> MAP_SEEDS = List.of(1L, 2L, 3L);

    private static final int MAX_RUNS = 100_000;

    /** One run's result. {@code outgrewAt} is the second at which it grew too large to simulate, or NaN. */
    public record Outcome(Verdict verdict, Map<Score, Double> scores, double outgrewAt) {
        static Outcome of(Summary summary) {
            Map<Score, Double> scores = new EnumMap<>(Score.class);
            Score.of(summary.scenario()).forEach(score -> scores.put(score, score.of(summary)));
            return new Outcome(
                    summary.verdict(), scores, summary.hitSizeLimit() ? Time.seconds(summary.at()) : Double.NaN);
        }

        public boolean hitSizeLimit() {
            return !Double.isNaN(outgrewAt);
        }

        public double score(Score score) {
            return requireNonNull(scores.get(score));
        }
    }

    public int cells() {
        return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
    }

    /** Returns the values of one cell, in the order of the axes. */
    public List<Assignment<?>> values(int cell) {
        List<Assignment<?>> values = new ArrayList<>();
        int rest = cell;
        for (int i = axes.size() - 1; i >= 0; i--) {
            values.add(0, axes.get(i).values().get(rest % axes.get(i).values().size()));
            rest /= axes.get(i).values().size();
        }
        return values;
    }

    public List<Outcome> ofCell(int cell, List<Outcome> all) {
        return all.subList(cell * seeds.size(), (cell + 1) * seeds.size());
    }

    public Scenario scenario(int cell) {
        return base.withAll(values(cell));
    }

    public Stream<Scenario> scenarios() {
        return IntStream.range(0, cells()).mapToObj(this::scenario);
    }

    /** Returns this sweep, or throws {@link BadInputException} if it cannot be run. */
    public Sweep validated() {
        if (axes.stream().map(Axis::address).distinct().count() < axes.size()) {
            throw new BadInputException("The same parameter is varied twice. Choose another.");
        }
        if (axes.stream().mapToDouble(axis -> axis.values().size()).reduce(seeds.size(), (a, b) -> a * b) > MAX_RUNS) {
            throw new BadInputException(
                    "The limit is " + Words.count(MAX_RUNS) + " runs in a sweep. Use fewer values or seeds.");
        }
        // Each value is validated alone before any run starts. Combinations are validated as they are run.
        axes.forEach(axis -> axis.values().forEach(value -> validated(base.with(value), List.of(value))));
        return this;
    }

    /** Validates the sweep and starts it. Run {@code i} is cell {@code i / seeds} on seed {@code i % seeds}. */
    public Batch<Outcome> start(Background background) {
        validated();
        return Batch.of(background, cells() * seeds.size(), (index, runner) -> {
            int cell = index / seeds.size();
            return Outcome.of(
                    runner.finish(validated(scenario(cell), values(cell)).withSeed(seeds.get(index % seeds.size())))
                            .summary());
        });
    }

    /** Returns a heading, and a row for each run that has finished. */
    public List<List<Object>> table(Batch<Outcome> runs) {
        List<List<Object>> rows = new ArrayList<>();
        List<Object> heading = new ArrayList<>(axes.stream().map(Axis::path).toList());
        heading.addAll(List.of("seed", "verdict"));
        Score.of(base).forEach(score -> heading.add(score.key()));
        heading.add("outgrew_at_s");
        rows.add(heading);
        for (int index = 0; index < runs.size(); index++) {
            List<Object> row = new ArrayList<>(values(index / seeds.size()).stream()
                    .map(Assignment::printedValue)
                    .toList());
            row.add(String.valueOf(seeds.get(index % seeds.size())));
            runs.result(index).ifPresent(outcome -> {
                row.add(outcome.verdict().key());
                row.addAll(outcome.scores().values());
                row.add(outcome.outgrewAt());
                rows.add(row);
            });
        }
        return rows;
    }

    private static Scenario validated(Scenario scenario, List<Assignment<?>> values) {
        String cell = Words.join(" and ", values, Captions::of);
        return BadInputException.withPrefix("At " + cell + ": ", () -> Validator.enforce(scenario));
    }
}
