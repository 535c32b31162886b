package retrystorm.config;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.Quantity;
import retrystorm.scenario.CallParameters;

/** Reads one route of a VirtualService with the DestinationRule for its host, or a DestinationRule alone. */
record IstioReader(PolicyReading reading, ProxyRules proxy, DestinationRule rule, String subset) {

    private static final List<String> DEFAULT_CONDITIONS =
            List.of("connect-failure", "refused-stream", "unavailable", "cancelled");

    private IstioReader(PolicyReading reading, DestinationRule rule, String subset) {
        this(reading, new ProxyRules(reading, ValueFormat.GO_TIME), rule, subset);
    }

    static boolean isResource(Entry document) {
        return document.textAt("kind").strip().matches("(?i)VirtualService|DestinationRule");
    }

    static void find(List<Entry> documents, PolicyCollector policies) {
        List<Entry> services = ofKind(documents, "VirtualService").toList();
        List<DestinationRule> rules =
                ofKind(documents, "DestinationRule").map(DestinationRule::of).toList();
        policies.checkLimit(rules.size(), PolicyCollector.MAX_POLICIES, "DestinationRules.");
        List<DestinationRule> unused = new ArrayList<>(rules);
        for (Entry service : services) {
            List<Entry> routes = service.get("spec", "http").items();
            for (int i = 0; i < routes.size(); i++) {
                Entry route = routes.get(i);
                if (route.each("redirect directResponse delegate").anyMatch(Entry::isGiven)) {
                    continue;
                }
                Entry destination = route.get("route").items().stream()
                        .findFirst()
                        .orElse(route)
                        .get("destination");
                Entry host = destination.get("host");
                List<DestinationRule> matching = DestinationRule.matching(rules, host, service);
                DestinationRule rule = matching.isEmpty() ? DestinationRule.NONE : matching.get(0);
                unused.remove(rule);
                String routeName = StringUtils.defaultIfBlank(route.textAt("name"), String.valueOf(i + 1));
                List<String> aliases =
                        List.of(nameOf(service), route.textAt("name"), host.text(), nameOf(rule.resource()));
                policies.add(
                        "Istio", nameOf(service) + (routes.size() == 1 ? "" : "/" + routeName), aliases, reading -> {
                            IstioReader reader = new IstioReader(reading, rule, destination.textAt("subset"));
                            reader.readRoute(route, delegatingTo(service, services));
                            reader.readRule(host, matching, !rules.isEmpty());
                        });
            }
        }
        unused.removeIf(rule -> !rule.hasLimits());
        for (DestinationRule rule : unused) {
            List<String> aliases = List.of(rule.spec("host").text());
            policies.add("Istio", nameOf(rule.resource()), aliases, reading -> {
                reading.assume(
                        "A DestinationRule has limits but no retry policy, so the call keeps its attempts, waits and timeouts.");
                new IstioReader(reading, rule, "").readLimits();
            });
        }
    }

    private static Entry delegatingTo(Entry service, List<Entry> services) {
        return services.stream()
                .flatMap(other -> other.get("spec", "http").items().stream())
                .filter(route -> route.textAt("delegate", "name").equals(nameOf(service)))
                .findFirst()
                .orElse(Entry.NONE);
    }

    private static Stream<Entry> ofKind(List<Entry> documents, String kind) {
        return documents.stream()
                .filter(document -> document.textAt("kind").strip().equalsIgnoreCase(kind));
    }

    private static String nameOf(Entry resource) {
        return StringUtils.defaultIfBlank(resource.textAt("metadata", "name"), "unnamed");
    }

    /** @param parent the route that delegates to this one and supplies what it lacks; or missing */
    private void readRoute(Entry route, Entry parent) {
        reading.replacePolicy();
        reading.checkKeys(
                route,
                "name match route rewrite timeout retries fault mirror mirrors mirrorPercent mirrorPercentage corsPolicy headers");
        Entry retries = route.get("retries").or(parent.get("retries"));
        Entry timeout = route.get("timeout").or(parent.get("timeout"));
        reading.checkKeys(
                retries, "attempts perTryTimeout retryOn backoff retryRemoteLocalities retryIgnorePreviousHosts");
        if (!retries.isGiven()) {
            reading.unset(retries, "3 attempts: the mesh's default, unless your mesh has changed it");
            reading.setNumber(CallParameters.ATTEMPTS, 3);
        }
        boolean isRetried = !retries.isGiven() || proxy.readAttempts(retries.get("attempts"), 0) > 0;
        Entry perTry = isRetried ? retries.get("perTryTimeout") : Entry.missing("perTryTimeout");
        boolean hasPerTryTimeout = false;
        if (timeout.isBlank() && perTry.isBlank()) {
            reading.assume(
                    "Istio has no timeout of its own, so the call keeps any timeout and deadline that it has. A timeout is not retried.");
        } else {
            proxy.readTimeLimit(CallParameters.DEADLINE, timeout, 0);
            hasPerTryTimeout = proxy.readTimeLimit(CallParameters.TIMEOUT, perTry, 0);
        }
        if (isRetried) {
            readRetries(retries, hasPerTryTimeout);
        } else {
            retries.each("perTryTimeout retryOn backoff")
                    .forEach(entry -> reading.ignored(entry, "does nothing without attempts above 0."));
        }
        reading.notModelled(
                route.get("fault"),
                "injects faults, which we leave out. Istio's documentation says that a route with one has no retries or timeouts.");
        if (route.get("route").items().size() > 1) {
            reading.notModelled(
                    route.get("route"),
                    "splits the calls between destinations. We take the first destination's limits.");
        }
    }

    private void readRule(Entry host, List<DestinationRule> matching, boolean fileHasRules) {
        if (!fileHasRules) {
            reading.assume("This file has no DestinationRule, so it sets no limit on the retries at once.");
        } else if (matching.isEmpty()) {
            reading.unread(
                    host,
                    "matches none of this file's DestinationRules, so we apply no limits. A name with no dot is in its resource's namespace, or in default; any other name must be written in full.");
        } else {
            readLimits();
            String why = "matches too, but Istio uses one rule. We take the one for callers in the route's namespace.";
            matching.stream().skip(1).forEach(other -> reading.unread(other.spec("host"), why));
        }
    }

    private void readRetries(Entry retries, boolean hasPerTryTimeout) {
        Entry on = retries.get("retryOn");
        List<String> conditions = on.isBlank() ? DEFAULT_CONDITIONS : reading.words(on);
        proxy.readWaits(retries.get("backoff"), Entry.NONE);
        proxy.readConditions(on, conditions, ProxyRules.statuses(conditions), hasPerTryTimeout);
        reading.notModelled(retries.get("retryRemoteLocalities"), "is left out.");
        // With consistent hashing a request belongs on one host, so by default Istio retries it there.
        boolean isHashed = rule.policy(subset, "loadBalancer").has("consistentHash");
        double elsewhere = reading.explain(
                retries.get("retryIgnorePreviousHosts"),
                ValueFormat.FLAG,
                isHashed ? 0 : 1,
                flag -> "that a retry " + (flag == 1 ? "avoids" : "may go to") + " the host that has just failed");
        reading.set(CallParameters.RETRY_ELSEWHERE, elsewhere == 1);
    }

    private void readLimits() {
        Entry pool = rule.policy(subset, "connectionPool");
        Entry http = pool.get("http");
        Entry budget = rule.policy(subset, "retryBudget");
        reading.checkKeys(
                rule.spec("trafficPolicy"),
                "connectionPool retryBudget outlierDetection loadBalancer portLevelSettings tls tunnel proxyProtocol");
        reading.checkKeys(pool, "tcp http");
        reading.checkKeys(
                http,
                "maxRetries http2MaxRequests http1MaxPendingRequests maxRequestsPerConnection idleTimeout h2UpgradePolicy useClientProtocol maxConcurrentStreams");
        reading.checkKeys(budget, "percent minRetryConcurrency budgetInterval");
        if (budget.isGiven()) {
            proxy.readBudget(budget.get("percent"), budget.get("minRetryConcurrency"), http.get("maxRetries"));
            reading.notModelled(budget.get("budgetInterval"), "is left out: we count the requests in flight.");
        } else {
            proxy.readConcurrentRetries(unlessZero(http.get("maxRetries")), Quantity.UNBOUNDED);
        }
        proxy.readConcurrentCalls(unlessZero(http.get("http2MaxRequests")), Quantity.UNBOUNDED);
        proxy.noteConnectionPool(
                pool.get("tcp", "maxConnections"),
                http.get("http1MaxPendingRequests"),
                rule.policy(subset, "outlierDetection"));
        reading.notModelled(http.get("maxRequestsPerConnection"), "is left out.");
        reading.unread(
                rule.policy(subset, "portLevelSettings"), "is left out. We read the settings of the whole host.");
        reading.notModelled(
                rule.spec("workloadSelector").or(rule.spec("exportTo")),
                "may keep the rule to some callers. We apply it.");
        if (subset.isEmpty()) {
            rule.spec("subsets")
                    .items()
                    .forEach(each -> reading.notModelled(each.get("trafficPolicy"), "of a subset is left out."));
        }
    }

    private Entry unlessZero(Entry limit) {
        if (limit.isBlank() || reading.value(limit, ValueFormat.COUNT) > 0) {
            return limit;
        }
        reading.ignored(limit, "is 0, which counts as not set.");
        return Entry.missing(limit.key());
    }
}
