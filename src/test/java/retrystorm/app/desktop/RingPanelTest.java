package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.desktop.lessons.PlayerScreen;
import retrystorm.app.desktop.whatif.CompareScreen;
import retrystorm.files.disk.Material;

/** The ring beside the chart. */
class RingPanelTest extends WindowFixture {
    private boolean shows(String query) {
        return fx(() -> lookup(query).queryAll().stream().anyMatch(Looks::isShown));
    }

    private String ring() {
        return fx(() -> lookup("#ring").query().getAccessibleText());
    }

    @Test
    void itAppearsWithTheStormAndASwitchCutsIt() throws IOException {
        jumpTo(5);
        assertThat(shows("#loop")).isFalse();

        jumpTo(20);
        assertThat(ring()).startsWith("The retry loop. Active.");
        assertThat(shows("#sparks")).isTrue();
        act(() -> window.appearance().setReducedMotion(true));
        assertThat(shows("#sparks")).isFalse();
        chosenFile = folder.resolve("loop.csv");
        choose("#export-loop", "Save the data");
        await(() -> Files.exists(chosenFile));
        assertThat(Files.readString(chosenFile)).contains("Users retry", "Breaker: off");

        click("Circuit breaker");
        jumpTo(30);
        assertThat(ring()).contains("Loop cut by breaker");
        jumpTo(5);
        assertThat(ring()).contains("Not active");
        open(Cases.example("flaky"));
        assertThat(shows("#loop")).isFalse();
    }

    @Test
    void aClickPlaysTheRunBesideTheSameRunWithItsLoopCut() {
        jumpTo(20);
        clickOn("#ring");
        await(() -> window.screen() instanceof CompareScreen && window.screen().isSettled());

        assertThat(shownText())
                .contains("With retries off from 0:20, it recovers in", "A. With no change", "B. With retries off");
        assertThat(fx(() -> lookup("#scorecards").query().getAccessibleText())).isNotBlank();
    }

    @Test
    void everyChartStaysInReachBesideIt() {
        resize(1024, 768);
        jumpTo(20);
        assertNothingIsClipped("with the loop");

        choose("More", "Wasted work");
        assertThat(fx(() -> lookup("#chart").query().getAccessibleText())).startsWith("Wasted work");
        assertNothingIsClipped("with a folded chart");
    }

    @Test
    void aLessonHasItOnlyInAStepThatAsks() {
        act(() -> window.push(new PlayerScreen(Material.lecture("02-the-storm"), 2, false, window)));
        act(() -> ((PlayerScreen) window.screen()).lessonSession().finishPlaying());
        assertThat(shows("#loop")).isTrue();

        keys(KeyCode.PAGE_DOWN);
        settle();
        assertThat(shownText()).contains("The service is busy, but its work is wasted");
        assertThat(shows("#loop")).isFalse();
    }
}
