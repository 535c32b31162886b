package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.app.postmortem.Element.Button;
import retrystorm.app.postmortem.Element.Field;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Menu;
import retrystorm.app.postmortem.Element.Size;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.param.BadInputException;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Question;

/** Makes the room's controls. It holds what is on the screen and not in the incident: texts as typed, and open folds. */
final class Form {
    /**
     * A value of the incident that is entered as text.
     *
     * @param put throws {@link BadInputException} to refuse a text, and clears the value for a blank
     */
    record Input(String id, String name, String hint, String stored, BiFunction<Incident, String, Incident> put) {}

    private record Typed(Input input, String text, String problem) {
        boolean isRefused() {
            return !problem.isEmpty();
        }
    }

    private final OpenIncident open;
    private final Map<String, Typed> typed = new LinkedHashMap<>();
    private final Map<String, Boolean> folds = new HashMap<>();

    /** The field that is being typed in. Its problem is not shown yet, since half a value is no mistake. */
    private String typing = "";

    Form(OpenIncident open) {
        this.open = open;
    }

    Element question(Question<?> question) {
        Incident read = open.subject().incident();
        boolean isDate = question.equals(Question.DATE);
        boolean fromGraph = open.subject().isFromGraph(question) && !isDate;
        Input input = new Input(
                question.key(),
                question.prompt() + (fromGraph ? " Your graph says: " + words(read, question) + "." : ""),
                isDate ? read.date() : question.example().isEmpty() ? "" : "such as " + question.example(),
                open.told().text(question),
                (it, text) -> it.withText(question, text));
        return question.menu().isEmpty()
                ? ask(input, question.equals(Question.SUMMARY) ? Size.PARAGRAPH : Size.LINE)
                : ask(input, fromGraph ? "As it says" : "I don’t know", question.menu());
    }

    Element questions(List<Question<?>> questions) {
        return each(Layout.TILES, questions, (index, question) -> question(question));
    }

    /** A field with its label. */
    Element ask(Input input, Size size) {
        return labelled(input, field(input, size));
    }

    /** A menu with its label, and a field beside it if the input has a hint. The menu's first line enters a blank. */
    Element ask(Input input, String unanswered, List<Question.Option> options) {
        String text = shown(input);
        boolean isTyped = !text.isBlank()
                && options.stream().noneMatch(option -> option.text().equals(text));
        List<Question.Option> all = plus(List.of(new Question.Option("", isTyped ? "As typed" : unanswered)), options);
        Element menu = menu(
                input.id() + "-menu",
                input.name(),
                all,
                all.stream()
                        .filter(option -> option.text().equals(text))
                        .findFirst()
                        .orElse(all.get(0)),
                Question.Option::words,
                option -> enter(input, option.text(), true));
        return labelled(
                input, row(when(!options.isEmpty(), menu), when(!input.hint().isEmpty(), field(input, Size.SHORT))));
    }

    Element field(Input input, Size size) {
        Consumer<String> type = text -> {
            enter(input, text, size != Size.PAGE);
            typing = size == Size.PAGE ? "" : input.id();
        };
        return new Field(
                input.id(),
                input.name(),
                size,
                input.hint(),
                shown(input),
                !problem(input).isEmpty(),
                type);
    }

    static <T> Element menu(
            String id, String name, List<T> options, T chosen, Function<T, String> words, Consumer<T> choose) {
        List<String> labels = options.stream().map(words).toList();
        return new Menu(id, name, labels, Math.max(0, options.indexOf(chosen)), i -> choose.accept(options.get(i)));
    }

    /** A fold starts open if it would otherwise hide an answer. */
    Element fold(String id, String label, boolean startsOpen, Supplier<Element> content) {
        boolean on = folds.computeIfAbsent(id, unused -> startsOpen);
        return stack(new Button(id, Look.FOLD, label, "", on, () -> folds.put(id, !on)), on ? content.get() : NOTHING);
    }

    void unfold(String fold) {
        folds.put(fold, true);
    }

    boolean isOpen(String fold) {
        return folds.getOrDefault(fold, false);
    }

    boolean anyAnswered(List<Question<?>> questions) {
        return questions.stream().anyMatch(open.told().answers()::containsKey);
    }

    /** The names of the fields whose values are refused. */
    List<String> refused() {
        return typed.values().stream()
                .filter(Typed::isRefused)
                .map(one -> one.input().name())
                .toList();
    }

    boolean isTyping() {
        return !typing.isEmpty();
    }

    void finishTyping() {
        typing = "";
    }

    /** Shows the stored values in the fields whose ids start so, as when their rows have moved. */
    void forget(String prefix) {
        List.copyOf(typed.keySet()).stream().filter(id -> id.startsWith(prefix)).forEach(typed::remove);
    }

    /** Shows the stored values, except where one was refused. */
    void forgetAccepted() {
        List.copyOf(typed.values()).stream()
                .filter(one -> !one.isRefused())
                .forEach(one -> typed.remove(one.input().id()));
    }

    void reset() {
        typed.clear();
        folds.clear();
    }

    static <T> List<T> plus(List<T> list, List<T> more) {
        return Stream.concat(list.stream(), more.stream()).toList();
    }

    /** Replaces an item by those that {@code change} gives, which may be none. */
    static <T> List<T> edited(List<T> list, int index, Function<T, List<T>> change) {
        return IntStream.range(0, list.size())
                .mapToObj(i -> i == index ? change.apply(list.get(i)) : List.of(list.get(i)))
                .flatMap(List::stream)
                .toList();
    }

    private Element labelled(Input input, Element control) {
        return group(
                Layout.QUESTION,
                text(Style.LABEL, input.name()),
                control,
                text(input.id() + "-problem", Style.PROBLEM, problem(input)));
    }

    private String problem(Input input) {
        Typed last = typed.get(input.id());
        return last == null || typing.equals(input.id()) ? "" : last.problem();
    }

    private Typed attempt(Input input, String text) {
        try {
            open.change(it -> input.put().apply(it, text));
            return new Typed(input, text, "");
        } catch (BadInputException refusal) {
            return new Typed(input, text, refusal.getMessage());
        }
    }

    private String shown(Input input) {
        Typed last = typed.get(input.id());
        return last == null ? input.stored() : last.text();
    }

    private void enter(Input input, String text, boolean clearsIfRefused) {
        Typed entered = attempt(input, text);
        if (entered.isRefused() && clearsIfRefused) {
            // Otherwise the start of the text would stay in force, as $5.00 would for $5.000.
            attempt(input, "");
        }
        typed.put(input.id(), entered);
        // A time that was out of order, or an amount in another currency, may fit now.
        typed.replaceAll((id, one) -> one.isRefused() ? attempt(one.input(), one.text()) : one);
    }

    private static <T> String words(Incident incident, Question<T> question) {
        return incident.answer(question).map(question::words).orElse("");
    }
}
