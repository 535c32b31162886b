package retrystorm.files.program;

import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import retrystorm.policy.CustomPolicy;
import retrystorm.policy.PolicyException;

/**
 * A policy that is a program, as docs/policies.md describes. Nothing starts until a run needs a decision. Each run under
 * way has a process of its own, which a later run uses again. If the program fails, its process is ended and the run throws
 * {@link PolicyException}.
 */
public final class PolicyProgram implements CustomPolicy, AutoCloseable {
    /**
     * @param start how long it may take over the {@code start} event, which may include compiling it
     * @param answer how long it may take over any other
     * @param total how long all its runs may take together, from when it is created; null for no limit
     */
    public record TimeLimits(
            Duration start, Duration answer, @Nullable Duration total) {
        public static final TimeLimits USUAL = new TimeLimits(Duration.ofSeconds(20), Duration.ofSeconds(5), null);

        public TimeLimits withTotal(Duration limit) {
            return new TimeLimits(start, answer, limit);
        }
    }

    private static final int MAX_LINES_SHOWN = 10_000;
    private static final Cleaner ABANDONED_RUNS = Cleaner.create();

    private final List<String> command;
    private final Path directory;
    private final Consumer<String> errors;
    private final TimeLimits limits;
    private final long createdAt = System.nanoTime();
    private final AtomicLong linesPrinted = new AtomicLong();
    private final List<PolicyProcess> all = new ArrayList<>();
    private final Deque<PolicyProcess> idle = new ArrayDeque<>();
    private final Thread atExit = new Thread(this::endAll);
    private boolean closed;

    /**
     * @param command the program and its arguments, as from {@link CommandWords#split}
     * @param errors gets the first 10,000 lines that it prints on standard error, on other threads
     */
    PolicyProgram(List<String> command, Path directory, Consumer<String> errors, TimeLimits limits) {
        this.command = List.copyOf(command);
        this.directory = directory;
        this.errors = errors;
        this.limits = limits;
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public PolicyProgram(String command, Path directory, Consumer<String> errors) {
        this(CommandWords.split(command), directory, errors, TimeLimits.USUAL);
    }

    @Override
    public Session start() {
        PolicyProcess process = take();
        ProgramSession session = new ProgramSession(process, limits, createdAt);
        session.onClose(ABANDONED_RUNS.register(session, () -> giveBack(process))::clean);
        session.start();
        return session;
    }

    /** Ends its processes and their children. A run that is still under way then throws {@link PolicyException}. */
    @Override
    public void close() {
        endAll();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The app is already exiting, and the hook finds nothing left to end.
        }
    }

    private synchronized PolicyProcess take() {
        if (closed) {
            throw new PolicyException("The policy has been stopped.");
        }
        all.removeIf(PolicyProcess::isEnded);
        idle.removeIf(PolicyProcess::isEnded);
        if (!idle.isEmpty()) {
            return idle.pop();
        }
        PolicyProcess process = new PolicyProcess(command, directory, this::show);
        all.add(process);
        return process;
    }

    private synchronized void giveBack(PolicyProcess process) {
        idle.push(process);
    }

    private synchronized void endAll() {
        closed = true;
        all.forEach(PolicyProcess::end);
        all.clear();
    }

    private void show(String line) {
        long count = linesPrinted.incrementAndGet();
        if (count <= MAX_LINES_SHOWN) {
            errors.accept(line);
        } else if (count == MAX_LINES_SHOWN + 1) {
            errors.accept("The policy has printed 10,000 lines. The rest are not shown.");
        }
    }
}
