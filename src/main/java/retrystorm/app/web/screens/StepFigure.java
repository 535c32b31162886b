package retrystorm.app.web.screens;

import java.util.List;
import java.util.stream.IntStream;
import retrystorm.app.web.dom.Looks;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.FigureCanvas;
import retrystorm.experiment.figure.Comparison;
import retrystorm.param.Spelling;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.TextTable;
import retrystorm.picture.draw.Figure;
import retrystorm.teaching.lesson.Page;

/** A step's figure, where it has one in place of the stage. */
final class StepFigure {
    private StepFigure() {}

    static List<Tag> of(Page page, Figure figure, Looks looks) {
        Tag heading = Tag.of("h2.heading", page.heading(figure));
        if (!(figure instanceof Comparison comparison)) {
            // These need their width, so a phone scrolls them sideways.
            return List.of(heading, Tag.of("div.scrolls.fills", new FigureCanvas("wide", looks).show(figure).root()).set("tabindex", "0"));
        }
        List<Chart> charts = comparison.charts();
        return List.of(
                heading,
                Tag.of("div.compared.fills").add(IntStream.range(0, charts.size())
                        .mapToObj(i -> Tag.of("figure",
                                Tag.of("figcaption", comparison.heading(i)),
                                new FigureCanvas("chart", looks).show(charts.get(i)).root()))
                        .toList()),
                table(comparison.scorecards()));
    }

    /** A column for each run, since there are fewer runs than figures. */
    private static Tag table(TextTable scores) {
        List<List<String>> runs = scores.rows();
        Tag table = Tag.of("table.scores").id("scores");
        for (int figure = 0; figure < runs.get(0).size(); figure++) {
            Tag row = Tag.of("tr", Tag.of("th", runs.get(0).get(figure)).set("scope", "row"));
            for (int run = 1; run < runs.size(); run++) {
                Tag cell = figure == 0 ? Tag.of("th", Comparison.letter(run - 1)).set("scope", "col") : Tag.of("td", runs.get(run).get(figure));
                if (figure == 1) {
                    cell.element().getStyle().setProperty("color", "var(--" + Spelling.fold(scores.inks().get(run - 1).name()).replace('_', '-') + "-text)");
                }
                row.add(cell);
            }
            table.add(row);
        }
        return Tag.of("div.scrolls", table);
    }
}
