package retrystorm.guard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import retrystorm.engine.Time;
import retrystorm.param.Choice;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.Unit;

/** A token bucket in front of a service's balancer, or one for each of its callers. Every arrival needs a whole token. */
public final class RateLimit {
    private static final List<Parameter<?>> ALL = new ArrayList<>();
    private static final String NO_LIMIT = "No effect: there is no rate limit.";

    public static final Parameter<Double> RATE = Parameter.declare(
                    Scope.SERVICES, "rate-limit.rate", new Quantity(Unit.RATE, 0, 1e7, "unlimited"), "unlimited")
            .shown(
                    Topic.RATE_LIMIT,
                    "Rate limit",
                    "A token bucket in front of all the replicas gains tokens at this rate. Each request takes one token, or is rejected at no cost if there is none.")
            .sliderScale(SliderScale.logarithmic(1, 5000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);

    public static final Parameter<Double> BURST = Parameter.declare(
                    Scope.SERVICES, "rate-limit.burst", Quantity.count(1, 1e9), "10")
            .shown(Topic.RATE_LIMIT, "Burst allowed", "How many tokens the token bucket can hold. It starts full.")
            .counts("token")
            .sliderScale(SliderScale.logarithmic(1, 1000))
            .scales(Scaling.WITH_SIZE)
            .needs(settings -> !settings.isDefault(RATE), NO_LIMIT)
            .in(ALL);

    public static final Parameter<Boolean> PER_CALLER = Parameter.declare(
                    Scope.SERVICES, "rate-limit.per-caller", Choice.FLAG, "false")
            .shown(
                    Topic.RATE_LIMIT,
                    "A limit for each caller",
                    "Each link to this service has its own token bucket, with the whole rate and burst.")
            .needs(settings -> !settings.isDefault(RATE), NO_LIMIT)
            .in(ALL);

    public static final List<Parameter<?>> PARAMETERS = List.copyOf(ALL);

    /** Refills are summed in floating point, which must not leave a token just short of whole. */
    private static final double ROUNDING = 1e-9;

    private final Bucket shared = new Bucket();
    private final Map<CallSiteView, Bucket> byCaller = new HashMap<>();
    private double rate;
    private double burst;
    private boolean perCaller;

    /** Tokens that were earned under the old settings are kept, up to the new burst. */
    public void configure(Settings settings, long now) {
        shared.refill(now);
        byCaller.values().forEach(bucket -> bucket.refill(now));
        rate = settings.get(RATE);
        burst = settings.get(BURST);
        perCaller = settings.get(PER_CALLER);
    }

    public boolean takeToken(CallSiteView caller, long now) {
        Bucket bucket = perCaller ? byCaller.computeIfAbsent(caller, unused -> new Bucket()) : shared;
        double tokens = bucket.tokensAt(now);
        if (tokens < 1 - ROUNDING) {
            return false;
        }
        bucket.tokens = tokens - 1;
        bucket.countedAt = now;
        return true;
    }

    public boolean isPerCaller() {
        return perCaller;
    }

    /** The tokens in the bucket that this caller draws from. */
    public double tokens(CallSiteView caller, long now) {
        Bucket bucket = perCaller ? byCaller.get(caller) : shared;
        return bucket == null ? burst : Math.max(0, bucket.tokensAt(now));
    }

    private final class Bucket {
        /** Infinite until it is first used, so that it is then full whatever the burst has become. */
        private double tokens = Double.POSITIVE_INFINITY;

        private long countedAt;

        private double tokensAt(long now) {
            return Math.min(burst, tokens + rate * Time.seconds(now - countedAt));
        }

        private void refill(long now) {
            if (Double.isFinite(tokens)) {
                tokens = tokensAt(now);
                countedAt = now;
            }
        }
    }
}
