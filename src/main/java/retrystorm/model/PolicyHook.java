package retrystorm.model;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.engine.Time;
import retrystorm.policy.AdmissionPolicy;
import retrystorm.policy.ClientPolicy;
import retrystorm.policy.CustomPolicy;
import retrystorm.policy.Failure;
import retrystorm.policy.PolicyEvent;
import retrystorm.policy.PolicyEvent.Outcome;
import retrystorm.policy.PolicyException;
import retrystorm.scenario.Limits;

/** Asks a user's own policy for the decisions of one call site or service. */
final class PolicyHook {
    static final long NO_RETRY = -1;

    /** A question takes as long as many of the engine's steps, and a slice of a run must stay short. */
    private static final int STEPS = 20;

    private final SimulationContext context;
    private final CustomPolicy policy;
    private final String path;
    private final Map<Integer, ClientPolicy> clients = new HashMap<>();
    private final Map<Integer, AdmissionPolicy> replicas = new HashMap<>();
    private long calls;

    PolicyHook(SimulationContext context, CustomPolicy policy, String path) {
        this.context = context;
        this.policy = policy;
        this.path = path;
    }

    /** The questions about one call, which has at most one attempt in flight. */
    final class Questions {
        private final Call call;
        private final ClientPolicy client;
        private final long number = ++calls;
        private int attempt;
        private long sentAt;

        private Questions(Call call) {
            this.call = call;
            client = clients.computeIfAbsent(
                    call.client(), unused -> context.session(policy).newClient());
        }

        boolean maySend(long attemptKey) {
            sentAt = context.now();
            double random = KeyedRandom.uniform(attemptKey, RandomPurpose.THROTTLE);
            PolicyEvent.Send event = new PolicyEvent.Send(path, now(), random, call.client(), number, ++attempt);
            boolean send = client.send(event);
            answered(call, event, send ? "{\"send\": true}" : "{\"send\": false}");
            return send;
        }

        /** Returns the wait before a retry, or {@link #NO_RETRY}. The draw is the one that built-in jitter would get. */
        long ended(Attempt ended, @Nullable Failure failure) {
            PolicyEvent.Result event = new PolicyEvent.Result(
                    path,
                    now(),
                    KeyedRandom.uniform(ended.request().key, RandomPurpose.JITTER),
                    call.client(),
                    number,
                    attempt,
                    Outcome.of(failure),
                    Time.seconds(context.now() - sentAt),
                    failure == Failure.REJECTED ? Time.seconds(ended.retryAfter) : 0);
            OptionalDouble answer = client.result(event);
            if (failure == null || answer.isEmpty()) {
                answered(call, event, "{}");
                return NO_RETRY;
            }
            double wait = answer.getAsDouble();
            if (!Limits.isPolicyWait(wait)) {
                throw new PolicyException("The policy asked to retry in " + wait + " seconds. " + Limits.POLICY_WAITS
                        + "\nIt was sent: " + event.json());
            }
            answered(call, event, "{\"retry_in\": " + wait + "}");
            return Time.ofSeconds(wait);
        }
    }

    Questions about(Call call) {
        return new Questions(call);
    }

    boolean admits(Replica replica, Request request) {
        Request oldest = replica.queue.next(false);
        PolicyEvent.Arrive event = new PolicyEvent.Arrive(
                path,
                now(),
                KeyedRandom.uniform(request.key + replica.service.idBit, RandomPurpose.POLICY_ARRIVE),
                replica.index,
                replica.queued(),
                replica.held() - replica.queued(),
                oldest == null ? 0 : Time.seconds(context.now() - oldest.arrivedAt),
                request.lowPriority,
                request.isRetry());
        boolean admit = policyOf(replica).arrive(event);
        answered(request.call, event, admit ? "{\"admit\": true}" : "{\"admit\": false}");
        return admit;
    }

    void finished(Replica replica, Request request, Answer answer) {
        PolicyEvent.Finish event = new PolicyEvent.Finish(
                path,
                now(),
                KeyedRandom.uniform(request.key + replica.service.idBit, RandomPurpose.POLICY_FINISH),
                replica.index,
                Outcome.of(answer.failure),
                Time.seconds(context.now() - request.arrivedAt));
        policyOf(replica).finish(event);
        answered(request.call, event, "{}");
    }

    private AdmissionPolicy policyOf(Replica replica) {
        return replicas.computeIfAbsent(
                replica.index, unused -> context.session(policy).newReplica());
    }

    private void answered(Call call, PolicyEvent event, String answer) {
        context.scheduler.charge(STEPS);
        context.observer.policyAnswered(call, event, answer);
    }

    private double now() {
        return Time.seconds(context.now());
    }
}
