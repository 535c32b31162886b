package retrystorm.model;

import retrystorm.engine.Time;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Metric;
import retrystorm.param.Settings;
import retrystorm.scenario.Owner;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ServiceParameters;

/** A durable queue and its consumers. A job stays in it until a delivery succeeds, it expires, or it is a dead letter. */
final class JobQueue implements Part, Callee {
    final SimulationContext context;
    final CallSequence calls = new CallSequence(null);

    private final Owner owner;
    private final Counters counters;
    private final Backlog backlog = new Backlog();

    private int consumers;
    private boolean newestFirst;
    private long visibility;
    private int maxDeliveries;
    private long maxAge;
    private int limit;
    private long due;

    private long added;
    private int busy;
    private int unfinished;
    /** A delivery can end as it begins, as when a breaker refuses it. Taking the next job then would overflow the stack. */
    private boolean dispatching;

    JobQueue(SimulationContext context, Owner owner, Settings settings, Counters counters) {
        this.context = context;
        this.owner = owner;
        this.counters = counters;
        configure(settings);
    }

    @Override
    public Owner owner() {
        return owner;
    }

    @Override
    public void configure(Settings settings) {
        consumers = settings.get(QueueParameters.PAUSED) ? 0 : settings.count(QueueParameters.CONSUMERS);
        newestFirst = settings.get(QueueParameters.ORDER) == ServiceParameters.Order.LIFO;
        visibility = settings.nanos(QueueParameters.VISIBILITY);
        maxDeliveries = settings.count(QueueParameters.DELIVERIES);
        maxAge = settings.nanos(QueueParameters.MAX_AGE);
        limit = settings.count(QueueParameters.LIMIT);
        due = settings.nanos(QueueParameters.DUE);
        dispatch();
    }

    @Override
    public void measure() {
        counters.set(Metric.JOBS_WAITING, backlog.size());
        counters.set(Metric.JOBS_OVERDUE, backlog.countAddedBefore(context.now() - due));
        counters.set(Metric.JOBS_UNFINISHED, unfinished);
        counters.set(Metric.OLDEST_JOB, backlog.size() == 0 ? 0 : Time.seconds(age(backlog.peek(false))));
        counters.set(Metric.BUSY_CONSUMERS, busy);
    }

    @Override
    public void arrive(Request request) {
        context.observer.arrived(request, context.now());
        if (backlog.size() >= limit) {
            answer(request, Metric.JOBS_REJECTED, Answer.REJECTED);
            return;
        }
        Job job = new Job(this, request, added++);
        context.addInFlight();
        if (job.operation.isWrite()) {
            job.operation.writeRecord().hold();
        }
        unfinished++;
        backlog.add(job);
        answer(request, Metric.JOBS_ADDED, Answer.OK);
        dispatch();
    }

    void visibilityEnded(Job job) {
        if (job.deliveries >= maxDeliveries) {
            discard(job, Metric.JOBS_DEAD);
        } else {
            backlog.add(job);
            dispatch();
        }
    }

    /** A failure changes nothing: the job stays hidden until its visibility timeout ends. */
    void deliveryEnded(Delivery delivery, Answer answer) {
        Job job = delivery.job;
        busy--;
        job.deliveriesUnderWay--;
        context.observer.deliveryEnded(delivery, answer, context.now());
        if (answer.isSuccess()) {
            countSuccess(job);
            boolean heldByNewerDelivery = job.isSet() && job.deliveries > delivery.ordinal();
            if (!heldByNewerDelivery) {
                context.scheduler.cancel(job);
                backlog.remove(job);
                job.removed = true;
            }
        }
        forgetIfOver(job);
        dispatch();
    }

    private void answer(Request request, Metric how, Answer answer) {
        counters.add(how);
        context.observer.left(request, how, context.now());
        request.reply(answer);
    }

    private void dispatch() {
        if (dispatching) {
            return;
        }
        dispatching = true;
        while (busy < consumers && backlog.size() > 0 && !context.scheduler.halted()) {
            Job job = backlog.peek(newestFirst);
            backlog.remove(job);
            context.scheduler.charge(1);
            if (age(job) > maxAge) {
                discard(job, Metric.JOBS_EXPIRED);
            } else {
                deliver(job);
            }
        }
        dispatching = false;
    }

    private void deliver(Job job) {
        busy++;
        job.deliveriesUnderWay++;
        if (++job.deliveries > 1) {
            counters.add(Metric.JOBS_REDELIVERED);
        }
        context.scheduler.afterShared(visibility, job);
        Delivery delivery = new Delivery(job);
        context.observer.deliveryStarted(delivery, context.now());
        delivery.callFrom(0);
    }

    private void countSuccess(Job job) {
        if (job.done) {
            counters.add(Metric.JOBS_DUPLICATED);
            return;
        }
        job.done = true;
        unfinished--;
        counters.add(Metric.JOBS_DONE);
        if (age(job) > due) {
            counters.add(Metric.JOBS_LATE);
        }
    }

    private void discard(Job job, Metric reason) {
        counters.add(reason);
        context.observer.jobDiscarded(job.key, reason, context.now());
        job.removed = true;
        forgetIfOver(job);
    }

    /** A job that has left the queue can still be done, by a delivery that is under way. */
    private void forgetIfOver(Job job) {
        if (!job.removed || job.deliveriesUnderWay > 0) {
            return;
        }
        if (!job.done) {
            unfinished--;
            counters.add(Metric.JOBS_NEVER_DONE);
        }
        context.removeInFlight();
        if (job.operation.isWrite()) {
            job.operation.writeRecord().release();
        }
    }

    private long age(Job job) {
        return context.now() - job.addedAt;
    }
}
