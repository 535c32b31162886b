package retrystorm.scenario;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Scope;
import retrystorm.param.Settings;

/** The retries, budget and breaker of a real library, as ordinary parameters. Timeouts stay as the scenario has them. */
public enum Preset {
    RESILIENCE4J(
            "Resilience4j",
            "Resilience4j 2.3.0, the defaults of Retry and CircuitBreaker",
            "It also retries calls that its breaker refuses, counts late results as probes, and opens on slow calls. Ours does none of those.",
            "retry.attempts=3 retry.backoff=fixed retry.base=500ms retry.when=timeout,error,rejected,invalid"
                    + " breaker.enabled=true breaker.window=100 breaker.minimum=100 breaker.threshold=50% breaker.cooldown=60s breaker.probes=10"),
    AWS_SDK(
            "The AWS SDK",
            "botocore 1.34.107 and later, standard mode",
            "Its 500 tokens at 5 a retry are 100 here. A retry after a timeout really costs double, and one that succeeds gets its cost back.",
            "retry.attempts=3 retry.backoff=exponential retry.base=1s retry.max-delay=20s retry.jitter=full budget.kind=bucket budget.tokens=100 budget.ratio=20%"),
    AWS_SDK_2026(
            "The AWS SDK of 2026",
            "botocore of August 2026, standard mode with AWS_NEW_RETRIES_2026",
            "Its 500 tokens at 14 a retry are 35.7 here. A retry after throttling really waits from 1 s and costs less, and one that succeeds gets its cost back.",
            "retry.attempts=3 retry.backoff=exponential retry.base=50ms retry.max-delay=20s retry.jitter=full budget.kind=bucket budget.tokens=35.7 budget.ratio=7.1%"),
    DOTNET(
            ".NET",
            "the standard resilience handler of dotnet/extensions at 5862342c9a, on Polly 8",
            "Its 3 retries are 4 attempts here. Full jitter stands in for its own formula, and the last 100 results for its breaker's 30 s."
                    + " It also sets timeouts of 10 s an attempt and 30 s a call, and a limit of 1,000 calls at once.",
            "retry.attempts=4 retry.backoff=exponential retry.base=2s retry.max-delay=unlimited retry.jitter=full retry.honor-retry-after=true"
                    + " breaker.enabled=true breaker.window=100 breaker.minimum=100 breaker.threshold=10% breaker.cooldown=5s breaker.probes=1"),
    GOOGLE_SRE(
            "Google's SRE book",
            "Google, Site Reliability Engineering, chapter 21",
            "It gives 3 attempts and retries under 10% of requests. The two-minute window and the waits are our choice."
                    + " Its adaptive throttling, and its advice to retry at one layer only, are left out.",
            "retry.attempts=3 retry.backoff=exponential retry.jitter=full budget.kind=ratio budget.tokens=0 budget.ratio=10% budget.window=2m");

    private final String label;
    private final String source;
    private final String differences;
    private final String values;

    Preset(String label, String source, String differences, String values) {
        this.label = label;
        this.source = source;
        this.differences = differences;
        this.values = values;
    }

    public String label() {
        return label;
    }

    /** Its source and version, and where our model differs from it. */
    public String note() {
        return label + ", from " + source + ". " + differences;
    }

    /**
     * A value for every retry, budget and breaker parameter, so that nothing of an earlier policy is left.
     *
     * @param site null for every call site
     */
    public List<Assignment<?>> at(@Nullable Owner site) {
        Map<String, String> own = Pattern.compile(" ")
                .splitAsStream(values)
                .collect(Collectors.toMap(
                        pair -> pair.substring(0, pair.indexOf('=')), pair -> pair.substring(pair.indexOf('=') + 1)));
        return Parameters.of(Scope.CALLS).stream()
                .filter(parameter -> parameter.key().matches("(retry|budget|breaker)\\..*"))
                .<Assignment<?>>map(parameter -> new Address<>(site, parameter)
                        .toText(own.getOrDefault(parameter.key(), Settings.DEFAULTS.print(parameter))))
                .toList();
    }

    /** Whether every call site is set just so. */
    public boolean isUsedBy(Scenario scenario) {
        return scenario.withAll(at(null)).settings().equals(scenario.settings());
    }
}
