package retrystorm.app.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Batch;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;

/** What every command has: the output streams, and a way to report the progress of a long job. */
abstract class Subcommand implements Callable<Integer> {
    private static final long PROGRESS_INTERVAL = TimeUnit.SECONDS.toNanos(2);

    @Spec
    private CommandSpec spec;

    private @Nullable Long lastReport;

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    final <T> List<T> await(Batch<T> batch, String things) {
        return batch.await(() -> reportProgress(() -> "Done " + batch.done() + " of " + batch.size() + " " + things));
    }

    /** The first call only starts the timer, so a short job prints nothing. */
    final void reportProgress(Supplier<String> state) {
        if (lastReport == null) {
            lastReport = System.nanoTime();
        } else if (System.nanoTime() - lastReport >= PROGRESS_INTERVAL) {
            lastReport = System.nanoTime();
            err().println(state.get() + " (Ctrl+C stops it)");
            err().flush();
        }
    }

    static void requireCount(String option, int count, int max) {
        if (count < 1 || count > max) {
            throw new BadInputException(option + " takes a number from 1 to " + max + ".");
        }
    }

    /** Parses an option's value as a duration. */
    static long nanos(String option, String text) {
        return Time.ofSeconds(BadInputException.withPrefix(option + ": ", () -> Quantity.DURATION.parse(text)));
    }
}
