package retrystorm.experiment.weakspot;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import retrystorm.param.Parameter;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Parameters;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;
import retrystorm.scenario.edit.Fix;

/** New starting values: some fixes, made at one place or wherever they apply. */
public record Change(List<Fix> fixes, List<Assignment<?>> sets) {
    /** Applies the fixes at every place where they change a setting. */
    static Change everywhere(Scenario system, Fix... fixes) {
        Scenario fixed = system;
        for (Fix fix : fixes) {
            fixed = fix.applyTo(fixed);
        }
        List<Assignment<?>> sets = new ArrayList<>();
        for (Owner owner : system.owners()) {
            for (Parameter<?> parameter : Parameters.of(owner.scope())) {
                Assignment<?> set = fixed.atStart(owner, parameter);
                if (!set.equals(system.atStart(owner, parameter))) {
                    sets.add(set);
                }
            }
        }
        return new Change(List.of(fixes), List.copyOf(sets));
    }

    /** The part of this change that applies to the given places. */
    Change at(Collection<Owner> places) {
        Predicate<Assignment<?>> applies = set -> places.stream().anyMatch(set.address()::covers);
        return new Change(fixes, sets.stream().filter(applies).toList());
    }

    List<Owner> places() {
        return sets.stream()
                .map(set -> requireNonNull(set.address().owner()))
                .distinct()
                .toList();
    }

    /** The number of settings that it changes. Adding servers counts as larger than any number of settings. */
    int size() {
        return sets.size() + (fixes.contains(Fix.MORE_SERVERS) ? 1_000_000 : 0);
    }

    public Scenario applyTo(Scenario scenario) {
        return Edits.fromStart(scenario, sets);
    }
}
