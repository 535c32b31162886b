package retrystorm.experiment.weakspot;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import retrystorm.experiment.OrdinaryDay;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Verdict;

/** Describes what a search for weak spots found, for both the window and the command line. */
public final class WeakSpotText {
    private static final int PLACES_NAMED = 3;
    private static final double MAX_COUNT = 1e15;

    private WeakSpotText() {}

    public static Sentence answer(WeakSpots found) {
        int weak = found.weak().size();
        boolean anySlow = found.weak().stream().map(Finding::outcome).anyMatch(FaultOutcome::isSlowToHeal);
        boolean allHealthy = found.findings().stream()
                .allMatch(each -> each.outcome().verdict().isHealthy());
        String made = Words.count(found.findings().size(), "test");
        return switch (found.result()) {
            case NO_TRAFFIC ->
                Sentence.uneasy(
                        "Nothing to test.",
                        "There is no steady traffic, so no run could show whether the system recovers. Give the clients a rate.");
            case UNWELL ->
                Sentence.bad(
                        "Unhealthy without any fault.",
                        found.unhealthyBaseline().orElseThrow().reason() + " Fix that first.");
            case STUCK ->
                Sentence.bad(
                        Words.count(weak, "weak spot") + ".",
                        "The system did not recover"
                                + (anySlow ? " within " + Words.duration(FaultOutcome.MAX_RECOVERY_SECONDS) : "")
                                + " in " + Words.count(weak) + " of " + made + "." + fixSummary(found));
            case CAME_BACK ->
                new Sentence(
                        allHealthy ? Sentence.Tone.GOOD : Sentence.Tone.UNEASY,
                        "No weak spot found.",
                        "None of " + made + " left it stuck." + slowest(found)
                                + " A longer or more severe fault, or two at once, still might.");
        };
    }

    public static String progress(WeakSpots found) {
        return found.stage() == WeakSpots.Stage.INJECTING
                ? "Ran " + found.done() + " of " + Words.count(found.toDo(), "test")
                : (found.stage() == WeakSpots.Stage.SHARING ? "Compared" : "Tried") + " changes for " + found.done()
                        + " of " + Words.count(found.toDo(), "weak spot");
    }

    /** What keeps the system from healing after a group of faults. */
    public static String cause(WeakSpots.Group group) {
        FaultOutcome outcome = group.first().outcome();
        if (outcome.loops().isEmpty() && outcome.verdict() != Verdict.STUCK) {
            return outcome.isSlowToHeal()
                    ? "Slow to recover"
                    : "Left " + outcome.verdict().key();
        }
        List<Owner> places = group.findings().stream()
                .flatMap(finding -> finding.outcome().loops().stream().limit(1))
                .map(ActiveLoop::place)
                .distinct()
                .toList();
        return outcome.loop()
                .map(loop -> "The outage is sustained by " + loop.agents() + " at " + places(places))
                .orElse("Stuck, with no loop that can be named");
    }

    /** Such as "A retry budget at users → api". */
    public static String title(Change change) {
        List<String> fixes = change.fixes().stream()
                .map(fix -> StringUtils.uncapitalize(fix.label()))
                .toList();
        return StringUtils.capitalize(Words.list(fixes)) + " at " + places(change.places());
    }

    public static String meaning(Change change) {
        return StringUtils.capitalize(Words.join("; ", change.fixes(), Fix::meaning)) + ".";
    }

    /** A line for each setting, with its old value and its new one. */
    public static List<String> settings(Change change, Scenario system) {
        return change.sets().stream()
                .map(set -> {
                    Owner owner = requireNonNull(set.address().owner());
                    return set.parameter().label() + (change.places().size() > 1 ? " at " + owner.label() : "")
                            + ": from " + system.settings(owner).show(set.parameter()) + " to " + set.shownValue();
                })
                .toList();
    }

    public static String evidence(WeakSpots found, WeakSpots.Group group) {
        boolean one = group.findings().size() == 1;
        if (group.change().isPresent()) {
            return "With this change, the system recovered from " + (one ? "this fault" : "each of these") + " on "
                    + found.seedsForAChange() + " seeds, and served its normal traffic.";
        }
        int fewest = group.findings().stream().mapToInt(Finding::tried).min().orElse(0);
        return "No change was found that works. The search tried "
                + (one ? Words.count(fewest) : "at least " + Words.count(fewest) + " for each") + ".";
    }

    public static String multiplication(Scenario system) {
        RetryAmplification worst = RetryAmplification.worst(system);
        if (worst.path().isEmpty()) {
            return "No call is tried more than once.";
        }
        String path = worst.path().get(0).name() + Words.join("", worst.path(), site -> " → " + site.callee());
        if (Double.isInfinite(worst.attempts())) {
            return "One call can become any number of attempts along " + path + ".";
        }
        String factors = Words.join(
                " × ", worst.path(), site -> Words.count(RetryAmplification.attempts(system.settings(site))));
        return "One call can become " + (worst.attempts() > MAX_COUNT ? "over " : "up to ")
                + Words.count(Math.min(MAX_COUNT, worst.attempts()), "attempt") + " along " + path
                + (worst.path().size() > 1 ? " (" + factors + ")" : "") + ".";
    }

    public static List<String> timeouts(Scenario system) {
        List<String> lines = ShortTimeout.in(system).stream()
                .map(found -> "The " + system.settings(found.site()).show(found.limit()) + " "
                        + found.limit().key() + " at " + found.site().label() + " is shorter than the retries at "
                        + places(found.beneath()) + (found.beneath().size() > 1 ? ", which together " : ", which ")
                        + (Double.isFinite(found.retriesTake())
                                ? "can take " + Words.span(found.retriesTake())
                                : "have no limit")
                        + ".")
                .toList();
        return lines.isEmpty() ? List.of("No timeout is shorter than the retries beneath it.") : lines;
    }

    /** Describes each kind of fault that was injected, and the limits of the result. */
    public static List<String> method(WeakSpots found) {
        List<String> lines = new ArrayList<>();
        found.plan().faults().stream()
                .map(fault -> fault.preset() == null
                        ? fault.label() + ": The scenario as it is written. The other tests leave out its events."
                        : fault.preset().label() + ": " + fault.preset().help())
                .distinct()
                .forEach(lines::add);
        lines.addAll(found.plan().skipped());
        lines.add("Each fault was tested alone, on "
                + (found.seeds() == 1 ? "one seed" : "up to " + found.seeds() + " seeds")
                + ". Recovering from these proves nothing about other faults.");
        if (found.weak().stream().anyMatch(finding -> finding.change().isPresent())) {
            lines.add(OrdinaryDay.ASSUMED);
        }
        return lines;
    }

    private static String fixSummary(WeakSpots found) {
        long fixed = found.weak().stream()
                .filter(finding -> finding.change().isPresent())
                .count();
        int weak = found.weak().size();
        if (fixed == 0) {
            return " No change that was tried works.";
        }
        String which = fixed == weak ? "each" : Words.count((double) fixed) + " of them";
        return (weak == 1 ? " There" : " For " + which + " there") + " is a change that was seen to work.";
    }

    private static String slowest(WeakSpots found) {
        return found.slowest()
                .map(finding ->
                        " The slowest recovery was from “" + finding.fault().label() + "”, in "
                                + (finding.outcome().verdict().isHealthy() ? "" : "about ")
                                + Words.duration(finding.outcome().recoverySeconds()) + ".")
                .orElse("");
    }

    private static String places(List<Owner> places) {
        return places.size() > PLACES_NAMED
                ? places.size() + " places"
                : Words.list(places.stream().map(Owner::label).toList());
    }
}
