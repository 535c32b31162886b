package retrystorm.teaching.drill;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.run.Run;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Loop;

/** Checks a drill against the simulation, on the first rounds of each of its causes. */
public final class DrillCheck {
    private static final int ROUNDS_PER_CAUSE = 3;

    /** The share of the users that counts as a real loss, or a real gain. */
    private static final double SIGNIFICANT_SHARE = 0.1;

    private DrillCheck() {}

    public static List<Function<Runner, List<String>>> checks(Drill drill) {
        return drill.causes().stream()
                .flatMap(cause -> drill.roundsOf(cause, ROUNDS_PER_CAUSE).stream())
                .<Function<Runner, List<String>>>map(round -> runner -> failures(round, runner).stream()
                        .map(failure -> drill.title() + ", round " + round.number() + " ("
                                + round.cause().label() + "): " + failure)
                        .toList())
                .toList();
    }

    /** Lists rounds for each cause, for an instructor who wants to set a certain one. */
    public static String key(Drill drill) {
        StringBuilder key = new StringBuilder(drill.title());
        for (HiddenCause cause : drill.causes()) {
            String rounds =
                    Words.join(", ", drill.roundsOf(cause, ROUNDS_PER_CAUSE), round -> String.valueOf(round.number()));
            key.append("\n  " + cause.label() + ": rounds " + rounds);
        }
        return key.toString();
    }

    private static List<String> failures(Round round, Runner runner) {
        Par par;
        try {
            par = Par.of(round, runner);
        } catch (BadInputException tooLarge) {
            return List.of(tooLarge.getMessage());
        }
        List<String> failures = new ArrayList<>(ofCause(round, runner));
        double users = round.since(round.play(OrderPlan.NOTHING, runner), Metric.STARTED);
        if (par.best() - par.withoutOrders() <= SIGNIFICANT_SHARE * users) {
            failures.add("no plan was found that serves " + Words.percent(SIGNIFICANT_SHARE)
                    + " more of the users than doing nothing. Give the cause a remedy that does.");
        }
        return failures;
    }

    /** Checks that the system is healthy without the cause, and fails with it in the way that the author says. */
    static List<String> ofCause(Round round, Runner runner) {
        List<String> failures = new ArrayList<>();
        Scenario withoutCause =
                round.withoutOrders().withEvents(round.drill().system().events());
        double lostAnyway = lost(
                round,
                runner.advance(new Run(withoutCause), withoutCause.duration()).history());
        if (lostAnyway > SIGNIFICANT_SHARE) {
            failures.add(
                    "even without the cause's events, " + Words.percent(lostAnyway) + " of the users are not served.");
        }
        Run run = runner.advance(new Run(round.withoutOrders()), round.drill().start());
        List<Loop> found = Explainer.explain(run.frame(Traffic.NONE), runner).summary().loops().stream()
                .map(ActiveLoop::loop)
                .toList();
        Loop expected = round.cause().loop().orElse(null);
        if (expected != null && !found.contains(expected)) {
            String actual = found.isEmpty() ? "none" : found.get(0).key();
            failures.add("the loop at the start should be " + expected.key() + ", but the run has " + actual + ".");
        }
        double lost = lost(
                round, runner.advance(run, round.withoutOrders().duration()).history());
        if (lost <= SIGNIFICANT_SHARE) {
            failures.add(
                    "doing nothing serves " + Words.percent(1 - lost) + " of the users, so there is nothing to fix.");
        }
        return failures;
    }

    private static double lost(Round round, History history) {
        return 1 - round.served(history) / Math.max(1, round.since(history, Metric.STARTED));
    }
}
