package retrystorm.experiment.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.metrics.Metric;
import retrystorm.param.Parameter;
import retrystorm.param.Scope;
import retrystorm.param.Settings;
import retrystorm.run.Frame;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.ServiceParameters;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.BlamedSetting;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Demand;
import retrystorm.verdict.Loop;

/** Chooses which experiments to make, from the last few seconds of a run. It names no cause itself. */
final class Suspects {
    private static final int RECENT_SECONDS = 10;
    /** A cache counts as cold once this many times more look-ups miss than would in a warm one. Handshakes are judged alike. */
    private static final double COLD_MISS_FACTOR = 1.25;

    private final Frame frame;
    private final Conditions conditions;
    private final Owner group;
    /** The call sites of the group, and of the groups that share a service with it. */
    private final List<Owner> sites;

    Suspects(Frame frame, Owner group) {
        this.frame = frame;
        this.group = group;
        conditions = frame.diagnosis().conditions();
        List<Owner> neighbours = frame.scenario().groupsAndQueues().stream()
                .filter(other -> conditions.shareAService(other, group))
                .toList();
        sites = frame.scenario().owners(Scope.CALLS).stream()
                .filter(site -> neighbours.stream()
                        .anyMatch(other -> conditions.demand().reaches(other, site)))
                .toList();
    }

    /** Every loop that the settings allow, whether or not it is active just now. */
    List<Suspect> loops() {
        return Stream.of(Loop.values())
                .flatMap(loop -> suspect(sites.stream().flatMap(site -> place(loop, site).stream())).stream())
                .toList();
    }

    /** Every setting that can fail one of the group's requests. */
    List<Suspect> settings() {
        List<Optional<Suspect>> found = new ArrayList<>();
        found.add(setting("timeout", CallParameters.TIMEOUT, Metric.FAILED_TIMEOUT));
        found.add(setting("deadline", CallParameters.DEADLINE, Metric.FAILED_TIMEOUT, Metric.GAVE_UP_DEADLINE));
        found.add(setting("pool limit", CallParameters.POOL, Metric.POOLED));
        found.add(setting("conflict between requests", ServiceParameters.CONFLICTS, Metric.COMPLETED));
        found.add(setting("backlog limit", QueueParameters.LIMIT, Metric.JOBS_REJECTED));
        found.add(setting("age limit", QueueParameters.MAX_AGE, Metric.JOBS_EXPIRED));
        Stream.of(Guard.values())
                .forEach(guard ->
                        found.add(setting(guard.noun(), guard.parameters().get(0), Metric.refusalsOf(guard))));
        return found.stream().flatMap(Optional::stream).toList();
    }

    private Optional<Suspect.Place> place(Loop loop, Owner site) {
        List<Assignment<?>> cut = loop.cut(site, conditions);
        if (cut.isEmpty()) {
            return Optional.empty();
        }
        Owner service = site.target();
        double activity = switch (loop) {
            case RETRIES -> rate(site, Metric.RETRIES) - rate(site, Metric.HEDGES) + frame.total(site, Metric.WAITING);
            case HEDGES -> rate(site, Metric.HEDGES);
            case COLD_CACHE -> excessMisses(site);
            case RECONNECTS -> site.callsQueue() ? 0 : excessConnections(site);
            case RESTARTS -> rate(service, Metric.RESTARTING) + frame.total(service, Metric.RESTARTS);
            case HEALTH_CHECKS -> rate(service, Metric.REPLICAS) - rate(service, Metric.IN_ROTATION);
            case REDELIVERY -> rate(loop.place(site), Metric.JOBS_REDELIVERED);
            case THRASHING ->
                Math.max(0, Math.max(rate(service, Metric.THRASHING), frame.total(service, Metric.THRASHING)) - 1);
            case DEADLOCK -> rate(service, Metric.QUEUED) + rate(service, Metric.RESTARTING);
        };
        // These cuts also add capacity, so they could end an outage in which their loop has no part.
        if (activity == 0
                && (loop == Loop.COLD_CACHE
                        || loop == Loop.THRASHING
                        || loop == Loop.RECONNECTS
                        || loop == Loop.DEADLOCK)) {
            return Optional.empty();
        }
        boolean spreads = loop == Loop.RETRIES || loop == Loop.HEDGES || loop == Loop.REDELIVERY;
        Owner overloaded = spreads || site.callsQueue() ? frame.mostLoadedService(site) : service;
        return Optional.of(new Suspect.Place(new ActiveLoop(loop, site, overloaded), cut, activity));
    }

    private double excessMisses(Owner site) {
        double misses = rate(site, Metric.CACHE_MISSES);
        double warm = conditions.demand().missShare(site);
        double cold = Math.min(COLD_MISS_FACTOR * warm, (1 + warm) / 2);
        return Math.max(0, misses - cold * (misses + rate(site, Metric.CACHE_HITS)));
    }

    /** There is no excess where the usual handshakes overload the service by themselves, since that needs no loop. */
    private double excessConnections(Owner site) {
        Demand demand = conditions.demand();
        double usual = demand.newConnectionShare(site);
        double unusual = Math.min(COLD_MISS_FACTOR * usual, (1 + usual) / 2);
        return demand.offered(site.target()) >= conditions.maxCapacity(site.target())
                ? 0
                : Math.max(0, rate(site, Metric.CONNECTIONS) - unusual * rate(site, Metric.ATTEMPTS));
    }

    private <T> Optional<Suspect> setting(String noun, Parameter<T> parameter, Metric... symptoms) {
        return suspect(sites.stream()
                .map(site -> parameter.scope() == Scope.CALLS ? site : site.target())
                .filter(owner -> conditions.demand().reaches(group, owner)
                        && !conditions.settings(owner).isDefault(parameter))
                .map(owner -> place(noun, parameter, owner, symptoms)));
    }

    private <T> Suspect.Place place(String noun, Parameter<T> parameter, Owner owner, Metric... symptoms) {
        Settings own = conditions.settings(owner);
        String value = own.get(parameter) instanceof Double ? own.show(parameter) : "";
        Assignment<T> reset = new Address<>(owner, parameter).to(parameter.defaultValue());
        // The sum starts at 1 because, with sparse traffic, the setting may not have failed any request yet.
        double activity =
                Stream.of(symptoms).map(symptom -> frame.total(owner, symptom)).reduce(1.0, Double::sum);
        return new Suspect.Place(new BlamedSetting(noun, value, owner), List.of(reset), activity);
    }

    /** Several call sites can lead to one service, which is then kept once, with its busiest caller. */
    private Optional<Suspect> suspect(Stream<Suspect.Place> places) {
        Set<Owner> seen = new HashSet<>();
        List<Suspect.Place> sorted = places.sorted(Comparator.comparingDouble(
                                (Suspect.Place place) -> -place.activity())
                        .thenComparingDouble(place ->
                                place.mechanism() instanceof ActiveLoop loop ? -rate(loop.site(), Metric.ATTEMPTS) : 0))
                .filter(place -> seen.add(place.mechanism().place()))
                .toList();
        return sorted.isEmpty() ? Optional.empty() : Optional.of(new Suspect(sorted));
    }

    private double rate(Owner owner, Metric metric) {
        return frame.rate(owner, metric, RECENT_SECONDS);
    }
}
