package retrystorm.app.desktop.canvas;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.MenuButton;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.files.export.CsvFiles;
import retrystorm.files.export.FigureFiles;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.Palette;

/** The menu that saves a figure, copies it, or shows it as a table. */
public final class FigureExportMenu {

    private final Shell shell;
    private final Supplier<Optional<Figure>> figure;
    private final Supplier<String> context;

    /** {@code context} gives a line for under the title, so that an exported picture can stand alone. */
    public FigureExportMenu(
            MenuButton button, Shell shell, Supplier<Optional<Figure>> figure, Supplier<String> context) {
        this.shell = shell;
        this.figure = figure;
        this.context = context;
        button.setId("export-figure");
        button.getItems()
                .setAll(
                        Nodes.item("Copy as a picture", this::copy),
                        Nodes.item("Save as PNG…", () -> save("png", FigureFiles::writePng)),
                        Nodes.item("Save as SVG…", () -> save("svg", FigureFiles::writeSvg)),
                        Nodes.item(
                                "Save the data as CSV…",
                                () -> save("csv", (file, shown, line, palette) -> CsvFiles.write(file, shown.table()))),
                        Nodes.item("Show as a table", this::showTable));
    }

    private interface Format {
        void write(Path file, Figure figure, String context, Palette palette);
    }

    public List<Action> actions() {
        return List.of(
                Action.of("Chart as a table", this::showTable, "T"),
                Action.of("Copy the chart", this::copy, "Shortcut+C"));
    }

    private void showTable() {
        figure.get().ifPresent(shown -> FigureTable.show(shown, shell));
    }

    private void copy() {
        String line = context.get();
        Palette palette = shell.appearance().palette();
        figure.get().ifPresent(shown -> Exports.copy(shell, () -> FigureFiles.png(shown, line, palette)));
    }

    private void save(String extension, Format format) {
        String line = context.get();
        Palette palette = shell.appearance().palette();
        figure.get()
                .ifPresent(shown -> shell.files()
                        .toSave(FilePicker.Kind.of(extension), shown.title())
                        .ifPresent(file -> Exports.write(shell, file, () -> format.write(file, shown, line, palette))));
    }
}
