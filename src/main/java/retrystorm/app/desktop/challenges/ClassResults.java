package retrystorm.app.desktop.challenges;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.param.Words;
import retrystorm.teaching.marking.ClassMarks;
import retrystorm.teaching.marking.MarkedSubmission;

/** How a class did: what was missed most, a row for each file, and the chosen file in full. */
final class ClassResults {
    private static final int MAX_BARS = 6;

    private ClassResults() {}

    static String summary(ClassMarks marks) {
        List<MarkedSubmission> counted = marks.counted();
        double mean = counted.stream()
                .mapToDouble(submission -> submission.result().score())
                .average()
                .orElse(0);
        return Words.count(counted.size(), "student")
                + (counted.isEmpty()
                        ? "."
                        : ", with a mean of " + Words.amount(mean) + " out of " + Words.amount(marks.outOf()) + ".")
                + (marks.unscored() == 0 ? "" : " " + Words.count(marks.unscored(), "file") + " could not be scored.");
    }

    static List<Node> of(ClassMarks marks) {
        Label chosen = Nodes.text("Choose a row to read its file.", "small");
        chosen.setId("paper");
        ScrollPane reading = Nodes.styled(new ScrollPane(chosen), "paper");
        reading.setFitToWidth(true);
        TableView<MarkedSubmission> table = table(marks);
        table.getSelectionModel()
                .selectedItemProperty()
                .addListener((property, was, is) -> chosen.setText(is == null ? "" : fullText(is, marks)));
        VBox.setVgrow(table, Priority.ALWAYS);
        return marks.tallies().isEmpty() ? List.of(table, reading) : List.of(misses(marks), table, reading);
    }

    private static Node misses(ClassMarks marks) {
        GridPane bars = Nodes.styled(new GridPane(), "misses");
        marks.tallies().stream().limit(MAX_BARS).forEach(tally -> {
            ProgressBar bar = new ProgressBar((double) tally.missed() / tally.of());
            bar.setMaxWidth(Double.MAX_VALUE);
            bar.setAccessibleText(tally.what());
            GridPane.setHgrow(bar, Priority.ALWAYS);
            Label count = new Label(tally.missed() + " of " + tally.of() + " missed");
            count.setMinWidth(Region.USE_PREF_SIZE);
            bars.addRow(bars.getRowCount(), new Label(tally.what()), bar, count);
        });
        VBox card =
                Nodes.styled(new VBox(Nodes.text("Where the class went wrong", "strong"), bars), "card", "form-card");
        card.setId("misses");
        card.setMinHeight(Region.USE_PREF_SIZE);
        return card;
    }

    private static TableView<MarkedSubmission> table(ClassMarks marks) {
        TableView<MarkedSubmission> table = Nodes.styled(new TableView<>(), "papers");
        table.setId("papers");
        table.setAccessibleText("The hand-ins");
        table.getItems()
                .setAll(marks.submissions().stream()
                        .sorted(Comparator.comparing(MarkedSubmission::isScored)
                                .thenComparingDouble(
                                        submission -> submission.result().score()))
                        .toList());
        addColumn(
                table,
                "Student",
                6,
                submission -> submission.student().isEmpty() ? submission.file() : submission.student());
        addColumn(table, "Score", 2, submission -> submission.result().score())
                .setCellFactory(column -> new TableCell<>() {
                    @Override
                    protected void updateItem(Double score, boolean empty) {
                        super.updateItem(score, empty);
                        setText(empty ? "" : Words.amount(score));
                    }
                });
        addColumn(table, "Notes", 12, submission -> oneLineNotes(submission, marks));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPlaceholder(new Label("There are no hand-ins in it."));
        return table;
    }

    private static <T> TableColumn<MarkedSubmission, T> addColumn(
            TableView<MarkedSubmission> table, String heading, int share, Function<MarkedSubmission, T> value) {
        TableColumn<MarkedSubmission, T> column = new TableColumn<>(heading);
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(value.apply(row.getValue())));
        column.setPrefWidth(30.0 * share);
        table.getColumns().add(column);
        return column;
    }

    private static Stream<String> remarks(MarkedSubmission submission, ClassMarks marks) {
        String missed = submission.result().met().entrySet().stream()
                .filter(goal -> !goal.getValue())
                .map(Map.Entry::getKey)
                .collect(Collectors.joining("; "));
        return Stream.of(
                        submission.isLate() ? "Late." : "",
                        marks.notes(submission),
                        missed.isEmpty() ? "" : "Missed: " + missed + ".")
                .filter(remark -> !remark.isEmpty());
    }

    /** The file's name is left out of error messages, because the row already stands for that file. */
    private static String oneLineNotes(MarkedSubmission submission, ClassMarks marks) {
        String name = submission.file().substring(submission.file().lastIndexOf('/') + 1);
        return remarks(submission, marks).collect(Collectors.joining(" ")).replace(name + ", line ", "Line ");
    }

    private static String fullText(MarkedSubmission submission, ClassMarks marks) {
        List<String> lines = new ArrayList<>(List.of(submission.file()));
        remarks(submission, marks).forEach(lines::add);
        submission.answers().stream()
                .filter(answer -> !answer.isBlank())
                .forEach(answer -> lines.add("“" + answer + "”"));
        return String.join("\n", lines);
    }
}
