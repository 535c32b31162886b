package retrystorm.app.postmortem;

import java.util.Optional;
import java.util.function.Consumer;
import retrystorm.experiment.jobs.Background;
import retrystorm.format.Store;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.prose.Report;

/** What the room needs from the window or the page. */
public abstract class Host {
    final Store store;
    final Background background;
    final Runnable wake;
    final Consumer<Runnable> attempt;
    final Consumer<String> complain;

    /** @param attempt runs a user's action, and shows the message if it meets bad input */
    protected Host(
            Store store, Background background, Runnable wake, Consumer<Runnable> attempt, Consumer<String> complain) {
        this.store = store;
        this.background = background;
        this.wake = wake;
        this.attempt = attempt;
        this.complain = complain;
    }

    /** Plays a clip in a dialog, and closes the clip with it. */
    protected abstract void play(String title, ElementSource clip);

    protected abstract GlossaryBrowser openGlossary();

    /** Lets the user choose a file, for {@link Room#open}. */
    protected abstract void chooseIncident();

    /** Lets the user choose a file, for {@link Room#addGraph}. */
    protected abstract void chooseGraph();

    /** The text of a graph that was added earlier. It throws {@code BadInputException} if that has gone. */
    protected abstract String readGraph(String file);

    /** Remembers a graph for {@link #readGraph}, if its file cannot be read again. An empty text forgets it. */
    protected void keepGraph(String file, String text) {}

    protected abstract void saveIncident(Incident incident, Runnable saved);

    protected abstract void saveBrief(Report report);

    protected abstract void copyBrief(Report report);

    /** What lets the user choose a file of real retry settings, where those can be read. */
    protected Optional<Runnable> retrySettings() {
        return Optional.empty();
    }
}
