package retrystorm.guard;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.engine.SlidingWindowCounter;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.policy.Failure;

/**
 * The adaptive throttle from chapter 21 of Google's SRE book. A client refuses an attempt with probability (requests - ratio ×
 * accepts) / (requests + 1). Refused attempts count as requests, so a service that accepts C a second is sent ratio × C.
 */
public final class ThrottleGuard implements CallGuard {
    public static final List<Parameter<?>> PARAMETERS = new ArrayList<>();

    private static final String OFF = "No effect: adaptive throttling is off.";
    private static final int MEMORY_PER_CLIENT = 10;

    public static final Parameter<Boolean> ENABLED = Parameter.declare(
                    Scope.CALLS, "throttle.enabled", Choice.FLAG, "false")
            .shown(
                    Topic.DEFENCES,
                    "Adaptive throttling",
                    "When the service accepts few of its attempts, the caller refuses some of its own calls without sending them.")
            .in(PARAMETERS);
    private static final Parameter<Double> RATIO = Parameter.declare(
                    Scope.CALLS, "throttle.ratio", Quantity.number(1, 1000), "2")
            .shown(
                    Topic.DEFENCES,
                    "Throttle ratio",
                    "The caller sends about this many attempts for each one that is accepted.")
            .counts("attempt")
            .sliderScale(SliderScale.linear(1, 4, 0.1))
            .needs(site -> site.get(ENABLED), OFF)
            .in(PARAMETERS);
    private static final Parameter<Double> WINDOW = Parameter.declare(
                    Scope.CALLS, "throttle.window", Quantity.POSITIVE_DURATION, "2m")
            .shown(Topic.DEFENCES, "Throttle window", "The throttle counts the attempts of this recent period.")
            .sliderScale(SliderScale.logarithmic(1, 300))
            .needs(site -> site.get(ENABLED), OFF)
            .in(PARAMETERS);

    private record Counts(SlidingWindowCounter requests, SlidingWindowCounter accepts) {
        int size() {
            return requests.size() + accepts.size();
        }
    }

    private final CallSiteView site;
    private final @Nullable Counts[] byClient;
    private double ratio;
    private long window;

    public ThrottleGuard(CallSiteView site) {
        this.site = site;
        byClient = new Counts[site.clients()];
    }

    @Override
    public void configure(Settings settings) {
        ratio = settings.get(RATIO);
        window = settings.nanos(WINDOW);
    }

    @Override
    public @Nullable Permit admitAttempt(int client, long key) {
        Counts counts = counts(client);
        int sizeBefore = counts.size();
        int requests = counts.requests.expireAndCount(site.now() - window);
        double refusalProbability =
                (requests - ratio * counts.accepts.expireAndCount(site.now() - window)) / (requests + 1);
        counts.requests.add(site.now());
        site.trackMemory(counts.size() - sizeBefore);
        return KeyedRandom.uniform(key, RandomPurpose.THROTTLE) < refusalProbability ? null : Permit.NONE;
    }

    @Override
    public void attemptSucceeded(int client, Permit permit) {
        countAccepted(client);
    }

    @Override
    public void attemptFailed(int client, Failure failure, boolean retryable) {
        if (failure == Failure.INVALID) {
            countAccepted(client);
        }
    }

    private void countAccepted(int client) {
        counts(client).accepts.add(site.now());
        site.trackMemory(1);
    }

    private Counts counts(int client) {
        Counts counts = byClient[client];
        if (counts == null) {
            site.trackMemory(MEMORY_PER_CLIENT);
            counts = new Counts(new SlidingWindowCounter(), new SlidingWindowCounter());
            byClient[client] = counts;
        }
        return counts;
    }
}
