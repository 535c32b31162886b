package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.FormatVersion;
import retrystorm.format.LanguageTag;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;

/** A sequence of steps from lessons, with timings. A single lesson is played as a lecture with no timings. */
public record Lecture(String title, LanguageTag language, List<Slide> slides) {
    /**
     * One step of a lecture.
     *
     * @param due when it should begin, in seconds; NaN if the lecture has no timings
     * @param notes the lecture's own, beside the step's
     */
    public record Slide(Lesson lesson, int index, double due, double length, String notes) {
        public Scenario scenario() {
            return lesson.scenario(step());
        }

        public Step step() {
            return lesson.steps().get(index);
        }

        /**
         * Whether the run's sentence is shown. It could give an answer away, so it is hidden during a question. When
         * presenting, it is also hidden until the lesson's last question is past, unless the run has ended.
         */
        public boolean isNarrated(boolean presenting) {
            Step step = step();
            return lesson.replay() == null
                    && !step.asks()
                    && (!presenting
                            || step.from() >= lesson.scenario(step).duration()
                            || lesson.steps().stream().skip(index).noneMatch(Step::asks));
        }
    }

    public static Lecture of(Lesson lesson) {
        return new Lecture(
                lesson.title(),
                lesson.language().orElse(LanguageTag.ENGLISH),
                IntStream.range(0, lesson.steps().size())
                        .mapToObj(index -> new Slide(lesson, index, Double.NaN, Double.NaN, ""))
                        .toList());
    }

    /** Whether a YAML file's text is a lecture's. */
    public static boolean isLecture(String text, String file) {
        return Field.hasTopKey(text, file, "parts");
    }

    /**
     * The language of a slide's text. A lecture may mix the author's lessons with the course's, which are in English.
     *
     * @param page the language of the page or handout as a whole
     */
    public LanguageTag languageOf(Slide slide, LanguageTag page) {
        if (slide.lesson().folder().isBuiltIn()) {
            return LanguageTag.ENGLISH;
        }
        return isSingleLesson() ? page : slide.lesson().language().orElse(page);
    }

    public boolean isSingleLesson() {
        return Double.isNaN(length());
    }

    /** In seconds, or NaN. */
    public double length() {
        return slides.stream().mapToDouble(Slide::length).sum();
    }

    /** A part names a lesson in a folder beside the file, or else one of the course. */
    public static Lecture read(Folder folder, String file) {
        FileErrors mistakes = new FileErrors(folder.describe(file));
        Field root = FormatVersion.root(folder.read(file), mistakes, "A lecture needs a title and parts.");
        Fields top = root.fields("version", "title", LanguageTag.KEY, "parts");
        List<Slide> slides = new ArrayList<>();
        Map<String, Lesson> lessons = new HashMap<>();
        for (Field part : top.items("parts")) {
            Fields fields = part.fields("lesson", "steps", "time", "notes");
            Optional<Double> time = fields.value("time", Limits.RUN_LENGTH);
            if (!fields.has("lesson") || !fields.has("time")) {
                part.refuse("A part needs lesson and time.");
                continue;
            }
            part.attempt(() -> {
                Lesson lesson = lessons.computeIfAbsent(
                        Spelling.fold(fields.text("lesson")),
                        name -> LessonReader.read(new Library(folder.builtIn()).lessonNamed(name, folder)));
                List<Integer> chosen = steps(lesson, fields.text("steps"));
                for (int index : chosen) {
                    double due = slides.stream().mapToDouble(Slide::length).sum();
                    String notes = index == chosen.get(0) ? fields.prose("notes") : "";
                    slides.add(new Slide(lesson, index, due, time.orElse(0.0) / chosen.size(), notes));
                }
                return chosen;
            });
        }
        if (slides.isEmpty() && mistakes.count() == 0) {
            root.refuse("The lecture has no parts.");
        }
        LanguageTag language = LanguageTag.read(top).orElse(LanguageTag.ENGLISH);
        mistakes.throwIfAny();
        return new Lecture(top.prose("title", file), language, List.copyOf(slides));
    }

    /** Reads {@code 2-4} or {@code 3}; nothing means all. */
    private static List<Integer> steps(Lesson lesson, String range) {
        Matcher ends = Pattern.compile("(\\d{1,3})(?:\\s*[-–]\\s*(\\d{1,3}))?")
                .matcher(range.isBlank() ? "1-" + lesson.steps().size() : range.strip());
        int first = ends.matches() ? Integer.parseInt(ends.group(1)) : 0;
        int last = ends.matches() && ends.group(2) != null ? Integer.parseInt(ends.group(2)) : first;
        if (first < 1 || last < first || last > lesson.steps().size()) {
            throw new BadInputException(
                    "steps is a number or a range, within 1-" + lesson.steps().size() + ".");
        }
        if (lesson.steps().get(last - 1).asks()
                || lesson.questionBefore(first - 1).isPresent()) {
            throw new BadInputException("These steps separate a question from its answer. Include both, or neither.");
        }
        return IntStream.range(first - 1, last).boxed().toList();
    }
}
