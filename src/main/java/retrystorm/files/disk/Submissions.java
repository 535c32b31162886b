package retrystorm.files.disk;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.marking.Submission;

/** Gathers a class's files from a folder or a zip. A zip is read in memory, and never unpacked to disk. */
public final class Submissions {
    private static final int MAX_MEGABYTES = 200;
    private static final long MAX_BYTES = MAX_MEGABYTES * 1_000_000L;
    private static final int MAX_STUDENT_ZIP_BYTES = 50_000_000;
    private static final int MAX_FILES = 10_000;

    private Submissions() {}

    /** {@code skipped} lists output files, which may be in the same folder as the hand-ins. */
    public static List<Submission> in(Path place, List<Path> skipped) {
        return gather(place, skipped, false);
    }

    /** The same, with the source files of each student's own zip in place of that zip. */
    public static List<Submission> withZipsOpened(Path place, List<Path> skipped) {
        return gather(place, skipped, true);
    }

    private static List<Submission> gather(Path place, List<Path> skipped, boolean opensZips) {
        if (!Files.exists(place)) {
            throw new BadInputException(place + " is not a folder or a zip: there is no such file.");
        }
        Stream<Submission> all = Files.isRegularFile(place)
                ? inZip(place, opensZips).stream()
                : filesIn(place).stream()
                        .filter(file -> skipped.stream().noneMatch(output -> OverwriteGuard.isSameFile(file, output)))
                        .flatMap(file -> inFolder(place, file, opensZips).stream());
        return all.filter(submission -> !submission.isSystemFile()).toList();
    }

    private static List<Submission> inFolder(Path folder, Path file, boolean opensZips) {
        String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
        if (!opensZips || !isZip(path) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return List.of(new Submission(path, () -> read(file)));
        }
        OverwriteGuard.noteInput(file);
        try (InputStream in = Files.newInputStream(file)) {
            return StudentZip.sources(path, in);
        } catch (IOException failure) {
            return List.of(refused(path, new BadInputException("It cannot be read.")));
        }
    }

    private static boolean isZip(String path) {
        return Spelling.fold(path).endsWith(".zip");
    }

    static Submission of(String path, byte[] bytes) {
        return bytes.length > HandIn.MAX_BYTES
                ? refused(path, tooLong())
                : new Submission(path, () -> text(bytes, path));
    }

    private static List<Submission> inZip(Path file, boolean opensZips) {
        OverwriteGuard.noteInput(file);
        // ISO-8859-1 accepts any bytes as a name. Names that are flagged as UTF-8 are still read as UTF-8.
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            if (zip.size() > MAX_FILES) {
                throw new BadInputException(
                        file + " is past the limit of " + Words.count(MAX_FILES) + " files for a zip.");
            }
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            refuseIfPastLimit(
                    file, entries.stream().mapToDouble(ZipEntry::getSize).sum());
            List<Submission> found = new ArrayList<>();
            long unpacked = 0;
            for (ZipEntry entry : entries) {
                String path = nameOf(entry);
                try (InputStream in = zip.getInputStream(entry)) {
                    boolean isOpened = opensZips && isZip(path);
                    // The sizes that a zip declares may be false.
                    byte[] bytes = in.readNBytes(isOpened ? MAX_STUDENT_ZIP_BYTES : HandIn.MAX_BYTES + 1);
                    unpacked += bytes.length + in.skip(MAX_BYTES - unpacked);
                    refuseIfPastLimit(file, (double) unpacked);
                    if (isOpened) {
                        found.addAll(StudentZip.sources(path, new ByteArrayInputStream(bytes)));
                    } else {
                        boolean isCutShort = bytes.length > HandIn.MAX_BYTES;
                        found.add(isCutShort || matchesChecksum(bytes, entry) ? of(path, bytes) : damaged(path));
                    }
                } catch (IOException failure) {
                    found.add(damaged(path));
                }
            }
            return found;
        } catch (IOException | IllegalArgumentException failure) {
            throw new BadInputException(file + " is not a folder, or a zip that can be read. Download it again.");
        }
    }

    /** {@link ZipFile} does not check the CRC, and would pass off a corrupted digit as the student's. */
    private static boolean matchesChecksum(byte[] bytes, ZipEntry entry) {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        return sum.getValue() == entry.getCrc();
    }

    private static Submission damaged(String path) {
        return refused(path, new BadInputException("It is damaged in the zip. Download that again."));
    }

    /** Canvas and macOS write UTF-8 without flagging it. */
    static String nameOf(ZipEntry entry) {
        String name = entry.getName().replace('\\', '/');
        String unflagged = new String(name.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return StandardCharsets.ISO_8859_1.newEncoder().canEncode(name) && !unflagged.contains("\uFFFD")
                ? unflagged
                : name;
    }

    private static void refuseIfPastLimit(Path file, double bytes) {
        if (bytes > MAX_BYTES) {
            throw new BadInputException(file + " unpacks past the limit of " + MAX_MEGABYTES
                    + " MB for a zip. If you trust it, unpack it and mark the folder.");
        }
    }

    static Submission refused(String path, BadInputException reason) {
        return new Submission(path, () -> {
            throw reason;
        });
    }

    private static BadInputException tooLong() {
        return new BadInputException("It is past the limit of 100 kB for a hand-in.");
    }

    private static String text(byte[] bytes, String path) {
        try {
            return TextFiles.read(new ByteArrayInputStream(bytes), path.substring(path.lastIndexOf('/') + 1));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static String read(Path file) {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException("It is a link or an unreadable folder, not a file.");
        }
        if (file.toFile().length() > HandIn.MAX_BYTES) {
            throw tooLong();
        }
        return TextFiles.read(file);
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted()
                    .flatMap(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(entry)
                            ? filesIn(entry).stream()
                            : Stream.of(entry))
                    .toList();
        } catch (IOException failure) {
            throw new BadInputException(folder + " cannot be read.");
        }
    }
}
