package retrystorm.app.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.Prose;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/**
 * The text beside a step at one moment. The answer to a question is withheld until its run has played.
 *
 * @param answers what is said of the question before
 * @param readings those of a lesson that ends here. A lecture has its readings only in its handout.
 * @param next the words on the button that leads on
 * @param waiting whether a prediction is needed first
 */
public record StepText(
        String where,
        String title,
        Prose text,
        List<Answer> answers,
        List<String> sources,
        List<Lesson.Reading> readings,
        String next,
        boolean waiting) {
    public enum Standing {
        OPEN,
        RIGHT,
        WRONG,
        /** Why a choice is wrong. */
        ASIDE
    }

    public record Answer(String text, Standing standing) {
        /** The text for a screen reader, which may not speak a tick or a cross. */
        public String spoken() {
            String words = text.replace("✓", "Right:").replace("✗", "Wrong:");
            return ".?!".contains(StringUtils.right(words, 1)) ? words : words + ".";
        }
    }

    public static StepText of(LessonSession lessonSession, boolean presenting) {
        Optional<RenderedStep> page = lessonSession.page();
        Lecture.Slide slide = lessonSession.slide();
        Step step = slide.step();
        boolean revealed = slide.lesson().questionBefore(slide.index()).isEmpty() || lessonSession.hasPlayed();
        boolean waiting = lessonSession.nextAction(presenting) == LessonSession.NextAction.PREDICT;
        String onward = !lessonSession.hasPlayed() ? "Skip ahead" : lessonSession.isLast() ? "Finish" : "Next";
        // At a projector's text size, the lesson's title would not fit on the line.
        String where = (presenting ? "Step " : slide.lesson().title() + "  ·  ") + (lessonSession.position() + 1)
                + " of " + lessonSession.lecture().slides().size() + (lessonSession.isLast() ? "  ·  The end" : "");
        Optional<RenderedStep> shown = page.filter(ready -> revealed);
        Prose text = shown.map(RenderedStep::text)
                .orElse(Prose.verbatim(lessonSession.isPreparing() ? "Simulating…" : lessonSession.failure()));
        List<Answer> answers =
                answers(page.map(RenderedStep::answers).orElse(List.of()), lessonSession.prediction(true), revealed);
        List<String> sources = shown.map(RenderedStep::sources).orElse(List.of());
        String next = waiting ? "Choose one" : step.asks() ? "See what happens" : onward;
        boolean ends =
                lessonSession.isLast() && lessonSession.lecture().isSingleLesson() && shown.isPresent() && !presenting;
        List<Lesson.Reading> readings = ends ? slide.lesson().readings() : List.of();
        return new StepText(where, revealed ? step.title() : "Watch", text, answers, sources, readings, next, waiting);
    }

    /** With no prediction of its own, as after a show of hands, it explains every wrong choice. */
    private static List<Answer> answers(List<RenderedStep.Explanation> all, OptionalInt predicted, boolean revealed) {
        List<Answer> lines = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            RenderedStep.Explanation answer = all.get(i);
            boolean mine = predicted.equals(OptionalInt.of(i));
            String said = answer.letter() + (mine || revealed ? ": " : ". ") + answer.text();
            if (!revealed && (mine || predicted.isEmpty())) {
                lines.add(new Answer((mine ? "You chose " : "") + said, Standing.OPEN));
            } else if (revealed && answer.right()) {
                lines.add(0, new Answer((mine ? "✓ You chose " : "✓ The answer is ") + said, Standing.RIGHT));
            } else if (revealed && (mine || predicted.isEmpty())) {
                if (mine) {
                    lines.add(new Answer("✗ You chose " + said, Standing.WRONG));
                }
                lines.add(new Answer("Why not " + answer.letter() + "? " + answer.why(), Standing.ASIDE));
            }
        }
        return lines;
    }
}
