package retrystorm.app.desktop.runview;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.shell.SidePanelLayout;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.RedrawScheduler;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Owner;
import retrystorm.teaching.lesson.Moment;
import retrystorm.teaching.lesson.Step;

/** Shows a session: the sentence, the stage, the chart, the loop and the playback controls. */
public final class RunView extends FxmlController {

    private final Session session;
    private final Shell shell;
    private final Banner banner;
    private final StageView stage;
    private final StageControls stageControls;
    private final ChartRow charts;
    private final ChartPanel chart;
    private final RingPanel ring;
    private final PlaybackControls playbackControls;
    private final List<Runnable> followers = new ArrayList<>();
    private final RedrawScheduler scheduler;
    private boolean maximized;
    private boolean editing;
    private boolean loopFirst;

    @FXML
    private VBox column;

    @FXML
    private Pane stageCard;

    public RunView(Session session, Shell shell) {
        super("run");

        this.session = session;
        this.shell = shell;
        Runnable replay = () -> shell.attempt(session::replay);
        banner = new Banner(session, replay);
        stage = new StageView(session, shell.appearance());
        chart = new ChartPanel(session, shell);
        ring = new RingPanel(session, shell, () -> ChartPanel.context(session, session.frame()));
        charts = new ChartRow(chart.root(), ring.root(), shell.appearance()::isPresenting);
        VBox.setVgrow(charts, Priority.ALWAYS);
        // This is deferred, because nodes cannot be shown or hidden during a layout pass.
        charts.widthProperty().addListener(width -> Platform.runLater(this::fitStage));
        playbackControls = new PlaybackControls(session, replay);
        stageControls = new StageControls(stage, session, shell, this::maximizeStage);
        stageCard.getChildren().addAll(stage, stageControls.root());
        stage.onPainted(() -> Nodes.state(stageCard, "tall", stage.picture().isTall()));
        column.getChildren().add(0, banner.root());
        column.getChildren().addAll(charts, playbackControls.root());
        scheduler = new RedrawScheduler(session, new Parts(), shell::wake);
    }

    /** The sentence and the playback controls stay, because the stage is hard to follow without them. */
    private void maximizeStage(boolean on) {
        maximized = on;
        fitCharts();
        if (root.getParent() instanceof SidePanelLayout page) {
            page.showPanel(!on);
        }
    }

    /**
     * Shows only what a lesson's step is about.
     *
     * @param narrated whether to show the sentence
     * @param free whether the viewer may move the playhead, and so see the future
     */
    public void guide(
            Plot plot, @Nullable Owner pointedAt, UnaryOperator<Chart> decoration, boolean narrated, boolean free) {
        Nodes.show(banner.root(), narrated);
        Nodes.show(playbackControls.root(), free);
        banner.guide(true);
        stage.pointAt(pointedAt);
        stage.setMouseTransparent(true);
        stageControls.disable();
        chart.guide(plot, pointedAt, decoration, free);
        ring.guide(false);
    }

    /** Shows the loop again after {@link #guide} has hidden it. */
    public void showLoop() {
        ring.guide(true);
    }

    /** Shows a step's loop or diagram, if it has one, and hides the stage if there is no room for both. */
    public void showLoopOrDiagram(Step step) {
        loopFirst = true;
        ring.guide(step.loop());
        ring.diagram().guide(step);
    }

    public void hideLoop() {
        ring.guide(false);
    }

    /** Switches to one chart, and leaves the others available. */
    public void chart(Plot plot, @Nullable Owner about, UnaryOperator<Chart> decoration) {
        chart.choose(plot, about, decoration);
    }

    public Moment moment() {
        return new Moment(
                session.scenario(),
                session.player().time(),
                chart.plot(),
                session.selected(),
                ring.root().isVisible());
    }

    public Banner banner() {
        return banner;
    }

    public StageView stage() {
        return stage;
    }

    public PlaybackControls transport() {
        return playbackControls;
    }

    public void addAboveStage(Node bar) {
        column.getChildren().add(column.getChildren().indexOf(stageCard), bar);
    }

    /** Hides the charts while the stage is edited, and everything about the run while the system is half built. */
    public void makeRoomToEdit(boolean on, boolean halfBuilt) {
        editing = on;
        fitCharts();
        Nodes.show(banner.root(), !halfBuilt);
        Nodes.show(playbackControls.root(), !halfBuilt);
    }

    /** Adds something to be refreshed whenever the sentence is. */
    public void alsoRefresh(Runnable follower) {
        followers.add(follower);
    }

    public List<Action> actions() {
        return Stream.of(playbackControls.actions(), chart.actions(), stageControls.actions())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns whether another tick is needed. */
    public boolean tick(long wallClock) {
        if (ring.diagram().isTesting()) {
            ring.refresh();
        }
        return scheduler.tick(wallClock, shell.appearance().reducedMotion())
                || ring.diagram().isTesting();
    }

    /** A policy's error takes the room of the charts. */
    private void fitCharts() {
        Nodes.show(
                charts,
                !maximized && !editing && session.player().policyFailure().isEmpty());
        fitStage();
    }

    /** A projector or a narrow window has room for the loop or the stage, but not for both. */
    private void fitStage() {
        boolean cramped = shell.appearance().isPresenting() || (loopFirst && charts.isStacked());
        boolean loopShown = charts.isVisible() && ring.root().isVisible();
        Nodes.show(stageCard, !loopShown || !cramped);
    }

    private final class Parts implements RedrawScheduler.View {
        @Override
        public void move(long wallClock) {
            stage.moveDots();
            ring.moveSparks(wallClock);
        }

        @Override
        public void drawStage() {
            stage.refresh();
            if (ring.diagram().isStateDiagram()) {
                ring.refresh();
            }
        }

        @Override
        public boolean drawChart(long wallClock) {
            boolean moving = chart.refresh(wallClock);
            chart.movePlayhead();
            playbackControls.refresh();
            return moving;
        }

        @Override
        public void drawSentence() {
            banner.refresh();
            fitCharts();
        }

        @Override
        public void drawTheRest() {
            ring.refresh();
            fitStage();
            followers.forEach(Runnable::run);
        }
    }
}
