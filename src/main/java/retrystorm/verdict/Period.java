package retrystorm.verdict;

import java.util.List;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.scenario.Owner;

/**
 * What became of one client group's operations, or of one queue's jobs, over some seconds.
 *
 * @param wanted operations started or, for a closed loop, those that prompt answers would have led to
 * @param unserved operations that failed or were degraded, or jobs that were done late or never
 * @param arrived attempts from any caller at the services that the group uses; likewise {@code retries}
 * @param retryOverloads the seconds in which one of those services was over capacity with a high share of retries
 */
record Period(
        int seconds,
        double started,
        double wanted,
        double succeeded,
        double unserved,
        double arrived,
        double retries,
        int retryOverloads,
        Backlog before,
        Backlog after) {

    /** Retries above this share of a service's load count as a symptom. */
    static final double HIGH_RETRY_SHARE = 0.2;

    /** A share that is measured from fewer operations than this is unreliable. */
    static final double MIN_SAMPLE = 15;

    /** Unfinished operations. Those that are waiting may still finish, and those that are stranded never will. */
    record Backlog(double waiting, double stranded) {
        static final Backlog NONE = new Backlog(0, 0);
    }

    static Period empty(Backlog backlog) {
        return new Period(0, 0, 0, 0, 0, 0, 0, 0, backlog, backlog);
    }

    static Period ofSecond(Reading second, Baseline baseline, Backlog before) {
        double arrived = 0;
        double retries = 0;
        boolean retryOverloads = false;
        for (Owner service : baseline.services()) {
            double load = second.get(service, Metric.ARRIVED);
            arrived += load;
            retries += second.get(service, Metric.ARRIVED_RETRIES);
            retryOverloads |= load > second.get(service, Metric.CAPACITY)
                    && second.get(service, Metric.ARRIVED_RETRIES) > HIGH_RETRY_SHARE * load;
        }
        Owner group = baseline.group();
        double started = second.get(group, group.isQueue() ? Metric.JOBS_ADDED : Metric.STARTED);
        double unfinished = second.get(group, group.isQueue() ? Metric.JOBS_UNFINISHED : Metric.UNFINISHED);
        double stranded = group.isQueue() ? 0 : second.get(group, Metric.STRANDED);
        return new Period(
                1,
                started,
                baseline.clients() > 0 ? baseline.demand() : started,
                second.served(group),
                second.unserved(group),
                arrived,
                retries,
                retryOverloads ? 1 : 0,
                before,
                new Backlog(unfinished - stranded, stranded));
    }

    /** Merges the last {@code count} of some consecutive periods. */
    static Period last(int count, List<Period> periods) {
        if (count <= 0 || periods.isEmpty()) {
            return empty(periods.isEmpty() ? Backlog.NONE : periods.get(periods.size() - 1).after);
        }
        Period sum = periods.get(Math.max(0, periods.size() - count));
        for (int i = Math.max(0, periods.size() - count) + 1; i < periods.size(); i++) {
            sum = sum.then(periods.get(i));
        }
        return sum;
    }

    Period then(Period next) {
        return new Period(
                seconds + next.seconds,
                started + next.started,
                wanted + next.wanted,
                succeeded + next.succeeded,
                unserved + next.unserved,
                arrived + next.arrived,
                retries + next.retries,
                retryOverloads + next.retryOverloads,
                before,
                next.after);
    }

    double ended() {
        return succeeded + unserved;
    }

    /**
     * The share of operations that were lost: they failed, were degraded, or joined a backlog beyond the usual one. A
     * closed loop also loses those that it never starts because its clients hang, or spend most of their time waiting.
     */
    double lost(Baseline baseline) {
        double backlogGrowth = Math.max(0, after.stranded - before.stranded)
                + Math.max(0, after.waiting - Math.max(baseline.backlog(), before.waiting));
        double lost = unserved + backlogGrowth == 0 ? 0 : (unserved + backlogGrowth) / (ended() + backlogGrowth);
        if (baseline.clients() == 0) {
            return lost;
        }
        double shortfall = wanted < MIN_SAMPLE ? 0 : 1 - succeeded / wanted;
        return Math.max(Math.max(lost, after.stranded / baseline.clients()), shortfall > 0.5 ? shortfall : 0);
    }

    /**
     * Whether its losses are below the limit by three standard errors. The margin is wide because failures are
     * correlated.
     */
    boolean isSurelyServed(Baseline baseline) {
        double lost = lost(baseline);
        return (ended() > 0 || after.waiting == 0)
                && lost + 3 * Math.sqrt(lost / Math.max(1, ended())) <= GroupStatus.MAX_LOST;
    }
}
