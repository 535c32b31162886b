package retrystorm.postmortem.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import retrystorm.picture.chart.Ticks;
import retrystorm.picture.chart.TimeAxis;
import retrystorm.postmortem.time.ClockTime;

/**
 * Even steps of time, on which curves are compared and drawn.
 *
 * @param step in seconds
 */
public record TimeGrid(double origin, int step, int size) {
    private static final int MAX_STEPS = 50_000;

    /** Covers some curves, in step with the first of them. */
    static TimeGrid over(List<Curve> curves) {
        double first = curves.get(0).points().firstKey();
        double from = curves.stream()
                .mapToDouble(curve -> curve.points().firstKey())
                .min()
                .orElse(first);
        double to = curves.stream()
                .mapToDouble(curve -> curve.points().lastKey())
                .max()
                .orElse(first);
        double usual = Math.max(1, Math.rint(curves.get(0).step()));
        int step = (int) (usual * Math.max(1, Math.ceil((to - from) / usual / MAX_STEPS)));
        double origin = first - step * Math.rint((first - from) / step);
        return new TimeGrid(origin, step, (int) Math.round((to - origin) / step) + 1);
    }

    /** The mean in each step; NaN where there is nothing. */
    double[] of(Map<Double, Double> points) {
        double[] sums = new double[size];
        int[] counts = new int[size];
        points.forEach((time, value) -> {
            int index = index(time);
            if (index >= 0 && index < size) {
                sums[index] += value;
                counts[index]++;
            }
        });
        return IntStream.range(0, size).mapToDouble(i -> sums[i] / counts[i]).toArray();
    }

    public int index(double time) {
        return (int) Math.floor((time - origin) / step + 0.5);
    }

    public double time(int index) {
        return origin + (double) index * step;
    }

    public TimeAxis axis() {
        double end = (double) size * step;
        double spacing = Math.max(60, Ticks.timeStep(end / 6));
        spacing *= Math.ceil(end / spacing / 8);
        double first = Math.ceil(origin / spacing) * spacing - origin;
        List<TimeAxis.Label> labels = new ArrayList<>();
        for (int i = 0; i <= Math.floor((end - first) / spacing); i++) {
            double time = origin + first + i * spacing;
            String text = spacing < ClockTime.DAY / 2.0 ? TimestampParser.clock(time) : TimestampParser.print(time);
            labels.add(new TimeAxis.Label(time - origin, text));
        }
        return new TimeAxis(end, labels, List.of());
    }

    /** The values in a range of steps, without the missing ones. */
    static double[] known(double[] values, int from, int to) {
        int end = Math.max(0, Math.min(values.length, to));
        return Arrays.stream(values, Math.min(end, Math.max(0, from)), end)
                .filter(Double::isFinite)
                .toArray();
    }

    /** Of the values in a range of steps. */
    public static double median(double[] values, int from, int to) {
        return median(known(values, from, to));
    }

    static double median(double[] values) {
        return percentile(values, 50);
    }

    /** Leaves out missing values, and is NaN if there are no others. */
    static double percentile(double[] values, double percent) {
        double[] sorted = known(values, 0, values.length);
        Arrays.sort(sorted);
        double at = (sorted.length - 1) * percent / 100;
        return sorted.length == 0 ? Double.NaN : (sorted[(int) at] + sorted[(int) Math.ceil(at)]) / 2;
    }

    /** The median difference between neighbouring values, as an estimate of random variation. */
    static double noise(double[] values) {
        return median(Arrays.stream(changes(values)).map(Math::abs).toArray());
    }

    /** The difference between each value and the one before it. */
    static double[] changes(double[] values) {
        return IntStream.range(1, values.length)
                .mapToDouble(i -> values[i] - values[i - 1])
                .toArray();
    }
}
