package retrystorm.files.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import retrystorm.param.BadInputException;

/** The app's own files that are copied into pages. */
final class Resources {
    private Resources() {}

    /** With the line ends that a browser's parser would give it, however it was checked out. */
    static String text(String name) {
        return new String(bytes(name), StandardCharsets.UTF_8).replace("\r\n", "\n");
    }

    static byte[] bytes(String name) {
        try (InputStream in = Resources.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new BadInputException(
                        "This build of Retry Storm lacks " + name + ". Build it again with \"mvn compile\".");
            }
            return in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
