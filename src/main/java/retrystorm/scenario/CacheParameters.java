package retrystorm.scenario;

import static retrystorm.scenario.CallParameters.declare;

import java.util.ArrayList;
import java.util.List;
import retrystorm.param.Choice;
import retrystorm.param.Harm;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Scaling;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Topic;
import retrystorm.param.Words;

/** The parameters of the cache that can stand before a call. */
public final class CacheParameters {
    static final List<Parameter<?>> ALL = new ArrayList<>();

    private static final String NO_CACHE = "No effect: there is no cache.";

    public static final Parameter<Double> KEYS = declare("cache.keys", Quantity.count(0, Limits.KEYS), "0")
            .shown(
                    Topic.CACHE,
                    "Keys in the cache",
                    "Above 0, a cache is checked before this call. A hit needs no call. Only the answer of a successful call is stored.")
            .counts("key")
            .sliderScale(SliderScale.logarithmic(1, 100_000))
            .scales(Scaling.WITH_SIZE)
            .in(ALL);
    public static final Parameter<Double> SKEW = declare("cache.skew", Quantity.number(0, 10), "0")
            .shown(
                    Topic.CACHE,
                    "Skew of the keys",
                    "At 0, all keys are equally popular. At 1, the second key is requested half as often as the first, the third a third as often, and so on.")
            .sliderScale(SliderScale.linear(0, 2, 0.1))
            .needs(CacheParameters::isCached, NO_CACHE)
            .in(ALL);
    public static final Parameter<Double> TTL = declare("cache.ttl", Quantity.POSITIVE_DURATION, "60s")
            .shown(Topic.CACHE, "Time to live", "How long a stored answer is kept.")
            .sliderScale(SliderScale.logarithmic(1, 600))
            .needs(CacheParameters::isCached, NO_CACHE)
            .in(ALL);
    public static final Parameter<Boolean> COALESCE = declare("cache.coalesce", Choice.FLAG, "false")
            .shown(
                    Topic.CACHE,
                    "Request coalescing",
                    "If a key is already being fetched, other misses for that key wait for the same answer and make no call.")
            .needs(CacheParameters::isCached, NO_CACHE)
            .in(ALL);
    public static final Parameter<Double> STALE = declare("cache.stale", Quantity.DURATION, "0")
            .shown(
                    Topic.CACHE,
                    "Stale-while-revalidate",
                    "For this long after a key expires, the cache still returns the old answer, while one call refreshes it in the background.")
            .sliderScale(SliderScale.logarithmic(1, 600))
            .needs(CacheParameters::isCached, NO_CACHE)
            .in(ALL);
    public static final Parameter<Boolean> WARM = declare("cache.warm", Choice.FLAG, "false")
            .shown(
                    Topic.CACHE,
                    "Cache warming",
                    "A background job stores every missing key, and each later miss at once, at no cost to the service. It cannot store keys while they are lost.")
            .needs(CacheParameters::isCached, NO_CACHE)
            .in(ALL);
    public static final Parameter<Double> LOST = declare("cache.lost", Quantity.SHARE, "0%")
            .shown(
                    Topic.CACHE,
                    "Keys lost",
                    "This share of the keys is removed, and cannot be stored while the fault lasts. 100% for one second empties the cache.")
            .sliderScale(SliderScale.PERCENT)
            .needs(CacheParameters::isCached, NO_CACHE)
            .fault(
                    share -> share > 0,
                    share -> new Harm(
                            Harm.Effect.EXPOSES,
                            "LOST " + Words.percent(share),
                            "Cache lost.",
                            "the cache in front of {} has lost " + Words.percent(share) + " of its keys"))
            .in(ALL);

    private CacheParameters() {}

    public static boolean isCached(Settings site) {
        return !site.isDefault(KEYS);
    }
}
