package retrystorm.files.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import retrystorm.param.BadInputException;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.marking.Submission;

/** Finds the source files in a zip that a student made. Whatever is wrong with it is that student's problem alone. */
final class StudentZip {
    private static final Pattern SOURCE = Pattern.compile("\\.(py|java)$", Pattern.CASE_INSENSITIVE);
    private static final Pattern LIBRARY = Pattern.compile("(^|/)site-packages/");
    private static final int MAX_MEGABYTES = 50;
    private static final int MAX_SOURCES = 30;

    private StudentZip() {}

    /** Each has a path below the zip's own. If there are none, the result is the zip, with the reason. */
    static List<Submission> sources(String path, InputStream packed) {
        List<Submission> found = new ArrayList<>();
        long left = MAX_MEGABYTES * 1_000_000L;
        try (ZipInputStream zip = new ZipInputStream(packed, StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String inner = path + "/" + Submissions.nameOf(entry);
                byte[] bytes = zip.readNBytes(HandIn.MAX_BYTES + 1);
                left -= bytes.length + zip.skip(left);
                Submission file = Submissions.of(inner, bytes);
                if (SOURCE.matcher(inner).find() && !LIBRARY.matcher(inner).find() && !file.isSystemFile()) {
                    found.add(file);
                }
                if (left <= 0 || found.size() > MAX_SOURCES) {
                    return refused(
                            path,
                            "It unpacks past " + MAX_MEGABYTES + " MB, or holds over " + MAX_SOURCES
                                    + " source files.");
                }
            }
        } catch (IOException | IllegalArgumentException damaged) {
            return refused(path, "It is a zip that cannot be read.");
        }
        return found.isEmpty() ? refused(path, "No Python or Java file was found in this zip.") : found;
    }

    private static List<Submission> refused(String path, String reason) {
        return List.of(Submissions.refused(path, new BadInputException(reason)));
    }
}
