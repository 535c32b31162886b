package retrystorm.verdict;

import java.util.Map;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/** The further runs that a verdict may need. */
public interface Trials {
    /** Makes no further runs. It is used while a run is in progress, or when it is too large to repeat. */
    Trials NONE = new Trials() {
        @Override
        public Prognosis leftAlone(Owner group) {
            return Prognosis.UNKNOWN;
        }

        @Override
        public Map<Owner, Double> lossFromFreshStart(Scenario scenario) {
            return Map.of();
        }
    };

    /** What becomes of a group if the run goes on with no further event. */
    Prognosis leftAlone(Owner group);

    /** The share of its operations that each group loses when a scenario starts with empty queues; no entries if that is not known. */
    Map<Owner, Double> lossFromFreshStart(Scenario scenario);
}
