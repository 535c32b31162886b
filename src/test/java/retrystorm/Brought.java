package retrystorm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import retrystorm.files.disk.TextFiles;

/** Small files of each kind that users bring, from {@code src/test/resources/brought}. */
public final class Brought {
    public static final Path FOLDER = Path.of("src/test/resources/brought");

    private Brought() {}

    public static String text(String name) {
        return TextFiles.read(FOLDER.resolve(name));
    }

    /** Copies them all, and zips the hand-ins. Returns the files, in order. */
    public static List<Path> copyTo(Path folder) {
        try (Stream<Path> tree = Files.walk(FOLDER)) {
            List<Path> copies = new ArrayList<>();
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                Path copy = folder.resolve(FOLDER.relativize(file));
                Files.createDirectories(copy.getParent());
                copies.add(Files.copy(file, copy));
            }
            Path zip = folder.resolve("hand-ins.zip");
            try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
                for (Path file : copies) {
                    if (file.startsWith(folder.resolve("hand-ins"))) {
                        ZipEntry entry = new ZipEntry(file.getFileName().toString());
                        entry.setTimeLocal(LocalDateTime.of(2025, 3, 14, 12, 0));
                        out.putNextEntry(entry);
                        Files.copy(file, out);
                    }
                }
            }
            copies.add(zip);
            return copies;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
