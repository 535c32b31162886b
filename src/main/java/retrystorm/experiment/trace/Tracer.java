package retrystorm.experiment.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.ResumableStep;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.Metric;
import retrystorm.model.Answer;
import retrystorm.model.CacheQuery;
import retrystorm.model.CacheResult;
import retrystorm.model.Call;
import retrystorm.model.Delivery;
import retrystorm.model.Observer;
import retrystorm.model.Operation;
import retrystorm.model.Request;
import retrystorm.param.Words;
import retrystorm.policy.Failure;
import retrystorm.policy.PolicyEvent;
import retrystorm.run.Run;
import retrystorm.scenario.Scenario;

/** Runs a scenario again, and records what happens to one operation. */
public final class Tracer extends Observer {
    private static final String NEW_CONNECTION = "It needed a new connection.";

    private final long number;
    private final Scenario scenario;
    private final IdentityHashMap<Request, Row> rows = new IdentityHashMap<>();
    private final IdentityHashMap<Call, Row> firstAttempts = new IdentityHashMap<>();
    /** The attempt of each call that ended last. With hedges, that need not be the one that began last. */
    private final IdentityHashMap<Call, Row> lastEnded = new IdentityHashMap<>();

    private final IdentityHashMap<Call, Integer> attemptCounts = new IdentityHashMap<>();
    private final IdentityHashMap<CacheQuery, Row> sharing = new IdentityHashMap<>();
    /** By the key of the request that added each. */
    private final Map<Long, Row> jobs = new HashMap<>();

    private final IdentityHashMap<Operation, Row> deliveries = new IdentityHashMap<>();
    private final List<Row> order = new ArrayList<>();
    private final List<Trace.Question> questions = new ArrayList<>();
    private @Nullable Operation operation;
    private @Nullable Answer answer;
    private @Nullable Metric reason;
    private long ended = Time.NEVER;
    private long secondEnds = Time.SECOND;
    private long total;
    private @Nullable Row lookupParent;
    private boolean missed;

    private Tracer(Scenario scenario, long number) {
        this.scenario = scenario;
        this.number = number;
    }

    /** Returns empty if the run has no such operation. */
    public static Optional<Trace> trace(Scenario scenario, long number, Runner runner) {
        return runner.complete(List.of("trace", scenario, scenario.owners(), number), () -> {
            Tracer tracer = new Tracer(scenario, number);
            Run run = new Run(scenario);
            run.watch(tracer);
            return ResumableStep.Work.on(run, scenario.duration(), steps -> tracer.follow(run, steps), () -> {
                run.close();
                return tracer.toTrace(run.now());
            });
        });
    }

    /** It stops only at a whole second, so that the trace does not depend on how the work is sliced. */
    private boolean follow(Run run, int steps) {
        if (!run.advance(secondEnds, steps)) {
            return false;
        }
        secondEnds += Time.SECOND;
        return run.now() >= run.scenario().duration() || run.hitSizeLimit() || isComplete(run.now());
    }

    private Optional<Trace> toTrace(long now) {
        if (operation == null) {
            return Optional.empty();
        }
        List<Trace.Attempt> attempts = RowOrder.finish(order, now);
        long end = Math.min(ended, now);
        return Optional.of(new Trace(
                operation.group(),
                operation.startedAt(),
                end,
                answer,
                attempts,
                total,
                reason,
                List.copyOf(questions)));
    }

    @Override
    public void operationStarted(Operation started) {
        if (started.number() == number) {
            operation = started;
        }
    }

    @Override
    public void operationEnded(Operation finished, Answer how, long now) {
        if (finished.number() == number) {
            answer = how;
            ended = now;
        }
    }

    @Override
    public void attemptStarted(Request request, long now) {
        Call call = request.call();
        if (!isTraced(call)) {
            return;
        }
        total++;
        if (hasRoom()) {
            Row row = add(call, request.isHedge(), attemptCounts.merge(call, 1, Integer::sum), now);
            row.switchTo(Trace.Activity.POOL, now);
            rows.put(request, row);
        } else {
            rows.remove(request);
            lastEnded.remove(call);
        }
    }

    @Override
    public void lookedUp(CacheQuery query, CacheResult result, long now) {
        if (query.operation().number() != number || !hasRoom()) {
            return;
        }
        lookupParent = callerRow(query.parent(), query.operation());
        missed = result == CacheResult.MISS;
        if (!missed) {
            Trace.Kind kind = result == CacheResult.HIT ? Trace.Kind.HIT : Trace.Kind.SHARED;
            Row row = new Row(query.site(), kind, lookupParent, query.index(), 0, now);
            order.add(row);
            if (result == CacheResult.HIT) {
                row.end(Trace.Result.SUCCEEDED, "The cache had the answer.", now);
            } else {
                row.switchTo(Trace.Activity.SHARING, now);
                sharing.put(query, row);
            }
        }
    }

    @Override
    public void shared(CacheQuery query, Answer how, long now) {
        Row row = sharing.remove(query);
        if (row != null && how.isSuccess()) {
            row.end(Trace.Result.SUCCEEDED, "The cache missed. It shared another call's fetch.", now);
        } else if (row != null) {
            row.end(Trace.Result.FAILED, "The cache missed. The shared fetch failed.", now);
        }
    }

    @Override
    public void sent(Request request, boolean vanishes, long now) {
        updateRow(request, row -> {
            row.switchTo(null, now);
            if (request.setup() > 0 && !row.notes.contains(NEW_CONNECTION)) {
                row.notes.add(NEW_CONNECTION);
            }
            if (vanishes) {
                row.outcomes.add(
                        request.answer() == null ? "The network lost the request." : "The network lost the reply.");
            } else {
                row.spans.add(new Trace.Span(
                        Trace.Activity.NETWORK, now, now + request.call().networkDelay()));
                // A row with an activity is incomplete, which keeps the trace going until the request arrives.
                row.activity = request.answer() == null ? Trace.Activity.NETWORK : null;
                row.since = now + request.call().networkDelay();
            }
        });
    }

    @Override
    public void arrived(Request request, long now) {
        updateRow(request, row -> {
            row.switchTo(Trace.Activity.QUEUE, now);
            row.arrivedAt = now;
        });
    }

    @Override
    public void routed(Request request, int replica, long now) {
        updateRow(request, row -> {
            row.notes.add("It went to replica " + (replica + 1) + ".");
            row.routed = true;
        });
    }

    @Override
    public void forwarded(Request request, long now) {
        updateRow(request, row -> row.outcomes.add("It was forwarded."));
    }

    @Override
    public void workStarted(Request request, long now) {
        updateRow(request, row -> {
            row.switchTo(Trace.Activity.WORK, now);
            row.handshake = request.handshakeTime();
        });
    }

    @Override
    public void rateLimited(Request request) {
        updateRow(request, row -> row.notes.add("It was over the rate limit."));
    }

    @Override
    public void batched(Request request, int size) {
        updateRow(request, row -> row.notes.add("It ran in a batch of " + Words.count(size) + "."));
    }

    @Override
    public void thrashed(Request request, double slowdown) {
        updateRow(request, row -> row.notes.add("Thrashing slowed it " + Words.times(slowdown) + "."));
    }

    @Override
    public void workEnded(Request request, long now) {
        updateRow(request, row -> row.switchTo(Trace.Activity.CALLING, now));
    }

    @Override
    public void left(Request request, Metric how, long now) {
        updateRow(request, row -> {
            if (request.isAbandoned() && how == Metric.COMPLETED) {
                row.outcomes.add("The work finished too late.");
            } else if (how == Metric.CANCELLED) {
                row.outcomes.add("The service cancelled it.");
            } else if (how == Metric.LOST) {
                row.outcomes.add(OutcomeText.whyLost(row, scenario, now));
                row.lost = true;
            } else if (how == Metric.JOBS_ADDED && hasRoom()) {
                Row job = new Row(row.site, Trace.Kind.JOB, row, row.index, 0, now);
                job.switchTo(Trace.Activity.BACKLOG, now);
                jobs.put(request.key(), job);
                order.add(job);
            }
        });
    }

    @Override
    public void deliveryStarted(Delivery delivery, long now) {
        Row job = delivery.number() == number ? jobs.get(delivery.addedBy()) : null;
        if (job != null && hasRoom()) {
            job.switchTo(null, now);
            Row row = new Row(job.site, Trace.Kind.DELIVERY, job, job.index, delivery.ordinal(), now);
            row.switchTo(Trace.Activity.CALLING, now);
            deliveries.put(delivery, row);
            order.add(row);
        }
    }

    @Override
    public void deliveryEnded(Delivery delivery, Answer how, long now) {
        Row row = deliveries.get(delivery);
        if (row == null) {
            return;
        }
        row.switchTo(null, now);
        Row job = requireNonNull(row.parent);
        if (!how.isSuccess()) {
            row.end(Trace.Result.FAILED, "It failed.", now);
        } else if (job.result == Trace.Result.SUCCEEDED) {
            row.end(Trace.Result.DROPPED, "It repeated a finished job.", now);
        } else {
            row.end(Trace.Result.SUCCEEDED, OutcomeText.SUCCEEDED, now);
            String took = Words.span(Time.seconds(now - job.started));
            job.end(Trace.Result.SUCCEEDED, "It was done after " + took + ".", now);
        }
    }

    @Override
    public void jobDiscarded(long addedBy, Metric why, long now) {
        Row job = jobs.get(addedBy);
        if (job != null && job.result != Trace.Result.SUCCEEDED) {
            job.switchTo(null, now);
            String outcome = why == Metric.JOBS_DEAD ? "It went to the dead-letter queue." : "It expired.";
            job.end(Trace.Result.FAILED, outcome, now);
        }
    }

    @Override
    public void attemptEnded(Request request, @Nullable Failure failure, long now) {
        updateRow(request, row -> {
            lastEnded.put(request.call(), row);
            String outcome = row.lost && failure == Failure.ERROR ? "" : OutcomeText.of(failure);
            row.end(failure == null ? Trace.Result.SUCCEEDED : Trace.Result.FAILED, outcome, now);
        });
    }

    @Override
    public void attemptDropped(Request request, long now) {
        updateRow(request, row -> row.end(Trace.Result.DROPPED, "It was no longer needed.", now));
    }

    @Override
    public void waits(Call call, long delay, long now) {
        if (!isTraced(call)) {
            return;
        }
        Row row = lastEnded.get(call);
        if (row == null && hasRoom()) {
            // A call waits before any attempt has ended only when a breaker has refused it.
            row = add(call, false, 0, now);
            row.end(Trace.Result.FAILED, "The breaker refused it.", now);
            lastEnded.put(call, row);
        }
        if (row != null && row.spans.size() < Trace.MAX_ATTEMPTS) {
            row.spans.add(new Trace.Span(Trace.Activity.BACKOFF, now, now + delay));
            row.outcomes.add(OutcomeText.caller(row) + " waited " + Words.span(Time.seconds(delay)) + ".");
        }
    }

    @Override
    public void gaveUp(Call call, Metric why, long now) {
        if (!isTraced(call)) {
            return;
        }
        reason = call.parent() == null && !call.isRefresh() && !(call.operation() instanceof Delivery) ? why : reason;
        Row row = lastEnded.get(call);
        if (row == null && hasRoom()) {
            row = add(call, false, 0, now);
        }
        if (row != null) {
            row.endedAt = Math.min(row.endedAt, now);
            row.outcomes.add(OutcomeText.caller(row) + " gave up, because " + OutcomeText.whyGaveUp(why) + ".");
        }
    }

    @Override
    public void policyAnswered(Call call, PolicyEvent event, String answered) {
        if (isTraced(call) && questions.size() < Trace.MAX_ATTEMPTS) {
            questions.add(new Trace.Question(event, answered));
        }
    }

    private boolean isTraced(Call call) {
        return call.operation().number() == number;
    }

    private boolean hasRoom() {
        return order.size() < Trace.MAX_ATTEMPTS;
    }

    private boolean isComplete(long now) {
        return answer != null && order.stream().allMatch(row -> row.isComplete(now));
    }

    private Row add(Call call, boolean hedge, int attempt, long now) {
        Row earlier = firstAttempts.get(call);
        // A cache's call begins straight after the lookup that triggered it.
        Row parent = earlier != null
                ? earlier.parent
                : call.isRefresh() ? lookupParent : callerRow(call.parent(), call.operation());
        Trace.Kind kind = call.isRefresh() ? Trace.Kind.REFRESH : hedge ? Trace.Kind.HEDGE : Trace.Kind.ATTEMPT;
        Row row = new Row(call.site(), kind, parent, call.index(), attempt, now);
        if (earlier == null && call.isFailover()) {
            row.notes.add("This is a failover.");
        }
        if (missed) {
            row.notes.add("The cache missed.");
        }
        missed = false;
        firstAttempts.putIfAbsent(call, row);
        order.add(row);
        return row;
    }

    private @Nullable Row callerRow(@Nullable Request parent, Operation caller) {
        return parent == null ? deliveries.get(caller) : rows.get(parent);
    }

    private void updateRow(Request request, Consumer<Row> change) {
        Row row = isTraced(request.call()) ? rows.get(request) : null;
        if (row != null) {
            change.accept(row);
        }
    }
}
