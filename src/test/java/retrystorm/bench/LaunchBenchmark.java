package retrystorm.bench;

import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import retrystorm.engine.Time;

/**
 * Times packaged apps from launch until their first frame is on the screen, in turns. Each launch has a new home
 * folder, so nothing is cached but what the system has read. It needs a display with nothing else on it.
 */
public final class LaunchBenchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 7);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);
    private static final Duration GIVE_UP = Duration.ofSeconds(90);

    /** An empty screen or window has a colour or two. Smoothed text has many. */
    private static final int COLOURS_OF_TEXT = 30;

    private record Launch(double seconds, double cpuSeconds) {}

    private final Robot robot;
    private final Rectangle strip;

    private LaunchBenchmark() throws AWTException {
        robot = new Robot();
        // Through the stage and the chart, and clear of the title bar. It is narrow, so that looking costs little.
        var screen = Toolkit.getDefaultToolkit().getScreenSize();
        strip = new Rectangle(screen.width / 4, screen.height / 8, 32, screen.height * 3 / 4);
    }

    /** The system property {@code apps} lists their folders, with commas. */
    public static void main(String[] args) throws AWTException, IOException, InterruptedException {
        LaunchBenchmark benchmark = new LaunchBenchmark();
        Map<String, List<Launch>> launches = new LinkedHashMap<>();
        for (int round = 0; round <= ROUNDS; round++) {
            for (String app :
                    System.getProperty("apps", "target/dist/RetryStorm").split(",")) {
                Launch launch = benchmark.launch(Path.of(app, "bin", "RetryStorm"));
                // The first round has the system read the files.
                if (round > 0) {
                    launches.computeIfAbsent(app, key -> new ArrayList<>()).add(launch);
                }
            }
        }
        launches.forEach((app, all) -> {
            double[] seconds =
                    all.stream().mapToDouble(Launch::seconds).sorted().toArray();
            double[] cpu = all.stream().mapToDouble(Launch::cpuSeconds).sorted().toArray();
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.2f s in the median (%.2f to %.2f), and %.2f s of CPU%n",
                    app,
                    seconds[ROUNDS / 2],
                    seconds[0],
                    seconds[ROUNDS - 1],
                    cpu[ROUNDS / 2]);
        });
    }

    private Launch launch(Path launcher) throws IOException, InterruptedException {
        await(false);
        Path home = Files.createTempDirectory("launch");
        ProcessBuilder builder = new ProcessBuilder(launcher.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Duser.home=" + home);
        long start = System.nanoTime();
        Process app = builder.start();
        try {
            await(true);
            double seconds = Time.seconds(System.nanoTime() - start);
            return new Launch(
                    seconds,
                    Time.seconds(family(app)
                            .mapToLong(each -> each.info()
                                    .totalCpuDuration()
                                    .orElse(Duration.ZERO)
                                    .toNanos())
                            .sum()));
        } finally {
            family(app).toList().forEach(ProcessHandle::destroyForcibly);
            app.waitFor();
            try (Stream<Path> files = Files.walk(home)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private static Stream<ProcessHandle> family(Process app) {
        return Stream.concat(app.descendants(), Stream.of(app.toHandle()));
    }

    private void await(boolean drawn) {
        long deadline = System.nanoTime() + GIVE_UP.toNanos();
        while (isDrawn() != drawn) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException(drawn ? "No frame was drawn." : "Something else is on the screen.");
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
    }

    private boolean isDrawn() {
        BufferedImage seen = robot.createScreenCapture(strip);
        int[] pixels = seen.getRGB(0, 0, strip.width, strip.height, null, 0, strip.width);
        return Arrays.stream(pixels).distinct().count() >= COLOURS_OF_TEXT;
    }
}
