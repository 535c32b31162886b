package retrystorm.app.desktop.shell;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import retrystorm.app.threads.Threads;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.param.BadInputException;

/** Writes pictures and pages one at a time, off the JavaFX thread. */
public final class Exports {
    private static final Executor THREAD = Threads.pool("export", 1);

    private Exports() {}

    /** Writes a file, and tells the user how that went. */
    public static void write(Shell shell, Path file, Runnable write) {
        write(shell, file, write, "");
    }

    /** {@code advice} is added to the message that the file was saved. */
    static void write(Shell shell, Path file, Runnable write, String advice) {
        Runnable checked = () -> {
            OverwriteGuard.check(file);
            write.run();
        };
        save(shell, file, checked, advice, saved -> {});
    }

    /** Saves a document whose path is already checked. {@code ended} is told of success on the JavaFX thread. */
    public static void save(Shell shell, Path file, Runnable write, Consumer<Boolean> ended) {
        save(shell, file, write, "", ended);
    }

    private static void save(Shell shell, Path file, Runnable write, String advice, Consumer<Boolean> ended) {
        THREAD.execute(() -> {
            try {
                write.run();
                Platform.runLater(() -> {
                    shell.tell("Saved as " + file + "." + advice);
                    ended.accept(true);
                });
            } catch (RuntimeException bad) {
                Platform.runLater(() -> {
                    shell.complain(
                            bad instanceof BadInputException input
                                    ? input.getMessage()
                                    : file + " was not saved: " + bad);
                    ended.accept(false);
                });
            }
        });
    }

    public static void copy(Shell shell, Supplier<byte[]> png) {
        THREAD.execute(() -> {
            Image image = new Image(new ByteArrayInputStream(png.get()));
            Platform.runLater(() -> {
                Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, image));
                shell.tell("The chart is on the clipboard.");
            });
        });
    }

    /** Waits for the exports in progress, so that quitting loses none of them. */
    public static void finish() {
        CompletableFuture.runAsync(() -> {}, THREAD).join();
    }
}
