package retrystorm.app.postmortem;

import static java.util.Objects.requireNonNull;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import retrystorm.teaching.lesson.Glossary;

/**
 * Keeps a toolkit's nodes in step with a source's elements. A node lives as long as its element does, and is never
 * moved, so it keeps the focus, the caret and its scroll position.
 */
public abstract class Renderer<N> {
    /** @param update makes the node show its element as that now is */
    public record Widget<N>(N node, Runnable update) {}

    /** An element's node, with those of its children. */
    private final class Shown {
        private final Map<String, Shown> children = new HashMap<>();
        private final Widget<N> widget;
        private Element element;

        Shown(Element first) {
            element = first;
            widget = create(first, () -> element);
        }
    }

    private final ElementSource source;
    private final N page;
    private final Map<String, Shown> inPage = new HashMap<>();
    private boolean drawing;

    protected Renderer(ElementSource source, N page) {
        this.source = source;
        this.page = page;
    }

    /** Returns whether it needs another frame. */
    public final boolean tick(long wallClock, boolean reducedMotion) {
        boolean more = source.tick(wallClock, reducedMotion);
        drawing = true;
        source.takeChange().ifPresent(elements -> {
            draw(page, inPage, elements);
            String id = source.takeFocus();
            find(inPage, id).filter(found -> !id.isEmpty()).ifPresent(this::focus);
        });
        drawing = false;
        return more;
    }

    /** Runs a user's action. A toolkit also reports the changes that drawing makes, and those are no actions. */
    protected final void act(Runnable action) {
        if (!drawing) {
            source.act(action);
        }
    }

    protected final void finishTyping() {
        source.finishTyping();
    }

    protected final void explain(Glossary.Entry term) {
        act(() -> source.explain(term));
    }

    /** Returns an update that runs only when the value differs from the last. */
    protected static <T> Runnable onChange(Supplier<T> value, Consumer<T> show) {
        List<T> last = new ArrayList<>();
        return () -> {
            if (!last.contains(value.get())) {
                last.clear();
                last.add(value.get());
                show.accept(value.get());
            }
        };
    }

    protected abstract Widget<N> group(Supplier<Element.Group> group);

    protected abstract Widget<N> text(Supplier<Element.Text> text);

    protected abstract Widget<N> field(Supplier<Element.Field> field);

    protected abstract Widget<N> menu(Supplier<Element.Menu> menu);

    protected abstract Widget<N> button(Supplier<Element.Button> button);

    protected abstract Widget<N> picture(Supplier<Element.Picture> picture);

    protected abstract Widget<N> stage(Supplier<Element.Stage> stage);

    protected abstract void insert(N parent, int index, N child);

    protected abstract void remove(N parent, N child);

    /** Gives a node the focus, and scrolls to it. */
    protected abstract void focus(N node);

    private void draw(N parent, Map<String, Shown> shown, List<Element> elements) {
        Map<String, Element> wanted = new LinkedHashMap<>();
        IntStream.range(0, elements.size())
                .filter(place -> !elements.get(place).isEmpty())
                .forEach(place -> wanted.put(key(place, elements.get(place)), elements.get(place)));
        List.copyOf(shown.keySet()).stream()
                .filter(key -> !wanted.containsKey(key))
                .forEach(key ->
                        remove(parent, requireNonNull(shown.remove(key)).widget.node()));
        int index = 0;
        for (Map.Entry<String, Element> next : wanted.entrySet()) {
            boolean isNew = !shown.containsKey(next.getKey());
            Shown one = shown.computeIfAbsent(next.getKey(), key -> new Shown(next.getValue()));
            one.element = next.getValue();
            one.widget.update().run();
            if (one.element instanceof Element.Group group) {
                draw(one.widget.node(), one.children, group.children());
            }
            if (isNew) {
                insert(parent, index, one.widget.node());
            }
            index++;
        }
    }

    private static String key(int place, Element element) {
        Object kind = element instanceof Element.Group group
                ? group.layout()
                : element instanceof Element.Text text ? text.style() : element.getClass();
        return element.id().isEmpty() ? place + " " + kind : element.id();
    }

    private Optional<N> find(Map<String, Shown> shown, String id) {
        return Optional.ofNullable(shown.get(id))
                .map(one -> one.widget.node())
                .or(() -> shown.values().stream()
                        .flatMap(one -> find(one.children, id).stream())
                        .findFirst());
    }

    private Widget<N> create(Element first, Supplier<Element> now) {
        Map<Class<?>, Supplier<Widget<N>>> makers = Map.of(
                Element.Group.class, () -> group(() -> (Element.Group) now.get()),
                Element.Text.class, () -> text(() -> (Element.Text) now.get()),
                Element.Field.class, () -> field(() -> (Element.Field) now.get()),
                Element.Menu.class, () -> menu(() -> (Element.Menu) now.get()),
                Element.Button.class, () -> button(() -> (Element.Button) now.get()),
                Element.Picture.class, () -> picture(() -> (Element.Picture) now.get()),
                Element.Stage.class, () -> stage(() -> (Element.Stage) now.get()));
        return requireNonNull(makers.get(first.getClass())).get();
    }
}
