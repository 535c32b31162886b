package retrystorm.run;

import retrystorm.param.Settings;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.ParallelParameters;

/**
 * What is true of a call site at one moment.
 *
 * @param keysLost the share of its cache's keys that a fault has taken
 * @param hedges whether its settings leave the time and the attempts for a hedge
 * @param backsOff whether its retries wait before they are sent
 */
public record CallFacts(
        boolean hasCache,
        double keysLost,
        int fanOut,
        boolean startsWithPrevious,
        boolean isFailover,
        boolean hasHandshakes,
        boolean hedges,
        boolean hasPool,
        boolean backsOff,
        boolean hasBreaker,
        boolean hasFallback) {

    public static CallFacts of(Settings site) {
        return new CallFacts(
                CacheParameters.isCached(site),
                site.get(CacheParameters.LOST),
                site.count(ParallelParameters.FAN_OUT),
                site.get(ParallelParameters.PARALLEL),
                site.get(ConnectionParameters.FAILOVER),
                ConnectionParameters.areCostly(site),
                !site.isDefault(ParallelParameters.HEDGE_AFTER)
                        && ParallelParameters.HEDGE_AFTER.whyNoEffect(site).isEmpty(),
                !site.isDefault(CallParameters.POOL),
                CallParameters.BASE.whyNoEffect(site).isEmpty(),
                site.get(BreakerParameters.ENABLED),
                !site.isDefault(CallParameters.FALLBACK));
    }
}
