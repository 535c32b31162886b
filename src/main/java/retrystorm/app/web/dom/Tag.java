package retrystorm.app.web.dom;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import retrystorm.param.Spelling;
import retrystorm.picture.story.Sentence;

/** An element of the page. Text goes in as text, and the page is touched only when something changes. */
public final class Tag {
    private final HTMLElement element;
    private final Map<String, @Nullable String> attributes = new HashMap<>();
    private @Nullable String text;

    public Tag(HTMLElement element) {
        this.element = element;
    }

    /** @param what a tag's name and its classes, such as {@code p.muted.small} */
    public static Tag of(String what, Tag... children) {
        Tag tag = new Tag(HTMLDocument.current().createElement(StringUtils.substringBefore(what, '.')));
        String classes = StringUtils.substringAfter(what, '.').replace('.', ' ');
        return tag.set("class", classes.isEmpty() ? null : classes).add(List.of(children));
    }

    public static Tag of(String what, String text) {
        return of(what).text(text);
    }

    public static Tag button(String label, String classes, Runnable action) {
        return of("button." + classes, label).set("type", "button").on("click", action);
    }

    public HTMLElement element() {
        return element;
    }

    public Tag add(Tag child) {
        element.appendChild(child.element);
        return this;
    }

    public Tag add(List<Tag> children) {
        children.forEach(this::add);
        return this;
    }

    public Tag hold(List<Tag> children) {
        text = null;
        element.setTextContent("");
        return add(children);
    }

    public Tag text(String newText) {
        if (!newText.equals(text)) {
            text = newText;
            element.setTextContent(newText);
        }
        return this;
    }

    /** Hides it if there is nothing to say. */
    public Tag say(String words) {
        return text(words).show(!words.isEmpty());
    }

    /** @param value null takes the attribute away */
    public Tag set(String name, @Nullable String value) {
        if (!Objects.equals(attributes.put(name, value), value)) {
            if (value == null) {
                element.removeAttribute(name);
            } else {
                element.setAttribute(name, value);
            }
        }
        return this;
    }

    public Tag flag(String name, boolean on) {
        return set(name, on ? "" : null);
    }

    public Tag id(String id) {
        return set("id", id);
    }

    public Tag label(String words) {
        return set("aria-label", words);
    }

    public Tag show(boolean shown) {
        return flag("hidden", !shown);
    }

    public Tag pressed(boolean pressed) {
        return set("aria-pressed", String.valueOf(pressed));
    }

    public Tag tone(Sentence.Tone tone) {
        return set("data-tone", Spelling.fold(tone.name()));
    }

    public Tag on(String type, Runnable action) {
        element.addEventListener(type, event -> action.run());
        return this;
    }

    /** Of an input, a text area or a list. */
    public String value() {
        return Browser.value(element);
    }

    public Tag value(String newValue) {
        if (!value().equals(newValue)) {
            Browser.setValue(element, newValue);
        }
        return this;
    }

    /** Gives a list its options, whose values are their places. */
    public Tag options(List<String> labels) {
        return hold(IntStream.range(0, labels.size())
                .mapToObj(i -> of("option", labels.get(i)).set("value", String.valueOf(i)))
                .toList());
    }

    public Tag onChoice(IntConsumer chosen) {
        return on("change", () -> chosen.accept(Integer.parseInt(value())));
    }

    public Tag choose(int index) {
        return value(String.valueOf(index));
    }
}
