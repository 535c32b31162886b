package retrystorm.experiment.weakspot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import retrystorm.param.Scope;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;
import retrystorm.verdict.Demand;

/** The changes that are worth trying against a weak spot, the smallest first. */
final class FixCandidates {

    /**
     * Among changes of equal size, earlier fixes are tried first. The first four apply only to health checks, caches, queues and connections.
     */
    private static final List<Fix> FIXES = List.of(
            Fix.PATIENT_CHECKS,
            Fix.SHARED_FETCH,
            Fix.LONGER_VISIBILITY,
            Fix.RECONNECT_LATER,
            Fix.BUDGET,
            Fix.BOUNDED_QUEUE,
            Fix.TIMEOUT,
            Fix.CAP,
            Fix.CANCELLATION,
            Fix.ADAPTIVE_LIMIT,
            Fix.BREAKER,
            Fix.ONE_OWNER,
            Fix.BACKOFF,
            Fix.JITTER,
            Fix.LONGER_TIMEOUT,
            Fix.MORE_SERVERS);

    private final Scenario system;
    private final List<Change> systemWide;

    /**
     * Each fix as it applies after adding timeouts. A queue limit is sized from the timeout, so it may apply only then.
     */
    private final List<Change> afterTimeouts;

    /** Combinations of fixes, for when no single fix is enough or there is no time to try them all. */
    private final List<Change> combinations;

    FixCandidates(Scenario system) {
        this.system = system;
        systemWide = FIXES.stream().map(fix -> Change.everywhere(system, fix)).toList();
        Scenario timed = Fix.TIMEOUT.applyTo(system);
        afterTimeouts = FIXES.stream().map(fix -> Change.everywhere(timed, fix)).toList();
        combinations = List.of(
                Change.everywhere(system, Fix.TIMEOUT, Fix.CANCELLATION),
                Change.everywhere(system, Fix.TIMEOUT, Fix.BOUNDED_QUEUE),
                Change.everywhere(system, Fix.BUDGET, Fix.BOUNDED_QUEUE),
                Change.everywhere(system, Fix.BUDGET, Fix.CANCELLATION),
                Change.everywhere(system, Fix.PATIENT_CHECKS, Fix.BUDGET, Fix.BOUNDED_QUEUE, Fix.CANCELLATION));
    }

    /**
     * @param proven changes that worked against other faults, which are tried first among those of their size
     * @param limit about how many changes there is time to try
     */
    List<Change> against(Finding finding, List<Change> proven, int limit) {
        List<Owner> suspects = suspects(finding);
        Stream<Change> local =
                systemWide.stream().flatMap(change -> suspects.stream().map(one -> change.at(List.of(one))));
        Stream<Change> nearby =
                Stream.concat(systemWide.stream(), combinations.stream()).map(change -> change.at(suspects));
        List<Change> all = ranked(
                Stream.of(proven.stream(), local, nearby, systemWide.stream(), combinations.stream())
                        .flatMap(changes -> changes),
                proven);
        if (all.size() <= limit) {
            return all;
        }
        Change strongest = combinations.get(combinations.size() - 1);
        List<Change> kept = Stream.concat(proven.stream().limit(2), Stream.of(strongest.at(suspects), strongest))
                .toList();
        return ranked(Stream.concat(all.stream().limit(Math.max(3, limit - 2)), kept.stream()), proven);
    }

    private List<Change> ranked(Stream<Change> changes, List<Change> proven) {
        Set<List<Assignment<?>>> seen = new HashSet<>();
        return changes.filter(change -> !change.sets().isEmpty() && seen.add(change.sets()))
                .map(this::withoutIdleFixes)
                .sorted(Comparator.comparingInt(Change::size)
                        .thenComparing(change -> !proven.contains(change))
                        .thenComparing(change ->
                                proven.stream().noneMatch(one -> one.fixes().equals(change.fixes()))))
                .toList();
    }

    /** Drops the fixes that contribute no setting to a change, so that its title does not name them. */
    Change withoutIdleFixes(Change change) {
        List<Fix> used =
                change.fixes().stream().filter(fix -> contributes(fix, change)).toList();
        return new Change(used, change.sets());
    }

    private boolean contributes(Fix fix, Change change) {
        int index = FIXES.indexOf(fix);
        return !Collections.disjoint(systemWide.get(index).sets(), change.sets())
                || !Collections.disjoint(afterTimeouts.get(index).sets(), change.sets());
    }

    /**
     * The places to try first: those of the loops and the fault, the busiest service, and the calls that users make.
     */
    private List<Owner> suspects(Finding finding) {
        List<Owner> places = new ArrayList<>();
        finding.outcome().loops().forEach(loop -> places.addAll(List.of(loop.site(), loop.service(), loop.place())));
        Owner target = finding.fault().target();
        if (target != null) {
            places.addAll(target.scope() == Scope.CALLS ? List.of(target, target.target()) : List.of(target));
            system.owners(Scope.CALLS).stream()
                    .filter(site -> site.target().equals(target))
                    .forEach(places::add);
        }
        places.add(Demand.of(system).busiest());
        Owner group = finding.outcome().judgement().group();
        system.callsFrom(group).forEach(site -> places.addAll(List.of(site, site.target())));
        if (group.isQueue()) {
            places.add(group);
        }
        return places.stream().distinct().toList();
    }
}
