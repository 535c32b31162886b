package retrystorm.ui;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.TransferMode;
import retrystorm.challenge.Challenge;
import retrystorm.challenge.ChallengeReader;
import retrystorm.format.Folder;
import retrystorm.format.TextFiles;
import retrystorm.lesson.Lecture;
import retrystorm.lesson.LessonReader;
import retrystorm.param.Spelling;
import retrystorm.postmortem.IncidentFiles;
import retrystorm.ui.challenges.ChallengeScreen;
import retrystorm.ui.lessons.PlayerScreen;
import retrystorm.ui.postmortems.FormScreen;
import retrystorm.ui.shell.Screen;

/** Opens whatever is dropped on the window in the part of the app that it belongs to. */
final class Opener {
    private final MainWindow window;

    Opener(MainWindow window) {
        this.window = window;
    }

    void acceptDropsOn(Scene scene) {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() && !window.sheets().isOpen()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<File> files = event.getDragboard().getFiles();
            event.setDropCompleted(!files.isEmpty());
            files.stream().findFirst().ifPresent(file -> Platform.runLater(() -> open(file.toPath())));
        });
    }

    void open(Path path) {
        window.attempt(() -> {
            Path whole = path.toAbsolutePath();
            if (Files.isDirectory(whole) || Spelling.fold(whole.toString()).endsWith(".md")) {
                openFolder(new Folder(Files.isDirectory(whole) ? whole : requireNonNull(whole.getParent())));
                return;
            }
            String text = TextFiles.read(path);
            if (IncidentFiles.isIncident(text, path.toString())) {
                show(MainWindow.POST_MORTEMS, new FormScreen(IncidentFiles.read(text, path.toString()), window));
            } else {
                window.sandbox().open(path);
            }
        });
    }

    private void openFolder(Folder folder) {
        if (folder.find(Challenge.FILE).isPresent()) {
            show(MainWindow.CHALLENGES, new ChallengeScreen(ChallengeReader.read(folder), window));
        } else {
            show(MainWindow.LESSONS, new PlayerScreen(Lecture.of(LessonReader.read(folder)), 0, true, window));
        }
    }

    private void show(String tab, Screen screen) {
        window.showTab(tab);
        window.push(screen);
    }
}
