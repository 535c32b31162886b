package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallGraph;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ParallelParameters;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/**
 * What first tries alone ask of each service under some settings, and what each can finish. The diagnosis compares a run
 * with it. It never feeds the simulation.
 */
public final class Demand {
    /**
     * What first tries alone need of a service's workers, of a queue's consumers, or of a pool before either.
     *
     * @param owner the service, the queue, or the call site that has the pool
     * @param busy the share of them that is needed; above 1 there are too few
     */
    public record Need(Owner owner, double busy) {
        public Owner service() {
            return owner.orTarget();
        }

        public boolean isTooMuch() {
            return busy > 0.999;
        }
    }

    private static final int MAX_ROUNDS = 4;
    private static final double ROUNDING = 1e-9;

    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final List<Owner> order;

    /** Whether the faults in force count, or every service is taken as healthy. */
    private final boolean slowed;

    private final @Nullable LoadTester tester;
    private final Map<Owner, CacheMisses> misses = new HashMap<>();
    private final Map<Owner, Double> writes = new HashMap<>();
    private final Map<Map.Entry<Owner, Double>, Double> saturated = new HashMap<>();
    private Latencies latencies;
    private Failovers failovers;
    private final Handshaking handshakes;
    private final Admissions admissions;

    private final Map<Owner, Double> offered = new HashMap<>();
    private final Visits load;
    private final Visits dependence;
    private final List<Need> needs = new ArrayList<>();
    private final Bottlenecks bottlenecks;
    private final boolean openLoopsOnly;

    private Demand(
            Scenario scenario,
            Map<Owner, Settings> settings,
            boolean slowed,
            boolean openLoopsOnly,
            @Nullable LoadTester tester) {
        this.tester = tester;
        this.openLoopsOnly = openLoopsOnly;
        this.scenario = scenario;
        this.settings = settings;
        CallGraph graph = new CallGraph(scenario);
        order = graph.callersFirst();
        bottlenecks = new Bottlenecks(this, needs, misses.keySet(), graph.deepest(), slowed);
        this.slowed = slowed;
        handshakes = new Handshaking(slowed);
        admissions = new Admissions(settings);
        failovers = new Failovers(scenario, settings, slowed, Map.of());
        latencies = latencies(tester);
        order.forEach(this::propagate);
        // Hits, batches, handshakes and failovers depend on the traffic, and change the waits that it came from.
        boolean once = misses.isEmpty() && admissions.batchDelays().isEmpty();
        int rounds = !handshakes.perAttempt.isEmpty() || Failovers.anyIn(settings) ? MAX_ROUNDS : once ? 1 : 2;
        for (int round = 1; round < rounds; round++) {
            failovers = failovers.given(needs, admissions.sharesRefused());
            latencies = latencies(tester);
            offered.clear();
            writes.clear();
            needs.clear();
            handshakes.startRound();
            order.forEach(this::propagate);
        }
        load = new Visits(scenario, order, this::callsOnTheWay, this::overflow, queue -> true);
        dependence = scenario.owners(Scope.QUEUES).isEmpty()
                ? load
                : new Visits(
                        scenario,
                        order,
                        this::callsOnTheWay,
                        this::overflow,
                        queue -> !settings(queue).isDefault(QueueParameters.LIMIT));
    }

    /** At a scenario's start, with no fault. */
    public static Demand of(Scenario scenario) {
        return healthy(scenario, scenario.settings());
    }

    static Demand of(Scenario scenario, LoadTester tester) {
        return new Demand(scenario, scenario.settings(), false, false, tester);
    }

    /** Like {@link #of(Scenario)}, but with no load tests, for callers that draw often and need only the traffic. */
    public static Demand estimated(Scenario scenario) {
        return new Demand(scenario, scenario.settings(), false, false, null);
    }

    static Demand healthy(Scenario scenario, Map<Owner, Settings> settings) {
        return new Demand(scenario, settings, false, false, LoadTester.of(scenario));
    }

    /** Counts only open-loop traffic, which never slows down, so that any overload makes a backlog grow without end. */
    static Demand ofOpenLoops(Scenario scenario, Map<Owner, Settings> settings, boolean slowed) {
        return new Demand(scenario, settings, slowed, true, LoadTester.of(scenario));
    }

    /** Operations a second that all the clients would start. */
    public double total() {
        return scenario.owners(Scope.CLIENTS).stream()
                .mapToDouble(this::offered)
                .sum();
    }

    /** The operations a second that a group would start, or the first tries that reach a service. */
    public double offered(Owner owner) {
        return offered.getOrDefault(owner, 0.0);
    }

    /** The first tries a second that get past a service's rate limit. */
    double admitted(Owner service) {
        return admissions.admitted(service);
    }

    /** Of the look-ups at a call site, the share that lead to a call while its cache is warm; 1 with no cache. */
    public double missShare(Owner site) {
        return misses.getOrDefault(site, CacheMisses.ALL).calls();
    }

    double waitShare(Owner site) {
        return misses.getOrDefault(site, CacheMisses.ALL).waits();
    }

    /** How busy the busiest service or pool is by Little's law alone, with no load test. */
    double utilization() {
        return needs.stream().mapToDouble(Need::busy).max().orElse(0);
    }

    /** The service or pool that is busiest. With no steady traffic, it is the deepest service. */
    public Need greatest() {
        return bottlenecks.greatest(need -> !need.service().isQueue());
    }

    public Need greatestOnTheWayOf(Owner group) {
        return bottlenecks.greatest(need -> reaches(group, need.owner()));
    }

    public Owner busiest() {
        return greatest().service();
    }

    /** The busiest service. Of several that are equally busy, it prefers one that can reach any of these places. */
    public Owner busiestTowards(List<Owner> places) {
        Need most = greatest();
        return needs.stream()
                .filter(need -> most.busy() > 0 && Math.abs(need.busy() / most.busy() - 1) <= ROUNDING)
                .map(Need::service)
                .filter(service -> !service.isQueue() && places.stream().anyMatch(place -> reaches(service, place)))
                .findFirst()
                .orElseGet(most::service);
    }

    /** Whether a service's workers spend some of their time waiting for calls, so that they finish less. */
    public boolean waits(Owner service) {
        return Double.isFinite(settings(service).get(ServiceParameters.WORKERS)) && latencies.blocked(service) > 0;
    }

    /**
     * What some replicas can finish in a second, given the {@code capacity} that they would have if calls took no
     * time.
     */
    public double afterWaits(Owner service, double capacity, double replicas) {
        if (!waits(service) || capacity == 0 || replicas == 0) {
            return capacity;
        }
        Settings own = settings(service);
        double workers = replicas * own.get(ServiceParameters.WORKERS);
        double unqueued = workers / (workers / capacity + latencies.blocked(service));
        if (tester == null || !isTestable(service)) {
            return unqueued;
        }
        double saturated = saturated(tester, service, replicas);
        boolean impaired = capacity < replicas * Capacity.withoutThrashing(own) * (1 - ROUNDING);
        return impaired ? Math.min(saturated, unqueued) : saturated;
    }

    /** What one healthy replica can finish in a second if its calls take no time, with the usual share of handshakes. */
    public double capacityOfOne(Owner service) {
        return Capacity.ofOneReplica(settings(service), handshakes.perRequest(service, offered(service)));
    }

    /** The share of a call site's attempts that open a connection while nothing fails. */
    public double newConnectionShare(Owner site) {
        double usual = handshakes.perAttempt.getOrDefault(site, 0.0);
        return usual == 0 ? 0 : usual / settings(site).get(ConnectionParameters.SETUP);
    }

    /** What a service can finish in a second with this many replicas, if they and their dependencies are healthy. */
    public double capacity(Owner service, double replicas) {
        return replicas == 0 ? 0 : afterWaits(service, replicas * capacityOfOne(service), replicas);
    }

    /** The same with as many replicas as it can have. */
    double mostCapacity(Owner service) {
        return capacity(service, ReplicaParameters.most(settings(service)));
    }

    /** A service's healthy capacity with its configured number of replicas. */
    public double capacity(Owner service) {
        return capacity(service, settings(service).get(ReplicaParameters.REPLICAS));
    }

    /** Whether a group's operations, or a service's requests, depend on a place. They depend on nothing beyond a queue that cannot be full. */
    public boolean reaches(Owner group, Owner place) {
        return dependence.of(group, place) > 0;
    }

    /** Whether they bring load to a place, if only by way of jobs. */
    public boolean loads(Owner group, Owner place) {
        return load.of(group, place) > 0;
    }

    /** The share of a group's operations that need an overloaded service or pool. */
    double shareOverloaded(Owner group) {
        return needs.stream()
                .filter(need -> reaches(group, need.owner()))
                .map(bottlenecks::tested)
                .filter(Need::isTooMuch)
                .mapToDouble(need -> shareThrough(group, need.owner()))
                .max()
                .orElse(0);
    }

    /** The share of a group's operations that pass through a service or a call site. */
    double shareThrough(Owner group, Owner place) {
        return Math.min(1, dependence.of(group, place));
    }

    /** The share of a service's workers that first tries need, when it has all the replicas that it can. */
    double busy(Owner service) {
        return bottlenecks.greatest(need -> need.owner().equals(service)).busy();
    }

    /** The mean time of a group's operations in seconds, if nothing queues or fails. */
    double latency(Owner group) {
        return latencies.of(group);
    }

    /** Like {@link #latency}, but with no load test. It sets the baseline backlog, and so the time to recover. */
    double estimatedLatency(Owner group) {
        return latencies(null).of(group);
    }

    /** Whether any call that a group's operations reach has a timeout no longer than its mean round trip. */
    boolean timesOut(Owner group) {
        return scenario.owners(Scope.CALLS).stream()
                .anyMatch(site -> dependence.of(group, site) > ROUNDING
                        && latencies.roundTrip(site) >= latencies.timeLimit(site));
    }

    /** Every frame asks for it, so it is remembered. Frames take this object to the window's thread. */
    private synchronized double saturated(LoadTester loadTester, Owner service, double replicas) {
        return saturated.computeIfAbsent(
                Map.entry(service, replicas),
                unused -> loadTester.capacity(scenario, settings, service, replicas, writeShare(service)));
    }

    private double writeShare(Owner node) {
        return node.scope() == Scope.CLIENTS
                ? settings(node).get(ClientParameters.WRITES)
                : Math.min(1, writes.getOrDefault(node, 0.0) / Math.max(ROUNDING, offered(node)));
    }

    /** A load test has no timeouts and counts answers, so it cannot judge workers that are freed before an answer. */
    private boolean isTestable(Owner service) {
        return !timesOut(service)
                && scenario.callsFrom(service).stream()
                        .noneMatch(site -> settings(site).get(CallParameters.ASYNC));
    }

    private Latencies latencies(@Nullable LoadTester measurer) {
        return new Latencies(
                scenario,
                settings,
                order,
                slowed,
                measurer,
                this::waitShare,
                failovers,
                handshakes.perAttempt,
                admissions.batchDelays());
    }

    /** A failover that is not needed now is still on the way. */
    private double callsOnTheWay(Owner site) {
        return Math.max(callsEach(site), ROUNDING * settings(site).get(CallParameters.SHARE));
    }

    private void propagate(Owner node) {
        Settings own = settings(node);
        double rate = node.scope() == Scope.CLIENTS
                ? startRate(node, own)
                : node.isQueue() ? consumedRate(node, own) : admittedRate(node, own);
        double writeShare = writeShare(node);
        for (Owner site : scenario.callsFrom(node)) {
            if (!site.target().equals(node)) {
                double calls = pastCache(site, rate * callsEach(site), writeShare);
                writes.merge(site.target(), rate * callsEach(site) * writeShare, Double::sum);
                offered.merge(site.target(), calls, Double::sum);
                admissions.offer(site.target(), calls);
                handshakes.add(
                        site, settings(site), own, node.scope() == Scope.SERVICES, calls, latencies.roundTrip(site));
                double slots = settings(site).get(CallParameters.POOL) * own.get(ClientParameters.COUNT);
                needs.add(new Need(site, calls * latencies.roundTrip(site) / slots));
            }
        }
    }

    private double callsEach(Owner site) {
        return failovers.shareMade(site) * settings(site).get(ParallelParameters.FAN_OUT);
    }

    private double pastCache(Owner site, double lookUps, double writeShare) {
        Settings own = settings(site);
        if (CacheParameters.isCached(own)) {
            double reads = 1 - writeShare;
            misses.put(
                    site,
                    CacheMisses.of(own, lookUps * reads, latencies.roundTrip(site))
                            .among(reads * (slowed ? 1 - own.get(CacheParameters.LOST) : 1)));
        }
        return lookUps * missShare(site);
    }

    private double startRate(Owner group, Settings own) {
        double closed = own.get(ClientParameters.COUNT) / (own.get(ClientParameters.THINK) + latency(group));
        offered.put(group, own.get(ClientParameters.RATE) + (openLoopsOnly ? 0 : closed));
        return offered(group);
    }

    private double consumedRate(Owner queue, Settings own) {
        needs.add(new Need(queue, offered(queue) * latency(queue) / own.get(QueueParameters.CONSUMERS)));
        return offered(queue);
    }

    private double admittedRate(Owner service, Settings own) {
        offered.put(service, offered(service) / (1 - latencies.selfShare(service)));
        double rate = admissions.admit(service, offered(service));
        double slowdown = slowed && Capacity.shareLeft(own) > 0 ? 1 / Capacity.shareLeft(own) : 1;
        double busy = rate
                * (slowdown / capacityOfOne(service) + latencies.blocked(service) / own.get(ServiceParameters.WORKERS))
                / ReplicaParameters.most(own);
        Optional<Owner> overflow = overflow(service);
        if (busy > 1 && overflow.isPresent()) {
            offered.merge(overflow.get(), rate - rate / busy, Double::sum);
            return rate / busy;
        }
        needs.add(new Need(service, busy));
        return rate * own.get(ServiceParameters.ADMIT);
    }

    private Optional<Owner> overflow(Owner service) {
        return scenario.overflowOf(service)
                .filter(unused -> !settings(service).isDefault(ServiceParameters.QUEUE_LIMIT));
    }

    private Settings settings(Owner owner) {
        return requireNonNull(settings.get(owner));
    }
}
