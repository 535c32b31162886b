package retrystorm.app.editing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * The calls that the four switches act on. For a selected box, those are the calls that it makes or, if it makes none,
 * the calls that are made to it.
 *
 * @param sentence says which they are, or is empty if nothing is selected
 */
public record SwitchTarget(List<Owner> sites, String sentence) {
    private static final int MAX_NAMED = 3;

    public static SwitchTarget of(Scenario scenario, @Nullable Owner selected) {
        List<Owner> all = scenario.owners(Scope.CALLS);
        if (selected == null) {
            return new SwitchTarget(all, "");
        }
        if (selected.scope() == Scope.CALLS) {
            return new SwitchTarget(List.of(selected), "The switches act on this call only.");
        }
        List<Owner> made = scenario.callsFrom(selected);
        if (!made.isEmpty()) {
            return new SwitchTarget(
                    made, sentence(made.stream().map(Owner::callee).toList(), "to"));
        }
        List<Owner> taken =
                all.stream().filter(site -> site.target().equals(selected)).toList();
        return new SwitchTarget(
                taken,
                taken.isEmpty()
                        ? "The switches act on calls, and " + selected.name() + " has none."
                        : sentence(taken.stream().map(Owner::name).toList(), "from"));
    }

    private static String sentence(List<String> names, String direction) {
        return "The switches act only on its " + (names.size() == 1 ? "call " : "calls ") + direction + " "
                + (names.size() > MAX_NAMED ? Words.count(names.size(), "part") : Words.list(names)) + ".";
    }
}
