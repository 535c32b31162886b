package retrystorm.app.study;

import java.util.Optional;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.EarnedPoints;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.challenge.HiddenRuns;

/** What the window and the page say about a challenge, a lab or a problem set. */
public final class ChallengeText {
    public static final String MEASURE = "1. Measure";
    public static final String CHOOSE = "2. Improve";
    public static final String ABOUT_CHALLENGES = "Find one policy that survives every incident.";
    public static final String ABOUT_PROBLEM_SETS =
            "Your student ID gives you a system of your own. Measure its limits, and then improve it.";

    private ChallengeText() {}

    public static String howItIsMarked(Challenge challenge) {
        String mean = "Each goal is the mean of " + Words.count(challenge.seeds(), "run");
        if (challenge.isLab()) {
            return mean + ". Hand in your program's file.";
        }
        return mean
                + (challenge.isProblemSet()
                        ? "."
                        : ", so luck decides little. A worker-second is one worker, hired for one second.");
    }

    /** Numeric answers are not marked on the screen, so a problem set that has any is never called solved. */
    static String solvedStatus(Challenge challenge) {
        return challenge.numericQuestions().isEmpty() ? "✓ Solved" : "✓ Goals met";
    }

    /** @param marks empty while the work is being marked */
    static String status(Challenge challenge, Optional<Grades> marks) {
        if (StudentId.isMissing(challenge)) {
            return "Enter your ID to start.";
        }
        return marks.map(ready -> ready.isSolved()
                        ? solvedStatus(challenge)
                        : ready.met() + " of " + Words.count(challenge.targets().size(), "goal") + " met")
                .orElse("Marking…");
    }

    static String labStatus(
            Challenge lab, Optional<Grades> marks, boolean hasProgram, boolean hasFailed, double progress) {
        return marks.map(ready -> ready.met() + " of " + lab.targets().size() + (lab.isPractice() ? " practice" : "")
                        + " goals met" + (hasProgram ? "" : " with no program"))
                .orElse(
                        hasFailed
                                ? "No goals are checked, because your policy failed."
                                : "Checking the goals… " + Math.round(100 * progress) + "%");
    }

    static String worth(Challenge challenge, Optional<EarnedPoints> earned) {
        if (challenge.isLab()) {
            return challenge.isPractice() ? HiddenRuns.NOTICE : "";
        }
        return earned.filter(own -> !StudentId.isMissing(challenge))
                .map(own -> (challenge.isPractice() ? "Practice score: " : "Worth ") + Words.amount(own.points())
                        + " of " + Words.amount(challenge.points()) + " points. "
                        + (challenge.isPractice() ? HiddenRuns.NOTICE + " " : "") + own.withheld())
                .orElse("");
    }

    /** @param earned empty while the settings are being marked */
    static String problemSetWorth(Challenge set, HandIn work, Optional<EarnedPoints> earned) {
        if (StudentId.isMissing(set)) {
            return "";
        }
        long answered = set.numericQuestions().stream()
                .filter(question ->
                        !work.answers().getOrDefault(question.key(), "").isBlank())
                .count();
        return "Answered: " + answered + " of " + set.numericQuestions().size() + " ("
                + Words.amount(set.totalPoints() - set.points()) + " points, marked later). "
                + earned.map(own ->
                                "Your settings earn " + Words.amount(own.points()) + " of " + Words.amount(set.points())
                                        + " points. " + (work.policy().isEmpty() ? "" : own.withheld()))
                        .orElse("");
    }
}
