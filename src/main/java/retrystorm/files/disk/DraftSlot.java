package retrystorm.files.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The place in the store for one sandbox's draft. Its holder has a lock, which the system lifts however the process
 * ends. That tells a draft that was left behind from one that another window is working on.
 */
public final class DraftSlot {
    private static final String PREFIX = "unsaved-";
    private static final String SUFFIX = ".properties";

    /** A draft that nobody was working on, in a slot that is now the finder's. */
    public record Found(DraftSlot slot, Draft draft) {}

    private final DiskStore store;
    private final String name;
    private @Nullable FileChannel lock;

    /** A new one, which touches the disk only when something is put in it. */
    public DraftSlot(DiskStore store) {
        this(store, PREFIX + UUID.randomUUID() + SUFFIX);
    }

    private DraftSlot(DiskStore store, String name) {
        this.store = store;
        this.name = name;
    }

    /** The latest comes first. Any that had reached its file after all is dropped. */
    public static List<Found> leftBehind(DiskStore store) {
        List<Found> found = new ArrayList<>();
        for (String name : names(store)) {
            DraftSlot slot = new DraftSlot(store, name);
            if (slot.take()) {
                Optional<Draft> draft = store.open(name, Draft::read);
                if (draft.isEmpty()) {
                    slot.release();
                } else if (draft.get().isSaved()) {
                    slot.discard();
                } else {
                    found.add(new Found(slot, draft.get()));
                }
            }
        }
        found.sort(Comparator.comparing((Found each) -> each.draft().at()).reversed());
        return found;
    }

    public void put(Draft draft) {
        take();
        store.write(name, draft.content());
    }

    public void discard() {
        store.delete(name);
        release();
        store.folder().ifPresent(folder -> lockFile(folder).toFile().delete());
    }

    /** Leaves the draft for a later launch to find. */
    public void release() {
        FileChannel held = lock;
        lock = null;
        if (held != null) {
            try {
                held.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    /** Says whether nobody else has it. */
    private boolean take() {
        Path folder = store.folder().orElse(null);
        if (lock != null || folder == null) {
            return true;
        }
        try {
            Files.createDirectories(folder);
            lock = FileChannel.open(lockFile(folder), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() != null) {
                return true;
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            release();
        } catch (IOException noLocksHere) {
            // It is better to offer a draft twice than never.
            return true;
        }
        release();
        return false;
    }

    /** The draft itself is replaced at each write, so it cannot carry the lock. */
    private Path lockFile(Path folder) {
        return folder.resolve(name + ".lock");
    }

    private static List<String> names(DiskStore store) {
        return store.folder().map(folder -> folder.toFile().list()).stream()
                .flatMap(Stream::of)
                .filter(name -> name.startsWith(PREFIX) && name.endsWith(SUFFIX))
                .toList();
    }
}
