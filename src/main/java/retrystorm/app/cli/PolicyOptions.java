package retrystorm.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import retrystorm.files.program.PolicyCommand;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;

/** The options that put a user's own program in charge of a call or a service. */
final class PolicyOptions {
    @Option(
            names = "--policy",
            paramLabel = "COMMAND",
            description = "Runs your own policy, such as \"python3 policy.py\", and asks it for each decision.")
    private @Nullable String command;

    @Option(
            names = "--policy-at",
            paramLabel = "PATH",
            description = "The call or service at which it decides. Repeatable. The default is the only call.")
    private List<String> paths = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    /** Does the work on the scenario with the policy, if one is given, and then ends the program. */
    int with(Scenario scenario, ToIntFunction<Scenario> work) {
        PolicyCommand chosen = at(() -> places(scenario));
        if (chosen == null) {
            return work.applyAsInt(scenario);
        }
        return PolicyOutput.using(
                chosen.command(),
                spec.commandLine().getErr(),
                program -> work.applyAsInt(scenario.withPolicy(program, chosen.places())));
    }

    /** The policy for the window, if one is given. The scenario is read only then. */
    @Nullable
    PolicyCommand forWindow(Supplier<Scenario> scenario, @Nullable Challenge challenge) {
        return at(() -> {
            if (challenge != null && (!challenge.isLab() || !paths.isEmpty())) {
                throw new BadInputException(
                        challenge.isLab()
                                ? "Leave out --policy-at, because a lab says where its policy decides."
                                : "This challenge is solved with settings, so leave out --policy.");
            }
            return challenge == null ? places(scenario.get()) : challenge.policyPlaces();
        });
    }

    private @Nullable PolicyCommand at(Supplier<List<Owner>> places) {
        if (command == null && !paths.isEmpty()) {
            throw new BadInputException("--policy-at needs --policy, such as --policy \"python3 policy.py\".");
        }
        return command == null ? null : new PolicyCommand(command, Path.of(""), places.get());
    }

    private List<Owner> places(Scenario scenario) {
        if (!paths.isEmpty()) {
            return paths.stream()
                    .map(path ->
                            BadInputException.withPrefix("--policy-at: ", () -> PolicyPlaces.parse(path, scenario)))
                    .toList();
        }
        List<Owner> calls = scenario.owners(Scope.CALLS);
        if (calls.size() != 1) {
            throw new BadInputException(
                    "Say where the policy decides, with --policy-at. " + PolicyPlaces.choices(scenario));
        }
        spec.commandLine()
                .getErr()
                .println("The policy decides at " + calls.get(0).path() + ". --policy-at chooses another place.");
        return calls;
    }
}
