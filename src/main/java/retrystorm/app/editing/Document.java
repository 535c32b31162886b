package retrystorm.app.editing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Scenario;

/** A scenario being worked on: where it came from, and every change to it, for undo and redo. */
public final class Document {
    private static final int MOST_UNDONE = 200;

    /** @param drawn the original that went with it, where that follows the drawing */
    private record Version(Scenario scenario, @Nullable Scenario drawn) {}

    private final Deque<Version> past = new ArrayDeque<>();
    private final Deque<Version> future = new ArrayDeque<>();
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

    /** As it was opened or, for one that was begun as new, as it was last drawn. */
    public Scenario original() {
        return drawn == null ? original : drawn;
    }

    /** There is no earlier version to go back to, so from now on a reset keeps what has been drawn. */
    public void markNew() {
        drawn = scenario;
    }

    void markDrawn() {
        drawn = drawn == null ? null : scenario;
    }

    /** Where it is kept, by whatever name its keeper knows the place. */
    public Optional<String> file() {
        return Optional.ofNullable(file);
    }

    public boolean isUnsaved() {
        return !isSavedAs(scenario);
    }

    /** Whether its file held this when it was last opened or saved. */
    public boolean isSavedAs(Scenario other) {
        return other.isSameAs(saved);
    }

    public void markSaved(String where) {
        file = where;
        saved = scenario;
    }

    void setOriginal(Scenario reloaded) {
        original = reloaded;
        drawn = null;
    }

    public boolean canUndo() {
        return !past.isEmpty();
    }

    public boolean canRedo() {
        return !future.isEmpty();
    }

    /** @param continuing whether it is more of the last change, to be undone with it */
    void change(Scenario changed, boolean continuing) {
        if (!continuing) {
            past.push(new Version(scenario, drawn));
            if (past.size() > MOST_UNDONE) {
                past.removeLast();
            }
        }
        future.clear();
        scenario = changed;
    }

    void undo() {
        step(past, future);
    }

    void redo() {
        step(future, past);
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
