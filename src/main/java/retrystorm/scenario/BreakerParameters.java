package retrystorm.scenario;

import static retrystorm.scenario.CallParameters.declare;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.policy.Breaker;
import retrystorm.policy.Failure;

/** The parameters of a caller's circuit breaker. */
public final class BreakerParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    private static final String OFF = "No effect: the circuit breaker is off.";

    public static final Parameter<Boolean> ENABLED = declare("breaker.enabled", Choice.FLAG, "false")
            .shown(
                    Topic.DEFENCES,
                    "Circuit breaker",
                    "After many failures the breaker opens: for a while, the caller fails its calls without sending them.")
            .in(ALL);
    public static final Parameter<Double> THRESHOLD = declare("breaker.threshold", Quantity.SHARE, "50%")
            .shown(
                    Topic.DEFENCES,
                    "Breaker threshold",
                    "The breaker opens when this share of recent attempts has failed.")
            .sliderScale(SliderScale.linear(0.05, 1, 0.05))
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Double> WINDOW = declare("breaker.window", Quantity.count(1, 100_000), "20")
            .shown(Topic.DEFENCES, "Breaker window", "How many recent results the breaker remembers.")
            .counts("result")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .needs(BreakerParameters::isOn, OFF)
            .needs(settings -> !isTimed(settings), "No effect: the breaker remembers a period instead.")
            .in(ALL);
    public static final Parameter<Double> PERIOD = declare(
                    "breaker.period", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.DEFENCES,
                    "Breaker period",
                    "The breaker remembers all the results from this period, instead of a fixed number of results.")
            .sliderScale(SliderScale.logarithmic(1, 120))
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Double> STEPS = declare("breaker.steps", Quantity.count(1, 10_000), "10")
            .shown(
                    Topic.ADVANCED,
                    "Steps in the breaker period",
                    "The period is divided into this many steps. The results of the oldest step are forgotten together.")
            .counts("step")
            .sliderScale(SliderScale.logarithmic(1, 100))
            .needs(BreakerParameters::isOn, OFF)
            .needs(BreakerParameters::isTimed, "No effect: the breaker has no period.")
            .in(ALL);
    public static final Parameter<Double> MINIMUM = declare("breaker.minimum", Quantity.count(1, 100_000), "10")
            .shown(
                    Topic.DEFENCES,
                    "Breaker minimum",
                    "The breaker does not open until it has at least this many results.")
            .counts("result")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Double> COOLDOWN = declare("breaker.cooldown", Quantity.DURATION, "5s")
            .shown(
                    Topic.DEFENCES,
                    "Breaker cooldown",
                    "How long the breaker stays open before it becomes half-open and tests the service.")
            .sliderScale(SliderScale.logarithmic(0.1, 60))
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Double> PROBES = declare("breaker.probes", Quantity.count(1, 100_000), "3")
            .shown(
                    Topic.DEFENCES,
                    "Breaker probes",
                    "How many attempts a half-open breaker lets through to test the service.")
            .counts("attempt")
            .sliderScale(SliderScale.linear(1, 20, 1))
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<List<Failure>> WHEN = declare(
                    "breaker.when", new ChoiceSet<>(Choice.of(Failure.class)), "[timeout, error, rejected]")
            .shown(
                    Topic.DEFENCES,
                    "Failures the breaker counts",
                    "The breaker counts these results as failures, and every other result as a success.")
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Double> SLOW = declare(
                    "breaker.slow", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.ADVANCED,
                    "Slow call threshold",
                    "The breaker also opens when every result in its window took longer than this.")
            .sliderScale(SliderScale.logarithmic(0.01, 60))
            .needs(BreakerParameters::isOn, OFF)
            .needs(BreakerParameters::canBeSlow, "No effect: an attempt times out before it is slow.")
            .in(ALL);
    public static final Parameter<Boolean> ONLY_ON_FAILURE = declare("breaker.only-on-failure", Choice.FLAG, "false")
            .shown(
                    Topic.ADVANCED,
                    "Opens only on a failure",
                    "The breaker does not open after a success, even one that brings the number of results up to the minimum.")
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Boolean> LATE_RESULTS = declare("breaker.late-results", Choice.FLAG, "false")
            .shown(
                    Topic.ADVANCED,
                    "Late results count",
                    "An attempt that started before the breaker opened is counted when it ends, and may be counted as a probe.")
            .needs(BreakerParameters::isOn, OFF)
            .in(ALL);
    public static final Parameter<Boolean> RETRY_REFUSALS = declare("breaker.retry-refusals", Choice.FLAG, "false")
            .shown(
                    Topic.ADVANCED,
                    "Retry the breaker's refusals",
                    "When the breaker refuses a call, that uses one attempt. The call then waits and tries again.")
            .needs(BreakerParameters::isOn, OFF)
            .needs(CallParameters::retries, CallParameters.NO_RETRIES)
            .in(ALL);

    private BreakerParameters() {}

    public static Breaker.Rules rules(Settings settings) {
        Set<Failure> counts = EnumSet.noneOf(Failure.class);
        counts.addAll(settings.get(WHEN));
        return new Breaker.Rules(
                settings.count(WINDOW),
                settings.nanos(PERIOD),
                settings.count(STEPS),
                settings.count(MINIMUM),
                settings.get(THRESHOLD),
                counts,
                settings.nanos(SLOW),
                settings.get(ONLY_ON_FAILURE),
                settings.nanos(COOLDOWN),
                settings.count(PROBES),
                settings.get(LATE_RESULTS));
    }

    private static boolean isOn(Settings settings) {
        return settings.get(ENABLED);
    }

    private static boolean isTimed(Settings settings) {
        return !settings.isDefault(PERIOD);
    }

    private static boolean canBeSlow(Settings settings) {
        return settings.isDefault(SLOW)
                || settings.get(SLOW)
                        < Math.min(settings.get(CallParameters.TIMEOUT), settings.get(CallParameters.DEADLINE));
    }
}
