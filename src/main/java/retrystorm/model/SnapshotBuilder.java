package retrystorm.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import retrystorm.engine.Time;
import retrystorm.guard.RateLimit;
import retrystorm.scenario.Owner;

/** Looks inside a simulation and copies out what the stage needs. */
final class SnapshotBuilder {
    private static final int QUEUE_SHOWN = 120;
    private static final int WORKERS_READ = 2000;
    private static final int COUNTDOWNS_SHOWN = 40;
    private static final int WAITERS_READ = 6000;

    private SnapshotBuilder() {}

    static Snapshot snapshot(Collection<Service> services, Collection<CallSite> sites, long now) {
        Map<Owner, Snapshot.ServiceState> serviceStates = new LinkedHashMap<>();
        services.forEach(service -> serviceStates.put(service.owner, serviceState(service, sites, now)));
        Map<Owner, Snapshot.CallSiteState> siteStates = new LinkedHashMap<>();
        sites.forEach(site -> siteStates.put(site.owner, siteState(site, now)));
        return new Snapshot(serviceStates, siteStates);
    }

    private static Snapshot.ServiceState serviceState(Service service, Collection<CallSite> sites, long now) {
        List<Replica> replicas = service.fleet.all().toList();
        Replica longest = Collections.max(replicas, Comparator.comparingInt(replica -> replica.queue.size()));
        int readPerReplica = Math.max(1, WORKERS_READ / replicas.size());
        return new Snapshot.ServiceState(
                longest.queue.front(QUEUE_SHOWN, service.rules.newestFirst).stream()
                        .map(SnapshotBuilder::work)
                        .toList(),
                replicas.stream().mapToInt(replica -> replica.workers.busy()).sum(),
                IntStream.range(0, replicas.size())
                        .boxed()
                        .flatMap(i -> workers(i, replicas.get(i), readPerReplica, now).stream())
                        .toList(),
                IntStream.range(0, replicas.size())
                        .mapToObj(i -> replicaState(replicas.get(i), i >= service.fleet.replicas.size(), now))
                        .toList(),
                longest.admission.active,
                buckets(service, sites, now));
    }

    private static List<Snapshot.Worker> workers(int place, Replica replica, int most, long now) {
        List<Snapshot.Worker> workers = new ArrayList<>();
        List<Snapshot.Work> batch = new ArrayList<>();
        boolean batches = replica.rules.batchSize > 1;
        // The requests of a batch are next to each other, and the last of them holds the worker.
        replica.inProgress.stream().limit(most + replica.rules.batchSize - 1L).forEach(request -> {
            if (batches) {
                batch.add(work(request));
            }
            if (request.holdsWorker()) {
                workers.add(worker(place, request, List.copyOf(batch), now));
                batch.clear();
            }
        });
        return workers;
    }

    private static List<Snapshot.Bucket> buckets(Service service, Collection<CallSite> sites, long now) {
        RateLimit limit = service.rateLimit;
        if (limit == null) {
            return List.of();
        }
        return sites.stream()
                .filter(site -> !limit.isPerCaller() || site.owner.callee().equals(service.owner.name()))
                .limit(limit.isPerCaller() ? sites.size() : 1)
                .map(site -> new Snapshot.Bucket(limit.isPerCaller() ? site.owner.name() : "", limit.tokens(site, now)))
                .toList();
    }

    private static Snapshot.ReplicaState replicaState(Replica replica, boolean retiring, long now) {
        ReplicaLifecycle lifecycle = replica.lifecycle;
        Snapshot.Standby standby = retiring
                ? Snapshot.Standby.RETIRING
                : lifecycle.hasStarted() && !replica.workers.isInRotation()
                        ? Snapshot.Standby.REMOVED
                        : lifecycle.starting;
        double overlap = Math.max(0, 1 - Time.seconds(now - replica.service.fleet.secondStartedAt));
        boolean starting = !retiring && !lifecycle.hasStarted();
        return new Snapshot.ReplicaState(
                standby,
                starting ? Time.seconds(lifecycle.due() - now) : 0,
                starting ? lifecycle.shareOfStartLeft(now) : 0,
                replica.rules.equals(replica.service.rules),
                replica.queue.size(),
                replica.workers.busy(),
                replica.held(),
                replica.arrivals + (int) Math.round(replica.arrivalsLastSecond * overlap),
                replica.admission.concurrencyLimit());
    }

    private static Snapshot.Worker worker(int replica, Request request, List<Snapshot.Work> batch, long now) {
        double progress = request.phase == Request.Phase.WORKING && request.due() > now
                ? Math.max(0, 1 - (request.due() - now) / (double) request.workDuration)
                : 1;
        String blockedOn = request.phase == Request.Phase.CALLING
                ? request.replica()
                        .service
                        .calls
                        .sites
                        .get(request.callPosition)
                        .owner
                        .callee()
                : "";
        return new Snapshot.Worker(
                replica,
                request.seat,
                work(request),
                progress,
                request.handshakeTime() / Math.max(1.0, request.workDuration),
                blockedOn,
                batch);
    }

    private static Snapshot.Work work(Request request) {
        if (request.isAbandoned()) {
            return Snapshot.Work.ABANDONED;
        }
        return request.isHedge()
                ? Snapshot.Work.HEDGE
                : request.isRetry() ? Snapshot.Work.RETRY : Snapshot.Work.FIRST_TRY;
    }

    private static Snapshot.CallSiteState siteState(CallSite site, long now) {
        int waiting = site.waiting.size;
        int perCountdown = LongStream.iterate(1, power -> power * 10)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(round -> round * COUNTDOWNS_SHOWN >= waiting)
                .mapToInt(Math::toIntExact)
                .findFirst()
                .orElseThrow();
        double[] left = site.waiting.stream()
                .limit(WAITERS_READ)
                .mapToDouble(timer -> timer.shareOfWaitLeft(now))
                .sorted()
                .toArray();
        int shown = (waiting + perCountdown - 1) / perCountdown;
        return new Snapshot.CallSiteState(
                site.guards.statuses(),
                IntStream.range(0, shown)
                        .mapToObj(i -> left[(int) ((i + 0.5) * left.length / shown)])
                        .toList(),
                perCountdown,
                site.sharingFetches());
    }
}
