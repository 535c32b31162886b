package retrystorm.model;

import org.jspecify.annotations.Nullable;
import retrystorm.metrics.Metric;
import retrystorm.policy.Failure;
import retrystorm.policy.PolicyEvent;

/**
 * Watches single operations and requests, for the stage and the waterfall. It must change nothing. It is a class, not an
 * interface, so that the JIT compiler can drop the calls that no observer in use overrides.
 */
public class Observer {
    public static final Observer NONE = new Observer();

    public void operationStarted(Operation operation) {}

    public void operationEnded(Operation operation, Answer answer, long now) {}

    public void attemptStarted(Request request, long now) {}

    /** A request, or later its reply, sets out over the network. */
    public void sent(Request request, boolean vanishes, long now) {}

    public void arrived(Request request, long now) {}

    /** A balancer has chosen among several replicas, counted from 0. */
    public void routed(Request request, int replica, long now) {}

    public void forwarded(Request request, long now) {}

    public void workStarted(Request request, long now) {}

    /** It found no token, and is about to be rejected. */
    public void rateLimited(Request request) {}

    public void batched(Request request, int size) {}

    /** Its work takes this many times as long, because its replica holds so much. */
    public void thrashed(Request request, double slowdown) {}

    public void workEnded(Request request, long now) {}

    /** The service is done with it, for the reason that the metric counts. */
    public void left(Request request, Metric how, long now) {}

    public void attemptEnded(Request request, @Nullable Failure failure, long now) {}

    /** Another attempt has decided its call, so this one counts as nothing. */
    public void attemptDropped(Request request, long now) {}

    public void lookedUp(CacheQuery query, CacheResult result, long now) {}

    /** The fetch that a {@link CacheResult#SHARED} query waited for is over. */
    public void shared(CacheQuery query, Answer answer, long now) {}

    public void waits(Call call, long delay, long now) {}

    /** A user's own policy has answered an event about this call, or about a request that it sent. */
    public void policyAnswered(Call call, PolicyEvent event, String answer) {}

    public void gaveUp(Call call, Metric reason, long now) {}

    public void deliveryStarted(Delivery delivery, long now) {}

    public void deliveryEnded(Delivery delivery, Answer answer, long now) {}

    /** The job that the request with this key added has expired, or is a dead letter. */
    public void jobDiscarded(long addedBy, Metric reason, long now) {}
}
