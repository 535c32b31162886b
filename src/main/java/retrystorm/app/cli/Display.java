package retrystorm.app.cli;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import retrystorm.picture.draw.Palette;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Lecture;

/** What the commands need from the window's code, which they must not load unless asked to. */
public interface Display {
    /**
     * What to draw.
     *
     * @param lecture if there is one, its step is drawn in place of the sandbox
     * @param moments a picture is drawn at each
     * @param speed of play, which decides how far the dots move between them
     * @param zoom 0 to fit the size, as the window does
     */
    record Shot(
            Scenario scenario,
            List<Long> moments,
            double speed,
            int width,
            int height,
            Palette palette,
            double zoom,
            @Nullable Lecture lecture,
            int step) {}

    /**
     * Opens the window and returns when it is closed. If no window can open, says in a sentence what is missing.
     *
     * @param scenario asked for on another thread, while the toolkit starts
     */
    Optional<String> open(Supplier<Scenario> scenario, @Nullable Path file, @Nullable Lecture lecture);

    /** Draws the window's content with no display. */
    void draw(Shot shot, Consumer<BufferedImage> pictures);
}
