package retrystorm.teaching.drill;

import java.util.ArrayList;
import java.util.List;
import retrystorm.model.Snapshot;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;

/** A bar chart of the requests that each server holds at one moment. */
record ServerBars(List<Snapshot.ReplicaState> servers, double minScale) implements Figure {
    private static final double ROW_HEIGHT = 18;
    private static final double MAX_SLOT_WIDTH = 90;
    private static final double RIGHT_MARGIN = 80;

    @Override
    public String title() {
        return "Each server";
    }

    @Override
    public String caption() {
        return "requests held now";
    }

    @Override
    public String description() {
        List<String> parts = new ArrayList<>();
        for (Snapshot.ReplicaState server : servers) {
            parts.add("Server " + (parts.size() + 1)
                    + (server.standby() == null ? " holds " + Words.count(held(server)) : " is not ready") + ".");
        }
        return "The bars show the requests that are now queued or in progress. " + String.join(" ", parts);
    }

    @Override
    public boolean fitsAnyWidth() {
        return true;
    }

    @Override
    public void paint(Pen pen, Box area) {
        pen.textRight(caption(), area.right(), area.y() + ROW_HEIGHT / 2, FontStyle.SMALL, ColorRole.MUTED);
        // The margin matches the one in which the charts beside it name their lines.
        Box plot = area.left(area.width() - Math.min(RIGHT_MARGIN, area.width() / 4))
                .withoutTop(2 * ROW_HEIGHT)
                .withoutFoot(ROW_HEIGHT + 4);
        double top = servers.stream().mapToDouble(ServerBars::held).reduce(minScale, Math::max);
        double slot = Math.min(MAX_SLOT_WIDTH, plot.width() / servers.size());
        double left = plot.centreX() - slot * servers.size() / 2;
        for (int i = 0; i < servers.size(); i++) {
            Snapshot.ReplicaState server = servers.get(i);
            Box track = new Box(left + (i + 0.15) * slot, plot.y(), 0.7 * slot, plot.height());
            Box bar = track.foot(track.height() * held(server) / top);
            pen.fill(track, 0, ColorRole.WELL);
            pen.fill(bar, 0, ColorRole.FIRST_TRY);
            String figure = server.standby() == null ? Words.count(held(server)) : slot > 70 ? "not ready" : "–";
            if (pen.width(figure, FontStyle.SMALL_STRONG) < slot) {
                pen.textCentred(
                        figure, track.centreX(), bar.y() - ROW_HEIGHT / 2, FontStyle.SMALL_STRONG, ColorRole.TEXT);
            }
            if (slot > ROW_HEIGHT) {
                pen.textCentred(
                        String.valueOf(i + 1), track.centreX(), plot.bottom() + 14, FontStyle.SMALL, ColorRole.MUTED);
            }
        }
    }

    @Override
    public List<List<Object>> table() {
        List<List<Object>> rows = new ArrayList<>(List.of(List.of("server", "requests")));
        servers.forEach(server -> rows.add(List.of((double) rows.size(), held(server))));
        return rows;
    }

    private static double held(Snapshot.ReplicaState server) {
        return (double) server.queued() + server.busy();
    }
}
