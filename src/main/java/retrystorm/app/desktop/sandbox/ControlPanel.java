package retrystorm.app.desktop.sandbox;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.controls.CollapsibleSection;
import retrystorm.app.desktop.controls.Knob;
import retrystorm.app.desktop.controls.SwitchKnob;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.weakspots.WeakSpotScreen;
import retrystorm.app.desktop.whatif.WhatIfMenu;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Editor;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.ScenarioSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Topic;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Switch;
import retrystorm.scenario.edit.FaultPreset;

/** The panel beside the stage: the switches, the other settings in sections, and the buttons that inject faults. */
final class ControlPanel extends FxmlController {
    private static final long LEAD_IN = 3 * Time.SECOND;

    private final MenuButton presets =
            Nodes.styled(new MenuButton("Use a real library's settings"), "inline", "presets");
    private final Session session;
    private final Shell shell;
    private final List<Action> saving;
    private final List<MainSwitchControl> mainSwitches;
    private final List<Knob> knobs = new ArrayList<>();
    private final Map<FaultPreset, Button> buttons = new EnumMap<>(FaultPreset.class);
    private List<Switch> offered = List.of();
    private List<SwitchKnob> switches = List.of();
    private @Nullable Scenario shown;
    private List<Owner> owners = List.of();
    private @Nullable Owner selected;

    @FXML
    private ToggleGroup modes;

    @FXML
    private ToggleButton fromNow;

    @FXML
    private ToggleButton fromStart;

    @FXML
    private Label modeHelp;

    @FXML
    private ScrollPane scroller;

    @FXML
    private Pane switchList;

    @FXML
    private Pane mainSwitchList;

    @FXML
    private MenuButton target;

    @FXML
    private Button everything;

    @FXML
    private Pane targetRow;

    @FXML
    private Pane list;

    @FXML
    private Pane faultButtons;

    @FXML
    private Pane partFaultButtons;

    ControlPanel(Session session, Shell shell, List<Action> saving) {
        super("controls");
        this.saving = saving;
        this.session = session;
        this.shell = shell;
        Nodes.keepOneChosen(modes);
        fromNow.setText(Session.Mode.FROM_NOW.label());
        fromStart.setText(Session.Mode.FROM_START.label());
        mainSwitches = MainSwitchControl.all(session);
        mainSwitches.forEach(control -> add(new SwitchKnob(control, shell), mainSwitchList));
        presets.setId("presets");
        Stream.of(Preset.values())
                .forEach(preset -> presets.getItems().add(Nodes.item(preset.label(), () -> use(preset))));
        mainSwitchList.getChildren().add(presets);
        for (Topic topic : Topic.values()) {
            if (topic == Topic.ADVANCED) {
                add(RunSettingsKnob.section(session, shell), list);
            }
            add(CollapsibleSection.of(topic, session, shell), list);
        }
        for (FaultPreset preset : FaultPreset.values()) {
            Button button = Nodes.button(preset.label(), () -> injectFault(preset), "danger");
            button.setId("break-" + Spelling.fold(preset.name()));
            button.setMaxWidth(Double.MAX_VALUE);
            HBox.setHgrow(button, Priority.ALWAYS);
            Nodes.explain(button, preset.help());
            (preset.isGeneral() ? faultButtons : partFaultButtons).getChildren().add(button);
            buttons.put(preset, button);
        }
    }

    private void add(Knob knob, Pane parent) {
        knobs.add(knob);
        parent.getChildren().add(knob.root());
    }

    void addAboveSwitches(Node node) {
        root.getChildren().add(1, node);
    }

    /** Adds an action to the menu of presets. */
    void offer(Action action) {
        presets.getItems().addAll(new SeparatorMenuItem(), action.toItem());
    }

    List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        mainSwitches.forEach(control -> actions.add(Action.of(control.keyHelp(), control::flip, control.key())));
        Stream.of(FaultPreset.values())
                .filter(preset -> preset.isOffered(session.scenario()))
                .forEach(preset -> actions.add(Action.of(
                        "Break it: " + Spelling.fold(preset.label()), () -> injectFault(preset), key(preset))));
        actions.add(Action.of(
                "From now on, or from the start",
                () -> setMode(
                        session.mode() == Session.Mode.FROM_NOW ? Session.Mode.FROM_START : Session.Mode.FROM_NOW),
                "M"));
        actions.add(Action.of("Select the next box or link", () -> new Editor(session).selectNext(1), "N"));
        actions.add(Action.of("Select the one before", () -> new Editor(session).selectNext(-1), "Shift+N"));
        actions.add(Action.of("Find the weak spot", this::findWeakSpot, "W"));
        actions.add(Action.of("Reset all", session::resetAll, "0"));
        return actions;
    }

    private static String key(FaultPreset preset) {
        return switch (preset) {
            case RESTART, STALL, SLOW, SPIKE, KILL -> String.valueOf(5 + preset.ordinal());
            case FLUSH -> "X";
            case PAUSE -> "O";
            case DROP -> "Shift+X";
        };
    }

    void refresh() {
        boolean fromTheStart = session.mode() == Session.Mode.FROM_START;
        (fromTheStart ? fromStart : fromNow).setSelected(true);
        modeHelp.setText(session.mode().help());
        if (!owners.equals(session.scenario().owners()) || !Objects.equals(selected, session.selected())) {
            followSelection();
        }
        // The controls are not rebuilt while one of them is being dragged.
        if (!session.isDragging() && !session.scenario().equals(shown)) {
            showParts();
        }
        ControlValues values = session.values();
        switches.forEach(knob -> knob.refresh(values));
        knobs.forEach(knob -> knob.refresh(values));
        Nodes.show(presets, !mainSwitches.stream().allMatch(MainSwitchControl::isReplaced));
    }

    private void followSelection() {
        boolean reselected = !Objects.equals(selected, session.selected());
        owners = session.scenario().owners();
        selected = session.selected();
        target.setText(selected == null ? "Settings of all parts" : "Settings of " + selected.label());
        Stream<MenuItem> parts =
                owners.stream().limit(200).map(owner -> Nodes.item(owner.labelWithKind(), () -> session.select(owner)));
        target.getItems()
                .setAll(Stream.concat(Stream.of(Nodes.item("Everything", () -> session.select(null))), parts)
                        .toList());
        Nodes.show(everything, selected != null);
        Nodes.show(mainSwitchList, selected == null || selected.scope() == Scope.CALLS);
        list.getChildren().remove(targetRow);
        list.getChildren().add(selected == null ? 2 : 0, targetRow);
        Nodes.show(switchList, selected == null);
        showParts();
        if (reselected) {
            scroller.setVvalue(0);
        }
    }

    /** Shows only the switches and buttons that apply to the scenario's parts. */
    private void showParts() {
        Scenario scenario = session.scenario();
        shown = scenario;
        if (!offered.equals(scenario.switches())) {
            offered = scenario.switches();
            Nodes.state(switchList, "filled", !offered.isEmpty());
            switches = offered.stream()
                    .map(each -> new SwitchKnob(new ScenarioSwitchControl(each, session), shell))
                    .toList();
            switchList
                    .getChildren()
                    .setAll(switches.stream().map(SwitchKnob::root).toList());
            scroller.setVvalue(0);
        }
        buttons.forEach((preset, button) -> Nodes.show(button, preset.isOffered(scenario)));
        Nodes.show(partFaultButtons, partFaultButtons.getChildren().stream().anyMatch(Node::isVisible));
    }

    private void use(Preset preset) {
        if (shell.attempt(() -> session.usePreset(preset))) {
            shell.tell(preset.note());
        }
    }

    private void injectFault(FaultPreset preset) {
        shell.attempt(() -> session.injectFault(preset));
    }

    private void setMode(Session.Mode mode) {
        shell.attempt(() -> session.setMode(mode));
    }

    @FXML
    private void chooseMode() {
        setMode(fromStart.isSelected() ? Session.Mode.FROM_START : Session.Mode.FROM_NOW);
    }

    @FXML
    private void selectEverything() {
        session.select(null);
    }

    @FXML
    private void findWeakSpot() {
        shell.attempt(() ->
                shell.push(WhatIfMenu.withoutPolicy(session, new WeakSpotScreen(session, shell, this::watch, saving))));
    }

    /** Plays the fault in a copy of the session, so that the user's own events are untouched. */
    private void watch(Scenario withFault) {
        Session copy = new Session(withFault, shell.background());
        copy.playback().seek(Math.max(0, withFault.events().get(0).at() - LEAD_IN));
        copy.player().play();
        shell.push(new SandboxScreen(copy, shell).asScratch(true));
        shell.tell("This is a copy, so changes here are not kept. Back returns to the weak spots.");
    }

    @FXML
    private void showPostMortem() {
        shell.showPostMortem();
    }

    @FXML
    private void resetAll() {
        session.resetAll();
    }
}
