package retrystorm.picture.chart;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Pen;
import retrystorm.picture.draw.Surface;

/** Draws a chart's data. */
final class SeriesPainter {
    static final double POINT = 5;
    private static final double EDGE = 0.7;

    private final Pen pen;
    private final Scale scale;
    private final double weight;

    /** @param weight of its lines, from 1 as usual */
    SeriesPainter(Pen pen, Scale scale, double weight) {
        this.weight = weight;
        this.pen = pen;
        this.scale = scale;
    }

    void paint(Chart chart) {
        each(chart, Series.Style.BAND, this::band);
        List<Series> stacked = chart.stacked();
        for (int i = stacked.size() - 1; i >= 0; i--) {
            stack(stacked.get(i));
        }

        each(chart, Series.Style.DASHED, one -> stroke(one, true, 1.8, true));
        each(chart, Series.Style.LINE, one -> stroke(one, false, 2.6, false));
        each(chart, Series.Style.LEVEL, one -> stroke(one, true, 1.6, false));
        each(chart, Series.Style.POINTS, this::points);
        each(chart, Series.Style.GHOST, this::ghost);
    }

    /** First tries are paler, so that lines show over them and they differ from retries in greyscale. */
    static double strength(ColorRole ink) {
        return ink == ColorRole.FIRST_TRY ? 0.26 : 1;
    }

    private static void each(Chart chart, Series.Style style, Consumer<Series> painter) {
        chart.series().stream()
                .filter(one -> one.style() == style && one.values().length > 0)
                .forEach(painter);
    }

    private void stack(Series one) {
        if (one.upper().length > 0) {
            Outline outline = new Outline();
            outline.add(scale.x(0), scale.y(0));
            for (int i = 0; i < one.upper().length; i++) {
                outline.addStep(one, i, one.upper()[i]);
            }
            outline.add(scale.x((double) one.upper().length * one.step()), scale.y(0));
            outline.draw(pen.palette().tint(one.ink(), strength(one.ink())), Surface.FILL, false);
            // An edge keeps the pale areas apart from the page and from each other, in greyscale too.
            double[] edge = one.upper().clone();
            Arrays.setAll(edge, i -> one.values()[i] > 0 ? edge[i] : Double.NaN);
            stroke(new Series(one.label(), one.ink(), one.style(), one.step(), edge), true, EDGE, false);
        }
    }

    private void band(Series one) {
        Outline outline = new Outline();
        for (int i = 0; i < one.upper().length; i++) {
            outline.add(middle(one, i), scale.y(one.upper()[i]));
        }
        for (int i = one.values().length - 1; i >= 0; i--) {
            outline.add(middle(one, i), scale.y(one.values()[i]));
        }
        outline.draw(pen.palette().tint(one.ink(), 0.3), Surface.FILL, false);
    }

    private void points(Series one) {
        for (int i = 0; i < one.values().length && i * one.step() < scale.end(); i++) {
            if (Double.isFinite(one.values()[i])) {
                pen.stamp(MarkerShape.Shape.DISC, middle(one, i), scale.y(one.values()[i]), POINT, one.ink());
            }
        }
    }

    /** Draws the run that is compared with, except where it is above the top of the chart. */
    private void ghost(Series one) {
        double[] visible = one.values().clone();

        for (int i = 0; i < visible.length; i++) {

            visible[i] =
                    i > 0 && one.values()[i - 1] > scale.top() && visible[i] > scale.top() ? Double.NaN : visible[i];
        }
        stroke(new Series(one.label(), one.ink(), one.style(), one.step(), visible), true, 1.3, true);
    }

    private void stroke(Series one, boolean stepped, double width, boolean dashed) {
        Outline outline = new Outline();
        for (int i = 0; i <= one.values().length; i++) {
            if (i < one.values().length && Double.isFinite(one.values()[i])) {
                boolean alone =
                        outline.size == 0 && (i + 1 == one.values().length || !Double.isFinite(one.values()[i + 1]));
                if (stepped || alone) {
                    outline.addStep(one, i, one.values()[i]);
                } else {
                    outline.add(middle(one, i), scale.y(one.values()[i]));
                }
            } else if (outline.size > 0) {
                if (!stepped) {
                    // An outline in the panel's colour keeps the line readable over the stacked colours.
                    outline.draw(pen.palette().fill(ColorRole.PANEL), width + 1.8, false);
                }
                boolean pale = one.style() == Series.Style.STACKED
                        || one.ink() == ColorRole.RETRY
                        || one.ink() == ColorRole.DEGRADED
                        || one.ink() == ColorRole.BLOCKED;
                outline.draw(
                        pale ? pen.palette().text(one.ink()) : pen.palette().fill(one.ink()), width, dashed);
                outline = new Outline();
            }
        }
    }

    private double middle(Series one, int index) {
        return scale.x((index + 0.5) * one.step());
    }

    private final class Outline {
        private double[] xs = new double[64];
        private double[] ys = new double[64];
        private int size;

        void addStep(Series one, int index, double value) {
            add(scale.x((double) index * one.step()), scale.y(value));
            add(scale.x((index + 1.0) * one.step()), scale.y(value));
        }

        void add(double x, double y) {
            if (size >= 2 && ys[size - 1] == y && ys[size - 2] == y) {
                size--;
            } else if (size == xs.length) {
                xs = Arrays.copyOf(xs, 2 * size);
                ys = Arrays.copyOf(ys, 2 * size);
            }
            xs[size] = x;
            ys[size++] = y;
        }

        void draw(int rgb, double stroke, boolean dashed) {
            pen.surface().path(Arrays.copyOf(xs, size), Arrays.copyOf(ys, size), rgb, stroke * weight, dashed);
        }
    }
}
