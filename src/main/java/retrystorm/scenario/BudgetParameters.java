package retrystorm.scenario;

import static retrystorm.scenario.CallParameters.declare;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.policy.Budget;
import retrystorm.policy.Failure;

/** The parameters of a caller's retry budget. */
public final class BudgetParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    private static final String NO_BUDGET = "No effect: there is no retry budget.";
    private static final String NO_BUCKET = "No effect: only a token bucket has costs.";

    public static final Parameter<Budget.Kind> KIND = declare(
                    "budget.kind", Choice.of(Budget.Kind.class).naming(Budget.Kind.BUCKET, "token bucket"), "none")
            .shown(
                    Topic.DEFENCES,
                    "Retry budget",
                    "A budget limits retries. It can be a token bucket that successes refill, a ratio of recent calls, tokens that failures use up, or a limit on concurrent retries.")
            .needs(CallParameters::retries, CallParameters.NO_RETRIES)
            .in(ALL);
    public static final Parameter<Double> TOKENS = declare("budget.tokens", Quantity.number(0, 1e9), "10")
            .shown(
                    Topic.DEFENCES,
                    "Budget tokens",
                    "How many tokens each client starts with. A retry costs one, unless a cost is set. For a concurrent budget, this is the number of retries allowed at once.")
            .counts("token")
            .sliderScale(SliderScale.logarithmic(1, 500))
            .needs(settings -> !settings.isDefault(KIND), NO_BUDGET)
            .scales(Scaling.WITH_CLIENT)
            .in(ALL);
    public static final Parameter<Double> RATIO = declare("budget.ratio", Quantity.SHARE.atMost(100), "10%")
            .shown(
                    Topic.DEFENCES,
                    "Budget ratio",
                    "The share of a token that is earned by each success (token bucket, failures), each call (ratio) or each attempt in progress (concurrent).")
            .sliderScale(SliderScale.PERCENT)
            .needs(settings -> !settings.isDefault(KIND), NO_BUDGET)
            .in(ALL);
    public static final Parameter<Double> WINDOW = declare("budget.window", Quantity.POSITIVE_DURATION, "10s")
            .shown(
                    Topic.DEFENCES,
                    "Budget window",
                    "A ratio budget counts the calls and retries of this recent period.")
            .sliderScale(SliderScale.logarithmic(1, 120))
            .needs(settings -> settings.get(KIND) == Budget.Kind.RATIO, "No effect: only a ratio budget has a window.")
            .in(ALL);
    public static final Parameter<Double> COST = declare("budget.cost", Quantity.number(0, 1e6), "1")
            .shown(
                    Topic.ADVANCED,
                    "Cost of a retry",
                    "How many tokens a retry takes from the token bucket, unless it follows a timeout or a rejection.")
            .counts("token")
            .sliderScale(SliderScale.linear(1, 20, 1))
            .needs(BudgetParameters::isBucket, NO_BUCKET)
            .in(ALL);
    public static final Parameter<Double> TIMEOUT_COST = declare("budget.timeout-cost", Quantity.number(0, 1e6), "1")
            .shown(
                    Topic.ADVANCED,
                    "Cost after a timeout",
                    "How many tokens a retry takes from the token bucket after a timeout.")
            .counts("token")
            .sliderScale(SliderScale.linear(1, 20, 1))
            .needs(BudgetParameters::isBucket, NO_BUCKET)
            .needs(CallParameters.retrying(Failure.TIMEOUT), "No effect: timeouts are not retried.")
            .in(ALL);
    public static final Parameter<Double> REJECTED_COST = declare("budget.rejected-cost", Quantity.number(0, 1e6), "1")
            .shown(
                    Topic.ADVANCED,
                    "Cost after a rejection",
                    "How many tokens a retry takes from the token bucket after a rejection.")
            .counts("token")
            .sliderScale(SliderScale.linear(1, 20, 1))
            .needs(BudgetParameters::isBucket, NO_BUCKET)
            .needs(CallParameters.retrying(Failure.REJECTED), CallParameters.NOT_REJECTIONS)
            .in(ALL);
    public static final Parameter<Boolean> REFUND = declare("budget.refund", Choice.FLAG, "false")
            .shown(
                    Topic.ADVANCED,
                    "Budget refund",
                    "A retry that succeeds gets its cost back, instead of earning the budget ratio.")
            .needs(BudgetParameters::isBucket, NO_BUCKET)
            .in(ALL);

    private BudgetParameters() {}

    public static Budget.Rules rules(Settings settings) {
        return new Budget.Rules(
                settings.get(KIND),
                settings.get(TOKENS),
                settings.get(RATIO),
                settings.nanos(WINDOW),
                new Budget.Costs(
                        settings.get(COST),
                        settings.get(TIMEOUT_COST),
                        settings.get(REJECTED_COST),
                        settings.get(REFUND)));
    }

    private static boolean isBucket(Settings settings) {
        return settings.get(KIND) == Budget.Kind.BUCKET;
    }
}
