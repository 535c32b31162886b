package retrystorm.app.desktop.lessons;

import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Sheets;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.Homework;
import retrystorm.files.disk.Outputs;
import retrystorm.files.disk.TextFiles;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.marking.CourseWork;

/** Writes a student's progress through some lessons, and their first predictions, as a file to hand in. */
final class ProgressForm {
    private ProgressForm() {}

    static void open(List<Lesson> lessons, Shell shell) {
        CourseWork work = CourseWork.of("", lessons, shell.store());
        if (work.lessons().isEmpty()) {
            shell.complain(CourseWork.NOTHING_YET);
            return;
        }

        TextField student = new TextField(shell.store().get(Homework.STUDENT).orElse(""));
        student.setId("student");
        student.setAccessibleText("Your name");
        Sheets sheets = shell.sheets();
        sheets.open(
                CourseWork.heading(lessons),
                Nodes.styled(
                        new VBox(
                                new Label("Your name"),
                                student,
                                Nodes.text(work.tally()),
                                Nodes.text(CourseWork.CONTENTS, "muted", "small")),
                        "stack"),
                sheets.choice("Later", () -> {}),
                sheets.choice(
                        "Save the hand-in…",
                        () -> save(new CourseWork(Homework.requireName(student.getText()), work.lessons()), shell),
                        "primary"));
        student.requestFocus();
    }

    private static void save(CourseWork work, Shell shell) {
        shell.store().put(Homework.STUDENT, work.student());
        shell.files().toSave(Receipt.FILES, "Lessons " + work.student()).ifPresent(file -> {
            Outputs.checkSave(file, CourseWork.KEY);
            TextFiles.write(file, work.write());
            Receipt.show(file, shell);
        });
    }
}
