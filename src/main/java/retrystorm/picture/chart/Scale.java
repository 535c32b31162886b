package retrystorm.picture.chart;

import java.util.ArrayList;
import java.util.List;
import retrystorm.picture.draw.Box;

/**
 * Maps values and times to positions in a plot. When the values are far above the one that matters, such as capacity,
 * the scale breaks a little above that one, so that it stays clear of the axis.
 *
 * @param knee 0 if there is no break
 */
record Scale(Box plot, double end, double top, double knee) {
    private static final double BREAK_RATIO = 6;
    private static final double KNEE_OVER_ANCHOR = 1.5;
    private static final double KNEE_HEIGHT = 0.42;

    static Scale of(Box plot, double end, double top, double anchor) {
        return new Scale(
                plot, end, top, anchor > 0 && top > BREAK_RATIO * anchor ? Ticks.top(KNEE_OVER_ANCHOR * anchor) : 0);
    }

    double x(double seconds) {
        return plot.x() + plot.width() * Math.min(1, seconds / end);
    }

    double seconds(double x) {
        return (x - plot.x()) / plot.width() * end;
    }

    double y(double value) {
        double capped = Math.min(value, top);
        if (knee == 0) {
            return plot.bottom() - plot.height() * (capped / top);
        }
        double height = capped <= knee
                ? KNEE_HEIGHT * capped / knee
                : KNEE_HEIGHT + (1 - KNEE_HEIGHT) * (capped - knee) / (top - knee);
        return plot.bottom() - plot.height() * height;
    }

    /** Values to label, far enough apart to read. With {@code whole}, none is a fraction. */
    List<Double> ticks(double anchor, boolean whole) {
        List<Double> ticks = new ArrayList<>(List.of(0.0));
        if (knee > 0) {
            ticks.add(knee);
            ticks.add(anchor);
        }
        double step = Ticks.step(top * 34 / (plot.height() * (knee > 0 ? 1 - KNEE_HEIGHT : 1)));
        step = whole ? Math.max(1, step) : step;
        for (int i = 1; i * step <= top * (1 + 1e-9); i++) {
            ticks.add(i * step);
        }
        if (top % step >= step / 2 || top < 2 * step) {
            ticks.add(top);
        }
        ticks.removeIf(tick -> whole && Math.abs(tick - Math.rint(tick)) > 1e-9);
        List<Double> spaced = new ArrayList<>();
        ticks.forEach(tick -> {
            if (spaced.stream().allMatch(other -> Math.abs(y(other) - y(tick)) >= 15)) {
                spaced.add(tick);
            }
        });
        return spaced;
    }
}
