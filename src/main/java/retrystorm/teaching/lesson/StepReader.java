package retrystorm.teaching.lesson;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.Axis;
import retrystorm.experiment.Sweep;
import retrystorm.experiment.trace.OperationPicker;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.Folder;
import retrystorm.format.YamlText;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** Reads one step. The run, the chart and the playhead carry on from the step before, unless it says otherwise. */
final class StepReader {
    private static final double MAX_PLAYING_SECONDS = 12;
    private static final List<Double> SPEEDS = List.of(1.0, 2.0, 5.0, 10.0, 30.0, 60.0);

    private static final String[] KEYS = StringUtils.split("""
            run from to speed chart point look measured loop compare waits waterfall map
            controls choices goal claims aside was diagram figures""");

    private final Folder folder;
    private final Sections.Section section;
    private final Vocabulary vocabulary;
    private final Fields fields;
    private final String run;
    private final Scenario scenario;
    private final @Nullable Step sameRunBefore;

    StepReader(Folder folder, Sections.Section section, Vocabulary vocabulary, @Nullable Step before) {
        this.folder = folder;
        this.section = section;
        this.vocabulary = vocabulary;
        fields = YamlText.parse(section.settings(), vocabulary.mistakes())
                .map(node -> new Field("A step block", section.line(), node, vocabulary.mistakes()).fields(KEYS))
                .orElse(Fields.NONE);
        run = fields.optional("run")
                .flatMap(vocabulary::runName)
                .orElse(before == null ? vocabulary.firstRunName() : before.run());
        scenario = requireNonNull(vocabulary.runs().get(run));
        sameRunBefore = before != null && before.run().equals(run) ? before : null;
    }

    Step read() {
        // With controls the chart shows the whole run, and the stage shows its middle.
        long usual = fields.has("controls") && !fields.has("to")
                ? scenario.duration() / 2
                : sameRunBefore == null ? 0 : sameRunBefore.to();
        long from = time("from").orElse(usual);
        long to = time("to").orElse(from);
        if (to < from) {
            fields.refuse("to", "to comes before the step's start, at " + Words.exact(from) + ". Give from as well.");
        }
        double speed = fields.value("speed", Quantity.number(0.1, 60))
                .orElseGet(() -> SPEEDS.stream()
                        .filter(each -> Time.seconds(to - from) / each <= MAX_PLAYING_SECONDS)
                        .findFirst()
                        .orElse(60.0));
        List<Address<?>> controls =
                addresses(items("controls")).stream().distinct().toList();
        List<Step.Option> choices =
                items("choices").flatMap(item -> option(item).stream()).toList();
        long right = choices.stream().filter(Step.Option::right).count();
        if (choices.size() == items("choices").count() && (choices.size() < 2 || choices.size() > 5 || right != 1)) {
            fields.refuse("choices", "A question has two to five choices, and one of them has \"right: true\".");
        }
        Step.View view = view();
        return new Step(
                section.title(),
                fields.oneOrMore("was").stream().map(Field::asProse).toList(),
                section.line(),
                vocabulary.template(section.text(), section.line() + 1),
                vocabulary.template(section.notes(), section.line() + 1),
                run,
                from,
                to,
                speed,
                fields.optional("chart")
                        .flatMap(this::plot)
                        .orElse(sameRunBefore == null ? Plot.LOAD : sameRunBefore.plot()),
                fields.optional("point").flatMap(this::owner).orElse(null),
                fields.optional("look").flatMap(this::look).stream().toList(),
                fields.optional("measured")
                        .flatMap(field -> field.parse(file -> Measurements.read(folder, file)))
                        .orElse(List.of()),
                view,
                loop(view),
                diagram(view),
                figures(view),
                controls,
                choices,
                fields.optional("goal").flatMap(field -> goal(field, controls)).orElse(null),
                items("claims")
                        .flatMap(item -> vocabulary.expression(item, true).stream())
                        .toList(),
                items("aside").map(item -> Spelling.fold(item.asText())).toList());
    }

    private List<Address<?>> addresses(Stream<Field> items) {
        return items.<Address<?>>flatMap(
                        item -> item.attempt(() -> Address.parse(item.asText(), scenario.owners())).stream())
                .toList();
    }

    private Optional<Plot> plot(Field field) {
        Optional<Plot> plot = field.as(Choice.of(Plot.class));
        if (plot.isPresent() && !plot.get().isOffered(scenario)) {
            field.refuse("The run " + run + " has no " + (plot.get() == Plot.HITS ? "cache" : "replicas")
                    + " to chart. Choose another chart.");
        }
        return plot;
    }

    private boolean loop(Step.View view) {
        boolean asked = fields.flag("loop");
        if (asked && fields.has("choices")) {
            fields.refuse("loop", "The loop would give the answer away. Show it in the next step.");
        } else if (asked && !(view instanceof Step.OnStage)) {
            fields.refuse(
                    "loop",
                    "The loop is drawn beside the chart, so it cannot go with compare, waits, waterfall or map.");
        }
        return asked;
    }

    private Step.@Nullable Diagram diagram(Step.View view) {
        if (fields.has("loop") || !(view instanceof Step.OnStage)) {
            fields.refuse(
                    "diagram",
                    "A diagram is drawn beside the chart, so it cannot go with loop, compare, waits, waterfall or map.");
        }
        return fields.value("diagram", Choice.of(Step.Diagram.class)).orElse(null);
    }

    private List<Step.Figure> figures(Step.View view) {
        if (!(view instanceof Step.SideBySide compared)) {
            fields.refuse("figures", "figures names the rows of a comparison, so it needs compare.");
            return List.of();
        }
        return items("figures").map(item -> figure(item, compared.runs())).toList();
    }

    private Step.Figure figure(Field item, List<String> runs) {
        Fields parts = item.fieldsOrValue("value", "label");
        String value = parts.text("value").strip();
        if (value.isEmpty()) {
            item.refuse("A figure needs a value, such as failed.");
            return new Step.Figure("", List.of());
        }
        return new Step.Figure(
                parts.prose("label"),
                runs.stream()
                        .map(name ->
                                vocabulary.template("{{" + ExpressionParser.about(name, value) + "}}", item.line()))
                        .toList());
    }

    private Step.View view() {
        List<Field> given = Stream.of("compare", "waits", "waterfall", "map")
                .flatMap(key -> fields.optional(key).stream())
                .toList();
        if (given.isEmpty()) {
            return new Step.OnStage();
        }
        Field field = given.get(0);
        if (given.size() > 1 || fields.has("controls")) {
            field.refuse("A step has one of compare, waits, waterfall, map and controls.");
        }
        if (field.key().equals("waterfall")) {
            return new Step.Followed(field.as(Choice.of(OperationPicker.class)).orElse(OperationPicker.TYPICAL));
        }
        long count = items(field.key()).count();
        boolean isMap = field.key().equals("map");
        if (count < 1 || count > (isMap ? 2 : 3)) {
            field.refuse(isMap ? "A map varies one or two parameters." : field.name() + " takes up to three runs.");
        }
        if (isMap) {
            List<Axis> axes = items("map")
                    .flatMap(item -> item.parse(text -> Axis.parse(text, scenario)).stream())
                    .toList();
            field.attempt(() -> new Sweep(scenario, axes, Sweep.MAP_SEEDS).validated());
            return new Step.Swept(axes);
        }
        List<String> runs = items(field.key())
                .flatMap(item -> vocabulary.runName(item).stream())
                .toList();
        return field.key().equals("compare") ? new Step.SideBySide(runs) : new Step.Waits(runs);
    }

    private Optional<Step.Option> option(Field item) {
        Fields parts = item.fields("text", "when", "right", "why");
        boolean right = parts.flag("right");
        Field when = parts.get("when");
        if (when == null || !parts.has("text") || (!right && !parts.has("why"))) {
            item.refuse("A choice needs text and when, and a wrong one needs why.");
            return Optional.empty();
        }
        Template text = vocabulary.template(parts.get("text"));
        Template why = vocabulary.template(parts.get("why"));
        return vocabulary.expression(when, true).map(condition -> new Step.Option(text, condition, right, why));
    }

    private Optional<Step.Goal> goal(Field field, List<Address<?>> controls) {
        Fields parts = field.fields("text", "when", "conditions", "hint", "solution", "extremes");
        Field when = parts.get("when");
        Field solution = parts.get("solution");
        if (when == null || solution == null || !parts.has("text")) {
            field.refuse("A goal needs text, when and solution.");
            return Optional.empty();
        }
        List<Assignment<?>> sets = new EventReader(scenario).assignments(solution);
        sets.stream()
                .filter(set -> controls.stream()
                        .noneMatch(control -> control.equals(set.address())
                                || MainSwitch.switchedBy(control)
                                        .filter(remedy -> remedy.slider().equals(set.parameter()))
                                        .isPresent()))
                .forEach(set -> solution.refuse(
                        "The solution sets " + set.address().path() + ", which is not among the step's controls."));
        Validator.flaws(scenario.withAll(sets)).forEach(flaw -> solution.refuse(flaw.sentence()));
        Template text = vocabulary.template(parts.get("text"));
        List<Address<?>> extremes = addresses(parts.items("extremes").stream());
        Optional<Expression> condition = vocabulary.withYours(scenario).expression(when, true);
        List<String> names =
                parts.items("conditions").stream().map(Field::asProse).toList();
        long count = condition.map(met -> met.whole().split("and").count()).orElse((long) names.size());
        if (!names.isEmpty() && names.size() != count) {
            field.refuse("conditions needs a name for each part of when: " + count
                    + " in all. Write \"\" to keep the usual name.");
        }
        Template hint = vocabulary.template(parts.get("hint"));
        return condition.map(met -> new Step.Goal(text, met, names, hint, sets, extremes));
    }

    private Optional<Owner> owner(Field field) {
        Optional<Owner> found = scenario.owners().stream()
                .filter(owner -> Spelling.fold(owner.key()).equals(Spelling.fold(field.asText())))
                .findFirst();
        if (found.isEmpty()) {
            List<String> keys = scenario.owners().stream().map(Owner::key).toList();
            field.refuse("There is no " + Spelling.quote(field.asText()) + " to point at. "
                    + Spelling.suggest(field.asText(), keys));
        }
        return found;
    }

    private Optional<Mark> look(Field field) {
        return field.attempt(() -> {
            String[] ends = field.asText().split("\\.\\.", -1);
            if (ends.length != 2) {
                throw new BadInputException("Give a stretch of time, such as 20s..30s.");
            }
            return new Mark(moment().parse(ends[0]), moment().parse(ends[1]), "look here", false);
        });
    }

    private Optional<Long> time(String key) {
        return fields.optional(key)
                .flatMap(field -> Spelling.fold(field.raw()).equals("end")
                        ? Optional.of(scenario.duration())
                        : field.as(moment()).map(Time::ofSeconds));
    }

    private Quantity moment() {
        return Quantity.DURATION.atMost(Time.seconds(scenario.duration()));
    }

    private Stream<Field> items(String key) {
        return fields.items(key).stream();
    }
}
