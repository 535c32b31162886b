package retrystorm.app.desktop.runview;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.canvas.FigureExportMenu;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.app.desktop.shell.Action;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.LiveChart;
import retrystorm.engine.Time;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Differences;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** The live chart of a session, with a tab for each kind of chart. */
final class ChartPanel extends FxmlController {
    private static final int TABS = 5;
    private static final double ROOM_FOR_MORE = 100;

    private final Session session;
    private final Shell shell;
    private final FigureView view;
    private final FigureExportMenu exportMenu;
    private final Map<Plot, ToggleButton> buttons = new EnumMap<>(Plot.class);
    private final Map<Plot, MenuItem> items = new EnumMap<>(Plot.class);
    private final LiveChart live;
    private Plot marked = Plot.LOAD;
    private boolean guided;
    private boolean seekable = true;

    @FXML
    private FlowPane tabs;

    @FXML
    private MenuButton more;

    @FXML
    private MenuButton menu;

    @FXML
    private StackPane holder;

    ChartPanel(Session session, Shell shell) {
        super("chart");
        this.session = session;
        this.shell = shell;
        live = new LiveChart(session);
        view = new FigureView(shell);
        view.setId("chart");
        view.onTimeClicked(time -> {
            if (seekable) {
                session.playback().seek(time);
            }
        });
        holder.getChildren().add(view);
        ToggleGroup group = new ToggleGroup();
        for (Plot each : Plot.values()) {
            if (each.ordinal() < TABS) {
                ToggleButton tab = Nodes.styled(new ToggleButton(each.title()), "tab-button");
                tab.setToggleGroup(group);
                tab.setOnAction(event -> choose(each));
                buttons.put(each, tab);
                tabs.getChildren().add(each.ordinal(), tab);
            }
            items.put(each, Nodes.item(each.title(), () -> choose(each)));
        }
        more.getItems().addAll(items.values());
        tabs.widthProperty().addListener(width -> foldTabs());
        exportMenu = new FigureExportMenu(
                menu,
                shell,
                view::figure,
                () -> context(session, session.playback().charted()));
        choose(null);
    }

    void choose(@Nullable Plot chosen) {
        live.choose(chosen);
        foldTabs();
        session.announce();
    }

    void choose(Plot chosen, @Nullable Owner about, UnaryOperator<Chart> newDecoration) {
        live.focus(about, newDecoration);
        choose(chosen);
    }

    /** Keeps the tabs on one line, by moving those that do not fit into the menu. */
    private void foldTabs() {
        Plot plot = live.plot();
        marked = plot;
        buttons.forEach((each, tab) -> tab.setSelected(each == plot));
        double zoom = shell.appearance().zoom();
        double room = tabs.getWidth() == 0 ? Double.POSITIVE_INFINITY : tabs.getWidth() - ROOM_FOR_MORE * zoom;
        for (Map.Entry<Plot, ToggleButton> tab : buttons.entrySet()) {
            room -= tab.getValue().prefWidth(-1) + tabs.getHgap();
            Nodes.show(tab.getValue(), guided ? tab.getKey() == plot : room >= 0);
        }
        more.setText(hasTab(plot) ? "More" : plot.title());
        Nodes.state(more, "selected", !hasTab(plot));
        Nodes.show(more, !guided || !hasTab(plot));
        fillMenu();
    }

    private boolean hasTab(Plot each) {
        return buttons.containsKey(each) && buttons.get(each).isVisible();
    }

    private void fillMenu() {
        items.forEach((each, item) -> item.setVisible(!hasTab(each) && each.isOffered(session.simulated())));
    }

    private void chooseNext() {
        List<Plot> offered = live.offered();
        choose(offered.get((offered.indexOf(live.plot()) + 1) % offered.size()));
    }

    /** Shows only this chart, with a lesson's marks. If {@code free}, clicking it moves the playhead. */
    void guide(Plot only, @Nullable Owner about, UnaryOperator<Chart> newDecoration, boolean free) {
        live.focus(about, newDecoration);
        seekable = free;
        guided = true;
        more.getItems().clear();
        Nodes.state(root, "guided", true);
        Nodes.show(menu, false);
        choose(only);
    }

    Plot plot() {
        return live.plot();
    }

    List<Action> actions() {
        return Stream.concat(Stream.of(Action.of("Next chart", this::chooseNext, "C")), exportMenu.actions().stream())
                .toList();
    }

    /** Returns a caption that lets an exported picture stand alone. */
    static String context(Session session, Frame frame) {
        String difference = Differences.between(session.document().original(), frame.scenario());
        return frame.scenario().name() + (difference.isEmpty() ? "" : " (" + difference + ")") + ". "
                + (frame.ended() ? Verdicts.sentence(frame.summary()) : "Up to " + Words.clock(frame.now()) + ".");
    }

    void movePlayhead() {
        view.setPlayhead(Time.seconds(session.frame().now()));
    }

    /** Redraws the chart if anything has changed, and returns whether its axis is still shrinking. */
    boolean refresh(long wallClock) {
        fillMenu();
        if (!guided) {
            live.dropChoiceIfNotOffered();
        }
        if (live.plot() != marked) {
            foldTabs();
        }
        live.next(wallClock, shell.appearance().reducedMotion()).ifPresent(view::show);
        return live.isFalling();
    }
}
