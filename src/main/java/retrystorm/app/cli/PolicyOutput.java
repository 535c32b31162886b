package retrystorm.app.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import retrystorm.files.program.PolicyProgram;
import retrystorm.policy.PolicyException;

/** Shows what a policy prints on standard error. A traceback is held back, because the message of a failure quotes it. */
final class PolicyOutput {
    private static final Pattern TRACEBACK =
            Pattern.compile("Traceback \\(|  File \"|Exception in thread |\\S+\\.java:\\d+: error");

    private final PrintWriter err;
    private final List<String> held = new ArrayList<>();

    private PolicyOutput(PrintWriter err) {
        this.err = err;
    }

    /** Does the work with the program, and then ends the program. */
    static <T> T using(String command, PrintWriter err, Function<PolicyProgram, T> work) {
        PolicyOutput output = new PolicyOutput(err);
        String quoted = "";
        try (PolicyProgram program = new PolicyProgram(command, Path.of(""), output::show)) {
            return work.apply(program);
        } catch (PolicyException failure) {
            quoted = failure.getMessage();
            throw failure;
        } finally {
            output.showHeld(quoted);
        }
    }

    private synchronized void show(String line) {
        if (held.isEmpty() && !TRACEBACK.matcher(line).lookingAt()) {
            err.println(line);
            err.flush();
        } else {
            held.add(line);
        }
    }

    private synchronized void showHeld(String quoted) {
        held.stream()
                .filter(line -> !quoted.lines().toList().contains("  " + line))
                .forEach(err::println);
        err.flush();
    }
}
