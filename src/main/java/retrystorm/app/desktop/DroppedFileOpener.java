package retrystorm.app.desktop;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.TransferMode;
import retrystorm.app.desktop.challenges.ChallengeScreen;
import retrystorm.app.desktop.config.ConfigSheet;
import retrystorm.app.desktop.drill.DrillScreen;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.app.desktop.postmortems.RoomScreen;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.config.ConfigFile;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.Material;
import retrystorm.files.disk.TextFiles;
import retrystorm.format.Folder;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.LessonReader;

/** Opens a file that is dropped on the window, in the part of the app that it belongs to. */
final class DroppedFileOpener {
    private final MainWindow window;

    DroppedFileOpener(MainWindow window) {
        this.window = window;
    }

    void acceptDropsOn(Scene scene) {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() && !window.dialogs().isOpen()) {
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
            if (DiskFolder.isFolderOrMarkdown(path)) {
                openFolder(DiskFolder.at(path));
                return;
            }
            boolean inRoom = window.screen() instanceof RoomScreen room && room.isIncident();
            String name = Spelling.fold(path.toString());
            if (inRoom && ConfigSheet.takes(path, name.endsWith(".properties"))) {
                inPostMortem(room -> room.addRetrySettings(path));
                return;
            }
            // A scenario may be JSON too, so elsewhere that is what such a file is taken for.
            if (name.matches(".*\\.[ct]sv") || (inRoom && name.endsWith(".json") && ConfigSheet.takes(path, true))) {
                inPostMortem(room -> room.addGraph(path));
                return;
            }
            String text = TextFiles.read(path);
            if (ConfigFile.isConfigFile(text)) {
                throw new BadInputException(path.getFileName()
                        + " holds retry settings. Drop it on a link in the sandbox, or on your post-mortem.");
            }
            if (IncidentFiles.isIncident(text, path.toString())) {
                inPostMortem(room -> room.open(path));
            } else if (DrillReader.isDrill(text, path.toString())) {
                openDrill(DiskFolder.at(path));
            } else if (Lecture.isLecture(text, path.toString())) {
                play(Material.lecture(path.toString()));
            } else {
                window.inSandbox(sandbox -> sandbox.open(path));
            }
        });
    }

    private void inPostMortem(Consumer<RoomScreen> action) {
        window.showPostMortem();
        if (window.screen() instanceof RoomScreen room) {
            action.accept(room);
        }
    }

    private void openFolder(Folder folder) {
        if (folder.has(Challenge.FILE)) {
            Challenge challenge = ChallengeReader.read(folder);
            show(MainWindow.CHALLENGES, () -> new ChallengeScreen(challenge, window));
        } else if (DrillReader.isIn(folder)) {
            openDrill(folder);
        } else {
            play(Lecture.of(LessonReader.read(folder)));
        }
    }

    private void openDrill(Folder folder) {
        Drill drill = DrillReader.read(folder);
        show(MainWindow.CHALLENGES, () -> new DrillScreen(drill, window));
    }

    private void play(Lecture lecture) {
        show(MainWindow.LESSONS, () -> new PlayerScreen(lecture, 0, true, window));
    }

    /** The tab's other screens are closed first, so that two of them never store the same work. */
    private void show(String tab, Supplier<Screen> screen) {
        window.showInTab(tab, () -> window.push(screen.get()));
    }
}
