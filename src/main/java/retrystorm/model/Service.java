package retrystorm.model;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.RandomPurpose;
import retrystorm.guard.RateLimit;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Metric;
import retrystorm.param.Settings;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;

/** What a service's replicas share: the balancer, the calls that they make, and the data that writes change. */
final class Service implements Part, Callee {
    final SimulationContext context;
    final Owner owner;
    final Counters counters;
    final CallSequence calls = new CallSequence(this);
    final Fleet fleet;
    ServiceRules rules;

    /** It may overflow, since it is only compared for equality. */
    int successes;

    @Nullable
    Service overflow;

    /** Null until a connection to it has a cost. */
    @Nullable
    Handshakes handshakes;

    /** Null while it has none. */
    @Nullable
    RateLimit rateLimit;

    /** Null unless a user's own policy decides here. */
    @Nullable
    PolicyHook policy;

    /** A bit that identifies it. It is added to a request's key, so that a request which overflows gets new random draws. */
    final long idBit;

    Service(SimulationContext context, Owner owner, Settings settings, Counters counters, int index) {
        this.context = context;
        this.owner = owner;
        this.counters = counters;
        idBit = 1L << index;
        FleetRules fleetRules = FleetRules.of(settings);
        rules = fleetRules.withFaults();
        fleet = new Fleet(this, fleetRules, KeyedRandom.derive(KeyedRandom.of(owner.name()), context.seed));
        configureRateLimit(settings);
    }

    @Override
    public void configure(Settings settings) {
        FleetRules fleetRules = FleetRules.of(settings);
        rules = fleetRules.withFaults();
        fleet.configure(fleetRules);
        configureRateLimit(settings);
    }

    private void configureRateLimit(Settings settings) {
        if (Guard.RATE_LIMIT.isOn(settings)) {
            rateLimit = rateLimit == null ? new RateLimit() : rateLimit;
            rateLimit.configure(settings, context.now());
        } else {
            rateLimit = null;
        }
    }

    @Override
    public void measure() {
        fleet.measure(counters);
    }

    Handshakes handshakes() {
        if (handshakes == null) {
            handshakes = new Handshakes();
        }
        return handshakes;
    }

    @Override
    public Owner owner() {
        return owner;
    }

    @Override
    public void arrive(Request request) {
        request.arrivedAt = context.now();
        counters.add(Metric.ARRIVED);
        if (request.isRetry()) {
            counters.add(Metric.ARRIVED_RETRIES);
            if (request.isHedge()) {
                counters.add(Metric.ARRIVED_HEDGES);
            }
        }
        context.observer.arrived(request, context.now());
        if (rateLimit != null && !rateLimit.takeToken(request.site, context.now())) {
            counters.add(Metric.RATE_LIMITED);
            context.observer.rateLimited(request);
            reject(request);
            return;
        }
        Replica soleReplica = fleet.rotation.soleReplica;
        if (soleReplica != null && !request.site.rules.retryElsewhere) {
            soleReplica.arrive(request);
        } else if (fleet.rotation.size() == 0) {
            answer(request, Metric.LOST, Answer.ERROR);
        } else {
            Replica replica = pickReplica(request);
            if (fleet.replicas.size() > 1) {
                context.observer.routed(request, replica.index, context.now());
            }
            replica.arrive(request);
        }
    }

    private Replica pickReplica(Request request) {
        if (!request.site.rules.retryElsewhere || !equals(request.site.callee)) {
            return fleet.rotation.pick(request.key + idBit, null);
        }
        Replica picked = fleet.rotation.pick(request.key + idBit, request.call.lastReplica);
        request.call.lastReplica = picked;
        return picked;
    }

    /** Sends the request to the overflow service, and returns whether there is one. */
    boolean forward(Request request) {
        if (overflow != null) {
            counters.add(Metric.FORWARDED);
            context.observer.forwarded(request, context.now());
            if (handshakes != null) {
                // The handshake is made by whichever service does the work.
                overflow.handshakes();
            }
            request.overflowTo(overflow);
        }
        return overflow != null;
    }

    /** Decides how a request's own work ends, under its replica's rules. If it succeeds, its write takes effect. */
    Answer outcome(Request request, ServiceRules own) {
        if (own.errors + own.invalid > 0) {
            double uniform = KeyedRandom.uniform(request.key, RandomPurpose.OUTCOME);
            if (uniform < own.errors + own.invalid) {
                return uniform < own.errors ? Answer.ERROR : Answer.INVALID;
            }
        }
        if (own.conflicts && request.successesAtStart != successes) {
            return Answer.ERROR;
        }
        successes++;
        if (request.write
                && request.call.operation.writeRecord().takesEffectAgain(idBit, request.call.branch())
                && !(own.dedupe && request.site.rules.hasIdempotencyKey)) {
            counters.add(Metric.DUPLICATES);
        }
        return Answer.OK;
    }

    void reject(Request request) {
        request.askToWait(rules.retryAfter);
        answer(request, Metric.REJECTED, Answer.REJECTED);
    }

    void answer(Request request, Metric how, Answer answer) {
        counters.add(how);
        context.observer.left(request, how, context.now());
        if (request.connection != null) {
            request.connection = request.connection.after(how);
        }
        request.reply(answer);
    }
}
