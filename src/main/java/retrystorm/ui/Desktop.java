package retrystorm.ui;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Stage;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.cli.Display;
import retrystorm.param.Spelling;
import retrystorm.scenario.Scenario;
import retrystorm.session.Session;
import retrystorm.session.Store;
import retrystorm.ui.shell.Appearance;
import retrystorm.ui.shell.SystemFilePicker;

/** Starts JavaFX, for the window or for a picture of it. */
public final class Desktop implements Display {
    /** Held, or its level would be forgotten. It only warns that JavaFX is on the class path, which is how we ship. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    public Desktop() {
        JAVAFX_LOG.setLevel(Level.SEVERE);
    }

    @Override
    public Optional<String> open(Scenario scenario, @Nullable Path file) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    Stage stage = new Stage();
                    stage.setOnHidden(event -> closed.complete(null));
                    show(stage, new Session(scenario, file));
                } catch (RuntimeException | LinkageError failure) {
                    closed.completeExceptionally(failure);
                }
            });
        } catch (RuntimeException | LinkageError failure) {
            return Optional.of(whatIsMissing(failure));
        }
        closed.join();
        return Optional.empty();
    }

    /** Fills a stage with the app, playing. */
    public static MainWindow show(Stage stage, Session session) {
        Rectangle2D room = javafx.stage.Screen.getPrimary().getVisualBounds();
        double scale = Math.max(1, Math.min(room.getWidth() / 1280, room.getHeight() / 720) * 0.85);
        MainWindow window = new MainWindow(
                session,
                new Appearance(),
                new SystemFilePicker(stage),
                Store.usual(),
                Math.min(room.getWidth(), Math.rint(1280 * scale)),
                Math.min(room.getHeight(), Math.rint(720 * scale)));
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            Logger.getLogger("retrystorm").log(Level.SEVERE, "Unexpected failure", failure);
            Platform.runLater(() -> window.complain("Something went wrong inside Retry Storm ("
                    + failure.getClass().getSimpleName() + "). Your scenario is unchanged."));
        });
        stage.setTitle(MainWindow.TITLE);
        stage.setScene(window.scene());
        stage.setMinWidth(640);
        stage.setMinHeight(480);
        stage.show();
        session.player().play();
        return window;
    }

    @Override
    public void draw(Shot shot, Consumer<BufferedImage> pictures) {
        Offscreen.draw(shot, pictures);
    }

    private static String whatIsMissing(Throwable failure) {
        String causes = ExceptionUtils.getThrowableList(failure).stream()
                .map(Throwable::toString)
                .collect(Collectors.joining(" "));
        if (causes.contains("DISPLAY")) {
            return "Retry Storm cannot open its window, because there is no display (DISPLAY is not set, or does not answer).";
        }
        if (Spelling.fold(causes).matches("(?s).*(gtk|xtst).*")) {
            return "Retry Storm cannot open its window, because GTK 3 is missing (on Debian or Ubuntu: apt install libgtk-3-0 libxtst6).";
        }
        return "Retry Storm cannot open its window, because JavaFX does not start here ("
                + ExceptionUtils.getRootCauseMessage(failure) + ").";
    }
}
