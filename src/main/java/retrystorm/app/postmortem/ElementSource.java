package retrystorm.app.postmortem;

import java.util.List;
import java.util.Optional;
import retrystorm.teaching.lesson.Glossary;

/** What a {@link Renderer} shows: the room, a clip, or the glossary's browser. */
public abstract class ElementSource implements AutoCloseable {
    final Runnable wake;
    boolean changed = true;
    private String focus = "";

    ElementSource(Runnable wake) {
        this.wake = wake;
    }

    /** Runs what a user asked for, and then redraws. */
    public void act(Runnable action) {
        action.run();
        redraw();
    }

    @Override
    public abstract void close();

    /** Returns whether it needs another frame. */
    abstract boolean tick(long wallClock, boolean reducedMotion);

    /** All its elements, if they may look different than when they were last taken. */
    abstract Optional<List<Element>> takeChange();

    /** Is told when the user leaves a field, or presses Enter in it. */
    void finishTyping() {}

    /** Is told when the user chooses a marked term. */
    void explain(Glossary.Entry term) {}

    final void redraw() {
        changed = true;
        wake.run();
    }

    final void focus(String id) {
        focus = id;
    }

    /** The id of the element that should now take the focus, or an empty string. */
    final String takeFocus() {
        String id = focus;
        focus = "";
        return id;
    }
}
