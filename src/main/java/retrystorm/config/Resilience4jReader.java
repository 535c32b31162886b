package retrystorm.config;

import static retrystorm.config.Resilience4jSettings.BREAKER;
import static retrystorm.config.Resilience4jSettings.BULKHEAD;
import static retrystorm.config.Resilience4jSettings.DEFAULT;
import static retrystorm.config.Resilience4jSettings.LIMITER;
import static retrystorm.config.Resilience4jSettings.RETRY;
import static retrystorm.config.Resilience4jSettings.merge;
import static retrystorm.config.ValueFormat.COUNT;
import static retrystorm.config.ValueFormat.SPRING_TIME;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.scenario.CallParameters;

/** Reads one instance of Resilience4j 2, as its Spring Boot starter would. */
record Resilience4jReader(Resilience4jSettings settings, String instance, PolicyReading reading) {
    private static final List<String> NAMING_MODULES = List.of(RETRY, BREAKER, LIMITER);

    /** Every module may have these. Apart from baseConfig, they affect only monitoring. */
    private static final String COMMON_KEYS =
            "baseConfig eventConsumerBufferSize registerHealthIndicator allowHealthIndicatorToFail writableStackTraceEnabled";

    /** Adds each instance under the file's active profiles, and as name@profile for each profile that changes anything. */
    static void find(SpringProfiles profiles, PolicyCollector policies) {
        Map<List<Object>, List<String>> choicesByValues = new LinkedHashMap<>();
        for (String choice : profiles.choices()) {
            Map<String, Entry> properties = profiles.properties(choice);
            List<Object> values = ownProperties(properties).stream()
                    .<Object>map(property -> List.of(property.line(), new Placeholders(properties).words(property)))
                    .toList();
            choicesByValues.computeIfAbsent(values, unused -> new ArrayList<>()).add(choice);
        }
        choicesByValues.values().forEach(choices -> find(profiles.properties(choices.get(0)), choices, policies));
    }

    /** @param choices the profiles that all give these properties; the first one names the policies */
    private static void find(Map<String, Entry> properties, List<String> choices, PolicyCollector policies) {
        Resilience4jSettings settings = new Resilience4jSettings(ownProperties(properties), policies);
        Set<String> instances = names(settings);
        if (instances.isEmpty() && !settings.misplaced().isEmpty()) {
            throw policies.refusal(
                    settings.misplaced().get(0),
                    "Resilience4j ignores this, so the file has no retry settings. They belong under instances or configs, and then a name.");
        }
        for (String instance : instances) {
            List<String> names = Stream.concat(choices.stream(), Stream.of(""))
                    .map(choice -> choice.isEmpty() ? instance : instance + "@" + choice)
                    .toList();
            policies.add("Resilience4j", names.get(0), names, reading -> {
                reading.resolveWith(new Placeholders(properties));
                if (choices.get(0).isEmpty()) {
                    explainActiveProfiles(properties, reading);
                }
                new Resilience4jReader(settings, instance, reading).read();
            });
        }
    }

    private static List<Entry> ownProperties(Map<String, Entry> properties) {
        return properties.entrySet().stream()
                .filter(property -> property.getKey().matches("resilience4j(\\..*)?"))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Where a module has no instances, the application's code must be using its configs by name. */
    private static Set<String> names(Resilience4jSettings settings) {
        Set<String> names = new LinkedHashSet<>();
        NAMING_MODULES.forEach(module -> names.addAll(settings.names(module, true)));
        boolean hasInstances = !names.isEmpty();
        NAMING_MODULES.stream()
                .filter(module -> settings.names(module, true).isEmpty())
                .flatMap(module -> settings.names(module, false).stream())
                .filter(name -> !hasInstances || !name.equals(DEFAULT))
                .forEach(names::add);
        return names;
    }

    private static void explainActiveProfiles(Map<String, Entry> properties, PolicyReading reading) {
        Entry active = SpringProfiles.get(properties, SpringProfiles.ACTIVE);
        if (new Placeholders(properties).words(active).stream().anyMatch(Placeholders::occurIn)) {
            reading.unread(active, "is a ${placeholder}, so we cannot tell which profile is active, and apply none.");
        } else if (!active.isBlank()) {
            reading.means(active, "", "that these profiles apply. A profile's own file may override what we read here");
        }
    }

    private void read() {
        reading.replacePolicy();
        Entry limiter = merge(layers(LIMITER, "time limiter", "timeoutDuration cancelRunningFuture"));
        List<Entry> retry = layers(RETRY, "retry", Resilience4jRetry.KEYS);
        Entry breaker = merge(layers(BREAKER, "circuit breaker", Resilience4jBreaker.KEYS));
        Entry bulkhead = merge(layers(BULKHEAD, "bulkhead", "maxConcurrentCalls maxWaitDuration"));
        ExceptionMapping exceptions = new ExceptionMapping(reading, limiter.isGiven());
        if (retry.isEmpty()) {
            reading.assume(
                    "There is no retry for it, so we take 1 attempt. If the code has @Retry, it makes 3, 500 ms apart.");
        } else {
            new Resilience4jRetry(retry, reading).read(exceptions, breaker.isGiven());
        }
        if (breaker.isGiven()) {
            new Resilience4jBreaker(breaker, reading).read(exceptions);
        }
        if (bulkhead.isGiven()) {
            readBulkhead(bulkhead);
        }
        readTimeLimiter(limiter);
        noteLeftOut(
                Resilience4jSettings.RATE_LIMITER,
                "The rate limiter is left out. Its timeoutDuration is a wait for a permit, not a call's timeout.");
        noteLeftOut(Resilience4jSettings.THREAD_POOL, "The thread-pool bulkhead is left out.");
        for (Entry line : settings.misplaced()) {
            reading.ignored(line, "This is out of place. A key belongs under instances or configs, and then a name.");
        }
        for (Entry line : settings.aspectOrders()) {
            reading.notModelled(
                    line, "We keep the usual order: the retry wraps the breaker, which wraps the time limiter.");
        }
    }

    private List<Entry> layers(String module, String noun, String knownKeys) {
        List<Entry> layers = settings.layers(module, instance, reading);
        Entry sameName = settings.config(module, instance);
        if (!layers.isEmpty()
                && !settings.instance(module, instance).or(sameName).isGiven()) {
            reading.assume("No " + noun
                    + " instance has this name. We take it that the code uses one, made from the file's configs.");
        }
        Stream.of(sameName, settings.config(module, DEFAULT))
                .filter(config -> !layers.contains(config))
                .forEach(config ->
                        reading.ignored(config, "In version 2.3, this " + noun + " does not inherit this config."));
        layers.forEach(layer -> reading.checkKeys(layer, knownKeys + " " + COMMON_KEYS));
        return layers;
    }

    private void readTimeLimiter(Entry limiter) {
        if (!limiter.isGiven()) {
            reading.assume("There is no time limiter, so the call keeps any timeout and deadline that it has.");
            return;
        }

        Entry timeout = limiter.get("timeoutDuration");
        reading.read(CallParameters.TIMEOUT, timeout, SPRING_TIME, 1, "a timeout of {} for each attempt");
        reading.notModelled(
                limiter.get("cancelRunningFuture"), "is left out: either way, the service is not told of a timeout.");
    }

    private void readBulkhead(Entry bulkhead) {

        Entry limit = bulkhead.get("maxConcurrentCalls");
        reading.read(CallParameters.BULKHEAD, limit, COUNT, 25, "at most {call} at once from each client");
        reading.notModelled(
                limit,
                "counts attempts. Our bulkhead also counts calls that wait to retry, and its refusals are not retried.");
        Entry wait = bulkhead.get("maxWaitDuration");
        double seconds = wait.isBlank() ? 0 : reading.value(wait, SPRING_TIME);
        if (seconds > 0) {
            reading.notModelled(
                    wait,
                    SPRING_TIME.fillIn("lets a call wait {} for a place. Our bulkhead refuses at once.", seconds));
        }
    }

    private void noteLeftOut(String module, String sentences) {
        reading.notModelled(settings.instance(module, instance).or(settings.config(module, DEFAULT)), sentences);
    }
}
