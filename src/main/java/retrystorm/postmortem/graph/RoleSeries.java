package retrystorm.postmortem.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/**
 * The series that are added up for one role.
 *
 * @param unit of the first, as the user gave it, the file states it or the data show it
 * @param parts as fractions, rates per second or seconds, if the unit is known
 */
public record RoleSeries(SeriesRole role, Unit unit, List<Curve> parts) {
    private static final int MIN_RISES = 5;
    private static final double NEGLIGIBLE_SHARE = 0.1;

    /** Empty, with a note, if the series cannot be used. The load settles a doubtful counter, and weighs shares. */
    static Optional<RoleSeries> of(
            IncidentGraph graph, SeriesRole role, @Nullable RoleSeries load, Consumer<String> note) {
        ExportedSeries export = graph.export();
        IncidentGraph.Use use = graph.use(role);
        if (export == null || use.names().isEmpty()) {
            return Optional.empty();
        }
        List<String> names = export.find(use.names());
        List<Curve> curves = export.curves(names).stream()
                .filter(curve -> curve.points().size() > 1)
                .toList();
        boolean amongCounters = load != null && load.unit == Unit.COUNTER;
        // A heading that several shards share lists them in the same order for every role.
        boolean byShard =
                use.names().size() == 1 && graph.use(SeriesRole.LOAD).names().size() == 1;
        List<Curve> weights = byShard && load != null && role == SeriesRole.ERRORS ? load.parts : List.of();
        boolean counts = role.units().contains(Unit.COUNTER);
        boolean counters = counts && curves.stream().anyMatch(curve -> isCounter(curve.values(), amongCounters));
        List<Unit> units = curves.stream()
                .map(curve -> use.unit() != Unit.UNKNOWN ? use.unit() : curve.unit())
                .map(unit -> unit == Unit.UNKNOWN && counters ? Unit.COUNTER : unit)
                .toList();
        String problem = "";
        if (curves.isEmpty()) {
            problem = "it has fewer than two values. Choose another series";
        } else if (units.size() > 1
                && (role == SeriesRole.LATENCY
                        || role == SeriesRole.HIT_RATE
                        || (units.stream().anyMatch(Unit::isShare) && weights.size() != units.size()))) {
            problem =
                    "percentages and times cannot be added up. Choose counts, or one of " + ExportedSeries.some(names);
        } else if (units.contains(Unit.UNKNOWN) && units.stream().anyMatch(unit -> unit != Unit.UNKNOWN)) {
            problem = "only some of them state a unit. " + ask(role);
        } else if (units.contains(Unit.UNKNOWN)
                && counts
                && curves.stream().anyMatch(curve -> climbs(curve.values(), 15))) {
            problem = "it nearly always rises, so it may be a running total. " + ask(role);
        } else if (units.get(0) != Unit.UNKNOWN && !role.units().contains(units.get(0)) && counts) {
            problem = "its unit, " + units.get(0).label() + ", does not count requests. Choose another series";
        }
        if (!problem.isEmpty()) {
            note.accept(ExportedSeries.some(use.names()) + " is not used: " + problem + ".");
            return Optional.empty();
        }
        List<Curve> parts = IntStream.range(0, curves.size())
                .mapToObj(i -> converted(curves.get(i), units.get(i)))
                .toList();
        if (names.size() > use.names().size()) {
            note.accept(ExportedSeries.some(use.names()) + " is read for all of " + ExportedSeries.some(names)
                    + " together. If only one of them failed, choose that one.");
        }
        boolean weighs = parts.size() > 1 && units.get(0).isShare();
        return Optional.of(new RoleSeries(
                        role, units.get(0), weighs ? List.of(mean(use.names().get(0), parts, weights)) : parts))
                .filter(all ->
                        all.parts.stream().noneMatch(part -> part.points().isEmpty()));
    }

    /** The share of all shards together, at the times for which each has its share and its load. */
    private static Curve mean(String name, List<Curve> shares, List<Curve> loads) {
        TreeMap<Double, Double> points = new TreeMap<>();
        for (double time : shares.get(0).points().keySet()) {
            double failed = IntStream.range(0, shares.size())
                    .mapToDouble(i -> shares.get(i).at(time) * loads.get(i).at(time))
                    .sum();
            points.put(
                    time,
                    failed / loads.stream().mapToDouble(load -> load.at(time)).sum());
        }
        points.values().removeIf(share -> !Double.isFinite(share));
        return new Curve(name, Unit.FRACTION, shares.get(0).zoned(), points);
    }

    static String ask(SeriesRole role) {
        return "Give its unit: " + Words.join(", ", role.units(), Unit::label);
    }

    public String name() {
        return Words.join(" + ", parts, part -> Spelling.quote(part.name()));
    }

    /** The unit in which it is drawn and quoted. */
    public Unit shownUnit() {
        return unit.isShare() ? Unit.PERCENT : unit == Unit.COUNTER || unit == Unit.PER_ROW ? Unit.PER_SECOND : unit;
    }

    public double shown(double value) {
        return value / shownUnit().factor();
    }

    /**
     * The sum in each step. A blank part adds nothing, as a rare status code should. But if that part was a large share of
     * the traffic at the graph's start, the blank may be a gap in its data, and the step has no value.
     */
    double[] on(TimeGrid grid) {
        double[] sum = grid.of(Map.of());
        double[] perhapsMissing = new double[grid.size()];

        for (Curve part : parts) {
            double[] values = grid.of(part.points());
            int early = Math.max(1, values.length / 10);
            double usual = Arrays.stream(TimeGrid.known(values, 0, early)).sum() / early;
            for (int i = 0; i < values.length; i++) {
                if (!Double.isNaN(values[i])) {
                    sum[i] = Double.isNaN(sum[i]) ? values[i] : sum[i] + values[i];
                } else if (role != SeriesRole.ERRORS) {
                    perhapsMissing[i] += usual;
                }
            }
        }
        Arrays.setAll(sum, i -> perhapsMissing[i] > NEGLIGIBLE_SHARE * sum[i] ? Double.NaN : sum[i]);
        return sum;
    }

    private static Curve converted(Curve curve, Unit unit) {
        TreeMap<Double, Double> points = new TreeMap<>();
        double factor = unit == Unit.PER_ROW ? 1 / curve.step() : unit.factor();
        curve.points().forEach((time, value) -> {
            Map.Entry<Double, Double> last = curve.points().lowerEntry(time);
            if (unit != Unit.COUNTER) {
                points.put(time, value * factor);
            } else if (last != null && last.getValue() <= value) {
                // What was counted just before a reset is lost, so that step has no value.
                points.put(time, (value - last.getValue()) / (time - last.getKey()));
            }
        });
        return new Curve(curve.name(), unit, curve.zoned(), points);
    }

    /** A counter climbs, and falls only to start again from zero. One that then stays there may be a rate that ended. */
    private static boolean isCounter(double[] values, boolean amongCounters) {
        boolean endsRising = true;
        for (int i = 1; i < values.length; i++) {
            double before = values[i - 1] - values[Math.max(0, i - 2)];
            double after = values[Math.min(values.length - 1, i + 1)] - values[i];
            if (values[i] < values[i - 1] && values[i] > 3 * Math.max(before, after)) {
                return false;
            }
            endsRising = values[i] == values[i - 1] ? endsRising : values[i] > values[i - 1];
        }
        return climbs(values, 2) && (endsRising || amongCounters);
    }

    /** Whether it rises at least so many times for each fall, and not mostly in one jump. */
    private static boolean climbs(double[] values, int risesPerFall) {
        double[] changes = TimeGrid.changes(values);
        double[] rises = Arrays.stream(changes).filter(change -> change > 0).toArray();
        long falls = Arrays.stream(changes).filter(change -> change < 0).count();
        return rises.length >= Math.max(MIN_RISES, risesPerFall * falls)
                && 3 * TimeGrid.percentile(rises, 100) < Arrays.stream(rises).sum();
    }
}
