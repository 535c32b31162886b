package retrystorm.app.desktop.lessons;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.AwaitedJob;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.AnswerPositionCheck;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonCheck;
import retrystorm.teaching.lesson.LessonLinter;

/** A button that counts what {@code check} finds in a user's open lesson, and lists it when clicked. */
final class CheckButton {
    private static final int SEEDS = 2;
    private static final String SCOPE =
            "The window checks on " + SEEDS + " seeds each time you save. The check command tries more.";

    private record Findings(Lesson lesson, List<String> errors, List<String> warnings) {}

    private final Shell shell;
    private final AwaitedJob<Findings> checking;
    private final Button button = Nodes.button("", this::list, "quiet");
    private List<String> paragraphs = List.of();
    private @Nullable Lesson unchecked;

    CheckButton(Shell shell) {
        this.shell = shell;
        checking = new AwaitedJob<>(shell.background(), this::show);
        button.setId("lesson-check");
    }

    Button root() {
        return button;
    }

    /** The check starts at the next {@link #tick}. */
    void check(Lesson lesson) {
        stop();
        unchecked = lesson;
        show("Checking…", List.of("The check has not finished yet.", SCOPE));
    }

    void showUnreadable(String mistakes) {
        stop();
        unchecked = null;
        show("Check: cannot be read", List.of(mistakes, "The last version that could be read is still shown."));
    }

    /** Returns whether a check is running. None runs during a presentation. */
    boolean tick(boolean presenting) {
        Lesson lesson = unchecked;
        if (lesson == null || presenting) {
            stop();
            return false;
        }
        if (!checking.isWaiting()) {
            checking.start(runner -> find(lesson, runner)).setPriority(TaskPriority.LATER);
        }
        // This is cleared first, so that a check that throws is not started again.
        unchecked = null;
        checking.poll();
        unchecked = checking.isWaiting() ? lesson : null;
        return checking.isWaiting();
    }

    void stop() {
        checking.close();
    }

    private static Findings find(Lesson lesson, Runner runner) {
        try {
            List<String> errors = new ArrayList<>(LessonCheck.once(lesson, runner));
            LongStream.rangeClosed(1, SEEDS).forEach(seed -> errors.addAll(LessonCheck.onSeed(lesson, seed, runner)));
            List<String> warnings = new ArrayList<>(LessonLinter.findings(lesson, runner));
            warnings.addAll(AnswerPositionCheck.findings(
                    lesson.folder().name(), Lecture.of(lesson).slides()));
            return new Findings(lesson, errors, warnings);
        } catch (BadInputException bad) {
            return new Findings(lesson, List.of(String.valueOf(bad.getMessage())), List.of());
        }
    }

    private void show(Findings found) {
        String file = found.lesson().file();
        List<String> lines = new ArrayList<>();
        found.errors().forEach(error -> lines.add("Error: " + error.replace(file, Lesson.FILE)));
        found.warnings().forEach(warning -> lines.add("Warning: " + warning.replace(file, Lesson.FILE)));
        String counts = Words.joinNonEmpty(", ", count(found.errors(), "error"), count(found.warnings(), "warning"));
        if (lines.isEmpty()) {
            lines.add("The check found no errors and no warnings.");
        }
        lines.add(SCOPE);
        show("Check: " + (counts.isEmpty() ? "passed" : counts), lines);
    }

    private static String count(List<String> findings, String noun) {
        return findings.isEmpty() ? "" : Words.count(findings.size(), noun);
    }

    private void show(String label, List<String> details) {
        button.setText(label);
        paragraphs = details;
    }

    private void list() {
        shell.dialogs().tell("What the check found", paragraphs);
    }
}
