package retrystorm.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.Brought;
import retrystorm.app.desktop.shell.Exports;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.TextFiles;

/** Answers file dialogs: mostly with a file of the kind asked for, and otherwise with any. */
final class RandomFiles implements FilePicker {
    private final Path folder;
    private final Random random;
    private final List<Path> brought;
    private final List<Path> saved = new ArrayList<>();
    private @Nullable Path next;

    RandomFiles(Path folder, Random random) {
        this.folder = folder;
        this.random = random;
        brought = Brought.copyTo(folder);
        TextFiles.write(
                folder.resolve("breakers.yaml"),
                "{title: Breakers, parts: [{lesson: 06-circuit-breaker, steps: 1-2, time: 60s}]}");
        DiskFolder.of(BuiltIn.FOLDER.child("scenarios")).copyInto(folder, file -> true);
    }

    /** One of those {@link Brought}, or an example under {@code scenarios/}, for the next dialog that opens a file or a folder. */
    void answerNext(String name) {
        next = folder.resolve(name);
    }

    Path any() {
        Exports.finish();
        return pick(saved.isEmpty() || random.nextBoolean() ? brought : saved);
    }

    /** How many there are with each extension. */
    Map<String, Long> written() {
        return saved.stream()
                .filter(Files::exists)
                .collect(Collectors.groupingBy(RandomFiles::extension, TreeMap::new, Collectors.counting()));
    }

    @Override
    public Optional<Path> folder() {
        return takeNext().or(() -> Optional.of(folder.resolve(pick(List.of("hand-ins", "drill", "nowhere")))));
    }

    @Override
    public Optional<Path> toOpen(Kind kind) {
        if (next != null) {
            return takeNext();
        }
        List<Path> ofThatKind = brought.stream()
                .filter(file -> kind.extensions().contains(extension(file)))
                .toList();
        return Optional.of(random.nextInt(3) == 0 || ofThatKind.isEmpty() ? any() : pick(ofThatKind));
    }

    @Override
    public Optional<Path> toSave(Kind kind, String suggestion) {
        Path file =
                folder.resolve("saved" + saved.size() + "." + kind.extensions().get(0));
        saved.add(file);
        return Optional.of(file);
    }

    private Optional<Path> takeNext() {
        Optional<Path> chosen = Optional.ofNullable(next);
        next = null;
        return chosen;
    }

    private static String extension(Path file) {
        return StringUtils.substringAfterLast(file.toString(), ".");
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
