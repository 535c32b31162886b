package retrystorm.teaching.marking;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.FormatVersion;
import retrystorm.format.Store;
import retrystorm.format.YamlTree;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonProgress.Prediction;

/**
 * A student's progress through lessons, as it is handed in.
 *
 * @param lessons by the names of their folders, in lower case
 */
public record CourseWork(String student, Map<String, Entry> lessons) {
    public static final String KEY = "lessons";

    public static final String CONTENTS =
            "The file holds your name, what you finished, and your first prediction at each"
                    + " question. A wrong prediction earns as much as a right one.";

    public static final String NOTHING_YET = "There is nothing to hand in yet. Start a lesson first.";

    public record Entry(boolean done, List<Prediction> predictions) {}

    /** Lessons that were never opened are left out. */
    public static CourseWork of(String student, List<Lesson> lessons, Store store) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        lessons.stream()
                .map(lesson -> LessonProgress.of(lesson, store))
                .filter(progress -> progress.reached() > 0)
                .forEach(progress ->
                        entries.put(nameOf(progress.lesson()), new Entry(progress.done(), progress.predictions())));
        return new CourseWork(student, entries);
    }

    /** The heading of the hand-in form. */
    public static String heading(List<Lesson> lessons) {
        return "Hand in: " + (lessons.size() == 1 ? lessons.get(0).title() : "your lessons");
    }

    /** A sentence that tells the student what the file holds. */
    public String tally() {
        long done = lessons.values().stream().filter(Entry::done).count();
        int predictions = lessons.values().stream()
                .mapToInt(entry -> entry.predictions().size())
                .sum();
        return "You have finished " + Words.count((double) done, "lesson") + " and made "
                + Words.count(predictions, "prediction") + ".";
    }

    static String nameOf(Lesson lesson) {
        return Spelling.fold(lesson.folder().name());
    }

    public String write() {
        List<YamlTree> items = new ArrayList<>();
        lessons.forEach((name, entry) -> items.add(YamlTree.block()
                .text("lesson", name)
                .value("done", String.valueOf(entry.done()))
                .list(
                        "predictions",
                        entry.predictions().stream().map(CourseWork::write).toList())));
        return YamlTree.versioned().text("student", student).list(KEY, items).write();
    }

    private static YamlTree write(Prediction made) {
        return YamlTree.block()
                .text("question", made.question())
                .text("choice", made.choice())
                .value("right", String.valueOf(made.right()));
    }

    static CourseWork read(String text, String file) {
        FileErrors mistakes = new FileErrors(file);
        Field root = FormatVersion.root(text, mistakes, "A hand-in of lessons has student and lessons.");
        if (!root.allFields().has(KEY)) {
            throw mistakes.fatal(1, "It is not a hand-in of lessons.");
        }
        Fields top = root.fields("version", "student", KEY);
        Map<String, Entry> lessons = new LinkedHashMap<>();
        for (Field item : top.items(KEY)) {
            Fields parts = item.fields("lesson", "done", "predictions");
            Entry entry = new Entry(
                    parts.flag("done"),
                    parts.items("predictions").stream()
                            .map(CourseWork::readPrediction)
                            .toList());
            lessons.put(Spelling.fold(parts.prose("lesson")), entry);
        }
        String student = top.identifier("student");
        mistakes.throwIfAny();
        return new CourseWork(student, lessons);
    }

    private static Prediction readPrediction(Field item) {
        Fields made = item.fields("question", "choice", "right");
        return new Prediction(made.prose("question"), made.prose("choice"), made.flag("right"));
    }
}
