package retrystorm.teaching.challenge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import retrystorm.experiment.jobs.Runner;
import retrystorm.format.EventReader;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.FileErrors;
import retrystorm.param.Parameter;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.CallParameters;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.ServiceParameters;

/** Checks that the starting settings fail, the reference solution meets every goal, and trivial policies fail. */
public final class ChallengeCheck {
    private static final double SERVER_MULTIPLE = 10;

    /** What {@code solution.yaml} holds. */
    public record Solution(
            List<Assignment<?>> policy, Map<String, Double> margins, Map<String, List<Assignment<?>>> cheapWins) {}

    private ChallengeCheck() {}

    /** Empty for a copy made for students. */
    public static Optional<Solution> solution(Challenge challenge) {
        if (!challenge.folder().has(Challenge.SOLUTION)) {
            return Optional.empty();
        }
        FileErrors mistakes = new FileErrors(challenge.folder().describe(Challenge.SOLUTION));
        Field root = Field.root(
                challenge.variant().fill(challenge.folder().read(Challenge.SOLUTION)),
                mistakes,
                "It needs set and margins.");
        Fields top = root.fields("set", "margins", "cheap-wins");
        Function<Field, List<Assignment<?>>> policy =
                field -> field.attempt(() -> challenge.enforce(new EventReader(challenge.first()).assignments(field)))
                        .orElse(List.of());
        List<Target> targets = practiceAndHidden(challenge).stream()
                .flatMap(view -> view.targets().stream())
                .toList();
        String[] goals = targets.stream().map(Target::key).toArray(String[]::new);
        Fields stated = top.section("margins", goals);
        Map<String, Double> margins = new HashMap<>();
        for (Target target : targets) {
            stated.value(target.key(), target.type()).ifPresent(margin -> margins.put(target.key(), margin));
            if (!stated.has(target.key())) {
                top.optional("margins")
                        .orElse(root)
                        .refuse("margins needs one for " + target.key() + ": how far the solution clears that goal.");
            }
        }
        Map<String, List<Assignment<?>>> cheapWins = new LinkedHashMap<>();
        for (Field field : top.under("cheap-wins")) {
            cheapWins.put(field.name(), policy.apply(field));
        }
        Solution solution = new Solution(top.optional("set").map(policy).orElse(List.of()), margins, cheapWins);
        mistakes.throwIfAny();
        return Optional.of(solution);
    }

    /** Independent checks, each of which returns a message for each failure. */
    public static List<Function<Runner, List<String>>> checks(Challenge challenge) {
        Optional<Solution> solution = solution(challenge);
        List<Challenge> views = practiceAndHidden(challenge);
        List<Function<Runner, List<String>>> checks = new ArrayList<>();
        for (int i = 0; i < views.size(); i++) {
            checks.addAll(
                    checks(views.get(i), solution, i == 0 ? Challenge.FILE : HiddenRuns.FILE, i == views.size() - 1));
        }
        return checks;
    }

    /** The challenge, and then its hidden runs if they are at hand. */
    static List<Challenge> practiceAndHidden(Challenge challenge) {
        return challenge.isPractice() && challenge.folder().has(HiddenRuns.FILE)
                ? List.of(challenge, HiddenRuns.read(challenge))
                : List.of(challenge);
    }

    /** @param earnsMarks if not, the author's own cheap wins may pass, as one that is tuned to the practice runs does */
    private static List<Function<Runner, List<String>>> checks(
            Challenge challenge, Optional<Solution> solution, String file, boolean earnsMarks) {
        Map<String, List<Assignment<?>>> mustFail = new LinkedHashMap<>();
        mustFail.put("the starting settings", List.of());
        mustFail.putAll(usualCheapWins(challenge));
        solution.filter(found -> earnsMarks).ifPresent(found -> mustFail.putAll(found.cheapWins()));
        List<Function<Runner, List<String>>> checks = new ArrayList<>();
        String where = challenge.folder().describe(file) + ", seeds 1 to " + challenge.seeds() + ": ";
        Map<String, Function<Runner, Grades>> attempts = new LinkedHashMap<>();
        mustFail.forEach((name, policy) -> attempts.put(name, runner -> Grades.of(challenge, policy, runner)));
        if (challenge.isLab()) {
            for (TrivialPolicy policy : TrivialPolicy.values()) {
                attempts.put(policy.label, runner -> Grades.of(challenge, policy, runner));
            }
        }
        attempts.forEach((name, attempt) -> checks.add(runner -> {
            Grades marks = attempt.apply(runner);
            return marks.isSolved()
                    ? List.of(where + Spelling.quote(name) + " meets every goal (" + values(marks) + ").")
                    : List.of();
        }));
        solution.ifPresent(found -> checks.add(runner -> Grades.of(challenge, found.policy(), runner).results().stream()
                .filter(result -> result.target().margin(result.value())
                        < found.margins().getOrDefault(result.target().key(), 0.0) - 1e-9)
                .map(result -> where + "the solution has " + result.target().key() + " "
                        + result.target().show(result.value()) + ", which does not clear "
                        + result.target().demand() + " by its margin.")
                .toList()));
        return checks;
    }

    /** Never retry, refuse everyone and buy ten times the servers, each as far as the controls allow. */
    private static Map<String, List<Assignment<?>>> usualCheapWins(Challenge challenge) {
        Map<String, List<Assignment<?>>> wins = new LinkedHashMap<>();
        wins.put("never retry", extreme(challenge, CallParameters.ATTEMPTS, start -> 1));
        wins.put("refuse everyone", extreme(challenge, ServiceParameters.ADMIT, start -> 0));
        wins.put(
                "buy ten times the servers",
                extreme(challenge, ServiceParameters.WORKERS, start -> SERVER_MULTIPLE * start));
        wins.values().removeIf(List::isEmpty);
        return wins;
    }

    private static List<Assignment<?>> extreme(
            Challenge challenge, Parameter<Double> parameter, DoubleUnaryOperator wanted) {
        return challenge.allowances().stream()
                .filter(allowance -> allowance.address().parameter().equals(parameter))
                .<Assignment<?>>map(allowance -> {
                    Scenario first = challenge.first();
                    Owner owner = first.ownersAt(allowance.address()).get(0);
                    double start = first.settings(owner).get(parameter);
                    return new Address<>(allowance.address().owner(), parameter)
                            .to(Math.max(allowance.least(), Math.min(allowance.most(), wanted.applyAsDouble(start))));
                })
                .toList();
    }

    private static String values(Grades marks) {
        return Words.join(
                ", ",
                marks.results(),
                result -> result.target().key() + " " + result.target().show(result.value()));
    }
}
