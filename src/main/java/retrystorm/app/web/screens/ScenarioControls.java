package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.ScenarioSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.app.editing.SwitchTarget;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.Control;
import retrystorm.app.web.parts.MoreSettings;
import retrystorm.app.web.parts.RunPanel;
import retrystorm.param.Spelling;
import retrystorm.scenario.Owner;
import retrystorm.scenario.edit.FaultPreset;

/** The panel beside a scenario's stage: the switches, the other settings, and the buttons that break it. */
final class ScenarioControls {
    private final Session session;
    private final PageContext context;
    private final MoreSettings more;
    private final List<Control> ownSwitches;
    private final List<Tag> modes = new ArrayList<>();
    private final Tag modeHelp = Tag.of("p.help.mode-help");
    private final Tag chosen = Tag.of("strong");
    private final Tag target = Tag.of("p.help").id("switch-target");
    private final Tag selection = Tag.of("div.selection").id("selection");
    private final Tag root;

    /** @param experiments the buttons that open them */
    ScenarioControls(Session session, RunPanel run, List<Tag> experiments, PageContext context) {
        this.session = session;
        this.context = context;
        more = new MoreSettings(session, context);
        ownSwitches = session.scenario().switches().stream()
                .map(own -> Control.of(new ScenarioSwitchControl(own, session), context))
                .toList();
        List<Control> controls = new ArrayList<>(ownSwitches);
        MainSwitchControl.all(session).forEach(model -> controls.add(Control.of(model, context)));
        for (Session.Mode mode : Session.Mode.values()) {
            modes.add(context.button(mode.label(), "plain", () -> session.setMode(mode))
                    .id(Spelling.hyphenated(mode.name())));
        }
        Tag showAll = context.button("Show all", "link", this::showAll).id("show-all");
        selection.add(Tag.of("p.row", chosen, showAll), target);
        root = Tag.of(
                        "section.card.panel",
                        Tag.of("div.panel-head", Tag.of("div.segments").add(modes), modeHelp, selection),
                        Tag.of("div.controls").add(run.bind(controls)).add(more.root()),
                        Tag.of("div.panel-foot")
                                .add(faultButtons())
                                .add(Tag.of("div.row.what-if", Tag.of("strong", "What if"))
                                        .add(experiments)))
                .label("Controls");
        run.alsoRefresh(this::refresh);
    }

    Tag root() {
        return root;
    }

    private void refresh() {
        for (Session.Mode mode : Session.Mode.values()) {
            modes.get(mode.ordinal()).pressed(session.mode() == mode);
        }
        modeHelp.text(session.mode().help());
        Owner selected = session.selected();
        selection.show(selected != null);
        chosen.text(selected == null ? "" : "Selected: " + selected.label());
        target.text(SwitchTarget.of(session.scenario(), selected).sentence());
        // A scenario's own switches cannot be aimed at a part.
        ownSwitches.forEach(own -> own.root().show(selected == null));
        more.refresh();
    }

    private void showAll() {
        session.select(null);
        refresh();
        root.element().querySelector(".toggle").focus();
    }

    private List<Tag> faultButtons() {
        Tag buttons = Tag.of("div.fault-buttons");
        for (FaultPreset fault : FaultPreset.values()) {
            if (fault.isOffered(session.scenario())) {
                Tag button = context.button(fault.label(), "danger", () -> session.injectFault(fault));
                buttons.add(button.id("break-" + Spelling.fold(fault.name())).set("title", fault.help()));
            }
        }
        Tag reset = context.button("Reset all", "link", () -> {
            session.resetAll();
            more.discardRefusedValues();
        });
        return List.of(
                Tag.of("div.row", Tag.of("strong", "Break it"), reset.id("reset-all")),
                buttons.set("role", "group").label("Break it"));
    }
}
