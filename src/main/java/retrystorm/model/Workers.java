package retrystorm.model;

import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.engine.SlidingWindowCounter;
import retrystorm.engine.Time;

/** How many of a replica's workers are busy, and how fast they go. */
final class Workers {
    private static final double MAX_SHARE_REJECTING = 0.95;
    /** More rejections than this in a second would slow a service no further at any likely cost. */
    private static final int MAX_REJECTIONS_KEPT = 1 << 20;

    private final SlidingWindowCounter rejections = new SlidingWindowCounter();
    private final WorkerTime workerTime;
    private ServiceRules rules;
    private int busy;
    /** A bit for each of the first 64 workers, set while it is busy, so that a request keeps its place on the stage. */
    private long seatsTaken;

    private boolean staffed = true;
    private boolean inRotation;

    Workers(ServiceRules rules, long now) {
        this.rules = rules;
        workerTime = new WorkerTime(now);
    }

    int busy() {
        return busy;
    }

    boolean anyFree() {
        return busy < rules.workers;
    }

    boolean isInRotation() {
        return inRotation;
    }

    void configure(ServiceRules changed, long now) {
        record(now);
        rules = changed;
        setInRotation(inRotation, now);
    }

    /** A replica that is starting or retiring has no workers but those that are still busy. */
    void setStaffed(boolean changed, long now) {
        record(now);
        staffed = changed;
    }

    void setInRotation(boolean changed, long now) {
        inRotation = changed;
        workerTime.setCapacityShare(inRotation ? rules.capacityLeft : 0, now);
    }

    /**
     * Gives the request a worker, and returns how long its own work will take.
     *
     * @param extra the nanoseconds of work that the rest of its batch adds
     * @param held how many requests the replica holds
     */
    long take(Request request, double extra, int held, long now) {
        record(now);
        busy++;
        request.seat = (byte) Long.numberOfTrailingZeros(~seatsTaken);
        seatsTaken |= seatsTaken + 1;
        double work = rules.time * rules.variation.draw(KeyedRandom.derive(request.key, RandomPurpose.WORK))
                + (double) rules.contention * busy
                + extra;

        Handshakes handshakes = request.replica().service.handshakes;
        if (handshakes != null) {
            work += (double) handshakes.start(request);
        }
        work *= rules.thrashing.slowdown(held);
        return Time.ofNanos(
                rules.rejectCost == 0 ? work * rules.slowdown : work * rules.slowdown / (1 - timeRejecting(now)));
    }

    void release(Request request, long now) {
        if (request.holdsWorker()) {
            record(now);
            busy--;
            seatsTaken &= request.seat < Long.SIZE ? ~(1L << request.seat) : -1L;
            request.seat = Request.NO_WORKER;
        }
    }

    void rejected(long now) {
        // Old rejections expire in bulk, at the next count.
        if (rejections.size() < MAX_REJECTIONS_KEPT
                || rejections.expireAndCount(now - Time.SECOND) < MAX_REJECTIONS_KEPT) {
            rejections.add(now);
        }
    }

    void startSecond(long now) {
        workerTime.startSecond(now);
    }

    WorkerTime.Spent spent(long now) {
        return workerTime.spent(busy, atWork(), now);
    }

    /** Its capacity, as reduced by faults and by the cost of rejections. */
    double capacityNow(long now) {
        double share = workerTime.meanCapacityShare(now) * (1 - timeRejecting(now));
        return share == 0 ? 0 : rules.capacity * share;
    }

    double timeRejecting(long now) {
        return Math.min(MAX_SHARE_REJECTING, rejections.expireAndCount(now - Time.SECOND) * rules.rejectCost);
    }

    /** Workers that were taken away still count until they finish, and unlimited ones count only while busy. */
    private int atWork() {
        return rules.workers == Integer.MAX_VALUE || !staffed ? busy : Math.max(rules.workers, busy);
    }

    private void record(long now) {
        workerTime.record(busy, atWork(), now);
    }
}
