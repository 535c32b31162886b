package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import retrystorm.param.Choice;
import retrystorm.param.ChoiceSet;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.ParameterContext;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.ValueType;
import retrystorm.param.Words;
import retrystorm.policy.Backoff;
import retrystorm.policy.Failure;
import retrystorm.policy.Jitter;
import retrystorm.policy.RetryDelay;
import retrystorm.policy.RetryDelaySequence;

/** The parameters of a call site. */
public final class CallParameters {
    /** There are two lists, because the parameters of the breaker and the budget are shown between them. */
    static final List<Parameter<?>> RETRYING = new ArrayList<>();

    static final List<Parameter<?>> OTHERS = new ArrayList<>();

    public enum Fallback {
        NONE,
        CACHED,
        DEFAULT
    }

    public enum Idempotency {
        NONE,
        FRESH_ID,
        KEY
    }

    static final String NO_RETRIES = "No effect: there are no retries.";
    static final String NOT_REJECTIONS = "No effect: rejections are not retried.";
    private static final String NOT_HONOURED = "No effect: Retry-After is not honoured.";
    private static final String NOT_ASKED = "No effect: no service asks for a wait.";
    private static final String NO_WAIT = "No effect: there is no wait before a retry.";

    public static final Parameter<Double> SHARE = declare("share", Quantity.SHARE, "100%")
            .shown(Topic.TRAFFIC, "Share that makes this call", "The probability that a request makes this call.")
            .sliderScale(SliderScale.PERCENT)
            .in(RETRYING);
    public static final Parameter<Double> TIMEOUT = declare("timeout", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.RETRIES,
                    "Timeout",
                    "How long the caller waits for one attempt. After a timeout the service is not told, and continues the work.")
            .sliderScale(SliderScale.logarithmic(0.01, 30))
            .in(RETRYING);
    public static final Parameter<Double> DEADLINE = declare(
                    "deadline", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(Topic.RETRIES, "Deadline", "How long the whole call may take, including all its attempts and waits.")
            .sliderScale(SliderScale.logarithmic(0.1, 60))
            .in(RETRYING);
    public static final Parameter<Double> ATTEMPTS = declare("retry.attempts", Parameters.BOUND, "1")
            .shown(Topic.RETRIES, "Attempts", "The maximum number of attempts for one call, including the first.")
            .counts("attempt")
            .sliderScale(SliderScale.linear(1, 10, 1))
            .in(RETRYING);
    public static final Parameter<List<Failure>> WHEN = declare(
                    "retry.when", new ChoiceSet<>(Choice.of(Failure.class)), "[timeout, error, rejected]")
            .shown(
                    Topic.RETRIES,
                    "Failures to retry",
                    "These kinds of failure are retried. An invalid request never succeeds.")
            .needs(CallParameters::retries, NO_RETRIES)
            .in(RETRYING);
    public static final Parameter<Backoff> BACKOFF = declare("retry.backoff", Choice.of(Backoff.class), "none")
            .shown(
                    Topic.RETRIES,
                    "Kind of backoff",
                    "The wait before each retry can be none, fixed, linear (it grows by equal steps) or exponential (it is multiplied each time).")
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(settings -> !ownWaits(settings), "No effect: this kind of jitter sets its own waits.")
            .in(RETRYING);
    public static final Parameter<Double> BASE = declare("retry.base", Quantity.DURATION, "100ms")
            .shown(
                    Topic.RETRIES,
                    "First wait",
                    "The wait before the first retry. Backoff calculates the later waits from it.")
            .sliderScale(SliderScale.logarithmic(0.01, 10))
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(CallParameters::hasWaits, NO_WAIT)
            .in(RETRYING);
    public static final Parameter<Double> REJECTED_FACTOR = declare(
                    "retry.rejected-factor", Quantity.number(0, 1000), "1")
            .shown(
                    Topic.ADVANCED,
                    "Wait factor after a rejection",
                    "After a rejection, backoff starts from the first wait multiplied by this number.")
            .counts("time")
            .sliderScale(SliderScale.logarithmic(1, 100))
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(CallParameters::hasWaits, NO_WAIT)
            .needs(retrying(Failure.REJECTED), NOT_REJECTIONS)
            .in(RETRYING);
    public static final Parameter<Double> MULTIPLIER = declare("retry.multiplier", Quantity.number(1, 1000), "2")
            .shown(
                    Topic.RETRIES,
                    "Multiplier",
                    "Exponential backoff multiplies the wait by this number for each further retry.")
            .counts("time")
            .sliderScale(SliderScale.linear(1.1, 4, 0.1))
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(
                    settings -> settings.get(BACKOFF) == Backoff.EXPONENTIAL && !ownWaits(settings),
                    "No effect: only exponential backoff uses the multiplier.")
            .in(RETRYING);
    public static final Parameter<Double> MAX_DELAY = declare(
                    "retry.max-delay", Quantity.DURATION.or("unlimited"), "30s")
            .shown(
                    Topic.RETRIES,
                    "Longest wait",
                    "Backoff never makes a wait longer than this. Jitter is applied after this limit.")
            .sliderScale(SliderScale.logarithmic(0.1, 120))
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(CallParameters::hasWaits, NO_WAIT)
            .in(RETRYING);
    public static final Parameter<Jitter> JITTER = declare("retry.jitter", Choice.of(Jitter.class), "none")
            .shown(
                    Topic.RETRIES,
                    "Kind of jitter",
                    "Jitter makes each wait random: near the planned wait (proportional), between zero and that wait (full), between half and all of it (equal), up to three times the previous wait (decorrelated), or as .NET does (polly).")
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(CallParameters::hasWaits, "No effect: there is no wait to spread.")
            .in(RETRYING);
    public static final Parameter<Double> SPREAD = declare("retry.spread", Quantity.SHARE, "20%")
            .shown(
                    Topic.RETRIES,
                    "Spread",
                    "Proportional jitter makes each wait shorter or longer by up to this share.")
            .sliderScale(SliderScale.linear(0, 1, 0.05))
            .needs(
                    settings -> settings.get(JITTER) == Jitter.PROPORTIONAL,
                    "No effect: only proportional jitter has a spread.")
            .in(RETRYING);
    public static final Parameter<Boolean> HONOR_RETRY_AFTER = declare("retry.honor-retry-after", Choice.FLAG, "false")
            .shown(
                    Topic.RETRIES,
                    "Honour Retry-After",
                    "After a rejection, the caller waits as long as the service asked in its Retry-After header.")
            .needs(CallParameters::retries, NO_RETRIES)
            .needsElsewhere(CallParameters::anyoneAsks, NOT_ASKED)
            .in(RETRYING);
    public static final Parameter<RetryDelaySequence.RetryAfterMode> ASKED_WAIT = declare(
                    "retry.asked-wait", Choice.of(RetryDelaySequence.RetryAfterMode.class), "floor")
            .shown(
                    Topic.ADVANCED,
                    "Meaning of Retry-After",
                    "The caller waits at least that long (floor), exactly that long (exact), or exactly that long and then starts its backoff again (restart).")
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(settings -> settings.get(HONOR_RETRY_AFTER), NOT_HONOURED)
            .needsElsewhere(CallParameters::anyoneAsks, NOT_ASKED)
            .in(RETRYING);
    public static final Parameter<Double> MAX_EXTRA = declare(
                    "retry.max-extra", Quantity.DURATION.or("unlimited"), "unlimited")
            .shown(
                    Topic.ADVANCED,
                    "Retry-After adds at most",
                    "When Retry-After is a floor, it adds no more than this to the caller's own wait.")
            .sliderScale(SliderScale.logarithmic(0.1, 60))
            .needs(CallParameters::retries, NO_RETRIES)
            .needs(settings -> settings.get(HONOR_RETRY_AFTER), NOT_HONOURED)
            .needs(settings -> settings.isDefault(ASKED_WAIT), "No effect: Retry-After replaces the wait.")
            .needsElsewhere(CallParameters::anyoneAsks, NOT_ASKED)
            .in(RETRYING);
    public static final Parameter<Double> RESERVE = declare("retry.reserve", Quantity.DURATION, "0")
            .shown(
                    Topic.RETRIES,
                    "Time needed for a retry",
                    "A retry starts only if this much time is left before the deadline.")
            .sliderScale(SliderScale.logarithmic(0.01, 10))
            .needs(settings -> !settings.isDefault(DEADLINE), "No effect: there is no deadline.")
            .in(RETRYING);
    public static final Parameter<Boolean> RETRY_ELSEWHERE = declare("retry.elsewhere", Choice.FLAG, "false")
            .shown(
                    Topic.RETRIES,
                    "Retry on another replica",
                    "A retry or a hedged request avoids the replica of the previous attempt, if another replica is in rotation.")
            .needs(CallParameters::retries, NO_RETRIES)
            .needsElsewhere(
                    around -> around.anyoneSets(ReplicaParameters.REPLICAS)
                            || around.anyoneSets(ReplicaParameters.AUTOSCALE),
                    "No effect: no service has a second replica.")
            .in(RETRYING);
    public static final Parameter<Boolean> ASYNC = declare("async", Choice.FLAG, "false")
            .shown(
                    Topic.TRAFFIC,
                    "Asynchronous",
                    "A request releases its worker when it waits for this call, and needs no worker afterwards. This does not affect clients, which have no workers.")
            .in(OTHERS);
    public static final Parameter<Double> POOL = declare("pool", Parameters.BOUND, "unlimited")
            .shown(
                    Topic.DEFENCES,
                    "Connection pool",
                    "The most attempts that one client may have in progress at once. Further attempts wait for a free place.")
            .counts("attempt")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .scales(Scaling.WITH_CLIENT)
            .in(OTHERS);
    public static final Parameter<Double> BULKHEAD = declare("bulkhead", Parameters.BOUND, "unlimited")
            .shown(
                    Topic.DEFENCES,
                    "Bulkhead",
                    "The most calls that one client may have in progress, including those that wait to retry. Further calls are refused.")
            .counts("call")
            .sliderScale(SliderScale.logarithmic(1, 2000))
            .scales(Scaling.WITH_CLIENT)
            .in(OTHERS);
    public static final Parameter<Fallback> FALLBACK = declare("fallback", Choice.of(Fallback.class), "none")
            .shown(
                    Topic.DEFENCES,
                    "Fallback",
                    "A call that gives up returns an old copy (cached) or an empty answer (default). Both count as degraded, not as failed.")
            .in(OTHERS);
    public static final Parameter<Double> DELAY = declare("network.delay", Quantity.POSITIVE_DURATION, "1ms")
            .shown(Topic.FAULTS, "Network delay", "How long a request, or a reply, takes to travel.")
            .sliderScale(SliderScale.logarithmic(0.001, 5))
            .in(OTHERS);
    public static final Parameter<Double> LOSS = declare("network.loss", Quantity.SHARE, "0%")
            .shown(Topic.FAULTS, "Request loss", "The share of requests that never arrive.")
            .sliderScale(SliderScale.PERCENT)
            .fault(share -> share > 0, share -> vanishing(share, "requests to"))
            .in(OTHERS);
    public static final Parameter<Double> REPLY_LOSS = declare("network.reply-loss", Quantity.SHARE, "0%")
            .shown(Topic.FAULTS, "Reply loss", "The share of replies that never arrive, though the work was done.")
            .sliderScale(SliderScale.PERCENT)
            .fault(share -> share > 0, share -> vanishing(share, "replies from"))
            .in(OTHERS);
    public static final Parameter<Double> RETRANSMIT = declare(
                    "network.retransmit", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.FAULTS,
                    "Retransmit after",
                    "The transport protocol, such as TCP, resends a lost message after this time, and doubles the time after each loss. This does not count as a retry.")
            .sliderScale(SliderScale.logarithmic(0.01, 5))
            .needs(
                    settings -> settings.get(LOSS) + settings.get(REPLY_LOSS) > 0,
                    "No effect: the network loses nothing.")
            .in(OTHERS);
    public static final Parameter<Boolean> RETRY_WRITES = declare("retry.writes", Choice.FLAG, "true")
            .shown(Topic.WRITES, "Retry writes", "When this is off, an operation with a side effect is never retried.")
            .needs(CallParameters::retries, NO_RETRIES)
            .needsElsewhere(around -> around.anyoneSets(ClientParameters.WRITES), ClientParameters.NO_WRITES)
            .in(OTHERS);
    public static final Parameter<Idempotency> IDEMPOTENCY = declare(
                    "idempotency", Choice.of(Idempotency.class), "none")
            .shown(
                    Topic.WRITES,
                    "Idempotency key",
                    "If all attempts of an operation carry the same key, a service can recognise a repeat. A fresh id for each attempt prevents nothing.")
            .needsElsewhere(around -> around.anyoneSets(ClientParameters.WRITES), ClientParameters.NO_WRITES)
            .in(OTHERS);

    private CallParameters() {}

    public static RetryDelay retryDelay(Settings settings) {
        return new RetryDelay(
                settings.get(BACKOFF),
                settings.nanos(BASE),
                settings.get(MULTIPLIER),
                settings.nanos(MAX_DELAY),
                settings.get(JITTER),
                settings.get(SPREAD));
    }

    public static RetryDelaySequence.Rules waits(Settings settings) {
        RetryDelay usual = retryDelay(settings);
        return new RetryDelaySequence.Rules(
                usual,
                usual.times(settings.get(REJECTED_FACTOR)),
                settings.get(HONOR_RETRY_AFTER),
                settings.get(ASKED_WAIT),
                settings.nanos(MAX_EXTRA));
    }

    static Predicate<Settings> retrying(Failure failure) {
        return settings -> settings.get(WHEN).contains(failure);
    }

    private static boolean anyoneAsks(ParameterContext around) {
        return around.anyoneSets(ServiceParameters.RETRY_AFTER);
    }

    private static Harm vanishing(double share, String what) {
        return new Harm(
                Harm.Effect.FAILS,
                "LOSES " + Words.percent(share),
                "Lossy network.",
                Words.percent(share) + " of the " + what + " {} are lost",
                share);
    }

    static boolean retries(Settings settings) {
        return settings.get(ATTEMPTS) > 1 || PolicyPlaces.decides(settings);
    }

    private static boolean hasWaits(Settings settings) {
        return settings.get(BACKOFF) != Backoff.NONE || ownWaits(settings);
    }

    private static boolean ownWaits(Settings settings) {
        return settings.get(JITTER).replacesBackoff();
    }

    static <T> Parameter.Declaration<T> declare(String key, ValueType<T> type, String defaultValue) {
        return Parameter.declare(Scope.CALLS, key, type, defaultValue);
    }
}
