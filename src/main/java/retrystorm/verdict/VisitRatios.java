package retrystorm.verdict;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** Visit ratios: the mean number of times that one operation, request or job visits each place downstream. An overflow's target counts as often as its source. */
final class VisitRatios {
    private final Map<Owner, Map<Owner, Double>> bySource = new HashMap<>();

    /** @param entered says which queues are followed, with the calls of their consumers */
    VisitRatios(
            Scenario scenario,
            List<Owner> callersFirst,
            ToDoubleFunction<Owner> callsPerVisit,
            Function<Owner, Optional<Owner>> overflow,
            Predicate<Owner> entered) {
        for (Owner source : callersFirst) {
            Map<Owner, Double> visits = new HashMap<>();
            visits.put(source, 1.0);
            for (Owner node : callersFirst) {
                double times = visits.getOrDefault(node, 0.0);
                for (Owner site : times == 0 ? List.<Owner>of() : scenario.callsFrom(node)) {
                    double calls = times * callsPerVisit.applyAsDouble(site);
                    visits.put(site, calls);
                    if (!site.callsQueue() || entered.test(site.target())) {
                        visits.merge(site.target(), calls, Double::sum);
                    }
                }
                overflow.apply(node).ifPresent(next -> visits.merge(next, times, Double::sum));
            }
            bySource.put(source, visits);
        }
    }

    double of(Owner source, Owner place) {
        return requireNonNull(bySource.get(source)).getOrDefault(place, 0.0);
    }
}
