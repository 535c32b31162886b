package retrystorm.app.desktop.drill;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import retrystorm.app.desktop.runview.RunView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.shell.SidePanelLayout;
import retrystorm.app.study.DebriefSession;
import retrystorm.app.study.DebriefSession.Replay;
import retrystorm.app.study.DrillSession;
import retrystorm.app.study.Remark;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;

/** Replays a finished round with the stage and the ring, beside what each order achieved. */
final class DebriefScreen implements Screen {

    private final DebriefSession debrief;

    private final Shell shell;
    private final Map<Replay, ToggleButton> replays = new EnumMap<>(Replay.class);
    private final RunView runView;
    private final SidePanelLayout root = Nodes.styled(new SidePanelLayout(), "page");

    @FXML
    private Label title;

    @FXML
    private Label naming;

    @FXML
    private Label lesson;

    @FXML
    private Label result;

    @FXML
    private Pane plans;

    @FXML
    private GridPane ledger;

    @FXML
    private Label note;

    DebriefScreen(DrillSession drill, Shell shell) {

        this.shell = shell;
        debrief = new DebriefSession(drill, shell.background());
        runView = new RunView(debrief.session(), shell);
        root.getChildren().addAll(runView.root(), Fxml.load("debrief", this, Node.class));
        title.setText(debrief.title());
        say(naming, debrief.naming());
        Nodes.showText(lesson, debrief.lesson());
        note.setText(DebriefSession.NOTE);
        Stream.of(Replay.values()).forEach(this::offer);
        refresh();
    }

    @Override
    public Region root() {
        return root;
    }

    @Override
    public List<Action> actions() {
        return runView.transport().actions();
    }

    @Override
    public boolean tick(long wallClock) {
        if (debrief.update()) {
            refresh();
        }
        return runView.tick(wallClock) || !debrief.isComplete();
    }

    @Override
    public boolean isSettled() {
        return debrief.isComplete() && debrief.session().playback().isSettled();
    }

    @Override
    public void close() {
        debrief.close();
    }

    private void offer(Replay replay) {
        ToggleButton button = new ToggleButton(replay.label());
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        button.setOnAction(event -> {
            debrief.choose(replay);
            refresh();
        });
        replays.put(replay, button);
        plans.getChildren().add(button);
    }

    private void refresh() {
        Chart chart = debrief.chart();
        runView.guide(Plot.OUTCOMES, null, unused -> chart, true, true);
        runView.showLoop();
        debrief.session().announce();
        say(result, debrief.result());
        replays.forEach((replay, button) -> {
            button.setSelected(replay == debrief.replay());
            button.setDisable(!debrief.canReplay(replay));
        });
        ledger.getChildren().clear();
        debrief.ledger().forEach(this::addRow);
    }

    private static void say(Label label, Remark remark) {
        label.setText(remark.text());
        Nodes.tone(label, remark.tone());
    }

    private void addRow(DebriefSession.LedgerRow row) {
        String style = row.isTotal() ? "strong" : row.isLoss() ? "problem" : "";
        Label words = Nodes.text(row.label(), style);
        Label clock = Nodes.styled(new Label(row.time()), "muted");
        clock.setMinWidth(Region.USE_PREF_SIZE);
        Label number = Nodes.styled(new Label(row.figure()), style);
        number.setMinWidth(Region.USE_PREF_SIZE);
        GridPane.setHgrow(words, Priority.ALWAYS);
        GridPane.setHalignment(number, HPos.RIGHT);
        ledger.addRow(ledger.getRowCount(), words, clock, number);
    }

    @FXML
    private void again() {
        debrief.tryAgain();
        shell.back();
    }

    @FXML
    private void next() {
        debrief.goToNextRound();
        shell.back();
    }
}
