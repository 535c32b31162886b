package retrystorm.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import retrystorm.format.TextFiles;

/** Writes CSV files that open properly in a spreadsheet. */
public final class CsvFiles {
    private CsvFiles() {}

    public static void write(Path file, Consumer<CsvWriter> rows) {
        TextFiles.write(file, out -> {
            try (CsvWriter csv = CsvWriter.builder().build(out)) {
                rows.accept(csv);
            }
        });
    }

    /** A user's text, made safe from being run as a formula. */
    public static String text(String text) {
        return text.stripLeading().matches("(?s)[=+\\-@].*") || text.matches("(?s)[\t\r].*") ? "'" + text : text;
    }
}
