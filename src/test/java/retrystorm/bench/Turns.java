package retrystorm.bench;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.application.Platform;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Background;
import retrystorm.param.BadInputException;

/**
 * A background whose tasks each have a thread, as in the app, but move one at a time and only when told to. So a run
 * repeats exactly, and even a job that cannot be cut up costs nothing more once its screen is left.
 */
final class Turns implements Background {
    /** An export cannot be stopped, and the monkey may have set up a run of hours. */
    private static final int MAX_STEPS_OF_AN_EXPORT = 5_000_000;

    private final AtomicInteger exportSteps = new AtomicInteger();
    private final Executor threads = Executors.newCachedThreadPool(Threads.daemonFactory("turn"));
    private final Queue<Semaphore> waiting = new ConcurrentLinkedQueue<>();
    private final ThreadLocal<Semaphore> ownTurn = new ThreadLocal<>();
    private final Semaphore over = new Semaphore(0);
    private final Consumer<Throwable> onFailure;
    private volatile int steps;

    Turns(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
    }

    /** Lets the task that has waited longest take so many of the engine's steps. */
    void give(int engineSteps) {
        exportSteps.set(0);
        Semaphore next = waiting.poll();
        if (next != null) {
            steps = engineSteps;
            next.release();
            over.acquireUninterruptibly();
        }
    }

    @Override
    public void start(Task task) {
        if (ownTurn.get() == null && !Platform.isFxApplicationThread()) {
            // An export, which has a thread of its own and is waited for.
            AT_ONCE.start(task);
            return;
        }
        Semaphore turn = new Semaphore(0);
        waiting.add(turn);
        threads.execute(() -> {
            ownTurn.set(turn);
            turn.acquireUninterruptibly();
            try {
                AT_ONCE.start(task);
            } catch (RuntimeException | Error failure) {
                onFailure.accept(failure);
            } finally {
                over.release();
            }
        });
    }

    @Override
    public boolean waitBriefly(BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            pass();
        }
        return condition.getAsBoolean();
    }

    /** So that a job is left, and does not hold a lock, while others have their turns. */
    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public int steps(int usual) {
        if (pass()) {
            return steps;
        }
        if (exportSteps.addAndGet(usual) > MAX_STEPS_OF_AN_EXPORT) {
            throw new BadInputException("The monkey does not wait so long.");
        }
        return usual;
    }

    /** Says whether this thread is one that takes turns. */
    private boolean pass() {
        Semaphore turn = ownTurn.get();
        if (turn != null) {
            waiting.add(turn);
            over.release();
            turn.acquireUninterruptibly();
        }
        return turn != null;
    }
}
