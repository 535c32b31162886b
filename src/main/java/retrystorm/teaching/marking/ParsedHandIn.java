package retrystorm.teaching.marking;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import retrystorm.format.FileErrors;
import retrystorm.scenario.Assignment;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.HandIn;

/**
 * A hand-in for a challenge or a problem set, before it is run.
 *
 * @param typedId the student ID in the file; empty unless it is for a problem set
 * @param unmarked the file's row, with a problem if it could not be read
 */
record ParsedHandIn(Submission submission, List<Assignment<?>> policy, String typedId, MarkedSubmission unmarked) {
    static ParsedHandIn of(Submission submission, Challenge challenge) {
        HandIn handIn = HandIn.BLANK;
        String id = "";
        String problem;
        try {
            String text = submission.text().get();
            FileErrors mistakes = new FileErrors(submission.name());
            handIn = HandIn.read(text, challenge, mistakes);
            id = challenge.isProblemSet() ? HandIn.studentIdIn(text, submission.name()) : "";
            // A control's range may differ between variants, so a file with an ID is checked later, on its own variant.
            if (id.isEmpty()) {
                mistakes.throwIfAny();
            }
            problem = MarkedSubmission.missingNameProblem(submission, handIn.student());
        } catch (RuntimeException | StackOverflowError failure) {
            problem = submission.problem(failure);
        }
        Map<String, String> answers = handIn.answers();
        List<String> written = challenge.questions().keySet().stream()
                .map(key -> answers.getOrDefault(key, ""))
                .toList();
        return new ParsedHandIn(
                submission,
                handIn.policy(),
                id,
                new MarkedSubmission(
                        submission.path(),
                        handIn.student(),
                        written,
                        fingerprint(handIn, challenge),
                        MarkedSubmission.Result.NONE,
                        problem));
    }

    /** What is compared to find copies. Settings count only if nothing was written, since honest students share them. */
    private static String fingerprint(HandIn handIn, Challenge challenge) {
        String written = Names.normalize(String.join(" ", new TreeMap<>(handIn.answers()).values()));
        return written.isEmpty() && !challenge.isProblemSet()
                ? handIn.policy().stream()
                        .map(set -> set.address().path() + "=" + set.printedValue())
                        .sorted()
                        .collect(Collectors.joining(" "))
                : written;
    }
}
