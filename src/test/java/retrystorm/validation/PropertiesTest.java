package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import retrystorm.Cases;
import retrystorm.engine.Time;
import retrystorm.files.export.JsonReport;
import retrystorm.format.ScenarioReader;
import retrystorm.format.ScenarioWriter;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Answer;
import retrystorm.model.Call;
import retrystorm.model.Observer;
import retrystorm.model.Operation;
import retrystorm.model.Request;
import retrystorm.model.Snapshot;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.policy.Failure;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Seeker;
import retrystorm.run.Summary;
import retrystorm.run.Traffic;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.Validator;
import retrystorm.scenario.edit.Edits;

/** What must hold of every run. A failure names its seed. */
class PropertiesTest {
    static LongStream seeds() {
        return LongStream.rangeClosed(1, Cases.FULL ? 600 : 20);
    }

    private static RandomScenarios source(long seed) {
        return seed % 6 == 0 ? new RandomScenarios(seed).withQueues() : new RandomScenarios(seed);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingGoesMissing(long seed) {
        Scenario scenario = source(seed).next();
        Run run = new Run(scenario);
        Auditor auditor = new Auditor(scenario);
        run.watch(auditor);
        Summary summary = run.advanceTo(Time.NEVER).summary();
        Reading totals = summary.totals();
        for (Owner owner : summary.scenario().owners()) {
            ToDoubleFunction<List<Metric>> sum = metrics -> metrics.stream()
                    .mapToDouble(metric -> totals.get(owner, metric))
                    .sum();
            switch (owner.scope()) {
                case CLIENTS ->
                    assertThat(totals.get(owner, Metric.STARTED))
                            .isEqualTo(sum.applyAsDouble(
                                    List.of(Metric.SUCCEEDED, Metric.DEGRADED, Metric.FAILED, Metric.UNFINISHED)));
                case SERVICES ->
                    assertThat(totals.get(owner, Metric.ARRIVED))
                            .isEqualTo(sum.applyAsDouble(List.of(
                                    Metric.COMPLETED,
                                    Metric.REJECTED,
                                    Metric.CANCELLED,
                                    Metric.LOST,
                                    Metric.FORWARDED,
                                    Metric.PRESENT)));
                case QUEUES ->
                    assertThat(totals.get(owner, Metric.JOBS_ADDED))
                            .isEqualTo(sum.applyAsDouble(
                                    List.of(Metric.JOBS_DONE, Metric.JOBS_NEVER_DONE, Metric.JOBS_UNFINISHED)));
                case CALLS -> {
                    assertThat(totals.get(owner, Metric.ATTEMPTS))
                            .isEqualTo(auditor.open(owner).count()
                                    + auditor.dropped.getOrDefault(owner, 0)
                                    + sum.applyAsDouble(List.of(
                                            Metric.CALLS_SUCCEEDED,
                                            Metric.FAILED_TIMEOUT,
                                            Metric.FAILED_ERROR,
                                            Metric.FAILED_REJECTED,
                                            Metric.FAILED_INVALID)));
                    // Calls that have not ended each have attempts out, or are waiting to retry.
                    double inAttempts =
                            auditor.open(owner).map(Request::call).distinct().count();
                    assertThat(totals.get(owner, Metric.CALLS))
                            .isEqualTo(inAttempts
                                    + sum.applyAsDouble(List.of(Metric.CALLS_SUCCEEDED, Metric.WAITING))
                                    + sum.applyAsDouble(Metric.reasonsForGivingUp()));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noLimitIsExceeded(long seed) {
        Scenario scenario = source(seed).next();
        Run run = new Run(scenario);
        Auditor auditor = new Auditor(scenario);
        run.watch(auditor);
        while (run.now() < scenario.duration() && !run.hitSizeLimit()) {
            Frame frame = run.advanceTo(run.now() + Edits.TICK).frame(Traffic.NONE);
            for (Owner service : scenario.owners(Scope.SERVICES)) {
                for (Snapshot.ReplicaState replica :
                        frame.snapshot().service(service).replicas()) {
                    assertThat((double) replica.queued())
                            .isLessThanOrEqualTo(auditor.most(service, ServiceParameters.QUEUE_LIMIT));
                    assertThat((double) replica.busy())
                            .isLessThanOrEqualTo(auditor.most(service, ServiceParameters.WORKERS));
                    assertThat((double) replica.queued() + replica.busy())
                            .isLessThanOrEqualTo(auditor.most(service, ReplicaParameters.CRASH_AT));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void playingByHandRewindingAndSavingChangeNothing(long seed) {
        RandomScenarios source = source(seed);
        Scenario scenario = source.next();
        Random random = new Random(seed);
        Seeker seeker = new Seeker();
        long time = 0;
        for (int step = 0; step < 40; step++) {
            time = Math.min(11 * Time.SECOND, random.nextInt(12) == 0 ? time / 2 : time + random.nextInt(700_000_000));
            Scenario moved = Edits.fromNow(scenario, time, List.of(source.assignment(scenario)))
                    .withDuration(scenario.duration());
            scenario = random.nextInt(4) == 0 && Validator.flaws(moved).isEmpty() ? moved : scenario;
            seeker.approach(new Seeker.Target(scenario, time, Time.SECOND), 1 + random.nextInt(3000));
            seeker.frame();
        }
        while (!seeker.approach(
                new Seeker.Target(scenario, scenario.duration(), Time.SECOND), 1 + random.nextInt(3000))) {
            assertThat(seeker.frame().now()).isLessThanOrEqualTo(scenario.duration());
        }

        String text = ScenarioWriter.write(scenario);
        Frame fromFile = new Run(ScenarioReader.read(text, "saved.yaml"))
                .advanceTo(Time.NEVER)
                .end(Traffic.NONE)
                .finish();

        assertThat(ScenarioWriter.write(fromFile.scenario())).isEqualTo(text);
        assertThat(JsonReport.of(seeker.frame().summary(), 0)).isEqualTo(JsonReport.of(fromFile.summary(), 0));
        assertThat(seeker.frame().history()).isEqualTo(fromFile.history());
    }

    @Test
    void policyDoesNotChangeWhoStartsWhen() {
        assertThat(starts(Cases.example("restart", "retry.attempts=1")))
                .hasSizeGreaterThan(3000)
                .isEqualTo(starts(Cases.example(
                        "restart", "retry.backoff=exponential", "retry.jitter=full", "breaker.enabled=true")));
    }

    private static Map<Long, List<Long>> starts(Scenario scenario) {
        Map<Long, List<Long>> starts = new HashMap<>();
        Run run = new Run(scenario);
        run.watch(new Observer() {
            @Override
            public void operationEnded(Operation operation, Answer answer, long now) {
                if (operation.startedAt() < 80 * Time.SECOND) {
                    starts.put(operation.number(), List.of(operation.startedAt(), (long) operation.client()));
                }
            }
        });
        run.advanceTo(Time.NEVER);
        return starts;
    }

    /** Keeps its own books of attempts and pools. */
    private static final class Auditor extends Observer {
        private final Scenario scenario;
        private final Map<Call, Integer> attempts = new IdentityHashMap<>();
        private final Map<List<Object>, Set<Request>> out = new HashMap<>();
        private final Map<List<Object>, Double> limits = new HashMap<>();
        private final Set<Request> open = new HashSet<>();
        final Map<Owner, Integer> dropped = new HashMap<>();
        private long latest;

        Auditor(Scenario scenario) {
            this.scenario = scenario;
        }

        /** The highest value that a limit ever has. */
        double most(Owner owner, Parameter<Double> limit) {
            return limits.computeIfAbsent(
                    List.of(owner, limit),
                    unused -> scenario.events().stream()
                            .flatMap(event -> event.sets().stream())
                            .filter(set -> set.address().covers(owner) && set.parameter() == limit)
                            .mapToDouble(set -> (Double) set.value())
                            .reduce(scenario.settings(owner).get(limit), Math::max));
        }

        @Override
        public void attemptStarted(Request request, long now) {
            assertThat(now).isGreaterThanOrEqualTo(latest);
            latest = now;
            open.add(request);
            assertThat((double) attempts.merge(request.call(), 1, Integer::sum))
                    .isLessThanOrEqualTo(most(request.call().site(), CallParameters.ATTEMPTS));
        }

        @Override
        public void sent(Request request, boolean vanishes, long now) {
            if (request.answer() == null) {
                pool(request).add(request);
                assertThat((double) pool(request).size())
                        .isLessThanOrEqualTo(most(request.call().site(), CallParameters.POOL));
            }
        }

        @Override
        public void attemptEnded(Request request, Failure failure, long now) {
            pool(request).remove(request);
            open.remove(request);
        }

        @Override
        public void attemptDropped(Request request, long now) {
            attemptEnded(request, null, now);
            dropped.merge(request.call().site(), 1, Integer::sum);
        }

        Stream<Request> open(Owner site) {
            return open.stream().filter(request -> request.call().site().equals(site));
        }

        private Set<Request> pool(Request request) {
            Call call = request.call();
            return out.computeIfAbsent(
                    List.of(
                            call.site(),
                            call.site().name().equals(call.operation().group().name())
                                    ? call.operation().client()
                                    : 0),
                    unused -> new HashSet<>());
        }
    }
}
