package retrystorm.experiment.figure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.Variant;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.ChartPainter;
import retrystorm.picture.chart.LegendEntry;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.TextTable;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.ValueTable;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Differences;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Demand;

/**
 * Finished runs side by side on the same axes, above a table of their scorecards.
 *
 * @param charts one for each run, all on the same scale
 */
public record Comparison(String title, List<String> labels, List<Chart> charts, TextTable scorecards)
        implements Figure {
    private static final double HEADING = 24;
    private static final double LINE = 19;

    /** Charts that would be narrower than this are stacked. */
    private static final double MIN_CHART_WIDTH = 400;

    /** With more charts than this, they share one legend. */
    private static final int MAX_LABELLED = 3;

    public Comparison(List<String> labels, List<FinishedRun> runs, Plot plot, @Nullable Owner about) {
        this(
                plot.title() + ": " + runs.get(0).scenario().name(),
                labels,
                chartsOf(runs, plot, about),
                scorecardsOf(labels, runs));
    }

    public static Batch<FinishedRun> start(List<Variant> variants, Background background) {
        return Batch.of(
                background,
                variants.size(),
                (index, runner) ->
                        FinishedRun.of(runner.finish(variants.get(index).scenario())));
    }

    /** Says how each variant differs from the first, and whether they all get the same arrivals. */
    public static String differences(List<Variant> variants) {
        Scenario first = variants.get(0).scenario();
        List<String> parts = new ArrayList<>();
        for (int i = 1; i < variants.size(); i++) {
            parts.add(letter(i) + " "
                    + againstFirst(ordinary(first), ordinary(variants.get(i).scenario())));
        }
        if (variants.stream()
                .flatMap(variant -> variant.scenario().settings().values().stream())
                .anyMatch(ClientParameters::closedLoop)) {
            parts.add("These clients wait their turn, so their arrivals depend on the answers and cannot be shared.");
        } else {
            Stream<List<Object>> traffic = variants.stream().map(variant -> arrivals(variant.scenario()));
            String same = ClientKind.of(first).reword("The same users arrive at the same moments.");
            parts.add(traffic.distinct().count() == 1 ? same : "Their traffic differs too.");
        }
        return String.join(" ", parts);
    }

    private static String againstFirst(Scenario first, Scenario other) {
        String length =
                first.duration() == other.duration() ? "" : "a length of " + Words.span(Time.seconds(other.duration()));
        String difference = Words.joinNonEmpty(", ", Differences.between(first, other), length);
        if (!difference.isEmpty()) {
            return "differs from A by: " + difference + ".";
        }
        // Parts that are listed in another order are not described, but can change a run.
        return first.agreesBefore(other, Time.NEVER) ? "is the same as A." : "differs from A.";
    }

    /** A live change that is missing is usually not mentioned, but in a comparison that may be the whole difference. */
    private static Scenario ordinary(Scenario scenario) {
        return scenario.withEvents(
                scenario.events().stream().map(Event::asOrdinary).toList());
    }

    public static String letter(int index) {
        return Character.toString('A' + index);
    }

    private static List<Chart> chartsOf(List<FinishedRun> runs, Plot plot, @Nullable Owner about) {
        FinishedRun worst = Collections.min(
                runs, Comparator.comparing(run -> run.summary().verdict().isHealthy()));
        Owner subject = plot.subject(worst.summary(), about);
        List<Chart> charts = runs.stream()
                .map(run -> run.chart(plot, plot.subject(run.scenario(), subject)))
                .toList();
        double top = charts.stream().mapToDouble(Chart::top).max().orElseThrow();
        double anchor = charts.stream().mapToDouble(Chart::anchor).max().orElseThrow();
        TimeAxis time = Collections.max(
                        charts, Comparator.comparingDouble(chart -> chart.time().end()))
                .time();
        return charts.stream()
                .map(chart -> new Chart(
                        chart.title(), chart.caption(), time, chart.series(), chart.marks(), anchor, top, Double.NaN))
                .toList();
    }

    /** @param figures in place of the scores: a row of headings, and then a row for each run */
    public Comparison showing(List<List<String>> figures) {
        List<List<String>> rows = IntStream.range(0, figures.size())
                .mapToObj(i -> Stream.concat(
                                Stream.of(
                                        i == 0 ? "Run" : labels.get(i - 1),
                                        scorecards.rows().get(i).get(1)),
                                figures.get(i).stream())
                        .toList())
                .toList();
        return new Comparison(title, labels, charts, new TextTable(scorecards.title(), rows, scorecards.inks()));
    }

    private static TextTable scorecardsOf(List<String> labels, List<FinishedRun> runs) {
        Scenario first = runs.get(0).scenario();
        List<Score> shown = Score.of(first);
        // With no steady traffic, a run is one batch of work, so a column shows how many attempts that took.
        boolean oneBatch =
                runs.stream().allMatch(run -> Demand.estimated(run.scenario()).total() == 0);
        List<String> headings = new ArrayList<>(List.of("Over the whole run", "Verdict"));
        if (oneBatch) {
            headings.add("Attempts");
        }
        shown.forEach(score -> headings.add(ClientKind.of(first).reword(score.label())));
        List<List<String>> rows = new ArrayList<>(List.of(headings));
        List<ColorRole> colorRoles = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            Summary summary = runs.get(i).summary();
            String verdict = summary.verdict().label() + (summary.hitSizeLimit() ? " (too big)" : "");
            List<String> row = new ArrayList<>(List.of(labels.get(i), verdict));
            if (oneBatch) {
                row.add(Words.count(summary.totals().sum(Metric.ATTEMPTS)));
            }
            shown.forEach(score -> row.add(score.show(summary)));
            rows.add(row);
            colorRoles.add(MapPainter.colorRole(summary.verdict()));
        }
        return new TextTable("Scorecards", rows, colorRoles);
    }

    @Override
    public String caption() {
        return String.join(" against ", labels);
    }

    @Override
    public String description() {
        List<List<String>> scores = scorecards().rows();
        return IntStream.range(0, charts.size())
                .mapToObj(i -> heading(i) + ": " + scores.get(i + 1).get(1) + ". "
                        + charts.get(i).description())
                .collect(Collectors.joining(" "));
    }

    @Override
    public ValueTable values() {
        return together().values();
    }

    @Override
    public void paint(Pen pen, Box area) {
        double table = scorecards.height(pen);

        boolean labelled = charts.size() <= (pen.isPresenting() ? 2 : MAX_LABELLED);
        Box chartArea = area.withoutTop(labelled ? 0 : LegendEntry.paintRows(pen, area, charts) + 8)
                .withoutFoot(table + 8);
        int columns = (int)
                Math.max(1, Math.min(charts.size(), labelled ? chartArea.width() / MIN_CHART_WIDTH : MAX_LABELLED));
        columns = charts.size() % columns == 0 ? columns : labelled ? 1 : 2;
        int rows = (charts.size() + columns - 1) / columns;
        double width = chartArea.width() / columns;
        FontStyle font = pen.isPresenting() && !labelled ? FontStyle.STRONG : FontStyle.TITLE;
        List<List<String>> headings = IntStream.range(0, charts.size())
                .mapToObj(i -> rows == 1 ? pen.wrap(heading(i), width - 8, font) : List.of(heading(i)))
                .toList();
        double heading =
                HEADING + LINE * (headings.stream().mapToInt(List::size).max().orElse(1) - 1);
        for (int i = 0; i < charts.size(); i++) {
            Box column = chartArea
                    .row(i / columns, rows, 2)
                    .withoutLeft(i % columns * width)
                    .left(width - 8);
            for (int line = 0; line < headings.get(i).size(); line++) {
                Box row = column.withoutTop(line * LINE).top(HEADING);
                pen.label(row, font, ColorRole.TEXT, headings.get(i).get(line));
            }

            Box place = column.withoutTop(labelled ? heading - 4 : heading + 4);
            ToDoubleFunction<Chart> plotWidth = chart ->
                    new ChartPainter(chart, pen, place, labelled).plot().width();
            // Labels differ in length, so each chart is narrowed until all the time axes are equally long.
            double surplus = plotWidth.applyAsDouble(charts.get(i))
                    - charts.stream().mapToDouble(plotWidth).min().orElseThrow();
            new ChartPainter(charts.get(i), pen, place.left(place.width() - surplus), labelled).paint();
        }
        scorecards.paint(pen, area.foot(table));
    }

    @Override
    public List<List<Object>> table() {
        return together().table();
    }

    /** Returns one chart with the series of every run. */
    private Chart together() {
        List<Series> all = IntStream.range(0, charts.size())
                .boxed()
                .flatMap(i -> charts.get(i).series().stream()
                        .map(one -> one.as(
                                heading(i) + ": " + one.label(),
                                one.ink(),
                                one.style() == Series.Style.STACKED ? Series.Style.LINE : one.style())))
                .toList();
        return Chart.of("", charts.get(0).caption(), charts.get(0).time(), all, List.of(), 0);
    }

    public String heading(int index) {
        return labels.get(index);
    }

    /** Returns everything that decides which operations arrive when. */
    private static List<Object> arrivals(Scenario scenario) {
        List<Object> inputs = new ArrayList<>(List.of(scenario.seed()));
        for (Owner group : scenario.owners(Scope.CLIENTS)) {
            Settings own = scenario.settings(group);
            inputs.add(List.of(group, own.get(ClientParameters.RATE), own.get(ClientParameters.ARRIVALS)));
        }
        scenario.events().stream()
                .filter(event -> !event.bursts().isEmpty()
                        || event.sets().stream().anyMatch(set -> set.parameter().scope() == Scope.CLIENTS))
                .forEach(inputs::add);
        return inputs;
    }
}
