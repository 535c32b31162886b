package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.util.FastMath;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/**
 * Copies part of a system for a load test, without its faults, timeouts, retries or limits. One client group,
 * {@link #CLIENTS}, takes the place of the part's callers.
 */
final class HealthyCopy {
    /** No scenario can use this name. */
    static final Owner CLIENTS = Owner.clients("");

    private static final List<Parameter<?>> SERVICE_PARAMETERS = List.of(
            ServiceParameters.WORKERS,
            ServiceParameters.VARIATION,
            ServiceParameters.BLOCKING,
            BatchParameters.WAIT,
            ReplicaParameters.BALANCER);
    private static final List<Parameter<?>> CALL_PARAMETERS = List.of(
            CallParameters.SHARE,
            CallParameters.DELAY,
            CallParameters.POOL,
            CallParameters.ASYNC,
            ParallelParameters.PARALLEL,
            ParallelParameters.FAN_OUT,
            ConnectionParameters.SETUP,
            ConnectionParameters.KEEP,
            ConnectionParameters.FAILOVER,
            CacheParameters.KEYS,
            CacheParameters.SKEW,
            CacheParameters.TTL,
            CacheParameters.COALESCE,
            CacheParameters.STALE,
            CacheParameters.WARM);
    private static final List<Parameter<?>> HEDGE_PARAMETERS =
            List.of(ParallelParameters.HEDGE_AFTER, CallParameters.ATTEMPTS, CallParameters.RETRY_ELSEWHERE);
    private static final List<Parameter<?>> OVERFLOW_PARAMETERS =
            List.of(ServiceParameters.QUEUE_LIMIT, ServiceParameters.OVERFLOW);
    private static final List<Parameter<Double>> RAMPED = List.of(
            ServiceParameters.WORKERS,
            ServiceParameters.TIME,
            ServiceParameters.VARIATION,
            ServiceParameters.CONTENTION,
            CallParameters.SHARE,
            CallParameters.DELAY,
            CallParameters.POOL,
            ConnectionParameters.SETUP,
            CacheParameters.LOST);

    private final Scenario scenario;
    private final Map<Owner, Settings> inForce;
    private final Map<Owner, Settings> copied = new LinkedHashMap<>();

    HealthyCopy(Scenario scenario, Map<Owner, Settings> inForce) {
        this.scenario = scenario;
        this.inForce = inForce;
    }

    /** Has {@link #CLIENTS} call a service as this call site does. */
    void addCall(Owner site) {
        addCall(Owner.call(CLIENTS.name(), site.target()), site);
    }

    /** Adds a service, with as many replicas as it can have, and everything that it sends requests to. */
    void addService(Owner service) {
        if (copied.containsKey(service)) {
            return;
        }
        Settings own = requireNonNull(inForce.get(service));
        Settings copy = copy(SERVICE_PARAMETERS, own, Settings.DEFAULTS)
                .with(ServiceParameters.TIME, Capacity.healthyWork(own))
                .with(ServiceParameters.CONTENTION, Capacity.healthyContention(own))
                .with(BatchParameters.SIZE, BatchParameters.largest(own))
                .with(BatchParameters.EACH, Capacity.healthyWorkPerExtraRequest(own))
                .with(ReplicaParameters.REPLICAS, ReplicaParameters.most(own));
        copied.put(service, scenario.callsFrom(service).isEmpty() ? withUsefulWorkers(copy, own) : copy);
        scenario.callsFrom(service).forEach(site -> addCall(site, site));
        if (!own.isDefault(ServiceParameters.QUEUE_LIMIT)) {
            scenario.overflowOf(service).ifPresent(next -> {
                copied.put(service, copy(OVERFLOW_PARAMETERS, own, copy));
                addService(next);
            });
        }
    }

    /** A copy never thrashes, so it gets only as many workers as the original can use without thrashing. */
    private static Settings withUsefulWorkers(Settings copy, Settings original) {
        double useful = Capacity.ofOneReplica(original) / Capacity.withoutThrashing(original);
        return useful < 1
                ? copy.with(
                        ServiceParameters.WORKERS, Math.max(1, Math.rint(useful * copy.get(ServiceParameters.WORKERS))))
                : copy;
    }

    /** The settings copied so far, which the caller may change. */
    Map<Owner, Settings> settings() {
        return copied;
    }

    Scenario toScenario() {
        copied.putIfAbsent(CLIENTS, Settings.DEFAULTS);
        return new Scenario("", "", 1, Limits.DURATION, copied, List.of());
    }

    /** Gives each cache a fixed share of misses, so that a load test need not wait for it to settle. */
    static Scenario withFixedMisses(Scenario copy, ToDoubleFunction<Owner> missShare) {
        Map<Owner, Settings> fixed = new LinkedHashMap<>(copy.settings());
        fixed.replaceAll((site, own) -> !CacheParameters.isCached(own)
                ? own
                : own.with(CacheParameters.KEYS, 10_000.0)
                        .with(CacheParameters.TTL, 1e8)
                        .with(CacheParameters.LOST, missShare.applyAsDouble(site))
                        .withDefault(CacheParameters.SKEW)
                        .withDefault(CacheParameters.COALESCE)
                        .withDefault(CacheParameters.STALE)
                        .withDefault(CacheParameters.WARM));
        return copy.withSettings(fixed);
    }

    /** Moves the numbers that are often ramped by at most 2.5%, so that the steps of a ramp share a few measurements. */
    static Scenario rounded(Scenario copy) {
        Map<Owner, Settings> rounded = new LinkedHashMap<>(copy.settings());
        rounded.replaceAll((owner, own) -> {
            Settings result = own;
            for (Parameter<Double> parameter : RAMPED) {
                double value = own.get(parameter);
                if (value > 0 && Double.isFinite(value)) {
                    double step = FastMath.pow(10.0, (int) Math.floor(FastMath.log10(value))) / 20;
                    result = result.with(
                            parameter, ((Quantity) parameter.type()).nearest(Math.rint(value / step) * step));
                }
            }
            return result;
        });
        return copy.withSettings(rounded);
    }

    static Scenario withoutHedges(Scenario copy) {
        Map<Owner, Settings> plain = new LinkedHashMap<>(copy.settings());
        plain.replaceAll(
                (owner, own) -> owner.scope() == Scope.CALLS ? copy(HEDGE_PARAMETERS, Settings.DEFAULTS, own) : own);
        return copy.withSettings(plain);
    }

    private void addCall(Owner name, Owner site) {
        Settings own = requireNonNull(inForce.get(site));
        Settings copy = copy(CALL_PARAMETERS, own, Settings.DEFAULTS);
        copied.put(name, own.isDefault(ParallelParameters.HEDGE_AFTER) ? copy : copy(HEDGE_PARAMETERS, own, copy));
        if (site.callsQueue()) {
            // A queue answers at once, so what its consumers do is no part of the test.
            copied.put(site.target(), Settings.DEFAULTS);
        } else {
            addService(site.target());
        }
    }

    private static Settings copy(List<Parameter<?>> parameters, Settings from, Settings to) {
        Settings result = to;
        for (Parameter<?> parameter : parameters) {
            result = copy(parameter, from, result);
        }
        return result;
    }

    private static <T> Settings copy(Parameter<T> parameter, Settings from, Settings to) {
        return to.with(parameter, from.get(parameter));
    }
}
