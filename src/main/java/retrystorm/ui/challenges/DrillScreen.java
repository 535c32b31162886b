package retrystorm.ui.challenges;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import retrystorm.challenge.Drill;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.plot.Plot;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.session.Edits;
import retrystorm.session.Session;
import retrystorm.ui.shell.Fxml;
import retrystorm.ui.shell.Nodes;
import retrystorm.ui.shell.Screen;
import retrystorm.ui.shell.Shell;
import retrystorm.ui.shell.SidePanelLayout;
import retrystorm.ui.theatre.Theatre;

/** The on-call drill. The clock does not stop or go back, and each action takes time to bite. */
final class DrillScreen implements Screen {
    static final String BEST = "drill.best";

    private static final double SPEED = 2;

    private final Drill drill;
    private final Shell shell;
    private final Session session;
    private final Theatre theatre;
    private final SidePanelLayout root = Nodes.styled(new SidePanelLayout(), "page");
    private final Map<Button, Event> buttons = new LinkedHashMap<>();
    private boolean begun;

    @FXML
    private Label title;

    @FXML
    private Label story;

    @FXML
    private Label score;

    @FXML
    private Label pending;

    @FXML
    private Pane orders;

    @FXML
    private Button begin;

    DrillScreen(Drill drill, Shell shell) {
        this.drill = drill;
        this.shell = shell;
        session = new Session(drill.scenario(), null);
        theatre = new Theatre(session, shell);
        theatre.guide(Plot.LOAD, null, UnaryOperator.identity(), true, false);
        root.getChildren().addAll(theatre.root(), Fxml.load("drill", this, Node.class));
        title.setText(drill.title());
        story.setText(drill.story() + " The clock runs at " + Words.times(SPEED) + ".");
        for (Event action : drill.actions()) {
            Button button = Nodes.button(
                    action.label() + "  (" + Words.span(Time.seconds(action.at())) + ")", () -> order(action));
            button.setMaxWidth(Double.MAX_VALUE);
            button.setAlignment(Pos.CENTER_LEFT);
            buttons.put(button, action);
            orders.getChildren().add(button);
        }
        theatre.alsoRefresh(this::refresh);
        session.player().setSpeed(SPEED);
        session.seek(drill.start());
    }

    Session session() {
        return session;
    }

    @Override
    public Region root() {
        return root;
    }

    @Override
    public boolean tick(long wallClock) {
        return theatre.tick(wallClock);
    }

    @Override
    public boolean isSettled() {
        return session.isSettled();
    }

    @Override
    public void close() {
        session.close();
    }

    private void order(Event action) {
        session.edit(drill.ordered(
                session.scenario(), action, Edits.stamp(session.player().time())));
    }

    private void refresh() {
        Frame frame = session.frame();
        boolean running = begun && !session.isOver();
        double served = drill.since(frame.history(), Metric.SUCCEEDED);
        String left = session.isOver()
                ? " of " + Words.count(drill.since(frame.history(), Metric.STARTED))
                : ", " + Words.clock(frame.scenario().duration() - frame.now()) + " left";
        score.setText(Words.count(served) + " served by you" + left);
        List<Event> ordered = session.scenario().events().stream()
                .filter(event -> event.kind() == Event.Kind.ACTION)
                .toList();
        List<Event> coming =
                ordered.stream().filter(event -> event.at() > frame.now()).toList();
        Nodes.showText(
                pending,
                Stream.concat(
                                ordered.stream()
                                        .filter(event -> event.at() <= frame.now())
                                        .max(Comparator.comparingLong(Event::at))
                                        .stream()
                                        .map(event -> event.label() + ": done at " + Words.clock(event.at())),
                                coming.stream()
                                        .map(event -> event.label() + ": in "
                                                + Words.span(Math.ceil(Time.seconds(event.at() - frame.now())))))
                        .collect(Collectors.joining("\n")));
        buttons.forEach((button, action) -> button.setDisable(
                !running || coming.stream().anyMatch(event -> event.label().equals(action.label()))));
        Nodes.show(begin, !running);

        begin.setText(begun ? "Try again" : "Take the call");
        if (session.isOver() && served > shell.store().number(BEST, 0, 1e9, 0)) {
            shell.store().put(BEST, Math.round(served));
        }
    }

    @FXML
    private void begin() {
        begun = true;
        session.player().play();
        session.open(drill.scenario(), null, drill.start());
    }
}
