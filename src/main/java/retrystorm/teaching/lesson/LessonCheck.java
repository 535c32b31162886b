package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.Parameter;
import retrystorm.picture.diagram.BreakerDiagram;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.BreakerParameters;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;

/** Checks a lesson's claims against the simulation. Each failure names the lesson, step, seed and values. */
public final class LessonCheck {
    private final Lesson lesson;
    private final Runner runner;
    private final List<String> failures = new ArrayList<>();

    private LessonCheck(Lesson lesson, Runner runner) {
        this.lesson = lesson;
        this.runner = runner;
    }

    public static List<String> onSeed(Lesson lesson, long seed, Runner runner) {
        return onSeed(lesson, lesson.runs(), seed, runner);
    }

    private static List<String> onSeed(Lesson lesson, Map<String, Scenario> runs, long seed, Runner runner) {
        LessonCheck check = new LessonCheck(lesson, runner);
        LessonRuns lessonRuns = LessonRuns.onSeed(runs, seed, runner);
        lesson.steps().forEach(step -> check.step(step, lessonRuns, "seed " + seed));
        return check.failures;
    }

    /** What needs checking only once: the figures, and that the lesson depends on its subject. */
    public static List<String> once(Lesson lesson, Runner runner) {
        LessonCheck check = new LessonCheck(lesson, runner);
        LessonRuns lessonRuns = new LessonRuns(lesson.runs(), runner);
        for (Step step : lesson.steps()) {
            step.templates().forEach(template -> check.failures.addAll(template.flaws(lesson.file())));

            step.templates()
                    .flatMap(template -> template.blanks().stream())
                    .map(Template.Blank::expression)
                    .filter(blank -> blank.value(lessonRuns).shown().equals("–"))
                    .forEach(blank -> check.fail(
                            step,
                            blank.line(),
                            "{{" + blank.text() + "}} has no value (" + blank.termValues(lessonRuns) + ")"));
            if (step.view() instanceof Step.Followed followed
                    && followed.pick().trace(lesson.scenario(step), runner).isEmpty()) {
                check.fail(step, step.line(), "the run has no such operation to follow");
            }
            Step.Goal goal = step.goal();
            if (goal != null) {
                ControlReachCheck.failure(step, goal, lessonRuns, runner)
                        .ifPresent(why -> check.fail(step, goal.when().line(), why));
            }
            if (step.loop() && RenderedStep.loop(lesson, step, runner).isEmpty()) {
                check.fail(
                        step,
                        step.line(),
                        "no feedback loop has been active by the end of the step, so there is none to show");
            }
            check.diagram(step);
        }
        if (!lesson.without().isEmpty()
                && onSeed(lesson, switchedOff(lesson), 1, runner).isEmpty()) {
            check.failures.add(lesson.file() + ": every claim still holds with "
                    + lesson.without().stream().map(Captions::of).collect(Collectors.joining(" and "))
                    + ", so none of them shows the lesson's subject.");
        }
        return check.failures;
    }

    /** Returns the lesson's runs with its {@code without} settings forced on them, whatever the events say. */
    private static Map<String, Scenario> switchedOff(Lesson lesson) {
        Set<Parameter<?>> forced =
                lesson.without().stream().map(Assignment::parameter).collect(Collectors.toSet());
        Map<String, Scenario> runs = new LinkedHashMap<>(lesson.runs());
        UnaryOperator<Event> unforce = event -> event.doing(
                event.sets().stream()
                        .filter(set -> !forced.contains(set.parameter()))
                        .toList(),
                event.bursts());
        runs.replaceAll((name, scenario) -> scenario.withAll(lesson.without())
                .withEvents(scenario.events().stream().map(unforce).toList()));
        return runs;
    }

    private void diagram(Step step) {
        if (step.diagram() == Step.Diagram.BREAKER
                && step.controls().stream()
                        .noneMatch(control -> control.parameter().equals(BreakerParameters.ENABLED))
                && !BreakerDiagram.appliesTo(runner.frameAt(lesson.scenario(step), step.to()))) {
            fail(
                    step,
                    step.line(),
                    "no call has a circuit breaker by the end of the step, so its diagram has no state to show");
        }
    }

    private void step(Step step, LessonRuns lessonRuns, String seed) {
        step.claims().forEach(claim -> expect(true, step, claim, lessonRuns, seed + ": the claim is false"));
        for (Step.Option option : step.choices()) {
            String failure = option.right() ? ": the right answer is false" : ": a wrong answer is true";
            expect(option.right(), step, option.when(), lessonRuns, seed + failure);
        }
        Step.Goal goal = step.goal();
        if (goal != null) {
            LessonRuns unchanged = lessonRuns.withYours(lessonRuns.run(step.run()));
            expect(false, step, goal.when(), unchanged, seed + ": the goal is met from the start");
            Scenario solution = lessonRuns.scenario(step.run()).withAll(goal.solution());
            LessonRuns solved = lessonRuns.withYours(FinishedRun.of(runner.finish(solution)));
            expect(true, step, goal.when(), solved, seed + ": the solution misses the goal");
        }
    }

    private void expect(boolean wanted, Step step, Expression condition, LessonRuns lessonRuns, String otherwise) {
        if (condition.holds(lessonRuns) != wanted) {
            String values = condition.termValues(lessonRuns);
            fail(step, condition.line(), otherwise + ": " + condition.text() + " (" + values + ")");
        }
    }

    private void fail(Step step, int line, String what) {
        failures.add(lesson.remark(step, line, what));
    }
}
