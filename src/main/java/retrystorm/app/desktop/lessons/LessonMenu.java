package retrystorm.app.desktop.lessons;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.MenuButton;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Sharing;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.TextFiles;
import retrystorm.files.export.Handout;
import retrystorm.format.Folder;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;

/** What an instructor can do with the open lesson or lecture. */
final class LessonMenu {
    private final MenuButton button = new MenuButton("More");

    LessonMenu(Supplier<Lecture> lecture, Shell shell) {
        button.setId("lesson-menu");
        button.getItems()
                .addAll(
                        Nodes.item("Glossary", () -> ProseView.showGlossary(shell)),
                        Sharing.lecture(shell, lecture),
                        Nodes.item("Save a handout…", () -> saveHandout(lecture.get(), false, shell)),
                        Nodes.item("Save a handout with answers…", () -> saveHandout(lecture.get(), true, shell)));
        if (lecture.get().isSingleLesson()) {
            button.getItems()
                    .add(Nodes.item(
                            "Hand in this lesson…",
                            () -> ProgressForm.open(
                                    List.of(lecture.get().slides().get(0).lesson()), shell)));
            button.getItems()
                    .add(Nodes.item(
                            "Copy to a folder, to edit…",
                            () -> shell.files()
                                    .folder()
                                    .ifPresent(parent -> shell.attempt(() -> {
                                        Folder copy = DiskFolder.of(lecture.get()
                                                        .slides()
                                                        .get(0)
                                                        .lesson()
                                                        .folder())
                                                .copyInto(parent, file -> true);
                                        shell.back();
                                        shell.push(
                                                new PlayerScreen(Lecture.of(LessonReader.read(copy)), 0, true, shell));
                                        shell.tell("This is your copy. Edit " + copy.describe(Lesson.FILE)
                                                + ", and it reloads here when you save.");
                                    }))));
        }
    }

    MenuButton root() {
        return button;
    }

    private static void saveHandout(Lecture lecture, boolean answers, Shell shell) {
        shell.files().toSave(FilePicker.Kind.of("html"), lecture.title()).ifPresent(file -> {
            shell.tell("Writing the handout…");
            Exports.write(
                    shell,
                    file,
                    () -> TextFiles.write(
                            file, Handout.html(lecture, answers, Runner.unstoppable(shell.background()))));
        });
    }
}
