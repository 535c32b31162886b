package retrystorm.lab;

import java.util.List;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Rules;
import retrystorm.scenario.Scenario;

/** A scenario with a short name, to compare with others. */
public record Variant(String label, Scenario scenario) {
    public Variant with(String newLabel, List<Assignment<?>> changes) {
        return new Variant(newLabel, Rules.enforce(scenario.withAll(changes)));
    }
}
