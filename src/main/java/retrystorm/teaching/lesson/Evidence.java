package retrystorm.teaching.lesson;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.Finished;
import retrystorm.experiment.jobs.Piece;
import retrystorm.experiment.jobs.Runner;
import retrystorm.run.Frame;
import retrystorm.scenario.Scenario;

/** A lesson's runs on one seed, each simulated when it is first asked for. */
public final class Evidence {
    /** The name of the learner's own run. */
    public static final String YOU = "you";

    private final Map<String, Scenario> scenarios;
    private final Runner runner;
    private final Map<String, Piece<Frame>> runs;
    private final @Nullable Finished yours;

    public Evidence(Map<String, Scenario> scenarios, Runner runner) {
        this(scenarios, runner, new HashMap<>(), null);
    }

    private Evidence(
            Map<String, Scenario> scenarios, Runner runner, Map<String, Piece<Frame>> runs, @Nullable Finished yours) {
        this.scenarios = scenarios;
        this.runner = runner;
        this.runs = runs;
        this.yours = yours;
    }

    public static Evidence onSeed(Map<String, Scenario> scenarios, long seed, Runner runner) {
        Map<String, Scenario> seeded = new LinkedHashMap<>(scenarios);
        seeded.replaceAll((name, scenario) -> scenario.withSeed(seed));
        return new Evidence(seeded, runner);
    }

    public Scenario scenario(String name) {
        return requireNonNull(scenarios.get(name), name);
    }

    public Finished run(String name) {
        if (yours != null && name.equals(YOU)) {
            return yours;
        }
        synchronized (runs) {
            return Finished.of(runner.complete(runs.computeIfAbsent(name, unused -> runner.finishing(scenario(name)))));
        }
    }

    /** The same, for another job. They share their runs, even one that is half done. */
    public Evidence using(Runner other) {
        return new Evidence(scenarios, other, runs, yours);
    }

    /** The same, with the learner's run among them. */
    public Evidence withYours(Finished own) {
        return new Evidence(scenarios, runner, runs, own);
    }
}
