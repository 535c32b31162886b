package retrystorm.picture.stage;

import java.util.Arrays;
import java.util.stream.IntStream;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;
import retrystorm.scenario.Owner;

/** A link between tiles, as a polyline that starts at the caller. */
final class Wire {
    private static final int POINTS_IN_A_BEND = 10;

    final Owner owner;
    private double[] xs;
    private double[] ys;
    private double[] lengths = {0};

    /** @param owner the call site, or for an overflow the service that forwards */
    Wire(Owner owner, double x, double y) {
        this.owner = owner;
        xs = new double[] {x};
        ys = new double[] {y};
    }

    Wire lineTo(double x, double y) {
        int last = xs.length - 1;
        double step = Math.hypot(x - xs[last], y - ys[last]);
        if (step > 0.01) {
            xs = append(xs, x);
            ys = append(ys, y);
            lengths = append(lengths, lengths[last] + step);
        }
        return this;
    }

    /** Adds a curve that starts and ends horizontally. */
    Wire bendTo(double x, double y) {
        double fromX = xs[xs.length - 1];
        double fromY = ys[ys.length - 1];
        int points = Math.abs(y - fromY) < 1 ? 1 : POINTS_IN_A_BEND;
        for (int i = 1; i <= points; i++) {
            double along = (double) i / points;
            lineTo(fromX + (x - fromX) * along, fromY + (y - fromY) * along * along * (3 - 2 * along));
        }
        return this;
    }

    void draw(Pen pen, int rgb, double width, boolean dashed) {
        pen.surface().path(xs, ys, rgb, width, dashed);
    }

    /** Draws a head where it enters the callee. */
    void drawArrowhead(Pen pen, int rgb, double size) {
        int last = xs.length - 1;
        double base = xs[last] - Math.copySign(size, xs[last] - xs[last - 1]);
        double[] heights = {ys[last] - 0.55 * size, ys[last], ys[last] + 0.55 * size};
        pen.surface().path(new double[] {base, xs[last], base}, heights, rgb, Surface.FILL, false);
    }

    double length() {
        return lengths[lengths.length - 1];
    }

    /** The point, as a box of no size, that lies this share of the way along. */
    Box at(double share) {
        double wanted = share * length();
        int next = 1;
        while (next < xs.length - 1 && lengths[next] < wanted) {
            next++;
        }
        return between(next, (wanted - lengths[next - 1]) / (lengths[next] - lengths[next - 1]));
    }

    Box bounds() {
        return IntStream.range(0, xs.length)
                .mapToObj(i -> new Box(xs[i], ys[i], 0, 0))
                .reduce(Box::union)
                .orElseThrow();
    }

    double distanceTo(double x, double y) {
        double least = Double.MAX_VALUE;
        for (int next = 1; next < xs.length; next++) {
            double length = lengths[next] - lengths[next - 1];
            double along =
                    (x - xs[next - 1]) * (xs[next] - xs[next - 1]) + (y - ys[next - 1]) * (ys[next] - ys[next - 1]);
            Box nearest = between(next, along / (length * length));
            least = Math.min(least, Math.hypot(x - nearest.x(), y - nearest.y()));
        }
        return least;
    }

    private static double[] append(double[] values, double value) {
        double[] longer = Arrays.copyOf(values, values.length + 1);
        longer[values.length] = value;
        return longer;
    }

    private Box between(int next, double share) {
        double along = Math.max(0, Math.min(1, share));
        return new Box(
                xs[next - 1] + (xs[next] - xs[next - 1]) * along,
                ys[next - 1] + (ys[next] - ys[next - 1]) * along,
                0,
                0);
    }
}
