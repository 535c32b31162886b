package retrystorm.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.scenario.Scenario;

/** What the commands need from the window's code, which they must not load unless asked to. */
public interface Display {
    /**
     * @param zoom 0 to fit the size, as the window does
     */
    record Shot(Scenario scenario, long at, int width, int height, boolean dark, double zoom) {}

    /** Opens the window and returns when it is closed. If no window can open, says in a sentence what is missing. */
    Optional<String> open(Scenario scenario, @Nullable Path file);

    /** Draws the window's content with no display. */
    java.awt.image.BufferedImage draw(Shot shot);
}
