package retrystorm.files.disk;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import retrystorm.format.FileErrors;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Limits;

/** Reads and writes users' files. Each failure is a {@link BadInputException} with a sentence for the user. */
public final class TextFiles {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private TextFiles() {}

    public static String read(Path file) {
        return read(file, 1);
    }

    public static String read(Path file, int megabytes) {
        try (InputStream in = Files.newInputStream(file)) {
            OverwriteGuard.noteInput(file);
            return read(in, file.toString(), megabytes);
        } catch (IOException failure) {
            throw new BadInputException(file + " cannot be read: " + cause(failure) + ".");
        }
    }

    /** Reads UTF-8, or whatever a byte-order mark announces. */
    static String read(InputStream in, String name) throws IOException {
        return read(in, name, 1);
    }

    private static String read(InputStream in, String name, int megabytes) throws IOException {
        byte[] bytes = in.readNBytes(megabytes * Limits.FILE_BYTES + 1);
        if (bytes.length > megabytes * Limits.FILE_BYTES) {
            throw new BadInputException(name + " is past the limit of " + megabytes + " MB for a file.");
        }
        if (Spelling.fold(name).endsWith(".properties")) {
            // These are often in ISO-8859-1, but the keys and values that matter are ASCII, so other bytes may be
            // garbled.
            return new String(bytes, StandardCharsets.UTF_8);
        }
        StringWriter text = new StringWriter();
        try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
        } catch (CharacterCodingException notUnicode) {
            String approximate = new String(bytes, StandardCharsets.UTF_8);
            long line = approximate
                    .substring(0, approximate.indexOf('\uFFFD') + 1)
                    .lines()
                    .count();
            throw new FileErrors(name)
                    .fatal(
                            (int) Math.max(1, line),
                            "This is not UTF-8 text. Save the file as UTF-8"
                                    + (Spelling.fold(name).endsWith(".csv")
                                            ? ": in Excel, choose Save As and then CSV UTF-8."
                                            : "."));
        }
        return text.toString();
    }

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** If writing fails, the old file is left intact. */
    public static void write(Path file, Content content) {
        try {
            new AtomicFileWriter(AtomicFileWriter.ATOMIC, FileRetryPolicy.SOME).replace(file, content);
        } catch (IOException failure) {
            throw unwritable(file, failure);
        } catch (UncheckedIOException failure) {
            throw unwritable(file, requireNonNull(failure.getCause()));
        }
    }

    static BadInputException unwritable(Path file, IOException failure) {
        return new BadInputException(file + " cannot be written: " + cause(failure) + ".");
    }

    private static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        return Spelling.fold(String.valueOf(
                failure instanceof FileSystemException system ? system.getReason() : failure.getMessage()));
    }
}
