package retrystorm.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import retrystorm.experiment.Axis;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.scenario.Address;
import retrystorm.scenario.IdleSettings;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;

/** The scenario file, and the options that change it, which most commands take. */
final class ScenarioOptions {
    @Parameters(index = "0", arity = "0..1", paramLabel = "FILE", description = "A scenario file.")
    private @Nullable Path file;

    @Option(
            names = "--set",
            paramLabel = "PATH=VALUE",
            description = "Changes a starting value, or the duration. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description =
                    "Uses a real library's default retry settings: resilience4j, aws-sdk, aws-sdk-2026, dotnet, grpc, envoy or google-sre. --set applies after it.")
    private @Nullable String preset;

    @Mixin
    private ConfigOptions config;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--seed", paramLabel = "N", description = "Runs on this seed, not the file's.")
    private @Nullable Long seed;

    Scenario load() {
        if (file == null) {
            throw new BadInputException("Give a scenario file, such as lessons/scenarios/restart.yaml.");
        }
        Scenario scenario = ScenarioFiles.open(file);
        if (preset != null) {
            Preset chosen = Choice.of(Preset.class).parse(preset);
            spec.commandLine().getErr().println(chosen.note());
            scenario = scenario.withAll(chosen.on(scenario));
        }
        scenario = Overrides.apply(config.applyTo(scenario), overrides);
        return seed == null ? scenario : scenario.withSeed(seed);
    }

    /** Warns of settings that have no effect in any of these scenarios. */
    void warnOfIdleSettings(Stream<Scenario> scenarios, List<Axis> axes) {
        Stream<String> paths = Stream.concat(
                overrides.stream().map(override -> override.split("=", 2)[0]),
                axes.stream().map(Axis::path));
        IdleSettings.in(scenarios, paths.toList()).forEach(spec.commandLine().getErr()::println);
    }

    /** Refuses a {@code --set} that the scenario's policy replaces, since it would have no effect. */
    void refuseReplacedSettings(Scenario scenario) {
        for (String override : overrides) {
            String path = override.split("=", 2)[0];
            if (!Spelling.fold(path).equals("duration")
                    && PolicyPlaces.replaces(Address.parse(path, scenario.owners()), scenario)) {
                throw new BadInputException(
                        "--set " + override + ": Your policy replaces this setting, so leave it out.");
            }
        }
    }

    /** Returns the scenario's name with the changes to it, for a picture's title. */
    String title(Scenario scenario) {
        String changes = Stream.of(
                        Stream.ofNullable(preset),
                        config.label().stream(),
                        overrides.stream(),
                        scenario.policies().keySet().stream().map(place -> "your policy at " + place.label()))
                .flatMap(part -> part)
                .collect(Collectors.joining(", "));
        return scenario.name() + (changes.isEmpty() ? "" : " (" + changes + ")");
    }

    boolean isGiven() {
        return file != null || seed != null || preset != null || config.label().isPresent() || !overrides.isEmpty();
    }

    /** Returns the seeds that {@code --seeds} asks for, or else the scenario's own. */
    List<Long> seeds(@Nullable Integer count, Scenario scenario) {
        if (count == null) {
            return List.of(scenario.seed());
        }
        if (seed != null) {
            throw new BadInputException("Give --seed or --seeds, not both.");
        }
        Subcommand.requireCount("--seeds", count, 10_000);
        return LongStream.rangeClosed(1, count).boxed().toList();
    }

    /** Parses an option's value as a time within the run. */
    static long time(String option, String text, Scenario scenario) {
        long time = Subcommand.nanos(option, text);
        if (time > scenario.duration()) {
            throw new BadInputException(
                    option + " " + text + " is after the end, at " + Words.exact(scenario.duration())
                            + ". To run longer, add --set duration=" + Words.exact(time) + ".");
        }
        return time;
    }
}
