package retrystorm.app.desktop.whatif;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.canvas.FigureExportMenu;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.app.desktop.controls.EffectRow;
import retrystorm.app.desktop.runview.PlaybackControls;
import retrystorm.app.desktop.runview.StageView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.ComparedVariants;
import retrystorm.app.showing.Proof;
import retrystorm.app.showing.SideBySide;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.TextTable;
import retrystorm.picture.draw.Figure;

/** Two or three variants side by side, with one playhead and the same axes. */
public final class CompareScreen extends FxmlController implements Screen, SideBySide.View {
    private final Shell shell;
    private final List<StageView> stages = new ArrayList<>();
    private final List<FigureView> charts = new ArrayList<>();
    private final FigureView scorecards;
    private final FigureExportMenu exportMenu;
    private ComparedVariants chosen;
    private SideBySide runs;
    private PlaybackControls playbackControls;

    @FXML
    private Label differences;

    @FXML
    private Button add;

    @FXML
    private MenuButton plots;

    @FXML
    private MenuButton menu;

    @FXML
    private HBox columns;

    @FXML
    private Pane table;

    @FXML
    private Pane transportHolder;

    /** Starts with the first two of the offered variants. */
    CompareScreen(List<Variant> offered, Shell shell) {
        this(offered, 0, shell);
    }

    public CompareScreen(Proof proof, Shell shell) {
        this(proof.variants(), proof.from(), shell);
        runs.chart(proof.service());
        differences.setText(proof.text());
        Nodes.show(add, false);
    }

    private CompareScreen(List<Variant> offered, long from, Shell shell) {
        super("compare");
        this.shell = shell;
        chosen = ComparedVariants.of(offered);
        runs = new SideBySide(chosen.variants(), shell.background(), shell::wake);
        scorecards = new FigureView(shell);
        scorecards.setId("scorecards");
        table.getChildren().add(scorecards);
        exportMenu = new FigureExportMenu(
                menu,
                shell,
                () -> runs.comparison().map(Figure.class::cast),
                () -> Comparison.differences(runs.variants()));
        layOut();
        runs.playFrom(from);
    }

    @Override
    public List<Action> actions() {
        return Stream.concat(playbackControls.actions().stream(), exportMenu.actions().stream())
                .toList();
    }

    @Override
    public boolean tick(long wallClock) {
        boolean moving = runs.tick(wallClock, shell.appearance().reducedMotion(), this);
        for (Session session : runs.sessions()) {
            Optional<String> failure = session.player().policyFailure();
            if (failure.isPresent()) {
                shell.back();
                shell.complain("The comparison was closed, because your policy could not go on.\n" + failure.get());
                return false;
            }
        }
        return moving;
    }

    @Override
    public boolean isSettled() {
        return runs.isSettled();
    }

    @Override
    public void close() {
        runs.close();
    }

    @Override
    public void drawStages() {
        stages.forEach(StageView::refresh);
        charts.forEach(
                chart -> chart.setPlayhead(Time.seconds(runs.leader().frame().now())));
        playbackControls.refresh();
    }

    @Override
    public void moveDots() {
        stages.forEach(StageView::moveDots);
    }

    @Override
    public void drawResults(Comparison finished) {
        List<Chart> drawn = finished.charts();
        IntStream.range(0, drawn.size()).forEach(i -> charts.get(i).show(drawn.get(i)));
        scorecards.show(finished.scorecards());
        plots.setText(runs.plot().title());
    }

    private void layOut() {
        plots.getItems()
                .setAll(runs.plots().stream()
                        .map(each -> Nodes.item(each.title(), () -> runs.choose(each)))
                        .toList());
        playbackControls = new PlaybackControls(runs.leader(), () -> runs.playFrom(0));
        transportHolder.getChildren().setAll(playbackControls.root());
        stages.clear();
        charts.clear();
        columns.getChildren()
                .setAll(IntStream.range(0, runs.variants().size())
                        .mapToObj(this::column)
                        .toList());
        differences.setText(Comparison.differences(runs.variants()));
        scorecards.show(new TextTable("Scorecards", List.of(List.of(SideBySide.WORKING)), List.of()));
        Nodes.show(add, !chosen.isFull());
        Nodes.state(root, "three", chosen.isFull());
    }

    private Node column(int index) {
        MenuButton choice = Nodes.styled(
                new MenuButton(Comparison.letter(index) + ". "
                        + runs.variants().get(index).label()),
                "variant");
        choice.setId("variant-" + index);
        choice.setMnemonicParsing(false);
        choice.setMaxWidth(Double.MAX_VALUE);
        IntStream.range(0, chosen.offered().size())
                .forEach(offer -> choice.getItems()
                        .add(Nodes.item(
                                chosen.offered().get(offer).label(), () -> change(chosen.choosing(index, offer)))));
        choice.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        Nodes.item("This one, with another setting…", () -> askForSetting(index)));
        if (chosen.isFull()) {
            choice.getItems().add(Nodes.item("Remove", () -> change(chosen.without(index))));
        }
        StageView stage = new StageView(runs.sessions().get(index), shell.appearance());
        stage.setMouseTransparent(true);
        FigureView chart = new FigureView(shell);
        chart.onTimeClicked(time -> runs.leader().playback().seek(time));
        stages.add(stage);
        charts.add(chart);
        VBox column = Nodes.styled(new VBox(choice, stage, chart), "card", "variant-column");
        VBox.setVgrow(stage, Priority.ALWAYS);
        VBox.setVgrow(chart, Priority.ALWAYS);
        HBox.setHgrow(column, Priority.ALWAYS);
        return column;
    }

    private void askForSetting(int index) {
        EffectRow row = EffectRow.forStartingValue(runs.variants().get(index).scenario());
        shell.dialogs()
                .open(
                        "Change a starting value of " + Comparison.letter(index),
                        row.root(),
                        shell.dialogs().choice("Cancel", () -> {}),
                        shell.dialogs()
                                .choice(
                                        "Apply",
                                        () -> change(chosen.setting(
                                                index, row.assignment().orElseThrow())),
                                        "primary"));
    }

    private void change(ComparedVariants changed) {
        chosen = changed;
        runs = runs.replacedBy(chosen.variants());
        layOut();
    }

    @FXML
    private void addVariant() {
        change(chosen.addingOne());
    }
}
