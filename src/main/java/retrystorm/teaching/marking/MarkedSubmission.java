package retrystorm.teaching.marking;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import retrystorm.param.BadInputException;

/**
 * A handed-in file with its result.
 *
 * @param typedName the student's name as it is written in the file
 * @param fingerprint the content that is compared to find copies; empty if there is none
 * @param problem why it could not be scored; empty if it was
 */
public record MarkedSubmission(
        String file, String typedName, List<String> answers, String fingerprint, Result result, String problem) {
    /**
     * @param cells its values under the goals' or the lessons' columns
     * @param met for each goal, lesson or prediction, whether it was met
     */
    public record Result(double score, List<Object> cells, Map<String, Boolean> met, String remark) {
        static final Result NONE = new Result(0, List.of(), Map.of(), "");
    }

    MarkedSubmission withResult(Result earned) {
        return new MarkedSubmission(file, typedName, answers, fingerprint, earned, problem);
    }

    MarkedSubmission withRemark(String remark) {
        return withResult(new Result(result.score, result.cells, result.met, remark));
    }

    MarkedSubmission withProblem(String why) {
        return new MarkedSubmission(file, typedName, answers, fingerprint, result, why);
    }

    Optional<Sender> sender() {
        return Sender.of(file);
    }

    public String student() {
        return typedName.isEmpty() ? sender().map(Sender::name).orElse("") : typedName;
    }

    public boolean isScored() {
        return problem.isEmpty();
    }

    public boolean isLate() {
        return sender().filter(Sender::late).isPresent();
    }

    /** Why a file that was read cannot be scored; empty if it can. */
    static String missingNameProblem(Submission submission, String typedName) {
        return typedName.isEmpty() && Sender.of(submission.path()).isEmpty() ? "It has no student's name." : "";
    }

    static String failure(String verb, Throwable cause) {
        return StringUtils.abbreviate(
                cause instanceof BadInputException
                        ? StringUtils.normalizeSpace(cause.getMessage())
                        : "It could not be " + verb + " (" + cause + "). Mark it by hand.",
                1000);
    }
}
