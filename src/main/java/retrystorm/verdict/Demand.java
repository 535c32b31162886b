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
    private static final int MAX_ROUNDS = 4;
    private static final double ROUNDING = 1e-9;

    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final List<Owner> order;

    /** Whether the faults in force count. Otherwise every service is taken to be healthy. */
    private final boolean withFaults;

    private final @Nullable LoadTester tester;
    private final Map<Owner, CacheMisses> misses = new HashMap<>();
    private final Map<Owner, Double> writes = new HashMap<>();
    private final Map<Map.Entry<Owner, Double>, Double> saturatedThroughput = new HashMap<>();
    private LatencyEstimate latencies;
    private FailoverEstimate failovers;
    private final HandshakeEstimate handshakes;
    private final AdmissionEstimate admissions;

    private final Map<Owner, Double> offered = new HashMap<>();
    private final VisitRatios loadVisits;
    private final VisitRatios dependencyVisits;
    private final List<ResourceLoad> resources = new ArrayList<>();
    private final Bottlenecks bottlenecks;
    private final boolean openLoopsOnly;

    private Demand(
            Scenario scenario,
            Map<Owner, Settings> settings,
            boolean withFaults,
            boolean openLoopsOnly,
            @Nullable LoadTester tester) {
        this.tester = tester;
        this.openLoopsOnly = openLoopsOnly;
        this.scenario = scenario;
        this.settings = settings;
        CallGraph graph = new CallGraph(scenario);
        order = graph.callersFirst();
        bottlenecks = new Bottlenecks(this, resources, misses.keySet(), graph.deepest(), withFaults);
        this.withFaults = withFaults;
        handshakes = new HandshakeEstimate(withFaults);
        admissions = new AdmissionEstimate(settings);
        failovers = new FailoverEstimate(scenario, settings, withFaults, Map.of());
        latencies = latencies(tester);
        order.forEach(this::propagate);
        // Cache hits, batches, handshakes and failovers depend on the traffic and also change it, so this iterates.
        boolean once = misses.isEmpty() && admissions.batchDelays().isEmpty();
        int rounds = !handshakes.perAttempt.isEmpty() || FailoverEstimate.anyIn(settings) ? MAX_ROUNDS : once ? 1 : 2;
        for (int round = 1; round < rounds; round++) {
            failovers = failovers.given(resources, admissions.sharesRefused());
            latencies = latencies(tester);
            offered.clear();
            writes.clear();
            resources.clear();
            handshakes.startRound();
            order.forEach(this::propagate);
        }
        loadVisits = new VisitRatios(scenario, order, this::possibleCallsPerVisit, this::overflow, queue -> true);
        dependencyVisits = scenario.owners(Scope.QUEUES).isEmpty()
                ? loadVisits
                : new VisitRatios(
                        scenario,
                        order,
                        this::possibleCallsPerVisit,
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
    static Demand ofOpenLoops(Scenario scenario, Map<Owner, Settings> settings, boolean withFaults) {
        return new Demand(scenario, settings, withFaults, true, LoadTester.of(scenario));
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
    double maxUtilization() {
        return resources.stream().mapToDouble(ResourceLoad::utilization).max().orElse(0);
    }

    /** The service or pool that is busiest. With no steady traffic, it is the deepest service. */
    public ResourceLoad bottleneck() {
        return bottlenecks.mostUtilized(resource -> !resource.service().isQueue());
    }

    public ResourceLoad bottleneckFor(Owner group) {
        return bottlenecks.mostUtilized(resource -> reaches(group, resource.owner()));
    }

    public Owner busiest() {
        return bottleneck().service();
    }

    /** The busiest service. Of several that are equally busy, it prefers one that can reach any of these places. */
    public Owner busiestReaching(List<Owner> places) {
        ResourceLoad most = bottleneck();
        return resources.stream()
                .filter(resource ->
                        most.utilization() > 0 && Math.abs(resource.utilization() / most.utilization() - 1) <= ROUNDING)
                .map(ResourceLoad::service)
                .filter(service -> !service.isQueue() && places.stream().anyMatch(place -> reaches(service, place)))
                .findFirst()
                .orElseGet(most::service);
    }

    /** Whether a service's workers spend some of their time waiting for calls, so that they finish less. */
    public boolean blocksOnCalls(Owner service) {
        return Double.isFinite(settings(service).get(ServiceParameters.WORKERS)) && latencies.blocked(service) > 0;
    }

    /**
     * What some replicas can finish in a second, given the {@code capacity} that they would have if calls took no
     * time.
     */
    public double capacityWithBlocking(Owner service, double capacity, double replicas) {
        if (!blocksOnCalls(service) || capacity == 0 || replicas == 0) {
            return capacity;
        }
        Settings own = settings(service);
        double workers = replicas * own.get(ServiceParameters.WORKERS);
        double unqueued = workers / (workers / capacity + latencies.blocked(service));
        if (tester == null || !isTestable(service)) {
            return unqueued;
        }
        double saturatedThroughput = saturatedThroughput(tester, service, replicas);
        boolean impaired = capacity < replicas * Capacity.withoutThrashing(own) * (1 - ROUNDING);
        return impaired ? Math.min(saturatedThroughput, unqueued) : saturatedThroughput;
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
        return replicas == 0 ? 0 : capacityWithBlocking(service, replicas * capacityOfOne(service), replicas);
    }

    /** A service's healthy capacity with as many replicas as it can have. */
    double maxCapacity(Owner service) {
        return capacity(service, ReplicaParameters.most(settings(service)));
    }

    /** A service's healthy capacity with its configured number of replicas. */
    public double capacity(Owner service) {
        return capacity(service, settings(service).get(ReplicaParameters.REPLICAS));
    }

    /** Whether a group's operations, or a service's requests, depend on a place. They depend on nothing beyond a queue that cannot be full. */
    public boolean reaches(Owner group, Owner place) {
        return dependencyVisits.of(group, place) > 0;
    }

    /** Whether a group or a service sends load to a place, directly or through a job queue. */
    public boolean loads(Owner group, Owner place) {
        return loadVisits.of(group, place) > 0;
    }

    /** The share of a group's operations that need an overloaded service or pool. */
    double shareOverloaded(Owner group) {
        return resources.stream()
                .filter(resource -> reaches(group, resource.owner()))
                .map(bottlenecks::loadTested)
                .filter(ResourceLoad::isOverloaded)
                .mapToDouble(resource -> shareThrough(group, resource.owner()))
                .max()
                .orElse(0);
    }

    /** The share of a group's operations that pass through a service or a call site. */
    double shareThrough(Owner group, Owner place) {
        return Math.min(1, dependencyVisits.of(group, place));
    }

    /** The share of a service's workers that first tries need, when it has all the replicas that it can. */
    double utilization(Owner service) {
        return bottlenecks
                .mostUtilized(resource -> resource.owner().equals(service))
                .utilization();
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
                .anyMatch(site -> dependencyVisits.of(group, site) > ROUNDING
                        && latencies.roundTrip(site) >= latencies.timeLimit(site));
    }

    /** Memoized, since every frame asks for it, and synchronized, since frames are read on the window's thread. */
    private synchronized double saturatedThroughput(LoadTester loadTester, Owner service, double replicas) {
        return saturatedThroughput.computeIfAbsent(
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

    private LatencyEstimate latencies(@Nullable LoadTester loadTester) {
        return new LatencyEstimate(
                scenario,
                settings,
                order,
                withFaults,
                loadTester,
                this::waitShare,
                failovers,
                handshakes.perAttempt,
                admissions.batchDelays());
    }

    /** It stays above 0 for a failover that is unused now, so that the caller still depends on its callee. */
    private double possibleCallsPerVisit(Owner site) {
        return Math.max(callsPerVisit(site), ROUNDING * settings(site).get(CallParameters.SHARE));
    }

    private void propagate(Owner node) {
        Settings own = settings(node);
        double rate = node.scope() == Scope.CLIENTS
                ? startRate(node, own)
                : node.isQueue() ? consumedRate(node, own) : admittedRate(node, own);
        double writeShare = writeShare(node);
        for (Owner site : scenario.callsFrom(node)) {
            if (!site.target().equals(node)) {
                double calls = callsAfterCache(site, rate * callsPerVisit(site), writeShare);
                writes.merge(site.target(), rate * callsPerVisit(site) * writeShare, Double::sum);
                offered.merge(site.target(), calls, Double::sum);
                admissions.offer(site.target(), calls);
                handshakes.add(
                        site, settings(site), own, node.scope() == Scope.SERVICES, calls, latencies.roundTrip(site));
                double slots = settings(site).get(CallParameters.POOL) * own.get(ClientParameters.COUNT);
                resources.add(new ResourceLoad(site, calls * latencies.roundTrip(site) / slots));
            }
        }
    }

    private double callsPerVisit(Owner site) {
        return failovers.shareMade(site) * settings(site).get(ParallelParameters.FAN_OUT);
    }

    private double callsAfterCache(Owner site, double lookUps, double writeShare) {
        Settings own = settings(site);
        if (CacheParameters.isCached(own)) {
            double reads = 1 - writeShare;
            misses.put(
                    site,
                    CacheMisses.of(own, lookUps * reads, latencies.roundTrip(site))
                            .among(reads * (withFaults ? 1 - own.get(CacheParameters.LOST) : 1)));
        }
        return lookUps * missShare(site);
    }

    private double startRate(Owner group, Settings own) {
        double closed = own.get(ClientParameters.COUNT) / (own.get(ClientParameters.THINK) + latency(group));
        offered.put(group, own.get(ClientParameters.RATE) + (openLoopsOnly ? 0 : closed));
        return offered(group);
    }

    private double consumedRate(Owner queue, Settings own) {
        resources.add(new ResourceLoad(queue, offered(queue) * latency(queue) / own.get(QueueParameters.CONSUMERS)));
        return offered(queue);
    }

    private double admittedRate(Owner service, Settings own) {
        offered.put(service, offered(service) / (1 - latencies.selfShare(service)));
        double rate = admissions.admit(service, offered(service));
        double slowdown = withFaults && Capacity.shareLeft(own) > 0 ? 1 / Capacity.shareLeft(own) : 1;
        double utilization = rate
                * (slowdown / capacityOfOne(service) + latencies.blocked(service) / own.get(ServiceParameters.WORKERS))
                / ReplicaParameters.most(own);
        Optional<Owner> overflow = overflow(service);
        if (utilization > 1 && overflow.isPresent()) {
            offered.merge(overflow.get(), rate - rate / utilization, Double::sum);
            return rate / utilization;
        }
        resources.add(new ResourceLoad(service, utilization));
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
