package retrystorm.validation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.Cases;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.model.Call;
import retrystorm.model.Observer;
import retrystorm.model.Request;
import retrystorm.policy.Failure;
import retrystorm.policy.RetryDelaySequence;
import retrystorm.run.Run;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Overrides;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Preset;
import retrystorm.scenario.Scenario;
import software.amazon.awssdk.retries.DefaultRetryStrategy;
import software.amazon.awssdk.retries.api.AcquireInitialTokenRequest;
import software.amazon.awssdk.retries.api.RecordSuccessRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenResponse;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.retries.api.RetryToken;
import software.amazon.awssdk.retries.api.TokenAcquisitionFailedException;

/** The AWS presets beside the standard retry strategy of the AWS SDK for Java, which hears every result of a run. */
class RealRetryTest {
    /** Where the Java SDK differed from botocore before 2026. */
    private static final List<String> AS_IN_JAVA =
            List.of("budget.timeout-cost=5", "retry.base=100ms", "retry.rejected-factor=10");

    /** Holds each of our decisions to theirs. */
    private static final class Referee extends Observer {
        final Set<String> seen = new HashSet<>();
        int decisions;
        private final RetryStrategy theirs;
        private final RetryDelaySequence.Rules ours;
        private final Map<Call, RetryToken> tokens = new HashMap<>();
        private final Map<Call, Integer> retries = new HashMap<>();
        private boolean theyRetry;
        private long longest;

        @SuppressWarnings("deprecation") // No other builder gives the behaviour from before 2026.
        Referee(boolean of2026, Scenario scenario) {
            ours = CallParameters.waits(scenario.settings(Owner.call("users", "api")));
            theirs = DefaultRetryStrategy.standardStrategyBuilder(of2026)
                    .retryOnException(thrown -> !Failure.INVALID.name().equals(thrown.getMessage()))
                    .treatAsThrottling(thrown -> Failure.REJECTED.name().equals(thrown.getMessage()))
                    .build();
        }

        @Override
        public void attemptStarted(Request request, long now) {
            tokens.computeIfAbsent(
                    request.call(),
                    call -> theirs.acquireInitialToken(AcquireInitialTokenRequest.create("api"))
                            .token());
        }

        @Override
        public void attemptEnded(Request request, @Nullable Failure failure, long now) {
            RetryToken token = requireNonNull(tokens.remove(request.call()));
            if (failure == null) {
                theirs.recordSuccess(RecordSuccessRequest.create(token));
                return;
            }
            try {
                RefreshRetryTokenResponse retry = theirs.refreshRetryToken(RefreshRetryTokenRequest.builder()
                        .token(token)
                        .failure(new Exception(failure.name()))
                        .build());
                tokens.put(request.call(), retry.token());
                theyRetry = true;
                seen.add("retry after " + failure);
                longest = (failure == Failure.REJECTED ? ours.afterRejection() : ours.usual())
                        .withoutJitter(retries.merge(request.call(), 1, Integer::sum));
                // Their jitter cannot be seeded, so only its range can be compared.
                assertThat(retry.delay()).isBetween(Duration.ZERO, Duration.ofNanos(longest));
            } catch (TokenAcquisitionFailedException refused) {
                theyRetry = false;
            }
        }

        @Override
        public void waits(Call call, long delay, long now) {
            decisions++;
            assertThat(theyRetry).as("we retry at %d ns", now).isTrue();
            assertThat(delay).isLessThanOrEqualTo(longest);
        }

        @Override
        public void gaveUp(Call call, Metric reason, long now) {
            decisions++;
            seen.add(reason.label());
            assertThat(theyRetry).as("we give up at %d ns: %s", now, reason).isFalse();
        }
    }

    @ParameterizedTest(name = "the behaviour of 2026: {0}")
    @ValueSource(booleans = {false, true})
    void theyRetryAndGiveUpAlike(boolean of2026) {
        Set<String> seen = new HashSet<>();
        int decisions = 0;
        for (int seed = 0; seed < (Cases.FULL ? 300 : 30); seed++) {
            Scenario system = randomSystem(seed);
            Scenario scenario = of2026
                    ? system.withAll(Preset.AWS_SDK_2026.on(system))
                    : Overrides.apply(system.withAll(Preset.AWS_SDK.on(system)), AS_IN_JAVA);
            Referee referee = new Referee(of2026, scenario);
            Run run = new Run(scenario);
            run.watch(referee);
            run.advanceTo(Time.NEVER);
            seen.addAll(referee.seen);
            decisions += referee.decisions;
        }
        assertThat(decisions).isGreaterThan(10_000);
        assertThat(seen)
                .containsExactlyInAnyOrder(
                        "retry after TIMEOUT",
                        "retry after ERROR",
                        "retry after REJECTED",
                        "not retryable",
                        "no attempts left",
                        "retry budget empty");
    }

    /** Its mix of failures changes every five seconds, so that the bucket drains and refills. */
    private static Scenario randomSystem(int seed) {
        Random random = new Random(KeyedRandom.derive(seed, 0));
        StringBuilder text = new StringBuilder("""
                duration: 40s
                clients: {users: {rate: 40/s, calls: {api: {timeout: 1s}}}}
                services: {api: {workers: unlimited}}
                events:
                """);
        for (int at = 0; at < 40; at += 5) {
            int most = random.nextBoolean() ? 5 : 50;
            text.append("- {at: %ds, set: {errors: %d%%, invalid: %d%%, admit: %d%%, network.loss: %d%%}}\n"
                    .formatted(
                            at,
                            random.nextInt(most),
                            random.nextInt(most),
                            100 - random.nextInt(most),
                            random.nextInt(most)));
        }
        return Cases.yaml(text.toString()).withSeed(seed);
    }
}
