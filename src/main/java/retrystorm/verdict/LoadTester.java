package retrystorm.verdict;

import static retrystorm.verdict.HealthyCopy.CLIENTS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.Address;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/**
 * Measures what no formula gives exactly, by load-testing a {@link HealthyCopy}.
 *
 * @param maxSteps the steps of the engine that one test may take
 */
record LoadTester(int maxSteps) {
    /** A measurement this close to the formula's figure confirms it, which keeps round figures round. */
    private static final double NOISE = 0.03;

    private static final int MAX_STEPS_EACH = 600_000;
    private static final int MAX_STEPS_IN_ALL = 3_000_000;
    /** With more workers than this a test would not get past its warm-up, and queues even out anyway. */
    private static final int MAX_WORKERS = 5000;

    private static final int MAX_MEMOIZED = 2000;
    private static final int BISECTIONS = 14;
    private static final int MAX_ROUNDS = 4;
    /** A cache has settled, and been measured, after this many times the life of a key. */
    private static final int LIFETIMES = 4;

    private static final int STEPS_PER_REQUEST = 4;

    /** A result depends on its test alone, so a scenario's rewinds, experiments and charts all share it. */
    private static final Map<Test, Double> RESULTS = new HashMap<>();

    /** The key of a result. The {@code order} is needed because scenarios are equal whatever the order of their calls */
    private record Test(String figure, Scenario copy, List<Owner> order, int maxSteps) {}

    static LoadTester of(Scenario scenario) {
        int services = Math.max(1, scenario.owners(Scope.SERVICES).size());
        return new LoadTester(Math.min(MAX_STEPS_EACH, MAX_STEPS_IN_ALL / services));
    }

    /**
     * What a blocking service finishes in a second when it always has work waiting.
     *
     * @param writes the share of its requests that are writes, which bypass caches
     */
    double capacity(Scenario scenario, Map<Owner, Settings> inForce, Owner service, double replicas, double writes) {
        HealthyCopy part = new HealthyCopy(scenario, inForce);
        part.addService(service);
        // The replicas are merged into one, because a closed loop could not keep several of them all busy.
        Map<Owner, Settings> settings = part.settings();
        settings.computeIfPresent(
                service,
                (unused, own) -> own.with(ServiceParameters.WORKERS, replicas * own.get(ServiceParameters.WORKERS))
                        .with(ServiceParameters.CONTENTION, own.get(ServiceParameters.CONTENTION) / replicas)
                        .withDefault(ReplicaParameters.REPLICAS)
                        .withDefault(ServiceParameters.QUEUE_LIMIT));
        settings.put(CLIENTS, Settings.DEFAULTS.with(ClientParameters.WRITES, Math.rint(100 * writes) / 100));
        Owner call = Owner.call(CLIENTS.name(), service.name());
        settings.put(call, Settings.DEFAULTS.with(CallParameters.DELAY, ClosedLoopRun.MIN_TIME));
        Scenario copy = part.toScenario();
        return memoized("capacity", copy, () -> {
            Scenario rounded = HealthyCopy.rounded(copy);
            double settled = memoized("with real caches", rounded, () -> withRealCaches(rounded, service));
            if (settled > 0) {
                return settled;
            }
            return demandAt(copy, service, 1).offered(service)
                    * memoized("share of formula", rounded, () -> shareOfFormula(rounded, service));
        });
    }

    /**
     * The mean time in seconds until the last of some calls that start together has ended, if nothing queues; 0 if that
     * cannot be measured.
     */
    double latency(
            Scenario scenario,
            Map<Owner, Settings> inForce,
            List<Owner> sites,
            ToDoubleFunction<Owner> work,
            ToDoubleFunction<Owner> missShare) {
        HealthyCopy part = new HealthyCopy(scenario, inForce);
        sites.forEach(part::addCall);
        part.settings()
                .replaceAll((owner, own) -> owner.scope() == Scope.CALLS
                        ? own.withDefault(CallParameters.POOL)
                        : own.with(ServiceParameters.WORKERS, Double.POSITIVE_INFINITY)
                                .with(ServiceParameters.TIME, work.applyAsDouble(owner))
                                .withDefault(ServiceParameters.CONTENTION)
                                .withDefault(BatchParameters.SIZE)
                                .withDefault(ReplicaParameters.REPLICAS));
        String caller = sites.get(0).name();
        Scenario copy = HealthyCopy.rounded(HealthyCopy.withFixedMisses(
                HealthyCopy.withoutHedges(part.toScenario()),
                site -> missShare.applyAsDouble(
                        site.name().equals(CLIENTS.name()) ? Owner.call(caller, site.target()) : site)));
        return memoized(
                "latency",
                copy,
                () -> 1 / ClosedLoopRun.throughput(copy, 1, 1, 0, maxSteps / 4).orElse(Double.POSITIVE_INFINITY));
    }

    /** The throughput once the caches have settled; 0 if there are none, or if that would take too many steps. */
    private double withRealCaches(Scenario copy, Owner service) {
        double seconds = LIFETIMES
                * copy.settings().values().stream()
                        .filter(CacheParameters::isCached)
                        .mapToDouble(site -> site.get(CacheParameters.TTL) + site.get(CacheParameters.STALE))
                        .max()
                        .orElse(0);
        if (seconds == 0 || !isFeasible(copy, service)) {
            return 0;
        }
        Demand expected = demandAt(copy, service, 1);
        double requests = seconds
                * copy.owners(Scope.SERVICES).stream()
                        .mapToDouble(expected::offered)
                        .sum();
        int steps = 3 * maxSteps;
        return STEPS_PER_REQUEST * requests > steps ? 0 : throughput(copy, service, seconds, steps);
    }

    /** Saturation would deadlock a service that calls itself. */
    private static boolean isFeasible(Scenario copy, Owner service) {
        return copy.settings(service).get(ServiceParameters.WORKERS) <= MAX_WORKERS
                && copy.owners(Scope.CALLS).stream()
                        .noneMatch(site -> site.name().equals(site.callee()));
    }

    /**
     * The measured throughput, as a share of what Little's law allows. Queues keep it below 1. Hedges can lift it above, and
     * so can calls that share a batch or reuse each other's connections.
     */
    private double shareOfFormula(Scenario copy, Owner service) {
        if (!isFeasible(copy, service)) {
            return 1;
        }
        boolean cached = copy.settings().values().stream().anyMatch(CacheParameters::isCached);
        Demand expected = demandAt(copy, service, 1);
        double formula = expected.offered(service);
        double rate = formula;
        // Misses depend on the rate, so with a cache the test is repeated until it finds the rate that it assumed.
        for (int round = 0; round < (cached ? MAX_ROUNDS : 1); round++) {
            double measured = throughput(HealthyCopy.withFixedMisses(copy, expected::waitShare), service, 0, maxSteps);
            if (measured == 0 || Math.abs(measured / rate - 1) < NOISE) {
                break;
            }
            if (cached) {
                expected = demandAt(copy, service, expected.maxUtilization() * measured / rate);
            }
            rate = cached ? expected.offered(service) : measured;
        }
        return rate / formula;
    }

    /** The better of the throughputs with and without hedges, which may only add load. It is 0 if the steps run out. */
    private static double throughput(Scenario copy, Owner service, double minSeconds, int steps) {
        int workers = copy.settings(service).count(ServiceParameters.WORKERS);
        ToDoubleFunction<Scenario> test = one -> ClosedLoopRun.throughput(one, 2 * workers, workers, minSeconds, steps)
                .orElse(0);
        Scenario plain = HealthyCopy.withoutHedges(copy);
        double unhedged = test.applyAsDouble(plain);
        return unhedged == 0 || plain.equals(copy) ? unhedged : Math.max(unhedged, test.applyAsDouble(copy));
    }

    /**
     * The demand at the rate that makes the bottleneck this busy. With caches or overflows, the rate is found by
     * bisection.
     */
    private Demand demandAt(Scenario copy, Owner service, double utilization) {
        double high = Math.min(Capacity.healthy(copy.settings(service)), 1e9);
        Demand demand = demand(copy, high);
        demand = demand(copy, high * utilization / demand.maxUtilization());
        if (Math.abs(demand.maxUtilization() - utilization) > 1e-9) {
            double low = high / 1e7;
            for (int i = 0; i < BISECTIONS; i++) {
                double middle = Math.sqrt(low * high);
                demand = demand(copy, middle);
                if (demand.maxUtilization() > utilization) {
                    high = middle;
                } else {
                    low = middle;
                }
            }
        }
        return demand;
    }

    private Demand demand(Scenario copy, double rate) {
        Scenario loaded = copy.with(new Address<>(CLIENTS, ClientParameters.RATE).to(rate));
        return Demand.of(loaded, this);
    }

    /** The lock is not held during a test, so the window's thread never waits for one that another thread is making. */
    private double memoized(String figure, Scenario copy, DoubleSupplier measure) {
        Test test = new Test(figure, copy, copy.owners(), maxSteps);
        synchronized (RESULTS) {
            Double known = RESULTS.get(test);
            if (known != null) {
                return known;
            }
        }
        double result = measure.getAsDouble();
        synchronized (RESULTS) {
            if (RESULTS.size() >= MAX_MEMOIZED) {
                RESULTS.clear();
            }
            RESULTS.put(test, result);
        }
        return result;
    }
}
