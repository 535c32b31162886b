package retrystorm.app.desktop.canvas;

import java.util.List;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.ValueTable;

/** Shows a figure's data as a table, for screen readers and for exact numbers. */
final class FigureTable {
    private FigureTable() {}

    static void show(Figure figure, Shell shell) {
        shell.dialogs().tell(figure.title(), new VBox(Nodes.text(figure.description(), "muted"), of(figure)));
    }

    private static TableView<List<String>> of(Figure figure) {
        ValueTable values = ValueTable.of("", figure.table());
        TableView<List<String>> table = new TableView<>(FXCollections.observableArrayList(values.rows()));
        for (int i = 0; i < values.headings().size(); i++) {
            int index = i;
            TableColumn<List<String>, String> column =
                    new TableColumn<>(values.headings().get(i));
            column.setCellValueFactory(
                    row -> new ReadOnlyStringWrapper(row.getValue().get(index)));
            column.setSortable(false);
            table.getColumns().add(column);
        }
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        table.setPlaceholder(new Label("Nothing has been measured yet."));
        table.setAccessibleText(figure.title());
        return table;
    }
}
