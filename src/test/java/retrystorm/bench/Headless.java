package retrystorm.bench;

import com.sun.javafx.tk.Toolkit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.stage.Stage;
import retrystorm.app.desktop.MainWindow;
import retrystorm.app.desktop.shell.Appearance;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.editing.Session;
import retrystorm.files.disk.DiskStore;

/** The window with no display, for the long checks. */
final class Headless {
    private Headless() {}

    /** Nobody looks at the frames, and drawing them in software costs more than all else. */
    static void start(int framesASecond) {
        System.setProperty("javafx.animation.pulse", String.valueOf(framesASecond));
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("headless.geometry", "1920x1080-32");
        System.setProperty("prism.order", "sw");
        System.setProperty("java.awt.headless", "true");
        Platform.startup(() -> Platform.setImplicitExit(false));
    }

    static MainWindow open(Session session, FilePicker files, DiskStore store) {
        return fx(() -> {
            MainWindow window = new MainWindow(session, new Appearance(), files, store, 1024, 768);
            Stage stage = new Stage();
            stage.setScene(window.scene());
            stage.show();
            return window;
        });
    }

    /** Styles and lays out what has changed, and draws nothing. */
    static void pulse() {
        Toolkit.getToolkit().firePulse();
    }

    static <T> T fx(Supplier<T> job) {
        return CompletableFuture.supplyAsync(job, Platform::runLater)
                .orTimeout(120, TimeUnit.SECONDS)
                .join();
    }

    static void pause(long seconds) {
        new CompletableFuture<Boolean>()
                .completeOnTimeout(true, seconds, TimeUnit.SECONDS)
                .join();
    }
}
