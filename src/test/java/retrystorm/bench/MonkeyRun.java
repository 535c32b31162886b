package retrystorm.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import retrystorm.app.desktop.MainWindow;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FileWatch;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.format.ScenarioWriter;

/**
 * A run of the monkey that repeats exactly from its seed. The window's clock, its pulses and its share of simulation are
 * all dealt out by the action, so that nothing depends on how fast the machine is.
 */
public final class MonkeyRun implements AutoCloseable {
    private static final int BETWEEN_ERRANDS = 250;
    private static final int STEPS_AN_ACTION = 3_000;
    private static final int STEPS_WHILE_WAITING = 50_000;
    private static final int TURNS_WHILE_WAITING = 8;

    /** An incident's analysis costs as much as thousands of actions. */
    private static final int ROUNDS_BETWEEN_ANALYSES = 10;

    private final Set<String> failures = ConcurrentHashMap.newKeySet();
    private final Turns background = new Turns(this::note);
    private final Thread.UncaughtExceptionHandler usualHandler = Thread.getDefaultUncaughtExceptionHandler();
    private final Map<Errand, Integer> errandsDone = new EnumMap<>(Errand.class);
    private final Map<Errand, String> errandsLost = new EnumMap<>(Errand.class);
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Logger styles = Logger.getLogger("javafx.css");
    private final Random order;
    private final RandomFiles files;
    private final Session session;
    private final MainWindow window;
    private final Monkey monkey;
    private int done;
    private long mostWork;

    /** JavaFX must be running. */
    public MonkeyRun(long seed, Path folder) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> note(failure));
        // JavaFX only logs a style that it cannot apply, such as a colour that is not defined.
        styles.setFilter(warning -> failures.add(warning.getMessage()));
        order = new Random(seed);
        files = new RandomFiles(folder, new Random(seed));
        session = Headless.fx(() -> new Session(BuiltIn.opening(), background));
        window = Headless.open(session, files, new DiskStore(folder.resolve("home")));
        monkey = new Monkey(window, files, seed);
        onScreen(window::stopPulse);
        suspendFileWatches();
        go(Errand.POLICY_DIALOG);
        if (Headless.fx(() -> window.scene().lookup(Monkey.RUN_POLICY) == null)) {
            close();
            throw new IllegalStateException("The monkey cannot find " + Monkey.RUN_POLICY + ", so it might press it.");
        }
    }

    /** Goes on the errands in rounds, and acts at random wherever that leaves it. */
    void take(int actions) {
        List<Errand> errands = new ArrayList<>(List.of(Errand.values()));
        for (int round = 0; done < actions; round++) {
            Collections.shuffle(errands, order);
            for (Errand errand : errands) {
                if (done < actions && (errand != Errand.ANSWER_FROM_GRAPHS || round % ROUNDS_BETWEEN_ANALYSES == 1)) {
                    go(errand);
                    act(Math.min(BETWEEN_ERRANDS, actions - done));
                }
            }
            System.out.println(done + " actions in "
                    + ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .orElseThrow()
                            .toSeconds() + " s of CPU");
        }
    }

    public void go(Errand errand) {
        attempt(() -> errand.run(window, files, this::moment)
                .ifPresentOrElse(
                        step -> {
                            System.out.println(errand + " found no " + step + " after " + done + " actions.");
                            errandsLost.put(errand, step);
                        },
                        () -> errandsDone.merge(errand, 1, Integer::sum)));
        Exports.finish();
        monkey.stay();
    }

    public void act(int actions) {
        for (int end = done + actions; done < end; done++) {
            onScreen(monkey::act);
            Exports.finish();
            // Whatever the action left for later is done and laid out now, and not when a real pulse happens to come.
            attempt(() -> Headless.fx(() -> {
                Headless.pulse();
                return true;
            }));
            background.give(STEPS_AN_ACTION);
        }
    }

    /** Each different exception or warning about a style, and each errand that never got to its end. */
    public List<String> failures() {
        return Stream.concat(
                        failures.stream(),
                        errandsLost.entrySet().stream()
                                .filter(lost -> !errandsDone.containsKey(lost.getKey()))
                                .map(lost -> lost.getKey() + " found no " + lost.getValue()))
                .toList();
    }

    public Map<String, Integer> visits() {
        return monkey.visits();
    }

    /** Two runs that did the same have the same digest. */
    public String digest() {
        return "Digest of the actions " + monkey.digest() + ", and of the final scenario "
                + Integer.toHexString(ScenarioWriter.write(session.drawing()).hashCode()) + ".";
    }

    String report() {
        return String.join(
                "\n",
                done + " actions. The most work for one was " + mostWork / Time.MILLISECOND + " ms.",
                "Actions by screen: " + visits(),
                "Errands: " + errandsDone,
                "Files written: " + files.written(),
                "Failures: " + failures(),
                digest());
    }

    @Override
    public void close() {
        onScreen(() -> {
            window.close();
            window.scene().getWindow().hide();
        });
        // Cancelled jobs need a turn in which to end.
        giveTurns();
        closed.complete(true);
        styles.setFilter(null);
        Thread.setDefaultUncaughtExceptionHandler(usualHandler);
    }

    /** They poll by the wall clock, so a lesson to which the monkey adds a step would reload at a different action in each run. */
    private void suspendFileWatches() {
        try {
            ((Executor) FieldUtils.readStaticField(FileWatch.class, "SCHEDULER", true)).execute(closed::join);
        } catch (IllegalAccessException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void moment() {
        giveTurns();
        onScreen(monkey::watch);
    }

    private void giveTurns() {
        for (int i = 0; i < TURNS_WHILE_WAITING; i++) {
            background.give(STEPS_WHILE_WAITING);
        }
    }

    private void onScreen(Runnable action) {
        attempt(() -> Headless.fx(() -> {
            long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            // A notice would go away by itself, at a moment of the wall clock's choosing.
            window.attempt(() -> {});
            try {
                action.run();
            } finally {
                // A pulse resizes the scene and moves the focus. After these, a real one has nothing left to do.
                Headless.pulse();
                Headless.pulse();
            }
            mostWork = Math.max(mostWork, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
            return true;
        }));
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            note(failure);
        }
    }

    private void note(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (failures.add(
                cause + " " + Arrays.stream(cause.getStackTrace()).limit(3).toList())) {
            System.err.println("After " + done + " actions:");
            failure.printStackTrace();
        }
    }
}
