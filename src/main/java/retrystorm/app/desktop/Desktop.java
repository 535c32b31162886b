package retrystorm.app.desktop;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.app.cli.Display;
import retrystorm.app.desktop.canvas.Fonts;
import retrystorm.app.desktop.challenges.ChallengeScreen;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.SystemFilePicker;
import retrystorm.app.desktop.shell.Windows;
import retrystorm.app.editing.Session;
import retrystorm.app.threads.Threads;
import retrystorm.files.disk.BuiltInList;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.program.PolicyCommand;
import retrystorm.param.Spelling;
import retrystorm.scenario.Scenario;

/** Starts JavaFX, for the window or for a screenshot of it. */
public final class Desktop implements Display {
    /** Silences JavaFX's warning about the class path. The logger is kept, or it would lose its level. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    public Desktop() {
        JAVAFX_LOG.setLevel(Level.SEVERE);
    }

    @Override
    public Optional<String> open(Supplier<Scenario> scenario, Opening with) {
        CompletableFuture<Session> opening =
                CompletableFuture.supplyAsync(() -> session(scenario.get(), with.file()), Threads.pool("opening", 1));
        CompletableFuture<Void> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    Stage stage = new Stage();
                    stage.setOnHidden(event -> closed.complete(null));
                    // These need no scenario, so they are done while the scenario is being read.
                    Application.setUserAgentStylesheet(Application.STYLESHEET_MODENA);
                    Fonts.install();
                    show(stage, opening.join(), with);
                } catch (RuntimeException | LinkageError failure) {
                    closed.completeExceptionally(failure);
                }
            });
        } catch (RuntimeException | LinkageError failure) {
            return Optional.of(whatIsMissing(failure));
        }
        closed.join();
        Exports.finish();
        return Optional.empty();
    }

    private static Session session(Scenario scenario, @Nullable Path file) {
        Session session = new Session(scenario, new Threads());
        if (file != null) {
            session.document().markSaved(file.toString());
        }
        return session;
    }

    private static void show(Stage stage, Session session, Opening with) {
        DiskStore store = DiskStore.inUserHome();
        Preferences preferences = new Preferences(store);
        Dimension2D size = preferences.size(javafx.stage.Screen.getPrimary().getVisualBounds());
        FilePicker files = new SystemFilePicker(stage);
        MainWindow window =
                new MainWindow(session, preferences.appearance(), files, store, size.getWidth(), size.getHeight());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            Logger.getLogger("retrystorm").log(Level.SEVERE, "Unexpected failure", failure);
            Platform.runLater(() -> window.complain("Something went wrong inside Retry Storm ("
                    + failure.getClass().getSimpleName() + "). Your scenario is unchanged."));
        });
        if (SystemUtils.IS_OS_MAC) {
            window.addSystemMenus();
        }
        stage.setTitle(MainWindow.TITLE);
        stage.getIcons()
                .add(new Image(requireNonNull(Desktop.class.getResource("/packaging/icon.png"))
                        .toExternalForm()));
        stage.setMinWidth(Preferences.MIN_WIDTH);
        stage.setMinHeight(Preferences.MIN_HEIGHT);
        stage.setOnCloseRequest(event -> {
            event.consume();
            window.unlessWorkIsLost(() -> {
                preferences.keepSize(stage);
                window.close();
                stage.hide();
            });
        });
        Windows.show(stage, window.scene());
        if (with.lecture() != null) {
            window.showLecture(with.lecture(), 0, true);
        } else if (with.challenge() != null) {
            window.showTab(MainWindow.CHALLENGES);
            window.push(new ChallengeScreen(with.challenge(), window).using(with.policy()));
        } else if (with.policy() != null) {
            PolicyCommand policy = with.policy();
            window.inSandbox(sandbox -> window.attempt(() -> sandbox.use(policy)));
        } else {
            session.player().play();
        }
        new DraftOffer(window).open();
        // The delay leaves the processor to the first frames.
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Threads.pool("reading", 1))
                .execute(BuiltInList::readAll);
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
