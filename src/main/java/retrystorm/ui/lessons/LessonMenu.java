package retrystorm.ui.lessons;

import java.util.function.Supplier;
import javafx.scene.control.MenuButton;
import retrystorm.format.Folder;
import retrystorm.format.TextFiles;
import retrystorm.lab.Runner;
import retrystorm.lesson.Lecture;
import retrystorm.lesson.Lesson;
import retrystorm.lesson.LessonReader;
import retrystorm.report.Handout;
import retrystorm.ui.shell.Exports;
import retrystorm.ui.shell.FilePicker;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Shell;

/** What an instructor can do with the open lesson or lecture. */
final class LessonMenu {
    private final MenuButton button = new MenuButton("More");

    LessonMenu(Supplier<Lecture> lecture, Shell shell) {
        button.setId("lesson-menu");
        button.getItems()
                .addAll(
                        Nodes.item("Glossary", () -> ProseView.showGlossary(shell)),
                        Nodes.item("Save a handout…", () -> saveHandout(lecture.get(), false, shell)),
                        Nodes.item("Save a handout with answers…", () -> saveHandout(lecture.get(), true, shell)));
        if (lecture.get().isSingleLesson()) {
            button.getItems()
                    .add(Nodes.item(
                            "Copy to a folder, to edit…",
                            () -> shell.files()
                                    .folder()
                                    .ifPresent(parent -> shell.attempt(() -> {
                                        Folder copy = lecture.get()
                                                .slides()
                                                .get(0)
                                                .lesson()
                                                .folder()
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
            Exports.write(shell, file, () -> TextFiles.write(file, Handout.html(lecture, answers, Runner.UNSTOPPABLE)));
        });
    }
}
