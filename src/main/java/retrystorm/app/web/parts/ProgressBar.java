package retrystorm.app.web.parts;

import java.util.OptionalDouble;
import retrystorm.app.web.dom.Tag;

/** A bar for work that is under way. */
public final class ProgressBar {
    private final Tag root;

    public ProgressBar(String label) {
        root = Tag.of("progress").label(label).show(false);
    }

    public Tag root() {
        return root;
    }

    /** @param share empty where it cannot be known */
    public void show(boolean working, OptionalDouble share) {
        root.show(working)
                .set("value", share.isPresent() ? String.valueOf(Math.round(100 * share.getAsDouble()) / 100.0) : null);
    }
}
