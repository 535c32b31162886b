package retrystorm.scenario.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.policy.Backoff;
import retrystorm.policy.Thrashing;
import retrystorm.scenario.BatchParameters;
import retrystorm.scenario.BudgetParameters;
import retrystorm.scenario.CacheParameters;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Capacity;
import retrystorm.scenario.ConnectionParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ReplicaParameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;
import retrystorm.scenario.ThrashParameters;

/** A change that a post-mortem or a probe may propose, and that can be applied to any scenario. */
public enum Fix {
    BACKOFF(
            "Backoff",
            "wait longer each time before sending a failed request again",
            "Do our callers wait longer after each failure?"),
    JITTER(
            "Jitter",
            "wait a random time before sending a failed request again",
            "Are our waits random, or do callers who failed together return together?"),
    CAP(
            "A lower cap",
            "send a failing request fewer times, and three at most",
            "What is the most attempts that any one request can cause?"),
    BREAKER(
            "A circuit breaker",
            "stop calling a service for a few seconds when many calls to it fail",
            "Does each caller see enough traffic to notice a failure in time, and stop calling?"),
    BUDGET(
            "A retry budget",
            "send failed requests again only while most others succeed",
            "What stops our retries when everything is failing?"),
    ONE_OWNER(
            "One retry owner",
            "of the services that pass a request on, let only the last send it again",
            "Which services retry the same request, and which one should?"),
    LONGER_TIMEOUT(
            "A longer timeout",
            "wait three times as long for an answer",
            "How long do our callers wait before giving up, compared with our slowest healthy answers?"),
    CANCELLATION(
            "Cancellation",
            "skip work that nobody is waiting for any more",
            "Does a service know when its caller has stopped waiting?"),
    BOUNDED_QUEUE(
            "A short queue",
            "refuse what cannot be served in time",
            "How long can a request wait in our queues, compared with how long its caller waits?"),
    ADAPTIVE_LIMIT(
            "An adaptive limit",
            "take on less work whenever answers slow down",
            "Does a service take on less when it slows down?"),
    SHARED_FETCH(
            "One fetch for each key",
            "when many requests need the same missing answer, work it out once for all",
            "When many requests need the same missing answer at once, how often is it worked out?"),
    PATIENT_CHECKS(
            "Patient health checks",
            "never take a server away only for being busy",
            "Can a server be taken for dead, and removed, just for being busy?"),
    RECONNECT_LATER(
            "Reconnecting later",
            "open a lost connection again only when there is something to send",
            "When a server goes, do all its clients reconnect at the same moment?"),
    MORE_SERVERS(
            "More servers",
            "run twice as many, all the time",
            "How much spare capacity would it take to get through such a day?"),
    LONGER_VISIBILITY(
            "A longer visibility timeout",
            "allow a background job ten times as long before it is handed out again",
            "How long can a job take under a backlog, compared with its visibility timeout?"),
    FEWER_CONSUMERS(
            "Fewer jobs at once",
            "start only as many background jobs as the service can finish in time",
            "How many jobs can be under way at once, compared with how many the service can finish in time?"),
    TIMEOUT("A timeout", "stop waiting for an answer that is long overdue", "Which of our calls can wait for ever?");

    /** The fixes that an incident can name. Its systems always have timeouts, and never reconnect unprompted. */
    public static final Choice<Fix> FOR_INCIDENTS = new Choice<>(Stream.of(values())
            .filter(fix -> fix != TIMEOUT && fix != RECONNECT_LATER)
            .toList());

    /** The share by which jitter may lengthen or shorten a wait. */
    public static final double SPREAD = 0.5;

    private final String label;
    private final String meaning;
    private final String question;

    Fix(String label, String meaning, String question) {
        this.label = label;
        this.meaning = meaning;
        this.question = question;
    }

    public String key() {
        return Choice.of(Fix.class).print(this);
    }

    public String label() {
        return label;
    }

    /** Returns what it does, as a clause in lower case. */
    public String meaning() {
        return meaning;
    }

    /** Returns a question that a manager can put to the engineers. */
    public String question() {
        return question;
    }

    /** Returns an equal scenario if it already has this fix, or has no use for it. */
    public Scenario applyTo(Scenario scenario) {
        Map<Owner, Settings> changed = new LinkedHashMap<>(scenario.settings());
        changed.replaceAll((owner, settings) -> switch (owner.scope()) {
            case CALLS -> forCalls(scenario, owner, settings);
            case SERVICES -> forService(scenario, owner, settings);
            case QUEUES -> this == FEWER_CONSUMERS ? withFewerConsumers(scenario, owner, settings) : settings;
            case CLIENTS -> settings;
        });
        return switch (this) {
            case MORE_SERVERS ->
                ScaleModel.times(
                        ScaleModel.times(scenario, ServiceParameters.WORKERS, 2), QueueParameters.CONSUMERS, 2);
            case LONGER_VISIBILITY -> ScaleModel.times(scenario, QueueParameters.VISIBILITY, 10);
            case TIMEOUT -> Sizing.withTimeouts(scenario);
            default -> scenario.withSettings(changed);
        };
    }

    private Settings forCalls(Scenario scenario, Owner owner, Settings site) {
        double attempts = site.get(CallParameters.ATTEMPTS);
        boolean retries = attempts > 1;
        double timeout = site.get(CallParameters.TIMEOUT);
        return switch (this) {
            case BACKOFF ->
                !retries || MainSwitch.BACKOFF.isOn(site)
                        ? site
                        : MainSwitch.BACKOFF.on().applyTo(site);
            case JITTER -> !retries || MainSwitch.JITTER.isOn(site) ? site : withJitter(site);
            case CAP -> site.with(CallParameters.ATTEMPTS, Math.max(1, Math.min(MainSwitch.USUAL_CAP, attempts - 1)));
            case BREAKER -> MainSwitch.BREAKER.on().applyTo(site);
            case BUDGET ->
                retries && site.isDefault(BudgetParameters.KIND)
                        ? MainSwitch.budget().applyTo(site)
                        : site;
            case SHARED_FETCH -> CacheParameters.isCached(site) ? site.with(CacheParameters.COALESCE, true) : site;
            case RECONNECT_LATER -> site.withDefault(ConnectionParameters.RECONNECT);
            case ONE_OWNER -> isRetriedBelow(scenario, owner) ? site.with(CallParameters.ATTEMPTS, 1.0) : site;
            case LONGER_TIMEOUT ->
                Double.isFinite(timeout)
                        ? site.with(CallParameters.TIMEOUT, Quantity.DURATION.nearest(3 * timeout))
                        : site;
            default -> site;
        };
    }

    private Settings forService(Scenario scenario, Owner owner, Settings service) {
        double timeout = scenario.owners(Scope.CALLS).stream()
                .filter(site -> site.target().equals(owner))
                .mapToDouble(site -> scenario.settings(site).get(CallParameters.TIMEOUT))
                .min()
                .orElse(Quantity.UNBOUNDED);
        // When the queue matters, every request in it may need a handshake.
        double setup = scenario.owners(Scope.CALLS).stream()
                .filter(site -> site.target().equals(owner))
                .mapToDouble(site -> scenario.settings(site).get(ConnectionParameters.SETUP))
                .max()
                .orElse(0);
        double capacity = Capacity.ofOneReplica(service, setup);
        double roomBeforeCrash = service.get(ReplicaParameters.CRASH_AT) - service.get(ServiceParameters.WORKERS);
        // The queue must also be short enough that a replica neither runs out of memory nor fails its health checks.
        double safeLength =
                Math.min(Math.max(0, roomBeforeCrash), capacity * service.get(ReplicaParameters.HEALTH_TIMEOUT));
        double queueLimit = Math.min(
                Math.min(Math.ceil(capacity * timeout / 2), Math.floor(safeLength / 2)), queueBeforeThrashing(service));
        if (BatchParameters.batches(service)) {
            // A queue that cannot hold a full batch would take capacity away.
            queueLimit = Math.max(queueLimit, service.get(BatchParameters.SIZE));
        }
        return switch (this) {
            case ADAPTIVE_LIMIT ->
                Double.isFinite(timeout)
                                && service.isDefault(ServiceParameters.LIMIT_LATENCY)
                                && Double.isFinite(service.get(ServiceParameters.WORKERS))
                        ? service.with(ServiceParameters.LIMIT_LATENCY, Quantity.DURATION.nearest(timeout / 2))
                        : service;
            case PATIENT_CHECKS -> service.withDefault(ReplicaParameters.HEALTH_TIMEOUT);
            case CANCELLATION -> service.with(ServiceParameters.CANCEL, true);
            case BOUNDED_QUEUE ->
                queueLimit < Math.min(1e9, service.get(ServiceParameters.QUEUE_LIMIT))
                        ? service.with(ServiceParameters.QUEUE_LIMIT, queueLimit)
                        : service;

            default -> service;
        };
    }

    /** Keeps a job's wait to half of what it is allowed, but leaves a consumer for every worker. */
    private static Settings withFewerConsumers(Scenario scenario, Owner owner, Settings queue) {
        double consumers = queue.get(QueueParameters.CONSUMERS);
        for (Owner site : scenario.callsFrom(owner)) {
            Settings service = scenario.settings(site.target());
            double allowed = Math.min(
                    queue.get(QueueParameters.VISIBILITY),
                    scenario.settings(site).get(CallParameters.TIMEOUT));
            double workers = service.get(ServiceParameters.WORKERS) * service.get(ReplicaParameters.REPLICAS);
            double enough = Math.max(workers, Math.floor(Capacity.healthy(service) * allowed / 2));
            consumers = site.callsQueue() ? consumers : Math.min(consumers, enough);
        }
        return queue.with(QueueParameters.CONSUMERS, consumers);
    }

    /** It is never less than one round of work, or an ordinary day's bursts would be turned away. */
    private static double queueBeforeThrashing(Settings service) {
        double inProgress = service.get(ServiceParameters.WORKERS) * service.get(BatchParameters.SIZE);
        Thrashing thrashing = ThrashParameters.rules(service);
        return thrashing.isPossible() ? Math.max(inProgress, thrashing.threshold() - inProgress) : Quantity.UNBOUNDED;
    }

    /** Jitter has no effect without a wait, so a call that retries at once is given a fixed one. */
    private static Settings withJitter(Settings site) {
        Settings waiting =
                site.isDefault(CallParameters.BACKOFF) ? site.with(CallParameters.BACKOFF, Backoff.FIXED) : site;
        return MainSwitch.JITTER.on().applyTo(waiting).with(CallParameters.SPREAD, SPREAD);
    }

    private static boolean isRetriedBelow(Scenario scenario, Owner site) {
        if (site.callsQueue()) {
            return false;
        }
        List<Owner> below = new ArrayList<>(scenario.callsFrom(site.target()));
        below.remove(site);
        for (int i = 0; i < below.size(); i++) {
            scenario.callsFrom(below.get(i).target()).stream()
                    .filter(call -> !below.contains(call)
                            && !scenario.named(call.name()).orElseThrow().isQueue())
                    .forEach(below::add);
        }
        return below.stream().anyMatch(call -> scenario.settings(call).get(CallParameters.ATTEMPTS) > 1);
    }
}
