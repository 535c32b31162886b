package retrystorm.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.DistributionSummary;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Diagnosis;
import retrystorm.verdict.Explanation;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Verdict;

/**
 * The results of a run so far.
 *
 * @param at when it was taken, in nanoseconds
 * @param hitSizeLimit whether the run was stopped early, at the simulator's size limit
 * @param totals counts since the start, or since {@link Run#resetStatistics}
 * @param neverStarted operations that closed-loop clients never started in that time, because they were kept waiting
 * @param explanation empty until experiments have been made
 */
public record Summary(
        Scenario scenario,
        long at,
        boolean hitSizeLimit,
        Diagnosis diagnosis,
        Judgement judgement,
        Reading totals,
        double neverStarted,
        Map<Owner, Map<Distribution, DistributionSummary>> distributions,
        Optional<DistributionSummary> latency,
        Peak peak,
        Optional<Explanation> explanation) {

    /**
     * The second of highest load at any service, compared with the capacity for its own work.
     *
     * @param maxUtilization the highest ratio of load to capacity in any second, where capacity allows for blocking calls
     */
    public record Peak(double load, double capacity, double maxUtilization) {
        static final Peak NONE = new Peak(0, Double.POSITIVE_INFINITY, 0);

        double ratio() {
            return load / capacity;
        }

        Peak orHigher(Peak other) {
            Peak higher = other.ratio() > ratio() || (ratio() == 0 && other.load > load) ? other : this;
            return new Peak(
                    higher.load,
                    higher.capacity,
                    other.maxUtilization > maxUtilization ? other.maxUtilization : maxUtilization);
        }
    }

    public Verdict verdict() {
        return judgement.verdict();
    }

    Summary with(Judgement newJudgement, Optional<Explanation> newExplanation) {
        return new Summary(
                scenario,
                at,
                hitSizeLimit,
                diagnosis,
                newJudgement,
                totals,
                neverStarted,
                distributions,
                latency,
                peak,
                newExplanation);
    }

    /** The loops that experiments have shown to keep the outage going, the main one first. */
    public List<ActiveLoop> loops() {
        return explanation.map(Explanation::loops).orElse(List.of());
    }

    /** The service that the main loop overloads or, if none is active, that the most recent one did. */
    public Optional<Owner> loopService() {
        return loops().stream()
                .findFirst()
                .or(() -> explanation.flatMap(Explanation::endedLoop).map(Explanation.EndedLoop::loop))
                .map(ActiveLoop::service);
    }

    public Optional<DistributionSummary> distribution(Owner owner, Distribution distribution) {
        return Optional.ofNullable(distributions.get(owner)).map(own -> own.get(distribution));
    }

    /** The share of its workers' time that a service was busy; empty for unlimited workers. */
    public OptionalDouble utilization(Owner service) {
        double staffed = totals.get(service, Metric.STAFFED);
        boolean unlimited =
                scenario.settings(service).get(ServiceParameters.WORKERS).isInfinite();
        return staffed == 0 || unlimited
                ? OptionalDouble.empty()
                : OptionalDouble.of(totals.get(service, Metric.BUSY) / staffed);
    }

    /** Operations that users wanted done, apart from those that a healthy system still has in progress. */
    public double wanted() {
        double ended = totals.sum(Metric.SUCCEEDED) + totals.sum(Metric.DEGRADED) + totals.sum(Metric.FAILED);
        return ended + leftWaiting() + neverStarted;
    }

    public double leftWaiting() {
        boolean usersAreWell = verdict().isHealthy() || (judgement.group().isQueue() && diagnosis.clientsAreCalm());
        return totals.sum(usersAreWell ? Metric.STRANDED : Metric.UNFINISHED);
    }
}
