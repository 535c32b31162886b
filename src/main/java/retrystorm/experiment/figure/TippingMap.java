package retrystorm.experiment.figure;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import retrystorm.experiment.Axis;
import retrystorm.experiment.Sweep;
import retrystorm.experiment.jobs.Batch;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.ValueTable;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** A picture of the verdicts in a sweep of one or two parameters, with a mark at the scenario's own values. */
public record TippingMap(Sweep sweep, Batch<Sweep.Outcome> runs, String caption) implements Figure {

    @Override
    public String title() {
        return "Tipping map: " + sweep.base().name();
    }

    /** Returns the caption and a description of the system, so that an exported picture can stand alone. */
    public String exportCaption() {
        return caption + " " + Captions.system(sweep.base());
    }

    @Override
    public void paint(Pen pen, Box area) {
        new MapPainter(this, pen, area).paint();
    }

    @Override
    public List<List<Object>> table() {
        return sweep.table(runs);
    }

    @Override
    public String description() {
        return new MapText(this).description();
    }

    @Override
    public ValueTable values() {
        return new MapText(this).values();
    }

    /** Gives a cell's values and how its runs ended. */
    public String describe(int cell) {
        return new MapText(this).cell(cell);
    }

    /** Returns the cell at a point, when the map is painted in this area. */
    public Optional<Integer> cellAt(Box area, double x, double y) {
        Box grid = MapPainter.grid(this, area);
        if (!grid.contains(x, y)) {
            return Optional.empty();
        }
        return Optional.of(cell((int) ((x - grid.x()) / grid.width() * columns()), (int)
                ((grid.bottom() - y) / grid.height() * rows())));
    }

    /** Returns where a cell is, when the map is painted in this area. */
    public Box place(Box area, int cell) {
        return MapPainter.cell(this, MapPainter.grid(this, area), column(cell), row(cell));
    }

    /** Returns the cell in a column and a row, or the nearest one if they are off the map. Rows count upwards. */
    public int cell(int column, int row) {
        return Math.max(0, Math.min(columns() - 1, column)) * rows() + Math.max(0, Math.min(rows() - 1, row));
    }

    public int column(int cell) {
        return cell / rows();
    }

    public int row(int cell) {
        return cell % rows();
    }

    /** Returns the cell nearest to the scenario's own values. Along an axis that does not include them, it is the first. */
    public int ownCell() {
        int cell = 0;
        for (Axis axis : sweep.axes()) {
            double position = axis.positionOf(sweep.base());
            cell = cell * axis.values().size() + (Double.isNaN(position) ? 0 : (int) Math.round(position));
        }
        return cell;
    }

    /** Returns the cell's scenario, on a seed that gives the verdict which the map shows. */
    public Scenario scenario(int cell) {
        List<Sweep.Outcome> outcomes = outcomes(column(cell), row(cell));
        int index = outcomes.size() == sweep.seeds().size()
                ? outcomes.stream().map(Sweep.Outcome::verdict).toList().indexOf(shownVerdict(outcomes))
                : 0;
        return sweep.scenario(cell).withSeed(sweep.seeds().get(index));
    }

    Axis firstAxis() {
        return sweep.axes().get(0);
    }

    int columns() {
        return firstAxis().values().size();
    }

    int rows() {
        return sweep.cells() / columns();
    }

    List<Sweep.Outcome> outcomes(int column, int row) {
        int first = (column * rows() + row) * sweep.seeds().size();
        return IntStream.range(first, first + sweep.seeds().size())
                .mapToObj(runs::result)
                .flatMap(Optional::stream)
                .toList();
    }

    /** Returns the commonest verdict among a cell's worst seeds: those that never recover, or have yet to. */
    static Verdict shownVerdict(List<Sweep.Outcome> outcomes) {
        List<Verdict> verdicts = outcomes.stream().map(Sweep.Outcome::verdict).toList();
        return Collections.max(
                verdicts,
                Comparator.comparing((Verdict verdict) -> !verdict.heals())
                        .thenComparing(verdict -> !verdict.isHealthy())
                        .thenComparingInt(verdict -> Collections.frequency(verdicts, verdict))
                        .thenComparing(Comparator.naturalOrder()));
    }
}
