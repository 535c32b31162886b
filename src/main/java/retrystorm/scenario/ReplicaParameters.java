package retrystorm.scenario;

import static retrystorm.scenario.ServiceParameters.declare;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;

/** The parameters of a service's replicas: how many, how they share the traffic, and how they die and are replaced. */
public final class ReplicaParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    public enum Balancer {
        ROUND_ROBIN,
        RANDOM,
        TWO_CHOICES,
        LEAST_BUSY
    }

    public enum HealthAction {
        REMOVE,
        RESTART
    }

    private static final Quantity REPLICA_COUNT = Quantity.count(1, Limits.REPLICAS);
    private static final Quantity IN_A_ROW = Quantity.count(1, 1000);
    /** A health check or a scaling decision visits every replica, so very short intervals would be too slow to simulate. */
    private static final Quantity INTERVAL = Quantity.DURATION.atLeast(0.01);

    private static final String ONE_REPLICA = "No effect: there is only one replica.";
    private static final String NO_CHECKS = "No effect: there are no health checks.";
    private static final String NO_SCALING = "No effect: autoscaling is off.";

    public static final Parameter<Double> REPLICAS = declare("replicas", REPLICA_COUNT, "1")
            .shown(
                    Topic.REPLICAS,
                    "Replicas",
                    "How many copies of the service there are. Each has its own workers and queue.")
            .counts("replica")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .in(ALL);
    public static final Parameter<Balancer> BALANCER = declare(
                    "balancer",
                    Choice.of(Balancer.class)
                            .naming(Balancer.TWO_CHOICES, "power of two choices")
                            .naming(Balancer.LEAST_BUSY, "least outstanding requests"),
                    "round-robin")
            .shown(
                    Topic.REPLICAS,
                    "Load balancer",
                    "Round-robin uses each replica in turn. Power of two choices takes the less busy of two random replicas. Least outstanding requests takes the least busy of all.")
            .needs(ReplicaParameters::isFleet, ONE_REPLICA)
            .in(ALL);
    public static final Parameter<Double> AFFECTED = declare(
                    "affected", Quantity.count(0, Limits.REPLICAS).or("unlimited"), "unlimited")
            .shown(
                    Topic.REPLICAS,
                    "Replicas affected by faults",
                    "State, slowdown, errors and invalid requests apply only to this many replicas, counted from the first.")
            .counts("replica")
            .sliderScale(SliderScale.linear(0, 20, 1))
            .in(ALL);
    public static final Parameter<Double> STARTUP = declare("startup", Quantity.DURATION, "10s")
            .shown(
                    Topic.REPLICAS,
                    "Startup time",
                    "A new or restarted replica gets no traffic while it starts. That takes between 0.5 and 1.5 times this long.")
            .sliderScale(SliderScale.logarithmic(1, 300))
            .in(ALL);
    public static final Parameter<Double> CRASH_AT = declare("crash-at", Parameters.BOUND, "unlimited")
            .shown(
                    Topic.REPLICAS,
                    "Crashes above",
                    "A replica that holds more requests than this runs out of memory, loses them all and restarts.")
            .counts("request")
            .sliderScale(SliderScale.logarithmic(10, 2000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Double> HEALTH_INTERVAL = declare("health.interval", INTERVAL.or("never"), "never")
            .shown(
                    Topic.REPLICAS,
                    "Health check every",
                    "How often each replica is probed. Without health checks, a replica that is down still gets traffic.")
            .sliderScale(SliderScale.logarithmic(0.5, 30))
            .in(ALL);
    public static final Parameter<Double> HEALTH_TIMEOUT = declare(
                    "health.timeout", Quantity.DURATION.or("never"), "never")
            .shown(
                    Topic.REPLICAS,
                    "Health check timeout",
                    "A check also fails if the replica's oldest queued request has waited longer than this.")
            .sliderScale(SliderScale.logarithmic(0.05, 30))
            .needs(ReplicaParameters::isChecked, NO_CHECKS)
            .in(ALL);
    public static final Parameter<Double> HEALTH_FAILURES = declare("health.failures", IN_A_ROW, "3")
            .shown(
                    Topic.REPLICAS,
                    "Failed checks to remove",
                    "After this many failed checks in a row, a replica is taken out of rotation: it gets no more traffic.")
            .counts("check")
            .sliderScale(SliderScale.logarithmic(1, 60))
            .needs(ReplicaParameters::isChecked, NO_CHECKS)
            .in(ALL);
    public static final Parameter<Double> HEALTH_PASSES = declare("health.passes", IN_A_ROW, "1")
            .shown(
                    Topic.REPLICAS,
                    "Passed checks to return",
                    "After this many passed checks in a row, a replica gets traffic again.")
            .counts("check")
            .sliderScale(SliderScale.linear(1, 10, 1))
            .needs(ReplicaParameters::isChecked, NO_CHECKS)
            .needs(ReplicaParameters::onlyRemoves, "No effect: a restarted replica joins as healthy.")
            .in(ALL);
    public static final Parameter<HealthAction> HEALTH_ACTION = declare(
                    "health.action",
                    Choice.of(HealthAction.class)
                            .naming(HealthAction.REMOVE, "readiness probe")
                            .naming(HealthAction.RESTART, "liveness probe"),
                    "remove")
            .shown(
                    Topic.REPLICAS,
                    "Kind of health check",
                    "A replica that fails a readiness probe gets no traffic (remove). One that fails a liveness probe is also killed and started again (restart).")
            .needs(ReplicaParameters::isChecked, NO_CHECKS)
            .in(ALL);
    public static final Parameter<Double> HEALTH_PANIC = declare("health.panic", Quantity.SHARE, "0%")
            .shown(
                    Topic.REPLICAS,
                    "Panic threshold",
                    "When less than this share of the started replicas is healthy, the load balancer uses all of them.")
            .sliderScale(SliderScale.PERCENT)
            .needs(ReplicaParameters::isChecked, NO_CHECKS)
            .needs(ReplicaParameters::onlyRemoves, "No effect: a replica that fails its checks is restarted.")
            .in(ALL);
    public static final Parameter<Boolean> AUTOSCALE = declare("autoscale.enabled", Choice.FLAG, "false")
            .shown(
                    Topic.REPLICAS,
                    "Autoscaling",
                    "Autoscaling adds replicas when the workers are busy, and removes replicas when they are idle.")
            .in(ALL);
    public static final Parameter<Double> AUTOSCALE_MIN = declare("autoscale.min", REPLICA_COUNT, "1")
            .shown(Topic.REPLICAS, "Minimum replicas", "Autoscaling never goes below this.")
            .counts("replica")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .needs(settings -> settings.get(AUTOSCALE), NO_SCALING)
            .in(ALL);
    public static final Parameter<Double> AUTOSCALE_MAX = declare("autoscale.max", REPLICA_COUNT, "100")
            .shown(Topic.REPLICAS, "Maximum replicas", "Autoscaling never goes above this.")
            .counts("replica")
            .sliderScale(SliderScale.logarithmic(1, 200))
            .needs(settings -> settings.get(AUTOSCALE), NO_SCALING)
            .in(ALL);
    public static final Parameter<Double> AUTOSCALE_TARGET = declare(
                    "autoscale.target", Quantity.SHARE.atLeast(0.01), "70%")
            .shown(
                    Topic.REPLICAS,
                    "Target utilisation",
                    "The share of the workers that autoscaling tries to keep busy.")
            .sliderScale(SliderScale.linear(0.1, 1, 0.05))
            .needs(settings -> settings.get(AUTOSCALE), NO_SCALING)
            .in(ALL);
    public static final Parameter<Double> AUTOSCALE_PERIOD = declare("autoscale.period", INTERVAL, "15s")
            .shown(
                    Topic.REPLICAS,
                    "Autoscaling interval",
                    "How often autoscaling measures utilisation and chooses the number of replicas.")
            .sliderScale(SliderScale.logarithmic(1, 120))
            .needs(settings -> settings.get(AUTOSCALE), NO_SCALING)
            .in(ALL);
    public static final Parameter<Double> AUTOSCALE_COOLDOWN = declare("autoscale.cooldown", Quantity.DURATION, "5m")
            .shown(
                    Topic.REPLICAS,
                    "Scale-down delay",
                    "Autoscaling keeps the highest number of replicas that it has asked for during this recent period.")
            .sliderScale(SliderScale.logarithmic(10, 600))
            .needs(settings -> settings.get(AUTOSCALE), NO_SCALING)
            .in(ALL);

    private ReplicaParameters() {}

    /** Whether the service has, or can come to have, several replicas. */
    public static boolean isFleet(Settings service) {
        return service.get(REPLICAS) > 1 || service.get(AUTOSCALE);
    }

    public static boolean isChecked(Settings service) {
        return !service.isDefault(HEALTH_INTERVAL);
    }

    /** Whether its replicas can be lost, added or taken out of rotation by what happens in the run. */
    public static boolean comeAndGo(Settings service) {
        return isChecked(service) || service.get(AUTOSCALE) || !service.isDefault(CRASH_AT);
    }

    /** The most replicas that it can have unless an event changes its settings. */
    public static double most(Settings service) {
        return service.get(service.get(AUTOSCALE) ? AUTOSCALE_MAX : REPLICAS);
    }

    private static boolean onlyRemoves(Settings service) {
        return service.get(HEALTH_ACTION) == HealthAction.REMOVE;
    }
}
