package retrystorm.postmortem.graph;

import static retrystorm.postmortem.graph.TimeGrid.known;
import static retrystorm.postmortem.graph.TimeGrid.percentile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An incident's series on one grid of time, and the share of requests that failed if their units settle it. */
final class AlignedSeries {
    /** A label's value, or a status code: what differs between the names of one metric's parts. */
    private static final Pattern PART = Pattern.compile("\"[^\"]*+\"|[1-5](\\d\\d|xx|XX)");
    /** Such words never decide a unit. They only keep two series from being taken to share one. */
    private static final Pattern NAMES_A_PERIOD =
            Pattern.compile("(?i)(^|[^a-z])(per|sec|min|hour|thousand)|/|Per[A-Z]");

    private static final int STORM_STEPS = 30;
    private static final double STORM_FACTOR = 1.8;

    final Map<SeriesRole, RoleSeries> series = new EnumMap<>(SeriesRole.class);
    final List<String> notes = new ArrayList<>();
    final TimeGrid grid;
    final boolean zoned;
    private final double[] errors;
    private final boolean oneFile;

    AlignedSeries(List<IncidentGraph> graphs) {
        // The load comes before the errors, since it shows whether the file holds counters, and weighs the shards.
        for (SeriesRole role : Stream.concat(Stream.of(SeriesRole.LOAD), Stream.of(SeriesRole.values()))
                .distinct()
                .toList()) {
            graphs.stream()
                    .filter(graph -> !graph.use(role).names().isEmpty())
                    .findFirst()
                    .flatMap(graph -> RoleSeries.of(graph, role, series.get(SeriesRole.LOAD), notes::add))
                    .ifPresent(found -> series.put(role, found));
        }
        zoned = series.values().stream()
                .limit(1)
                .anyMatch(first -> first.parts().get(0).zoned());
        for (RoleSeries one : List.copyOf(series.values())) {
            if (one.parts().get(0).zoned() != zoned) {
                series.remove(one.role());
                notes.add(one.name() + " is not used: only one of the files names its time zone. Export both in UTC.");
            } else if (one.unit() == Unit.COUNTER) {
                notes.add(one.name() + " is a running total (a counter), so its growth per second is used.");
            }
        }
        List<Curve> curves =
                series.values().stream().flatMap(one -> one.parts().stream()).toList();
        grid = curves.isEmpty() ? new TimeGrid(0, 60, 0) : TimeGrid.over(curves);
        oneFile = graphs.stream()
                .allMatch(graph -> graph.use(SeriesRole.LOAD).names().isEmpty()
                        == graph.use(SeriesRole.ERRORS).names().isEmpty());
        errors = withMissingZeros(raw(SeriesRole.ERRORS));
    }

    Unit unit(SeriesRole role) {
        return Optional.ofNullable(series.get(role)).map(RoleSeries::unit).orElse(Unit.UNKNOWN);
    }

    String name(SeriesRole role) {
        return Optional.ofNullable(series.get(role)).map(RoleSeries::name).orElse("");
    }

    /** All NaN if the role has no series. */
    double[] values(SeriesRole role) {
        return role == SeriesRole.ERRORS ? errors : raw(role);
    }

    /** Whether the errors are surely a count: their unit says so, or they are too many for a percentage. */
    private boolean errorsAreCounted() {
        return unit(SeriesRole.ERRORS) == Unit.UNKNOWN
                ? parts(SeriesRole.ERRORS).anyMatch(part -> percentile(part.values(), 100) > 120) || errorsAreInLoad()
                : !unit(SeriesRole.ERRORS).isShare();
    }

    boolean errorsAreInLoad() {
        return !names(SeriesRole.ERRORS).isEmpty() && names(SeriesRole.LOAD).containsAll(names(SeriesRole.ERRORS));
    }

    /** Whether the errors are one part of a metric, such as a status code, and the load only its other parts. */
    boolean errorsAreBesideLoad() {
        List<String> load = names(SeriesRole.LOAD);
        List<String> metrics =
                load.stream().map(name -> PART.matcher(name).replaceAll("")).toList();
        return names(SeriesRole.ERRORS).stream()
                .anyMatch(name -> !load.contains(name)
                        && metrics.contains(PART.matcher(name).replaceAll("")));
    }

    /** The share that failed in each step. Two counts with no unit, in one file, are taken to share one, which the caller checks. */
    Optional<double[]> shares() {
        if (unit(SeriesRole.ERRORS).isShare()) {
            return Optional.of(errors);
        }
        boolean known = unit(SeriesRole.ERRORS) != Unit.UNKNOWN;
        boolean comparable = known == (unit(SeriesRole.LOAD) != Unit.UNKNOWN)
                && (known
                        || errorsAreInLoad()
                        || (oneFile
                                && !NAMES_A_PERIOD
                                        .matcher(name(SeriesRole.ERRORS) + name(SeriesRole.LOAD))
                                        .find()));
        double[] load = raw(SeriesRole.LOAD);
        return Optional.of(IntStream.range(0, grid.size())
                        .mapToDouble(i -> errors[i] / load[i])
                        .toArray())
                .filter(shares -> comparable && errorsAreCounted() && known(shares, 0, shares.length).length > 0);
    }

    private Stream<Curve> parts(SeriesRole role) {
        return Stream.ofNullable(series.get(role)).flatMap(one -> one.parts().stream());
    }

    private List<String> names(SeriesRole role) {
        return parts(role).map(Curve::name).toList();
    }

    private double[] raw(SeriesRole role) {
        return Optional.ofNullable(series.get(role)).map(one -> one.on(grid)).orElseGet(() -> grid.of(Map.of()));
    }

    /** Some tools leave out a zero. That shows as errors that are never zero, and keep vanishing while traffic goes on. */
    private double[] withMissingZeros(double[] values) {
        double[] traffic = raw(Stream.of(SeriesRole.LOAD, SeriesRole.DEMAND)
                .filter(series::containsKey)
                .findFirst()
                .orElse(SeriesRole.LATENCY));

        int[] blanks = IntStream.range(0, values.length)
                .filter(i -> Double.isNaN(values[i]) && !Double.isNaN(traffic[i]))
                .toArray();
        long runs = IntStream.range(0, blanks.length)
                .filter(i -> i == 0 || blanks[i] > blanks[i - 1] + 1)
                .count();
        double peak = percentile(values, 100);
        long low = Arrays.stream(values)
                .filter(value -> value < OutageSteps.MIN_HEIGHT * peak)
                .count();
        if (percentile(values, 0) > 0 && runs > 0 && (low == 0 || (runs > 2 && 3L * blanks.length > low))) {
            int[] zeros = Arrays.stream(blanks)
                    .filter(i -> !isInStorm(values, traffic, i, 1) && !isInStorm(values, traffic, i, -1))
                    .toArray();
            Arrays.stream(zeros).forEach(i -> values[i] = 0);
            notes.add(name(SeriesRole.ERRORS)
                    + " is never zero, and is often blank while requests go on, so a blank is read as no errors.");
        }
        return values;
    }

    /** Whether a blank has errors on one side, and the jump in traffic that came with them only on its other side. */
    private static boolean isInStorm(double[] errors, double[] traffic, int blank, int direction) {
        boolean reachesErrors = false;
        boolean reachesJump = false;
        for (int distance = 1; distance <= STORM_STEPS; distance++) {
            int ahead = Math.max(0, Math.min(errors.length - 1, blank + direction * distance));
            int behind = Math.max(0, Math.min(errors.length - 1, blank - direction * distance));
            reachesErrors |= errors[ahead] > 0 && Math.abs(traffic[ahead] / traffic[blank] - 1) < 0.25;
            reachesJump |= STORM_FACTOR * traffic[behind] < traffic[blank];
        }
        return reachesErrors && reachesJump;
    }
}
