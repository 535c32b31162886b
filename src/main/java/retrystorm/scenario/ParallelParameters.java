package retrystorm.scenario;

import static retrystorm.scenario.CallParameters.declare;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;

/** The parameters by which a caller has several calls, or several attempts of one call, out at once. */
public final class ParallelParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public static final Parameter<Boolean> PARALLEL = declare("parallel", Choice.FLAG, "false")
            .shown(
                    Topic.PARALLEL,
                    "In parallel with the previous call",
                    "This call starts together with the call listed before it. The caller waits for both, and fails if either fails.")
            .in(ALL);
    public static final Parameter<Double> FAN_OUT = declare("fan-out", Quantity.count(1, Limits.FAN_OUT), "1")
            .shown(
                    Topic.PARALLEL,
                    "Fan-out",
                    "The caller makes this many calls at once, and needs all of them to succeed.")
            .counts("call")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .in(ALL);
    public static final Parameter<Double> HEDGE_AFTER = declare(
                    "hedge.after", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.PARALLEL,
                    "Hedge after",
                    "If an attempt has no answer after this long, the caller also sends a hedged request, and uses the first answer. This counts as a retry.")
            .sliderScale(SliderScale.logarithmic(0.01, 10))
            .needs(
                    site -> site.get(CallParameters.ATTEMPTS) > 1,
                    "No effect: a hedge is a second attempt, and only one is allowed.")
            .needs(ParallelParameters::hedgesInTime, "No effect: the attempt times out before it is hedged.")
            .in(ALL);

    private ParallelParameters() {}

    private static boolean hedgesInTime(Settings site) {
        return site.isDefault(HEDGE_AFTER)
                || site.get(HEDGE_AFTER)
                        < Math.min(site.get(CallParameters.TIMEOUT), site.get(CallParameters.DEADLINE));
    }
}
