package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.Folder;
import retrystorm.format.ScenarioReader;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Spelling;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** The runs and facts that a file declares. It parses the expressions and texts that refer to them. */
public record Vocabulary(
        Folder folder, Map<String, Scenario> runs, Map<String, Fact> facts, List<String> terms, FileErrors mistakes) {
    private static final int MAX_RUNS = 60;

    /**
     * Reads the keys {@code runs} and {@code facts}.
     *
     * @param source the source of any fact that names none
     */
    public static Vocabulary read(Folder folder, Fields top, String source, FileErrors mistakes) {
        return read(folder, top, source, Glossary.keys(folder.builtIn()), mistakes);
    }

    /** Reads the runs alone, which needs no glossary. */
    public static Map<String, Scenario> runsOf(Folder folder, Fields top, FileErrors mistakes) {
        return read(folder, top, "", List.of(), mistakes).runs();
    }

    private static Vocabulary read(Folder folder, Fields top, String source, List<String> terms, FileErrors mistakes) {
        Vocabulary vocabulary = new Vocabulary(folder, new LinkedHashMap<>(), new LinkedHashMap<>(), terms, mistakes);
        List<Field> declared = top.under("runs");
        if (declared.isEmpty() || declared.size() > MAX_RUNS) {
            throw mistakes.fatal(
                    top.optional("runs").map(Field::line).orElse(1),
                    "Name 1 to " + MAX_RUNS + " runs, such as \"runs: {storm: {scenario: storm.yaml}}\".");
        }
        declared.forEach(vocabulary::readRun);
        top.under("facts").forEach(fact -> vocabulary.readFact(fact, source));
        // The rest of the file refers to these, so reading on would report errors that are not real.
        mistakes.throwIfAny();
        return vocabulary;
    }

    /** The first run is the default wherever a run can be named. */
    String firstRunName() {
        return runs.keySet().iterator().next();
    }

    public Scenario firstRun() {
        return runs.values().iterator().next();
    }

    Vocabulary withYours(Scenario scenario) {
        Map<String, Scenario> all = new LinkedHashMap<>(runs);
        all.put(LessonRuns.YOU, scenario);
        return new Vocabulary(folder, all, facts, terms, mistakes);
    }

    Optional<String> runName(Field field) {
        String name = Spelling.fold(field.asText());
        if (!runs.containsKey(name)) {
            field.refuse(Spelling.noSuch("run", name, runs.keySet()));
            return Optional.empty();
        }
        return Optional.of(name);
    }

    public Optional<Expression> expression(Field field, boolean condition) {
        return field.attempt(() -> {
            Expression expression = ExpressionParser.parse(field.asText(), field.line(), runs, facts);
            if (expression.whole().condition() != condition) {
                throw new BadInputException(
                        condition
                                ? "This needs a comparison, such as \"storm.verdict = stuck\"."
                                : "This needs a figure, not a comparison.");
            }
            return expression;
        });
    }

    Template template(@Nullable Field field) {
        return field == null ? Template.EMPTY : template(field.asProse(), field.line(), null);
    }

    public Template template(String text, int line) {
        return template(text, line, folder);
    }

    private Template template(String text, int line, @Nullable Folder pictures) {
        String masked = Template.BLANK
                .matcher(text)
                .replaceAll(blank -> "x".repeat(blank.group().length()));
        ProseReader read = new ProseReader(masked, null);
        List<Template.Blank> blanks = new ArrayList<>();
        Matcher match = Template.BLANK.matcher(text);
        int start = text.indexOf("{{");
        while (start >= 0 && !mistakes.full()) {
            int next = start + 1;
            boolean closed = match.region(start, text.length()).lookingAt();
            // Code and formulas have double braces of their own.
            if (!read.isLiteral(start) || (closed && namesAFigure(match.group(1)))) {
                int at = line + StringUtils.countMatches(text.substring(0, start), '\n');
                if (closed) {
                    blank(match, at).ifPresent(blanks::add);
                    next = match.end();
                } else {
                    mistakes.add(at, "A {{ is not closed with }} on the same line.");
                }
            }
            start = text.indexOf("{{", next);
        }
        read.prose()
                .terms()
                .filter(term -> !terms.contains(Glossary.key(term)))
                .distinct()
                .forEach(term -> mistakes.add(
                        lineOf(Spelling.fold("." + text), "(#" + term, line),
                        "The glossary has no " + Spelling.quote(term) + ". " + Spelling.suggest(term, terms)));
        return new Template(text, line, List.copyOf(blanks), pictures);
    }

    private boolean namesAFigure(String inside) {
        return !inside.startsWith("{")
                && Stream.of(Spelling.fold(inside).split("[\\s(]+", -1))
                        .map(word -> word.split("[.\\[]", -1))
                        .anyMatch(parts -> parts.length > 1 && (runs.containsKey(parts[0]) || parts[0].equals("fact")));
    }

    private Optional<Template.Blank> blank(Matcher match, int line) {
        String[] parts = match.group(1).split("\\\\?\\|", 2);
        try {
            Expression expression = ExpressionParser.parse(parts[0], line, runs, facts);
            Template.Format format = Choice.of(Template.Format.class).parse(parts.length == 1 ? "own" : parts[1]);
            return Optional.of(new Template.Blank(expression, format, match.start(), match.end()));
        } catch (BadInputException bad) {
            mistakes.add(line, bad.getMessage());
            return Optional.empty();
        }
    }

    private static int lineOf(String text, String wanted, int first) {
        return first + StringUtils.countMatches(text.substring(0, Math.max(0, text.indexOf(wanted))), '\n');
    }

    private void readRun(Field run) {
        Fields fields = run.fields("scenario", "label", "set", "duration", "events");
        Field file = fields.get("scenario");
        if (file == null
                || !run.key().matches("[\\p{L}][\\p{L}\\d_-]*+")
                || List.of("fact", LessonRuns.YOU).contains(run.key())) {
            run.refuse("A run has a one-word name (not fact or you), and a scenario file.");
            return;
        }
        Scenario scenario = file.parse(path -> ScenarioReader.read(folder.read(path), folder.describe(path)))
                .orElse(null);
        if (scenario == null) {
            return;
        }
        String name = scenario.name().isBlank() ? run.name() : scenario.name();
        scenario = scenario.withName(fields.prose("label", name));
        Optional<Long> duration = fields.value("duration", Limits.RUN_LENGTH).map(Time::ofSeconds);
        scenario = scenario.withDuration(duration.orElse(scenario.duration()));
        EventReader reader = new EventReader(scenario);
        scenario = scenario.withAll(reader.assignments(fields, "set"));
        scenario =
                scenario.withEvents(fields.optional("events").map(reader::read).orElse(scenario.events()));
        Validator.flaws(scenario).forEach(flaw -> run.refuse(flaw.sentence()));
        runs.put(run.key(), scenario);
    }

    private void readFact(Field fact, String usualSource) {
        Fields fields = fact.fieldsOrValue("value", "source", "reported");
        String text = fields.text("value");
        String source = fields.prose("source", usualSource);
        if (text.isBlank() || source.isBlank()) {
            fact.refuse("A fact needs a value and a source.");
        }
        Value value = ExpressionParser.literal(text).orElse(new Value(Double.NaN, text));
        facts.put(fact.key(), new Fact(value, source, fields.flag("reported")));
    }
}
