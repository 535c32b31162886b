package retrystorm.app.cli;

import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Option;
import retrystorm.app.threads.Threads;
import retrystorm.experiment.jobs.Batch;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HiddenRuns;

/** The options of {@code check} that try a program on a lab. */
final class LabOptions {
    @Option(
            names = "--policy",
            paramLabel = "COMMAND",
            required = true,
            description = "Checks a program, such as \"python3 policy.py\", against a lab's practice goals.")
    private String command;

    @Option(names = "--hidden", description = "Uses the lab's hidden goals. It needs the instructor's folder.")
    private boolean hidden;

    /** Prints each goal beside the program's value, and returns whether all are met. */
    boolean check(Challenge practice, Subcommand check) {
        if (hidden && !practice.isPractice()) {
            throw new BadInputException("This lab has no " + HiddenRuns.FILE + ", so leave out --hidden.");
        }
        Challenge lab = hidden ? ChallengeReader.forMarking(practice) : practice;
        Grades grades = PolicyOutput.using(command, check.err(), program -> {
            Challenge decided = lab.withPolicy(program);
            Batch<double[]> seeds = Batch.of(
                    new Threads(),
                    lab.seeds(),
                    (index, runner) -> Grades.values(decided, List.of(), index + 1, runner));
            return Grades.of(lab, check.await(seeds, "seeds"));
        });
        PrintWriter out = check.out();
        out.println(lab.title() + (hidden ? ": hidden goals" : "") + " (each value is the mean of "
                + Words.count(lab.seeds(), "run") + ")");
        for (Grades.Result goal : grades.results()) {
            String value = Double.isFinite(goal.value()) ? goal.target().show(goal.value()) : "no value";
            out.printf(
                    "  %-6s  %8s  %s (goal: %s)%n",
                    goal.isMet() ? "met" : "MISSED",
                    value,
                    goal.target().text(),
                    goal.target().demand());
        }
        if (grades.results().stream().anyMatch(goal -> !Double.isFinite(goal.value()))) {
            out.println("A goal has no value if there was nothing to measure, or too much to simulate.");
        }
        out.println(grades.met() + " of " + Words.count(grades.results().size(), "goal") + " met."
                + (lab.isPractice() ? " " + HiddenRuns.NOTICE : ""));
        return grades.isSolved();
    }
}
