package retrystorm.app.desktop.whatif;

import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.canvas.FigureExportMenu;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.SentenceView;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Batch;
import retrystorm.picture.story.Sentence;

/** A screen for an experiment of many runs. It has controls, an answer, a figure, and progress with a stop button. */
public abstract class StudyScreen extends FxmlController implements Screen {
    protected final Shell shell;
    private final FigureView view;
    private final FigureExportMenu exportMenu;
    private @Nullable Batch<?> batch;
    private Runnable redraw = () -> {};
    private String context = "";
    private double drawn = Double.NaN;
    private long drawnAt;
    private boolean settled = true;

    @FXML
    private Label heading;

    @FXML
    private Pane controls;

    @FXML
    private SentenceView answer;

    @FXML
    private Pane holder;

    @FXML
    private Pane cards;

    @FXML
    private Pane foot;

    @FXML
    private Node working;

    @FXML
    private ProgressBar progress;

    @FXML
    private MenuButton menu;

    protected StudyScreen(String title, Shell shell) {
        super("study");
        this.shell = shell;
        heading.setText(title);
        view = new FigureView(shell);
        view.setId("figure");
        holder.getChildren().add(view);
        exportMenu = new FigureExportMenu(menu, shell, view::figure, () -> context);
    }

    FigureView view() {
        return view;
    }

    /** Returns the row above the answer. */
    protected List<Node> controls() {
        return controls.getChildren();
    }

    void showBesideFigure(Node... beside) {
        cards.getChildren().retainAll(holder);
        cards.getChildren().addAll(beside);
    }

    protected void showInsteadOfFigure(Node content) {
        cards.getChildren().setAll(content);
        Nodes.show(menu, false);
    }

    /** Returns the share of the work that is done, or -1 if that is not known. */
    protected double progress(Batch<?> work) {
        return work.size() == 1 ? -1 : (double) work.done() / work.size();
    }

    /** Returns the row below the figure. */
    List<Node> foot() {
        return foot.getChildren();
    }

    @Override
    public List<Action> actions() {
        return exportMenu.actions();
    }

    @Override
    public boolean isSettled() {
        return settled;
    }

    protected void say(Sentence said, String exportCaption) {
        answer.show(said);
        context = exportCaption;
    }

    /** Says that the work is under way or, if it is over, that it was stopped. */
    protected void sayUnfinished(String text) {
        say(new Sentence(Sentence.Tone.UNEASY, settled ? "Stopped." : "Working.", text), "");
    }

    /** Cancels the previous batch, and calls {@code whenMore} as this one's results arrive. */
    protected final void followBatch(Batch<?> started, Runnable whenMore) {
        close();
        batch = started;
        redraw = whenMore;
        drawn = Double.NaN;
        drawnAt = 0;
        settled = false;
        sayUnfinished("");
        shell.wake();
    }

    @Override
    public boolean tick(long wallClock) {
        Batch<?> current = batch;
        if (settled || current == null) {
            return false;
        }
        settled = true;
        Nodes.show(working, false);
        if (!shell.attempt(() -> settled = current.isOver())) {
            say(new Sentence(Sentence.Tone.BAD, "Stopped.", "A run could not be finished."), "");
            return false;
        }
        double done = progress(current);
        if (settled || (done != drawn && Math.abs(wallClock - drawnAt) > 120 * Time.MILLISECOND)) {
            drawn = done;
            drawnAt = wallClock;
            if (settled && current.done() < current.size()) {
                sayUnfinished("");
            }
            redraw.run();
        }
        progress.setProgress(done);
        Nodes.show(working, !settled);
        return !settled;
    }

    @FXML
    @Override
    public void close() {
        if (batch != null) {
            batch.close();
        }
    }
}
