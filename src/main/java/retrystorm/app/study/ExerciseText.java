package retrystorm.app.study;

import java.util.List;
import java.util.Optional;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/**
 * What an exercise shows. A solution is offered only after a hint, and so only if its author wrote one.
 *
 * @param goal how the goal stands, and then its own words; empty if the step has none
 * @param help the hint and the solution, as far as the learner has asked for them
 * @param offer the words on the button that shows more help; empty if there is no more
 */
public record ExerciseText(Remark goal, List<Row> rows, List<String> help, String offer) {
    private static final ExerciseText NONE =
            new ExerciseText(new Remark("", Sentence.Tone.UNEASY), List.of(), List.of(), "");

    /** @param standing the mark in words, for a screen reader */
    public record Row(String mark, String standing, String demand, String value, Sentence.Tone tone) {}

    public static ExerciseText of(LessonSession session) {
        Optional<RenderedStep> page = session.page();
        GoalState state = session.goal();
        Step.Goal goal = session.slide().step().goal();
        if (goal == null || page.isEmpty()) {
            return NONE;
        }
        List<Row> rows = session.exercises().conditions(session.position()).stream()
                .map(one -> state.run() == GoalState.Run.UNJUDGED
                        ? new Row("·", "Simulating", one.demand(), "…", Sentence.Tone.UNEASY)
                        : one.met()
                                ? new Row("✓", "Met", one.demand(), "now " + one.value(), Sentence.Tone.GOOD)
                                : new Row("✗", "Not met", one.demand(), "now " + one.value(), Sentence.Tone.BAD))
                .toList();
        String hint = page.get().hint();
        List<String> help = hint.isEmpty() ? List.of() : List.of("Hint: " + hint, goal.oneWay());
        int shown = Math.min(session.exercises().timesHelpWasAsked(session.position()), help.size());
        String offer = shown == help.size() ? "" : shown == 0 ? "Show a hint" : "Show a solution";
        return new ExerciseText(describe(page.get().goal(), state), rows, help.subList(0, shown), offer);
    }

    private static Remark describe(String goal, GoalState state) {
        if (state.isMet()) {
            return new Remark("✓ Done: " + goal, Sentence.Tone.GOOD);
        }
        String earlier = state.run() == GoalState.Run.MISSES ? " (met earlier, but not by this run)" : " (met earlier)";
        return new Remark("Goal" + (state.earned() ? earlier : "") + ": " + goal, Sentence.Tone.UNEASY);
    }
}
