package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.app.desktop.runview.StageView;
import retrystorm.param.Scope;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

class RealSettingsTest extends WindowFixture {
    private static final String SETTINGS = """
            password: hunter2
            resilience4j.retry.instances:
              stock: {maxAttempts: 4, waitDuration: 70ms}
              billing: {maxAttempts: 2}
            """;

    @Test
    void aFileDroppedOnALinkIsOneChangeThatCanBeUndone() throws IOException {
        Scenario before = fx(session::scenario);
        Owner link = before.owners(Scope.CALLS).get(0);

        dropOn(link, Files.writeString(folder.resolve("other.yml"), "password: hunter2"));
        assertThat(text("#notice")).contains("has no retry settings");

        dropOn(link, Files.writeString(folder.resolve("application.yml"), SETTINGS));
        assertThat(shownText()).contains("4 attempts, waiting 70 ms").doesNotContain("hunter2");
        act(() -> lookup("#config-name").queryComboBox().getSelectionModel().select(1));
        click("Use them");
        assertThat(fx(session::scenario).settings(link).get(CallParameters.ATTEMPTS))
                .isEqualTo(2);

        click("Undo");
        assertThat(fx(session::scenario)).isEqualTo(before);
    }

    @Test
    @Tag("full")
    void theIncidentFormKeepsOnlyTheValues() throws IOException {
        chosenFile = Files.writeString(folder.resolve("application.yml"), SETTINGS);
        click("Post-mortems");
        click("Your post-mortem");
        click("#step-3");
        click("#check");
        click("More questions");
        click("Add retry settings…");
        click("Use them");
        click("← Back");
        click("Your post-mortem");
        click("#step-3");
        assertThat(text("#retry-settings")).contains("4 attempts, waiting 70 ms");

        chosenFile = folder.resolve("ours.yaml");
        click("Save…");
        assertThat(Files.readString(chosenFile))
                .contains("attempts: 4")
                .doesNotContain("hunter2", "application", "stock");
    }

    private void dropOn(Owner link, Path file) {
        settle();
        act(() -> {
            StageView view = lookup((Node node) -> node instanceof StageView).query();
            Bounds place = view.localToScene(view.boundsOf(link).orElseThrow());
            Dragboard board =
                    DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
            board.setContent(Map.of(DataFormat.FILES, List.of(file.toFile())));
            Event.fireEvent(
                    view,
                    new DragEvent(
                            DragEvent.DRAG_DROPPED,
                            board,
                            place.getCenterX(),
                            place.getCenterY(),
                            0,
                            0,
                            TransferMode.COPY,
                            null,
                            null,
                            null));
        });
    }
}
