package retrystorm.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.PeriodicTimer;
import retrystorm.engine.Time;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Metric;
import retrystorm.policy.Autoscaler;
import retrystorm.policy.HealthRecord;
import retrystorm.scenario.Capacity;

/** A service's replicas: which there are, which of them get traffic, and the checks and scaling that change both. */
final class Fleet {
    /** Far more than a replica's own size, to allow for the requests that it holds. */
    private static final int MEMORY_PER_REPLICA = 200;

    final List<Replica> replicas = new ArrayList<>();
    /** Replicas that were removed by scaling in, and are still finishing their requests. */
    final List<Replica> retiring = new ArrayList<>();

    final Rotation rotation;
    long secondStartedAt;

    private final Service service;
    private final SimulationContext context;
    private final PeriodicTimer healthChecks;
    private final PeriodicTimer scaling;
    private final long key;
    private FleetRules rules;
    private Autoscaler autoscaler;
    private long replicasCreated;
    /** The worker time of replicas that no longer exist. */
    private WorkerTime.Spent spentByRemoved = WorkerTime.Spent.NONE;

    private WorkerTime.Spent atLastScaling = WorkerTime.Spent.NONE;

    Fleet(Service service, FleetRules rules, long key) {
        this.service = service;
        this.rules = rules;
        this.key = key;
        context = service.context;
        healthChecks = new PeriodicTimer(context.scheduler, this::checkHealth);
        scaling = new PeriodicTimer(context.scheduler, this::scale);
        rotation = new Rotation(context, replicas, rules.balancer());
        autoscaler = new Autoscaler(rules.replicas(), 0);
        while (replicas.size() < rules.replicas()) {
            add();
        }
        applyRules();
    }

    void configure(FleetRules changed) {
        FleetRules old = rules;
        rules = changed;
        if (rules.balancer() != old.balancer()) {
            rotation.balanceBy(rules.balancer());
        }
        if (rules.replicas() != old.replicas() || !rules.scaling().enabled()) {
            resize(rules.replicas());
        }
        if (rules.replicas() != old.replicas() || !old.scaling().enabled()) {
            autoscaler = new Autoscaler(replicas.size(), context.now());
            atLastScaling = spent(replicas);
        }
        List<Replica> live = live();
        for (int i = 0; i < replicas.size(); i++) {
            replicas.get(i).configure(rules.at(i));
            if (rules.health().interval() == Time.NEVER) {
                replicas.get(i).lifecycle.health = new HealthRecord();
            }
        }
        retiring.forEach(replica -> replica.configure(rules.at(replica.index)));
        context.scheduler.charge(retiring.size());
        applyRules();
        dropConnections(live.stream().filter(replica -> replica.rules.down).count(), live.size());
    }

    /** A replica that was live has just begun to restart. */
    void restarted() {
        if (service.handshakes != null) {
            context.scheduler.charge(replicas.size());
            dropConnections(1, live().size() + 1);
        }
    }

    private List<Replica> live() {
        return replicas.stream()
                .filter(replica -> replica.lifecycle.hasStarted() && !replica.rules.down)
                .toList();
    }

    private void dropConnections(long stopped, int wereLive) {
        if (service.handshakes != null && stopped > 0) {
            service.handshakes.callers.forEach(connections -> connections.drop((double) stopped / wereLive));
        }
    }

    Stream<Replica> all() {
        return Stream.concat(replicas.stream(), retiring.stream());
    }

    void startSecond() {
        secondStartedAt = context.now();
        for (Replica replica : replicas) {
            replica.workers.startSecond(context.now());
            replica.arrivalsLastSecond = replica.arrivals;
            replica.arrivals = 0;
        }
        if (service.handshakes != null) {
            service.handshakes.startSecond();
        }
        removeDrained();
        context.scheduler.charge(replicas.size() + retiring.size() - 1);
    }

    void measure(Counters counters) {
        long now = context.now();
        double queued = 0;
        double held = 0;
        double capacityNow = 0;
        double rejecting = 0;
        int mostHeld = 0;
        int starting = 0;
        int restarting = 0;
        for (Replica replica : replicas) {
            queued += replica.queue.size();
            held += replica.held();
            mostHeld = Math.max(mostHeld, replica.held());
            capacityNow += replica.workers.capacityNow(now)
                    * (replica.rules.thrashing.isPossible()
                            ? Capacity.shareLeftHolding(replica.rules.settings, replica.held())
                            : 1);
            rejecting += replica.workers.timeRejecting(now);
            starting += replica.lifecycle.hasStarted() ? 0 : 1;
            restarting += replica.lifecycle.hasStarted() || replica.lifecycle.starting == Snapshot.Standby.NEW ? 0 : 1;
        }
        for (Replica replica : retiring) {
            queued += replica.queue.size();
            held += replica.held();
        }
        WorkerTime.Spent spent = spentByRemoved.plus(spent(replicas)).plus(spent(retiring));
        counters.set(Metric.QUEUED, queued);
        counters.set(Metric.PRESENT, held);
        counters.set(Metric.BUSY, spent.busy() / Time.SECOND);
        counters.set(Metric.STAFFED, spent.staffed() / Time.SECOND);
        counters.set(Metric.REJECTING, Math.min(1, rejecting / Math.max(1, rotation.size())));
        counters.set(Metric.CAPACITY, replicas.size() * rules.withFaults().capacity);
        double handshaking = service.handshakes == null ? 0 : service.handshakes.shareOfWork(service.rules);
        counters.set(Metric.HANDSHAKING, handshaking);
        counters.set(Metric.CAPACITY_NOW, capacityNow * (1 - handshaking));
        counters.set(Metric.THRASHING, service.rules.thrashing.slowdown(mostHeld));
        counters.set(Metric.BATCH_SIZE, service.rules.batchSize);
        counters.set(Metric.REPLICAS, replicas.size());
        counters.set(Metric.IN_ROTATION, rotation.size());
        counters.set(Metric.STARTING, starting - restarting);
        counters.set(Metric.RESTARTING, restarting);
    }

    private void applyRules() {
        healthChecks.setInterval(rules.health().interval());
        scaling.setInterval(rules.scaling().enabled() ? rules.scaling().period() : Time.NEVER);
        rotation.rebuild(rules.health().panic());
    }

    private void checkHealth() {
        for (Replica replica : replicas) {
            if (replica.lifecycle.hasStarted()) {
                checkHealth(replica);
            }
        }
        context.scheduler.charge(replicas.size() - 1);
    }

    private void checkHealth(Replica replica) {
        HealthRecord health = replica.lifecycle.health;
        boolean wasHealthy = health.isHealthy();
        health.checked(rules.health(), replica.passesHealthCheck(rules.health().timeout()));
        if (health.isHealthy() != wasHealthy) {
            rotation.healthChanged(replica);
        }
        if (!health.isHealthy() && rules.health().restarts()) {
            replica.lifecycle.restart(Snapshot.Standby.KILLED);
        }
    }

    private void scale() {
        WorkerTime.Spent spent = spent(replicas);
        double staffed = spent.staffed() - atLastScaling.staffed();
        // Unlimited workers are never in short supply.
        double utilization = rules.withFaults().workers == Integer.MAX_VALUE || staffed <= 0
                ? 0
                : (spent.busy() - atLastScaling.busy()) / staffed;
        int before = replicas.size();
        int started = rotation.startedCount();
        int wanted =
                started == 0 ? before : autoscaler.decide(rules.scaling(), before, started, utilization, context.now());
        if (wanted != before) {
            resize(wanted);
            rotation.rebuild(rules.health().panic());
        }
        atLastScaling = wanted == before ? spent : spent(replicas);
        context.scheduler.charge(before - 1);
    }

    private void resize(int wanted) {
        while (replicas.size() < wanted) {
            add().lifecycle.start(Snapshot.Standby.NEW);
        }
        while (replicas.size() > wanted) {
            Replica last = replicas.remove(replicas.size() - 1);
            context.scheduler.cancel(last.lifecycle);
            last.workers.setStaffed(false, context.now());
            if (last.held() == 0) {
                spentByRemoved = spentByRemoved.plus(last.workers.spent(context.now()));
            } else {
                retiring.add(last);
                context.trackMemory(MEMORY_PER_REPLICA);
            }
        }
    }

    private void removeDrained() {
        if (!retiring.isEmpty()) {
            List<Replica> idle =
                    retiring.stream().filter(replica -> replica.held() == 0).toList();
            spentByRemoved = spentByRemoved.plus(spent(idle));
            context.trackMemory(-MEMORY_PER_REPLICA * idle.size());
            retiring.removeIf(replica -> replica.held() == 0);
        }
    }

    private Replica add() {
        Replica replica = new Replica(
                service, replicas.size(), rules.at(replicas.size()), KeyedRandom.derive(key, replicasCreated++));
        replicas.add(replica);
        return replica;
    }

    private WorkerTime.Spent spent(List<Replica> members) {
        WorkerTime.Spent sum = WorkerTime.Spent.NONE;
        for (Replica replica : members) {
            sum = sum.plus(replica.workers.spent(context.now()));
        }
        return sum;
    }
}
