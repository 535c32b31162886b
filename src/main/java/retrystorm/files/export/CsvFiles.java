package retrystorm.files.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import retrystorm.files.disk.TextFiles;

/** Writes CSV files that open properly in a spreadsheet. */
public final class CsvFiles {
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}\"]*+[=+\\-@]|[\\t\\r]");

    /** A spreadsheet that splits at semicolons or tabs ignores our quotes, so a line break can start a cell too. */
    private static final Pattern CELL_START = Pattern.compile("([;\\t\\r\\n][\\s\\p{Z}\"]*+)([=+\\-@]?)");

    private CsvFiles() {}

    /** Writes rows as they are produced. Only the first row may contain a user's text. */
    public static void stream(Path file, Consumer<Consumer<List<String>>> rows) {
        TextFiles.write(file, out -> {
            try (CsvWriter csv = CsvWriter.builder().build(out)) {
                rows.accept(new Consumer<>() {
                    private boolean begun;

                    @Override
                    public void accept(List<String> row) {
                        if (!begun) {
                            begun = true;
                            writeByteOrderMarkIfNeeded(file, row, out);
                        }
                        csv.writeRecord(row);
                    }
                });
            }
        });
    }

    /** Each cell is either a {@link Double} or text. */
    public static void write(Path file, List<List<Object>> table) {
        TextFiles.write(file, out -> {
            try (CsvWriter csv = CsvWriter.builder().build(out)) {
                writeByteOrderMarkIfNeeded(file, table, out);
                table.forEach(
                        row -> csv.writeRecord(row.stream().map(CsvFiles::print).toList()));
            }
        });
    }

    private static String print(Object cell) {
        return cell instanceof Double number ? Numbers.plain(number) : escapeFormula(cell.toString());
    }

    /** Excel misreads accents without a byte-order mark. ASCII files and pipes get none, as it confuses scripts. */
    private static void writeByteOrderMarkIfNeeded(Path file, List<?> cells, OutputStream out) {
        boolean pipe = Files.exists(file) && !Files.isRegularFile(file);
        if (!pipe && !StandardCharsets.US_ASCII.newEncoder().canEncode(cells.toString())) {
            try {
                out.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    /** Escapes a user's text, so that a spreadsheet does not run it as a formula. */
    static String escapeFormula(String text) {
        String safe =
                CELL_START.matcher(text).replaceAll(start -> start.group(2).isEmpty() ? "$0" : "$1'$2");
        return FORMULA.matcher(safe).lookingAt() ? "'" + safe : safe;
    }
}
