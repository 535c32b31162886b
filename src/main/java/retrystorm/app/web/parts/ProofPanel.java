package retrystorm.app.web.parts;

import java.util.List;
import java.util.stream.IntStream;
import retrystorm.app.showing.Commentary;
import retrystorm.app.showing.Proof;
import retrystorm.app.showing.SideBySide;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;

/** A dialog that plays a run beside the same run with its loop cut. */
final class ProofPanel implements AutoCloseable, SideBySide.View {
    private final SideBySide runs;
    private final List<StageCanvas> stages;
    private final List<FigureCanvas> charts;
    private final PageContext page;
    private final Tag play;

    ProofPanel(Proof proof, PageContext page) {
        this.page = page;
        List<String> labels = proof.variants().stream().map(Variant::label).toList();
        runs = new SideBySide(proof.variants(), page.background(), page::wake);
        runs.chart(proof.service());
        stages = runs.sessions().stream()
                .map(session -> new StageCanvas(session, page))
                .toList();
        charts = labels.stream()
                .map(unused -> new FigureCanvas("chart", page.preferences()))
                .toList();
        play = page.button("Pause", "plain", runs.leader().playback()::togglePlay);
        Tag columns = Tag.of("div.compared.proof");
        for (int i = 0; i < labels.size(); i++) {
            stages.get(i).pointAt(null);
            stages.get(i).root().set("id", null);
            columns.add(Tag.of(
                    "figure",
                    Tag.of("figcaption", labels.get(i)),
                    stages.get(i).card(),
                    Tag.of(
                            "section.card.chart-card",
                            charts.get(i).root(),
                            charts.get(i).values().named(labels.get(i)).root())));
        }
        // The dialog opens on its text, which a screen reader would otherwise pass over for the first stage.
        Tag text = Tag.of("p", proof.text()).set("tabindex", "-1").flag("autofocus", true);
        page.ask(
                "The test of this loop",
                List.of(text, columns.id("proof")),
                play,
                page.button("Play again", "plain", () -> runs.playFrom(proof.from())),
                page.choice("Close", "primary", () -> {}));
        runs.playFrom(proof.from());
    }

    boolean isOpen() {
        return page.isDialogOpen();
    }

    /** Returns whether it needs another frame. */
    boolean tick(long wallClock) {
        return runs.tick(wallClock, page.preferences().isStill(), this);
    }

    @Override
    public void drawStages() {
        stages.forEach(StageCanvas::repaint);
        stages.forEach(StageCanvas::refreshList);
        charts.forEach(
                chart -> chart.setPlayhead(Time.seconds(runs.leader().frame().now())));
        play.text(new Commentary(runs.leader()).playOrPause());
    }

    @Override
    public void moveDots() {
        stages.forEach(StageCanvas::moveDots);
    }

    @Override
    public void drawResults(Comparison finished) {
        IntStream.range(0, finished.charts().size())
                .forEach(i -> charts.get(i).show(finished.charts().get(i)));
    }

    @Override
    public void close() {
        runs.close();
    }
}
