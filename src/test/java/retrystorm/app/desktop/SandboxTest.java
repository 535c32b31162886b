package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrystorm.Cases;
import retrystorm.app.cli.Commands;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.engine.Time;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.export.JsonReport;
import retrystorm.format.ScenarioWriter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.plot.EventMarks;
import retrystorm.picture.plot.Plot;
import retrystorm.policy.Backoff;
import retrystorm.scenario.Address;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Parts;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.edit.Edits;

class SandboxTest extends WindowFixture {
    private static final Owner SITE = Owner.call("users", "api");

    private Settings now(Owner owner) {
        return fx(() -> session.values()
                .at(new Address<>(owner, Parameters.of(owner.scope()).get(0)))
                .get(0));
    }

    @Test
    void theStormBreaksOutByItselfAndEachSwitchChangesTheEnding() {
        jumpTo(90);
        assertThat(text("#banner")).contains("Stuck", "never", "Replay", "Keep going");

        Map<String, String> endings = new LinkedHashMap<>();
        endings.put("#backoff-switch", "Recovering");
        endings.put("#backoff-switch #jitter-switch", "Recovered.*100%");
        endings.put("#jitter-switch", "Stuck");
        endings.put("#cap-switch", "Recovered.*Failed 4\\d\\d");
        endings.put("#breaker-switch", "Recovered.*Failed 6\\d\\d");
        endings.forEach((switches, ending) -> {
            open(BuiltIn.opening());
            List.of(switches.split(" ")).forEach(this::click);
            jumpTo(90);
            assertThat(text("#banner")).as(switches).containsPattern(ending);
        });
    }

    @Test
    void draggingASliderInTheStormRescuesItAndReplayPreventsIt() {
        jumpTo(30);
        slide("#cap-slider", 0.12);
        assertThat(text("#cap-value")).isEqualTo("2 attempts");
        assertThat(EventMarks.of(session.scenario())).contains(new Mark(30, 30, "Cap of 2", false));

        jumpTo(45);
        assertThat(text("#banner")).contains("Back to normal", "Cap of 2 at 0:30");

        click("See it from the start");
        assertThat(session.scenario()).isEqualTo(Cases.example("restart", "retry.attempts=2"));
        assertThat(session.playback().previousRun()).isPresent();
    }

    @Test
    void twoSwitchesInQuickSuccessionShareTheCredit() {
        jumpTo(19);
        click("#backoff-switch");
        jumpTo(22);
        click("#jitter-switch");

        jumpTo(28);

        assertThat(text("#banner")).contains("Backoff on at 0:19, Jitter on at 0:22: load");
    }

    @Test
    void aRunPlayedByHandAndSavedGivesTheSameDigitsOnTheCommandLine() {
        jumpTo(14.27);
        slide("#backoff-slider", 0.6);
        slide("#jitter-slider", 0.8);
        jumpTo(41);
        click("#break-stall");
        slide("#breaker-slider", 0.3);
        jumpTo(1000);
        chosenFile = folder.resolve("mine.yaml");
        keys(KeyCode.SHORTCUT, KeyCode.S);

        JsonObject fromFile = Cases.command("run", chosenFile, "--json").json().getAsJsonObject();
        fromFile.addProperty("wall_s", 0);
        assertThat(session.scenario().events()).hasSizeGreaterThanOrEqualTo(5);
        assertThat(fromFile.toString())
                .isEqualTo(JsonReport.of(session.frame().summary(), 0).toString());
        assertThat(text("#score-failed")).isEqualTo(Words.count(Cases.number(fromFile, "clients.users.failed")));
    }

    @Test
    void aMistakeInAFileIsNamedAndTheScenarioIsKept() throws IOException {
        chosenFile = Files.writeString(
                folder.resolve("bad.yaml"),
                ScenarioWriter.write(BuiltIn.example("glitch")).replace("timeout: 1s", "timeout: 500"));
        keys(KeyCode.SHORTCUT, KeyCode.O);

        assertThat(text("#notice")).containsPattern("bad.yaml, line \\d+: timeout: 500 has no unit");
        assertThat(session.scenario()).isEqualTo(BuiltIn.opening());
    }

    @Test
    void aTypedEntryIsCheckedAndCanBeReset() {
        click("Traffic and capacity");
        enter("#workers", "2.7");
        assertThat(text("#notice")).contains("Workers: 2.7 is not a whole number");

        enter("#rate", "55 /s");
        assertThat(now(Owner.clients("users")).get(ClientParameters.RATE)).isEqualTo(55);
        click("↺");
        assertThat(now(Owner.clients("users")).get(ClientParameters.RATE)).isEqualTo(40);
    }

    @Test
    void everyParameterHasAControlAndEveryChartDraws() {
        jumpTo(30);
        act(() -> lookup(".fold-heading").queryAllAs(ToggleButton.class).forEach(heading -> heading.setSelected(true)));
        assertThat(Parameters.all())
                .filteredOn(parameter -> !Parts.isOptional(parameter.topic()))
                .allSatisfy(parameter -> assertThat(text(".side-panel")).contains(parameter.label(), parameter.help()));
        assertNothingIsClipped("with everything unfolded");

        for (Plot plot : Stream.of(Plot.values())
                .filter(each -> each.isOffered(BuiltIn.opening()))
                .toList()) {
            assertThat(lookup("#chart")
                            .queryAs(FigureView.class)
                            .figure()
                            .orElseThrow()
                            .title())
                    .isEqualTo(plot.title());
            keys(KeyCode.C);
        }
        keys(KeyCode.T);
        assertThat(text("#sheet")).contains("first tries", "users served");
    }

    @Test
    void theAdvancedSettingsStayFoldedUntilOneIsInUse() {
        act(() -> lookup(".fold-heading").queryAllAs(ToggleButton.class).stream()
                .filter(heading -> !heading.getText().equals("Advanced"))
                .forEach(heading -> heading.setSelected(true)));
        assertThat(text(".side-panel")).contains("Advanced", "Breaker cooldown").doesNotContain("Late results count");

        choose("#presets", "Resilience4j");
        assertThat(lookup("#breaker-late-results").queryAs(CheckBox.class).isSelected())
                .isTrue();
    }

    @Test
    void switchesSayMixedAndActOnTheSelectedLinkAlone() {
        open(BuiltIn.example("upstream"));
        assertThat(text("#cap-value")).isEqualTo("mixed");

        Bounds bounds = fx(() ->
                lookup("#stage").query().localToScreen(lookup("#stage").query().getLayoutBounds()));
        clickOn(bounds.getMinX() + 0.66 * bounds.getWidth(), bounds.getMinY() + 20);
        settle();
        click("#breaker-switch");

        assertThat(now(Owner.call("shop", "suggestions")).get(BreakerParameters.ENABLED))
                .isTrue();
        assertThat(now(Owner.call("users", "shop")).get(BreakerParameters.ENABLED))
                .isFalse();
    }

    @Test
    void aControlWithNoEffectSaysWhy() {
        open(BuiltIn.example("glitch"));
        assertThat(shownText()).contains("there is no wait to spread");

        keys(KeyCode.DIGIT1);
        assertThat(shownText()).doesNotContain("there is no wait to spread");
        keys(KeyCode.DIGIT1);
        assertThat(now(SITE).get(CallParameters.BACKOFF)).isEqualTo(Backoff.NONE);
    }

    @Test
    void eventsAreAddedMovedAndDeletedAndAllOfItUndone() {
        jumpTo(50);
        click("#add-event");
        enter("#label", "Mine");
        assertThat(session.scenario().events().get(2))
                .extracting(Event::label, Event::at)
                .containsExactly("Mine", Cases.seconds(50));

        drag(lookup(".marker").nth(2).<Node>query()).dropBy(-60, 0);
        settle();
        assertThat(session.scenario().events().get(2).at()).isBetween(Cases.seconds(25), Cases.seconds(45));

        clickOn(lookup(".marker").nth(2).<Node>query());
        settle();
        click("Delete");
        assertThat(session.scenario().events()).hasSize(2);

        IntStream.range(0, 3).forEach(step -> click("Undo"));
        assertThat(session.scenario()).isEqualTo(BuiltIn.opening());
        click("Redo");
        assertThat(session.scenario().events()).hasSize(3);
    }

    @Test
    void aMarkerWhoseEventIsGoneMovesNothing() {
        Node marker = lookup(".marker").query();
        KeyEvent right = new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.RIGHT, false, false, false, false);
        interact(marker::requestFocus);
        // Both presses come before the next frame replaces the marker.
        interact(() -> IntStream.range(0, 2).forEach(press -> marker.fireEvent(right)));
        assertThat(session.scenario().events())
                .extracting(Event::at)
                .containsExactly(Cases.seconds(10), Cases.seconds(11));
    }

    @Test
    void aLayerIsAddedAndRemoved() {
        click("#edit");
        act(() -> session.select(Owner.service("api")));
        choose("#call", "A new service");
        enter("#part-name", "layer2");
        assertThat(session.frame().scenario().owners(Scope.CALLS)).contains(Owner.call("api", "layer2"));

        click("#delete");
        assertThat(session.scenario().owners()).isEqualTo(BuiltIn.opening().owners());

        act(() -> window.attempt(
                () -> session.set(List.of(new Address<>(Owner.service("layer2"), ServiceParameters.WORKERS).to(5.0)))));
        assertThat(text("#notice")).as("a control that outlived its layer").contains("layer2 is no longer");
        act(() -> session.select(Owner.service("layer2")));
        assertThat(session.selected()).isNull();
    }

    @Test
    void theKeyboardPlaysStepsAndListsItself() {
        keys(KeyCode.RIGHT);
        keys(KeyCode.UP);
        assertThat(session.frame().now()).isEqualTo(Edits.TICK);
        assertThat(session.player().speed()).isEqualTo(2);

        push(KeyCode.SPACE);
        await(() -> session.frame().now() > Edits.TICK);
        keys(KeyCode.SPACE);
        assertThat(session.player().isPlaying()).isFalse();

        keys(KeyCode.F1);
        assertThat(text("#sheet")).contains("Play or pause", "Zoom in");
    }

    @ParameterizedTest
    @CsvSource({"1024,768,0.75", "1024,768,1", "1024,768,2", "1280,720,1", "1280,720,1.5", "1920,1080,0"})
    void nothingIsClippedAtAnySizeOrZoom(int width, int height, double zoom) {
        resize(width, height);
        act(() -> window.appearance().setZoom(zoom));
        for (double at : new double[] {30, 90}) {
            jumpTo(at);
            assertNothingIsClipped("at " + at + " s");
        }
    }

    @Test
    void theScreenshotCommandDrawsTheWindow() throws IOException {
        Path png = folder.resolve("shot.png");
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        int status = Commands.execute(
                Desktop::new,
                nowhere,
                nowhere,
                "screenshot",
                "lessons/scenarios/restart.yaml",
                "--at",
                "30s",
                "--size",
                "1024x768",
                "--theme",
                "dark",
                "--out",
                png.toString());

        java.awt.image.BufferedImage image = javax.imageio.ImageIO.read(png.toFile());
        int[] pixels = image.getRGB(0, 0, 1024, 768, null, 0, 1024);
        assertThat(status).isZero();
        assertThat(image.getRGB(4, 400) & 0xFFFFFF).isEqualTo(Palette.DARK.fill(ColorRole.PAGE));
        assertThat(Arrays.stream(pixels)
                        .filter(pixel -> (pixel & 0xFFFFFF) == Palette.DARK.fill(ColorRole.RETRY))
                        .count())
                .as("retries on the stage")
                .isGreaterThan(2000);
    }

    @Test
    void anEndlessStormStopsInTheWindowToo() {
        open(Cases.example("glitch", "retry.attempts=unlimited", "duration=10h"));
        jumpTo(36_000);

        assertThat(text("#banner")).contains("outgrew the simulator");
    }

    @Test
    void aRunThatWouldTakeHoursShowsProgressAndCanBeStopped() {
        open(Cases.example("queueing", "rate=100000/s", "workers=2000", "duration=48h"));
        push(KeyCode.END);
        await(() -> Looks.text(window.scene().getRoot()).contains("Working."));

        clickOn("#play");
        settle();
        assertThat(session.frame().now()).isLessThan(Time.HOUR);
        assertThat(text("#play")).isEqualTo("Play");
    }
}
