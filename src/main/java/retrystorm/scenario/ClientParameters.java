package retrystorm.scenario;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.Unit;
import retrystorm.param.ValueType;

/** The parameters of a client group. */
public final class ClientParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public enum Arrivals {
        POISSON,
        EVEN
    }

    public enum Priority {
        HIGH,
        LOW
    }

    public enum Who {
        USERS,
        SERVERS
    }

    static final String NO_WRITES = "No effect: no operation is a write.";
    private static final String CLOSED_LOOP = "No effect: each client waits for its answer, and then pauses.";

    public static final Parameter<Double> RATE = declare("rate", new Quantity(Unit.RATE, 0, 1e7, ""), "0")
            .shown(
                    Topic.TRAFFIC,
                    "Traffic",
                    "How many new operations the whole group starts each second, whatever happens to earlier ones.")
            .sliderScale(SliderScale.logarithmic(1, 1000))
            .needs(settings -> !closedLoop(settings), CLOSED_LOOP)
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Arrivals> ARRIVALS = declare("arrivals", Choice.of(Arrivals.class), "poisson")
            .shown(
                    Topic.TRAFFIC,
                    "Arrivals",
                    "Operations start at random moments (poisson) or at equal intervals (even).")
            .needs(settings -> !closedLoop(settings), CLOSED_LOOP)
            .in(ALL);
    public static final Parameter<Double> THINK = declare("think", Quantity.POSITIVE_DURATION.or("never"), "never")
            .shown(
                    Topic.TRAFFIC,
                    "Think time",
                    "This replaces the rate. Each client pauses this long on average, runs one operation to its end, and repeats.")
            .sliderScale(SliderScale.logarithmic(0.1, 60))
            .in(ALL);
    public static final Parameter<Double> COUNT = declare("count", Quantity.count(1, Limits.CLIENTS), "1")
            .shown(
                    Topic.TRAFFIC,
                    "Clients",
                    "How many clients share the traffic. Each has its own circuit breaker, retry budget and connection pool.")
            .counts("client")
            .sliderScale(SliderScale.logarithmic(1, 2000))
            .fixedForTheRun()
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Who> WHO = declare("who", Choice.of(Who.class), "users")
            .shown(
                    Topic.TRAFFIC,
                    "Kind of client",
                    "Servers are drawn as machines, and their operations are named calls. This changes no result.")
            .fixedForTheRun()
            .in(ALL);
    public static final Parameter<Priority> PRIORITY = declare("priority", Choice.of(Priority.class), "high")
            .shown(
                    Topic.QUEUE,
                    "Priority",
                    "A full queue can reject low-priority requests first. The calls that a request makes have its priority.")
            .needsElsewhere(
                    around -> around.anyoneSets(ServiceParameters.SHED_LOW), "No effect: no queue sheds low priority.")
            .in(ALL);
    public static final Parameter<Double> WRITES = declare("writes", Quantity.SHARE, "0%")
            .shown(Topic.WRITES, "Writes", "The share of operations that have a side effect, such as charging a card.")
            .sliderScale(SliderScale.PERCENT)
            .in(ALL);

    private ClientParameters() {}

    public static boolean areServers(Settings settings) {
        return settings.get(WHO) == Who.SERVERS;
    }

    public static boolean closedLoop(Settings settings) {
        return !settings.isDefault(THINK);
    }

    private static <T> Parameter.Declaration<T> declare(String key, ValueType<T> type, String defaultValue) {
        return Parameter.declare(Scope.CLIENTS, key, type, defaultValue);
    }
}
