package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.metrics.Metric;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ClientKind;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.story.Rates;
import retrystorm.run.ClientFacts;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** Draws a client group: its traffic, its members, and how their operations have ended. */
final class ClientsPainter {
    private static final double ROW = 19;

    private ClientsPainter() {}

    static void paint(Pen pen, Frame frame, Owner group, Box box, boolean selected) {
        StatusBadge.paintBox(pen, box, Optional.empty(), selected);
        ClientFacts facts = frame.clients(group);
        Box rest = box.inset(box.width() > 120 ? 11 : 7, box.height() > 150 ? 9 : 4);
        Box heading = rest.top(ROW + 2);
        double end = pen.label(heading, FontStyle.TITLE, ColorRole.TEXT, group.name());
        rest = rest.withoutTop(ROW + 2);
        pen.label(rest.top(ROW), FontStyle.SMALL, ColorRole.MUTED, traffic(facts));
        rest = rest.withoutTop(ROW);
        List<Metric> outcomes = new ArrayList<>(List.of(Metric.SUCCEEDED, Metric.FAILED, Metric.UNFINISHED));
        if (frame.total(group, Metric.DEGRADED) > 0) {
            outcomes.add(1, Metric.DEGRADED);
        }
        int rows = (int) Math.min(outcomes.size(), rest.height() / ROW);
        for (int i = 0; i < rows; i++) {
            paintOutcome(
                    pen, rest.foot((rows - i) * ROW).top(ROW), outcomes.get(i), frame.total(group, outcomes.get(i)));
        }
        CellGrid grid = CellGrid.fitting(rest.withoutFoot(rows * ROW).inset(0, 5), Math.max(4, facts.count()), 18, 30);
        MarkerShape.Shape shape = ClientKind.of(frame.scenario(), group).shape;
        if (grid.cells() == 0 && end + ROW + 2 < heading.right()) {
            pen.stamp(shape, heading.right() - 8, heading.centreY(), 16, ColorRole.FIRST_TRY);
        }
        for (int i = 0; i < Math.min(grid.cells(), facts.count()); i++) {
            pen.stamp(shape, grid.x(i), grid.y(i), 0.72 * grid.cell(), ColorRole.FIRST_TRY);
        }
    }

    private static String[] traffic(ClientFacts facts) {
        if (facts.closedLoop()) {
            String count = Words.count(facts.count());
            return new String[] {count + " closed-loop clients", count + " clients"};
        }
        if (facts.rate() == 0) {
            return new String[] {""};
        }
        String rate = Rates.text(facts.rate());
        return facts.lowPriority()
                ? new String[] {rate + "/s, low priority", rate + "/s, low"}
                : new String[] {rate + " new a second", rate + " new/s"};
    }

    private static void paintOutcome(Pen pen, Box row, Metric metric, double count) {
        ColorRole ink = count == 0
                ? ColorRole.MUTED
                : switch (metric) {
                    case SUCCEEDED -> ColorRole.SUCCESS;
                    case DEGRADED -> ColorRole.DEGRADED;
                    case FAILED -> ColorRole.FAILURE;
                    default -> ColorRole.TEXT;
                };
        // The last word of each label is enough here: served, degraded, failed, waiting.
        String word = metric.label().substring(metric.label().lastIndexOf(' ') + 1);
        double room = row.width() - pen.width(word, FontStyle.SMALL) - 3;
        boolean thousands = count >= 1000 && count < 1e6;
        String rough = thousands ? Math.round(count / 1000) + "k" : Words.compact(count);
        String number = Stream.of(Words.count(count), thousands ? Words.amount(count / 1000) + "k" : rough)
                .filter(text -> pen.width(text, FontStyle.STRONG) <= room)
                .findFirst()
                .orElse(rough);
        pen.label(row.left(row.width() - pen.width(number, FontStyle.STRONG) - 3), FontStyle.SMALL, ink, word);
        pen.textRight(number, row.right(), row.centreY(), FontStyle.STRONG, ink);
    }
}
