package retrystorm.picture.stage;

import java.util.List;
import java.util.Optional;
import retrystorm.model.Snapshot;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.run.ServiceFacts;

/** Draws each worker of a service that batches as a tray, with a place for each request of a full batch. */
final class BatchPainter {
    private static final double MIN_WIDTH = 24;
    private static final double MIN_HEIGHT = 12;
    private static final double MIN_CELL = 8;
    private static final double GAP = 4;

    private BatchPainter() {}

    /** Returns false, having drawn nothing, if there is no room for a tray for every worker. */
    static boolean paint(Pen pen, Box floor, ServiceFacts facts, List<Snapshot.Worker> busy) {
        double rows =
                Math.max(1, Math.min(Math.ceil(facts.workers() / 2), Math.floor(floor.height() / (2 * MIN_HEIGHT))));
        double columns = Math.ceil(facts.workers() / rows);
        if (floor.width() / columns < MIN_WIDTH || floor.height() < MIN_HEIGHT) {
            return false;
        }
        for (int i = 0; i < facts.workers(); i++) {
            int seat = i;
            double width = (floor.width() + GAP) / columns;
            Box tray = floor.row((int) (i / columns), (int) rows, GAP)
                    .withoutLeft(i % columns * width)
                    .left(width - GAP);
            Optional<Snapshot.Worker> worker =
                    busy.stream().filter(one -> one.seat() == seat).findFirst();
            pen.tint(tray, 4, ColorRole.WASTE, 0.12);
            worker.ifPresent(one -> pen.fill(tray.foot(GAP).left(tray.width() * one.progress()), 0, Symbol.inkOf(one)));
            paintPlaces(
                    pen,
                    tray.withoutFoot(GAP).inset(2, 1),
                    facts.batchSize(),
                    worker.map(Snapshot.Worker::batch).orElse(List.of()));
            pen.outline(tray, 4, ColorRole.EDGE, worker.isPresent() ? 1.5 : 1);
        }
        return true;
    }

    private static void paintPlaces(Pen pen, Box tray, int size, List<Snapshot.Work> batch) {
        CellGrid largest = CellGrid.fitting(tray, size, MIN_CELL, 26);
        if (largest.cells() < size) {
            double width = tray.width() / Math.max(size, batch.size());
            Box rest = tray;
            for (Snapshot.Work work : Snapshot.Work.values()) {
                double part =
                        width * (double) batch.stream().filter(work::equals).count();
                pen.fill(rest.left(part), 0, Symbol.of(work).ink);
                rest = rest.withoutLeft(part);
            }
            return;
        }
        int rows = (size + largest.columns() - 1) / largest.columns();
        CellGrid grid = new CellGrid(
                tray.inset(0, (tray.height() - rows * largest.cell()) / 2),
                largest.cell(),
                (size + rows - 1) / rows,
                rows);
        for (int i = 0; i < size; i++) {
            if (i < batch.size()) {
                Symbol.of(batch.get(i)).draw(pen, grid.x(i), grid.y(i), 0.72 * grid.cell());
            } else {
                pen.stamp(MarkerShape.Shape.DISC, grid.x(i), grid.y(i), 4, ColorRole.EDGE);
            }
        }
    }
}
