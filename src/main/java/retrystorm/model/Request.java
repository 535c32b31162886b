package retrystorm.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.scenario.Owner;

/**
 * What an attempt sends: it travels over the network, through a service and back. It goes on after its caller has stopped
 * waiting, which is what sustains a storm. Its timer is the end of its present phase.
 */
public final class Request extends IntrusiveQueue.Member<Request> {
    static final byte NO_WORKER = -1;

    /** Each phase that ends at a set time says what happens then. */
    enum Phase {
        WAITING_FOR_POOL,
        TRAVELLING {
            @Override
            void end(Request request) {
                request.site.callee.arrive(request);
            }
        },
        AWAITING_RESEND {
            @Override
            void end(Request request) {
                request.site.counters.add(Metric.RETRANSMISSIONS);
                request.send();
            }
        },
        /** The network has lost it or its reply, and will not resend it. */
        VANISHED,
        QUEUED {
            @Override
            void end(Request request) {
                request.replica().rejectFromQueue(request);
            }
        },
        WORKING {
            @Override
            void end(Request request) {
                request.replica().workTimeElapsed(request);
            }
        },
        /** Its work would have ended, but the replica has stalled. */
        STALLED,
        /** It waits for calls of its own. */
        CALLING,
        /** Its reply is on the way back. */
        RETURNING {
            @Override
            void end(Request request) {
                request.finish();
                if (request.attempt != null) {
                    request.call.answered(request.attempt, requireNonNull(request.answer));
                }
            }
        };

        void end(Request request) {
            throw new IllegalStateException("No timer is set while " + this);
        }
    }

    // No field is final: on ARM, JDK 17 ends the constructor of a class that has one with a slow memory fence.
    Call call;
    long key;

    // These three are copied from the call, to save a storm from loading it for each abandoned request.
    CallSite site;
    boolean write;
    boolean lowPriority;

    Phase phase = Phase.WAITING_FOR_POOL;
    long arrivedAt;

    @Nullable
    Replica replica;

    /** How many requests its replica held once it had arrived. It is capped, but above any adaptive limit. */
    short heldOnArrival;

    /** Orders it among the queued requests of the other priority. It may overflow, so only differences count. */
    int queueOrder;

    /** Its worker's place on the stage, or {@link #NO_WORKER}. */
    byte seat = NO_WORKER;

    /** How long its own work takes, in nanoseconds. Only the stage reads it, so it need not be exact. */
    float workDuration;

    /** The service's count of successes when its work began, for detecting conflicts. */
    int successesAtStart;

    /** The position, among its service's call sites, of the call that it is making. */
    byte callPosition;

    /** Null if opening a connection cost nothing when it was sent. */
    Connections.@Nullable State connection;

    boolean degraded;

    /** Whether its replica went down or restarted while working on it. */
    boolean lost;

    private boolean retry;
    private boolean hedge;

    /** Null once the attempt is over, so that a queue of abandoned requests does not keep their attempts in memory. */
    private @Nullable Attempt attempt;

    private @Nullable Service overflowedTo;
    private @Nullable Answer answer;
    private byte resends;

    Request(Attempt attempt, long key) {
        this.attempt = attempt;
        call = attempt.call;
        site = call.site;
        write = call.write;
        lowPriority = call.lowPriority;
        retry = !attempt.first || (call.parent == null ? call.operation.isRedelivery() : call.parent.retry);
        hedge = attempt.older != null;
        begin(key);
    }

    /** Whether it has come back without any replica admitting it. Nothing refers to it then, so a retry can reuse it. */
    boolean isReusable() {
        return phase == Phase.RETURNING && !isSet() && replica == null;
    }

    /** A storm is mostly rejections, and runs much faster if their retries allocate nothing. */
    void reuse(Attempt again, long newKey) {
        attempt = again;
        retry = true;
        phase = Phase.WAITING_FOR_POOL;
        connection = null;
        overflowedTo = null;
        answer = null;
        resends = 0;
        begin(newKey);
    }

    private void begin(long newKey) {
        key = newKey;
        site.context.addInFlight();
        if (write) {
            call.operation.writeRecord().hold();
        }
    }

    public Call call() {
        return call;
    }

    public long key() {
        return key;
    }

    public Owner service() {
        return (overflowedTo == null ? site.callee : overflowedTo).owner();
    }

    /** Whether this attempt, or any above it, is a retry or part of a redelivery. */
    public boolean isRetry() {
        return retry;
    }

    /** Whether it was sent while an earlier attempt of its call was still in flight. */
    public boolean isHedge() {
        return hedge;
    }

    /** Null until the service has answered. */
    public @Nullable Answer answer() {
        return answer;
    }

    /** Whether nobody is waiting for its answer any more, because its attempt or one further up the chain is over. */
    public boolean isAbandoned() {
        return !isAwaitedAfter(-1);
    }

    /** Whether somebody is waiting for its answer, and will not have timed out by this time. */
    boolean isAwaitedAfter(long time) {
        for (Request request = this; request != null; request = request.call.parent) {
            if (request.attempt == null || request.attempt.timesOutBy(time)) {
                return false;
            }
            if (request.call.isSharedAfter(time)) {
                return true;
            }
        }
        return true;
    }

    /** The nanoseconds of work that opening its connection adds, before any slowdown. It is 0 once it has been answered. */
    public long setup() {
        return connection == Connections.State.NEW ? site.rules.connectionSetup : 0;
    }

    /** About how many nanoseconds of its work go on its handshake, for pictures. Its work must have started. */
    public long handshakeTime() {
        if (setup() == 0) {
            return 0;
        }
        ServiceRules rules = replica().rules;
        double own = rules.time * rules.variation.draw(KeyedRandom.derive(key, RandomPurpose.WORK));
        return (long) (workDuration * (setup() / (setup() + own)));
    }

    void overflowTo(Service other) {
        overflowedTo = other;
        other.arrive(this);
    }

    /** Must not be called before a replica has admitted it. */
    Replica replica() {
        return requireNonNull(replica);
    }

    boolean holdsWorker() {
        return seat != NO_WORKER;
    }

    boolean makesNoMoreAttempts() {
        return lost || (replica().service.rules.cancel && isAbandoned());
    }

    /** Its attempt is over, so nobody waits for it. It carries on, unless it is still waiting to be sent or has been lost. */
    void abandon() {
        attempt = null;
        if (site.context.anyStranded && call.isOnlyCallOfItsOperation()) {
            // Its service may have gone down while a call further on was hanging.
            call.operation.setStranded(false);
        }
        if (phase == Phase.WAITING_FOR_POOL || phase == Phase.VANISHED || phase == Phase.AWAITING_RESEND) {
            site.context.scheduler.cancel(this);
            finish();
        }
    }

    /** Passes on the wait that a rejection asks for. */
    void askToWait(long retryAfter) {
        if (attempt != null) {
            attempt.retryAfter = retryAfter;
        }
    }

    void reply(Answer given) {
        answer = given;
        resends = 0;
        send();
    }

    /** Sends the request or, once there is an answer, the reply. */
    void send() {
        CallRules rules = site.rules;
        SimulationContext context = site.context;
        if (site.connections != null && phase == Phase.WAITING_FOR_POOL) {
            connection = site.connections.take(call.client());
        }
        boolean vanishes = answer == null
                ? rules.loss > 0 && KeyedRandom.chance(rules.loss, KeyedRandom.derive(key, RandomPurpose.LOSS), resends)
                : rules.replyLoss > 0
                        && KeyedRandom.chance(
                                rules.replyLoss, KeyedRandom.derive(key, RandomPurpose.REPLY_LOSS), resends);
        context.observer.sent(this, vanishes, context.now());
        if (attempt == null) {
            // A late reply is ignored, so it need not travel.
            finish();
        } else if (!vanishes) {
            phase = answer == null ? Phase.TRAVELLING : Phase.RETURNING;
            context.scheduler.afterShared(rules.delay, this);
        } else if (rules.retransmit < Time.NEVER) {
            phase = Phase.AWAITING_RESEND;
            context.scheduler.after(Time.ofNanos(Math.scalb((double) rules.retransmit, resends++)), this);
        } else {
            phase = Phase.VANISHED;
            if (isAwaitedAfter(Time.NEVER - 1)) {
                context.anyStranded = true;
                call.operation.setStranded(true);
            }
        }
    }

    /** With a chain of tests here, the JIT compiler would try to inline the whole model into one method, and give up halfway. */
    @Override
    protected void fire() {
        phase.end(this);
    }

    private void finish() {

        site.context.removeInFlight();
        if (write) {
            call.operation.writeRecord().release();
        }
    }
}
