package retrystorm.config;

import static retrystorm.config.ValueFormat.NUMBER;
import static retrystorm.config.ValueFormat.PROTOBUF_TIME;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.policy.Backoff;
import retrystorm.policy.Budget;
import retrystorm.policy.Failure;
import retrystorm.policy.Jitter;
import retrystorm.policy.RetryDelaySequence;
import retrystorm.scenario.BudgetParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ParallelParameters;

/** Reads one entry of a gRPC service config, by the rules of its retry design, gRFC A6. */
record GrpcReader(PolicyReading reading) {
    private static final int MAX_ATTEMPTS = 5;

    private static final List<String> SERVER_ERRORS = List.of("UNKNOWN", "INTERNAL", "ABORTED", "DATA_LOSS");

    /** A file may give a status code by its number, which is its index here. */
    private static final List<String> CODES = List.of(
            ("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED"
                            + " RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE"
                            + " DATA_LOSS UNAUTHENTICATED")
                    .split(" ", -1));

    static void find(List<Entry> documents, PolicyCollector policies) {
        for (Entry config : documents) {
            Entry throttle = config.get("retryThrottling");
            for (Entry method : config.get("methodConfig").items()) {
                List<String> names = method.get("name").items().stream()
                        .flatMap(GrpcReader::names)
                        .toList();
                String name = names.isEmpty() ? "default" : names.get(0);
                policies.add("gRPC", name, names, reading -> new GrpcReader(reading).read(method, throttle));
            }
        }
    }

    /** Returns the full name, followed by the shorter ones that a user might type. */
    private static Stream<String> names(Entry name) {
        String service = name.textAt("service");
        String method = name.textAt("method");
        String shortName = service.substring(service.lastIndexOf('.') + 1);
        return service.isEmpty()
                ? Stream.of("default")
                : method.isEmpty()
                        ? Stream.of(service, shortName)
                        : Stream.of(service + "/" + method, shortName + "/" + method, method, service, shortName);
    }

    private void read(Entry method, Entry throttle) {
        reading.replacePolicy();
        reading.checkKeys(
                method,
                "name timeout waitForReady retryPolicy hedgingPolicy maxRequestMessageBytes maxResponseMessageBytes");
        Entry retry = method.get("retryPolicy");
        Entry hedging = method.get("hedgingPolicy");
        if (retry.isGiven() && hedging.isGiven()) {
            throw reading.refusal(hedging, "is given together with a retryPolicy. gRPC allows one or the other.");
        }
        readTimeout(method.get("timeout"));
        if (retry.isGiven()) {
            readRetries(retry);
        } else if (hedging.isGiven()) {
            readHedges(hedging);
        } else {
            reading.unset(retry, "1 attempt");
        }
        if (retry.or(hedging).isGiven()) {
            readThrottle(throttle);
        } else {
            reading.ignored(throttle, "does nothing for a method with no retries.");
        }
        if (reading.isOn(method.get("waitForReady"))) {
            reading.notModelled(
                    method.get("waitForReady"), "holds a call until there is a connection. Ours fails at once.");
        }
    }

    private void readTimeout(Entry timeout) {
        if (timeout.isBlank()) {
            reading.unset(
                    timeout, "that the call keeps any timeout and deadline that it has. A timeout is not retried");
        } else {
            reading.setNumber(CallParameters.TIMEOUT, Quantity.UNBOUNDED);
            reading.read(
                    CallParameters.DEADLINE,
                    timeout,
                    PROTOBUF_TIME,
                    "a deadline of {} over all attempts, and no timeout for each");
        }
    }

    private void readRetries(Entry policy) {
        reading.checkKeys(
                policy,
                "maxAttempts initialBackoff maxBackoff backoffMultiplier retryableStatusCodes perAttemptRecvTimeout");
        readAttempts(policy);
        reading.set(CallParameters.BACKOFF, Backoff.EXPONENTIAL);
        Entry base = required(policy, "initialBackoff");
        reading.read(CallParameters.BASE, base, PROTOBUF_TIME, "a wait of {} before the first retry");
        Entry multiplier = required(policy, "backoffMultiplier");
        reading.read(CallParameters.MULTIPLIER, multiplier, NUMBER, "that each wait is {} times the last");
        reading.read(CallParameters.MAX_DELAY, required(policy, "maxBackoff"), PROTOBUF_TIME, "a longest wait of {}");
        reading.set(CallParameters.JITTER, Jitter.PROPORTIONAL);
        reading.setNumber(CallParameters.SPREAD, 0.2);
        reading.assume("gRPC moves each wait by up to 20% either way. Before August 2024, it drew each from zero.");
        readCodes(required(policy, "retryableStatusCodes"), "retries after ");
        reading.notModelled(policy.get("perAttemptRecvTimeout"), "is not part of gRPC's design, and is left out.");
    }

    private void readHedges(Entry policy) {
        reading.checkKeys(policy, "maxAttempts hedgingDelay nonFatalStatusCodes");
        readAttempts(policy);
        Entry delay = policy.get("hedgingDelay");
        String meaning =
                delay.isBlank() ? "that all attempts start at once" : "another attempt every {} until one answers";
        reading.read(ParallelParameters.HEDGE_AFTER, delay, PROTOBUF_TIME, 0, meaning);
        Entry codes = policy.get("nonFatalStatusCodes");
        if (codes.isBlank()) {
            reading.unset(codes, "that no failure is retried");
            reading.setFailures(CallParameters.WHEN, Set.of());
        } else {
            readCodes(codes, "that the call goes on after ");
        }
    }

    private void readAttempts(Entry policy) {
        Entry maxAttempts = required(policy, "maxAttempts");
        double attempts = reading.explain(
                maxAttempts,
                ValueFormat.COUNT,
                0,
                count -> Words.count(Math.min(count, MAX_ATTEMPTS), "attempt") + ", the first included");
        if (attempts < 2) {
            throw reading.refusal(maxAttempts, "is under 2, which gRPC refuses. For no retries, remove the policy.");
        }
        if (attempts > MAX_ATTEMPTS) {
            reading.ignored(
                    maxAttempts, "counts only up to " + MAX_ATTEMPTS + ", unless the code raises the channel's limit.");
        }
        reading.setNumber(CallParameters.ATTEMPTS, Math.min(attempts, MAX_ATTEMPTS));
        reading.set(CallParameters.HONOR_RETRY_AFTER, true);
        reading.set(CallParameters.ASKED_WAIT, RetryDelaySequence.RetryAfterMode.RESTART);
    }

    private void readCodes(Entry entry, String effect) {
        List<String> codes = reading.words(entry).stream()
                .map(word -> code(word, entry))
                .distinct()
                .toList();
        Set<Failure> failures = EnumSet.noneOf(Failure.class);
        for (String code : codes) {
            switch (code) {
                case "UNAVAILABLE" -> failures.addAll(List.of(Failure.ERROR, Failure.REJECTED));
                case "RESOURCE_EXHAUSTED" -> failures.add(Failure.REJECTED);

                case "DEADLINE_EXCEEDED" ->
                    reading.ignored(
                            entry,
                            "has DEADLINE_EXCEEDED, but a call is never retried once its own deadline has passed.");
                case "OK", "CANCELLED" ->
                    reading.notModelled(entry, "has " + code + ", which is no failure that we model.");
                default -> failures.add(SERVER_ERRORS.contains(code) ? Failure.ERROR : Failure.INVALID);
            }
        }
        reading.means(entry, String.join(", ", codes), effect + PolicySummary.failures(failures));
        reading.noteIfOnlySomeErrors(entry, codes.contains("UNAVAILABLE"), !Collections.disjoint(codes, SERVER_ERRORS));
        reading.setFailures(CallParameters.WHEN, failures);
    }

    private String code(String word, Entry entry) {
        return CODES.stream()
                .filter(code -> code.equalsIgnoreCase(word)
                        || String.valueOf(CODES.indexOf(code)).equals(word))
                .findFirst()
                .orElseThrow(() ->
                        reading.refusal(entry, "has something that is not a gRPC status code, such as UNAVAILABLE."));
    }

    private void readThrottle(Entry throttle) {
        if (!throttle.isGiven()) {
            reading.unset(throttle, "no retry budget");
            return;
        }
        reading.checkKeys(throttle, "maxTokens tokenRatio");
        reading.set(BudgetParameters.KIND, Budget.Kind.FAILURES);
        String meaning = "a budget of {} tokens. A failure takes one, and retries stop when half are gone";
        reading.read(BudgetParameters.TOKENS, required(throttle, "maxTokens"), NUMBER, meaning);
        reading.read(
                BudgetParameters.RATIO, required(throttle, "tokenRatio"), NUMBER, "that a success earns {} of a token");
    }

    private Entry required(Entry block, String key) {
        if (block.get(key).isBlank()) {
            throw reading.refusal(
                    block,
                    "has no " + key
                            + ". gRPC has no default for it, and refuses the config. If another library reads this file, add its value in a copy.");
        }
        return block.get(key);
    }
}
