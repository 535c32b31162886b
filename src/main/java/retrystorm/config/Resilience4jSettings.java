package retrystorm.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Groups Spring's properties into Resilience4j's instances and shared configs, and works out what each one inherits. */
final class Resilience4jSettings {
    static final String RETRY = "retry";
    static final String BREAKER = "circuitbreaker";
    static final String LIMITER = "timelimiter";
    static final String BULKHEAD = "bulkhead";
    static final String RATE_LIMITER = "ratelimiter";
    static final String THREAD_POOL = "threadpoolbulkhead";
    static final String DEFAULT = "default";

    private static final int MAX_CHAIN = 20;
    private static final List<String> MODULES = List.of(RETRY, BREAKER, LIMITER, BULKHEAD, RATE_LIMITER, THREAD_POOL);
    private static final Pattern SEGMENT = Pattern.compile("\\[([^\\[\\]]*+)]|[^.\\[\\]]++");
    private static final Pattern UNRELATED =
            Pattern.compile("resilience4j\\.(micrometer|scheduled|thread\\.|\\w+\\.(metrics|tags|enabled)\\b).*");

    private record Block(String module, boolean isInstance, String name) {}

    private final Map<Block, Entry> blocks = new LinkedHashMap<>();
    private final List<Entry> misplaced = new ArrayList<>();
    private final List<Entry> aspectOrders = new ArrayList<>();

    /** @param properties those whose keys start with resilience4j */
    Resilience4jSettings(Collection<Entry> properties, PolicyCollector policies) {
        properties.forEach(property -> add(property, policies));
    }

    List<String> names(String module, boolean instances) {
        return blocks.keySet().stream()
                .filter(block -> block.module.equals(module) && block.isInstance == instances)
                .map(Block::name)
                .toList();
    }

    Entry instance(String module, String name) {
        return blocks.getOrDefault(new Block(module, true, name), Entry.NONE);
    }

    Entry config(String module, String name) {
        return blocks.getOrDefault(new Block(module, false, name), Entry.NONE);
    }

    /** Returns the lines of the keys that are in no instance and no config. */
    List<Entry> misplaced() {
        return misplaced;
    }

    List<Entry> aspectOrders() {
        return aspectOrders;
    }

    /**
     * Returns an instance's own keys, followed by those of each config that it inherits from, by the rules of version 2.3.
     * The list is empty if the module has nothing for the instance.
     */
    List<Entry> layers(String module, String name, PolicyReading reading) {
        Entry instance = instance(module, name);
        Entry sameName = config(module, name);
        Entry defaults = config(module, DEFAULT);
        boolean isBreaker = module.equals(BREAKER);
        if (isBreaker && instance.isGiven() && instance.get("baseConfig").isBlank() && sameName.isGiven()) {
            return List.of(instance, sameName);
        }
        List<Entry> layers = new ArrayList<>();
        for (Entry layer = instance.or(sameName).or(defaults); layer.isGiven(); ) {
            layers.add(layer);
            Entry base = layer.get("baseConfig");
            if (base.isBlank()) {
                // Unlike the other modules' configs, a breaker's named config does not inherit from the default one.
                layer = layers.contains(defaults) || (isBreaker && !layer.equals(instance)) ? Entry.NONE : defaults;
            } else {
                layer = config(module, String.join(",", reading.words(base)));
                if (!layer.isGiven()) {
                    throw reading.refusal(base, "names a config that this file does not have.");
                }
                if (layers.size() > MAX_CHAIN) {
                    throw reading.refusal(base, "leads in a circle, or through more than " + MAX_CHAIN + " configs.");
                }
            }
        }
        return layers;
    }

    /** Merges layers into one block. Spring takes a blank value as unset, except in a list. */
    static Entry merge(List<Entry> layers) {
        List<Entry> keys = new ArrayList<>();
        layers.forEach(layer -> keys.addAll(0, layer.children()));
        keys.removeIf(key -> key.isBlank() && !Entry.normalize(key.key()).endsWith("exceptions"));
        return layers.isEmpty() ? Entry.NONE : new Entry("", layers.get(0).line(), "", keys);
    }

    /** A whole key has five parts, as in resilience4j.retry.instances.orders.maxAttempts. */
    private void add(Entry property, PolicyCollector policies) {
        List<String> path = SEGMENT.matcher(property.key())
                .results()
                .map(segment -> segment.group(1) == null ? segment.group().strip() : segment.group(1))
                .toList();
        if (Placeholders.occurIn(path.get(path.size() - 1) + (path.size() < 5 ? property.text() : ""))) {
            throw policies.refusal(property, "This block is filled in elsewhere. " + Placeholders.TEMPLATE_ADVICE);
        }
        String key = Entry.normalize(property.key());
        boolean isInBlock = path.size() >= 4
                && MODULES.contains(Entry.normalize(path.get(1)))
                && Entry.normalize(path.get(2)).matches("instances|backends|configs")
                && !path.get(3).equals("instances");
        if (isInBlock && (path.size() > 4 || property.isBlank())) {
            Block block =
                    new Block(Entry.normalize(path.get(1)), !path.get(2).equalsIgnoreCase("configs"), path.get(3));
            Entry keys = blocks.computeIfAbsent(block, unused -> new Entry("", property.line(), "", new ArrayList<>()));
            if (path.size() > 4) {
                String name = String.join(".", path.subList(4, path.size()));
                keys.children().add(new Entry(name, property.line(), property.text(), property.children()));
            }
        } else if (key.endsWith("aspectorder")) {
            aspectOrders.add(property.lineOnly());
        } else if (!property.isBlank() && !UNRELATED.matcher(key).matches()) {
            misplaced.add(property.lineOnly());
        }
    }
}
