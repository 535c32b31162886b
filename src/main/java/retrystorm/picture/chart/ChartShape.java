package retrystorm.picture.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import retrystorm.param.Words;
import retrystorm.picture.draw.ColorRole;

/** Says what a chart looks like, from its plotted values alone. It names no cause. */
final class ChartShape {
    static final String EMPTY = "Nothing has been measured yet.";

    /** More series than this would take too long to listen to. */
    private static final int MAX_DESCRIBED = 4;

    private ChartShape() {}

    static String of(Chart chart) {
        List<Series> measured = chart.series().stream()
                .filter(one -> !isReference(one))
                .filter(one -> Arrays.stream(one.values()).anyMatch(Double::isFinite))
                .toList();
        if (measured.stream().allMatch(one -> one.style() == Series.Style.GHOST)) {
            return EMPTY;
        }
        List<Series> stack = chart.stacked();
        boolean summed = stack.stream().filter(one -> hasAny(one.values())).count() > 1;
        // Series that are zero throughout come last, so that they are the first to be left out.
        List<Series> rest = new ArrayList<>(measured);
        rest.sort(Comparator.comparing((Series one) -> one.style() == Series.Style.GHOST)
                .thenComparing(one -> !hasAny(one.upper())));
        Series main = summed ? total(stack) : rest.remove(0);
        SeriesShape shape = new SeriesShape(main, chart.time());
        List<String> sentences = new ArrayList<>();
        sentences.add((summed ? "The total" : subject(main)) + " " + shape.predicate() + ".");
        List<String> comparisons = new ArrayList<>();
        for (Series reference : chart.series()) {
            SeriesShape level = new SeriesShape(reference, chart.time());
            if (isReference(reference) && !level.isEmpty() && main.style() != Series.Style.BAND) {
                String name = "“" + reference.label() + "”" + (level.isFlat() ? " (" + level.level() + ")" : "");
                comparisons.add(shape.against(reference, name));
                if (!level.isFlat()) {
                    rest.add(0, reference);
                }
            }
        }
        comparisons.removeIf(String::isEmpty);
        if (!comparisons.isEmpty()) {
            sentences.add("It " + String.join(", and ", comparisons) + ".");
        }
        int described = Math.min(rest.size(), MAX_DESCRIBED);
        for (Series one : rest.subList(0, described)) {
            sentences.add(subject(one) + " " + new SeriesShape(one, chart.time()).predicate() + ".");
        }
        if (rest.size() > described) {
            sentences.add("The table has " + Words.count(rest.size() - described) + " more series.");
        }
        return String.join(" ", sentences);
    }

    /** Whether it is a level that the others are held against, such as capacity. */
    private static boolean isReference(Series series) {
        return series.style() == Series.Style.DASHED
                || (series.style() == Series.Style.LEVEL && series.ink() == ColorRole.TEXT);
    }

    private static boolean hasAny(double[] values) {
        return Arrays.stream(values).anyMatch(value -> Double.isFinite(value) && value != 0);
    }

    private static Series total(List<Series> stack) {
        Series top = stack.get(stack.size() - 1);
        return new Series("", top.ink(), Series.Style.LINE, top.step(), top.upper());
    }

    private static String subject(Series series) {
        return "“" + series.label() + "”";
    }
}
