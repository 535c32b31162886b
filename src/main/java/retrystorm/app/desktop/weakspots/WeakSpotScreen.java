package retrystorm.app.desktop.weakspots;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.whatif.StudyScreen;
import retrystorm.app.editing.Session;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.weakspot.Change;
import retrystorm.experiment.weakspot.WeakSpotSearch;
import retrystorm.experiment.weakspot.WeakSpotText;
import retrystorm.experiment.weakspot.WeakSpots;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** Probes a session's system for weak spots, and probes it again after each change that is applied here. */
public final class WeakSpotScreen extends StudyScreen {

    private final Session session;

    private final Consumer<Scenario> watch;
    private final List<Action> saving;
    private final FindingCards findingCards;
    private final Deque<Change> changes = new ArrayDeque<>();

    private final Label applied = Nodes.styled(new Label(), "muted");
    private final Button undo = Nodes.button("Undo", this::undo);
    private final Button again = Nodes.button("Start again", this::probe);

    /** The search is created in the background, because planning it takes time, so this holds null at first. */
    private AtomicReference<@Nullable WeakSpotSearch> search = new AtomicReference<>();

    private @Nullable FaultGrid grid;
    private @Nullable Scenario probed;
    private boolean complete;

    @FXML
    private Node gridCard;

    @FXML
    private ScrollPane gridScroller;

    @FXML
    private ScrollPane findingScroller;

    @FXML
    private Pane findings;

    /**
     * Throws {@link BadInputException} if the system cannot be run.
     *
     * @param watch plays a run without changing the session
     * @param saving the sandbox's save actions, because changes that are applied here are made to its scenario
     */
    public WeakSpotScreen(Session session, Shell shell, Consumer<Scenario> watch, List<Action> saving) {
        super("Find the weak spot", shell);
        this.saving = saving;
        this.session = session;

        this.watch = watch;
        findingCards = new FindingCards(shell, watch, this::apply);
        undo.setId("undo-change");
        controls().addAll(List.of(applied, undo, again));
        showInsteadOfFigure(Fxml.load("weak-spots", this, Node.class));
        probe();
    }

    @Override
    public List<Action> actions() {
        return Stream.concat(Stream.of(Action.of("Undo the change", this::undo, "Shortcut+Z")), saving.stream())
                .toList();
    }

    @Override
    public boolean tick(long wallClock) {
        boolean working = super.tick(wallClock);
        Nodes.show(again, !working && !complete);
        return working;
    }

    @Override
    protected double progress(Batch<?> work) {
        WeakSpotSearch begun = search.get();
        if (begun == null) {
            return -1;
        }
        WeakSpots found = begun.soFar();
        return (double) found.done() / Math.max(1, found.toDo());
    }

    private void probe() {
        Scenario scenario = Validator.enforce(session.replayed());
        probed = session.scenario();
        AtomicReference<@Nullable WeakSpotSearch> next = new AtomicReference<>();
        search = next;
        grid = null;
        complete = false;
        gridScroller.setContent(null);
        findings.getChildren().clear();
        findingScroller.setVvalue(0);
        Nodes.showText(applied, changes.isEmpty() ? "" : "Applied: " + WeakSpotText.title(changes.getFirst()));
        Nodes.show(undo, !changes.isEmpty());
        followBatch(
                Batch.single(shell.background(), runner -> {
                    WeakSpotSearch planned = new WeakSpotSearch(scenario);
                    next.set(planned);
                    return planned.run(runner);
                }),
                this::draw);
    }

    private void apply(Change change) {
        unlessOutdated(() -> {
            session.restartWith(change.applyTo(session.replayed()));
            changes.push(change);
        });
    }

    private void undo() {
        if (!changes.isEmpty()) {
            unlessOutdated(() -> {
                changes.pop();
                session.undo();
            });
        }
    }

    /** Makes an edit and probes again. The edit is skipped if the scenario's file was reloaded meanwhile. */
    private void unlessOutdated(Runnable edit) {
        boolean outdated = !session.scenario().equals(probed);
        if (outdated) {
            changes.clear();
        }
        shell.attempt(() -> {
            if (!outdated) {
                edit.run();
            }
            probe();
        });
        if (outdated) {
            shell.tell("The scenario's file has changed, so nothing was done, and the search begins again.");
        }
    }

    private void draw() {
        WeakSpotSearch begun = search.get();
        if (begun == null) {
            sayUnfinished(isSettled() ? "No test was run." : "");
            return;
        }
        WeakSpots found = begun.soFar();
        if (grid == null || isSettled()) {
            findings.getChildren().setAll(findingCards.of(found));
        }
        if (grid == null) {
            grid = new FaultGrid(found.plan(), watch);
            gridScroller.setContent(grid);
        }
        grid.show(found);
        Nodes.show(
                gridCard,
                !found.plan().faults().isEmpty() && found.unhealthyBaseline().isEmpty());
        complete = isSettled() && found.stage() == WeakSpots.Stage.OVER;
        if (complete) {
            say(WeakSpotText.answer(found), "");
        } else {
            sayUnfinished(WeakSpotText.progress(found) + (isSettled() ? ". The result is incomplete." : "."));
        }
    }
}
