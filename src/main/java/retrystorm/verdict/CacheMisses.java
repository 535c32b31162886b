package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.FastMath;
import retrystorm.param.Settings;
import retrystorm.scenario.CacheParameters;

/**
 * The shares of a warm cache's look-ups that lead to a call, and that wait for one. They differ where stale answers are
 * served.
 */
record CacheMisses(double calls, double waits) {
    static final CacheMisses ALL = new CacheMisses(1, 1);

    /** Keys whose ranks are within this factor are taken to be equally popular. */
    private static final double BAND = 1.1;

    /**
     * A key that is asked for r times a second misses once, is fetched, and is then kept for the ttl, in a cycle. Unless misses
     * share one fetch, the r × fetch that come meanwhile make calls too.
     *
     * @param lookUps the look-ups per second
     * @param fetch how long a call takes, in seconds
     */
    static CacheMisses of(Settings site, double lookUps, double fetch) {
        int keys = site.count(CacheParameters.KEYS);
        double skew = site.get(CacheParameters.SKEW);
        boolean oneFetch = site.get(CacheParameters.COALESCE) || site.get(CacheParameters.WARM);
        List<double[]> bands = new ArrayList<>();
        double total = 0;
        for (int first = 1; first <= keys; ) {
            int last = (int) Math.min(keys, Math.max(first, first * BAND));
            double each = FastMath.pow((first + last) / 2.0, -skew);
            bands.add(new double[] {last - first + 1, each});
            total += (last - first + 1) * each;
            first = last + 1;
        }
        double calls = 0;
        double waits = 0;
        for (double[] band : bands) {
            double rate = lookUps * band[1] / total;
            double cycles = band[0] * band[1] / total / (1 + rate * fetch + rate * site.get(CacheParameters.TTL));
            double tooStale = FastMath.exp(-rate * site.get(CacheParameters.STALE));
            double callsEach = oneFetch ? 1 : 1 + rate * fetch;
            calls += cycles * (1 + tooStale * (callsEach - 1));
            waits += cycles * tooStale * callsEach;
        }
        return new CacheMisses(calls, waits);
    }

    /** Adjusts for only this share of the look-ups being able to hit. The rest are writes or ask for lost keys. */
    CacheMisses among(double share) {
        return new CacheMisses(1 - share * (1 - calls), 1 - share * (1 - waits));
    }
}
