package retrystorm.run;

import java.util.List;
import java.util.stream.Stream;
import retrystorm.metrics.DistributionSummary;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Verdict;

/** The scorecard's figures, each with its column name and its words on screen. */
public enum Score {
    SERVED("share_served", "Users served"),
    FAILED("failed", "Failed"),
    WAITING("left_waiting", "Left waiting"),
    PEAK("peak_load", "Peak load"),
    RECOVERY("recovery_s", "Time to recover"),
    P99("p99_ms", "Slowest 1% served"),
    JOBS("share_on_time", "Jobs done on time");

    private final String key;
    private final String label;

    Score(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** The scores that apply to this scenario. */
    public static List<Score> of(Scenario scenario) {
        return Stream.of(values())
                .filter(score -> score != JOBS || !scenario.owners(Scope.QUEUES).isEmpty())
                .toList();
    }

    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    /** NaN where there is nothing to measure. */
    public double of(Summary summary) {
        return switch (this) {
            case SERVED -> summary.totals().sum(Metric.SUCCEEDED) / summary.wanted();
            case JOBS -> shareOnTime(summary);
            case FAILED -> summary.totals().sum(Metric.FAILED);
            case WAITING -> summary.leftWaiting();
            case PEAK -> summary.peak().load();
            case RECOVERY -> summary.judgement().recovery().orElse(Double.NaN);
            case P99 -> summary.latency().map(DistributionSummary::p99).orElse(Double.NaN);
        };
    }

    public String show(Summary summary) {
        double value = of(summary);
        if (Double.isNaN(value)) {
            boolean unrecovered = this == RECOVERY && !summary.verdict().isHealthy();
            return !unrecovered ? "–" : summary.verdict() == Verdict.STUCK ? "never" : "not yet";
        }
        return switch (this) {
            case SERVED -> Words.percent(value) + fallbacks(summary);
            case JOBS -> Words.percent(value);
            case FAILED, WAITING -> Words.count(value);
            case PEAK ->
                summary.peak().maxUtilization() > 0
                        ? Words.times(summary.peak().maxUtilization()) + " capacity"
                        : Words.count(value) + "/s";
            case RECOVERY -> Words.span(value);
            case P99 -> Words.span(value / 1000);
        };
    }

    /** An unhealthy run counts every unfinished job against it, and a healthy one only those that wait overdue. */
    private static double shareOnTime(Summary summary) {
        Reading totals = summary.totals();
        double done = totals.sum(Metric.JOBS_DONE);
        double unfinished = totals.sum(Metric.JOBS_UNFINISHED);
        double left =
                summary.verdict().isHealthy() ? Math.min(totals.sum(Metric.JOBS_OVERDUE), unfinished) : unfinished;
        return (done - totals.sum(Metric.JOBS_LATE)) / (done + totals.sum(Metric.JOBS_NEVER_DONE) + left);
    }

    /** Fallback answers count as neither served nor failed, so they are shown separately. */
    private static String fallbacks(Summary summary) {
        double share = summary.totals().sum(Metric.DEGRADED) / summary.wanted();
        return share > 0 ? " + " + Words.percent(share) + " " + Metric.DEGRADED.label() : "";
    }
}
