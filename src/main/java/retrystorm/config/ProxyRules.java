package retrystorm.config;

import static retrystorm.config.ValueFormat.COUNT;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import retrystorm.param.Parameter;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.policy.Backoff;
import retrystorm.policy.Budget;
import retrystorm.policy.Failure;
import retrystorm.policy.Jitter;
import retrystorm.scenario.BudgetParameters;
import retrystorm.scenario.CallParameters;

/** Reads the settings that Envoy and Istio share, since Istio works by configuring Envoy. */
record ProxyRules(PolicyReading reading, ValueFormat timeFormat) {
    static final String STATUS_CODES = "retriable-status-codes";

    private static final double DEFAULT_BASE_WAIT = 0.025;
    private static final double MIN_BASE_WAIT = 0.001;
    private static final List<String> CONNECTION_CONDITIONS =
            List.of("5xx", "gateway-error", "connect-failure", "refused-stream", "reset", "reset-before-request");
    private static final List<String> ERROR_ANSWER_CONDITIONS = List.of("5xx", "gateway-error", "internal");
    private static final List<String> UNMODELLED_CONDITIONS = List.of(
            "cancelled", "deadline-exceeded", "retriable-headers", "envoy-ratelimited", "http3-post-connect-failure");

    /** Returns the number of retries. */
    double readAttempts(Entry retries, double defaultRetries) {
        double count = reading.explain(
                retries,
                COUNT,
                defaultRetries,
                given -> Words.count(given + 1, "attempt") + ": the first, and "
                        + (given == 0 ? "no retries" : PolicySummary.retries(given)));
        reading.setNumber(CallParameters.ATTEMPTS, count + 1);
        return count;
    }

    /** Reads a timeout or a deadline, and returns whether there is one. Zero turns it off. */
    boolean readTimeLimit(Parameter<Double> parameter, Entry entry, double defaultSeconds) {
        boolean isDeadline = parameter.equals(CallParameters.DEADLINE);
        String scope = isDeadline ? " over all attempts" : " for each attempt";
        String noun = isDeadline ? "deadline" : "timeout";
        double seconds = reading.explain(
                entry,
                timeFormat,
                defaultSeconds,
                given -> given == 0 ? "no " + noun + scope : timeFormat.fillIn("a " + noun + " of {}" + scope, given));
        reading.setNumber(parameter, seconds == 0 ? Quantity.UNBOUNDED : seconds);
        return seconds > 0;
    }

    void readWaits(Entry base, Entry longest) {
        String meaning = "a random wait of up to {}, a limit that doubles with each retry";
        double given = reading.explain(
                base, timeFormat, DEFAULT_BASE_WAIT, wait -> timeFormat.fillIn(meaning, Math.max(MIN_BASE_WAIT, wait)));
        double first = Math.max(MIN_BASE_WAIT, given);
        reading.set(CallParameters.BACKOFF, Backoff.EXPONENTIAL);
        reading.set(CallParameters.JITTER, Jitter.FULL);
        reading.setNumber(CallParameters.BASE, first);
        if (longest.isBlank()) {
            reading.assume(timeFormat.fillIn("The longest wait is ten times the first limit: {}.", 10 * first));
            reading.setNumber(CallParameters.MAX_DELAY, 10 * first);
        } else {
            reading.read(CallParameters.MAX_DELAY, longest, timeFormat, "a longest wait of {}");
        }
    }

    /**
     * @param conditions those of the entry, or else the default ones
     * @param statuses the HTTP statuses that are retried as well
     */
    void readConditions(Entry entry, List<String> conditions, List<String> statuses, boolean hasPerTryTimeout) {
        Set<Failure> failures = EnumSet.noneOf(Failure.class);
        Set<String> understood = new LinkedHashSet<>();
        for (String condition : conditions) {
            if (!failuresOf(condition).isEmpty()
                    || UNMODELLED_CONDITIONS.contains(condition)
                    || condition.equals(STATUS_CODES)
                    || statuses.contains(condition)) {
                understood.add(condition);
                failures.addAll(failuresOf(condition));
            } else {
                reading.ignored(entry, "has a condition that Envoy does not know.");
            }
        }
        List<Failure> byStatus =
                statuses.stream().map(ProxyRules::failureOfStatus).toList();
        failures.addAll(byStatus);
        if (!hasPerTryTimeout) {
            failures.remove(Failure.TIMEOUT);
        }
        String effect = "retries after " + PolicySummary.failures(failures);
        if (entry.isBlank()) {
            reading.unset(entry, String.join(", ", understood) + ". We take that for " + effect);
        } else {
            reading.means(entry, String.join(",", understood), effect);
        }
        reading.noteIfOnlySomeErrors(
                entry,
                !Collections.disjoint(conditions, CONNECTION_CONDITIONS) || conditions.contains("unavailable"),
                !Collections.disjoint(conditions, ERROR_ANSWER_CONDITIONS) || byStatus.contains(Failure.ERROR));
        reading.setFailures(CallParameters.WHEN, failures);
    }

    static List<String> statuses(List<String> words) {
        return words.stream()
                .filter(word -> word.matches("[45]\\d\\d"))
                .distinct()
                .toList();
    }

    /** @param defaultLimit infinite for no limit */
    void readConcurrentRetries(Entry limit, double defaultLimit) {
        double count = reading.explain(
                limit,
                COUNT,
                defaultLimit,
                given -> Double.isInfinite(given)
                        ? "no limit on retries at once"
                        : "at most " + PolicySummary.retries(given)
                                + " at once from each client. It is not a number of attempts");
        reading.set(BudgetParameters.KIND, Double.isInfinite(count) ? Budget.Kind.NONE : Budget.Kind.CONCURRENT);
        if (Double.isFinite(count)) {
            reading.setNumber(BudgetParameters.TOKENS, count);
            reading.setNumber(BudgetParameters.RATIO, 0);
        }
    }

    void readBudget(Entry percent, Entry minimum, Entry maxRetries) {
        reading.set(BudgetParameters.KIND, Budget.Kind.CONCURRENT);
        String meaning = "that retries at once are limited to {} of the requests in flight";
        reading.read(BudgetParameters.RATIO, percent, ValueFormat.PERCENT, 0.2, meaning);
        reading.read(BudgetParameters.TOKENS, minimum, COUNT, 3, "that the budget always allows {} at once");
        reading.ignored(maxRetries, "is overridden by the retry budget.");
    }

    void readConcurrentCalls(Entry limit, double defaultLimit) {
        boolean isUnlimited = limit.isBlank() && Double.isInfinite(defaultLimit);
        String meaning = isUnlimited ? "no limit on calls at once" : "at most {call} at once from each client";
        reading.read(CallParameters.BULKHEAD, limit, COUNT, defaultLimit, meaning);
    }

    void noteConnectionPool(Entry connections, Entry pending, Entry outliers) {
        noteCount(connections, "allows {connection}. This limit is left out.");
        noteCount(pending, "lets {request} wait for a connection. It is left out.");
        reading.notModelled(
                outliers,
                "takes failing hosts out of use. It is left out; a service's health checks are the nearest thing.");
    }

    private void noteCount(Entry entry, String template) {
        if (!entry.isBlank()) {
            reading.notModelled(entry, COUNT.fillIn(template, reading.value(entry, COUNT)));
        }
    }

    private static Failure failureOfStatus(String status) {
        return status.matches("503|429") ? Failure.REJECTED : status.startsWith("5") ? Failure.ERROR : Failure.INVALID;
    }

    private static List<Failure> failuresOf(String condition) {
        return switch (condition) {
            case "5xx", "gateway-error" -> List.of(Failure.TIMEOUT, Failure.ERROR, Failure.REJECTED);
            case "reset" -> List.of(Failure.TIMEOUT, Failure.ERROR);
            case "connect-failure", "refused-stream", "reset-before-request", "internal" -> List.of(Failure.ERROR);
            case "unavailable" -> List.of(Failure.ERROR, Failure.REJECTED);
            case "resource-exhausted" -> List.of(Failure.REJECTED);
            case "retriable-4xx" -> List.of(Failure.INVALID);
            default -> List.of();
        };
    }
}
