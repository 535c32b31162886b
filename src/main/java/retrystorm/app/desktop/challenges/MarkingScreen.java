package retrystorm.app.desktop.challenges;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.AwaitedJob;
import retrystorm.experiment.jobs.Batch;
import retrystorm.files.disk.BuiltInList;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.Submissions;
import retrystorm.files.export.CsvFiles;
import retrystorm.files.export.GradebookFiles;
import retrystorm.param.BadInputException;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.CourseMarking;
import retrystorm.teaching.marking.FilledGradebook;
import retrystorm.teaching.marking.Gradebook;
import retrystorm.teaching.marking.Marking;
import retrystorm.teaching.marking.Submission;

/** The screen for marking a class: a side panel chooses the work and the files, and the rest shows the results. */
final class MarkingScreen extends FxmlController implements Screen {
    private static final FilePicker.Kind CSV = FilePicker.Kind.of("csv");

    /** @param challenge null for the course's lessons */
    record Work(@Nullable Challenge challenge) {
        String title() {
            return challenge == null ? "The course's lessons" : challenge.title();
        }

        /** Whether the marks depend on the students' IDs in the gradebook. */
        boolean usesGradebook() {
            return challenge != null && challenge.isProblemSet();
        }

        Marking read(String lessonNumbers, List<Submission> files, @Nullable Gradebook book) {
            return challenge == null
                    ? new CourseMarking(CourseMarking.pick(BuiltInList.LESSONS.get(), lessonNumbers), files)
                    : Marking.of(challenge, files, book);
        }
    }

    private final Shell shell;

    private final AwaitedJob<ClassMarks> marking;
    private final AwaitedJob<Gradebook> opening;

    /** The runs of the latest marking, once its job has read the files. */
    private AtomicReference<@Nullable Batch<?>> runs = new AtomicReference<>();

    private String markedLessonNumbers = "";
    private @Nullable Path handIns;

    private @Nullable ClassMarks marks;
    private @Nullable Gradebook book;
    private @Nullable FilledGradebook filled;

    @FXML
    private Label summary;

    @FXML
    private Pane results;

    @FXML
    private ComboBox<Work> work;

    @FXML
    private TextField numbers;

    @FXML
    private Label source;

    @FXML
    private ComboBox<String> column;

    @FXML
    private Label report;

    @FXML
    private Button saveTable;

    @FXML
    private Button saveGradebook;

    MarkingScreen(List<Work> choices, Shell shell) {
        super("marking");
        this.shell = shell;
        marking = new AwaitedJob<>(shell.background(), this::show);
        opening = new AwaitedJob<>(shell.background(), this::useGradebook);
        work.getItems().setAll(choices);
        Nodes.label(work, Work::title);
        work.setValue(choices.get(0));
        work.valueProperty().addListener((property, before, after) -> mark());
        Nodes.onEntry(numbers, () -> {
            if (!numbers.getText().equals(markedLessonNumbers)) {
                mark();
            }
        });
        Nodes.label(column, name -> "Marks go in " + (name.isEmpty() ? "a new column" : name));
        column.valueProperty().addListener((property, before, after) -> fill());
        mark();
    }

    @Override
    public boolean tick(long wallClock) {
        if (marking.isWaiting()) {
            shell.attempt(marking::poll);
            if (marks == null) {
                summary.setText(marking.isWaiting() ? progress() : "Nothing was marked.");
            }
        }
        if (opening.isWaiting()) {
            shell.attempt(opening::poll);
        }
        return !isSettled();
    }

    @Override
    public boolean isSettled() {
        return !marking.isWaiting() && !opening.isWaiting();
    }

    @Override
    public void close() {
        marking.close();
    }

    private void mark() {
        close();
        marks = null;
        results.getChildren().clear();
        summary.setText("Choose the hand-ins, to see how the class did.");
        Work chosen = work.getValue();
        Nodes.show(numbers, chosen.challenge() == null);
        String picked = numbers.getText();
        markedLessonNumbers = picked;
        Path path = handIns;
        Gradebook roster = book;
        if (path != null) {
            AtomicReference<@Nullable Batch<?>> started = new AtomicReference<>();
            runs = started;
            marking.start(runner -> {
                Marking read = chosen.read(picked, Submissions.in(path, List.of()), roster);
                Batch<double[]> batch = read.start(shell.background());
                started.set(batch);
                return read.finish(batch.await(runner));
            });
            shell.wake();
        }
        offerColumns();
    }

    private String progress() {
        Batch<?> batch = runs.get();
        return batch == null ? "Reading the hand-ins…" : "Marking: " + batch.done() + " of " + batch.size() + " runs…";
    }

    private void useGradebook(Gradebook opened) {
        book = opened;
        if (work.getValue().usesGradebook()) {
            mark();
        } else {
            offerColumns();
        }
    }

    private void show(ClassMarks done) {
        marks = done;
        summary.setText(ClassResults.summary(done));
        results.getChildren().setAll(ClassResults.of(done));
        offerColumns();
    }

    private void offerColumns() {
        List<String> names = book == null ? List.of() : book.assignments();
        String title = marks == null ? "" : marks.title();
        Nodes.show(column, book != null && book.isCanvas());
        String defaultColumn = book == null
                ? ""
                : book.assignmentsCalled(title).stream().findFirst().orElse("");
        column.getItems()
                .setAll(Stream.concat(Stream.of(defaultColumn), names.stream())
                        .distinct()
                        .toList());
        column.setValue(defaultColumn);
        fill();
    }

    private void fill() {
        filled = null;
        if (book == null && marks != null && !marks.warnings().isEmpty()) {
            report.setText(String.join("\n\n", marks.warnings()));
        } else if (book != null && marks == null) {
            report.setText("The marks will go in once the hand-ins are marked.");
        } else if (book != null && marks != null) {
            String chosen = column.getValue();
            try {
                filled = new FilledGradebook(book, marks, chosen == null || chosen.isEmpty() ? marks.title() : chosen);
                report.setText("In the copy that you save:\n\n" + String.join("\n\n", filled.report()));
            } catch (BadInputException mismatch) {
                report.setText(mismatch.getMessage());
            }
        }
        saveTable.setDisable(marks == null);
        saveGradebook.setDisable(filled == null);
    }

    private void useHandIns(Path path) {
        handIns = path;
        source.setText(String.valueOf(path.getFileName()));
        mark();
    }

    private void save(String name, Consumer<Path> write) {
        shell.files()
                .toSave(CSV, name)
                .ifPresent(file -> shell.attempt(() -> {
                    OverwriteGuard.check(file);
                    write.accept(file);
                    shell.tell("Saved " + file.getFileName() + ".");
                }));
    }

    @FXML
    private void chooseZip() {
        shell.files().toOpen(FilePicker.Kind.of("zip")).ifPresent(this::useHandIns);
    }

    @FXML
    private void chooseFolder() {
        shell.files().folder().ifPresent(this::useHandIns);
    }

    @FXML
    private void chooseGradebook() {
        shell.files().toOpen(CSV).ifPresent(file -> {
            opening.start(runner -> GradebookFiles.open(file));
            shell.wake();
        });
    }

    @FXML
    private void saveTable() {
        ClassMarks done = requireNonNull(marks);
        save(done.title() + " details", file -> CsvFiles.write(file, done.table()));
    }

    @FXML
    private void saveGradebook() {
        FilledGradebook done = requireNonNull(filled);
        save(work.getValue().title() + " to import", file -> GradebookFiles.save(done, file));
    }
}
