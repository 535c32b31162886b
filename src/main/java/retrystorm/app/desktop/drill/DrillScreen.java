package retrystorm.app.desktop.drill;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Screen;
import retrystorm.app.desktop.shell.Sharing;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.desktop.shell.SidePanelLayout;
import retrystorm.app.study.DrillRecord;
import retrystorm.app.study.DrillSession;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskFolder;
import retrystorm.picture.draw.Figure;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.drill.HiddenCause;
import retrystorm.teaching.drill.Order;
import retrystorm.teaching.edition.PageContent;

/** A round of the on-call drill. It shows only dashboards and orders, and its clock cannot be rewound. */
public final class DrillScreen implements Screen {
    private static final FilePicker.Kind DRILL_FILES = new FilePicker.Kind("Drills", List.of("yaml"));

    private static final int COLUMNS = 2;

    private final Shell shell;
    private final SidePanelLayout root = Nodes.styled(new SidePanelLayout(), "page");
    private final GridPane dashboards = Nodes.styled(new GridPane(), "dashboards");
    private final List<FigureView> views = new ArrayList<>();
    private final MenuButton more = Nodes.styled(new MenuButton("More"), "quiet");
    private final Map<Button, Order> orderButtons = new LinkedHashMap<>();
    private final Map<ToggleButton, HiddenCause> causeButtons = new LinkedHashMap<>();
    private final DrillSession session;

    @FXML
    private Label title;

    @FXML
    private TextField number;

    @FXML
    private Label story;

    @FXML
    private Label score;

    @FXML
    private Label pending;

    @FXML
    private Pane orders;

    @FXML
    private Button cancelOrder;

    @FXML
    private Button startAgain;

    @FXML
    private Button clock;

    @FXML
    private Button next;

    public DrillScreen(Drill drill, Shell shell) {

        this.shell = shell;
        session = new DrillSession(
                drill.round(new DrillRecord(drill, shell.store()).nextRound()), shell.store(), shell.background());

        VBox.setVgrow(dashboards, Priority.ALWAYS);
        root.getChildren()
                .addAll(
                        Nodes.styled(new VBox(dashboards, causes(drill)), "run-view"),
                        Fxml.load("drill", this, Node.class));
        title.setText(drill.title());
        story.setText(session.story());
        cancelOrder.setText(DrillSession.CANCEL_ORDER);
        startAgain.setText(DrillSession.START_AGAIN);
        showNumber();
        Nodes.onEntry(number, this::enterNumber);
        // The round changes as the number is typed, so that the dashboards always match the number.
        number.textProperty().addListener((property, was, typed) -> {
            if (typed.matches("[1-9]\\d{0,3}")) {
                enterNumber();
            }
        });
        drill.orders().forEach(this::offer);
        session.dashboards().forEach(figure -> addDashboard(figure.title()));
        DiskFolder builtIn = DiskFolder.of(Drill.folderIn(BuiltIn.LIBRARY));
        Runnable copy = () -> Sharing.copy(shell, parent -> builtIn.copyInto(parent, name -> true), "");
        more.getItems()
                .addAll(
                        Sharing.item(shell, () -> new PageContent.OfDrill(drill, BuiltIn.FOLDER)),
                        Nodes.item("Open your own…", () -> openOwn(shell)),
                        Nodes.item("Copy the built-in drill to a folder, to edit…", copy));
        refresh();
    }

    /** Asks for the file of an instructor's own drill, and opens it. */
    public static void openOwn(Shell shell) {
        shell.openScreen(DRILL_FILES, file -> new DrillScreen(DrillReader.read(DiskFolder.at(file)), shell));
    }

    @Override
    public Region root() {
        return root;
    }

    @Override
    public List<Node> tools() {
        return List.of(more);
    }

    @Override
    public boolean tick(long wallClock) {
        if (session.tick(wallClock, shell.dialogs().isOpen())) {
            refresh();
        }
        return session.isBusy();
    }

    @Override
    public boolean isSettled() {
        return session.isSettled();
    }

    @Override
    public List<Action> actions() {
        return List.of(Action.of("Pause or resume the clock", this::toggleClock, "K"));
    }

    /** The debrief may have gone on to another round. */
    @Override
    public void shown() {
        showNumber();
        refresh();
        shell.wake();
    }

    @Override
    public void close() {
        session.close();
    }

    private void enterNumber() {
        if (!number.getText().equals(String.valueOf(session.round().number()))) {
            act(() -> session.open(Drill.ROUND.parse(number.getText()).intValue()));
            showNumber();
        }
    }

    private void showNumber() {
        String shown = String.valueOf(session.round().number());
        if (!number.getText().equals(shown)) {
            number.setText(shown);
        }
    }

    private Node causes(Drill drill) {
        FlowPane row = Nodes.styled(new FlowPane(Nodes.styled(new Label("The cause is"), "strong")), "card", "causes");
        for (HiddenCause cause : drill.causes()) {
            ToggleButton button = new ToggleButton(cause.label());
            button.setMnemonicParsing(false);
            button.setOnAction(event -> act(() -> session.name(cause)));
            causeButtons.put(button, cause);
            row.getChildren().add(button);
        }
        return row;
    }

    private void offer(Order order) {
        Button button = Nodes.button(DrillSession.label(order), () -> act(() -> session.order(order)), "order");
        button.setMinWidth(0);
        button.setWrapText(true);
        button.setMinHeight(Region.USE_PREF_SIZE);
        button.setMaxWidth(Double.MAX_VALUE);
        if (!order.help().isEmpty()) {
            Nodes.explain(button, order.help());
        }
        orderButtons.put(button, order);
        orders.getChildren().add(button);
    }

    private void act(Runnable action) {
        shell.attempt(action);
        refresh();
        shell.wake();
    }

    private void refresh() {
        showDashboards();
        number.setDisable(session.isRunning());
        Nodes.show(story, !session.hasBegun());
        Nodes.showText(score, session.score());
        Nodes.showText(pending, String.join("\n", session.progress()));
        Nodes.show(cancelOrder, session.canCancelOrder());
        orderButtons.forEach((button, order) -> button.setDisable(!session.canOrder(order)));
        causeButtons.forEach((button, cause) -> {
            button.setSelected(session.named().equals(Optional.of(cause)));
            button.setDisable(session.isAnswered());
        });
        Nodes.show(startAgain, session.canStartAgain());
        clock.setText(session.clockLabel());
        Nodes.show(clock, !session.isOver());
        next.setText(session.nextLabel());
        Nodes.show(next, session.hasBegun());
        next.setDisable(session.isOver() && session.named().isEmpty());
    }

    @FXML
    private void toggleClock() {
        act(session::toggleClock);
    }

    @FXML
    private void startAgain() {
        act(session::startAgain);
    }

    @FXML
    private void cancelOrder() {
        act(session::cancelOrder);
    }

    @FXML
    private void next() {
        act(() -> {
            if (session.next()) {
                shell.push(new DebriefScreen(session, shell));
            }
        });
    }

    private void showDashboards() {
        List<Figure> panels = session.dashboards();
        for (int i = 0; i < panels.size(); i++) {

            views.get(i).show(panels.get(i));
        }
    }

    private void addDashboard(String title) {
        FigureView view = new FigureView(shell);
        Label heading = Nodes.styled(new Label(title), "strong");
        heading.setMouseTransparent(true);
        StackPane card = Nodes.styled(new StackPane(view, heading), "card", "dashboard");
        card.setAlignment(Pos.TOP_LEFT);
        GridPane.setHgrow(card, Priority.ALWAYS);
        GridPane.setVgrow(card, Priority.ALWAYS);
        dashboards.add(card, views.size() % COLUMNS, views.size() / COLUMNS);
        views.add(view);
    }
}
