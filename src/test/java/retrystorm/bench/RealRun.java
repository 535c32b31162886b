package retrystorm.bench;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import retrystorm.app.threads.Threads;
import retrystorm.engine.Time;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.metrics.Recorder;
import retrystorm.model.Observer;
import retrystorm.model.Operation;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.run.Run;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Judge;
import retrystorm.verdict.Monitor;
import retrystorm.verdict.Trials;
import retrystorm.verdict.Verdict;

/**
 * Plays a one-service scenario for real: HTTP on loopback, through Resilience4j. It takes only the users' arrival times
 * from the simulation, and is counted and judged by the same code.
 */
final class RealRun {
    record Result(Verdict verdict, Reading totals, History history) {}

    private final Scenario scenario;
    private final Owner users;
    private final Owner service;
    private final Settings site;
    private final Recorder recorder;
    private final Monitor monitor;
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(Threads.daemonFactory("real clock"));
    private final HttpClient client = client();
    private final List<Operation> arrivals;
    private int unfinished;

    RealRun(Scenario scenario) {
        this.scenario = scenario;
        users = scenario.owners(Scope.CLIENTS).get(0);
        service = scenario.owners(Scope.SERVICES).get(0);
        site = scenario.settings(scenario.owners(Scope.CALLS).get(0));
        recorder = new Recorder(scenario.owners());
        monitor = new Monitor(scenario);
        arrivals = arrivals(scenario);
    }

    static List<Operation> arrivals(Scenario scenario) {
        List<Operation> arrivals = new ArrayList<>();
        Run run = new Run(scenario);
        run.watch(new Observer() {
            @Override
            public void operationStarted(Operation operation) {
                arrivals.add(operation);
            }
        });
        run.advanceTo(Time.NEVER);
        return arrivals;
    }

    static HttpClient client() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .executor(Threads.pool("real client", 2))
                .build();
    }

    Result play() {
        Retry retry = Retry.of(
                "real",
                RetryConfig.custom()
                        .maxAttempts(site.count(CallParameters.ATTEMPTS))
                        // Its asynchronous retry takes a wait of 0 to mean "do not retry".
                        .waitDuration(Duration.ofMillis(1))
                        .ignoreExceptions(CallNotPermittedException.class)
                        .build());
        List<CircuitBreaker> breakers = Stream.generate(this::breaker)
                .limit(scenario.settings(users).count(ClientParameters.COUNT))
                .toList();
        try (RealServer server = new RealServer(scenario.settings(service), scenario.seed())) {
            HttpRequest request = HttpRequest.newBuilder(server.address())
                    .timeout(Duration.ofNanos(site.nanos(CallParameters.TIMEOUT)))
                    .build();
            long began = System.nanoTime() + Time.SECOND;
            BiConsumer<Long, Runnable> at =
                    (time, job) -> clock.schedule(job, began + time - System.nanoTime(), TimeUnit.NANOSECONDS);
            scenario.events().forEach(stall -> at.accept(stall.at(), () -> server.stall(stall.duration())));
            arrivals.forEach(operation ->
                    at.accept(operation.startedAt(), () -> start(request, retry, breakers.get(operation.client()))));
            LongStream.rangeClosed(1, scenario.duration() / Time.SECOND)
                    .forEach(second ->
                            at.accept(second * Time.SECOND, () -> closeSecond(server, second * Time.SECOND)));
            RealServer.waitUntil(began + scenario.duration() + 200 * Time.MILLISECOND);
            clock.shutdownNow();
            synchronized (this) {
                return new Result(
                        Judge.judge(
                                        monitor.diagnose(scenario.settings(), scenario.events()),
                                        new Snapshot(Map.of(), Map.of()),
                                        Trials.NONE)
                                .verdict(),
                        recorder.totals(),
                        recorder.history());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private CircuitBreaker breaker() {
        CircuitBreaker breaker = CircuitBreaker.of(
                "real",
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(site.count(BreakerParameters.WINDOW))
                        .minimumNumberOfCalls(site.count(BreakerParameters.MINIMUM))
                        .failureRateThreshold(
                                100 * site.get(BreakerParameters.THRESHOLD).floatValue())
                        .waitDurationInOpenState(Duration.ofNanos(site.nanos(BreakerParameters.COOLDOWN)))
                        .permittedNumberOfCallsInHalfOpenState(site.count(BreakerParameters.PROBES))
                        .build());
        if (!site.get(BreakerParameters.ENABLED)) {
            breaker.transitionToDisabledState();
        }
        return breaker;
    }

    private void start(HttpRequest request, Retry retry, CircuitBreaker breaker) {
        count(users, Metric.STARTED, 1);
        AtomicInteger attempts = new AtomicInteger();
        Supplier<CompletionStage<HttpResponse<Void>>> send = () -> {
            count(service, Metric.ARRIVED, 0);
            if (attempts.incrementAndGet() > 1) {
                count(service, Metric.ARRIVED_RETRIES, 0);
            }
            return client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        };
        retry.executeCompletionStage(clock, CircuitBreaker.decorateCompletionStage(breaker, send))
                .whenComplete(
                        (response, failure) -> count(users, failure == null ? Metric.SUCCEEDED : Metric.FAILED, -1));
    }

    private synchronized void count(Owner owner, Metric metric, int moreUnfinished) {
        recorder.counters(owner).add(metric);
        unfinished += moreUnfinished;
    }

    private synchronized void closeSecond(RealServer server, long now) {
        recorder.counters(users).set(Metric.UNFINISHED, unfinished);
        recorder.counters(service).set(Metric.QUEUED, server.queued());
        recorder.counters(service).set(Metric.CAPACITY, Capacity.healthy(scenario.settings(service)));
        monitor.observe(recorder.closeSecond(), scenario.settings(), scenario.eventsBefore(now));
    }
}
