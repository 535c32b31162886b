package retrystorm.app.desktop.shell;

import java.nio.file.Path;
import java.util.function.Function;
import javafx.event.Event;
import javafx.event.EventType;
import retrystorm.app.showing.Proof;
import retrystorm.experiment.jobs.Background;
import retrystorm.files.disk.DiskStore;
import retrystorm.teaching.lesson.Lecture;

/** The services that the window offers to every screen in it. */
public interface Shell {
    /** A node that has no shell fires this event in place of calling {@link #browseGlossary}. */
    EventType<Event> BROWSE_GLOSSARY = new EventType<>("BROWSE_GLOSSARY");

    Appearance appearance();

    Dialogs dialogs();

    FilePicker files();

    DiskStore store();

    /** Returns the background, where anything that simulates must run. */
    Background background();

    /** Enters full screen and hides the top bar, or undoes that. */
    void setPresenting(boolean on);

    /** Starts the animation timer, because something may need drawing. */
    void wake();

    /** Shows a sentence under the top bar. */
    void tell(String sentence);

    /** Shows a problem under the top bar, until it is dismissed or the next action begins. */
    void complain(String sentences);

    /** Runs a user's action, and shows the message if it meets bad input. Returns whether it succeeded. */
    boolean attempt(Runnable action);

    /** Shows a screen over the current one, with a way back. */
    void push(Screen screen);

    /** Pushes a screen that plays an experiment beside the run that was left alone. */
    void compare(Proof proof);

    /** Opens a lecture or a lesson in the Lessons tab, at the step with this index. */
    void showLecture(Lecture lecture, int step, boolean play);

    /** Shows the user's own post-mortem. */
    void showPostMortem();

    /** Opens the glossary in a dialog. */
    void browseGlossary();

    /** Closes the screen that was pushed last. */
    void back();

    /** Asks for a file, and shows the screen that is made from it. */
    default void openScreen(FilePicker.Kind kind, Function<Path, Screen> screen) {
        files().toOpen(kind).ifPresent(file -> attempt(() -> push(screen.apply(file))));
    }
}
