package retrystorm.verdict;

import java.util.Map;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * One second of a run, summed over its clients and services.
 *
 * @param wanted operations started, or for closed loops those that a healthy system would have seen
 * @param unserved operations that failed or were degraded
 * @param backlog unfinished operations and queued requests
 * @param swamped whether some service got more than it could carry, with retries a fair part of it
 */
record Second(
        double started,
        double wanted,
        double succeeded,
        double unserved,
        double unfinished,
        double backlog,
        double arrived,
        double retries,
        boolean swamped) {
    static final Second NONE = new Second(0, 0, 0, 0, 0, 0, 0, 0, false);

    private static final double FAIR_PART = 0.2;

    static Second of(Reading reading, Scenario scenario, Outlook outlook) {
        double wanted = outlook.closedDemand();
        boolean swamped = false;
        for (Map.Entry<Owner, Settings> entry : scenario.settings().entrySet()) {
            Owner owner = entry.getKey();
            if (owner.scope() == Scope.CLIENTS && !ClientParameters.closedLoop(entry.getValue())) {
                wanted += reading.get(owner, Metric.STARTED);
            } else if (owner.scope() == Scope.SERVICES) {
                double load = reading.get(owner, Metric.ARRIVED);
                swamped |= load > reading.get(owner, Metric.CAPACITY)
                        && reading.get(owner, Metric.ARRIVED_RETRIES) > FAIR_PART * load;
            }
        }
        double unfinished = reading.sum(Metric.UNFINISHED);
        return new Second(
                reading.sum(Metric.STARTED),
                wanted,
                reading.sum(Metric.SUCCEEDED),
                reading.sum(Metric.FAILED) + reading.sum(Metric.DEGRADED),
                unfinished,
                unfinished + reading.sum(Metric.QUEUED),
                reading.sum(Metric.ARRIVED),
                reading.sum(Metric.ARRIVED_RETRIES),
                swamped);
    }

    double ended() {
        return succeeded + unserved;
    }
}
