package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.event.Event;
import javafx.scene.control.TextField;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import org.junit.jupiter.api.Test;

class IncidentGraphTest extends WindowFixture {
    private static final String DAY = "Time,Failed\n10:00,1%\n10:01,80%\n10:02,1%\n";

    @Test
    void aDroppedGraphIsShownAndKeptAndWhatIsNoGraphIsRefused() throws IOException {
        click("Post-mortems");
        click("Our incident");
        Map.of(
                        file("dashboard.json", "{\"panels\": []}"),
                                "dashboard.json has no graph in it: no values over time",
                        file("long.csv", "Time,web\n" + "15:38,1\n".repeat(200_100)), "200,000 rows",
                        file("large.csv", " ".repeat(21 << 20)), "20 MB")
                .forEach((file, message) -> {
                    drop(file);
                    assertThat(text("#notice")).contains(message);
                    assertThat(text("#graphCards")).isEmpty();
                });

        Path day = file("day.csv", DAY);
        drop(day);
        choose("#graphCards .menu-button", "Failed requests");
        click("← Back");
        click("Our incident");
        assertThat(text("#graphCards")).contains("day.csv", "Failed requests");

        click("← Back");
        Files.delete(day);
        click("Our incident");
        click("Work it out");
        assertThat(text("#notice")).contains("day.csv could not be read");
    }

    @Test
    void aSavedIncidentOpensWithItsGraphAndCountsAsUnchanged() throws IOException {
        file("day.csv", DAY);
        chosenFile = file(
                "ours.yaml",
                "incident: Ours\ndate: 5 March\ngraphs: [{file: day.csv, errors: failed}]\n"
                        + "tried: [{what: restart, result: nothing, at: '14:05'}]\nhow-often: twice a year\nfix-costs: {cap: $900}");
        click("Post-mortems");
        click("Open a saved incident…");
        assertThat(text("#graphCards")).contains("Failed requests");
        click("← Back");
        assertThat(shownText()).contains("Real outages");

        click("Open a saved incident…");
        click("Costs…");
        click("Apply");
        chosenFile = folder.resolve("again.yaml");
        click("Save…");
        assertThat(chosenFile).content().contains("5 March", "14:05", "twice a year", "cap: 900", "$");
    }

    @Test
    void theFormShowsWhatAGraphAnswersAndALeavingSaveCopiesIt() throws IOException {
        file(
                "day.csv",
                IntStream.range(0, 60)
                        .mapToObj(i -> "2025-03-14 10:%02d,%s,12\n".formatted(i, i >= 20 && i < 45 ? "80%" : "1%"))
                        .collect(Collectors.joining("", "Time,Failed,Pods\n", "")));
        chosenFile = file("ours.yaml", "incident: Ours\ngraphs: [{file: day.csv, errors: Failed, servers: Pods}]");
        click("Post-mortems");
        click("Open a saved incident…");
        assertThat(lookup("#outage").queryAs(TextField.class).getPromptText()).isEqualTo("25 min, from your graph");
        assertThat(text("#servers")).contains("They stayed up, from your graph");
        choose("#servers", "They kept dying");
        assertThat(text("#fromGraphs")).contains("contradicts your answer");
        chosenFile = folder.resolve("elsewhere/ours.yaml");
        click("← Back");
        click("Save");
        assertThat(text("#servers")).as("a save that fails keeps the form").contains("They kept dying");
        Files.createDirectory(folder.resolve("elsewhere"));
        click("← Back");
        click("Save");
        assertThat(shownText()).contains("Real outages");
        assertThat(chosenFile).content().contains("kept-dying").doesNotContain("25");
        assertThat(folder.resolve("elsewhere/day.csv")).hasSameTextualContentAs(folder.resolve("day.csv"));
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** JavaFX has no public way to make a drag from outside the app. */
    private void drop(Path file) {
        act(() -> {
            Dragboard board =
                    DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
            board.setContent(Map.of(DataFormat.FILES, List.of(file.toFile())));
            Event.fireEvent(
                    lookup("#fault").query(),
                    new DragEvent(DragEvent.DRAG_DROPPED, board, 0, 0, 0, 0, TransferMode.COPY, null, null, null));
        });
    }
}
