package retrystorm.app.desktop.runview;

import java.util.Optional;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.canvas.FigureExportMenu;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.LiveDiagram;
import retrystorm.app.showing.Proof;
import retrystorm.engine.Time;

/** The panel that shows the feedback loop, or a lesson's diagram in its place. */
final class RingPanel extends FxmlController {
    private static final long SPARKS_EVERY = 30 * Time.MILLISECOND;

    private final LiveDiagram diagram;
    private final RingView view;

    private long sparksMoved;

    @FXML
    private Label title;

    @FXML
    private Hyperlink proof;

    @FXML
    private MenuButton menu;

    /** {@code context} gives a caption that lets an exported picture stand alone. */
    RingPanel(Session session, Shell shell, Supplier<String> context) {
        super("ring");

        diagram = new LiveDiagram(session);
        view = new RingView(shell.appearance());
        VBox.setVgrow(view, Priority.ALWAYS);
        root.getChildren().add(view);
        new FigureExportMenu(menu, shell, view::figure, context);
        menu.setId("export-loop");
        proof.setText(Proof.BUTTON);
        proof.setOnAction(click -> Proof.of(session.frame()).ifPresent(test -> {
            session.playback().pause();
            shell.compare(test);
        }));
        view.setOnMouseClicked(click -> {
            if (proof.isVisible()) {
                proof.fire();
            }
        });
        Nodes.show(root, false);
    }

    void guide(boolean shown) {
        diagram.showLoop(shown);
        Nodes.show(menu, false);
        show(Optional.empty());
    }

    LiveDiagram diagram() {
        return diagram;
    }

    /** Redraws if anything has changed. */
    void refresh() {
        Optional<LiveDiagram.Shown> next = diagram.next();
        if (!next.map(LiveDiagram.Shown::figure).equals(view.figure())) {
            show(next);
        }
    }

    void moveSparks(long wallClock) {
        if (wallClock - sparksMoved > SPARKS_EVERY) {
            sparksMoved = wallClock;
            view.moveSparks(Time.seconds(wallClock));
        }
    }

    private void show(Optional<LiveDiagram.Shown> next) {
        boolean turning = next.filter(LiveDiagram.Shown::turning).isPresent();
        Nodes.show(root, next.isPresent());
        Nodes.state(root, "turning", turning);
        Nodes.show(proof, turning);
        title.setText(next.map(LiveDiagram.Shown::title).orElse(""));
        view.show(next.map(LiveDiagram.Shown::figure).orElse(null));
    }
}
