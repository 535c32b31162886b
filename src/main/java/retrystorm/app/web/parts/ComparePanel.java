package retrystorm.app.web.parts;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.ComparedVariants;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.showing.SideBySide;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;
import retrystorm.param.Choice;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;

/** Two or three variants of a scenario side by side, with one playhead and the same axes. */
public final class ComparePanel implements ExperimentPanel, SideBySide.View {
    /** The parts of an address that hold its own playhead and its chart. */
    public static final List<String> KEYS = List.of("compare-at", "compare-chart");

    private static final Choice<Plot> PLOTS = Choice.of(Plot.class);

    private final PageContext context;
    private final List<Column> columns = new ArrayList<>();
    private final Tag differences = Tag.of("p.differences").id("differences");
    private final Tag plots = Tag.of("select").id("compare-chart").label("Chart");
    private final Tag progress = Tag.of("progress").id("progress").label(SideBySide.WORKING);
    private final Tag working = Tag.of("div.working", Tag.of("span.help", SideBySide.WORKING), progress);
    private final Tag scores = Tag.of("div").id("scorecards");
    private final Tag grid = Tag.of("div.variants");
    private final Tag transport = Tag.of("div.contents");
    private final Tag add;
    private ComparedVariants chosen;
    private SideBySide runs;
    private PlayBar playBar;
    private boolean announced;

    /** Throws {@link retrystorm.param.BadInputException} for a link that it cannot follow. */
    public ComparePanel(List<Variant> offered, PageAddress link, PageContext context) {
        this.context = context;
        chosen = ComparedVariants.read(offered, link);
        List<Variant> variants = chosen.variants();
        long at = link.read(
                        KEYS.get(0),
                        text -> AddressChanges.moment(text, variants.get(0).scenario()))
                .orElse(-1L);
        Plot plot = link.read(KEYS.get(1), PLOTS::parse).orElse(Plot.LOAD);
        runs = new SideBySide(variants, context.background(), context::wake);
        runs.choose(runs.plots().contains(plot) ? plot : Plot.LOAD);
        add = context.button("Add a third", "plain", this::addThird).id("add-variant");
        plots.onChoice(index -> runs.choose(runs.plots().get(index)));
        for (int i = 0; i < ComparedVariants.MOST; i++) {
            columns.add(new Column(i));
            grid.add(columns.get(i).root);
        }
        playBar = layOut();
        if (at < 0) {
            runs.playFrom(0);
        } else {
            runs.leader().playback().seek(at);
        }
    }

    @Override
    public Tag tools() {
        return Tag.of("div.contents", differences, Tag.of("div.buttons", plots, add));
    }

    @Override
    public List<Tag> body() {
        return List.of(grid, Tag.of("div.card.results", working, scores), transport);
    }

    @Override
    public boolean tick(long wallClock) {
        boolean more = runs.tick(wallClock, context.preferences().isStill(), this);
        working.show(runs.comparison().isEmpty());
        progress.progress(OptionalDouble.of(runs.progress()));
        return more;
    }

    @Override
    public PageAddress link(boolean exact) {
        Session leader = runs.leader();
        return chosen.link()
                .withIf(
                        exact || !leader.player().isPlaying(),
                        KEYS.get(0),
                        Words.exact(leader.player().time()))
                .withIf(runs.plot() != Plot.LOAD, KEYS.get(1), PLOTS.print(runs.plot()));
    }

    @Override
    public List<Shortcut> keys() {
        return RunPanel.KEYS;
    }

    @Override
    public boolean press(String key) {
        return playBar.press(key);
    }

    @Override
    public void close() {
        runs.close();
    }

    @Override
    public void drawStages() {
        for (Column column : shown()) {
            column.stage.repaint();
            column.stage.refreshList();
            column.chart.setPlayhead(Time.seconds(runs.leader().frame().now()));
        }
        playBar.refresh();
    }

    @Override
    public void moveDots() {
        shown().forEach(column -> column.stage.moveDots());
    }

    @Override
    public void drawResults(Comparison finished) {
        List<Chart> charts = finished.charts();
        for (int i = 0; i < charts.size(); i++) {
            columns.get(i).chart.values().named(finished.heading(i));
            columns.get(i).chart.show(charts.get(i));
            columns.get(i).chartCard.flag("data-waiting", false);
        }
        scores.replaceChildren(ScoreTable.of(finished.scorecards()));
        if (!announced && runs.comparison().isPresent()) {
            announced = true;
            List<List<String>> rows = finished.scorecards().rows();
            context.announce(
                    Words.join(" ", rows.subList(1, rows.size()), row -> row.get(0) + ": " + row.get(1) + "."));
        }
    }

    private List<Column> shown() {
        return columns.subList(0, runs.variants().size());
    }

    private void addThird() {
        change(chosen.addingOne());
        columns.get(ComparedVariants.MOST - 1).choice.element().focus();
    }

    private void change(ComparedVariants changed) {
        chosen = changed;
        runs = runs.replacedBy(changed.variants());
        playBar = layOut();
    }

    /** The menus stay, so that the one in use keeps the focus. Returns the new play bar. */
    private PlayBar layOut() {
        announced = false;
        differences.text(Comparison.differences(runs.variants()));
        plots.options(runs.plots().stream().map(Plot::title).toList())
                .choose(runs.plots().indexOf(runs.plot()));
        add.show(!chosen.isFull());
        scores.replaceChildren(List.of());
        grid.flag("data-three", chosen.isFull());
        columns.forEach(column -> column.root.show(shown().contains(column)));
        shown().forEach(Column::show);
        PlayBar bar = new PlayBar(runs.leader(), () -> runs.playFrom(0), context);
        transport.replaceChildren(List.of(bar.root()));
        return bar;
    }

    /** One variant: its menu, its stage and its chart. */
    private final class Column {
        private final int index;
        private final Tag choice;
        private final Tag remove;
        private final Tag stageHolder = Tag.of("div.contents");
        private final FigureCanvas chart = new FigureCanvas("chart", context.preferences());
        private final Tag chartCard =
                Tag.of("div.chart-card", chart.root(), chart.values().root());
        private final Tag root;
        private StageCanvas stage = new StageCanvas(runs.leader(), context);

        Column(int index) {
            this.index = index;
            String letter = Comparison.letter(index);
            choice = Tag.of("select").id("variant-" + index).label("Variant " + letter);
            choice.onChoice(offer -> context.attempt(() -> {
                if (offer < chosen.offered().size()) {
                    change(chosen.choosing(index, offer));
                }
            }));
            Tag setting = context.button("Change…", "plain", this::askForSetting)
                    .id("change-variant-" + index)
                    .label("Change a setting of " + letter);
            remove = context.button("Remove", "plain", this::remove).label("Remove " + letter);
            chart.onTimeClicked(time -> runs.leader().playback().seek(time));
            root = Tag.of(
                    "section.card.variant",
                    Tag.of("div.row", Tag.of("h3", letter), choice, setting, remove.id("remove-variant-" + index)),
                    stageHolder,
                    chartCard);
        }

        void show() {
            ComparedVariants.Column own = chosen.columns().get(index);
            List<String> labels = new ArrayList<>();
            chosen.offered().forEach(variant -> labels.add(variant.label()));
            if (!own.settings().isEmpty()) {
                labels.add(runs.variants().get(index).label());
            }
            if (choice.element().querySelectorAll("option").getLength() != labels.size()
                    || !own.settings().isEmpty()) {
                choice.options(labels);
            }
            choice.choose(own.settings().isEmpty() ? own.offer() : labels.size() - 1);
            remove.show(chosen.isFull());
            stage = new StageCanvas(runs.sessions().get(index), context);
            stage.pointAt(null);
            stage.root().set("id", null);
            stageHolder.replaceChildren(List.of(stage.card()));
            // Its last chart was of another variant, or on another scale.
            chartCard.flag("data-waiting", true);
        }

        private void askForSetting() {
            new SettingDialog(runs.variants().get(index).scenario(), set -> change(chosen.setting(index, set)), context)
                    .open("Change a starting value of " + Comparison.letter(index));
        }

        private void remove() {
            change(chosen.without(index));
            add.element().focus();
        }
    }
}
