package retrystorm.postmortem.graph;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** What an incident's graphs clearly show of its outage. What they do not is empty. */
public final class GraphReading {
    private static final int MOST_STEPS = 3000;
    private static final int CALM_STEPS = 30;
    /** Traffic within this share of normal is normal. */
    private static final double DRIFT = 0.15;

    private static final double LEAST_FAILED = 0.03;
    private static final Pattern SAYS_PERCENT = Pattern.compile("(?i)%|percent|pct");
    private static final Pattern SAYS_COUNT = Pattern.compile("(?i)/s|/min|per.(sec|min)|count|sum|total|rps");

    public final Grid grid;
    public final Outage outage;
    private final Map<Role, Curve> curves;
    private final Role lead;

    private GraphReading(Map<Role, Curve> curves, Role lead, Grid grid, Outage outage) {
        this.curves = curves;
        this.lead = lead;
        this.grid = grid;
        this.outage = outage;
    }

    /** Empty if neither errors nor waits show one outage. */
    public static Optional<GraphReading> of(List<Graph> graphs) {
        Map<Role, Curve> curves = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            graphs.forEach(graph -> graph.curve(role).ifPresent(curve -> curves.putIfAbsent(role, curve)));
        }
        return Stream.of(Role.ERRORS, Role.LATENCY)
                .flatMap(role -> Stream.ofNullable(curves.get(role)).flatMap(curve -> {
                    Grid grid = Grid.over(curve, MOST_STEPS);
                    return Outage.in(grid.of(curve))
                            .map(outage -> new GraphReading(curves, role, grid, outage))
                            .stream();
                }))
                .filter(reading ->
                        reading.lead != Role.ERRORS || reading.failed().orElse(1) >= LEAST_FAILED)
                .findFirst();
    }

    /** Unless it is on another clock than the series that shows the outage. */
    public Optional<Curve> curve(Role role) {
        return Optional.ofNullable(curves.get(role)).filter(curve -> curve.zoned() == isZoned());
    }

    public OptionalDouble seconds() {
        return outage.endsIn(values(lead))
                ? OptionalDouble.of((double) outage.steps() * grid.step())
                : OptionalDouble.empty();
    }

    public String when() {
        String zone = isZoned() ? " UTC" : "";
        String start = Stamps.clock(grid.time(outage.from()));
        return seconds().isPresent()
                ? "The outage ran from " + start + " to " + Stamps.clock(grid.time(outage.to())) + zone + ": "
                        + Words.duration(seconds().getAsDouble()) + "."
                : "The outage began at " + start + zone + ". The graph does not show its end.";
    }

    /** Why a series that was named is not used, or not wholly. */
    public List<String> doubts() {
        Stream<String> clocks = curves.entrySet().stream()
                .filter(entry -> curve(entry.getKey()).isEmpty())
                .map(entry -> Spelling.quote(entry.getValue().name())
                        + " is not used: only one of the files names its time zone, so they cannot be lined up.");
        Stream<String> units = curve(Role.ERRORS).stream()
                .filter(errors -> failedOn(grid).isEmpty() && !isCount(errors))
                .map(errors -> Spelling.quote(errors.name()) + " reaches " + Words.amount(errors.highest())
                        + ", which could be a percentage or a count. Add % or /s to its heading.");
        return Stream.concat(clocks, units).toList();
    }

    /** The share of requests that failed in each step, if the unit is clear. */
    public Optional<double[]> failedOn(Grid steps) {
        return curve(Role.ERRORS).flatMap(errors -> {
            double[] values = steps.of(errors);
            if (isCount(errors)) {
                return curve(Role.LOAD)
                        .filter(load -> load.unit().equals(errors.unit()))
                        .map(steps::of)
                        .map(load -> IntStream.range(0, values.length)
                                .mapToDouble(i -> values[i] / load[i])
                                .toArray())
                        // Far more errors than requests: they are not counted over the same period.
                        .filter(shares -> Grid.percentile(Grid.known(shares, 0, shares.length), 95) < 1.5);
            }
            boolean bare = errors.unit().isEmpty();
            if (bare && SAYS_PERCENT.matcher(errors.name()).find()) {
                return Optional.of(
                        DoubleStream.of(values).map(value -> value / 100).toArray());
            }
            return Optional.of(values).filter(unused -> !bare || errors.highest() <= 1.2);
        });
    }

    public OptionalDouble failed() {
        return failedOn(grid).stream()
                .flatMapToDouble(
                        shares -> DoubleStream.of(Grid.known(shares, outage.from(), outage.to())).average().stream())
                .map(share -> Math.min(1, Math.rint(100 * share) / 100))
                .findFirst();
    }

    /** The level just before the outage, or between that and the level after it, since traffic drifts through a day. */
    public double normal(Role role) {
        double[] calm = before(role);
        double early = calm.length < Outage.FEWEST_STEPS ? Double.NaN : Grid.percentile(calm, 50);
        double late = Grid.percentile(Grid.known(values(role), outage.to(), outage.to() + CALM_STEPS), 50);
        return (role == Role.LOAD || role == Role.DEMAND) && Math.abs(late / early - 1) < 0.4
                ? (early + late) / 2
                : early;
    }

    /** @param skip the seconds at the outage's start that are left out, here and below */
    public OptionalDouble timesNormal(Role role, double skip) {
        double[] during = during(role, skip);
        double times = Grid.percentile(during, 50) / normal(role);
        double doubt = 2 * Grid.noise(before(role)) / normal(role) / Math.sqrt(during.length);
        if (!(times >= 0.05 && times < 1000) || doubt > Math.max(DRIFT, Math.abs(times - 1) / 2)) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Math.abs(times - 1) < DRIFT ? 1 : Math.rint(10 * times) / 10);
    }

    /** For how long customers asked for clearly more than usual, if that began no later than the outage and was seen to end. */
    public OptionalDouble surgeSeconds() {
        double[] demand = values(Role.DEMAND);
        double normal = normal(Role.DEMAND);
        double height =
                Grid.percentile(Grid.known(demand, outage.from(), outage.from() + Outage.FEWEST_STEPS), 50) - normal;
        if (!(height > Math.max(2 * DRIFT * normal, 4 * Grid.noise(before(Role.DEMAND))))) {
            return OptionalDouble.empty();
        }
        // One low point may be noise.
        return IntStream.range(outage.from() + 1, demand.length)
                .filter(step -> Grid.percentile(Grid.known(demand, step, step + 2), 100) < normal + height / 2)
                .mapToDouble(step -> (double) (step - outage.from()) * grid.step())
                .findFirst();
    }

    public Optional<Boolean> cacheWentCold(double skip) {
        double left = Grid.percentile(during(Role.HIT_RATE, skip), 50) / normal(Role.HIT_RATE);
        return left < 0.75 ? Optional.of(true) : left > 0.95 ? Optional.of(false) : Optional.empty();
    }

    /** One loss of servers may be the fault itself. They kept dying if they fell again and again, or stayed away after it. */
    public Optional<Boolean> serversKeptDying(double skip) {
        double normal = normal(Role.SERVERS);
        double[] during = during(Role.SERVERS, skip);
        double swing = Math.max(0.1 * normal, 5 * Grid.noise(before(Role.SERVERS)));
        int falls = 0;
        boolean down = false;
        double turn = normal;
        for (double count : during) {
            if (down ? count >= turn + swing : count <= Math.min(turn, normal) - swing) {
                down = !down;
                falls += down ? 1 : 0;
                turn = count;
            }
            turn = down ? Math.min(turn, count) : Math.max(turn, count);
        }
        if (falls >= 3 || (skip > 0 && Grid.percentile(during, 50) < normal - 2 * swing)) {
            return Optional.of(true);
        }
        return Grid.percentile(during, 25) > 0.92 * normal && falls <= 1 ? Optional.of(false) : Optional.empty();
    }

    private boolean isZoned() {
        return Stream.ofNullable(curves.get(lead)).anyMatch(Curve::zoned);
    }

    private static boolean isCount(Curve errors) {
        return errors.unit().isEmpty()
                ? !SAYS_PERCENT.matcher(errors.name()).find()
                        && (errors.highest() > 120
                                || SAYS_COUNT.matcher(errors.name()).find())
                : !errors.unit().equals(Curve.PERCENT);
    }

    private double[] values(Role role) {
        return curve(role).map(grid::of).orElse(new double[0]);
    }

    private double[] before(Role role) {
        return Grid.known(values(role), outage.from() - CALM_STEPS, outage.from());
    }

    /** Nothing if most of it is missing. */
    private double[] during(Role role, double skip) {
        int from = outage.from() + (int) Math.ceil(skip / grid.step());
        double[] known = Grid.known(values(role), from, outage.to());
        return known.length < Math.max(2, (outage.to() - from) / 3) ? new double[0] : known;
    }
}
