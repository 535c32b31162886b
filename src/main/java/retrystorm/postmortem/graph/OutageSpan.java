package retrystorm.postmortem.graph;

import static retrystorm.postmortem.graph.TimeGrid.known;
import static retrystorm.postmortem.time.ClockTime.DAY;
import static retrystorm.postmortem.time.ClockTime.HOUR;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import retrystorm.param.Words;

/** When the outage began and ended, as the graph shows it or as the user corrected it. */
public final class OutageSpan {
    private static final int MAX_GAPS_NAMED = 3;
    private static final String ASK = " Give the outage's start and end.";

    final OutageSteps steps;
    private final AlignedSeries data;
    private final double start;
    private final double end;
    private boolean lengthIsKnown = true;
    private double leftOut;

    private OutageSpan(AlignedSeries data, double start, double end, List<Integer> pauses) {
        this.data = data;
        this.start = start;
        this.end = end;
        int from = Math.max(0, data.grid.index(start));
        int to = Math.min(data.grid.size(), data.grid.index(end));
        steps = new OutageSteps(
                from, to, pauses.stream().filter(i -> i >= from && i < to).toList());
    }

    /** Adds a note to {@code data} for everything that is in doubt. {@code from} and {@code to} may be empty. */
    static Optional<OutageSpan> of(
            AlignedSeries data, double[] values, List<OutageSteps> found, String from, String to) {
        TimeGrid grid = data.grid;
        OutageSteps longest = found.stream()
                .max(Comparator.comparingInt(OutageSteps::steps))
                .orElse(new OutageSteps(0, grid.size(), List.of()));
        boolean corrected = !from.isEmpty() && !to.isEmpty();
        boolean rivals = found.stream()
                        .filter(other -> 3 * other.steps() >= longest.steps())
                        .count()
                > 1;
        if (from.isEmpty() && !found.isEmpty() && known(values, 0, longest.from()).length < OutageSteps.MIN_STEPS) {
            data.notes.add(
                    "The graph shows no calm before the outage. Check that the series counts failures, not successes, and export a longer time."
                            + ASK);
            return Optional.empty();
        }
        if (!corrected && found.size() != 1) {
            String starts = Words.join(
                    ", ",
                    found.subList(0, Math.min(6, found.size())),
                    one -> TimestampParser.print(grid.time(one.from())));
            data.notes.add(
                    found.isEmpty()
                            ? "The graph shows no one clear outage. Say which series is failed requests or the time to answer, and include the load and some calm before the outage."
                                    + ASK
                            : "The graph shows " + found.size() + " separate outages, which include those from "
                                    + starts + "." + (rivals ? ASK : " Only the longest is read."));
            if (found.isEmpty() || rivals) {
                return Optional.empty();
            }
        }
        double middle = grid.time((longest.from() + longest.to()) / 2);
        double start = from.isEmpty() ? grid.time(longest.from()) : TimestampParser.readNear(from, middle);
        double end = to.isEmpty()
                ? grid.time(longest.to())
                : TimestampParser.readNear(to, corrected ? start + DAY / 2.0 - 1 : middle);
        OutageSpan span = new OutageSpan(data, start, end, longest.pauses());
        if (span.steps.steps() < 1) {
            data.notes.add("The start and end that you gave hold no part of the graph, which runs from "
                    + span.between(grid.origin(), grid.time(grid.size())) + "." + ASK);
            return Optional.empty();
        }
        span.checkGaps(values, from.isEmpty(), to.isEmpty());
        if (span.secondsWell() > 0) {
            span.leftOut = corrected ? 0 : span.secondsWell();
            data.notes.add(
                    "The service recovered and failed again. It was well for " + Words.duration(span.secondsWell())
                            + " in between, which adds nothing to the cost by the minute.");
        }
        return Optional.of(span);
    }

    /** In seconds since 1970, on the graph's clock. */
    public double start() {
        return start;
    }

    public double end() {
        return end;
    }

    /** The start and the end, as the user would type them to correct them. */
    public List<String> typed() {
        return List.of(TimestampParser.print(start), TimestampParser.print(end));
    }

    /** The time between relapses. A brief relief, of under a tenth of the whole, counts as part of the outage. */
    public double secondsWell() {
        return 10 * steps.pauses().size() < steps.steps()
                ? 0
                : (double) steps.pauses().size() * data.grid.step();
    }

    /** The time for which it was down, or the span that the user gave. Empty if a gap or the graph's edge hides it. */
    public OptionalDouble seconds() {
        return lengthIsKnown ? OptionalDouble.of(end - start - leftOut) : OptionalDouble.empty();
    }

    public String words() {
        return lengthIsKnown
                ? "The outage ran from " + between(start, end) + ": " + Words.duration(end - start - leftOut)
                        + (leftOut > 0 ? ", without the time in which the service was well." : ".")
                : "The graph shows the outage from " + between(start, end) + ", but not how long it lasted.";
    }

    private String between(double first, double last) {
        return (last - first < DAY
                        ? TimestampParser.clock(first) + " to " + TimestampParser.clock(last)
                        : TimestampParser.print(first) + " to " + TimestampParser.print(last))
                + (data.zoned ? " UTC" : "");
    }

    private void checkGaps(double[] values, boolean readsStart, boolean readsEnd) {
        if (readsEnd && known(values, steps.to(), values.length).length == 0) {
            doubt("The graph ends before the outage does, so export a longer time." + ASK);
        }
        int harmless = 0;
        int[] present = IntStream.range(0, values.length)
                .filter(i -> Double.isFinite(values[i]))
                .toArray();
        for (int i = 1; i < present.length; i++) {
            int from = present[i - 1] + 1;
            int to = present[i];
            if (to - from < 2 || to < steps.from() || from > steps.to()) {
                continue;
            }
            double resumes = data.grid.time(to);
            String gap = "The graph has a gap from " + between(data.grid.time(from), resumes);
            boolean atEdge = (readsStart && to == steps.from()) || (readsEnd && from == steps.to());
            if (!data.zoned && (to - from) * data.grid.step() == HOUR && resumes % DAY <= 4.5 * HOUR && !atEdge) {
                doubt(gap + ", when the clocks may have gone forward. Export it in UTC, or give the outage's length.");
            } else if (atEdge ? 10 * (to - from) > steps.steps() : readsStart && 2 * (to - from) > steps.steps()) {
                doubt(gap + ", in which the outage may have begun or ended." + ASK);
            } else if (harmless++ < MAX_GAPS_NAMED) {
                data.notes.add(
                        gap + (atEdge ? ", just outside the outage." : ". No figure but the length covers that time."));
            }
        }
    }

    private void doubt(String note) {
        lengthIsKnown = false;
        data.notes.add(note);
    }
}
