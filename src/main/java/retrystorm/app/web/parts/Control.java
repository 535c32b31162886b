package retrystorm.app.web.parts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.ParameterControl;
import retrystorm.app.editing.ScenarioSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SwitchControl;
import retrystorm.app.editing.SwitchState;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Quantity;
import retrystorm.param.SliderScale;
import retrystorm.param.Spelling;
import retrystorm.param.ValueType;
import retrystorm.policy.Jitter;
import retrystorm.scenario.Address;
import retrystorm.scenario.MainSwitch;

/** One control of the page. */
public final class Control {
    private static final String DIFFERS = ", but it differs from part to part";

    private final Tag root;
    private final Consumer<ControlValues> refresh;
    private final @Nullable TypedValue typed;

    private Control(Tag root, Consumer<ControlValues> refresh) {
        this(root, refresh, null);
    }

    private Control(Tag root, Consumer<ControlValues> refresh, @Nullable TypedValue typed) {
        this.root = root;
        this.refresh = refresh;
        this.typed = typed;
    }

    public Tag root() {
        return root;
    }

    /** Returns what shows the values that stand at the playhead. */
    Consumer<ControlValues> refresh() {
        return refresh;
    }

    /** Whether its field holds a typed value that was refused, and so is not the one in force. */
    public boolean holdsRefusedValue() {
        return typed != null && typed.isRefused();
    }

    /** Scrolls to the field in which a value is typed, if there is one, and gives it the focus. */
    public void focusField() {
        if (typed != null) {
            typed.field().element().focus();
        }
    }

    /** Shows the value in force in place of a refused one. This is for a user's own reset or undo. */
    public void discardRefusedValue() {
        if (typed != null) {
            typed.discard();
        }
    }

    /** A main switch and its slider where there is one, and otherwise the parameter's own control. */
    public static Control of(Address<?> address, Session session, PageContext context) {
        ParameterControl<?> own = new ParameterControl<>(address, session);
        return MainSwitch.switchedBy(address)
                .map(mainSwitch -> of(new MainSwitchControl(mainSwitch, session), context))
                .orElseGet(() -> of(own, address.parameter().sliderScale(), own.words(), context));
    }

    public static Control of(SwitchControl model, PageContext context) {
        SliderScale scale = model.sliderScale();
        Tag box = toggle(context, model::flip);
        Slider slider = Slider.over(
                model.parameter(),
                scale,
                model.label() + ": " + Spelling.fold(model.parameter().label()),
                model.session(),
                context,
                model::slide);
        Tag name = Tag.of("span", model.label());
        Tag words = Tag.of("span.words");
        Tag value = Tag.of("strong.value");
        Tag idle = Tag.of("p.idle");
        Tag kinds = Tag.of("select.words")
                .label("Kind of jitter")
                .options(model.kinds().stream()
                        .map(MainSwitchControl::jitterWords)
                        .toList())
                .onChoice(index ->
                        context.attempt(() -> model.choose(model.kinds().get(index))));
        model.id().ifPresent(id -> {
            box.id(id + "-switch");
            slider.root().id(id + "-slider");
            value.id(id + "-value");
        });
        if (model instanceof ScenarioSwitchControl) {
            name.in(context.language());
            words.in(context.language());
        }
        Tag root = Tag.of(
                "div.control",
                Tag.of("label.switch", box, name).set("title", model.tooltip()),
                Tag.of("div.row", words, kinds, value),
                slider.root(),
                idle);
        return new Control(root, values -> {
            SwitchControl.Look look = model.look(values);
            Jitter kind = look.kind();
            show(box, look.switchState());
            root.flag("data-off", look.switchState() == SwitchState.OFF);
            slider.root().show(look.showsSlider());
            if (look.showsSlider()) {
                String state = look.switchState() == SwitchState.OFF ? ", switched off" : look.uniform() ? "" : DIFFERS;
                slider.show(scale, look.number(), model.parameter().spoken(look.number()) + state);
            }
            value.text(look.value());
            words.showText(kind == null ? look.words() : "");
            kinds.show(kind != null).choose(kind == null ? 0 : model.kinds().indexOf(kind));
            idle.showText(look.whyNoEffect());
        });
    }

    /** The parameter's own control, with a button that goes back to the file's value. */
    static Control withReset(ParameterControl<?> model, PageContext context) {
        Control plain = of(model, model.address().parameter().sliderScale(), model.words(), context);
        Tag reset = context.button("Reset", "link.reset", () -> {
            model.reset();
            plain.discardRefusedValue();
            // The button is about to be hidden. A text field is passed over, or a phone would open its keyboard.
            plain.root.element().querySelector("input:not([type=text]), select").focus();
        });
        plain.root.add(reset.id(id(model) + "-reset").label("Reset " + model.name()));
        return new Control(
                plain.root,
                plain.refresh.andThen(
                        values -> reset.show(!values.reset(model.address()).isEmpty())),
                plain.typed);
    }

    /** Offers only these numbers, or these words. */
    public static Control of(ParameterControl<?> model, SliderScale scale, List<String> words, PageContext context) {
        ValueType<?> type = model.address().parameter().type();
        Tag row = Tag.of("label.row", Tag.of("span.name", model.name()));
        Tag root = Tag.of("div.control.parameter", row);
        String helpId = id(model) + "-help";
        Tag help = Tag.of("p.help", model.help()).id(helpId);
        Consumer<ControlValues> editor;
        TypedValue typed = null;
        if (type instanceof Quantity) {
            typed = new TypedValue(id(model), model::enter, context);
            typed.describeBy(help);
            row.add(typed.field());
            editor = number(model, scale, typed, root, context);
        } else if (type instanceof ChoiceSet<?>) {
            editor = several(model, root.set("role", "group").label(model.name()), context);
        } else if (type.equals(Choice.FLAG)) {
            Tag box = toggle(context, model::flip);
            row.add(box.id(id(model)).set("aria-describedby", helpId));
            editor = values -> show(box, model.isOn(values));
        } else {
            Tag list = Tag.of("select")
                    .id(id(model))
                    .options(words.stream().map(model::nameOf).toList())
                    .onChoice(index -> context.attempt(() -> model.enter(words.get(index))));
            Tag other = Tag.of("option").set("value", "-1").flag("disabled", true);
            row.add(list.add(other).set("aria-describedby", helpId));
            editor = values -> {
                String printed = model.printed(values);
                other.showText(words.contains(printed) ? "" : model.nameOf(printed));
                list.choose(words.indexOf(printed));
            };
        }
        Tag idle = Tag.of("p.idle");
        root.add(help, idle);
        return new Control(
                root,
                values -> {
                    editor.accept(values);
                    idle.showText(values.whyNoEffect(model.address()).orElse(""));
                },
                typed);
    }

    private static Consumer<ControlValues> number(
            ParameterControl<?> model, SliderScale scale, TypedValue typed, Tag root, PageContext context) {
        Slider slider =
                Slider.over(model.address().parameter(), scale, model.name(), model.session(), context, number -> {
                    model.slide(number);
                    typed.discard();
                });
        root.add(typed.reason(), slider.root().id(id(model) + "-slider"));
        return values -> {
            String shown = values.shown(model.address());
            typed.show(shown);
            model.number(values)
                    .ifPresent(number -> slider.show(
                            scale,
                            number,
                            model.address().parameter().spoken(number)
                                    + (shown.equals(ControlValues.MIXED) ? DIFFERS : "")));
        };
    }

    private static Consumer<ControlValues> several(ParameterControl<?> model, Tag root, PageContext context) {
        Map<String, Tag> boxes = new LinkedHashMap<>();
        for (String word : model.words()) {
            Tag box =
                    Tag.of("input").set("type", "checkbox").on("change", () -> context.attempt(() -> model.flip(word)));
            boxes.put(word, box);
            root.add(Tag.of("label.tick", box, Tag.of("span", word)));
        }
        return values -> boxes.forEach((word, box) -> show(box, model.has(word, values)));
    }

    /** A parameter may have the name of another element, and may have a control for each of several services. */
    private static String id(ParameterControl<?> model) {
        // A list of ids is split at spaces, which a part's name may have.
        return "control-" + model.address().path().replace('.', '-').replace(" ", "%20");
    }

    private static Tag toggle(PageContext context, Runnable flip) {
        return Tag.of("input.toggle").set("type", "checkbox").on("change", () -> context.attempt(flip));
    }

    private static void show(Tag box, SwitchState check) {
        Browser.setChecked(box.element(), check == SwitchState.ON, check == SwitchState.MIXED);
    }
}
