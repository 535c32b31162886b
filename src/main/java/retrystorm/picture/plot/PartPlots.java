package retrystorm.picture.plot;

import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Words;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;

/** The charts of replicas and caches, which only some scenarios have. */
final class PartPlots {
    private PartPlots() {}

    static void replicas(SeriesBuilder lines) {
        lines.add(Metric.IN_ROTATION, ColorRole.SUCCESS, Series.Style.STACKED)
                .add("out of rotation", ColorRole.WASTE, Series.Style.STACKED, row -> outOfRotation(lines, row))
                .add(Metric.RESTARTING, ColorRole.FAILURE, Series.Style.STACKED)
                .add(Metric.STARTING, ColorRole.DEGRADED, Series.Style.STACKED);
    }

    static void batches(SeriesBuilder lines) {
        lines.add(
                "mean size",
                ColorRole.FIRST_TRY,
                Series.Style.LINE,
                row -> lines.get(row, Metric.BATCHED) / lines.get(row, Metric.BATCHES));
        double[] full = lines.history.series(row -> lines.get(row, Metric.BATCH_SIZE));
        if (full.length > 0) {
            lines.level(Metric.BATCH_SIZE.label(), full, full[0]);
        }
    }

    /** Shows how much of the load gets past a rate limit, if that has refused any. */
    static void addRateLimited(SeriesBuilder lines) {
        if (lines.max(Metric.RATE_LIMITED) > 0) {
            lines.add(
                    "let in",
                    ColorRole.BLOCKED,
                    Series.Style.LINE,
                    row -> lines.get(row, Metric.ARRIVED) - lines.get(row, Metric.RATE_LIMITED));
        }
    }

    static void hits(SeriesBuilder lines) {
        lines.add(Metric.CACHE_HITS, ColorRole.SUCCESS, Series.Style.STACKED)
                .add(Metric.CACHE_MISSES, ColorRole.FAILURE, Series.Style.STACKED)
                .add("calls made", ColorRole.TEXT, Series.Style.LEVEL, row -> lines.get(row, Metric.CALLS));
    }

    static void backlog(SeriesBuilder lines) {
        lines.add(
                        "waiting, overdue",
                        ColorRole.FAILURE,
                        Series.Style.STACKED,
                        row -> lines.get(row, Metric.JOBS_OVERDUE))
                .add(
                        "waiting, not yet due",
                        ColorRole.FIRST_TRY,
                        Series.Style.STACKED,
                        row -> lines.get(row, Metric.JOBS_WAITING) - lines.get(row, Metric.JOBS_OVERDUE))
                .add(
                        "in flight, any age",
                        ColorRole.DEGRADED,
                        Series.Style.STACKED,
                        row -> Math.max(
                                0, lines.get(row, Metric.JOBS_UNFINISHED) - lines.get(row, Metric.JOBS_WAITING)));
        double longest = lines.max(Metric.OLDEST_JOB);
        lines.note = longest > 0 ? "; longest wait " + Words.span(longest) : "";
    }

    static void jobs(SeriesBuilder lines) {
        lines.add(
                        "done on time",
                        ColorRole.SUCCESS,
                        Series.Style.STACKED,
                        row -> lines.get(row, Metric.JOBS_DONE) - lines.get(row, Metric.JOBS_LATE))
                .addIfAny(Metric.JOBS_LATE, ColorRole.FAILURE, Series.Style.STACKED)
                .addIfAny(Metric.JOBS_DUPLICATED, ColorRole.WASTE, Series.Style.STACKED)
                .addIfAny(Metric.JOBS_NEVER_DONE, ColorRole.BLOCKED, Series.Style.STACKED)
                .add(Metric.JOBS_ADDED, ColorRole.FIRST_TRY, Series.Style.LINE);
    }

    static void jobAge(SeriesBuilder lines) {
        lines.add(Metric.OLDEST_JOB, ColorRole.BLOCKED, Series.Style.LINE);
    }

    static void connections(SeriesBuilder lines) {
        lines.add(Metric.CONNECTIONS, ColorRole.HANDSHAKE, Series.Style.STACKED)
                .add(
                        "reused",
                        ColorRole.FIRST_TRY,
                        Series.Style.STACKED,
                        row -> Math.max(0, lines.get(row, Metric.ATTEMPTS) - lines.get(row, Metric.CONNECTIONS)))
                .addIfAny(Metric.CONNECTIONS_DROPPED, ColorRole.FAILURE, Series.Style.LINE);
    }

    /** A row can be the mean of several seconds, whose rounding must not show as a replica. */
    private static double outOfRotation(SeriesBuilder lines, Reading row) {
        double out = lines.get(row, Metric.REPLICAS)
                - lines.get(row, Metric.IN_ROTATION)
                - lines.get(row, Metric.RESTARTING)
                - lines.get(row, Metric.STARTING);
        return out < 1e-9 ? 0 : out;
    }
}
