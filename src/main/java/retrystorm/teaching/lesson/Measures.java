package retrystorm.teaching.lesson;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import retrystorm.engine.Time;
import retrystorm.experiment.FinishedRun;
import retrystorm.metrics.Columns;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.DistributionSummary;
import retrystorm.metrics.Metric;
import retrystorm.param.BadInputException;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Spelling;
import retrystorm.param.Unit;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.Address;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Finds what a name such as {@code services.api.arrived} measures in a run. Durations come out in seconds. */
final class Measures {
    private static final Pattern EVENT = Pattern.compile("event(\\d{1,4})\\.(at|for|burst|value)");
    private static final Pattern WAIT = Pattern.compile("wait(\\d{1,3})");

    private Measures() {}

    /** Over the whole run. Throws {@link BadInputException} if there is no such thing. */
    static Function<FinishedRun, Value> whole(Scenario scenario, String name) {
        Map<String, Function<FinishedRun, Value>> known = new LinkedHashMap<>();
        known.put("verdict", run -> Value.of(run.summary().verdict()));
        known.put("duration", run -> Value.seconds(Time.seconds(run.scenario().duration())));
        known.put("down", run -> Value.seconds(run.summary().diagnosis().downFor()));
        known.put("worker_seconds", run -> Value.of(run.summary().totals().sum(Metric.STAFFED)));
        for (Score score : Score.of(scenario)) {
            known.put(
                    score.key(),
                    run -> new Value(
                            score.of(run.summary()) / (score == Score.P99 ? 1000 : 1), score.show(run.summary())));
        }
        scenario.owners().forEach(owner -> addOwner(known, owner));
        Function<FinishedRun, Value> found = known.get(name);
        return found != null ? found : setting(scenario, name).orElseThrow(() -> unknown(name, known.keySet()));
    }

    /** Whether a name that {@link #whole} knows is a result of the run, and not one of its settings. */
    static boolean isOutcome(Scenario scenario, String name) {
        return !name.equals("duration")
                && !name.endsWith("." + Metric.CAPACITY.key())
                && setting(scenario, name).isEmpty();
    }

    /** Over some seconds of the time series: {@code mean.}, {@code max.} or {@code sum.}, and a metric. */
    static Function<FinishedRun, Value> between(Scenario scenario, String name, long from, long to) {
        if (from >= to || to > Math.ceil(Time.seconds(scenario.duration()))) {
            throw new BadInputException("A span runs from one whole second to a later one, within the run.");
        }
        Map<String, Function<FinishedRun, Value>> known = new LinkedHashMap<>();
        for (Owner owner : scenario.owners()) {
            for (Metric metric : Metric.of(owner.scope())) {
                String column = Spelling.fold(new Columns.Column(owner, metric).name());
                Function<FinishedRun, DoubleStream> seconds = run -> LongStream.range(from, to)
                        .mapToDouble(second -> run.history()
                                .between(second, second + 1)
                                .map(row -> row.get(owner, metric))
                                .orElse(Double.NaN))
                        .filter(value -> !Double.isNaN(value));
                DoubleFunction<Value> value = number -> metric.kind() == Metric.Kind.PERCENTILE
                        ? Value.seconds(number / 1000)
                        : metric == Metric.REJECTING ? Value.share(number) : Value.of(number);
                Function<OptionalDouble, Value> ifAny = number -> value.apply(number.orElse(Double.NaN));
                known.put(
                        "mean." + column, seconds.andThen(DoubleStream::average).andThen(ifAny));
                known.put("max." + column, seconds.andThen(DoubleStream::max).andThen(ifAny));
                known.put("sum." + column, seconds.andThen(all -> value.apply(all.sum())));
            }
            if (owner.scope() == Scope.CLIENTS) {
                known.put(
                        "errors." + Spelling.fold(owner.name()),
                        run -> Value.share(run.history()
                                .between(from, to)
                                .map(row -> row.failingShare(owner))
                                .orElse(Double.NaN)));
            }
        }
        return Optional.ofNullable(known.get(name)).orElseThrow(() -> unknown(name, known.keySet()));
    }

    private static void addOwner(Map<String, Function<FinishedRun, Value>> known, Owner owner) {
        String prefix = owner.scope().key() + "." + Spelling.fold(owner.key()) + ".";
        BiConsumer<String, Function<Summary, Value>> add =
                (name, measure) -> known.put(prefix + name, measure.compose(FinishedRun::summary));
        for (Metric metric : Metric.of(owner.scope())) {
            if (metric.kind() != Metric.Kind.PERCENTILE) {
                add.accept(metric.key(), run -> Value.of(run.totals().get(owner, metric)));
            }
        }
        for (Distribution distribution : Distribution.of(owner.scope())) {
            BiConsumer<String, Function<DistributionSummary, Double>> addPart = (part, millis) -> add.accept(
                    distribution.key() + "." + part,
                    run -> Value.seconds(
                            run.distribution(owner, distribution).map(millis).orElse(Double.NaN) / 1000));
            addPart.accept("max", DistributionSummary::max);
            addPart.accept("mean", DistributionSummary::mean);
            addPart.accept("p50", DistributionSummary::p50);
            addPart.accept("p99", DistributionSummary::p99);
        }
        if (owner.scope() == Scope.SERVICES) {
            // The capacity that the stage and the chart show replaces the plain metric.
            add.accept(Metric.CAPACITY.key(), run -> {
                double replicas = run.totals().get(owner, Metric.REPLICAS);
                return Value.of(run.diagnosis().demand().capacity(owner, replicas));
            });
            add.accept("utilization", run -> Value.share(run.utilization(owner).orElse(Double.NaN)));
            add.accept(
                    "amplification",
                    run -> Value.of(run.totals().get(owner, Metric.ARRIVED)
                            / run.totals().sum(Metric.STARTED)));
        }
        if (owner.scope() == Scope.CLIENTS) {
            add.accept(
                    "share_served",
                    run -> Value.share(run.totals().get(owner, Metric.SUCCEEDED)
                            / run.totals().get(owner, Metric.STARTED)));
        }
    }

    /** A starting value, a part of an event, or the wait that backoff gives before a retry. */
    private static Optional<Function<FinishedRun, Value>> setting(Scenario scenario, String name) {
        Matcher event = EVENT.matcher(name);
        if (event.matches()) {
            int index = Integer.parseInt(event.group(1)) - 1;
            return index < 0 || index >= scenario.events().size()
                    ? Optional.empty()
                    : Optional.of(run -> partOf(scenario.events().get(index), event.group(2)));
        }
        Matcher wait = WAIT.matcher(name);
        if (wait.matches()) {
            Owner site = scenario.owners(Scope.CALLS).get(0);
            return Optional.of(run -> Value.seconds(
                    Time.seconds(CallParameters.retryDelay(run.scenario().settings(site))
                            .withoutJitter(Integer.parseInt(wait.group(1))))));
        }
        try {
            Address<?> address = Address.parse(name, scenario.owners());
            return Optional.of(run -> valueOf(
                    address.parameter(),
                    run.scenario().settings(scenario.ownersAt(address).get(0))));
        } catch (BadInputException notAPath) {
            return Optional.empty();
        }
    }

    private static Value partOf(Event event, String part) {
        return switch (part) {
            case "at" -> Value.seconds(Time.seconds(event.at()));
            case "for" -> Value.seconds(Time.seconds(event.end() - event.at()));
            case "burst" ->
                Value.of(event.bursts().stream()
                        .mapToInt(Event.Burst::operations)
                        .sum());
            default ->
                event.sets().stream()
                        .findFirst()
                        .map(set -> valueOf(set.parameter(), set.applyTo(Settings.DEFAULTS)))
                        .orElse(Value.of(Double.NaN));
        };
    }

    private static Value valueOf(Parameter<?> parameter, Settings settings) {
        double number = settings.get(parameter) instanceof Double value
                ? value
                : settings.get(parameter) instanceof Boolean on ? (on ? 1 : 0) : Double.NaN;
        boolean count = parameter.type() instanceof Quantity quantity
                && quantity.unit() == Unit.COUNT
                && Double.isFinite(number);
        return count || parameter.equals(ClientParameters.RATE)
                ? Value.of(number)
                : new Value(number, settings.show(parameter));
    }

    private static BadInputException unknown(String name, Collection<String> known) {
        return new BadInputException(Spelling.quote(name) + " is not a figure that a run measures. "
                + Spelling.nearest(name, known)
                        .or(() -> known.stream()
                                .filter(one -> one.endsWith("." + name))
                                .findFirst())
                        .map(near -> "Did you mean " + Spelling.quote(near) + "?")
                        .orElse("docs/writing-lessons.md lists the names."));
    }
}
