package retrystorm.app.cli;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.program.CommandWords;
import retrystorm.files.program.PolicyProgram.TimeLimits;
import retrystorm.files.program.SandboxCommand;
import retrystorm.param.BadInputException;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.marking.LabMarking;

/** The options that say how students' programs are run. */
final class SandboxOptions {
    @Option(
            names = "--sandbox",
            paramLabel = "COMMAND",
            description = "For a lab: the command that isolates each program. It starts in the program's folder, with"
                    + " words such as \"python3 policy.py\" added.")
    private @Nullable String command;

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            description = "For a lab: how long each program has for all its runs. The default is 5min.")
    private String timeLimit = "5min";

    boolean isGiven() {
        return command != null;
    }

    Duration timeLimit() {
        return Duration.ofNanos(Subcommand.nanos("--time-limit", timeLimit));
    }

    LabMarking marking(Challenge lab) {
        if (command == null || command.isBlank()) {
            throw new BadInputException("Marking a lab runs students' programs, so it needs --sandbox: a command that"
                    + " keeps them from your files and the network. On Debian, install bubblewrap and add:\n\n"
                    + "--sandbox \"" + SandboxCommand.BUBBLEWRAP + "\"\n\ndocs/marking.md says what that prevents.");
        }
        TimeLimits limits = TimeLimits.USUAL.withTotal(timeLimit());
        return new LabMarking(
                lab,
                SandboxCommand.starters(lab),
                new SandboxCommand(CommandWords.split(command), limits),
                Runner.UNSTOPPABLE);
    }
}
