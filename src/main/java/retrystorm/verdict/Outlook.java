package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.Graph;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/**
 * What the settings in force promise if nothing queues and nothing is retried. It is the yardstick for the verdict, and
 * never feeds the simulation.
 */
public final class Outlook {
    private final Scenario scenario;
    private final Map<Owner, Settings> settings;
    private final List<Owner> order;
    private final Map<Owner, Double> latency = new HashMap<>();
    private final Map<Owner, Double> cleanShare = new HashMap<>();
    private final Map<Owner, Double> offered = new HashMap<>();
    private double demand;
    private double closedDemand;
    private double inFlight;
    private double cleanDemand;
    private double utilization;
    private Owner busiest;
    private boolean lossy;
    private boolean crippled;

    public Outlook(Scenario scenario, Map<Owner, Settings> settings) {
        this.scenario = scenario;
        this.settings = settings;
        order = new Graph(scenario).callersFirst();
        // With no steady traffic to go by, the deepest service is the one to watch.
        busiest = new Graph(scenario).deepest();
        for (int i = order.size() - 1; i >= 0; i--) {
            measure(order.get(i));
        }
        order.forEach(this::spreadDemand);
    }

    /** Operations a second that the clients would start. */
    public double demand() {
        return demand;
    }

    /** The part of the demand that comes from closed loops, which stop asking when they get no answer. */
    public double closedDemand() {
        return closedDemand;
    }

    /** Operations under way at once, by Little's law. */
    double inFlight() {
        return inFlight;
    }

    /** The longest that any group's operation takes, in seconds. */
    double latency() {
        return scenario.owners(Scope.CLIENTS).stream()
                .mapToDouble(this::latency)
                .max()
                .orElse(0);
    }

    /** First tries over what a healthy service can carry, at the busiest one. */
    public double utilization() {
        return utilization;
    }

    public Owner busiest() {
        return busiest;
    }

    /** First tries a second that reach a service. */
    public double offered(Owner service) {
        return offered.getOrDefault(service, 0.0);
    }

    /** The chance that an operation meets no error, loss or gate. */
    double cleanShare() {
        return demand > 0 ? cleanDemand / demand : lossy ? 0 : 1;
    }

    /** Whether errors, a lossy network or a gate make some attempts fail. */
    boolean lossy() {
        return lossy;
    }

    /** Whether a service is down, stalled or slowed, or cannot answer within a timeout. */
    boolean crippled() {
        return crippled;
    }

    private void measure(Owner node) {
        Settings own = of(node);
        double time = node.scope() == Scope.SERVICES ? own.get(ServiceParameters.TIME) : 0;
        double clean = own.get(ServiceParameters.ADMIT)
                * (1 - own.get(ServiceParameters.ERRORS) - own.get(ServiceParameters.INVALID));
        lossy |= clean < 1;
        crippled |= !own.isDefault(ServiceParameters.STATE) || own.get(ServiceParameters.SLOWDOWN) > 1;
        for (Owner site : scenario.callsFrom(node)) {
            Settings call = of(site);
            double share = call.get(CallParameters.SHARE);
            double roundTrip = roundTrip(site);
            double delivered = (1 - call.get(CallParameters.LOSS)) * (1 - call.get(CallParameters.REPLY_LOSS));
            double patience = Math.min(call.get(CallParameters.TIMEOUT), call.get(CallParameters.DEADLINE));
            time += share * Math.min(roundTrip, patience);
            clean *= 1 - share + share * delivered * cleanShare.getOrDefault(site.target(), 1.0);
            lossy |= share > 0 && delivered < 1;
            crippled |= share > 0 && roundTrip >= patience;
        }
        latency.put(node, time / (1 - selfShare(node)));
        cleanShare.put(node, clean);
    }

    private void spreadDemand(Owner node) {
        Settings own = of(node);
        double rate = node.scope() == Scope.CLIENTS ? start(node, own) : carry(node, own);
        for (Owner site : scenario.callsFrom(node)) {
            if (!site.target().equals(node)) {
                double calls = rate * of(site).get(CallParameters.SHARE);
                offered.merge(site.target(), calls, Double::sum);
                double slots = of(site).get(CallParameters.POOL) * own.get(ClientParameters.COUNT);
                note(site.target(), calls * roundTrip(site) / slots);
            }
        }
    }

    private double start(Owner group, Settings own) {
        double closed = own.get(ClientParameters.COUNT) / (own.get(ClientParameters.THINK) + latency(group));
        double rate = own.get(ClientParameters.RATE) + closed;
        demand += rate;
        closedDemand += closed;
        inFlight += rate * latency(group);
        cleanDemand += rate * cleanShare.getOrDefault(group, 1.0);
        return rate;
    }

    private double carry(Owner service, Settings own) {
        double rate = offered(service) / (1 - selfShare(service));
        offered.put(service, rate);
        double held = own.get(ServiceParameters.BLOCKING) ? latency(service) : own.get(ServiceParameters.TIME);
        double busy = rate * (held / own.get(ServiceParameters.WORKERS) + own.get(ServiceParameters.CONTENTION));
        Optional<Owner> overflow =
                scenario.overflowOf(service).filter(unused -> !own.isDefault(ServiceParameters.QUEUE_LIMIT));
        if (busy > 1 && overflow.isPresent()) {
            offered.merge(overflow.get(), rate - rate / busy, Double::sum);
            return rate / busy;
        }
        note(service, busy);
        return rate * own.get(ServiceParameters.ADMIT);
    }

    private void note(Owner service, double busy) {
        if (busy > utilization) {
            utilization = busy;
            busiest = service;
        }
    }

    private double roundTrip(Owner site) {
        return 2 * of(site).get(CallParameters.DELAY) + latency(site.target());
    }

    private double selfShare(Owner node) {
        Settings self = settings.get(Owner.call(node.name(), node.name()));
        return self == null ? 0 : Math.min(0.999, self.get(CallParameters.SHARE));
    }

    private double latency(Owner node) {
        return latency.getOrDefault(node, 0.0);
    }

    private Settings of(Owner owner) {
        return requireNonNull(settings.get(owner));
    }
}
