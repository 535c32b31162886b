package retrystorm.app.desktop.whatif;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.showing.MapStudy;
import retrystorm.experiment.figure.TippingMap;
import retrystorm.param.Words;
import retrystorm.picture.story.Captions;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Scenario;

/** Shows the tipping map, which finds where a scenario stops recovering by itself. */
final class MapScreen extends StudyScreen {
    private static final int MAX_CELLS_LISTED = 400;

    private final MapStudy study;
    private final Consumer<Scenario> play;
    private final AxisChooser across;
    private final Button closer = Nodes.button(MapStudy.LOOK_CLOSER, this::lookCloser);
    private final MenuButton cells = new MenuButton("Play…");
    private @Nullable TippingMap map;

    MapScreen(Scenario scenario, Shell shell, Consumer<Scenario> play) {
        super(MapStudy.TITLE, shell);
        this.play = play;
        study = new MapStudy(scenario, shell.background());
        across = new AxisChooser(study.axes().get(0), study.offers(), this::restart);
        AxisChooser up = new AxisChooser(study.axes().get(1), study.offers(), this::restart);
        controls().addAll(List.of(across.root(), up.root()));
        foot().addAll(List.of(
                closer,
                cells,
                Nodes.text("Each cell is the whole scenario, run from the start. Click one to play it.", "muted")));
        view().onPointClicked((area, point) -> Optional.ofNullable(map)
                .flatMap(shown -> shown.cellAt(area, point.getX(), point.getY()).map(shown::scenario))
                .ifPresent(play));
        restart();
    }

    private void restart() {
        shell.attempt(() -> {
            study.restart();
            if (!study.idleNote().isEmpty()) {
                shell.tell(study.idleNote());
            }
            TippingMap started = study.map();
            map = started;
            // This menu does the same as clicking a cell, for keyboard users.
            cells.getItems()
                    .setAll(IntStream.range(
                                    0,
                                    Math.min(MAX_CELLS_LISTED, started.sweep().cells()))
                            .mapToObj(cell -> Nodes.item(
                                    Words.join(", ", started.sweep().values(cell), Captions::of),
                                    () -> play.accept(started.scenario(cell))))
                            .toList());
            followBatch(study.batch(), this::draw);
        });
    }

    private void draw() {
        if (study.advance()) {
            followBatch(study.batch(), this::draw);
        }
        Sentence said = study.sentence();
        TippingMap shown = study.map();
        say(said, shown.exportCaption());
        view().show(shown);
        closer.setDisable(study.closerLook().isEmpty());
    }

    private void lookCloser() {
        study.closerLook().ifPresent(across::enter);
    }
}
