package retrystorm.app.editing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;

/** A scenario that is being edited, with its file and its history for undo and redo. */
public final class Document {
    private static final int MAX_UNDO_STEPS = 200;

    /** An undo step. {@code drawn} is the original that went with it, for a document that began as new. */
    private record Version(Scenario scenario, @Nullable Scenario drawn) {}

    private final Deque<Version> undoStack = new ArrayDeque<>();
    private final Deque<Version> redoStack = new ArrayDeque<>();
    private final Map<Address<?>, Assignment<?>> beforeFlip = new HashMap<>();
    private @Nullable Scenario drawn;
    private Scenario original;
    private Scenario scenario;
    private Scenario saved;
    private @Nullable String file;

    Document(Scenario scenario, @Nullable String file) {
        this.scenario = scenario;
        this.file = file;
        original = scenario;
        saved = scenario;
    }

    Scenario scenario() {
        return scenario;
    }

    /** Returns what a reset goes back to: the scenario as opened or, for a new one, as last drawn. */
    public Scenario original() {
        return drawn == null ? original : drawn;
    }

    /** Marks the scenario as having no earlier version, so that a reset keeps whatever has been drawn. */
    public void markNew() {
        drawn = scenario;
    }

    void markDrawn() {
        drawn = drawn == null ? null : scenario;
    }

    public Optional<String> file() {
        return Optional.ofNullable(file);
    }

    public boolean isUnsaved() {
        return !isSavedAs(scenario);
    }

    /** Returns whether the file held this scenario when it was last opened or saved. */
    public boolean isSavedAs(Scenario other) {
        return other.isSameAs(saved);
    }

    public void markSaved(String where) {
        file = where;
        saved = scenario;
    }

    /** Takes a newer version of its file for the original. */
    void markReloaded(Scenario newer, String where) {
        markSaved(where);
        original = newer;
        drawn = null;
        forgetFlips();
    }

    /** Whether the user has made live changes to it. */
    boolean hasLiveChanges() {
        return scenario.events().stream()
                .anyMatch(event -> event.live() && !original().events().contains(event));
    }

    /** Carries the scenario and all of its history over to another original. */
    void transfer(Scenario other, UnaryOperator<Scenario> carry) {
        original = other;
        drawn = null;
        scenario = carry.apply(scenario);
        for (Deque<Version> stack : List.of(undoStack, redoStack)) {
            for (int left = stack.size(); left > 0; left--) {
                stack.addLast(new Version(carry.apply(stack.removeFirst().scenario()), null));
            }
        }
    }

    /** Keeps values that a switch is about to replace, so that flipping it back can restore them. */
    void rememberBeforeFlip(List<Assignment<?>> values) {
        values.forEach(value -> beforeFlip.put(value.address(), value));
    }

    Optional<Assignment<?>> beforeFlip(Address<?> address) {
        return Optional.ofNullable(beforeFlip.get(address));
    }

    void forgetFlips() {
        beforeFlip.clear();
    }

    public boolean canUndo() {
        return !undoStack.isEmpty();
    }

    public boolean canRedo() {
        return !redoStack.isEmpty();
    }

    /** A {@code continuing} change is undone together with the one before it. */
    void change(Scenario changed, boolean continuing) {
        if (!continuing) {
            undoStack.push(new Version(scenario, drawn));
            if (undoStack.size() > MAX_UNDO_STEPS) {
                undoStack.removeLast();
            }
        }
        redoStack.clear();
        scenario = changed;
    }

    void undo() {
        step(undoStack, redoStack);
    }

    void redo() {
        step(redoStack, undoStack);
    }

    private void step(Deque<Version> from, Deque<Version> to) {
        if (!from.isEmpty()) {
            to.push(new Version(scenario, drawn));
            Version version = from.pop();
            scenario = version.scenario();
            drawn = version.drawn();
        }
    }
}
