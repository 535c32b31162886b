package retrystorm.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.engine.Keys;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.policy.Breaker;
import retrystorm.run.Run;

/** Our breaker beside Resilience4j's, on a fake clock in milliseconds. */
class RealBreakerTest {
    private static final Exception FAILURE = new IOException();

    private static final class Pair extends Clock {
        final Breaker ours = new Breaker();
        final Breaker.Rules rules;
        final CircuitBreaker theirs;
        long now;

        Pair(int window, int minimum, int percent, int cooldown, int probes) {
            rules = new Breaker.Rules(true, window, minimum, percent / 100.0, cooldown, probes);
            theirs = CircuitBreaker.of(
                    "real",
                    CircuitBreakerConfig.custom()
                            .slidingWindowSize(window)
                            .minimumNumberOfCalls(minimum)
                            .failureRateThreshold(percent)
                            .waitDurationInOpenState(Duration.ofMillis(cooldown))
                            .permittedNumberOfCallsInHalfOpenState(probes)
                            .clock(this)
                            .build());
        }

        /** Asks both, and holds them to one answer. */
        int admit() {
            int ticket = ours.admit(rules, now);
            assertThat(theirs.tryAcquirePermission()).isEqualTo(ticket != Breaker.REFUSED);
            return ticket;
        }

        void finish(int ticket, boolean failed) {
            ours.record(rules, ticket, failed, now);
            if (failed) {
                theirs.onError(1, TimeUnit.MILLISECONDS, FAILURE);
            } else {
                theirs.onSuccess(1, TimeUnit.MILLISECONDS);
            }
        }

        Pair opened() {
            while (ours.state() == Breaker.State.CLOSED) {
                finish(admit(), true);
            }
            return this;
        }

        List<String> states() {
            return List.of(ours.state().name(), theirs.getState().name());
        }

        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(now);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }

    /** The histories overlap calls freely, and steer clear only of the differences that are tested below. */
    @Test
    void theyDecideAlikeOnThousandsOfHistories() {
        Set<String> transitions = new HashSet<>();
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(Keys.derive(seed, 0));
            int window = 1 + random.nextInt(20);
            int minimum = 1 + random.nextInt(25);
            // Time moves in even steps and the cooldown is odd, so no call falls on its very end.
            Pair pair = new Pair(
                    window,
                    minimum,
                    1 + random.nextInt(100),
                    1 + 2 * random.nextInt(40),
                    1 + random.nextInt(Math.min(window, minimum)));
            List<Integer> out = new ArrayList<>();
            double failing = random.nextDouble();
            for (int step = 0; step < 200; step++) {
                Breaker.State before = pair.ours.state();
                pair.now += 2L * random.nextInt(6);
                int ticket = out.isEmpty() || random.nextBoolean() ? pair.admit() : Breaker.REFUSED;
                if (ticket != Breaker.REFUSED) {
                    out.add(ticket);
                } else if (!out.isEmpty()) {
                    pair.finish(out.remove(random.nextInt(out.size())), random.nextDouble() < failing);
                }
                if (pair.ours.state() != before) {
                    transitions.add(before + ">" + pair.ours.state());
                    out.removeIf(earlier -> earlier != ticket);
                }
                assertThat(pair.theirs.getState().name())
                        .as("seed %d, step %d", seed, step)
                        .isEqualTo(pair.ours.state().name());
            }
        }
        assertThat(transitions)
                .containsExactlyInAnyOrder("CLOSED>OPEN", "OPEN>HALF_OPEN", "HALF_OPEN>OPEN", "HALF_OPEN>CLOSED");
    }

    @Test
    void onlyTheirsCountsLateResultsAsProbes() {
        Pair pair = new Pair(4, 4, 50, 100, 2);
        List<Integer> early = List.of(pair.admit(), pair.admit());
        pair.opened().now = 101;
        pair.admit();

        early.forEach(ticket -> pair.finish(ticket, false));

        assertThat(pair.states()).containsExactly("HALF_OPEN", "CLOSED");
    }

    @Test
    void onlyTheirsDecidesBeforeAllProbesAreBack() {
        Pair pair = new Pair(10, 2, 50, 100, 5).opened();
        pair.now = 101;

        pair.finish(pair.admit(), false);
        pair.finish(pair.admit(), false);

        assertThat(pair.states()).containsExactly("HALF_OPEN", "CLOSED");
    }

    @Test
    void onlyOursProbesAtTheVeryEndOfTheCooldown() {
        Pair pair = new Pair(4, 4, 50, 100, 2).opened();
        pair.now = 100;

        assertThat(pair.ours.admit(pair.rules, 100)).isNotEqualTo(Breaker.REFUSED);
        assertThat(pair.theirs.tryAcquirePermission()).isFalse();
    }

    @Test
    void onlyTheirsOpensOnSlowSuccesses() {
        Pair pair = new Pair(1, 1, 50, 100, 1);

        pair.ours.record(pair.rules, pair.admit(), false, 61_000);
        pair.theirs.onSuccess(61, TimeUnit.SECONDS);

        assertThat(pair.states()).containsExactly("CLOSED", "OPEN");
    }

    @Test
    void onlyTheirRetryRetriesARefusal() {
        CircuitBreaker open = new Pair(4, 4, 50, 100, 2).opened().theirs;
        Retry retry = Retry.of(
                "real", RetryConfig.custom().waitDuration(Duration.ZERO).build());
        Reading ours = Run.of(Cases.example("flaky", "errors=100%", "breaker.enabled=true", "duration=4s"))
                .totals();

        assertThatThrownBy(() -> retry.executeRunnable(() -> open.executeRunnable(() -> {})))
                .isInstanceOf(CallNotPermittedException.class);
        assertThat(open.getMetrics().getNumberOfNotPermittedCalls()).isEqualTo(3);
        assertThat(ours.sum(Metric.GAVE_UP_BREAKER)).as("one refusal a call").isBetween(300.0, ours.sum(Metric.CALLS));
    }
}
