package retrystorm.app.desktop.lessons;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import javafx.scene.text.TextFlow;
import org.apache.commons.lang3.StringUtils;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.files.disk.BuiltIn;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.Glossary;
import retrystorm.teaching.lesson.Prose;

/** Shows formatted text. Clicking a term opens its glossary entry in place. */
public final class ProseView extends VBox {
    private static final Glossary GLOSSARY = new Glossary(BuiltIn.FOLDER);

    private final Label meaning = Nodes.text("", "meaning");
    private Prose shown = new Prose(List.of());

    public ProseView() {
        getStyleClass().add("prose");
        Hyperlink browse = new Hyperlink(GlossaryBrowser.INVITATION);
        browse.setOnAction(click -> fireEvent(new Event(Shell.BROWSE_GLOSSARY)));
        meaning.setGraphic(browse);
        meaning.setContentDisplay(ContentDisplay.BOTTOM);
    }

    public void show(Prose prose) {
        if (!prose.equals(shown)) {
            shown = prose;
            getChildren().setAll(prose.blocks().stream().map(this::block).toList());
        }
    }

    private Node block(Prose.Block block) {
        if (block instanceof Prose.Paragraph paragraph) {
            return flow(paragraph.spans());
        }
        if (block instanceof Prose.Formula formula) {
            return Nodes.styled(flow(formula.spans()), "formula");
        }
        if (block instanceof Prose.Code code) {
            return Nodes.styled(flow(List.of(new Prose.Span(code.text(), Prose.Style.CODE, ""))), "listing");
        }
        if (block instanceof Prose.Items list) {
            return list(list);
        }
        if (block instanceof Prose.Table table) {
            return table(table);
        }
        return block instanceof Prose.Illustration illustration ? new PictureView(illustration) : new Separator();
    }

    private Node list(Prose.Items list) {
        VBox rows = Nodes.styled(new VBox(), "items");
        for (Prose.Item item : list.items()) {
            VBox body = Nodes.styled(new VBox(), "items");
            item.body().blocks().forEach(block -> body.getChildren().add(block(block)));
            body.setMinWidth(0);
            body.setPrefWidth(0);
            HBox.setHgrow(body, Priority.ALWAYS);
            rows.getChildren().add(new HBox(Nodes.styled(new Text(item.marker() + "  "), "words"), body));
        }
        return rows;
    }

    private Node table(Prose.Table table) {
        GridPane grid = Nodes.styled(new GridPane(), "written-table");
        grid.setMinHeight(USE_PREF_SIZE);
        for (int row = 0; row < table.rows().size(); row++) {
            for (Prose.Cell cell : table.rows().get(row)) {
                TextFlow flow = Nodes.styled(flow(cell.spans()), "written-cell");
                flow.setTextAlignment(TextAlignment.valueOf(cell.alignment().name()));
                grid.addRow(row, flow);
            }
        }
        double[] widths = IntStream.range(0, grid.getColumnCount())
                .mapToDouble(column -> preferredWidth(table, column))
                .toArray();
        for (double width : widths) {
            ColumnConstraints column = new ColumnConstraints(0, 0, Double.MAX_VALUE);
            column.setPercentWidth(100 * width / DoubleStream.of(widths).sum());
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    /** Estimates a column's width in characters: its longest word, plus a little for its longest cell. */
    private static double preferredWidth(Prose.Table table, int column) {
        List<String> cells = table.rows().stream()
                .map(row -> Words.join("", row.get(column).spans(), Prose.Span::text))
                .toList();
        int word = cells.stream()
                .flatMap(cell -> Stream.of(cell.split(" ", -1)))
                .mapToInt(String::length)
                .max()
                .orElse(0);
        return 2 + word + 0.1 * cells.stream().mapToInt(String::length).max().orElse(0);
    }

    private TextFlow flow(List<Prose.Span> spans) {
        TextFlow flow = new TextFlow();
        flow.setMinHeight(USE_PREF_SIZE);
        for (Prose.Span span : spans) {
            Text text = Nodes.styled(
                    new Text(span.text()), "words", Spelling.fold(span.style().name()));
            if (span.style() == Prose.Style.SUBSCRIPT || span.style() == Prose.Style.SUPERSCRIPT) {
                double shift = span.style() == Prose.Style.SUBSCRIPT ? 0.28 : -0.5;
                text.translateYProperty().bind(text.fontProperty().map(font -> shift * font.getSize()));
            }
            GLOSSARY.find(span.term()).ifPresent(entry -> makeTerm(text, entry));
            flow.getChildren().add(text);
        }
        return flow;
    }

    /** Returns the index of the block that contains a node. */
    private int blockOf(Node node) {
        return equals(node.getParent()) ? getChildren().indexOf(node) : blockOf(node.getParent());
    }

    private void makeTerm(Text text, Glossary.Entry entry) {
        Runnable toggle = () -> {
            String words = StringUtils.capitalize(entry.term()) + ": " + entry.meaning();
            boolean wasOpen = getChildren().remove(meaning) && meaning.getText().equals(words);
            if (!wasOpen) {
                meaning.setText(words);
                getChildren().add(blockOf(text) + 1, meaning);
            }
        };
        makeTerm(text, entry, toggle);
    }

    /** A term is a Text and not a Hyperlink, so that it wraps with its sentence. */
    public static void makeTerm(Text text, Glossary.Entry entry, Runnable open) {
        text.getStyleClass().add("term");
        text.setFocusTraversable(true);
        text.setPickOnBounds(true);
        text.setAccessibleRole(AccessibleRole.HYPERLINK);
        text.setAccessibleHelp(entry.meaning());
        text.setOnMouseClicked(event -> open.run());
        text.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                open.run();
            }
        });
    }
}
