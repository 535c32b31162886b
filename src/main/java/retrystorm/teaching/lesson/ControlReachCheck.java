package retrystorm.teaching.lesson;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.Quantity;
import retrystorm.param.Settings;
import retrystorm.param.SliderScale;
import retrystorm.param.Words;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** Checks that an exercise can be met with its sliders and switches, which offer fewer values than a file may have. */
final class ControlReachCheck {
    private static final int MAX_RUNS = 32;

    private ControlReachCheck() {}

    /** Tries the values that the controls offer on each side of the solution's. */
    static Optional<String> failure(Step step, Step.Goal goal, LessonRuns lessonRuns, Runner runner) {
        Scenario start = lessonRuns.scenario(step.run());
        List<Assignment<?>> missing = goal.solution().stream()
                .filter(set ->
                        !start.with(set).equals(start) && !offered(set, start).contains(set))
                .toList();
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        Stream<Scenario> tries = Stream.of(start.withAll(goal.solution()));
        for (Assignment<?> set : missing) {
            tries = tries.flatMap(tried -> offered(set, start).stream().map(tried::with));
        }
        boolean met = tries.filter(tried -> Validator.flaws(tried).isEmpty())
                .limit(MAX_RUNS)
                .anyMatch(tried -> goal.when().holds(lessonRuns.withYours(FinishedRun.of(runner.finish(tried)))));
        return met
                ? Optional.empty()
                : Optional.of(
                        "the controls do not offer the solution, and the goal is missed at the nearest values that they do offer: "
                                + Words.join(
                                        "; ",
                                        missing,
                                        set -> set.address().path() + " can be "
                                                + Words.join(" or ", offered(set, start), Assignment::printedValue)
                                                + ", but not " + set.printedValue()));
    }

    private static List<Assignment<?>> offered(Assignment<?> set, Scenario start) {
        Optional<MainSwitch> toggled = MainSwitch.switchedBy(set.address());
        if (toggled.equals(Optional.of(MainSwitch.BACKOFF))) {
            Owner site = start.ownersAt(set.address()).get(0);
            boolean on = MainSwitch.BACKOFF.isOn(set.applyTo(Settings.DEFAULTS));
            return List.of(
                    on ? MainSwitch.BACKOFF.on() : MainSwitch.BACKOFF.off(site).forOwner(null));
        }
        SliderScale dial = set.parameter().sliderScale();
        // A number with no range of its own is typed, and every word is in its control's list.
        if (!(set.parameter().type() instanceof Quantity type && set.value() instanceof Double wanted)
                || dial.stops().size() <= 2) {
            return List.of(set);
        }
        int above = dial.position(wanted);
        int below = dial.stops().get(above) <= wanted ? above : Math.max(0, above - 1);
        return dial.stops().subList(below, above + 1).stream()
                .<Assignment<?>>map(stop -> set.address().toText(type.print(stop)))
                .toList();
    }
}
