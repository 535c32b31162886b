package retrystorm.postmortem.graph;

import static retrystorm.postmortem.graph.TimeGrid.known;
import static retrystorm.postmortem.graph.TimeGrid.median;
import static retrystorm.postmortem.graph.TimeGrid.percentile;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import retrystorm.postmortem.time.ClockTime;

/** Measures an outage from an incident's graphs. A figure that they do not settle is empty, and a note says why. */
public final class GraphReading {
    /** Traffic within this share of normal is normal. */
    private static final double NORMAL_TOLERANCE = 0.15;
    /** Levels further apart than this factor differ. */
    private static final double DRIFT = 1.3;
    /** The share of failures that is part of an outage however many fail at its peak, and the least that makes one. */
    private static final double CLEARLY_FAILING = 0.05;

    private static final double MIN_FAILED = 0.01;

    private final AlignedSeries data;
    private final Optional<OutageSpan> span;
    private final OutageSteps outage;
    private final int baselineSteps;
    private OptionalDouble failed = OptionalDouble.empty();
    private boolean loadIsWhole = true;

    public GraphReading(List<IncidentGraph> graphs) {
        data = new AlignedSeries(graphs);
        int step = data.grid.step();
        baselineSteps = Math.max(6, Math.min(300, 1800 / step));
        Optional<double[]> shares = data.shares().filter(unused -> !data.errorsAreBesideLoad());
        double[] signal = shares.orElse(data.values(SeriesRole.ERRORS));
        List<OutageSteps> found = OutageSteps.in(signal, step, shares.isPresent() ? CLEARLY_FAILING : Double.MAX_VALUE);
        if (found.isEmpty() || (data.unit(SeriesRole.ERRORS).isShare() && percentile(signal, 100) < MIN_FAILED)) {
            signal = data.values(SeriesRole.LATENCY);
            found = OutageSteps.in(signal, step, Double.MAX_VALUE);
        }
        IncidentGraph told = graphs.stream()
                .filter(graph -> !(graph.from() + graph.to()).isEmpty())
                .findFirst()
                .orElse(new IncidentGraph("", Map.of(), "", "", null));
        span = graphs.isEmpty() || (data.series.isEmpty() && !data.notes.isEmpty())
                ? Optional.empty()
                : OutageSpan.of(data, signal, found, told.from(), told.to());
        outage = span.map(one -> one.steps).orElse(new OutageSteps(0, 0, List.of()));
        if (span.isPresent() && data.series.containsKey(SeriesRole.ERRORS)) {
            readFailed();
        }
    }

    public Optional<OutageSpan> span() {
        return span;
    }

    public TimeGrid grid() {
        return data.grid;
    }

    /** The series that could be used, the errors first. */
    public List<RoleSeries> series() {
        return List.copyOf(data.series.values());
    }

    public Optional<RoleSeries> series(SeriesRole role) {
        return Optional.ofNullable(data.series.get(role));
    }

    /** A role's value in each step of the grid, with any zeros that the file left out. */
    public double[] values(SeriesRole role) {
        return data.values(role);
    }

    /** How the graphs were read, what could not be, and what to supply. */
    public List<String> notes() {
        return List.copyOf(data.notes);
    }

    /** The share of the requests that failed while the service was down. */
    public OptionalDouble failed() {
        return failed;
    }

    /** The level just before the outage or, if it had already changed by then, a little earlier. */
    public double normal(SeriesRole role) {
        double[] before = before(role);
        double earlier = median(before, 0, Math.max(OutageSteps.MIN_STEPS, before.length / 3));
        double usual = median(before);
        return before.length < OutageSteps.MIN_STEPS ? Double.NaN : isNear(earlier, usual) ? usual : earlier;
    }

    /** The median during the outage as a multiple of normal, without its first {@code skip} seconds. */
    public OptionalDouble timesNormal(SeriesRole role, double skip) {
        double[] during = during(role, skip);
        int edge = Math.max(2, Math.min(baselineSteps / 2, during.length / 3));
        double opening = median(during, 0, edge);
        double closing = median(during, during.length - edge, during.length);
        double early = normal(role);
        double late = median(data.values(role), outage.to(), outage.to() + baselineSteps);
        // Traffic drifts through a day, so normal lies between the levels before and after, unless it jumped and
        // stayed.
        boolean drifts = isNear(early, late) || isNear(opening / early, closing / late);
        double middle = drifts ? (early + late) / 2 : early;
        double times = median(during) / middle;
        // Over hours the daily cycle bends the median, so the jumps at the outage's edges must bear it out.
        boolean isLong = outage.steps() * (double) data.grid.step() > 2 * ClockTime.HOUR;
        double jump = drifts ? (opening / early + closing / late) / 2 : opening / early;
        double uncertainty = 2 * TimeGrid.noise(before(role)) / early / Math.sqrt(during.length);
        if (!(times >= 0.05 && times < 1000)
                || uncertainty > Math.max(NORMAL_TOLERANCE, Math.abs(times - 1) / 2)
                || (isLong && !(Math.abs(times / jump - 1) < NORMAL_TOLERANCE))
                || (role == SeriesRole.LOAD && !loadIsWhole)) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Math.abs(times - 1) < NORMAL_TOLERANCE ? 1 : Math.rint(10 * times) / 10);
    }

    /** For how long customers asked for clearly more than usual, if that began no later than the outage and was seen to end. */
    public OptionalDouble surgeSeconds() {
        double[] demand = data.values(SeriesRole.DEMAND);
        double normal = normal(SeriesRole.DEMAND);
        double height = median(demand, outage.from(), outage.from() + OutageSteps.MIN_STEPS) - normal;
        if (!(height > Math.max(2 * NORMAL_TOLERANCE * normal, 4 * TimeGrid.noise(before(SeriesRole.DEMAND))))) {
            return OptionalDouble.empty();
        }
        // One low point may be noise.
        return IntStream.range(outage.from() + 1, demand.length)
                .filter(step -> percentile(known(demand, step, step + 2), 100) < normal + height / 2)
                .mapToDouble(step -> (double) (step - outage.from()) * data.grid.step())
                .findFirst();
    }

    public Optional<Boolean> cacheWentCold(double skip) {
        double left = median(during(SeriesRole.HIT_RATE, skip)) / normal(SeriesRole.HIT_RATE);
        return left < 0.75 ? Optional.of(true) : left > 0.95 ? Optional.of(false) : Optional.empty();
    }

    /** One loss of servers may be the fault itself. Servers kept dying if their number fell three times, or stayed low after the fault. */
    public Optional<Boolean> serversKeptDying(double skip) {
        double normal = normal(SeriesRole.SERVERS);
        double[] during = during(SeriesRole.SERVERS, skip);
        double leastChange = Math.max(0.1 * normal, 5 * TimeGrid.noise(before(SeriesRole.SERVERS)));
        int falls = 0;
        boolean down = false;
        double extreme = normal;
        for (double count : during) {
            if (down ? count >= extreme + leastChange : count <= Math.min(extreme, normal) - leastChange) {
                down = !down;
                falls += down ? 1 : 0;
                extreme = count;
            }
            extreme = down ? Math.min(extreme, count) : Math.max(extreme, count);
        }
        if (falls >= 3 || (skip > 0 && median(during) < normal - 2 * leastChange)) {
            return Optional.of(true);
        }
        return percentile(during, 25) > 0.92 * normal && falls <= 1 ? Optional.of(false) : Optional.empty();
    }

    private void readFailed() {
        String errors = data.name(SeriesRole.ERRORS);
        String load = data.name(SeriesRole.LOAD);
        double share = data.shares().map(this::weighted).orElse(Double.NaN);
        boolean noUnit = data.unit(SeriesRole.ERRORS) == Unit.UNKNOWN;
        boolean loadFell = median(during(SeriesRole.LOAD, 0)) * (1 + NORMAL_TOLERANCE) < normal(SeriesRole.LOAD);
        boolean isShare = data.unit(SeriesRole.ERRORS).isShare();
        if (!load.isEmpty() && !data.errorsAreInLoad()) {
            // Successes alone can look just like a whole load, so the assumption is stated even when nothing speaks
            // against it.
            loadIsWhole = !loadFell && (isShare || !(data.errorsAreBesideLoad() || share > 1.1));
            data.notes.add(
                    load + (loadIsWhole ? " is taken to include" : " does not seem to include")
                            + " the requests that failed. If it counts only successes, choose the failures as part of the load too, and check the units.");
        }
        if (!loadIsWhole && !isShare) {
            return;
        }
        if (share <= 1.1 && !(noUnit && !data.errorsAreInLoad() && share < CLEARLY_FAILING)) {
            // Counts over different periods would differ sixtyfold, which leaves too many failures or too few for an
            // outage.
            failed = OptionalDouble.of(
                    Math.min(1, share < 0.1 ? Math.rint(1000 * share) / 1000 : Math.rint(100 * share) / 100));
            if (noUnit) {
                data.notes.add(errors + " and " + load
                        + " state no unit. They fit as counts over the same period, and are read so.");
            }
        } else if (noUnit || share > 1.1) {
            data.notes.add("The share that failed is not read, since " + errors
                    + " could be a percentage, a fraction or a count. " + RoleSeries.ask(SeriesRole.ERRORS) + ".");
        } else {
            data.notes.add("The share that failed is not read, since " + errors
                    + " needs the load at the same times. Choose its series. " + RoleSeries.ask(SeriesRole.LOAD) + ".");
        }
    }

    /** The mean while the service was down. Each step counts by its load, if that is known throughout most of them. */
    private double weighted(double[] shares) {
        double[] down = outage.whileDown(shares, 0);
        double[] load = data.values(SeriesRole.LOAD);
        int[] steps = IntStream.range(0, down.length)
                .filter(i -> Double.isFinite(down[i]))
                .toArray();
        int[] loaded = Arrays.stream(steps).filter(i -> load[i] > 0).toArray();
        return loadIsWhole && 2 * loaded.length > steps.length
                ? Arrays.stream(loaded).mapToDouble(i -> down[i] * load[i]).sum()
                        / Arrays.stream(loaded).mapToDouble(i -> load[i]).sum()
                : Arrays.stream(steps).mapToDouble(i -> down[i]).average().orElse(Double.NaN);
    }

    private static boolean isNear(double one, double other) {
        return Math.max(one, other) < DRIFT * Math.min(one, other);
    }

    private double[] before(SeriesRole role) {
        return known(data.values(role), outage.from() - baselineSteps, outage.from());
    }

    /** The values while the service was down, or none if nearly all of them are missing. */
    private double[] during(SeriesRole role, double skip) {
        int skipped = (int) Math.ceil(skip / data.grid.step());
        double[] known = known(outage.whileDown(data.values(role), skipped), 0, outage.to());
        return known.length < Math.max(2, (outage.steps() - skipped) / 6) ? new double[0] : known;
    }
}
