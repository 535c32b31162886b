package retrystorm.teaching.marking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Assignment;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.EarnedPoints;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HandIn;

/** Marks hand-ins for a challenge, by running each different policy again. */
public final class ChallengeMarking implements Marking {

    private final Challenge challenge;
    private final List<ParsedHandIn> files;
    /** The starting settings come first. */
    private final List<List<Assignment<?>>> policies;
    /** For each policy, why it could not be run; empty if it ran. */
    private final List<String> runFailures;

    public ChallengeMarking(Challenge challenge, List<Submission> submissions) {
        if (challenge.isLab()) {
            throw new BadInputException(challenge.title() + " is a programming lab, so marking it runs students' code."
                    + " Mark it on the command line, with the \"grade\" command.");
        }
        this.challenge = challenge;
        files = submissions.stream()
                .map(file -> ParsedHandIn.of(file, challenge))
                .toList();
        policies = Stream.concat(
                        Stream.of(HandIn.BLANK.policy()),
                        files.stream()
                                .filter(file -> file.unmarked().isScored())
                                .map(ParsedHandIn::policy))
                .distinct()
                .toList();
        runFailures = new ArrayList<>(Collections.nCopies(policies.size(), ""));
    }

    /** A job for each seed of each different policy. */
    @Override
    public Batch<double[]> start(Background background) {
        return Batch.of(
                background,
                policies.size() * Challenge.SEEDS,
                (index, runner) -> run(index / Challenge.SEEDS, index % Challenge.SEEDS + 1, runner));
    }

    @Override
    public ClassMarks finish(List<double[]> runs) {
        if (!runFailures.get(0).isEmpty()) {
            throw new BadInputException("The challenge's own starting settings fail. " + runFailures.get(0));
        }
        List<String> questions = List.copyOf(challenge.questions().keySet());
        List<MarkedSubmission> marked =
                files.stream().map(file -> mark(file, runs)).toList();
        return new ClassMarks(challenge.title(), challenge.points(), columns(challenge), questions, marked);
    }

    static List<String> columns(Challenge challenge) {
        return challenge.targets().stream()
                .flatMap(target -> Stream.of(target.key(), target.key() + " result"))
                .toList();
    }

    private double[] run(int policy, long seed, Runner runner) {
        try {
            return Grades.values(challenge, policies.get(policy), seed, runner);
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException | StackOverflowError failure) {
            runFailures.set(policy, MarkedSubmission.failure("run", failure));
            return new double[0];
        }
    }

    private MarkedSubmission mark(ParsedHandIn file, List<double[]> runs) {
        MarkedSubmission row = file.unmarked();
        if (!row.isScored()) {
            return row;
        }
        int policy = policies.indexOf(file.policy());
        String failure = runFailures.get(policy);
        return failure.isEmpty()
                ? row.withResult(result(grades(policy, runs), grades(0, runs)))
                : row.withProblem(failure);
    }

    private Grades grades(int policy, List<double[]> runs) {
        return Grades.of(challenge, runs.subList(policy * Challenge.SEEDS, (policy + 1) * Challenge.SEEDS));
    }

    static MarkedSubmission.Result result(Grades own, Grades start) {
        List<Object> cells = new ArrayList<>();
        Map<String, Boolean> met = new LinkedHashMap<>();
        for (Grades.Result goal : own.results()) {
            cells.addAll(List.of(goal.value(), goal.isMet() ? "pass" : "fail"));
            met.put(goal.target().text() + ", " + goal.target().demand(), goal.isMet());
        }
        EarnedPoints earned = EarnedPoints.of(own, start);
        return new MarkedSubmission.Result(earned.points(), cells, met, earned.withheld());
    }
}
