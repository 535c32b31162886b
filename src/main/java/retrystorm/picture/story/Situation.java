package retrystorm.picture.story;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.param.Harm;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.draw.ClientKind;
import retrystorm.run.Frame;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.verdict.BlockedCall;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Fault;
import retrystorm.verdict.GroupStatus;

/** The recent state of the client group that is worst off, and of the calls and services that it uses. */
final class Situation {

    final Frame frame;
    final Conditions conditions;
    final GroupStatus status;
    final Owner group;

    Situation(Frame frame) {
        this.frame = frame;
        conditions = frame.diagnosis().conditions();
        GroupStatus worst = frame.diagnosis().worst();
        // An overloaded queue is worth telling of even while its backlog is still small.
        status = frame.diagnosis().groups().stream()
                .filter(one -> worst.isCalm()
                        && one.group().isQueue()
                        && conditions.demand().bottleneckFor(one.group()).isOverloaded())
                .findFirst()
                .orElse(worst);
        group = status.group();
    }

    /** Sums a rate over the group, or over the call sites or services that it uses. */
    double rate(Metric metric) {
        return reachable(metric.scope())
                .mapToDouble(owner -> frame.rate(owner, metric))
                .sum();
    }

    double total(Metric metric) {
        return reachable(metric.scope())
                .mapToDouble(owner -> frame.total(owner, metric))
                .sum();
    }

    /** Such as "users", or "users in payers". */
    String users() {
        return Phrases.clientsOf(frame.summary(), group);
    }

    ClientKind clientKind() {
        return ClientKind.of(frame.scenario(), group);
    }

    String whoIsServed() {
        double served = group.isQueue()
                ? frame.rate(group, Metric.JOBS_DONE) - frame.rate(group, Metric.JOBS_LATE)
                : rate(Metric.SUCCEEDED);
        boolean none = served == 0 && status.isTroubled();
        return Phrases.whoIsServed(frame.summary(), group, none ? 1 : status.recentLoss());
    }

    String servedSentence() {
        return StringUtils.capitalize(whoIsServed()) + ".";
    }

    /**
     * The most severe fault with this effect. If the group is in trouble, only faults that can affect it
     * count.
     */
    Optional<Fault> fault(Harm.Effect effect) {
        List<Fault> faults = status.isCalm() ? conditions.faults() : conditions.faultsAffecting(group);
        return faults.stream()
                .filter(fault -> fault.has(effect))
                .max(Comparator.comparingDouble(
                        fault -> requireNonNull(fault.harm()).share()));
    }

    /** A fault that would cause an outage by itself, and so takes priority over any loop. */
    Optional<Fault> severeFault() {
        return fault(Harm.Effect.STOPS)
                .filter(fault -> !fault.isPartial())
                .or(() -> slowingFault().filter(unused -> conditions.isTooSlowFor(group)));
    }

    Optional<Fault> slowingFault() {
        return fault(Harm.Effect.SLOWS).or(() -> fault(Harm.Effect.EXPOSES));
    }

    Optional<BlockedCall> blockedCall() {
        return BlockedCall.find(frame.diagnosis(), frame.snapshot(), group);
    }

    /** Finds a call site without jitter at which most waiting callers will retry at nearly the same moment. */
    Optional<Owner> synchronizedRetrySite() {
        return reachable(Scope.CALLS)
                .filter(site -> frame.settings(site).isDefault(CallParameters.JITTER)
                        && !PolicyPlaces.decides(frame.settings(site)))
                .filter(site -> areClustered(frame.snapshot().site(site).countdowns()))
                .findFirst();
    }

    private static boolean areClustered(List<Double> countdowns) {
        int half = countdowns.size() / 2;
        return countdowns.size() >= 10
                && IntStream.range(0, half).anyMatch(i -> countdowns.get(i + half) - countdowns.get(i) < 0.15);
    }

    /** Such as "100 calls a second fail over to west, which gets 160 and can handle 100.", for the busiest failover. */
    Optional<String> failingOver() {
        return frame.scenario().owners(Scope.CALLS).stream()
                .filter(site -> (status.isCalm() || conditions.demand().reaches(group, site.target()))
                        && frame.call(site).isFailover()
                        && frame.rate(site, Metric.CALLS) >= 1)
                .max(Comparator.comparingDouble(site -> frame.rate(site, Metric.CALLS)))
                .map(site -> {
                    Owner callee = site.target();
                    boolean limited = !callee.isQueue() && Double.isFinite(frame.capacityNow(callee));
                    String calls = Rates.of(frame, site, Metric.CALLS);
                    return calls + (calls.equals("1") ? " call a second fails" : " calls a second fail") + " over to "
                            + site.callee()
                            + (limited
                                    ? ", which gets " + Rates.load(frame, callee) + " and can handle "
                                            + Rates.capacity(frame, callee) + "."
                                    : ".");
                });
    }

    /** Such as "The fault ended 18 s ago, yet ", or nothing if there has been none or one is still in force. */
    String despiteFaultsEnd() {
        double ago = Time.seconds(frame.now()) - frame.diagnosis().faultsEnd().orElse(Double.POSITIVE_INFINITY);
        if (ago < 0 || !conditions.faultsAffecting(group).isEmpty()) {
            return "";
        }
        boolean onlyBursts = frame.scenario().events().stream()
                .filter(event -> event.kind() == Event.Kind.FAULT && event.at() <= frame.now())
                .allMatch(event -> event.sets().isEmpty());
        if (onlyBursts) {
            return ago < 1 ? "" : "The burst came " + Words.span(Math.floor(ago)) + " ago, yet ";
        }
        return ago < 1 ? "The fault is over, yet " : "The fault ended " + Words.span(Math.floor(ago)) + " ago, yet ";
    }

    private Stream<Owner> reachable(Scope scope) {
        return frame.scenario().owners(scope).stream()
                .filter(owner -> conditions.demand().reaches(group, owner));
    }
}
