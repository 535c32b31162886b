package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.LanguageTag;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.scenario.Assignment;

/** Reads a lesson from its folder, or reports all of its mistakes by file and line. */
public final class LessonReader {
    private LessonReader() {}

    public static Lesson read(Folder folder) {
        FileErrors mistakes = new FileErrors(folder.describe(Lesson.FILE));
        Sections sections = Sections.of(folder.read(Lesson.FILE), mistakes);
        Field root = sections.settings(mistakes);
        Fields top = root.fields(
                "version", "title", "summary", LanguageTag.KEY, "runs", "facts", "without", "incident", "readings");
        Fields incident = top.section("incident", "source", "clock", "published", "proposals", "analyse", "durations");
        Vocabulary vocabulary = Vocabulary.read(folder, top, incident.prose("source"), mistakes);
        List<Step> steps = new ArrayList<>();
        for (Sections.Section section : sections.sections()) {
            steps.add(new StepReader(folder, section, vocabulary, steps.isEmpty() ? null : steps.get(steps.size() - 1))
                    .read());
        }
        if (steps.isEmpty()) {
            root.refuse("The lesson has no steps. Start each with a heading such as \"## First step\".");
        } else if (steps.get(steps.size() - 1).asks()) {
            mistakes.add(steps.get(steps.size() - 1).line(), "A question needs a step after it, to show the answer.");
        }
        EventReader reader = new EventReader(vocabulary.firstRun());
        String title = top.prose("title", folder.name());
        String summary = top.prose("summary");
        Optional<LanguageTag> language = LanguageTag.read(top);
        List<Assignment<?>> without = reader.assignments(top, "without");
        Lesson.Replay replay = top.has("incident") ? replay(incident, vocabulary) : null;
        List<Lesson.Reading> readings =
                top.items("readings").stream().map(LessonReader::reading).toList();
        mistakes.throwIfAny();
        return new Lesson(
                folder, title, summary, language, vocabulary.runs(), List.copyOf(steps), readings, without, replay);
    }

    private static Lesson.Reading reading(Field item) {
        Fields parts = item.fields("title", "by", "address", "note");
        String address = parts.text("address").strip();
        if (parts.prose("title").isBlank()) {
            item.refuse("A reading needs a title.");
        } else if (!address.matches("|https?://[^\\s<>]+")) {
            item.refuse("A reading's address starts with https:// or http://, and has no spaces.");
        }
        return new Lesson.Reading(parts.prose("title"), parts.prose("by"), address, parts.prose("note"));
    }

    private static Lesson.Replay replay(Fields incident, Vocabulary vocabulary) {
        List<TimeAxis.Label> clock = new ArrayList<>();
        List<Double> breaks = new ArrayList<>();
        for (Field item : incident.items("clock")) {
            Fields tick = item.fields("at", "time");
            double at = number(item, tick, "at", Quantity.DURATION);
            if (Spelling.fold(tick.text("time")).equals("skip")) {
                breaks.add(at);
            } else {
                clock.add(new TimeAxis.Label(at, tick.text("time")));
            }
        }
        List<Lesson.Published> published = new ArrayList<>();
        for (Field item : incident.items("published")) {
            Fields parts = item.fields("from", "to", "errors");
            double from = number(item, parts, "from", Quantity.DURATION);
            double to = number(item, parts, "to", Quantity.DURATION);
            published.add(new Lesson.Published(from, to, number(item, parts, "errors", Quantity.SHARE)));
        }
        return new Lesson.Replay(
                incident.prose("source"),
                clock,
                breaks,
                published,
                incident.items("proposals").stream().map(Field::asText).toList(),
                incident.optional("analyse").flatMap(vocabulary::runName).orElse(vocabulary.firstRunName()),
                incident.prose("durations"));
    }

    private static double number(Field item, Fields parts, String key, Quantity type) {
        if (!parts.has(key)) {
            item.refuse(key + " is missing.");
        }
        return parts.value(key, type).orElse(0.0);
    }
}
