package retrystorm.app.web.screens;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import retrystorm.app.editing.ComparisonVariants;
import retrystorm.app.editing.MainSwitchControl;
import retrystorm.app.editing.Session;
import retrystorm.app.playback.Player;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.Commentary;
import retrystorm.app.showing.ComparedVariants;
import retrystorm.app.showing.MapStudy;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.PreviousRunAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.web.dom.FocusKeeper;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.ComparePanel;
import retrystorm.app.web.parts.ExperimentPanel;
import retrystorm.app.web.parts.MapPanel;
import retrystorm.app.web.parts.RunPanel;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.param.Spelling;
import retrystorm.run.Seeker;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** A scenario with its controls or, in their place, an experiment on it. */
public final class ScenarioView extends View {
    private static final String MODE = "from";
    private static final String SELECTED = "selected";
    private static final String SPEED = "speed";
    private static final String PREVIOUS = "was";
    private static final String EXPERIMENT = "view";
    private static final Choice<Experiment> EXPERIMENTS = Choice.of(Experiment.class);

    private enum Experiment {
        COMPARE,
        MAP;

        String title() {
            return this == COMPARE ? "Compare" : MapStudy.TITLE;
        }
    }

    private final Session session;
    private final PageContext context;
    private final RunPanel run;
    private final ScenarioControls controls;
    private final Map<Experiment, Tag> openers = new EnumMap<>(Experiment.class);
    private Experiment lastOpened = Experiment.COMPARE;
    private @Nullable ExperimentPanel experiment;

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    public ScenarioView(Scenario scenario, PageAddress link, PageContext context) {
        super("sandbox", scenario.name());
        this.context = context;
        Scenario changed = AddressChanges.apply(scenario, changesIn(link));
        AddressMoment moment = AddressMoment.read(link, changed);
        boolean fromStart = link.read(MODE, ScenarioView::isStart).orElse(false);
        Owner selected = link.read(SELECTED, path -> owner(path, scenario)).orElse(null);
        double speed = link.read(SPEED, ScenarioView::speed).orElse(1.0);
        Optional<Seeker.Target> previous = link.read(PREVIOUS, text -> PreviousRunAddress.read(scenario, text));
        Optional<Experiment> wanted = link.read(EXPERIMENT, EXPERIMENTS::parse);
        session = new Session(scenario, context.background());
        run = new RunPanel(session, context);
        for (Experiment kind : Experiment.values()) {
            openers.put(
                    kind,
                    context.button(
                                    kind.title(),
                                    "plain",
                                    () -> FocusKeeper.moveTo(
                                            open(kind, PageAddress.EMPTY).element()))
                            .id("open-" + EXPERIMENTS.print(kind)));
        }
        controls = new ScenarioControls(session, run, List.copyOf(openers.values()), context);
        root().add(run.root(), controls.root());
        try {
            session.resume(scenario, changed, 0);
            session.setMode(fromStart ? Session.Mode.FROM_START : Session.Mode.FROM_NOW);
            session.select(selected);
            session.player().setSpeed(speed);
            previous.ifPresent(session.playback()::restorePreviousRun);
            moment.show(session, run);
            wanted.ifPresent(kind -> open(kind, link));
        } catch (BadInputException bad) {
            session.close();
            throw bad;
        }
    }

    /** The scenario with the user's changes as starting values. */
    Scenario scenario() {
        return session.replayed();
    }

    void addFootnote(Tag footnote) {
        controls.root().add(footnote);
    }

    @Override
    public boolean tick(long wallClock) {
        return experiment == null ? run.tick(wallClock) : experiment.tick(wallClock);
    }

    @Override
    public PageAddress link(boolean exact) {
        Owner selected = session.selected();
        Scenario original = session.document().original();
        double speed = session.player().speed();
        PageAddress link = AddressMoment.write(session, run.plot(), exact)
                .withIf(session.mode() == Session.Mode.FROM_START, MODE, "start")
                .withIf(selected != null, SELECTED, selected == null ? "" : selected.path())
                .withIf(speed != 1, SPEED, speedWord(speed))
                .then(AddressChanges.between(original, session.scenario()));
        Optional<Seeker.Target> previous = session.playback().previousTarget();
        if (previous.isPresent()) {
            link = link.with(PREVIOUS, PreviousRunAddress.write(original, previous.get()));
        }
        return experiment == null
                ? link
                : link.with(EXPERIMENT, EXPERIMENTS.print(lastOpened)).then(experiment.link(exact));
    }

    @Override
    public List<Shortcut> keys() {
        if (experiment != null) {
            return experiment.keys();
        }
        List<Shortcut> keys = new ArrayList<>(RunPanel.KEYS);
        MainSwitchControl.all(session).forEach(model -> keys.add(new Shortcut(model.key(), model.keyHelp())));
        return keys;
    }

    @Override
    public boolean press(String key) {
        if (experiment != null) {
            return experiment.press(key);
        }
        for (MainSwitchControl model : MainSwitchControl.all(session)) {
            if (key.equals(model.key())) {
                model.flip();
                context.announce(model.label() + " "
                        + Spelling.fold(
                                model.look(session.values()).switchState().name()) + ".");
                return true;
            }
        }
        return run.press(key);
    }

    @Override
    public boolean keepsWork() {
        return false;
    }

    @Override
    public void close() {
        session.close();
        if (experiment != null) {
            experiment.close();
        }
    }

    /** Shows an experiment in place of the scenario, and returns its heading. */
    private Tag open(Experiment kind, PageAddress link) {
        ExperimentPanel opened = kind == Experiment.COMPARE
                ? new ComparePanel(ComparisonVariants.of(session), link, context)
                : new MapPanel(session.replayed(), link, this::play, context);
        experiment = opened;
        lastOpened = kind;
        session.playback().pause();
        Tag heading = Tag.of("h2.title", kind.title()).id("experiment-title");
        Tag back = context.button("← Back", "plain", this::leave).id("leave").label("Back to the scenario");
        root().set("class", "experiment")
                .replaceChildren(
                        List.of(Tag.of("div.experiment-head", Tag.of("div.row", heading, back), opened.tools())))
                .add(opened.body());
        Window.current().scrollTo(0, 0);
        return heading;
    }

    private void leave() {
        if (experiment != null) {
            experiment.close();
        }
        experiment = null;
        root().set("class", "sandbox").replaceChildren(List.of(run.root(), controls.root()));
        requireNonNull(openers.get(lastOpened)).element().focus();
        session.announce();
    }

    private void play(Scenario cell) {
        session.restartWith(cell);
        session.player().play();
        leave();
        // On a phone, the button that has the focus back is far below the run.
        FocusKeeper.moveTo(root().element());
        Window.current().scrollTo(0, 0);
    }

    private static PageAddress changesIn(PageAddress link) {
        List<String> others = new ArrayList<>(
                List.of(AddressMoment.AT, AddressMoment.CHART, MODE, SELECTED, SPEED, PREVIOUS, EXPERIMENT));
        List.of(ComparedVariants.KEYS, ComparePanel.KEYS, MapStudy.KEYS).forEach(others::addAll);
        return link.without(others.toArray(new String[0]));
    }

    private static boolean isStart(String word) {
        if (!List.of("start", "now").contains(Spelling.fold(word))) {
            throw new BadInputException("Write start or now.");
        }
        return Spelling.fold(word).equals("start");
    }

    private static double speed(String word) {
        List<String> words = Player.SPEEDS.stream().map(ScenarioView::speedWord).toList();
        return Player.SPEEDS.get(words.indexOf(Spelling.among(word, words)));
    }

    private static String speedWord(double speed) {
        return StringUtils.chop(Commentary.times(speed));
    }

    private static Owner owner(String path, Scenario scenario) {
        return scenario.owners().stream()
                .filter(owner -> Spelling.fold(owner.path()).equals(Spelling.fold(path)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("This system has no such part."));
    }
}
