package retrystorm.metrics;

import java.util.Arrays;
import java.util.List;
import retrystorm.param.Scope;
import retrystorm.policy.Failure;
import retrystorm.scenario.Guard;

/** The catalogue of everything counted. Charts, the CSV and the JSON are all made from it. */
public enum Metric {
    STARTED(Scope.CLIENTS, Kind.COUNT, "started", "operations started"),
    SUCCEEDED(Scope.CLIENTS, Kind.COUNT, "succeeded", "users served"),
    DEGRADED(Scope.CLIENTS, Kind.COUNT, "degraded", "degraded"),
    FAILED(Scope.CLIENTS, Kind.COUNT, "failed", "failed"),
    UNFINISHED(Scope.CLIENTS, Kind.LEVEL, "unfinished", "still waiting"),
    STRANDED(Scope.CLIENTS, Kind.GAUGE, "waiting_for_ever", "waiting for ever"),
    LATENCY_P50(Scope.CLIENTS, Kind.PERCENTILE, "latency_ms.p50", "typical (p50)"),
    LATENCY_P99(Scope.CLIENTS, Kind.PERCENTILE, "latency_ms.p99", "slowest 1% (p99)"),

    CALLS(Scope.CALLS, Kind.COUNT, "started", "calls"),
    CALLS_SUCCEEDED(Scope.CALLS, Kind.COUNT, "succeeded", "succeeded"),
    ATTEMPTS(Scope.CALLS, Kind.COUNT, "attempts", "attempts"),
    RETRIES(Scope.CALLS, Kind.COUNT, "retries", "retries"),
    RETRIES_SUCCEEDED(Scope.CALLS, Kind.COUNT, "retries_succeeded", "retries that succeeded"),
    HEDGES(Scope.CALLS, Kind.COUNT, "hedges", "hedges"),
    RETRANSMISSIONS(Scope.CALLS, Kind.COUNT, "retransmissions", "retransmissions"),
    CONNECTIONS(Scope.CALLS, Kind.COUNT, "connections", "new connections"),
    CONNECTIONS_DROPPED(Scope.CALLS, Kind.COUNT, "connections_dropped", "dropped by the service"),
    FAILED_TIMEOUT(Scope.CALLS, Kind.COUNT, "failures.timeout", "timed out"),
    FAILED_ERROR(Scope.CALLS, Kind.COUNT, "failures.error", "error"),
    FAILED_REJECTED(Scope.CALLS, Kind.COUNT, "failures.rejected", "rejected"),
    FAILED_INVALID(Scope.CALLS, Kind.COUNT, "failures.invalid", "invalid"),
    GAVE_UP_NOT_RETRYABLE(Scope.CALLS, Kind.COUNT, "gave_up.not_retryable", "not retryable"),
    GAVE_UP_ATTEMPTS(Scope.CALLS, Kind.COUNT, "gave_up.attempts", "no attempts left"),
    GAVE_UP_DEADLINE(Scope.CALLS, Kind.COUNT, "gave_up.deadline", "deadline reached"),
    GAVE_UP_BUDGET(Scope.CALLS, Kind.COUNT, "gave_up.budget", "retry budget empty"),
    GAVE_UP_BREAKER(Scope.CALLS, Kind.COUNT, "gave_up.breaker", "refused by breaker"),
    GAVE_UP_CANCELLED(Scope.CALLS, Kind.COUNT, "gave_up.cancelled", "cancelled"),
    GAVE_UP_THROTTLE(Scope.CALLS, Kind.COUNT, "gave_up.throttle", "refused by throttle"),
    GAVE_UP_BULKHEAD(Scope.CALLS, Kind.COUNT, "gave_up.bulkhead", "refused by bulkhead"),
    GAVE_UP_POLICY(Scope.CALLS, Kind.COUNT, "gave_up.policy", "refused by policy"),
    CACHE_HITS(Scope.CALLS, Kind.COUNT, "cache.hits", "hits"),
    CACHE_MISSES(Scope.CALLS, Kind.COUNT, "cache.misses", "misses"),
    CACHE_FILL(Scope.CALLS, Kind.GAUGE, "cache.fill", "keys in the cache"),
    WAITING(Scope.CALLS, Kind.GAUGE, "waiting_to_retry", "waiting to retry"),
    POOLED(Scope.CALLS, Kind.GAUGE, "waiting_for_pool", "waiting for the pool"),
    BREAKERS_OPEN(Scope.CALLS, Kind.GAUGE, "breakers_open", "breakers open"),
    BREAKERS_HALF_OPEN(Scope.CALLS, Kind.GAUGE, "breakers_half_open", "half-open"),
    TOKENS(Scope.CALLS, Kind.GAUGE, "budget_tokens", "tokens left"),
    DELAY_P50(Scope.CALLS, Kind.PERCENTILE, "delay_ms.p50", "typical (p50)"),
    DELAY_P99(Scope.CALLS, Kind.PERCENTILE, "delay_ms.p99", "longest 1% (p99)"),

    ARRIVED(Scope.SERVICES, Kind.COUNT, "arrived", "load"),
    ARRIVED_RETRIES(Scope.SERVICES, Kind.COUNT, "arrived_retries", "retries"),
    ARRIVED_HEDGES(Scope.SERVICES, Kind.COUNT, "arrived_hedges", "hedges"),
    COMPLETED(Scope.SERVICES, Kind.COUNT, "completed", "completed"),
    WASTED(Scope.SERVICES, Kind.COUNT, "wasted", "wasted work"),
    REJECTED(Scope.SERVICES, Kind.COUNT, "rejected", "rejected"),
    CANCELLED(Scope.SERVICES, Kind.COUNT, "cancelled", "cancelled"),
    LOST(Scope.SERVICES, Kind.COUNT, "lost", "lost"),
    FORWARDED(Scope.SERVICES, Kind.COUNT, "forwarded", "forwarded"),
    PRESENT(Scope.SERVICES, Kind.LEVEL, "present", "requests inside"),
    DUPLICATES(Scope.SERVICES, Kind.COUNT, "duplicates", "duplicates"),
    RESTARTS(Scope.SERVICES, Kind.COUNT, "restarts", "restarts"),
    REPLICAS(Scope.SERVICES, Kind.LEVEL, "replicas", "replicas"),
    IN_ROTATION(Scope.SERVICES, Kind.GAUGE, "replicas_in_rotation", "in rotation"),
    STARTING(Scope.SERVICES, Kind.GAUGE, "replicas_starting", "starting"),
    RESTARTING(Scope.SERVICES, Kind.GAUGE, "replicas_restarting", "restarting"),
    QUEUED(Scope.SERVICES, Kind.GAUGE, "queued", "queue length"),
    BUSY(Scope.SERVICES, Kind.INTEGRAL, "busy_workers", "busy workers"),
    STAFFED(Scope.SERVICES, Kind.INTEGRAL, "workers", "workers"),
    REJECTING(Scope.SERVICES, Kind.GAUGE, "time_rejecting", "time spent rejecting"),
    HANDSHAKING(Scope.SERVICES, Kind.GAUGE, "work_on_handshakes", "work spent on handshakes"),
    CAPACITY(Scope.SERVICES, Kind.GAUGE, "capacity", "capacity"),
    CAPACITY_NOW(Scope.SERVICES, Kind.GAUGE, "capacity_now", "capacity now"),
    CAPACITY_WITH_WAITS(Scope.SERVICES, Kind.DERIVED, "capacity_with_waits", "capacity"),
    CAPACITY_NOW_WITH_WAITS(Scope.SERVICES, Kind.DERIVED, "capacity_now_with_waits", "capacity now"),
    RATE_LIMITED(Scope.SERVICES, Kind.COUNT, "rate_limited", "over the rate limit"),
    BATCHES(Scope.SERVICES, Kind.COUNT, "batches", "batches"),
    BATCHED(Scope.SERVICES, Kind.COUNT, "batched", "requests in batches"),
    BATCH_SIZE(Scope.SERVICES, Kind.GAUGE, "batch_size", "a full batch"),
    THRASHING(Scope.SERVICES, Kind.GAUGE, "thrash_slowdown", "slowdown from thrashing"),
    QUEUE_WAIT_P50(Scope.SERVICES, Kind.PERCENTILE, "queue_wait_ms.p50", "queue wait (p50)"),

    JOBS_ADDED(Scope.QUEUES, Kind.COUNT, "added", "jobs added"),
    JOBS_REJECTED(Scope.QUEUES, Kind.COUNT, "rejected", "rejected"),
    JOBS_DONE(Scope.QUEUES, Kind.COUNT, "done", "jobs done"),
    JOBS_LATE(Scope.QUEUES, Kind.COUNT, "late", "done late"),
    JOBS_REDELIVERED(Scope.QUEUES, Kind.COUNT, "redelivered", "delivered again"),
    JOBS_DUPLICATED(Scope.QUEUES, Kind.COUNT, "duplicates", "done again"),
    JOBS_EXPIRED(Scope.QUEUES, Kind.COUNT, "expired", "expired"),
    JOBS_DEAD(Scope.QUEUES, Kind.COUNT, "dead", "dead letters"),
    JOBS_NEVER_DONE(Scope.QUEUES, Kind.COUNT, "never_done", "never done"),
    JOBS_WAITING(Scope.QUEUES, Kind.LEVEL, "waiting", "jobs waiting"),
    JOBS_UNFINISHED(Scope.QUEUES, Kind.LEVEL, "unfinished", "not yet done"),
    JOBS_OVERDUE(Scope.QUEUES, Kind.GAUGE, "overdue", "overdue"),
    OLDEST_JOB(Scope.QUEUES, Kind.GAUGE, "oldest_s", "age of the oldest"),
    BUSY_CONSUMERS(Scope.QUEUES, Kind.GAUGE, "busy_consumers", "busy consumers");

    public enum Kind {
        /** A counter. The time series has its rate per second. */
        COUNT,
        /** A level integrated over time. The time series has its mean, and a summary leaves it out. */
        INTEGRAL,
        /** A value at an instant. */
        LEVEL,
        /** A level that is left out of a summary. */
        GAUGE,
        /** A gauge that the run works out for the charts. It is in neither the CSV nor the JSON. */
        DERIVED,
        /** In milliseconds, of one second's values. A summary has the whole {@link Distribution} instead. */
        PERCENTILE;

        boolean accumulates() {
            return this == COUNT || this == INTEGRAL;
        }
    }

    private static final int[] INDEXES_IN_SCOPE = Arrays.stream(values())
            .mapToInt(metric -> of(metric.scope).indexOf(metric))
            .toArray();

    private final Scope scope;
    private final Kind kind;
    private final String key;
    private final String label;

    Metric(Scope scope, Kind kind, String key, String label) {
        this.scope = scope;
        this.kind = kind;
        this.key = key;
        this.label = label;
    }

    public static List<Metric> of(Scope scope) {
        return Arrays.stream(values()).filter(metric -> metric.scope == scope).toList();
    }

    public static List<Metric> reasonsForGivingUp() {
        return Arrays.stream(values())
                .filter(metric -> metric.key.startsWith("gave_up."))
                .toList();
    }

    public static Metric failuresOf(Failure failure) {
        return switch (failure) {
            case TIMEOUT -> FAILED_TIMEOUT;
            case ERROR -> FAILED_ERROR;
            case REJECTED -> FAILED_REJECTED;
            case INVALID -> FAILED_INVALID;
        };
    }

    /** The metric that counts what a guard refuses. A replica's guards share one. */
    public static Metric refusalsOf(Guard guard) {
        return switch (guard) {
            case BULKHEAD -> GAVE_UP_BULKHEAD;
            case THROTTLE -> GAVE_UP_THROTTLE;
            case BUDGET -> GAVE_UP_BUDGET;
            case BREAKER -> GAVE_UP_BREAKER;
            case RATE_LIMIT -> RATE_LIMITED;
            case GATE, ADAPTIVE_LIMIT, QUEUE_LIMIT, WAIT_LIMIT, CODEL -> REJECTED;
        };
    }

    /** Its index among the metrics of its scope. */
    int indexInScope() {
        return INDEXES_IN_SCOPE[ordinal()];
    }

    public Scope scope() {
        return scope;
    }

    public Kind kind() {
        return kind;
    }

    public String key() {
        return key;
    }

    /** Its name on screen. */
    public String label() {
        return label;
    }

    public boolean inSummary() {
        return kind == Kind.COUNT || kind == Kind.LEVEL;
    }
}
