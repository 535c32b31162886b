package retrystorm.teaching.challenge;

import java.util.stream.Stream;
import retrystorm.param.Words;

/**
 * The points that a policy earns. Goals that the starting settings already meet count only if another is met too.
 *
 * @param withheld why goals that are met earn nothing; empty if they do
 */
public record EarnedPoints(double points, String withheld) {
    /** A policy that answers under this share of users, or under half as many as at the start, earns nothing. */
    private static final double MIN_ANSWERED = 0.05;

    public static EarnedPoints of(Grades own, Grades start) {
        boolean refuses =
                own.isSolved() ? own.answered() == 0 : own.answered() < Math.max(MIN_ANSWERED, start.answered() / 2);
        boolean wins = own.results().stream()
                .anyMatch(goal -> goal.isMet() && !start.of(goal.target()).isMet());
        if (!wins) {
            return new EarnedPoints(0, "It meets no goal besides those that are met with nothing changed.");
        }
        if (refuses) {
            String problem = "It answers only " + Words.percent(own.answered()) + " of users, against "
                    + Words.percent(start.answered()) + " with nothing changed.";
            return new EarnedPoints(0, problem);
        }
        Stream<Target> met = own.results().stream().filter(Grades.Result::isMet).map(Grades.Result::target);
        return new EarnedPoints(met.mapToDouble(Target::points).sum(), "");
    }
}
