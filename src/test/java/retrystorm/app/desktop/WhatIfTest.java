package retrystorm.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import javafx.geometry.Bounds;
import javafx.scene.control.CheckBox;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.app.cli.Commands;
import retrystorm.app.desktop.canvas.FigureView;
import retrystorm.experiment.figure.Waterfall;
import retrystorm.files.disk.BuiltIn;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.Palette;
import retrystorm.run.Run;
import retrystorm.run.Summary;
import retrystorm.verdict.Verdict;

class WhatIfTest extends WindowFixture {
    private Figure figure(String id) {
        return fx(() -> lookup(id).queryAs(FigureView.class).figure().orElseThrow());
    }

    @Test
    void rewindingShowsThePastAndPlayingOnGivesTheSameDigits() {
        jumpTo(30);
        click("#cap-switch");
        jumpTo(90);
        Summary first = session.frame().summary();

        slide("#scrubber", 0.25);
        assertThat(text("#banner")).contains("Retry storm");
        assertThat(lookup("#cap-switch").queryAs(CheckBox.class).isSelected()).isFalse();

        jumpTo(90);
        assertThat(session.frame().summary()).isEqualTo(first);
    }

    @Test
    void fromTheStartRedrawsTheWholeRunAndLeavesAGhost() {
        jumpTo(5);
        click("#fromStart");
        assertThat(text("#banner")).contains("The whole run ends stuck");

        slide("#cap-slider", 0.35);
        assertThat(text("#banner")).contains("The whole run ends recovered", "Before: stuck");
        assertThat(((Chart) figure("#chart")).series())
                .filteredOn(one -> one.style() == Series.Style.GHOST)
                .singleElement()
                .satisfies(ghost -> assertThat(ghost.label()).contains("No cap", "stuck"));
        assertThat(session.frame().now()).isEqualTo(Cases.seconds(5));

        keys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(session.scenario()).as("one drag is one step").isEqualTo(BuiltIn.opening());
    }

    @Test
    void threeVariantsShareTheirAxesAndPlayhead() {
        keys(KeyCode.V);
        click("Add a third");
        choose("#variant-2", "With a cap of 3");
        keys(KeyCode.END);

        assertThat(text("#differences"))
                .contains("B differs from A by: Backoff on, Jitter on", "C differs from A by: Cap of 3", "same users");
        assertThat(figure("#scorecards").table())
                .extracting(row -> row.get(1))
                .containsExactly("Verdict", "Stuck", "Recovered", "Recovered");
        assertThat(fx(() -> lookup(".variant-column .figure").queryAllAs(FigureView.class).stream()
                        .map(view -> ((Chart) view.figure().orElseThrow()).top())
                        .distinct()
                        .count()))
                .isOne();
        assertNothingIsClipped("comparing");

        click("← Back");
        open(BuiltIn.example("closed"));
        keys(KeyCode.V);
        assertThat(text("#differences")).contains("cannot be shared");
    }

    @Test
    void anOperationIsFollowedByKindOrByItsDot() {
        open(BuiltIn.example("layers"));
        keys(KeyCode.F);
        click("A failed one");
        assertThat(text("#answer")).contains("Failed after", "363 attempts", "no attempts left");
        click("Look closer, 18 attempts at a time");
        click("Later");
        assertThat(((Waterfall) figure("#figure")).first()).isEqualTo(18);

        keys(KeyCode.ESCAPE);
        open(BuiltIn.opening());
        jumpTo(80);
        Bounds stage = fx(() ->
                lookup("#stage").query().localToScreen(lookup("#stage").query().getLayoutBounds()));
        clickOn(stage.getMinX() + 0.4 * stage.getWidth(), stage.getMinY() + 0.25 * stage.getHeight());
        settle();
        assertThat(text("#answer")).contains("Still waiting after");
    }

    @Test
    void luckIsCountedOverTwentySeeds() {
        open(Cases.example("glitch", "rate=34/s"));
        long stuck = LongStream.rangeClosed(1, 20)
                .filter(seed -> Run.of(session.scenario().withSeed(seed)).verdict() == Verdict.STUCK)
                .count();
        keys(KeyCode.L);

        assertThat(stuck).isBetween(1L, 19L);
        assertThat(text("#answer")).containsIgnoringCase("stuck in " + stuck).contains("of 20", "Luck matters");
        assertThat(((Chart) figure("#figure")).series())
                .extracting(Series::style)
                .contains(Series.Style.BAND);
    }

    @Tag("full")
    @Test
    void theMapFindsTheEdgeIsTakenAwayAndPlaysACell() throws IOException {
        open(BuiltIn.example("glitch"));
        keys(KeyCode.G);
        // Three attempts each fill a capacity of 100/s at 33/s.
        assertThat(text("#answer"))
                .containsPattern("that recovers on every seed is 3[2-4][.\\d]*/s")
                .contains("past the tipping point");
        click("Look closer at the edge");
        assertThat(figure("#figure").table()).hasSize(1 + 16 * 3);
        assertThat(text("#answer")).containsPattern("that recovers on every seed is 3[2-4]");

        chosenFile = folder.resolve("map.png");
        choose("#export-figure", "Save as PNG");
        await(() -> Files.exists(chosenFile));
        BufferedImage slide = ImageIO.read(chosenFile.toFile());
        assertThat(List.of(slide.getWidth(), slide.getHeight())).containsExactly(1920, 1080);
        choose("#export-figure", "Copy");
        await(() -> Clipboard.getSystemClipboard().hasImage());

        enter("#vary-values", "20/s, 90/s");
        choose("#and-parameter", "Timeouts", "Attempts");
        Bounds map = fx(() -> lookup("#figure")
                .query()
                .localToScreen(lookup("#figure").query().getLayoutBounds()));
        clickOn(map.getMaxX() - 100, map.getMaxY() - 90);
        settle();
        assertThat(session.scenario().withSeed(1)).isEqualTo(Cases.example("glitch", "rate=90/s", "retry.attempts=1"));
    }

    @Test
    void aStretchOfTheAnimationBecomesAGif() throws IOException {
        Path gif = folder.resolve("storm.gif");
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Commands.execute(
                Desktop::new,
                nowhere,
                nowhere,
                "screenshot",
                "lessons/scenarios/restart.yaml",
                "--at",
                "20s",
                "--to",
                "20.3s",
                "--size",
                "800x600",
                "--out",
                gif.toString());

        javax.imageio.ImageReader reader =
                ImageIO.getImageReadersByFormatName("gif").next();
        reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(Files.readAllBytes(gif))));
        assertThat(reader.getNumImages(true)).isEqualTo(4);
        assertThat(reader.read(0).getRGB(400, 1) & 0xFFFFFF)
                .as("the top bar's colour")
                .isEqualTo(Palette.LIGHT.fill(ColorRole.PANEL) & 0xFFFFFF);
        assertThat(Arrays.stream(reader.read(1).getRGB(0, 0, 800, 600, null, 0, 800))
                        .filter(pixel -> pixel >>> 24 != 0)
                        .count())
                .as("pixels that moved")
                .isBetween(1000L, 100_000L);
    }
}
