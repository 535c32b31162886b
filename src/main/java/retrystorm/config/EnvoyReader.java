package retrystorm.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import retrystorm.param.Spelling;
import retrystorm.policy.RetryDelaySequence;
import retrystorm.scenario.CallParameters;

/** Reads one Envoy route with its cluster's limits, or a cluster alone. They may be anywhere in a file. */
record EnvoyReader(PolicyReading reading, ProxyRules proxy) {
    private static final String POLICY = "retry_policy";
    private static final String LIMITS = "circuit_breakers";
    private static final String UNMODELLED_KEYS = "per_try_idle_timeout retry_priority retry_options_predicates"
            + " host_selection_retry_max_attempts retriable_headers retriable_request_headers";

    /** @param host the virtual host, which is missing if the file has only the route */
    private record Route(Entry whole, Entry action, Entry host) {
        String cluster() {
            return action.textAt("cluster");
        }

        List<String> names() {
            Entry match = whole.get("match");
            Entry path = match.get("prefix").or(match.get("path")).or(match.get("path_separated_prefix"));
            return Stream.of(whole.textAt("name"), path.text(), cluster(), host.textAt("name"), "route")
                    .filter(name -> !name.isBlank())
                    .toList();
        }
    }

    private EnvoyReader(PolicyReading reading) {
        this(reading, new ProxyRules(reading, ValueFormat.PROTOBUF_TIME));
    }

    static void find(List<Entry> documents, PolicyCollector policies) {
        List<Route> routes = new ArrayList<>();
        Map<String, Entry> clusters = new LinkedHashMap<>();
        for (Entry document : documents) {
            if (!document.has("methodConfig")) {
                addRoutes(document, Entry.NONE, routes);
                document.descendants()
                        .filter(EnvoyReader::isCluster)
                        .forEach(cluster -> clusters.put(cluster.textAt("name"), cluster));
            }
        }
        Map<String, Entry> unrouted = new LinkedHashMap<>(clusters);
        for (Route route : routes) {
            Entry cluster = clusters.getOrDefault(route.cluster(), Entry.NONE);
            unrouted.remove(route.cluster());
            List<String> names = route.names();
            policies.add("Envoy", names.get(0), names, reading -> new EnvoyReader(reading).readRoute(route, cluster));
        }
        unrouted.forEach(
                (name, cluster) -> policies.add("Envoy", name.isBlank() ? "cluster" : name, List.of(), reading -> {
                    reading.assume(
                            "A cluster has limits but no retry policy, so the call keeps its attempts, waits and timeouts.");
                    new EnvoyReader(reading).readLimits(cluster);
                }));
    }

    private static boolean isCluster(Entry entry) {
        return entry.has(LIMITS, "thresholds") || (entry.has("outlier_detection") && entry.has("name"));
    }

    private static void addRoutes(Entry entry, Entry host, List<Route> routes) {
        Entry action = entry.get("route");
        Entry policy = entry.get(POLICY);
        if (action.each("cluster weighted_clusters cluster_header " + POLICY).anyMatch(Entry::isGiven)) {
            routes.add(new Route(entry, action, host));
        } else if (entry.has("routes")
                || !policy.get("retry_on").or(policy.get("num_retries")).isGiven()) {
            Entry virtualHost = entry.has("routes") ? entry : host;
            entry.children().forEach(child -> addRoutes(child, virtualHost, routes));
        } else {
            routes.add(new Route(entry, entry, host));
        }
    }

    private void readRoute(Route route, Entry cluster) {
        reading.replacePolicy();
        Entry shared = route.host.get(POLICY);
        Entry policy = route.action.get(POLICY).or(shared);
        if (route.action.has(POLICY)) {
            reading.ignored(shared, "of the virtual host is replaced as a whole by the route's own.");
        }
        if (route.whole.has("route")) {
            Stream.of(POLICY, "timeout")
                    .forEach(key -> reading.ignored(
                            route.whole.get(key), "is at the same level as route. It belongs under it."));
        }
        proxy.readTimeLimit(CallParameters.DEADLINE, route.action.get("timeout"), 15);
        boolean hasPerTryTimeout = proxy.readTimeLimit(CallParameters.TIMEOUT, policy.get("per_try_timeout"), 0);
        if (policy.get("retry_on").isBlank()) {
            reading.unset(
                    policy.isGiven() ? policy.get("retry_on") : policy,
                    "1 attempt, unless a request's headers ask for more");
            reading.ignored(policy.get("num_retries"), "does nothing without retry_on.");
        } else {
            readRetries(policy, hasPerTryTimeout);
        }
        reading.checkKeys(
                policy,
                "retry_on num_retries per_try_timeout retry_back_off retriable_status_codes rate_limited_retry_back_off retry_host_predicate "
                        + UNMODELLED_KEYS);
        reading.notModelled(
                route.action.get("hedge_policy").or(route.host.get("hedge_policy")),
                "is left out. The nearest thing is hedge.after.");
        reading.notModelled(
                route.action.get("weighted_clusters"),
                "splits the calls between clusters. We take one cluster, with the usual limits.");
        Stream.of("max_stream_duration", "max_grpc_timeout")
                .forEach(key -> reading.unread(route.action.get(key), "may end a call sooner than its timeout."));
        if (!cluster.isGiven()) {
            reading.assume("This file has no limits for the route's cluster. If another file has them, give that too.");
        }
        readLimits(cluster);
    }

    private void readRetries(Entry policy, boolean hasPerTryTimeout) {
        proxy.readAttempts(policy.get("num_retries"), 1);
        Entry backoff = policy.get("retry_back_off");
        reading.checkKeys(backoff, "base_interval max_interval");
        proxy.readWaits(backoff.get("base_interval"), backoff.get("max_interval"));
        List<String> conditions = reading.words(policy.get("retry_on"));
        Entry codes = policy.get("retriable_status_codes");
        boolean usesStatuses = conditions.contains(ProxyRules.STATUS_CODES);
        List<String> statuses = usesStatuses ? ProxyRules.statuses(reading.words(codes)) : List.of();
        if (!usesStatuses) {
            reading.ignored(codes, "does nothing unless retry_on has retriable-status-codes.");
        } else if (!statuses.isEmpty()) {
            reading.means(codes, String.join(", ", statuses), "that these are retried too");
        }
        proxy.readConditions(policy.get("retry_on"), conditions, statuses, hasPerTryTimeout);
        Entry rateLimited = policy.get("rate_limited_retry_back_off");
        if (rateLimited.isGiven()) {
            reading.set(CallParameters.HONOR_RETRY_AFTER, true);
            reading.set(CallParameters.ASKED_WAIT, RetryDelaySequence.RetryAfterMode.EXACT);
            reading.notModelled(
                    rateLimited,
                    "waits as long as a service asks, and up to half as long again. We wait just as long as it asks.");
        }
        Entry predicates = policy.get("retry_host_predicate");
        for (Entry predicate : predicates.items()) {
            if (predicate.descendants().anyMatch(part -> part.text().contains("previous_hosts"))) {
                reading.set(CallParameters.RETRY_ELSEWHERE, true);
                reading.means(predicates, "previous_hosts", "that a retry avoids the host that has just failed");
            } else {
                reading.notModelled(predicate.lineOnly(), "This predicate for choosing a retry's host is left out.");
            }
        }
        policy.each(UNMODELLED_KEYS).forEach(entry -> reading.notModelled(entry, "is left out."));
    }

    private void readLimits(Entry cluster) {
        Entry limits = cluster.get(LIMITS, "thresholds").items().stream()
                .filter(threshold ->
                        !Spelling.fold(threshold.textAt("priority")).matches("high|1"))
                .findFirst()
                .orElse(Entry.NONE);
        reading.checkKeys(
                limits,
                "priority max_connections max_pending_requests max_requests max_retries retry_budget track_remaining max_connection_pools");
        Entry budget = limits.get("retry_budget");
        reading.checkKeys(budget, "budget_percent min_retry_concurrency");
        if (budget.isGiven()) {
            proxy.readBudget(
                    budget.get("budget_percent"), budget.get("min_retry_concurrency"), limits.get("max_retries"));
        } else {
            proxy.readConcurrentRetries(limits.get("max_retries"), 3);
        }
        proxy.readConcurrentCalls(limits.get("max_requests"), 1024);
        proxy.noteConnectionPool(
                limits.get("max_connections"), limits.get("max_pending_requests"), cluster.get("outlier_detection"));
    }
}
