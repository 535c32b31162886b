package retrystorm.app.web.parts;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.teavm.jso.dom.html.HTMLElement;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.ParameterControl;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SettingsSection;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Topic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Preset;

/** All the other settings of the selected part, or of everything, folded away by topic. */
public final class MoreSettings {
    private final Session session;
    private final PageContext context;
    private final List<Owner> owners;
    private final List<Section> sections = new ArrayList<>();
    private final Tag heading = Tag.of("summary");
    private final Tag part = Tag.of("select").id("part");
    private final Tag presets;
    private final Tag root;

    public MoreSettings(Session session, PageContext context) {
        this.session = session;
        this.context = context;
        owners = session.scenario().owners();
        part.options(Stream.concat(Stream.of("Everything"), owners.stream().map(Owner::labelWithKind))
                        .toList())
                .onChoice(index -> session.select(index == 0 ? null : owners.get(index - 1)));
        root = Tag.of("details.more-settings", heading, Tag.of("label.field", Tag.of("span.help", "Settings of"), part))
                .id("more-settings")
                .on("toggle", this::toggled);
        presets = presets();
        for (Topic topic : Topic.values()) {
            if (topic == Topic.ADVANCED) {
                // A preset opens the advanced settings, which would otherwise push its button out of sight.
                root.add(presets);
            }
            Section section = new Section(topic);
            sections.add(section);
            root.add(section.root);
        }
    }

    public Tag root() {
        return root;
    }

    public void refresh() {
        Owner now = session.selected();
        heading.text(now == null ? "More settings" : "More settings of " + now.label());
        if (!isOpen(root)) {
            return;
        }
        part.choose(now == null ? 0 : 1 + owners.indexOf(now));
        presets.show(now == null || now.scope() == Scope.CALLS);

        ControlValues values = session.values();
        sections.forEach(section -> section.refresh(values));
    }

    /** Shows the values in force in place of any that were refused. */
    public void discardRefusedValues() {
        sections.forEach(section -> section.controls.forEach(Control::discardRefusedValue));
    }

    /** It has a button, because moving through a menu by keyboard chooses each option on the way. */
    private Tag presets() {
        Tag menu = Tag.of("select")
                .id("presets")
                .options(Stream.of(Preset.values()).map(Preset::label).toList());
        Tag use = context.button("Use", "plain", () -> {
            Preset preset = Preset.values()[Integer.parseInt(menu.value())];
            session.usePreset(preset);
            context.tell(preset.note());
        });
        return Tag.of(
                "div.fields.presets",
                Tag.of("label.field", Tag.of("span.help", "Use a real library's settings"), menu),
                use.id("use-preset").label("Use this library's defaults"));
    }

    private static boolean isOpen(Tag details) {
        return details.element().hasAttribute("open");
    }

    /** One topic. Its controls are made when it is first unfolded. */
    private final class Section {
        private final SettingsSection model;
        private final Tag summary = Tag.of("span.help");
        private final Tag body = Tag.of("div");
        private final Tag root;

        private List<Control> controls = List.of();

        Section(Topic topic) {
            model = new SettingsSection(topic, session);
            root = Tag.of("details.topic", Tag.of("summary", Tag.of("span", topic.heading()), summary), body)
                    .id("topic-" + Spelling.hyphenated(topic.name()))
                    .show(false)
                    .on("toggle", MoreSettings.this::refresh);
        }

        void refresh(ControlValues values) {
            model.update(
                    values,
                    Browser.is(root.element(), ":focus-within"),
                    () -> {
                        controls = List.of();
                        body.replaceChildren(List.of());
                    },
                    open -> Browser.setOpen(root.element(), open));
            root.show(!model.addresses().isEmpty());
            if (isOpen(root) && controls.isEmpty()) {
                controls = model.addresses().stream()
                        .map(address -> Control.withReset(new ParameterControl<>(address, session), context))
                        .toList();
                body.replaceChildren(controls.stream().map(Control::root).toList());
            }
            summary.showText(isOpen(root) ? "" : model.summary(values));
            if (isOpen(root)) {
                controls.forEach(control -> control.refresh().accept(values));
            }
        }
    }

    /** The fold is at the foot of a panel that scrolls, so its settings would open out of sight. */
    private void toggled() {
        refresh();
        if (Browser.is(root.element(), "[open]")) {
            HTMLElement panel = (HTMLElement) root.element().getParentNode();
            panel.setScrollTop(panel.getScrollTop()
                    + root.element().getBoundingClientRect().getTop()
                    - panel.getBoundingClientRect().getTop());
        }
    }
}
