package retrystorm.teaching.marking;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.policy.CustomPolicy;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.marking.MarkedSubmission.Result;

/** Marks a lab's programs one at a time, so that a greedy one cannot slow another past its time limit. */
public final class LabMarking {
    private static final Pattern CONTROL_CODES = Pattern.compile("[\\p{Cc}\\p{Cf}]");
    private static final int LONGEST_PROBLEM = 1500;

    /** Isolates a program while it is used as a policy. */
    public interface Sandbox {
        /** Throws {@link BadInputException} if the program fails, or cannot be started. */
        <T> T run(Program program, Function<CustomPolicy, T> use);
    }

    private record Outcome(Result result, String problem) {}

    private final Challenge lab;
    private final Starters starters;
    private final Sandbox sandbox;
    private final Runner runner;
    private final Map<Program, Grades> starterGrades = new HashMap<>();
    private final Map<Program, Outcome> outcomes = new HashMap<>();

    public LabMarking(Challenge lab, Starters starters, Sandbox sandbox, Runner runner) {
        this.lab = lab;
        this.starters = starters;
        this.sandbox = sandbox;
        this.runner = runner;
    }

    /**
     * Throws {@link BadInputException} if the sandbox cannot run a starter, since the fault is then no student's.
     *
     * @param progress is told how many students are done, and of how many
     */
    public ClassMarks markClass(List<Submission> files, BiConsumer<Integer, Integer> progress) {
        return mark(ProgramHandIn.ofClass(files, starters), progress);
    }

    /** The same, for files that are all from one student. */
    public ClassMarks markStudent(List<Submission> files) {
        return mark(List.of(ProgramHandIn.ofStudent("", files, starters)), (done, all) -> {});
    }

    private ClassMarks mark(List<ProgramHandIn> handIns, BiConsumer<Integer, Integer> progress) {
        handIns.stream().flatMap(handIn -> handIn.program().stream()).forEach(this::starterGrades);
        List<MarkedSubmission> marked = new ArrayList<>();
        for (ProgramHandIn handIn : handIns) {
            progress.accept(marked.size(), handIns.size());
            marked.add(mark(handIn));
        }
        return new ClassMarks(lab.title(), lab.points(), ChallengeMarking.columns(lab), List.of(), marked);
    }

    private MarkedSubmission mark(ProgramHandIn handIn) {
        Optional<Program> program = handIn.program();
        Outcome outcome = program.map(own -> outcomes.computeIfAbsent(own, this::run))
                .orElse(new Outcome(Result.NONE, handIn.problem()));
        String remark = printable(Words.joinNonEmpty(" ", outcome.result().remark(), handIn.remark()));
        return new MarkedSubmission(
                        CONTROL_CODES.matcher(handIn.file()).replaceAll("?"),
                        printable(handIn.student()),
                        List.of(),
                        program.filter(own -> !isStarter(own))
                                .map(Program::fingerprint)
                                .orElse(""),
                        outcome.result(),
                        printable(outcome.problem()))
                .withRemark(remark);
    }

    private Outcome run(Program program) {
        Grades start = starterGrades(program);
        if (isStarter(program)) {
            Result result = ChallengeMarking.result(start, start);
            return new Outcome(new Result(0, result.cells(), result.met(), "It is the starter, unchanged."), "");
        }
        try {
            return new Outcome(ChallengeMarking.result(sandbox.run(program, this::grades), start), "");
        } catch (RuntimeException | StackOverflowError failure) {
            // The sandbox may have broken since it was tried, as when a container's daemon stops.
            runStarter(starterOf(program), CustomPolicy::start);
            return new Outcome(
                    Result.NONE,
                    failure instanceof BadInputException
                            ? String.valueOf(failure.getMessage())
                            : MarkedSubmission.failure("run", failure));
        }
    }

    private Grades grades(CustomPolicy policy) {
        return Grades.of(lab, policy, runner);
    }

    private Grades starterGrades(Program program) {
        return starterGrades.computeIfAbsent(starterOf(program), starter -> runStarter(starter, this::grades));
    }

    private <T> T runStarter(Program starter, Function<CustomPolicy, T> use) {
        try {
            return sandbox.run(starter, use);
        } catch (BadInputException failure) {
            throw new BadInputException("Nobody was marked, because the sandbox cannot run the unchanged starter, "
                    + starter.file() + ". Check --sandbox and --time-limit.\n" + failure.getMessage());
        }
    }

    private Program starterOf(Program program) {
        return starters.forFile(program.file()).orElseThrow();
    }

    private boolean isStarter(Program program) {
        return program.fingerprint().equals(starterOf(program).fingerprint());
    }

    /** One line that is safe in a terminal. A long one keeps its end, where Python names the error. */
    private static String printable(String text) {
        return StringUtils.abbreviateMiddle(
                StringUtils.normalizeSpace(CONTROL_CODES.matcher(text).replaceAll(" ")), " … ", LONGEST_PROBLEM);
    }
}
