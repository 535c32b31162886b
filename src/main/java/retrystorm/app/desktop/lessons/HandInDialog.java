package retrystorm.app.desktop.lessons;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Dialogs;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.HandInForm;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.TextFiles;
import retrystorm.teaching.lesson.Lesson;

/** Shows a {@link HandInForm}, saves its file, and tells the student which file to upload. */
public final class HandInDialog {
    public static final FilePicker.Kind FILES = new FilePicker.Kind("Hand-ins", List.of("yaml", "yml"));

    private HandInDialog() {}

    static void open(List<Lesson> lessons, Shell shell) {
        shell.attempt(() -> open(HandInForm.of(lessons, shell.store()), new SavedFields(), shell));
    }

    public static void open(HandInForm form, SavedFields fields, Shell shell) {
        TextField student = fields.bind("student", form.student(), new TextField());
        VBox body = Nodes.stack(
                fields.follow("summary", form.summary()),
                new Label(form.student().label()),
                student);
        form.answers()
                .forEach((key, answer) -> body.getChildren()
                        .addAll(Nodes.text(answer.label()), fields.bind("answer-" + key, answer, textArea())));
        body.getChildren().add(Nodes.text(form.contents(), "muted", "small"));
        fields.refresh();
        Dialogs dialogs = shell.dialogs();
        dialogs.open(
                form.title(),
                body,
                dialogs.choice("Later", () -> {}),
                dialogs.choice("Save the hand-in…", () -> save(form.file(), shell), "primary"));
        student.requestFocus();
    }

    private static TextArea textArea() {
        TextArea area = new TextArea();
        area.setWrapText(true);
        area.setPrefRowCount(4);
        area.addEventFilter(KeyEvent.KEY_PRESSED, press -> {
            // A text area would type the tab, and moves on only for Ctrl+Tab.
            if (new KeyCodeCombination(KeyCode.TAB).match(press)) {
                press.consume();
                area.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
            }
        });
        return area;
    }

    private static void save(HandInForm.File handIn, Shell shell) {
        shell.files().toSave(FILES, handIn.name()).ifPresent(file -> {
            OverwriteGuard.checkSave(file, handIn.key());
            TextFiles.write(file, handIn.text());
            Node receipt = Nodes.stack(
                    Nodes.text(String.valueOf(file.getFileName()), "strong"),
                    Nodes.text("It is in " + file.toAbsolutePath().getParent(), "muted"),
                    Nodes.text("The app sends nothing. Upload the file where your instructor asked."));
            shell.dialogs().tell("Saved. Now hand this file in", receipt);
        });
    }
}
