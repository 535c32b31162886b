package retrystorm.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import retrystorm.app.desktop.MainWindow;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.editing.Session;
import retrystorm.app.threads.Threads;
import retrystorm.engine.Time;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.format.Examples;
import retrystorm.param.Words;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Scenario;

/** Reports the live heap over 500 changes of scenario, over rounds of every {@link Errand}, and over play at full speed. */
public final class Soak {
    private static final int FRAMES_A_SECOND = 5;

    private Soak() {}

    public static void main(String[] args) throws IOException {
        Headless.start(FRAMES_A_SECOND);
        Path folder = Files.createTempDirectory("soak");
        RandomFiles files = new RandomFiles(folder, new Random(1));
        Session session = new Session(BuiltIn.opening(), new Threads());
        MainWindow window = Headless.open(session, files, new DiskStore(folder.resolve("home")));
        changeScenarios(session, Integer.getInteger("changes", 504));
        visitScreens(window, files, Integer.getInteger("rounds", 12));
        Errand.SHARING.run(window, files, Soak::moment);
        play(session, Integer.getInteger("minutes", 60));
        System.exit(0);
    }

    private static void changeScenarios(Session session, int changes) {
        for (int change = 1; change <= changes; change++) {
            Scenario next = BuiltIn.example(Examples.NAMES.get(change % Examples.NAMES.size()));
            Headless.fx(() -> {
                session.open(next, null, 25 * Time.SECOND);
                return true;
            });
            while (!Headless.fx(session.playback()::isSettled)) {
                moment();
            }
            if (change % 84 == 0) {
                report(change + " changes");
            }
        }
    }

    /** A screen that was left and is still in the heap is a leak, however small. */
    private static void visitScreens(MainWindow window, RandomFiles files, int rounds) {
        Set<Screen> seen = Collections.newSetFromMap(new WeakHashMap<>());
        for (int round = 1; round <= rounds; round++) {
            for (Errand errand : Errand.values()) {
                // It takes as long as all the rest, and shows the same screen as another.
                if (errand != Errand.ANSWER_FROM_GRAPHS) {
                    errand.run(window, files, Soak::moment)
                            .ifPresent(step -> System.out.println(errand + " found no " + step));
                    seen.add(Headless.fx(window::screen));
                }
            }
            report("round " + round + " of the screens");
        }
        System.out.println("Screens still in the heap: "
                + seen.stream()
                        .map(screen -> screen.getClass().getSimpleName())
                        .sorted()
                        .toList());
    }

    private static void play(Session session, int minutes) {
        Scenario endless = Overrides.apply(BuiltIn.opening(), List.of("retry.attempts=3", "duration=48h"));
        Headless.fx(() -> {
            session.open(endless, null);
            session.playback().setSpeed(60);
            return true;
        });
        for (int second = 1; second <= 60 * minutes; second++) {
            Headless.fx(() -> {
                // The longest run ends after 48 minutes of this, and then plays again.
                if (!session.player().isPlaying()) {
                    session.playback().togglePlay();
                }
                return true;
            });
            Headless.pause(1);
            if (second % 300 == 0) {
                report(second / 60 + " min of play, at "
                        + Words.clock(session.frame().now()));
            }
        }
    }

    private static void moment() {
        LockSupport.parkNanos(Time.SECOND / FRAMES_A_SECOND);
    }

    private static void report(String when) {
        // The JVM skips a collection while the renderer is in native code, so one reading may include garbage.
        long least = Long.MAX_VALUE;
        for (int collection = 0; collection < 10; collection++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            LockSupport.parkNanos(20 * Time.MILLISECOND);
        }
        System.out.printf(Locale.ROOT, "After %s: %.1f MB%n", when, least / 1e6);
    }
}
