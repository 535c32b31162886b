package retrystorm.app.desktop.sandbox;

import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Event;
import retrystorm.scenario.edit.Edits;

/** The markers of the scenario's events on the timeline. Each can be dragged, moved by key, opened and deleted. */
final class EventMarkers extends Pane {
    private static final int MAX_MARKERS = 200;

    private final Session session;
    private final Shell shell;
    private List<Event> shown = List.of();
    private long duration;
    private @Nullable Event toFocus;

    EventMarkers(Session session, Shell shell) {
        this.session = session;
        this.shell = shell;
        getStyleClass().add("markers");
    }

    void refresh() {
        List<Event> events = session.scenario().events().stream()
                .filter(event -> !event.live())
                .limit(MAX_MARKERS)
                .toList();
        if (!events.equals(shown) || duration != session.scenario().duration()) {
            shown = events;
            duration = session.scenario().duration();
            getChildren().setAll(events.stream().map(this::marker).toList());
            if (toFocus != null && events.contains(toFocus)) {
                getChildren().get(events.indexOf(toFocus)).requestFocus();
            }
            toFocus = null;
        }
    }

    /** Markers that would overlap are placed side by side. */
    @Override
    protected void layoutChildren() {
        double nextX = 0;
        for (int i = 0; i < shown.size(); i++) {
            Node marker = getChildren().get(i);
            double width = marker.prefWidth(-1);
            double x = Math.min(
                    getWidth() - width,
                    Math.max(
                            nextX,
                            snappedLeftInset() + trackWidth() * shown.get(i).at() / duration - width / 2));
            marker.resizeRelocate(snapPositionX(x), 0, width, getHeight());
            nextX = x + width;
        }
    }

    private double trackWidth() {
        return getWidth() - snappedLeftInset() - snappedRightInset();
    }

    private Button marker(Event event) {
        Button marker =
                Nodes.styled(new Button(), "marker", Spelling.fold(event.kind().name()));
        String words = Captions.of(event) + " at " + Words.clock(event.at());
        marker.setAccessibleText(words);
        Nodes.explain(marker, words + ". Drag it to move it; click to change or delete it.");
        marker.setOnAction(unused -> {
            if (marker.getTranslateX() == 0 && stillExists(event)) {
                new EventEditor(session, shell, event).open();
            }
        });
        marker.setOnMousePressed(press -> marker.setOnMouseDragged(drag -> {
            double dragged = drag.getSceneX() - press.getSceneX();
            if (Math.abs(dragged) > 3 || marker.getTranslateX() != 0) {
                marker.disarm();
                marker.setTranslateX(Math.max(
                                -marker.getLayoutX(),
                                Math.min(getWidth() - marker.getLayoutX() - marker.getWidth(), dragged))
                        + 0.01);
            }
        }));
        marker.setOnMouseReleased(release -> {
            if (marker.getTranslateX() != 0) {
                long resolution = duration > 20 * Time.SECOND ? Time.SECOND : Edits.TICK;
                move(
                        event,
                        Math.round((event.at() + marker.getTranslateX() / trackWidth() * duration) / resolution)
                                * resolution);
                Platform.runLater(() -> marker.setTranslateX(0));
            }
        });
        marker.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            switch (key.getCode()) {
                case LEFT -> move(event, event.at() - Time.SECOND);
                case RIGHT -> move(event, event.at() + Time.SECOND);
                case DELETE, BACK_SPACE ->
                    shell.attempt(() -> session.edit(Edits.withoutEvent(session.scenario(), event)));
                default -> {
                    return;
                }
            }
            key.consume();
        });
        return marker;
    }

    private void move(Event event, long time) {
        Event moved = event.movedTo(Math.max(0, Math.min(duration, time)));
        if (!moved.equals(event) && stillExists(event)) {
            toFocus = moved;
            shell.attempt(() ->
                    session.edit(Edits.withoutEvent(session.scenario(), event).withEvent(moved)));
        }
    }

    /** A marker outlives its event until the next frame. */
    private boolean stillExists(Event event) {
        return session.scenario().events().contains(event);
    }
}
