package retrystorm.picture.plot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.chart.Series;
import retrystorm.picture.draw.ColorRole;
import retrystorm.run.CallFacts;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Demand;

/** The series of each {@link Plot} that takes more than a line to describe. */
final class Recipes {
    /** A capacity this many times the highest load would flatten the chart, so it is only named. */
    private static final double FAR_ABOVE = 12;

    /** Such a capacity is drawn all the same while a fault brings it within this many times the load. */
    private static final double NEAR = 2;

    private Recipes() {}

    static void replicas(SeriesBuilder lines) {
        lines.stack(Metric.IN_ROTATION, ColorRole.SUCCESS)
                .stack("out of rotation", ColorRole.WASTE, row -> outOfRotation(lines, row))
                .stack(Metric.RESTARTING, ColorRole.FAILURE)
                .stack(Metric.STARTING, ColorRole.DEGRADED);
    }

    static void batches(SeriesBuilder lines) {
        lines.line("mean size", ColorRole.FIRST_TRY, lines.ratio(Metric.BATCHED, Metric.BATCHES));
        double[] full = lines.history.series(row -> lines.get(row, Metric.BATCH_SIZE));
        if (full.length > 0) {
            lines.level(Metric.BATCH_SIZE.label(), full, full[0]);
        }
    }

    static void hits(SeriesBuilder lines) {
        lines.stack(Metric.CACHE_HITS, ColorRole.SUCCESS)
                .stack(Metric.CACHE_MISSES, ColorRole.FAILURE)
                .add("calls made", ColorRole.TEXT, Series.Style.LEVEL, row -> lines.get(row, Metric.CALLS));
    }

    static void backlog(SeriesBuilder lines) {
        lines.stack("waiting, overdue", ColorRole.FAILURE, row -> lines.get(row, Metric.JOBS_OVERDUE))
                .stack(
                        "waiting, not yet due",
                        ColorRole.FIRST_TRY,
                        lines.difference(Metric.JOBS_WAITING, Metric.JOBS_OVERDUE))
                .stack("in flight, any age", ColorRole.DEGRADED, row -> row.jobsInFlight(lines.subject));
        double longest = lines.max(Metric.OLDEST_JOB);
        lines.note = longest > 0 ? "; longest wait " + Words.span(longest) : "";
    }

    static void jobs(SeriesBuilder lines) {
        lines.stack("done on time", ColorRole.SUCCESS, lines.difference(Metric.JOBS_DONE, Metric.JOBS_LATE))
                .stackIfAny(Metric.JOBS_LATE, ColorRole.FAILURE)
                .stackIfAny(Metric.JOBS_DUPLICATED, ColorRole.WASTE)
                .stackIfAny(Metric.JOBS_NEVER_DONE, ColorRole.BLOCKED)
                .line(Metric.JOBS_ADDED, ColorRole.FIRST_TRY);
    }

    static void connections(SeriesBuilder lines) {
        lines.stack(Metric.CONNECTIONS, ColorRole.HANDSHAKE)
                .stack("reused", ColorRole.FIRST_TRY, lines.difference(Metric.ATTEMPTS, Metric.CONNECTIONS))
                .lineIfAny(Metric.CONNECTIONS_DROPPED, ColorRole.FAILURE);
    }

    /** A row can be the mean of several seconds, whose rounding must not show as a replica. */
    private static double outOfRotation(SeriesBuilder lines, Reading row) {
        double out = lines.get(row, Metric.REPLICAS)
                - lines.get(row, Metric.IN_ROTATION)
                - lines.get(row, Metric.RESTARTING)
                - lines.get(row, Metric.STARTING);
        return out < 1e-9 ? 0 : out;
    }

    static void queue(SeriesBuilder lines) {
        lines.stack(Metric.BUSY, ColorRole.FIRST_TRY).stack(Metric.QUEUED, ColorRole.BLOCKED);
        double workers = Capacity.workers(lines.scenario.settings(lines.subject));
        if (Double.isFinite(workers)) {
            lines.level(Metric.STAFFED.label(), lines.history.series(row -> lines.get(row, Metric.STAFFED)), workers);
        }
    }

    static void work(SeriesBuilder lines) {
        lines.stack("useful work", ColorRole.SUCCESS, lines.difference(Metric.COMPLETED, Metric.WASTED))
                .stack(Metric.WASTED, ColorRole.WASTE)
                .lineIfAny(Metric.CANCELLED, ColorRole.BLOCKED);
    }

    static void failures(SeriesBuilder lines) {
        lines.stack(Metric.FAILED_TIMEOUT, ColorRole.WASTE)
                .stack(Metric.FAILED_ERROR, ColorRole.FAILURE)
                .stack(Metric.FAILED_REJECTED, ColorRole.BLOCKED)
                .stackIfAny(Metric.FAILED_INVALID, ColorRole.DEGRADED);
    }

    static void amplification(SeriesBuilder lines) {
        lines.line("amplification", ColorRole.RETRY, lines.ratio(Metric.ARRIVED, Metric.STARTED))
                .add("one attempt each", ColorRole.TEXT, Series.Style.DASHED, row -> 1);
    }

    static void attempts(SeriesBuilder lines) {
        lines.line("attempts per call", ColorRole.RETRY, lines.ratio(Metric.ATTEMPTS, Metric.CALLS))
                .add("no retries", ColorRole.TEXT, Series.Style.DASHED, row -> 1);
    }

    static void load(SeriesBuilder lines) {
        lines.stack("first tries", ColorRole.FIRST_TRY, lines.difference(Metric.ARRIVED, Metric.ARRIVED_RETRIES))
                .stack(
                        lines.max(Metric.JOBS_REDELIVERED) > 0
                                ? "retries and redeliveries"
                                : Metric.ARRIVED_RETRIES.label(),
                        ColorRole.RETRY,
                        lines.difference(Metric.ARRIVED_RETRIES, Metric.ARRIVED_HEDGES))
                .stackIfAny(Metric.ARRIVED_HEDGES, ColorRole.HEDGE);
        if (lines.max(Metric.RATE_LIMITED) > 0) {
            lines.line("let in", ColorRole.BLOCKED, lines.difference(Metric.ARRIVED, Metric.RATE_LIMITED));
        }
        List<Owner> callers = lines.scenario.owners(Scope.CALLS).stream()
                .filter(site -> site.target().equals(lines.subject))
                .toList();
        Demand demand = Demand.estimated(lines.scenario);
        if (callers.isEmpty() || sharesItsWork(lines)) {
            lines.line("served here", ColorRole.SUCCESS, lines.difference(Metric.COMPLETED, Metric.WASTED));
        } else if (callers.stream().allMatch(site -> lines.scenario.settings().containsKey(Owner.queue(site.name())))) {
            lines.line(
                    Metric.JOBS_DONE.label(),
                    ColorRole.SUCCESS,
                    row -> callers.stream()
                            .mapToDouble(site -> row.get(Owner.queue(site.name()), Metric.JOBS_DONE))
                            .sum());
        } else if (demand.offered(lines.subject) >= 0.99 * demand.total()
                && lines.scenario.owners(Scope.QUEUES).stream()
                        .noneMatch(queue -> demand.loads(queue, lines.subject))) {
            lines.line(
                    Metric.SUCCEEDED.label() + " (goodput)",
                    ColorRole.SUCCESS,
                    row -> lines.get(row, Metric.SUCCEEDED));
        } else {
            // Only some users need this service, so counting them all would say nothing of it.
            lines.line(
                    "calls served (goodput)",
                    ColorRole.SUCCESS,
                    row -> callers.stream()
                            .mapToDouble(site -> row.get(site, Metric.CALLS_SUCCEEDED))
                            .sum());
        }
        capacity(lines, demand);
    }

    /** Whether it overflows or fails over to another service, or another to it, so that its callers' successes are not all its own. */
    private static boolean sharesItsWork(SeriesBuilder lines) {
        return lines.max(Metric.FORWARDED) > 0
                || lines.scenario.owners(Scope.CALLS).stream()
                        .anyMatch(site ->
                                CallFacts.of(lines.scenario.settings(site)).isFailover()
                                        && lines.scenario.callsFrom(site).stream()
                                                .anyMatch(call -> call.target().equals(lines.subject)))
                || lines.scenario.owners(Scope.SERVICES).stream()
                        .anyMatch(other -> lines.scenario.overflowOf(other).equals(Optional.of(lines.subject)));
    }

    private static void capacity(SeriesBuilder lines, Demand demand) {
        double[] well = lines.history.series(row -> lines.get(row, Metric.CAPACITY_WITH_WAITS));
        double[] now = lines.history.series(row -> lines.get(row, Metric.CAPACITY_NOW_WITH_WAITS));
        double capacity = well.length > 0 ? well[0] : Demand.of(lines.scenario).capacity(lines.subject);
        double load = Math.max(1, Math.max(demand.offered(lines.subject), lines.max(Metric.ARRIVED)));
        if (capacity > FAR_ABOVE * load) {
            boolean sinks = Arrays.stream(now).anyMatch(value -> value <= NEAR * load);
            if (sinks) {
                lines.capacityNow(Arrays.stream(now).map(value -> value <= NEAR * load ? value : Double.NaN));
            }
            lines.note = (sinks ? "; when healthy, capacity " : "; capacity ")
                    + (Double.isInfinite(capacity) ? "has no limit" : "is far above, at " + Words.count(capacity));
        } else {
            boolean lowered = IntStream.range(0, now.length).anyMatch(i -> now[i] < 0.99 * well[i]);
            if (lowered) {
                lines.capacityNow(Arrays.stream(now));
            }
            // The healthy figure counts replicas that are still starting, so "capacity" would mislead for a fleet.
            boolean fleet = lowered && lines.max(Metric.REPLICAS) > 1;
            lines.level(fleet ? "full capacity" : Metric.CAPACITY.label(), well, capacity);
        }
        if (demand.blocksOnCalls(lines.subject)) {
            lines.note += "; capacity includes its usual waits for calls";
        }
    }

    /** Errors are counted by client group, so this is the group that makes the call, or else the first group. */
    static Owner groupOf(Scenario scenario, Owner site) {
        return scenario.named(site.name())
                .filter(owner -> owner.scope() == Scope.CLIENTS)
                .orElse(scenario.owners(Scope.CLIENTS).get(0));
    }

    /** Only the queue wait belongs to the subject, so only that line has its name. */
    static void latency(SeriesBuilder lines) {
        boolean several = lines.scenario.owners(Scope.SERVICES).size() > 1;
        lines.line(Metric.LATENCY_P99, ColorRole.RETRY).line(Metric.LATENCY_P50, ColorRole.FIRST_TRY);
        lines.series.add(new Series(
                (several ? lines.subject.name() + ": " : "") + Metric.QUEUE_WAIT_P50.label(),
                ColorRole.BLOCKED,
                Series.Style.LINE,
                lines.history.step(),
                lines.history.series(row -> lines.get(row, Metric.QUEUE_WAIT_P50))));
        lines.note = lines.scenario.owners(Scope.CLIENTS).size() > 1 ? ", in the slowest group" : "";
    }

    static void errors(SeriesBuilder lines) {
        Owner group = groupOf(lines.scenario, lines.subject);
        lines.line("errors", ColorRole.FAILURE, row -> 100 * row.failingShare(group));
    }

    static void outcomes(SeriesBuilder lines) {
        Owner caller = lines.scenario.named(lines.subject.name()).orElseThrow();
        boolean fromUsers = caller.scope() == Scope.CLIENTS
                && lines.scenario.callsFrom(caller).size() == 1;
        if (fromUsers && !CallFacts.of(lines.scenario.settings(lines.subject)).hasFallback()) {
            lines.stack(Metric.SUCCEEDED.label(), ColorRole.SUCCESS, row -> row.get(caller, Metric.SUCCEEDED));
            if (lines.history.rows().stream().anyMatch(row -> row.get(caller, Metric.DEGRADED) > 0)) {
                lines.stack(Metric.DEGRADED.label(), ColorRole.DEGRADED, row -> row.get(caller, Metric.DEGRADED));
            }
            lines.note = ", with failures by cause";
        } else {
            lines.stack(Metric.CALLS_SUCCEEDED, ColorRole.SUCCESS);
            lines.note = ", with calls that gave up by cause";
            if (lines.max(Metric.DEGRADED) > 0) {
                // The count is of every group's operations, whichever call degraded them.
                String label = lines.scenario.owners(Scope.CALLS).size() > 1 ? "degraded, of all users" : "degraded";
                lines.line(label, ColorRole.DEGRADED, row -> row.sum(Metric.DEGRADED));
            }
        }
        Metric.reasonsForGivingUp().forEach(reason -> lines.stackIfAny(reason, inkOf(reason)));
    }

    static ColorRole inkOf(Metric reason) {
        return switch (reason) {
            case GAVE_UP_NOT_RETRYABLE -> ColorRole.WASTE;
            case GAVE_UP_ATTEMPTS -> ColorRole.FAILURE;
            case GAVE_UP_DEADLINE -> ColorRole.RETRY;
            case GAVE_UP_BUDGET -> ColorRole.FIRST_TRY;
            case GAVE_UP_BREAKER -> ColorRole.BLOCKED;
            case GAVE_UP_POLICY -> ColorRole.HANDSHAKE;
            case GAVE_UP_THROTTLE -> ColorRole.HEDGE;
            case GAVE_UP_BULKHEAD -> ColorRole.MUTED;
            default -> ColorRole.TEXT;
        };
    }
}
