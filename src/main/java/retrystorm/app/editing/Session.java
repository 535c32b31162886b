package retrystorm.app.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.app.playback.Playback;
import retrystorm.app.playback.Player;
import retrystorm.experiment.jobs.Background;
import retrystorm.param.BadInputException;
import retrystorm.run.Frame;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.FaultPreset;
import retrystorm.scenario.edit.ScenarioTemplate;
import retrystorm.scenario.edit.Wiring;

/** The editing of one scenario: what is selected, and how each change takes effect. A {@link Playback} shows it. */
public final class Session implements AutoCloseable {
    /** Whether a change acts on the running system, or applies from the start of the run. */
    public enum Mode {
        FROM_NOW("From now on", "Rescue: changes act on the running system."),
        FROM_START("From the start", "Prevent: changes apply from the first second.");

        private final String label;
        private final String help;

        Mode(String label, String help) {
            this.label = label;
            this.help = help;
        }

        public String label() {
            return label;
        }

        public String help() {
            return help;
        }
    }

    private final Player player;
    private final Playback playback;
    private final Background background;
    private final List<Runnable> listeners = new ArrayList<>();
    private Document document;
    private Scenario running;
    private Scenario simulated;
    private @Nullable PolicyInUse policy;
    private boolean halfBuilt;
    private Mode mode = Mode.FROM_NOW;
    private @Nullable Owner selected;
    private Consumer<Scenario> restriction = scenario -> {};
    private boolean dragging;
    private boolean changedInDrag;

    public Session(Scenario scenario, Background background) {
        this.background = background;
        document = new Document(scenario, null);
        halfBuilt = Wiring.whyWaiting(scenario).isPresent();
        running = halfBuilt ? ScenarioTemplate.ONE_SERVICE.scenario() : scenario;
        simulated = running;
        playback = new Playback(running, background, this::announce);
        player = playback.player();
    }

    public Background background() {
        return background;
    }

    /** Listeners are called for every change except the passing of time. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    public Document document() {
        return document;
    }

    /** Returns the scenario that is played. While the system is half built, that is the last one that could run. */
    public Scenario scenario() {
        return running;
    }

    /** Returns {@link #scenario} with the user's own policy, if there is one, in place of the settings that it replaces. */
    public Scenario simulated() {
        return simulated;
    }

    public Optional<PolicyInUse> policy() {
        return Optional.ofNullable(policy);
    }

    /** Simulates again up to the playhead. The policy lasts until another scenario is opened, or one of its places goes. */
    public void usePolicy(@Nullable PolicyInUse changed) {
        if (player.policyFailure().isEmpty()) {
            playback.keepAsPreviousRun(playback.charted());
        }
        policy = changed;
        showAt(player.time());
    }

    /** Returns the scenario that is edited and saved. It equals {@link #scenario} unless it is half built. */
    public Scenario drawing() {
        return document.scenario();
    }

    public boolean isHalfBuilt() {
        return halfBuilt;
    }

    public Playback playback() {
        return playback;
    }

    public Player player() {
        return player;
    }

    public Frame frame() {
        return playback.frame();
    }

    public Mode mode() {
        return mode;
    }

    public @Nullable Owner selected() {
        return halfBuilt ? null : selected;
    }

    /** Returns the selected part. Unlike {@link #selected}, it does so even while the system is half built. */
    public @Nullable Owner selectedInDrawing() {
        return selected;
    }

    /** Returns the values for the controls to show, including a change that is about to take effect. */
    public ControlValues values() {
        return new ControlValues(simulated, document.original(), Edits.stamp(player.time()));
    }

    public boolean isDragging() {
        return dragging;
    }

    public void open(Scenario scenario, @Nullable String file) {
        open(scenario, file, 0);
    }

    public void open(Scenario scenario, @Nullable String file, long time) {
        policy = null;
        open(new Document(scenario, file), time);
    }

    /** Opens a scenario together with changes that were made to it earlier. */
    public void resume(Scenario original, Scenario changed, long time) {
        Document resumed = new Document(original, null);
        resumed.change(changed, true);
        open(resumed, time);
    }

    /** Opens another scenario, and carries the changes so far over to it, where they can still be undone. */
    public void transfer(Scenario original, UnaryOperator<Scenario> carry, long time) {
        document.transfer(original, carry);
        open(document, time);
    }

    /** Loads a newer version of the open file, as a change that can be undone. */
    public void reload(Scenario newer, String file) {
        replaceWith(newer);
        document.markReloaded(newer, file);
    }

    /** Sets a rule that checks every change, and that throws {@link BadInputException} to refuse one. */
    public void restrict(Consumer<Scenario> rule) {
        restriction = rule;
    }

    private void open(Document opened, long time) {
        document = opened;
        if (Wiring.whyWaiting(drawing()).isPresent()) {
            document.markNew();
        }
        selected = null;
        playback.dropPreviousRun();
        playback.chartAll(mode == Mode.FROM_START);
        showAt(time);
    }

    public void select(@Nullable Owner owner) {
        // The stage can still show a box that an edit has just removed.
        selected = owner != null && drawing().settings().containsKey(owner) ? owner : null;
        announce();
    }

    public void setMode(Mode newMode) {
        Scenario changed = newMode == Mode.FROM_START ? replayed() : scenario();
        mode = newMode;
        playback.chartAll(mode == Mode.FROM_START);
        edit(changed);
        showAt(player.time());
    }

    /** All the changes during a drag are one undo step, and keep the run before the drag for comparison. */
    public void setDragging(boolean newDragging) {
        dragging = newDragging;
        changedInDrag = false;
        announce();
    }

    /** Applies a control's change. Throws {@link BadInputException} if the result would be invalid. */
    public void set(List<Assignment<?>> sets) {
        try {
            if (!sets.isEmpty()) {
                apply(sets);
            }
        } finally {
            // A change that is refused is announced too, so that its control goes back.
            announce();
        }
    }

    /** Gives the selected call, or else every call, a real library's settings. */
    public void usePreset(Preset preset) {
        set(values().preset(preset, selected));
    }

    private void apply(List<Assignment<?>> sets) {
        values().requireSettable(sets);
        if (mode == Mode.FROM_START) {
            edit(Edits.fromStart(scenario(), sets));
        } else if (sets.stream().allMatch(set -> set.parameter().live() && !Validator.changesLoop(scenario(), set))) {
            changeLive(Edits.fromNow(scenario(), player.time(), sets), playback.isOver());
        } else {
            restartWith(Edits.fromStart(replayed(), sets));
        }
    }

    public void injectFault(FaultPreset preset) {
        changeLive(Edits.withEvent(scenario(), preset.at(scenario(), Edits.stamp(player.time()), selected)), true);
    }

    /** Applies any other change. The playhead stays where it is, and the run is simulated again up to it. */
    public void edit(Scenario changed) {
        requireRunnable();
        replaceWith(changed);
    }

    /** Like {@link #edit}, but the old scenario or the new one may be half built. */
    public void replaceWith(Scenario changed) {
        if (!changed.isSameAs(drawing())) {
            Frame before = playback.charted();
            boolean firstOfDrag = !changedInDrag && !halfBuilt;
            record(changed);
            if (firstOfDrag && !before.scenario().agreesBefore(halfBuilt ? changed : simulated, before.now())) {
                playback.keepAsPreviousRun(before);
            }
            showAt(player.time());
        }
    }

    /** Applies a change that no event can make, such as adding a service, and restarts the run. */
    public void restartWith(Scenario changed) {
        edit(changed);
        showAt(0);
    }

    /** Changes the system's structure, and restarts the run if it can. Live changes become starting values. */
    void restructure(UnaryOperator<Scenario> change) {
        boolean stopped = halfBuilt || playback.isOver();
        Scenario before = drawing();
        replaceWith(change.apply(replayedDrawing()));
        if (!before.isSameAs(drawing())) {
            document.markDrawn();
            playback.dropPreviousRun();
            if (stopped) {
                player.play();
            }
            showAt(0);
        }
    }

    public void replay() {
        Frame before = playback.charted();
        Scenario replayed = replayed();
        if (!replayed.equals(scenario())) {
            record(replayed);
            playback.keepAsPreviousRun(before);
        }
        player.play();
        showAt(0);
    }

    /** Returns the scenario with live changes as starting values. Throws {@link BadInputException} if invalid. */
    public Scenario replayed() {
        requireRunnable();
        return replayedDrawing();
    }

    private Scenario replayedDrawing() {
        return BadInputException.withPrefix(
                "Your changes cannot apply from the start. ", () -> Validator.enforce(Edits.replayed(drawing())));
    }

    public void keepGoing() {
        changeLive(Edits.withTimeToRun(scenario(), player.time()), true);
    }

    public void resetAll() {
        if (!drawing().isSameAs(document.original())) {
            record(document.original());
        }
        document.forgetFlips();
        playback.dropPreviousRun();
        selected = null;
        player.setSpeed(1);
        player.play();
        showAt(0);
    }

    public void undo() {
        document.undo();
        if (document.hasLiveChanges()) {
            // Undo has brought back live changes, which exist only in this mode.
            mode = Mode.FROM_NOW;
            playback.chartAll(false);
        }
        showAt(player.time());
    }

    public void redo() {
        document.redo();
        showAt(player.time());
    }

    public void announce() {
        List.copyOf(listeners).forEach(Runnable::run);
    }

    @Override
    public void close() {
        playback.close();
    }

    /** Throws {@link BadInputException} if the system is half built. */
    public void requireRunnable() {
        if (halfBuilt) {
            throw new BadInputException(
                    "The system cannot run yet. " + Wiring.whyWaiting(drawing()).orElse(""));
        }
    }

    /** Applies a change that leaves the past as it is. */
    private void changeLive(Scenario changed, boolean thenPlay) {
        requireRunnable();
        record(changed);
        if (thenPlay) {
            player.play();
        }
        showAt(player.time());
    }

    private void record(Scenario changed) {
        restriction.accept(changed);
        document.change(Validator.enforce(changed), changedInDrag);
        changedInDrag = dragging;
        syncWithDocument();
    }

    private void syncWithDocument() {
        boolean wasHalfBuilt = halfBuilt;
        halfBuilt = Wiring.whyWaiting(drawing()).isPresent();
        if (halfBuilt) {
            player.pause();
        } else {
            running = drawing();
            if (wasHalfBuilt) {
                player.play();
            }
        }
        if (policy != null && !running.owners().containsAll(policy.places())) {
            policy = null;
        }
        simulated = policy == null ? running : policy.applyTo(running);
    }

    private void showAt(long time) {
        syncWithDocument();
        if (selected != null && !drawing().settings().containsKey(selected)) {
            selected = null;
        }
        playback.show(simulated, time);
    }
}
