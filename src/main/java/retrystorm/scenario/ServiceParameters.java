package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.ParameterContext;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.ServiceName;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.ValueType;
import retrystorm.param.Words;

/** The parameters of a service. */
public final class ServiceParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public enum State {
        UP,
        STALLED,
        DOWN
    }

    public enum Order {
        FIFO,
        LIFO
    }

    static final Choice<Order> ORDERS =
            Choice.of(Order.class).naming(Order.FIFO, "FIFO").naming(Order.LIFO, "LIFO");
    private static final String NEVER_FULL = "No effect: the queue is never full.";

    public static final Parameter<Double> WORKERS = declare("workers", Parameters.BOUND, "1")
            .shown(Topic.TRAFFIC, "Workers", "How many requests the service can work on at once.")
            .counts("worker")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Double> TIME = declare("time", Quantity.DURATION, "10ms")
            .shown(
                    Topic.TRAFFIC,
                    "Work per request",
                    "The average time that a worker needs for one request (the service time).")
            .sliderScale(SliderScale.logarithmic(0.001, 5))
            .in(ALL);
    public static final Parameter<Double> VARIATION = declare("variation", Quantity.number(0, 10), "1")
            .shown(
                    Topic.TRAFFIC,
                    "Variation in work",
                    "How much the work per request varies, as a coefficient of variation: 0 is constant, and 1 is exponential.")
            .sliderScale(SliderScale.linear(0, 3, 0.1))
            .in(ALL);
    public static final Parameter<Double> CONTENTION = declare("contention", Quantity.DURATION, "0")
            .shown(
                    Topic.TRAFFIC,
                    "Contention",
                    "A request takes this much longer for each worker that is busy when it starts.")
            .sliderScale(SliderScale.logarithmic(0.0001, 0.1))
            .scales(Scaling.AGAINST_SIZE)
            .in(ALL);
    public static final Parameter<Boolean> BLOCKING = declare("blocking", Choice.FLAG, "true")
            .shown(
                    Topic.TRAFFIC,
                    "Workers wait for calls",
                    "A worker is blocked while its request calls other services, and can do no other work.")
            .needsElsewhere(ParameterContext::makesCalls, "No effect: there is no call to wait for.")
            .in(ALL);
    public static final Parameter<Double> QUEUE_LIMIT = declare("queue.limit", Parameters.BOUND.atLeast(0), "unlimited")
            .shown(
                    Topic.QUEUE,
                    "Queue limit",
                    "How many requests may wait for a worker. When the queue is full, new requests are rejected (load shedding).")
            .counts("request")
            .sliderScale(SliderScale.logarithmic(1, 2000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Order> QUEUE_ORDER = declare("queue.order", ORDERS, "fifo")
            .shown(
                    Topic.QUEUE,
                    "Queue order",
                    "FIFO (first in, first out) serves the oldest request first. LIFO (last in, first out) serves the newest first.")
            .in(ALL);
    public static final Parameter<Double> MAX_WAIT = declare("queue.max-wait", Quantity.DURATION.or("never"), "never")
            .shown(Topic.QUEUE, "Longest queue wait", "A request that has waited this long is rejected.")
            .sliderScale(SliderScale.logarithmic(0.01, 30))
            .in(ALL);
    public static final Parameter<Double> CODEL_TARGET = declare("codel.target", Quantity.DURATION.or("never"), "never")
            .shown(
                    Topic.QUEUE,
                    "CoDel target",
                    "CoDel (controlled delay) rejects a request that joins a standing queue and waits this long. It does not affect a short burst.")
            .sliderScale(SliderScale.logarithmic(0.005, 5))
            .needs(ServiceParameters::codelComesFirst, "No effect: the longest queue wait rejects them first.")
            .in(ALL);
    public static final Parameter<Double> CODEL_INTERVAL = declare("codel.interval", Quantity.DURATION, "100ms")
            .shown(
                    Topic.QUEUE,
                    "CoDel interval",
                    "A queue counts as a standing queue when it has not been empty for this long.")
            .sliderScale(SliderScale.logarithmic(0.01, 10))
            .needs(settings -> !settings.isDefault(CODEL_TARGET), "No effect: CoDel is off.")
            .in(ALL);
    public static final Parameter<Double> LIMIT_LATENCY = declare(
                    "limit.latency", Quantity.DURATION.or("never"), "never")
            .shown(
                    Topic.QUEUE,
                    "Adaptive limit",
                    "Each replica lowers its concurrency limit when requests take longer than this, and raises it otherwise. It rejects requests above the limit.")
            .sliderScale(SliderScale.logarithmic(0.01, 10))
            .in(ALL);
    public static final Parameter<Boolean> SHED_LOW = declare("queue.shed-low", Choice.FLAG, "false")
            .shown(
                    Topic.QUEUE,
                    "Shed low priority",
                    "When the queue is full, a new high-priority request takes the place of the newest low-priority request.")
            .needs(settings -> !settings.isDefault(QUEUE_LIMIT), NEVER_FULL)
            .needsElsewhere(
                    around -> around.anyoneSets(ClientParameters.PRIORITY), "No effect: nobody has low priority.")
            .in(ALL);
    public static final Parameter<String> OVERFLOW = declare("queue.overflow", new ServiceName(), ServiceName.NONE)
            .shown(Topic.QUEUE, "Overflow to", "When the queue is full, new requests are forwarded to this service.")
            .fixedForTheRun()
            .needs(settings -> !settings.isDefault(QUEUE_LIMIT), NEVER_FULL)
            .in(ALL);
    public static final Parameter<Double> REJECT_COST = declare("reject-cost", Quantity.DURATION, "0")
            .shown(
                    Topic.QUEUE,
                    "Cost of a rejection",
                    "How much worker time the service spends on each request that its queue rejects.")
            .sliderScale(SliderScale.logarithmic(0.001, 0.1))
            .needs(
                    settings -> Guard.activeIn(settings).stream()
                            .anyMatch(guard -> guard.position() != Guard.Position.SENDING),
                    "No effect: the queue rejects nothing.")
            .in(ALL);
    public static final Parameter<Double> RETRY_AFTER = declare("retry-after", Quantity.DURATION, "0")
            .shown(
                    Topic.QUEUE,
                    "Retry-After",
                    "Each rejection asks the caller to wait this long before it retries. Callers may ignore this.")
            .sliderScale(SliderScale.logarithmic(0.1, 60))
            .needsElsewhere(
                    around -> around.anyoneSets(CallParameters.HONOR_RETRY_AFTER), "No effect: no caller honours it.")
            .in(ALL);
    public static final Parameter<Boolean> CANCEL = declare("cancel", Choice.FLAG, "false")
            .shown(
                    Topic.QUEUE,
                    "Cancel abandoned work",
                    "The service skips queued requests whose caller has given up or is about to, and makes no more calls for them.")
            .in(ALL);
    public static final Parameter<Double> ADMIT = declare("admit", Quantity.SHARE, "100%")
            .shown(
                    Topic.QUEUE,
                    "Traffic admitted",
                    "An operator's gate admits this share of the requests. It rejects the others, at no cost to the service.")
            .sliderScale(SliderScale.PERCENT)
            .fault(
                    share -> share < 1,
                    share -> new Harm(
                            Harm.Effect.REFUSES,
                            "GATE " + Words.percent(share),
                            "Traffic is restricted.",
                            share == 0
                                    ? "{} rejects every attempt"
                                    : "{} admits only " + Words.percent(share) + " of attempts"))
            .in(ALL);
    public static final Parameter<State> STATE = declare("state", Choice.of(State.class), "up")
            .shown(
                    Topic.FAULTS,
                    "State",
                    "A stalled service finishes nothing. A service that is down loses all its work, and fails every new request.")
            .fault(
                    state -> state != State.UP,
                    state -> state == State.DOWN
                            ? new Harm(Harm.Effect.STOPS, "DOWN", "{} is down.", "{} is down")
                            : new Harm(Harm.Effect.STOPS, "STALLED", "{} has stalled.", "{} has stalled"))
            .in(ALL);
    public static final Parameter<Double> SLOWDOWN = declare("slowdown", Quantity.number(0.001, 1e6), "1")
            .shown(Topic.FAULTS, "Slowdown", "All work takes this many times as long.")
            .counts("time")
            .sliderScale(SliderScale.logarithmic(1, 50))
            .fault(
                    times -> times > 1,
                    times -> new Harm(
                            Harm.Effect.SLOWS,
                            "SLOW " + Words.times(times),
                            "{} is slow.",
                            "{} takes " + Words.times(times) + " as long to do its work"))
            .in(ALL);
    public static final Parameter<Double> ERRORS = declare("errors", Quantity.SHARE, "0%")
            .shown(Topic.FAULTS, "Errors", "The share of requests that fail, but might succeed if tried again.")
            .sliderScale(SliderScale.PERCENT)
            .fault(share -> share > 0, share -> failing(share, "fails"))
            .in(ALL);
    public static final Parameter<Double> INVALID = declare("invalid", Quantity.SHARE, "0%")
            .shown(
                    Topic.FAULTS,
                    "Invalid requests",
                    "The share of requests that fail, and would fail again on every retry.")
            .sliderScale(SliderScale.PERCENT)
            .fault(share -> share > 0, share -> failing(share, "refuses as invalid"))
            .in(ALL);
    public static final Parameter<Boolean> CONFLICTS = declare("conflicts", Choice.FLAG, "false")
            .shown(
                    Topic.WRITES,
                    "Conflicts",
                    "With optimistic locking, a request fails if another one succeeded while it was in progress.")
            .in(ALL);
    public static final Parameter<Boolean> DEDUPE = declare("dedupe", Choice.FLAG, "false")
            .shown(
                    Topic.WRITES,
                    "Deduplicate writes",
                    "The service does not repeat a write whose idempotency key it has seen.")
            .needsElsewhere(around -> around.anyoneSets(ClientParameters.WRITES), ClientParameters.NO_WRITES)
            .in(ALL);

    /** The faults that strike only the {@code affected} replicas. It must follow every declaration. */
    static final List<Parameter<?>> BY_REPLICA =
            ALL.stream().filter(parameter -> parameter.topic() == Topic.FAULTS).toList();

    private ServiceParameters() {}

    /** Whether only the {@code affected} replicas get its value. */
    public static boolean strikesReplicas(Parameter<?> parameter) {
        return BY_REPLICA.contains(parameter);
    }

    /** The settings of a replica that is not among the {@code affected}. */
    public static Settings spared(Settings service) {
        Settings spared = service;
        for (Parameter<?> parameter : BY_REPLICA) {
            spared = spared.withDefault(parameter);
        }
        return spared;
    }

    private static boolean codelComesFirst(Settings service) {
        return service.isDefault(CODEL_TARGET) || service.get(CODEL_TARGET) < service.get(MAX_WAIT);
    }

    private static Harm failing(double share, String verb) {
        return new Harm(
                Harm.Effect.FAILS,
                "FAILS " + Words.percent(share),
                share < 1 ? "Some requests fail." : "All requests fail.",
                "{} " + verb + " " + Words.percent(share) + " of its requests",
                share);
    }

    static <T> Parameter.Declaration<T> declare(String key, ValueType<T> type, String defaultValue) {
        return Parameter.declare(Scope.SERVICES, key, type, defaultValue);
    }
}
