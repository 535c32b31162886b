package retrystorm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.files.disk.BuiltIn;
import retrystorm.param.BadInputException;
import retrystorm.param.Scope;
import retrystorm.picture.story.Differences;
import retrystorm.policy.Failure;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.BudgetParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

class ConfigFileTest {
    private static final String SPRING = """
            db.password: hunter2
            resilience4j.retry:
              configs:
                default:
                  max-attempts: 4
                  wait_duration: 200
                  enableExponentialBackoff: true
                gentle:
                  waitDuration: PT2S
                  exponentialBackoffMultiplier: 3
              instances:
                stock:
                  maxRetryAttempts: 9
                  hunter2: hunter2
                billing:
                  baseConfig: gentle
            resilience4j:
              time-limiter.instances.stock.timeout-duration: 750ms
              ratelimiter.instances.stock.timeoutDuration: 9s
              circuitbreaker:
                instances:
                  stock: {slidingWindowSize: 8, waitDurationInOpenState: 3000}
            ---
            spring.config.activate.on-profile: live
            resilience4j.retry.instances.stock.maxAttempts: 2
            """;
    private static final String GRPC = """
            {"methodConfig": [
            \t{"name": [{"service": "shop.Stock", "method": "Get"}], "timeout": "4s", "retryPolicy": {"maxAttempts": 9,
            \t  "initialBackoff": "0.2s", "maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": [14]}},
            \t{"name": [{"service": "shop.Stock", "method": "Find"}], "hedgingPolicy": {"maxAttempts": 2, "hedgingDelay": ".05s"}},
            \t{"name": [{}], "timeout": "30s"}],
             "retryThrottling": {"maxTokens": 20, "tokenRatio": 2.5e-1}}
            """;
    private static final String ENVOY = """
            virtual_hosts:
            - name: shop
              retry_policy: {retry_on: 5xx}
              routes:
              - match: {prefix: /pay}
                route:
                  cluster: pay
                  timeout: 4s
                  request_headers_to_add: [{header: {key: token, value: hunter2}}]
                  retryPolicy: {retryOn: "gateway-error,hunter2", numRetries: 2, perTryTimeout: {seconds: 1, nanos: 500000000}}
              - match: {prefix: /list}
                route: {cluster: list}
              - match: {prefix: /idle}
                route: {cluster: list, timeout: 0s, retry_policy: {num_retries: 5}}
            clusters:
            - name: pay
              port: ${PORT}
              circuit_breakers:
                thresholds:
                - {priority: HIGH, max_retries: 50}
                - {max_retries: 7, max_requests: 40}
            """;
    private static final String ROUTE = """
            kind: VirtualService
            metadata: {name: stock}
            spec:
              http:
              - route: [{destination: {host: stock}}]
            """;
    private static final String RULE = """
            kind: DestinationRule
            metadata: {name: stock-limits}
            spec:
              host: stock.default.svc.cluster.local
              trafficPolicy: {connectionPool: {http: {maxRetries: 6}}}
            """;

    private static RealPolicy read(String text, @Nullable String name) {
        return ConfigFile.read(text, "settings").choose(name);
    }

    private static String told(String text, @Nullable String name) {
        return String.join("\n", read(text, name).lines("settings"));
    }

    private static String retry(String keys) {
        return "resilience4j.retry.instances.a: {" + keys + "}";
    }

    @Test
    void anInstanceInheritsTheDefaultConfigInAnySpelling() {
        RealPolicy stock = read(SPRING, "stock");
        assertThat(stock.summary())
                .isEqualTo("4 attempts, waiting 200 ms, 300 ms, 450 ms; 750 ms for each attempt; a circuit breaker.");
        assertThat(stock.values().get(BreakerParameters.MINIMUM)).isEqualTo(8);
        assertThat(stock.values().get(BreakerParameters.COOLDOWN)).isEqualTo(3);
        assertThat(told(SPRING, "stock"))
                .contains(
                        "line 5: `max-attempts: 4` here means 4 attempts", "line 13: `maxRetryAttempts` does nothing");
    }

    @Test
    void aBaseConfigAndAProfileEachChangeOnlyWhatTheySet() {
        assertThat(read(SPRING, "billing").summary()).isEqualTo("4 attempts, waiting 2 s, 6 s, 18 s.");
        assertThat(read(SPRING, "stock@live").summary()).startsWith("2 attempts, waiting 200 ms;");
        assertThat(ConfigFile.read("spring.profiles: {active: live}\n" + retry("maxAttempts: 2"), "f")
                        .candidates())
                .extracting(PolicyCandidate::name)
                .containsExactly("a");
    }

    @Test
    void propertiesReadAsPeopleSaveThem() {
        String text = "\uFEFF# note\r\nresilience4j.retry.instances[a.b].max-attempts = 2 \r\n\r\n"
                + "resilience4j.retry.instances[a.b].retry-exceptions[0]=java.util.concurrent.\\\r\n  TimeoutException\r\n"
                + "resilience4j.retry.instances[a.b].retry-exceptions[1]=java.net.ConnectException\r\n";
        RealPolicy policy = read(text, "a.b");
        assertThat(policy.summary()).isEqualTo("2 attempts, waiting 500 ms.");
        assertThat(policy.values().get(CallParameters.WHEN)).containsExactly(Failure.TIMEOUT, Failure.ERROR);
    }

    @Test
    void whatResilience4jIgnoresDoesNotShapeTheWaits() {
        assertThat(told(retry("enableExponentialBackoff: true"), null))
                .contains("waiting 500 ms.", "does nothing without a waitDuration");
        assertThat(told(
                        retry("waitDuration: 2s, enableExponentialBackoff: true, exponentialMaxWaitDuration: 2s"),
                        null))
                .contains("waiting 2 s, 3 s.", "does nothing unless exponentialBackoffMultiplier");
        assertThat(told(retry("maxAtempts: 7"), null)).contains(": 3 attempts", "Did you mean maxAttempts?");
    }

    @Test
    void grpcHoldsAttemptsToFiveAndItsTimeoutIsADeadline() {
        RealPolicy get = read(GRPC, "Get");
        assertThat(get.summary())
                .isEqualTo(
                        "5 attempts, waiting 200 ms, 400 ms, 800 ms, 1 s (±20%); no timeout for an attempt; 4 s for the whole call; a retry budget.");
        assertThat(get.values().get(CallParameters.WHEN)).containsExactly(Failure.ERROR, Failure.REJECTED);
        assertThat(get.values().get(BudgetParameters.RATIO)).isEqualTo(0.25);
        assertThat(read(GRPC, "shop.Stock/Find").summary()).startsWith("2 attempts, hedged 50 ms apart");
        assertThat(read(GRPC, "default").summary()).startsWith("1 attempt");
    }

    @Test
    void anEnvoyRouteTakesItsHostsPolicyAndItsClustersLimits() {
        assertThat(read(ENVOY, "pay").summary())
                .isEqualTo(
                        "3 attempts, waiting at random up to 25 ms, 50 ms; 1.5 s for each attempt; 4 s for the whole call;"
                                + " at most 7 retries at once; at most 40 calls at once.");
        RealPolicy list = read(ENVOY, "/list");
        assertThat(list.summary()).contains("2 attempts", "15 s for the whole call", "at most 3 retries at once");
        assertThat(list.values().get(CallParameters.WHEN)).doesNotContain(Failure.TIMEOUT);
        assertThat(told(ENVOY, "/idle"))
                .contains("1 attempt", "`num_retries` does nothing without retry_on")
                .doesNotContain("whole call");
    }

    @Test
    void istioCountsRetriesAndRetriesTwiceUnasked() {
        assertThat(told(ROUTE + "    retries: {attempts: 3, perTryTimeout: 1m30s}", null))
                .contains("line 6: `attempts: 3` here means 4 attempts", "90 s for each attempt");
        assertThat(read(ROUTE + "    retries: {attempts: 0}", null).summary()).startsWith("1 attempt");
        assertThat(read(ROUTE + "---\n" + RULE, null).summary())
                .isEqualTo("3 attempts, waiting at random up to 25 ms, 50 ms; at most 6 retries at once.");
    }

    @Test
    void limitsAloneLeaveTheAttemptsAndTimeoutsAsTheyWere() {
        assertThat(read(RULE, null).decided())
                .contains(BudgetParameters.TOKENS)
                .doesNotContain(CallParameters.ATTEMPTS, CallParameters.TIMEOUT);
    }

    @Test
    void aFileInAConfigMapKeepsItsLines() {
        assertThat(told("kind: ConfigMap\ndata:\n  application.yml: |\n    a: b\n    " + retry("maxAttempts: 6"), null))
                .contains("line 5: `maxAttempts: 6`");
    }

    @Test
    void aScenarioThatNamesALibraryIsStillAScenario() {
        assertThat(ConfigFile.isConfigFile("clients:\n  resilience4j: {rate: 1/s}\nservices:\n  api: {}"))
                .isFalse();
        assertThat(ConfigFile.isConfigFile("orders: {url: x}\n" + retry("maxAttempts: 2")))
                .isTrue();
    }

    @Test
    void aLinkThatTakesAPolicyIsNamedOnceInTheCaption() {
        Scenario before = BuiltIn.example("layers");
        Owner link = before.owners(Scope.CALLS).get(0);
        Scenario after = before.withAll(read(SPRING, "stock").at(link));
        assertThat(Differences.between(before, after))
                .containsOnlyOnce(link.label())
                .contains("Timeout 750 ms", "First wait 200 ms");
    }

    @Test
    void severalPoliciesNeedAName() {
        assertThatThrownBy(() -> read(ENVOY, null)).hasMessageContainingAll("--config-name", "/pay, /list, /idle");
        assertThatThrownBy(() -> read(ENVOY, "list")).hasMessageContaining("2 policies of that name");
        assertThatThrownBy(() -> read(ENVOY, "nothing")).hasMessageContaining("no policy named");
    }

    @Test
    void aPlaceholderIsPointedOut() {
        assertThatThrownBy(() -> read("\n" + retry("maxAttempts: ${TRIES}"), null))
                .hasMessageContaining("line 2: maxAttempts is a ${placeholder}");
        assertThatThrownBy(() -> read(ROUTE + "    timeout: {{ .Values.wait }}", null))
                .hasMessageContaining("line 6: timeout is a ${placeholder}");
        assertThat(told(retry("maxAttempts: ${TRIES:5}"), null))
                .contains("${placeholder}", "We use its fallback", "`maxAttempts: 5` here means 5 attempts");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing", "db: {password: hunter2}", "hunter2", "[1, 2]", "kind: Deployment"})
    void aFileWithNoRetrySettingsSaysSo(String text) {
        assertThatThrownBy(() -> read(text, null))
                .hasMessageContaining("has no retry settings")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void nothingUnrelatedIsShown() {
        assertThat(told(SPRING, "stock") + told(ENVOY, "/pay"))
                .doesNotContain("hunter2")
                .contains("line 14: The key on this line");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: \"hunter2",
                "password: *hunter2",
                "password: !hunter2!x y",
                "password: hunter2: x",
                "password: \"\\hunter2\"",
                "password: [hunter2",
                "%hunter2 !\n%YAML hunter2",
                "password:\n\thunter2: x",
                "password: hunter2\u0001",
                "password: |hunter2",
                "resilience4j.retry.instances.a.maxAttempts: hunter2",
                "resilience4j.retry.instances.a.maxAttempts: ${A:hunter2}",
                "resilience4j.retry.instances.a.baseConfig: hunter2",
                "resilience4j.retry.instances.a.x=\\uhunter2"
            })
    void aMistakeGivesItsLineAndNoneOfItsText(String text) {
        assertThatThrownBy(() -> read(text, null))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("settings, line ")
                .hasMessageNotContaining("unter2")
                .hasNoCause();
    }

    @Test
    void aFileThatWouldTakeLongIsRefused() {
        StringBuilder doubling = new StringBuilder("a0: &a0 [x]\n");
        IntStream.range(0, 40).forEach(i -> doubling.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i + 1, i + 1, i, i)));
        assertThatThrownBy(() -> read(doubling.toString(), null)).hasMessageContaining("past the limit");
        String large = doubling.toString()
                .lines()
                .limit(15)
                .map(line -> "    " + line + "\n")
                .collect(Collectors.joining());
        String configMap = "---\nkind: ConfigMap\ndata:\n  a.yml: |\n" + large;
        assertThatThrownBy(() -> read(configMap.repeat(1000), null))
                .hasMessageStartingWith("settings is past the limit");
        assertThatThrownBy(() -> read("[".repeat(5000), null)).hasMessageContaining("limit on nesting");
        assertThatThrownBy(() -> read("resilience4j.retry.configs: {a: {baseConfig: b}, b: {baseConfig: a}}", "a"))
                .hasMessageContaining("circle");
    }
}
