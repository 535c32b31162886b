package retrystorm.postmortem.incident;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.format.FormatVersion;
import retrystorm.format.YamlTree;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.NumberParser;
import retrystorm.param.Words;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.scenario.edit.Fix;

/** Opens and saves a manager's incident. */
public final class IncidentFiles {
    private static final String ACTIONS = "action-items";
    private static final String[] KEYS = StringUtils.split(Words.join(" ", Question.ALL, Question::key)
            + " version timeline tried graphs retry-settings action-items proposals own-proposal fix-costs");

    /** A file with these keys in this order was saved by release 0.2.0, which wrote 12.345 with decimals. */
    private static final List<String> SAVED_BY_0_2_0 =
            List.of("busy", "trigger", "symptom", "ended-by", "servers", "cache", "layers", "callers", "retries");

    private static final Choice<ActionItem.Kind> KINDS = new Choice<>(ActionItem.Kind.ALL);
    private static final Choice<Answers.Measure> MEASURES = Choice.of(Answers.Measure.class);
    private static final Choice<Answers.Result> RESULTS = Choice.of(Answers.Result.class);

    private final Fields known;
    private final boolean hasPlainDecimals;
    private Incident incident = Incident.UNKNOWN;

    private IncidentFiles(Fields top) {
        Map<String, Field> answered = new LinkedHashMap<>(top.byKey());
        answered.values().removeIf(field -> !isKnown(field));
        known = new Fields(answered);
        hasPlainDecimals = Collections.indexOfSubList(List.copyOf(top.byKey().keySet()), SAVED_BY_0_2_0) >= 0;
        // YAML takes prose that starts with # for a comment, and so for no value.
        Question.PROSE.forEach(question -> incident = incident.withText(question, top.prose(question.key())));
    }

    /** Whether the text is an incident rather than a scenario. It need not have a title. */
    public static boolean isIncident(String text, String file) {
        String[] own = {"outage", "fault", "trigger", "ended-by", "graphs", "timeline", "reported-cause", "summary"};
        return Field.hasTopKey(text, file, Question.TITLE.key())
                || (!Field.hasTopKey(text, file, "services") && Field.hasTopKey(text, file, own));
    }

    public static Incident read(String text, String file) {
        FileErrors mistakes = new FileErrors(file);
        Fields top = FormatVersion.root(
                        text, mistakes, "An incident starts with a line such as \"incident: Our outage\".")
                .fields(KEYS);
        if (!isIncident(text, file)) {
            throw new FileErrors(file)
                    .fatal(1, "This is not an incident: it has no line such as \"incident: Our outage\".");
        }
        Incident incident = new IncidentFiles(top).read();
        mistakes.throwIfAny();
        return incident;
    }

    public static String write(Incident incident) {
        // The title's key is what marks the file as an incident.
        YamlTree file = YamlTree.versioned()
                .text(Question.TITLE.key(), incident.answer(Question.TITLE).orElse("unknown"))
                .text(Question.DATE.key(), incident.text(Question.DATE))
                .text(Question.SUMMARY.key(), incident.text(Question.SUMMARY));
        TimelineFiles.write(incident.timeline(), file);
        Question.ALL.stream()
                .filter(question -> !Question.PROSE.contains(question)
                        && !incident.text(question).isEmpty())
                .forEach(question -> file.value(question.key(), incident.text(question)));
        incident.configured().ifPresent(real -> real.write(file));
        file.list("tried", incident.tried().stream().map(IncidentFiles::write).toList());
        file.list(ACTIONS, incident.actions().stream().map(IncidentFiles::write).toList());
        file.list("graphs", incident.graphs().stream().map(IncidentGraph::write).toList());
        new TreeMap<>(incident.fixCosts())
                .forEach(
                        (fix, cost) -> file.branch("fix-costs", YamlTree::block).value(fix.key(), cost.print()));
        return file.text(Question.REPORT_TEXT.key(), incident.text(Question.REPORT_TEXT))
                .write();
    }

    private static YamlTree write(TriedMeasure step) {
        return YamlTree.inline()
                .value("what", MEASURES, step.what())
                .value("result", RESULTS, step.result())
                .text("at", step.at());
    }

    private static YamlTree write(ActionItem item) {
        return YamlTree.inline()
                .text("text", item.text())
                .value("kind", item.kind().key())
                .text("cost", item.costText());
    }

    private Incident read() {
        for (Question<?> question : Question.ALL) {
            known.optional(question.key())
                    .filter(field -> !Question.PROSE.contains(question))
                    .ifPresent(field -> change(
                            field,
                            soFar -> soFar.withText(question, isAmount(question) ? amount(field) : field.asText())));
        }
        for (Field field :
                known.under("fix-costs").stream().filter(IncidentFiles::isKnown).toList()) {
            change(field, soFar -> soFar.withFixCost(Fix.FOR_INCIDENTS.parse(field.key()), Money.parse(amount(field))));
        }
        known.value("proposals", new ChoiceSet<>(Fix.FOR_INCIDENTS))
                .ifPresent(fixes -> fixes.forEach(fix -> incident = with(incident, ActionItem.of(fix))));
        known.optional("own-proposal").ifPresent(this::readAction);
        known.items(ACTIONS).forEach(this::readAction);
        known.optional(ConfiguredRetries.KEY)
                .ifPresent(field -> incident = incident.with(ConfiguredRetries.read(field)));
        return incident.withTimeline(known.optional(TimelineFiles.KEY)
                        .map(TimelineFiles::read)
                        .orElse(IncidentTimeline.EMPTY))
                .withTried(items("tried", "step", IncidentFiles::step))
                .withGraphs(items("graphs", "graph", IncidentGraph::read));
    }

    private void readAction(Field field) {
        Fields parts = field.hasKeys() ? field.fields("text", "kind", "cost") : new Fields(Map.of("text", field));
        ActionItem.Kind kind = parts.optional("kind")
                .filter(IncidentFiles::isKnown)
                .flatMap(chosen -> choose(chosen, KINDS))
                .orElse(ActionItem.Kind.OTHER);
        change(field, soFar -> with(soFar, ActionItem.typed(parts.prose("text"), kind, parts.text("cost"))));
    }

    private static Incident with(Incident incident, ActionItem item) {
        List<ActionItem> items = new ArrayList<>(incident.actions());
        items.add(item);
        return incident.withActions(List.copyOf(items));
    }

    /** Makes a change, or records why it is refused as a mistake in the field. */
    private void change(Field field, UnaryOperator<Incident> change) {
        incident = field.attempt(() -> change.apply(incident)).orElse(incident);
    }

    private static boolean isAmount(Question<?> question) {
        return List.of(Question.COST_PER_MINUTE, Question.MONTHLY_BILL, Question.SERVER_BILL)
                .contains(question);
    }

    private String amount(Field field) {
        return hasPlainDecimals && field.raw().matches("\\d+\\.\\d*[1-9]")
                ? NumberParser.unambiguous(field.raw())
                : field.asText();
    }

    private static boolean isKnown(Field field) {
        return field.hasKeys() || field.isList() || !Question.isUnknown(field.asText());
    }

    private <T> List<T> items(String key, String itemName, Function<Field, Optional<T>> reader) {
        List<Field> items =
                known.optional(key).map(field -> field.items(itemName)).orElse(List.of());
        return items.stream().map(reader).flatMap(Optional::stream).toList();
    }

    private static <T> Optional<T> choose(Field field, Choice<T> choice) {
        return field.parse(text -> Question.choose(choice, text));
    }

    private static Optional<TriedMeasure> step(Field step) {
        Fields parts = step.fields("what", "result", "at");
        if (!parts.has("what") || !parts.has("result")) {
            step.refuse("Say what was tried and what came of it, as in {what: restart, result: nothing}.");
            return Optional.empty();
        }
        Optional<Answers.Result> result = parts.optional("result").flatMap(field -> choose(field, RESULTS));
        Field at = parts.optional("at").orElse(step);
        return parts.optional("what")
                .flatMap(field -> choose(field, MEASURES))
                .flatMap(what ->
                        result.flatMap(came -> at.attempt(() -> new TriedMeasure(what, came, parts.text("at")))));
    }
}
