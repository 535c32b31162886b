package retrystorm.app.web.screens;

import java.util.List;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.web.dom.Tag;

/** A screen of the page: a scenario, a lesson, a challenge or a list. */
public abstract class View {
    private final Tag root;
    private final String title;

    View(String style, String title) {
        root = Tag.of("main." + style);
        this.title = title;
    }

    public final Tag root() {
        return root;
    }

    public final String title() {
        return title;
    }

    /** Returns whether it needs another frame. */
    public abstract boolean tick(long wallClock);

    /** @param exact whether to include the playhead's time even while the run is playing */
    public abstract PageAddress link(boolean exact);

    /** The keys that {@link #press} knows, for the page's list of them. */
    public List<Shortcut> keys() {
        return List.of();
    }

    /** Says whether the key did anything. A letter comes in lower case. */
    public boolean press(String key) {
        return false;
    }

    /** Another tab may have written to the store. */
    public void storeChanged() {}

    /** The page is about to be left, so anything that is not yet stored must be. */
    public void saveBeforeLeaving() {}

    /** Whether the viewer would lose anything if the browser kept nothing. */
    public boolean keepsWork() {
        return true;
    }

    public abstract void close();
}
