package retrystorm.files.disk;

import static retrystorm.files.disk.BuiltIn.LIBRARY;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import retrystorm.format.Folder;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;

/** One kind of the app's own teaching material. Reading it all takes seconds, so each kind is read only once. */
public final class BuiltInList<T> {
    public static final BuiltInList<Lesson> LESSONS = new BuiltInList<>(LIBRARY::readCourse);
    public static final BuiltInList<Lecture> LECTURES = new BuiltInList<>(LIBRARY::lectures);
    public static final BuiltInList<Lesson> REPLAYS = of(LIBRARY::incidents, LessonReader::read);
    public static final BuiltInList<Challenge> CHALLENGES = of(() -> Challenge.in(LIBRARY), ChallengeReader::read);
    public static final BuiltInList<Challenge> PROBLEM_SETS =
            of(() -> Challenge.problemSetsIn(LIBRARY), ChallengeReader::read);
    public static final BuiltInList<Challenge> LABS = of(() -> Challenge.labsIn(LIBRARY), ChallengeReader::read);

    private final Supplier<List<T>> reader;
    private @Nullable List<T> items;

    private BuiltInList(Supplier<List<T>> reader) {
        this.reader = reader;
    }

    private static <T> BuiltInList<T> of(Supplier<List<Folder>> folders, Function<Folder, T> read) {
        return new BuiltInList<>(() -> folders.get().stream().map(read).toList());
    }

    /** The window calls this in the background, so that its tabs open without a wait. */
    public static void readAll() {
        List.of(LESSONS, LECTURES, REPLAYS, CHALLENGES, PROBLEM_SETS, LABS).forEach(BuiltInList::get);
    }

    public synchronized List<T> get() {
        if (items == null) {
            items = reader.get();
        }
        return items;
    }
}
