package retrystorm.scenario;

import static java.util.Objects.requireNonNull;
import static retrystorm.scenario.ServiceParameters.ADMIT;
import static retrystorm.scenario.ServiceParameters.CODEL_INTERVAL;
import static retrystorm.scenario.ServiceParameters.CODEL_TARGET;
import static retrystorm.scenario.ServiceParameters.LIMIT_LATENCY;
import static retrystorm.scenario.ServiceParameters.MAX_WAIT;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.guard.AdaptiveLimit;
import retrystorm.guard.AdmissionRule;
import retrystorm.guard.BreakerGuard;
import retrystorm.guard.BudgetGuard;
import retrystorm.guard.Bulkhead;
import retrystorm.guard.CallGuard;
import retrystorm.guard.CallSiteView;
import retrystorm.guard.CoDel;
import retrystorm.guard.Gate;
import retrystorm.guard.QueueLimit;
import retrystorm.guard.RateLimit;
import retrystorm.guard.ThrottleGuard;
import retrystorm.guard.WaitLimit;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.param.Spelling;

/**
 * The catalogue of guards: the mechanisms by which a caller refuses to send work, or a service to take it. They are asked in
 * this order. {@code Metric.refusalsOf} names the metric that counts each one's refusals.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its lists and factories never change.
public enum Guard {
    BULKHEAD(
            "Bulkhead",
            Position.SENDING,
            false,
            List.of(CallParameters.BULKHEAD),
            site -> new Bulkhead(site, CallParameters.BULKHEAD)),
    THROTTLE("Throttle", Position.SENDING, true, ThrottleGuard.PARAMETERS, ThrottleGuard::new),
    BUDGET(
            "Budget",
            Position.RETRYING,
            true,
            BudgetParameters.ALL,
            site -> new BudgetGuard(site, BudgetParameters::rules)),
    BREAKER(
            "Breaker",
            Position.SENDING,
            true,
            BreakerParameters.ALL,
            site -> new BreakerGuard(site, BreakerParameters::rules, BreakerParameters.RETRY_REFUSALS)),
    RATE_LIMIT("Rate limit", Position.SENDING, false, RateLimit.PARAMETERS, null, null),
    GATE("Gate", Position.SENDING, false, List.of(ADMIT), () -> new Gate(ADMIT)),
    ADAPTIVE_LIMIT(
            "Auto limit", Position.ENTERING, false, List.of(LIMIT_LATENCY), () -> new AdaptiveLimit(LIMIT_LATENCY)),
    QUEUE_LIMIT(
            "Queue limit",
            Position.ENTERING,
            false,
            List.of(ServiceParameters.QUEUE_LIMIT),
            () -> new QueueLimit(ServiceParameters.QUEUE_LIMIT)),
    WAIT_LIMIT("Wait limit", Position.WAITING, false, List.of(MAX_WAIT), () -> new WaitLimit(MAX_WAIT)),
    CODEL(
            "CoDel",
            Position.WAITING,
            false,
            List.of(CODEL_TARGET, CODEL_INTERVAL),
            () -> new CoDel(CODEL_TARGET, CODEL_INTERVAL));

    /** Where a guard interrupts a feedback loop, and so on which link of the ring it is drawn. */
    public enum Position {
        /** Between a failure and the decision to try again. */
        RETRYING,
        /** Before an attempt costs the service anything. */
        SENDING,
        /** Between a request's arrival and the queue. */
        ENTERING,
        /** While a request is in the queue. */
        WAITING
    }

    private final String label;
    private final Position position;
    private final boolean learnsFromFailures;
    private final List<Parameter<?>> parameters;
    private final @Nullable Function<CallSiteView, CallGuard> callGuard;
    private final @Nullable Supplier<AdmissionRule> admissionRule;

    /** A guard of a call site. */
    Guard(
            String label,
            Position position,
            boolean learns,
            List<Parameter<?>> parameters,
            Function<CallSiteView, CallGuard> factory) {
        this(label, position, learns, parameters, factory, null);
    }

    /** A guard of a service. */
    Guard(
            String label,
            Position position,
            boolean learns,
            List<Parameter<?>> parameters,
            Supplier<AdmissionRule> factory) {
        this(label, position, learns, parameters, null, factory);
    }

    Guard(
            String label,
            Position position,
            boolean learnsFromFailures,
            List<Parameter<?>> parameters,
            @Nullable Function<CallSiteView, CallGuard> callGuard,
            @Nullable Supplier<AdmissionRule> admissionRule) {
        this.callGuard = callGuard;
        this.admissionRule = admissionRule;
        this.label = label;
        this.position = position;
        this.learnsFromFailures = learnsFromFailures;
        this.parameters = List.copyOf(parameters);
    }

    /** The guards that these settings of a call site or a service switch on. */
    public static List<Guard> activeIn(Settings settings) {
        return Stream.of(values()).filter(guard -> guard.isOn(settings)).toList();
    }

    public String label() {
        return label;
    }

    /** Its name in a sentence, after "the". */
    public String noun() {
        return this == CODEL ? "CoDel target" : Spelling.fold(label);
    }

    public Position position() {
        return position;
    }

    /** Whether it refuses more as failures go on, and so may yet end a storm that is still growing. */
    public boolean learnsFromFailures() {
        return learnsFromFailures;
    }

    /** The first of them switches the guard on, by having any value but its default. */
    public List<Parameter<?>> parameters() {
        return parameters;
    }

    /** Whether it belongs to a call site or to a service. */
    Scope scope() {
        return parameters.get(0).scope();
    }

    public boolean isOn(Settings settings) {
        return !settings.isDefault(parameters.get(0));
    }

    /** Whether the service asks it once, before the balancer, so that no replica has it. */
    public boolean standsBeforeBalancer() {
        return this == RATE_LIMIT;
    }

    /** Only for a guard of a call site. */
    public CallGuard newCallGuard(CallSiteView site) {
        return requireNonNull(callGuard).apply(site);
    }

    /** Only for a guard of a replica. */
    public AdmissionRule newAdmissionRule() {
        return requireNonNull(admissionRule).get();
    }
}
