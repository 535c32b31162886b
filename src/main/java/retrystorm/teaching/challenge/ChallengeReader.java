package retrystorm.teaching.challenge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.LanguageTag;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Unit;
import retrystorm.scenario.Address;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Sections;
import retrystorm.teaching.lesson.Template;
import retrystorm.teaching.lesson.Vocabulary;

/** Reads a challenge from its folder, or reports all of its mistakes by file and line. */
public final class ChallengeReader {
    static final Quantity POINTS = Quantity.number(0.01, 1000);

    private ChallengeReader() {}

    /** The view by which marks are earned: the hidden runs and their goals if it has any, and otherwise its own. */
    public static Challenge forMarking(Challenge challenge) {
        return challenge.isPractice() ? HiddenRuns.read(challenge) : challenge;
    }

    /** The student's view, which never opens the hidden runs. */
    public static Challenge read(Folder folder) {
        return read(folder, "");
    }

    /** Only the runs, with these numbers in them. */
    static Map<String, Scenario> runs(Folder folder, StudentVariant variant) {
        FileErrors mistakes = new FileErrors(folder.describe(Challenge.FILE));
        Sections file = Sections.of(variant.fill(folder.read(Challenge.FILE)), mistakes);
        return Vocabulary.runsOf(folder, file.settings(mistakes).allFields(), mistakes);
    }

    static Challenge read(Folder folder, String studentId) {
        String text = folder.read(Challenge.FILE);
        StudentVariant variant = StudentVariant.draw(text, studentId, new FileErrors(folder.describe(Challenge.FILE)));
        FileErrors mistakes = new FileErrors(folder.describe(Challenge.FILE));
        Sections sections = Sections.of(variant.fill(text), mistakes);
        Field root = sections.settings(mistakes);
        Fields top = root.fields(
                "version",
                "title",
                "summary",
                LanguageTag.KEY,
                "runs",
                "controls",
                "goals",
                "questions",
                "policy-at",
                "seeds",
                StudentVariant.KEY,
                NumericQuestion.KEY,
                HiddenRuns.KEY);
        Vocabulary vocabulary = Vocabulary.read(folder, top, "", mistakes);

        List<AllowedSetting> allowances = top.under("controls").stream()
                .flatMap(field -> field.attempt(() -> allowance(field, vocabulary)).stream())
                .toList();
        List<Target> targets = targets(top, vocabulary);
        List<Owner> places = policyPlaces(top, vocabulary);
        int seeds = top.value("seeds", Quantity.count(1, Challenge.SEEDS))
                .map(Double::intValue)
                .orElse(Challenge.SEEDS);
        boolean isPractice = HiddenRuns.areDeclared(folder, top);
        if (isPractice || !places.isEmpty()) {
            top.refuse(StudentVariant.KEY, "Numbers cannot vary in a lab, or in a challenge with hidden runs.");
        }
        Map<String, String> questions = new LinkedHashMap<>();
        top.under("questions").forEach(field -> questions.put(field.key(), field.asProse()));
        List<NumericQuestion> toFind = new ArrayList<>();
        for (Field field : top.under(NumericQuestion.KEY)) {
            NumericQuestion.read(field, variant, vocabulary).ifPresent(toFind::add);
            if (questions.containsKey(field.key())) {
                field.refuse("A written question has this name too. Rename one of them.");
            }
        }
        List<Template> texts = sections.sections().stream()
                .map(section -> vocabulary.template(section.text(), section.line() + 1))
                .toList();
        if (mistakes.count() == 0
                && ((allowances.isEmpty() && places.isEmpty()) || targets.isEmpty() || texts.isEmpty())) {
            root.refuse("A challenge needs controls, goals, and a story under a heading such as \"## The story\".");
        }
        LanguageTag language = LanguageTag.read(top).orElse(LanguageTag.ENGLISH);
        mistakes.throwIfAny();
        String title = top.prose("title", folder.name());
        String summary = top.prose("summary");
        return new Challenge(
                folder,
                title,
                summary,
                language,
                texts,
                vocabulary.runs(),
                allowances,
                targets,
                questions,
                places,
                seeds,
                isPractice,
                variant,
                toFind);
    }

    private static List<Owner> policyPlaces(Fields top, Vocabulary vocabulary) {
        List<Owner> places = top.oneOrMore("policy-at").stream()
                .flatMap(field -> field.parse(path -> place(path, vocabulary)).stream())
                .distinct()
                .toList();
        if (places.stream().map(Owner::scope).distinct().count() > 1) {
            top.refuse("policy-at", "Name only calls or only services, since a starter is for one kind.");
        }
        if (top.has("policy-at")) {
            Stream.of("controls", "questions")
                    .forEach(key -> top.refuse(key, "A lab has no " + key + ", since only a program is handed in."));
        } else if (!top.has(StudentVariant.KEY)) {
            top.refuse("seeds", "Only a lab, which has policy-at, or a problem set can set its seeds.");
        }
        return places;
    }

    /** Every run must have the place. */
    private static Owner place(String path, Vocabulary vocabulary) {
        vocabulary.runs().values().forEach(run -> PolicyPlaces.parse(path, run));
        return PolicyPlaces.parse(path, vocabulary.firstRun());
    }

    static List<Target> targets(Fields top, Vocabulary vocabulary) {
        return top.under("goals").stream()
                .flatMap(field -> target(field, vocabulary).stream())
                .toList();
    }

    private static AllowedSetting allowance(Field field, Vocabulary vocabulary) {
        List<Scenario> runs = List.copyOf(vocabulary.runs().values());
        Address<?> address = Address.parse(field.name(), runs.get(0).owners());
        Stream<Object> starts = runs.stream()
                .flatMap(run -> run.ownersAt(address).stream()
                        .map(owner -> run.settings(owner).get(address.parameter())));
        if (runs.stream().map(Scenario::owners).distinct().count() > 1
                || starts.distinct().count() > 1) {
            throw new BadInputException(
                    "One policy covers every run, so the runs need the same services and one starting value of this.");
        }
        return AllowedSetting.parse(address, field);
    }

    static Optional<Target> target(Field goal, Vocabulary vocabulary) {
        Fields parts = goal.fields("text", "value", "at-least", "at-most", "points");
        boolean atLeast = parts.has("at-least");
        Field value = parts.get("value");
        Field limit = parts.get(atLeast ? "at-least" : "at-most");
        if (value == null || limit == null || (atLeast && parts.has("at-most")) || !parts.has("text")) {
            goal.refuse("A goal needs text, value, and one of at-least and at-most.");
            return Optional.empty();
        }
        String written = Spelling.fold(limit.raw());
        Unit unit = written.endsWith("%")
                ? Unit.SHARE
                : written.contains("/") ? Unit.RATE : written.matches(".*\\p{L}") ? Unit.DURATION : Unit.NUMBER;
        Quantity type = new Quantity(unit, 0, 1e12, "");
        double points = parts.value("points", POINTS).orElse(1.0);
        String text = parts.prose("text");

        return vocabulary
                .expression(value, false)
                .flatMap(figure -> limit.as(type)
                        .map(number -> new Target(goal.key(), text, figure, atLeast, number, type, points)));
    }
}
