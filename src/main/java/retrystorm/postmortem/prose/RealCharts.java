package retrystorm.postmortem.prose;

import java.util.List;
import java.util.stream.IntStream;
import retrystorm.param.Spelling;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;
import retrystorm.postmortem.graph.GraphReading;
import retrystorm.postmortem.graph.OutageSpan;
import retrystorm.postmortem.graph.RoleSeries;
import retrystorm.postmortem.graph.SeriesRole;
import retrystorm.postmortem.graph.TimeGrid;

/** Makes charts of the graphs that the user exported from their monitoring. */
public final class RealCharts {
    public static final String HEADING = "What your graph shows";

    private static final int MAX_POINTS = 240;

    private RealCharts() {}

    /** A chart for each role that has a series, the failures first. */
    public static List<Chart> of(GraphReading read) {
        return read.series().stream().map(series -> of(read, series)).toList();
    }

    /** Shows the outage with a margin, or the whole file if no outage was found. */
    static Chart of(GraphReading read, RoleSeries series) {
        TimeGrid all = read.grid();
        int first = read.span().map(span -> all.index(span.start())).orElse(0);
        int last = read.span().map(span -> all.index(span.end())).orElse(all.size());
        int margin = Math.max(30, (last - first) / 3);
        int from = Math.max(0, first - margin);
        int steps = Math.min(all.size(), last + margin) - from;
        int merged = (steps + MAX_POINTS - 1) / MAX_POINTS;
        TimeGrid grid = new TimeGrid(all.time(from), merged * all.step(), steps / merged);
        double[] values = read.values(series.role());
        double[] shown = IntStream.range(0, grid.size())
                .mapToDouble(i -> series.shown(TimeGrid.median(values, from + i * merged, from + (i + 1) * merged)))
                .toArray();
        boolean isSymptom = series.role() == SeriesRole.ERRORS || series.role() == SeriesRole.LATENCY;
        Series line = new Series(
                series.name(),
                isSymptom ? ColorRole.FAILURE : ColorRole.FIRST_TRY,
                Series.Style.LINE,
                grid.step(),
                shown);
        List<Mark> outage = read.span().stream().map(span -> mark(span, grid)).toList();
        String unit = Spelling.fold(series.role().label())
                + (series.role() == SeriesRole.SERVERS
                        ? ""
                        : " (" + series.shownUnit().label() + ")");
        return Chart.of(series.role().label(), unit, grid.axis(), List.of(line), outage, 0);
    }

    private static Mark mark(OutageSpan span, TimeGrid grid) {
        return new Mark(
                Math.max(0, span.start() - grid.origin()),
                Math.min(span.end(), grid.time(grid.size())) - grid.origin(),
                "the outage",
                true);
    }
}
