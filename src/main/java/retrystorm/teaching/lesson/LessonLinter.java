package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.Quantity;
import retrystorm.run.Score;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;

/** Finds weaknesses in a lesson's teaching. They are errors in the built-in lessons, and warnings in others. */
public final class LessonLinter {
    private LessonLinter() {}

    /** Each finding is a sentence that names the line, and says what to do. */
    public static List<String> findings(Lesson lesson, Runner runner) {
        LessonRuns lessonRuns = new LessonRuns(lesson.runs(), runner);
        List<String> found = new ArrayList<>();
        for (int index = 0; index < lesson.steps().size(); index++) {
            Step step = lesson.steps().get(index);
            step.templates()
                    .flatMap(template -> template.linesWithBareNumbers().stream())
                    .forEach(line -> found.add(lesson.remark(
                            step,
                            line,
                            "a number is typed into the text. Fill it in from a run, or cite it as a fact")));
            found.addAll(new UnshownFigureCheck(lesson, index, lessonRuns, runner).findings());
            found.addAll(sliderExtremes(lesson, step, lessonRuns, runner));
            SpoilerCheck.finding(lesson, index, runner).ifPresent(found::add);
        }
        return found.stream().distinct().toList();
    }

    /** Finds goals that are met by dragging a slider to its end, which takes no understanding. */
    private static List<String> sliderExtremes(Lesson lesson, Step step, LessonRuns lessonRuns, Runner runner) {
        Step.Goal goal = step.goal();
        if (goal == null) {
            return List.of();
        }
        Scenario start = lesson.scenario(step);
        List<Address<?>> sliders = Stream.<Address<?>>concat(
                        step.controls().stream(), goal.solution().stream().map(Assignment::address))
                .distinct()
                .filter(address -> !goal.extremes().contains(address))
                .toList();
        List<String> found = new ArrayList<>();
        for (Address<?> slider : sliders) {
            // The rest of the solution is applied only if this slider is part of it.
            Scenario base =
                    goal.solution().stream().anyMatch(set -> set.address().equals(slider))
                            ? start.withAll(goal.solution())
                            : start;
            for (String end : ends(slider)) {
                Assignment<?> set = slider.toText(end);
                if (start.with(set).equals(start)
                        || !Validator.flaws(base.with(set)).isEmpty()) {
                    continue;
                }
                FinishedRun run = FinishedRun.of(runner.finish(base.with(set)));
                if (!run.summary().hitSizeLimit() && goal.when().holds(lessonRuns.withYours(run))) {
                    String what = "the goal is met by " + slider.path() + ": " + end
                            + ", the far end of its slider, with " + Score.SERVED.show(run.summary())
                            + " served. Add to \"when\" what that value costs or,"
                            + " if it is a fair answer, add \"extremes: [" + slider.path() + "]\" to the goal";
                    found.add(lesson.remark(step, goal.when().line(), what));
                }
            }
        }
        return found;
    }

    private static List<String> ends(Address<?> address) {
        List<Double> stops = address.parameter().sliderScale().stops();
        return address.parameter().type() instanceof Quantity quantity && !stops.isEmpty()
                ? List.of(quantity.print(stops.get(0)), quantity.print(stops.get(stops.size() - 1)))
                : List.of();
    }
}
