package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import retrystorm.files.disk.BuiltIn;
import retrystorm.format.ScenarioWriter;

class ExportsTest extends WindowFixture {
    @Test
    void anExportDoesNotReplaceTheOpenScenario() throws IOException {
        String text = ScenarioWriter.write(BuiltIn.example("glitch"));
        chosenFile = Files.writeString(folder.resolve("mine.txt"), text);
        act(() -> window.inSandbox(sandbox -> sandbox.open(chosenFile)));
        jumpTo(5);

        choose("#export-figure", "Save the data as CSV");

        await(() -> Looks.text(window.scene().getRoot()).contains("is one of the inputs"));
        assertThat(chosenFile).hasContent(text);
    }
}
