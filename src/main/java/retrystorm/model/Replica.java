package retrystorm.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.guard.ReplicaView;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.Metric;

/** What one replica of a service does with each request: admit it, queue it, work on it, make its calls and answer. */
final class Replica implements ReplicaView {
    final Service service;
    /** Its place in its fleet, which it keeps when it retires. */
    final int index;

    final RequestQueue queue = new RequestQueue();
    final IntrusiveQueue<Request> inProgress = new IntrusiveQueue<>();
    final Workers workers;
    final ReplicaLifecycle lifecycle;
    ServiceRules rules;
    AdmissionRules admission;
    int arrivals;
    int arrivalsLastSecond;

    /** Its place with a least-busy balancer, if it is behind one. */
    LeastBusy.@Nullable Level level;

    int placeInLevel;

    private final SimulationContext context;
    private final Counters counters;
    /** Null unless it works in batches. */
    private @Nullable Batcher batcher;

    private int held;
    private long queueEmptyAt;

    /** @param key the key for drawing its start-up times */
    Replica(Service service, int index, ServiceRules rules, long key) {
        this.service = service;
        this.index = index;
        this.rules = rules;
        context = service.context;
        counters = service.counters;
        workers = new Workers(rules, context.now());
        admission = new AdmissionRules(rules.settings);
        lifecycle = new ReplicaLifecycle(this, key);
        configureBatcher();
    }

    @Override
    public int held() {
        return held;
    }

    @Override
    public int queued() {
        return queue.size();
    }

    @Override
    public boolean hasFreeWorker() {
        // Requests that wait for the rest of their batch count against the queue's limit.
        return workers.anyFree() && (batcher == null || queue.size() == 0);
    }

    @Override
    public long queueAge() {
        return queue.size() == 0 ? 0 : context.now() - queueEmptyAt;
    }

    void configure(ServiceRules changed) {
        boolean wasStalled = rules.stalled;
        rules = changed;
        admission.configure(rules.settings);
        workers.configure(rules, context.now());
        configureBatcher();
        if (rules.down) {
            loseAllRequests();
        } else if (wasStalled && !rules.stalled) {
            inProgress.stream()
                    .filter(request -> request.phase == Request.Phase.STALLED)
                    .forEach(request -> {
                        request.phase = Request.Phase.WORKING;
                        context.scheduler.after(0, request);
                    });
        }
        dispatch();
    }

    void arrive(Request request) {
        arrivals++;
        if (rules.down) {
            service.answer(request, Metric.LOST, Answer.ERROR);
            return;
        }
        if (service.policy != null && !service.policy.admits(this, request)) {
            workers.rejected(context.now());
            service.reject(request);
            return;
        }
        switch (admission.admit(this, request.key + service.idBit)) {
            case ADMIT -> admit(request);
            case REJECT -> rejectAtCost(request);
            case REJECT_AT_NO_COST -> reject(request);
            case QUEUE_FULL -> arriveAtFullQueue(request);
        }
    }

    void rejectFromQueue(Request request) {
        dequeue(request);
        addHeld(-1);
        rejectAtCost(request);
    }

    void workTimeElapsed(Request request) {
        if (rules.stalled) {
            request.phase = Request.Phase.STALLED;
            return;
        }
        context.observer.workEnded(request, context.now());
        Answer outcome = service.outcome(request, rules);
        if (outcome != Answer.OK) {
            complete(request, outcome);
            return;
        }
        request.phase = Request.Phase.CALLING;
        if (!rules.blocking) {
            workers.release(request, context.now());
            dispatch();
        }
        callFrom(request, 0);
    }

    /** @param next the position of the call to make after those that have ended */
    void callsEnded(Request request, int next, Answer answer) {
        if (request.lost) {
            return;
        }
        if (answer.isSuccess()) {
            request.degraded |= answer == Answer.DEGRADED;
            callFrom(request, next);
        } else {
            complete(request, answer);
        }
    }

    boolean passesHealthCheck(long timeout) {
        Request oldest = queue.next(false);
        return !rules.down && !rules.stalled && (oldest == null || context.now() - oldest.arrivedAt <= timeout);
    }

    void loseAllRequests() {
        for (Request request = inProgress.first; request != null; request = inProgress.first) {
            inProgress.remove(request);
            workers.release(request, context.now());
            context.scheduler.cancel(request);
            request.lost = true;
            leave(request, Metric.LOST, Answer.ERROR);
        }
        for (Request request = queue.next(false); request != null; request = queue.next(false)) {
            dequeue(request);
            leave(request, Metric.LOST, Answer.ERROR);
        }
    }

    private void configureBatcher() {
        if (batcher != null) {
            context.scheduler.cancel(batcher);
        }
        batcher = rules.batchSize > 1 ? new Batcher(this) : null;
    }

    private void admit(Request request) {
        boolean startsAtOnce = batcher == null && workers.anyFree();
        long longestWait = startsAtOnce ? Time.NEVER : admission.longestWait(this);
        request.replica = this;
        addHeld(1);
        request.heldOnArrival = (short) Math.min(held, Short.MAX_VALUE);
        if (startsAtOnce) {
            startAlone(request);
        } else {
            enqueue(request, longestWait);
            if (batcher != null) {
                batcher.dispatch();
            }
        }
        if (held > rules.crashAt) {
            lifecycle.restart(Snapshot.Standby.CRASHED);
        }
    }

    private void addHeld(int change) {
        held += change;
        if (level != null) {
            level.move(this);
        }
    }

    private void arriveAtFullQueue(Request request) {
        Request displaced = rules.shedLow && !request.lowPriority ? queue.newestLow() : null;
        if (displaced != null) {
            rejectFromQueue(displaced);
            admit(request);
        } else if (service.forward(request)) {
            tellPolicy(request, Answer.REJECTED);
        } else {
            rejectAtCost(request);
        }
    }

    private void enqueue(Request request, long longestWait) {
        if (queue.size() == 0) {
            queueEmptyAt = context.now();
        }
        request.phase = Request.Phase.QUEUED;
        queue.add(request);
        if (longestWait < Time.NEVER) {
            context.scheduler.afterShared(longestWait, request);
        }
    }

    private void dequeue(Request request) {
        queue.remove(request);
        context.scheduler.cancel(request);
    }

    private void dispatch() {
        if (batcher != null) {
            batcher.dispatch();
            return;
        }
        while (queue.size() > 0 && workers.anyFree()) {
            Request next = takeNext();
            if (next != null) {
                startAlone(next);
            }
        }
    }

    /** Takes the next request out of the queue. It returns null if that one is cancelled, since nobody would get its answer. */
    @Nullable
    Request takeNext() {
        Request next = requireNonNull(queue.next(rules.newestFirst));
        dequeue(next);
        if (rules.cancel && !next.isAwaitedAfter(context.now() + rules.time)) {
            leave(next, Metric.CANCELLED, Answer.ERROR);
            return null;
        }
        return next;
    }

    private void startAlone(Request request) {
        startWork(request, workers.take(request, 0, held, context.now()));
    }

    void startWork(Request request, long work) {
        long now = context.now();
        counters.record(Distribution.QUEUE_WAIT, now - request.arrivedAt);

        request.successesAtStart = service.successes;
        request.phase = Request.Phase.WORKING;
        inProgress.add(request);

        request.workDuration = (float) work;
        context.scheduler.after(work, request);
        context.observer.workStarted(request, now);
        if (held > rules.thrashing.threshold()) {
            context.observer.thrashed(request, rules.thrashing.slowdown(held));
        }
    }

    private void callFrom(Request request, int position) {
        // The first test saves a service that calls nobody from loading the operation.
        if (service.calls.endsAt(position) || !service.calls.startNext(position, request.call.operation, request)) {
            complete(request, request.degraded ? Answer.DEGRADED : Answer.OK);
        } else {
            releaseIfAsync(request);
        }
    }

    /** Frees the worker of a request that is waiting for an asynchronous call. */
    void releaseIfAsync(Request request) {
        if (request.phase == Request.Phase.CALLING
                && request.holdsWorker()
                && service.calls.waitsAsynchronously(request)) {
            workers.release(request, context.now());
            dispatch();
        }
    }

    private void complete(Request request, Answer answer) {
        inProgress.remove(request);
        workers.release(request, context.now());
        if (request.isAbandoned()) {
            counters.add(Metric.WASTED);
        }
        admission.completed(context.now() - request.arrivedAt, request.heldOnArrival);
        leave(request, Metric.COMPLETED, answer);
        dispatch();
    }

    private void rejectAtCost(Request request) {
        workers.rejected(context.now());
        reject(request);
    }

    private void reject(Request request) {
        tellPolicy(request, Answer.REJECTED);
        service.reject(request);
    }

    private void tellPolicy(Request request, Answer answer) {
        if (service.policy != null) {
            service.policy.finished(this, request, answer);
        }
    }

    private void leave(Request request, Metric how, Answer answer) {
        addHeld(-1);
        tellPolicy(request, answer);
        service.answer(request, how, answer);
    }
}
