package retrystorm.postmortem.graph;

import static retrystorm.postmortem.graph.TimeGrid.known;
import static retrystorm.postmortem.graph.TimeGrid.median;
import static retrystorm.postmortem.graph.TimeGrid.percentile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The steps of a graph in which errors or latency were clearly above their usual level. {@code to} is exclusive.
 *
 * @param pauses the steps within it in which the service was well
 */
record OutageSteps(int from, int to, List<Integer> pauses) {
    static final int MIN_STEPS = 3;
    /** As a share of the way from the usual level to the peak. */
    static final double MIN_HEIGHT = 0.15;

    private static final double MIN_RISE_FACTOR = 3;
    /** A relapse within this many seconds, or within three times the length of the dips, is the same outage. */
    private static final int LONGEST_PAUSE = 15 * 60;

    /** Every outage that stands out. A rise by {@code enough} counts, however much higher the peak is. */
    static List<OutageSteps> in(double[] values, int step, double enough) {
        double[] smoothed = IntStream.range(0, values.length)
                .mapToDouble(i -> known(values, i - 1, i + 2).length < 3 ? values[i] : median(values, i - 1, i + 2))
                .toArray();
        double[] all = known(smoothed, 0, smoothed.length);
        double lowest = percentile(all, 0);
        double height = MIN_HEIGHT * (percentile(all, 100) - lowest);
        double[] calm =
                Arrays.stream(all).filter(value -> value <= lowest + height).toArray();
        double usual = percentile(calm, 25);
        double threshold = Math.max(2 * usual, usual + Math.min(height, enough));
        List<OutageSteps> dips = new ArrayList<>();
        boolean down = false;
        for (int i = 0; i < smoothed.length; i++) {
            if (smoothed[i] > threshold) {
                dips.add(new OutageSteps(down ? dips.remove(dips.size() - 1).from() : i, i + 1, List.of()));
            }
            down = Double.isNaN(smoothed[i]) ? down : smoothed[i] > threshold;
        }
        double[] well = Arrays.stream(all).filter(value -> value <= threshold).toArray();
        double least = well.length < MIN_STEPS ? Double.NaN : MIN_RISE_FACTOR * percentile(well, 75);
        dips.removeIf(dip -> dip.steps() < 2 || !(percentile(known(values, dip.from, dip.to), 60) > least));
        List<OutageSteps> outages = new ArrayList<>();
        for (OutageSteps dip : dips) {
            OutageSteps last = outages.isEmpty() ? dip : outages.get(outages.size() - 1);
            if (!outages.isEmpty()
                    && dip.from - last.to <= Math.max(LONGEST_PAUSE / step, 3 * Math.min(dip.steps(), last.steps()))) {
                IntStream.range(last.to, dip.from).forEach(last.pauses::add);
                outages.set(outages.size() - 1, new OutageSteps(last.from, dip.to, last.pauses));
            } else {
                outages.add(new OutageSteps(dip.from, dip.to, new ArrayList<>()));
            }
        }
        return outages;
    }

    int steps() {
        return to - from;
    }

    /** The values while the service was down, after the first {@code skip} steps. All others are NaN. */
    double[] whileDown(double[] values, int skip) {
        double[] down = IntStream.range(0, values.length)
                .mapToDouble(i -> i >= from + skip && i < to ? values[i] : Double.NaN)
                .toArray();
        pauses.forEach(i -> down[i] = Double.NaN);
        return down;
    }
}
