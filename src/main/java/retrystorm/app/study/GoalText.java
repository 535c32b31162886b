package retrystorm.app.study;

import java.util.Optional;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.Target;

/**
 * What the tile of a challenge's goal shows.
 *
 * @param miss the result, if it misses the goal
 */
public record GoalText(String key, String text, String demand, Remark value, Optional<Grades.Result> miss) {
    /** The words on the link that shows where a goal is missed. */
    public static final String WHY = "Why?";

    /** @param grades empty while the policy is being marked */
    static GoalText of(Challenge challenge, Target target, Optional<Grades> grades) {
        Optional<Grades.Result> result = grades.map(all -> all.of(target));
        Remark value =
                result.map(one -> new Remark(one.shown(), one.tone())).orElse(new Remark("…", Sentence.Tone.UNEASY));
        return new GoalText(
                target.key(), target.text(), challenge.demand(target), value, result.filter(one -> !one.isMet()));
    }

    public boolean isMet() {
        return value.tone() == Sentence.Tone.GOOD;
    }

    /** That link's name for a screen reader. */
    public String whySpoken() {
        return WHY + " Show where " + text + " goes wrong";
    }
}
