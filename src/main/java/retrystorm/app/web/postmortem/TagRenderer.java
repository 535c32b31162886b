package retrystorm.app.web.postmortem;

import java.util.List;
import java.util.function.Supplier;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;
import retrystorm.app.postmortem.Element;
import retrystorm.app.postmortem.ElementSource;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.app.postmortem.Renderer;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.FigureCanvas;
import retrystorm.app.web.parts.StageCanvas;
import retrystorm.param.Spelling;

/** Shows the room's elements in the page. Each has a class for its layout, style, size or look. */
final class TagRenderer extends Renderer<Tag> {
    private final PageContext context;

    TagRenderer(ElementSource source, Tag page, PageContext context) {
        super(source, page);
        this.context = context;
    }

    /** Shows a source in a dialog, which closes the source when it is closed itself. */
    static void openDialog(String title, ElementSource source, Tag root, PageContext context) {
        TagRenderer renderer = new TagRenderer(source, root, context);
        context.inform(title, root);
        context.animateDialog(now -> renderer.tick(now, context.preferences().isStill()), source::close);
    }

    @Override
    protected Widget<Tag> group(Supplier<Element.Group> group) {
        Element.Layout layout = group.get().layout();
        Tag tag = named(layout == Element.Layout.STEPS ? "nav" : "div", group.get(), layout);
        switch (layout) {
            case STEPS -> tag.label("Steps");
            case SCROLL -> tag.set("tabindex", "0");
            case BANNER ->
                tag.set("class", "room-banner toned")
                        .set("role", group.get().id().matches("lead|action-summary|offer-to-save") ? "status" : null);
            default -> {}
        }
        return new Widget<>(tag, () -> tag.tone(group.get().tone()));
    }

    @Override
    protected Widget<Tag> text(Supplier<Element.Text> text) {
        Element.Style style = text.get().style();
        Tag tag = named(
                style == Element.Style.TITLE ? "h2" : style == Element.Style.HEADING ? "h3" : "p", text.get(), style);
        tag.set(
                "role",
                style == Element.Style.PROBLEM
                        ? "alert"
                        : text.get().id().equals(GlossaryBrowser.COUNT) ? "status" : null);
        return new Widget<>(
                tag,
                onChange(
                        () -> text.get().pieces(),
                        pieces -> tag.replaceChildren(
                                pieces.stream().map(this::piece).toList())));
    }

    @Override
    protected Widget<Tag> field(Supplier<Element.Field> field) {
        Element.Size size = field.get().size();
        Tag input = named(size.isOneLine() ? "input" : "textarea", field.get(), size)
                .set("type", size.isOneLine() ? "text" : null)
                .set("autocomplete", "off")
                // Some browsers send a field's text to a server to check its spelling.
                .set("spellcheck", "false");
        input.on("input", () -> act(() -> field.get().typed().accept(input.value())));
        input.on("change", this::finishTyping).on("blur", this::finishTyping);
        return new Widget<>(input, () -> {
            Element.Field now = field.get();
            input.label(now.name()).set("placeholder", now.hint()).value(now.value());
            input.set("aria-invalid", now.refused() ? "true" : null);
            input.set("aria-describedby", now.refused() ? now.id() + "-problem" : null);
        });
    }

    @Override
    protected Widget<Tag> menu(Supplier<Element.Menu> menu) {
        Tag select = Tag.of("select").id(menu.get().id());
        select.onChoice(index -> act(() -> menu.get().choose().accept(index)));
        Runnable fill = onChange(() -> menu.get().options(), select::options);
        return new Widget<>(select, () -> {
            fill.run();
            select.label(menu.get().name()).choose(menu.get().chosen());
        });
    }

    @Override
    protected Widget<Tag> button(Supplier<Element.Button> button) {
        Element.Look look = button.get().look();
        String kind = Spelling.fold(look.name());
        Tag label = Tag.of("span");
        Tag detail = Tag.of("span");
        Tag tag = Tag.of("button." + kind + ".room-" + kind, label, detail)
                .id(button.get().id())
                .set("type", "button");
        tag.on("click", () -> act(button.get().action()));
        return new Widget<>(tag, () -> {
            Element.Button now = button.get();
            label.text(now.label());
            detail.showText(look == Element.Look.OPTION ? " " + now.detail() : "");
            switch (look) {
                case OPTION -> tag.pressed(now.on());
                case FOLD -> tag.set("aria-expanded", String.valueOf(now.on()));
                case STEP -> tag.set("aria-current", now.on() ? "step" : null);
                default -> tag.set("aria-label", now.detail().isEmpty() ? null : now.detail());
            }
        });
    }

    @Override
    protected Widget<Tag> picture(Supplier<Element.Picture> picture) {
        FigureCanvas canvas = new FigureCanvas("room-figure", context.preferences());
        Tag holder = Tag.of(
                "div.room-picture",
                canvas.root(),
                canvas.values().named(picture.get().figure().title()).root());
        Runnable show = onChange(() -> picture.get().figure(), canvas::show);
        return new Widget<>(holder.id(picture.get().id()), () -> {
            show.run();
            canvas.setPlayhead(picture.get().playhead());
        });
    }

    @Override
    protected Widget<Tag> stage(Supplier<Element.Stage> stage) {
        StageCanvas canvas = new StageCanvas(stage.get().session(), context);
        canvas.pointAt(null);
        canvas.root().set("id", null);
        return new Widget<>(canvas.card(), () -> {
            if (stage.get().onlyDotsMoved()) {
                canvas.moveDots();
            } else {
                canvas.repaint();
                canvas.refreshList();
            }
        });
    }

    @Override
    protected void insert(Tag parent, int index, Tag child) {
        parent.element()
                .insertBefore(child.element(), parent.element().getChildNodes().get(index));
    }

    @Override
    protected void remove(Tag parent, Tag child) {
        parent.element().removeChild(child.element());
    }

    @Override
    protected void focus(Tag node) {
        if (Browser.is(node.element(), "h2, h3")) {
            node.set("tabindex", "-1");
        }
        if (Browser.is(node.element(), "h2")) {
            Window.current().scrollTo(0, 0);
        } else if (Browser.is(node.element(), "h3")) {
            node.element().scrollIntoView();
        }
        node.element().focus();
    }

    /** A term is no button element, since that would not wrap with its sentence. */
    private Tag piece(Element.Piece piece) {
        Tag words = Tag.of("span", piece.text());
        piece.term().ifPresent(term -> {
            words.set("role", "button").set("aria-haspopup", "dialog").set("tabindex", piece.isTabStop() ? "0" : "-1");
            words.on("click", () -> explain(term)).element().addEventListener("keydown", event -> {
                if (List.of("Enter", " ").contains(((KeyboardEvent) event).getKey())) {
                    event.preventDefault();
                    explain(term);
                }
            });
        });
        return words;
    }

    private static Tag named(String name, Element element, Enum<?> kind) {
        return Tag.of(name + ".room-" + Spelling.hyphenated(kind.name()))
                .set("id", element.id().isEmpty() ? null : element.id());
    }
}
