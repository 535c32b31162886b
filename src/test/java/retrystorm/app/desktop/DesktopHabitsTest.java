package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.desktop.shell.Appearance;
import retrystorm.app.editing.Session;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.DiskStore;
import retrystorm.files.disk.ScenarioFiles;
import retrystorm.format.ScenarioWriter;
import retrystorm.picture.draw.Palette;
import retrystorm.scenario.Address;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

class DesktopHabitsTest extends WindowFixture {
    private static final String GLITCH = ScenarioWriter.write(BuiltIn.example("glitch"));

    private void drop(String text) throws IOException {
        chosenFile = Files.writeString(folder.resolve("mine.yaml"), text);
        act(() -> new DroppedFileOpener(window).open(chosenFile));
        jumpTo(5);
    }

    @Test
    void unsavedWorkIsAskedAboutBeforeAnotherScenarioAndBeforeQuitting() {
        click("#cap-switch");
        choose("#scenarios", "Layers", "Charged twice");
        click("Cancel");
        assertThat(session.scenario().name()).isEqualTo("A two-second restart");

        AtomicBoolean quit = new AtomicBoolean();
        chosenFile = folder.resolve("kept.yaml");
        act(() -> window.unlessWorkIsLost(() -> quit.set(true)));
        assertThat(quit).isFalse();
        click("Save");
        assertThat(quit).isTrue();
        assertThat(ScenarioFiles.open(chosenFile).events()).hasSize(3);
    }

    @Test
    void anOpenFileReloadsKeepsUnsavedWorkInUndoAndIsRecent() throws IOException {
        drop(GLITCH);
        click("#breaker-switch");
        Scenario mine = session.scenario();

        Files.writeString(chosenFile, GLITCH.replace("70/s", "125/s"));
        await(() -> session.scenario().equals(Cases.example("glitch", "rate=125/s")));
        click("Undo");

        assertThat(session.scenario()).isEqualTo(mine);
        assertThat(new DiskStore(folder.resolve("home")).get("recent")).contains(chosenFile.toString());
    }

    @Test
    void savingOverCommentsSavesACopy() throws IOException {
        drop(GLITCH.replace("workers: 10", "workers: 10 # measured in May"));
        click("#breaker-switch");
        keys(KeyCode.SHORTCUT, KeyCode.S);

        assertThat(chosenFile).content().contains("# measured in May").doesNotContain("breaker.enabled");
        assertThat(folder.resolve("mine-2.yaml")).content().contains("breaker.enabled");
        assertThat(text("#notice")).contains("has comments");
    }

    @Test
    void aDroppedFileOpensWhereItBelongs() throws IOException {
        drop("incident: The Tuesday outage");
        assertThat(shownText()).contains("The Tuesday outage", "Where did the time go?");

        act(() -> new DroppedFileOpener(window).open(Path.of("lessons/challenges/3-payments")));
        assertThat(shownText()).contains("Hand in");
        act(() -> new DroppedFileOpener(window).open(Path.of("lessons/lectures/15-minutes.yaml")));
        assertThat(shownText()).contains("Present");
    }

    @Tag("full")
    @Test
    void aDroppedIncidentAsksBeforeItReplacesUnsavedWork() throws IOException {
        click("Post-mortems");
        click("Your post-mortem");
        click("#step-5");
        enter("#incident", "Mine");
        drop("incident: A colleague's");
        click("Cancel");
        assertThat(shownText()).contains("Mine").doesNotContain("colleague");

        drop("incident: A colleague's");
        chosenFile = folder.resolve("mine.yaml");
        click("Save it first");
        act(() -> window.attempt(() -> {}));
        click("#step-5");

        assertThat(chosenFile).content().contains("Mine");
        assertThat(shownText()).contains("A colleague's").doesNotContain("Mine");
    }

    @Test
    void changesThatCannotApplyFromTheStartCostASentence() {
        open(Cases.yaml("""
                duration: 60s
                clients: {users: {rate: 5/s, calls: {api: {}}}}
                services: {api: {workers: 5, time: 10ms}}
                events: [{at: 2s, for: 2s, set: {api.errors: 80%}}]
                """));
        jumpTo(10);
        act(() -> session.set(
                List.of(Address.everywhere(ServiceParameters.INVALID).to(0.5))));

        click("Replay");
        assertThat(text("#notice")).contains("cannot apply from the start");
        choose("#what-if", "Compare");
        assertThat(text("#notice")).contains("cannot apply from the start");
        click("From the start");
        assertThat(session.mode()).isEqualTo(Session.Mode.FROM_NOW);
    }

    @Test
    void undoingTheSwitchToPreventionGoesBackToRescue() {
        jumpTo(20);
        click("#cap-switch");
        click("From the start");

        click("Undo");

        assertThat(session.mode()).isEqualTo(Session.Mode.FROM_NOW);
    }

    @Test
    void themeZoomAndSizeAreRemembered() {
        Preferences first = new Preferences(new DiskStore(folder));
        act(() -> {
            Appearance appearance = first.appearance();
            appearance.setPalette(Palette.DARK);
            appearance.setZoom(1.5);
            first.keepSize(stage);
        });

        Preferences later = new Preferences(new DiskStore(folder));
        assertThat(later.appearance())
                .extracting(Appearance::palette, Appearance::zoom)
                .containsExactly(Palette.DARK, 1.5);
        assertThat(later.size(new Rectangle2D(0, 0, 3840, 2160))).isEqualTo(new Dimension2D(1280, 720));
        assertThat(later.size(new Rectangle2D(0, 0, 1024, 768))).isEqualTo(new Dimension2D(1016, 720));
    }

    @Test
    void aRememberedSizeThatIsTooSmallEitherWayGivesWayToMostOfTheScreen() {
        DiskStore store = new DiskStore(folder);
        store.put("width", 640);
        store.put("height", 455);

        assertThat(new Preferences(store).size(new Rectangle2D(0, 0, 1920, 1080)))
                .isEqualTo(new Dimension2D(1632, 918));
    }
}
