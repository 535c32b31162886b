package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PostMortemTest extends WindowFixture {
    @Test
    void aManagerGoesFromTheExampleToABriefWithADroppedGraph() throws IOException {
        click("#to-post-mortem");
        click("#example");
        click("#next");
        act(() -> lookup("#began-menu").queryComboBox().getSelectionModel().select(1));
        click("#ended");
        write("15:35");
        enter("#fixed", "soon");
        assertThat(shownText()).contains("is not a time", "soon");
        enter("#fixed", "15:35");
        click("#next");
        act(() -> lookup("#reported-cause-menu")
                .queryComboBox()
                .getSelectionModel()
                .select(1));
        assertThat(text("#lead")).contains("took time to find and fix");

        Path graph = Files.writeString(folder.resolve("day.csv"), "Time,Failed\n10:00,1%\n10:01,80%\n10:02,1%\n");
        act(() -> new DroppedFileOpener(window).open(graph));
        act(() ->
                lookup("#graph-0-0-0-menu").queryComboBox().getSelectionModel().select(1));
        chosenFile = Files.createDirectory(folder.resolve("saved")).resolve("ours.yaml");
        click("#save");
        assertThat(chosenFile).content().contains("file: day.csv", "errors: Failed", "reported-cause: fault");
        assertThat(chosenFile.resolveSibling("day.csv")).hasSameTextualContentAs(graph);

        click("#next");
        click("#next");
        enter("#incident", "<i>Checkout</i>");
        chosenFile = folder.resolve("brief.html");
        click("#save-brief");
        await(() -> Files.exists(chosenFile));
        assertThat(chosenFile).content().contains("&lt;i&gt;Checkout", "1 h 30 min");
    }
}
