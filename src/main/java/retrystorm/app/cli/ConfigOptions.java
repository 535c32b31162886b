package retrystorm.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import retrystorm.config.ConfigFile;
import retrystorm.config.RealPolicy;
import retrystorm.files.disk.TextFiles;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.postmortem.incident.ConfiguredRetries;
import retrystorm.postmortem.incident.Subject;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** The options that load a real system's retry settings. */
final class ConfigOptions {
    /** One {@code --config} file, with the options that follow it. */
    static final class Source {
        @Option(
                names = "--config",
                paramLabel = "FILE",
                description =
                        "Uses the retry settings in this file: Resilience4j, a gRPC service config, Envoy or Istio. Repeat it for more files.")
        private @Nullable Path file;

        @Option(
                names = "--config-name",
                paramLabel = "NAME",
                description = "The instance, method or route to use, if the file has several.")
        private @Nullable String name;

        @Option(
                names = "--config-call",
                paramLabel = "PATH",
                description = "The call that the settings apply to, such as api.calls.db. The default is every call.")
        private @Nullable String call;
    }

    /** A policy from a file. A null {@code call} means that it applies to every call. */
    private record LoadedPolicy(
            Path file, RealPolicy policy, @Nullable String call) {}

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @ArgGroup(exclusive = false, multiplicity = "0..*")
    private List<Source> sources = new ArrayList<>();

    Scenario applyTo(Scenario scenario) {
        Scenario changed = scenario;
        for (LoadedPolicy loaded : read()) {
            Owner site = loaded.call() == null ? null : site(loaded.call(), scenario);
            loaded.policy().lines(loaded.file().toString()).forEach(this::printNote);
            printNote("It applies to " + (site == null ? "every call" : site.label()) + ".");
            changed = changed.withAll(loaded.policy().at(site));
        }
        return sources.isEmpty() ? scenario : Validator.enforce(changed);
    }

    Subject applyTo(Subject subject) {
        Scenario scenario = subject.scenario();
        if (scenario != null) {
            return subject.with(applyTo(scenario));
        }
        if (sources.stream().anyMatch(source -> source.call != null)) {
            throw new BadInputException("--config-call is for a scenario. An incident names no calls.");
        }
        List<LoadedPolicy> all = read();
        if (all.isEmpty()) {
            return subject;
        }
        all.forEach(loaded -> loaded.policy().lines(loaded.file().toString()).forEach(this::printNote));
        ConfiguredRetries real = ConfiguredRetries.of(all.get(0).policy());
        printNote(ConfiguredRetries.USE);
        return subject.map(incident -> incident.with(real));
    }

    /** Names the files, for a picture's title. */
    Optional<String> label() {
        return sources.stream()
                .flatMap(source -> Stream.ofNullable(source.file)
                        .map(path -> path.getFileName() + (source.name == null ? "" : " " + source.name)))
                .reduce((one, other) -> one + ", " + other);
    }

    /** Whole policies come before limits, and general ones before a single call's, so that none undoes another. */
    private List<LoadedPolicy> read() {
        List<LoadedPolicy> all = sources.stream()
                .map(ConfigOptions::read)
                .sorted(Comparator.comparing(
                                (LoadedPolicy loaded) -> !loaded.policy().decidesAttempts())
                        .thenComparing(loaded -> loaded.call() != null))
                .toList();
        Map<String, Path> policies = new HashMap<>();
        for (LoadedPolicy loaded : all) {
            String call = loaded.call() == null ? "every call" : Spelling.fold(loaded.call());
            Path earlier = loaded.policy().decidesAttempts() ? policies.put(call, loaded.file()) : null;
            if (earlier != null) {
                throw new BadInputException(earlier + " and " + loaded.file() + " each have a whole policy for " + call
                        + ", and files are not merged. Keep one, or follow each with its own --config-call.");
            }
        }
        return all;
    }

    private static LoadedPolicy read(Source source) {
        Path file = source.file;
        if (file == null) {
            throw new BadInputException(
                    (source.name == null ? "--config-call" : "--config-name") + " needs --config FILE.");
        }
        return new LoadedPolicy(
                file, ConfigFile.read(TextFiles.read(file), file.toString()).choose(source.name), source.call);
    }

    private void printNote(String line) {
        spec.commandLine().getErr().println(line);
    }

    private static Owner site(String path, Scenario scenario) {
        List<Owner> sites = scenario.owners(Scope.CALLS);
        return sites.stream()
                .filter(site -> Spelling.fold(site.path()).equals(Spelling.fold(path)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--config-call: there is no call " + Spelling.quote(path)
                        + ". "
                        + Spelling.suggest(path, sites.stream().map(Owner::path).toList())));
    }
}
