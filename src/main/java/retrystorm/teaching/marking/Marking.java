package retrystorm.teaching.marking;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;

/** Marks a class's files. Every file gets a result, and one that fails does not stop the others. */
public interface Marking {
    /** @param book the gradebook, by which a problem set checks each student's ID */
    static Marking of(Challenge challenge, List<Submission> files, @Nullable Gradebook book) {
        return challenge.isProblemSet()
                ? new ProblemSetMarking(challenge, files, book)
                : new ChallengeMarking(ChallengeReader.forMarking(challenge), files);
    }

    /** Starts the simulations that the marks depend on. */
    Batch<double[]> start(Background background);

    /** @param runs the results of what {@link #start} began */
    ClassMarks finish(List<double[]> runs);
}
