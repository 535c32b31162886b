package retrystorm.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import retrystorm.Cases;
import retrystorm.app.threads.Threads;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Batch;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.model.Operation;
import retrystorm.param.Settings;
import retrystorm.run.Run;
import retrystorm.scenario.Owner;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;

/**
 * Holds the model's balancers and checks against HAProxy, while one real server fails fast. It takes about a
 * minute, stops by itself, and exits 1 if a share that fails is over 5 points from the model's.
 */
public final class RealCascade {
    /** The work is long so that a real failure, which takes some milliseconds, is instant beside it as the model's is. */
    private static final String SYSTEM = """
            duration: 65s
            clients: {users: {rate: 20/s, calls: {api: {timeout: 5s}}}}
            services: {api: {replicas: 5, workers: 10, time: 500ms, variation: 0.3, affected: 1}}
            events: [{at: 5s, set: {state: down}}]
            """;

    private static final String[] CHECKS = {"duration=25s", "health.interval=2s", "health.failures=3", "health.passes=2"
    };
    private static final int SEEDS = 10;
    private static final double MAX_APART = 5;

    private RealCascade() {}

    private record Reply(boolean failed, long took) {}

    private record Shares(String name, double real, double simulated, double millisToFail) {}

    public static void main(String[] args) {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        String leastBusy = SYSTEM.replace("affected", "balancer: least-busy, affected");
        List<Scenario> cases = List.of(
                Cases.yaml(SYSTEM), Cases.yaml(leastBusy), Cases.yaml(SYSTEM, CHECKS), Cases.yaml(leastBusy, CHECKS));
        List<Shares> results = Batch.of(
                        new Threads(cases.size()), cases.size(), (index, runner) -> compare(cases.get(index)))
                .await(() -> {});
        results.forEach(one -> System.out.printf(
                Locale.ROOT,
                "| %s | %.1f%% | %.1f%% | %.1f ms |%n",
                one.name(),
                one.real(),
                one.simulated(),
                one.millisToFail()));
        System.exit(results.stream().allMatch(one -> Math.abs(one.real() - one.simulated()) <= MAX_APART) ? 0 : 1);
    }

    private static Shares compare(Scenario scenario) {
        Settings service = scenario.settings(Owner.service("api"));
        boolean checked = ReplicaParameters.isChecked(service);
        String balance = service.get(ReplicaParameters.BALANCER) == ReplicaParameters.Balancer.LEAST_BUSY
                ? "leastconn"
                : "roundrobin";
        double ours = LongStream.rangeClosed(1, SEEDS)
                .mapToDouble(seed -> simulated(scenario.withSeed(seed)))
                .average()
                .orElseThrow();
        List<RealServer> servers = new ArrayList<>();
        try {
            for (int i = 0; i < service.count(ReplicaParameters.REPLICAS); i++) {
                servers.add(new RealServer(service, i));
            }
            List<Operation> arrivals = RealRun.arrivals(scenario);
            HttpClient client = RealRun.client();
            try (Haproxy proxy = new Haproxy(servers, balance, checked)) {
                List<Reply> replies = play(arrivals, scenario.events().get(0).at(), client, proxy, servers.get(0));
                LongSummaryStatistics failures = replies.stream()
                        .filter(Reply::failed)
                        .mapToLong(Reply::took)
                        .summaryStatistics();
                return new Shares(
                        balance + (checked ? ", with checks" : ""),
                        100.0 * failures.getCount() / replies.size(),
                        ours,
                        failures.getAverage() / Time.MILLISECOND);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            servers.forEach(RealServer::close);
        }
    }

    /** The percentage that fail, of the users who arrive once the fault has begun. */
    private static double simulated(Scenario scenario) {
        Run run = new Run(scenario).advanceTo(scenario.events().get(0).at());
        run.resetStatistics();
        Reading totals = run.advanceTo(Time.NEVER).totals();
        return 100 * totals.sum(Metric.FAILED) / totals.sum(Metric.STARTED);
    }

    /** The replies to the users who arrive once the fault has begun. */
    private static List<Reply> play(
            List<Operation> arrivals, long faultAt, HttpClient client, Haproxy proxy, RealServer faulty) {
        HttpRequest request = HttpRequest.newBuilder(proxy.address())
                .timeout(Duration.ofSeconds(5))
                .build();
        List<CompletableFuture<Reply>> replies = new ArrayList<>();
        long began = System.nanoTime();
        for (Operation arrival : arrivals) {
            RealServer.waitUntil(began + arrival.startedAt());
            boolean inFault = arrival.startedAt() >= faultAt;
            if (inFault) {
                faulty.failFast();
            }
            long sent = System.nanoTime();
            CompletableFuture<Reply> reply = client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                    .handle((response, failure) ->
                            new Reply(failure != null || response.statusCode() >= 300, System.nanoTime() - sent));
            if (inFault) {
                replies.add(reply);
            }
        }
        return replies.stream().map(CompletableFuture::join).toList();
    }
}
