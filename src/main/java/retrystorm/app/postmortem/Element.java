package retrystorm.app.postmortem;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import retrystorm.app.editing.Session;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.lesson.Glossary;

/** A part of the post-mortem room, described once for the window and the page. One that is empty is not shown. */
public sealed interface Element {
    Element NOTHING = stack();

    enum Layout {
        BAR,
        STEPS,
        BODY,
        FOOT,
        COLUMNS,
        TILES,
        CARD,
        BANNER,
        SCROLL,
        STACK,
        QUESTION,
        ROW,
        POINT
    }

    enum Style {
        TITLE,
        HEADING,
        SENTENCE,
        STRONG,
        HELP,
        LABEL,
        PROBLEM,
        MARKER
    }

    enum Size {
        SHORT,
        LINE,
        PARAGRAPH,
        PAGE;

        public boolean isOneLine() {
            return this == SHORT || this == LINE;
        }
    }

    enum Look {
        PRIMARY,
        PLAIN,
        QUIET,
        STEP,
        OPTION,
        FOLD
    }

    /** @param tone that of a banner */
    record Group(String id, Layout layout, Sentence.Tone tone, List<Element> children) implements Element {
        @Override
        public boolean isEmpty() {
            return children.stream().allMatch(Element::isEmpty);
        }
    }

    /** The id of a field's problem is that of the field, followed by {@code -problem}. */
    record Text(String id, Style style, List<Piece> pieces) implements Element {
        @Override
        public boolean isEmpty() {
            return pieces.stream().allMatch(piece -> piece.text().isEmpty());
        }
    }

    record Piece(String text, Optional<Glossary.Entry> term, boolean isTabStop) {}

    /** @param typed hears of every keystroke */
    record Field(String id, String name, Size size, String hint, String value, boolean refused, Consumer<String> typed)
            implements Element {}

    record Menu(String id, String name, List<String> options, int chosen, IntConsumer choose) implements Element {}

    /**
     * @param detail follows an option's label, and is a screen reader's name for any other button; it may be empty
     * @param on whether it is the current step, the chosen option or an open fold
     */
    record Button(String id, Look look, String label, String detail, boolean on, Runnable action) implements Element {}

    /** @param playhead in seconds, or NaN */
    record Picture(String id, Figure figure, double playhead) implements Element {}

    record Stage(String id, Session session, boolean onlyDotsMoved) implements Element {}

    /** Is empty or unique. An element with none is known by its place among its siblings. */
    String id();

    default boolean isEmpty() {
        return false;
    }

    static Element group(String id, Layout layout, List<Element> children) {
        return new Group(id, layout, Sentence.Tone.UNEASY, children);
    }

    static Element group(Layout layout, Element... children) {
        return group("", layout, List.of(children));
    }

    static Element stack(Element... children) {
        return group(Layout.STACK, children);
    }

    static Element row(Element... children) {
        return group(Layout.ROW, children);
    }

    static Element card(Element... children) {
        return group(Layout.CARD, children);
    }

    static Element columns(Element... children) {
        return group(Layout.COLUMNS, children);
    }

    static Element banner(String id, Sentence.Tone tone, Element... children) {
        return new Group(id, Layout.BANNER, tone, List.of(children));
    }

    /** A group with an element for each item, which is made from its index and itself. */
    static <T> Element each(Layout layout, List<T> items, BiFunction<Integer, T, Element> element) {
        IntStream indexes = IntStream.range(0, items.size());
        return group(
                "",
                layout,
                indexes.mapToObj(i -> element.apply(i, items.get(i))).toList());
    }

    static Element text(String id, Style style, String words) {
        return new Text(id, style, List.of(new Piece(words, Optional.empty(), false)));
    }

    static Element text(Style style, String words) {
        return text("", style, words);
    }

    static Element help(String words) {
        return text(Style.HELP, words);
    }

    static Element heading(String words) {
        return text(Style.HEADING, words);
    }

    static Element point(String marker, Element words) {
        return group(Layout.POINT, text(Style.MARKER, marker), words);
    }

    static Button button(String id, Look look, String label, Runnable action) {
        return new Button(id, look, label, "", false, action);
    }

    static Element when(boolean shown, Element element) {
        return shown ? element : NOTHING;
    }
}
