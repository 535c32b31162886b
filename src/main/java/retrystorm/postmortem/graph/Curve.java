package retrystorm.postmortem.graph;

import java.util.NavigableMap;

/**
 * One series of an export, with the unit that the file states.
 *
 * @param zoned whether its times are UTC, rather than in a time zone that the file does not name
 * @param points by time in seconds; a time with no value is left out
 */
public record Curve(String name, Unit unit, boolean zoned, NavigableMap<Double, Double> points) {
    double at(double time) {
        return points.getOrDefault(time, Double.NaN);
    }

    double[] values() {
        return points.values().stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The usual seconds between two points. It is below the median, since many points may be left out. */
    double step() {
        double[] steps = TimeGrid.changes(
                points.keySet().stream().mapToDouble(Double::doubleValue).toArray());
        return steps.length == 0 ? 60 : TimeGrid.percentile(steps, 40);
    }
}
