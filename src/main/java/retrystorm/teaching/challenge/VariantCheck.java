package retrystorm.teaching.challenge;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import retrystorm.engine.KeyedRandom;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Words;
import retrystorm.scenario.Assignment;

/**
 * Solves many variants of a problem set, compares how hard they are, and marks each one's solution on the others.
 *
 * @param report what was measured, in sentences
 */
public record VariantCheck(List<String> report, List<String> failures) {
    private static final int MAX_SETTINGS_TRIED = 64;
    private static final double MAX_DIFFICULTY_RATIO = 1.5;
    private static final double MAX_FOR_A_COPY = 0.4;
    private static final int COPIES_OF_EACH = 5;

    /** How far from the right answer, in tolerances, the goal must be on its expected side. */
    private static final double[] DISTANCES = {NumericQuestion.NOISY_TOLERANCES, 5, 6, 8};

    /** @param difficulty in bits: minus the binary logarithm of the chance that random work earns full marks */
    record Solved(Challenge variant, List<Assignment<?>> policy, List<BigDecimal> answers, double difficulty) {}

    /** The variants are those of the IDs 1 to {@code count}. */
    public static VariantCheck of(Challenge set, int count, Runner runner) {
        List<List<String>> flaws = IntStream.range(0, count)
                .<List<String>>mapToObj(index -> new ArrayList<>())
                .toList();
        List<Solved> solved = Batch.of(
                        runner.background(), count, (index, own) -> trySolving(set, index + 1, flaws.get(index), own))
                .await(runner)
                .stream()
                .flatMap(List::stream)
                .toList();
        String file = set.folder().describe(Challenge.FILE);
        List<String> failures = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            for (String flaw : flaws.get(i)) {
                failures.add(file + ", student ID " + (i + 1)
                        + (flaw.startsWith(file) ? flaw.substring(file.length()) : ": " + flaw));
            }
        }
        List<String> report =
                new ArrayList<>(List.of(file + ": " + solved.size() + " of " + count + " variants were solved."));
        if (solved.size() > 1) {
            List<Double> bits = solved.stream().map(Solved::difficulty).toList();
            double easiest = Collections.min(bits);
            double hardest = Collections.max(bits);
            double copy = copiedShare(solved, runner);
            report.add("  Difficulty is " + Words.amount(easiest) + " to " + Words.amount(hardest)
                    + " bits. (At n bits, random settings and answers earn full marks once in 2^n tries.)");
            report.add("  A full-marks hand-in earns " + Words.percent(copy) + " on average on another variant.");
            if (hardest > MAX_DIFFICULTY_RATIO * easiest) {
                failures.add(file + ": the hardest variant has over " + MAX_DIFFICULTY_RATIO
                        + " times the difficulty of the easiest. Compute the goals and ranges from the numbers.");
            }
            if (copy >= MAX_FOR_A_COPY) {
                failures.add(file + ": a copied hand-in must earn under " + Words.percent(MAX_FOR_A_COPY)
                        + ". Let the numbers vary more, or give more of the points for numbers to find.");
            }
        }
        return new VariantCheck(report, failures);
    }

    private static List<Solved> trySolving(Challenge set, int id, List<String> flaws, Runner runner) {
        try {
            Challenge variant = set.forStudent(String.valueOf(id));
            ChallengeCheck.checks(variant).forEach(check -> flaws.addAll(check.apply(runner)));
            return List.of(solve(variant, flaws, runner));
        } catch (BadInputException bad) {
            flaws.add(String.valueOf(bad.getMessage()));
            return List.of();
        }
    }

    static Solved solve(Challenge variant, List<String> flaws, Runner runner) {
        List<List<Assignment<?>>> tried = settingsToTry(variant);
        Grades start = Grades.of(variant, List.of(), runner);
        List<List<Assignment<?>>> solutions = new ArrayList<>();
        for (List<Assignment<?>> policy : tried) {
            if (earned(variant, policy, start, runner) == variant.points()) {
                solutions.add(policy);
            }
        }
        if (solutions.isEmpty()) {
            solutions.add(ChallengeCheck.solution(variant)
                    .map(ChallengeCheck.Solution::policy)
                    .filter(policy -> earned(variant, policy, start, runner) == variant.points())
                    .orElseThrow(() -> new BadInputException("None of the " + tried.size()
                            + " settings that were tried meets every goal. If others do, give them in "
                            + Challenge.SOLUTION + ".")));
        }
        double chance = (double) solutions.size() / tried.size();
        List<BigDecimal> answers = new ArrayList<>();
        for (NumericQuestion question : variant.numericQuestions()) {
            BigDecimal answer = question.measure(variant, runner);
            NumberRange range = question.range();
            int[] accepted = IntStream.range(0, range.size())
                    .filter(index -> question.accepts(range.at(index), answer))
                    .toArray();
            if (!hasOneAnswer(range, accepted, index -> question.isMetAt(variant, index, runner))) {
                flaws.add("The goal of the question \"" + question.key() + "\" changes at " + answer
                        + ", and again far from there. Use more seeds, a wider tolerance or a steadier figure.");
            }
            answers.add(answer);
            chance *= (double) accepted.length / range.size();
        }
        return new Solved(variant, solutions.get(solutions.size() / 2), answers, -Math.log(chance) / Math.log(2));
    }

    /** Whether the values on each side of the accepted ones agree with that end of the range. */
    private static boolean hasOneAnswer(NumberRange range, int[] accepted, IntPredicate isMet) {
        boolean metWhenLow = isMet.test(0);
        for (double distance : DISTANCES) {
            int beyond = 1 + (int) ((distance - 1) * accepted.length / 2);
            int below = accepted[0] - beyond;
            int above = accepted[accepted.length - 1] + beyond;
            if ((below > 0 && isMet.test(below) != metWhenLow)
                    || (above < range.size() && isMet.test(above) == metWhenLow)) {
                return false;
            }
        }
        return true;
    }

    /** Every combination of the sliders' stops and the choices, or a fixed sample if there are too many. */
    private static List<List<Assignment<?>>> settingsToTry(Challenge variant) {
        List<List<Assignment<?>>> options =
                variant.allowances().stream().map(VariantCheck::options).toList();
        double all = options.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
        List<List<Assignment<?>>> tried = new ArrayList<>();
        for (int i = 0; i < Math.min(all, MAX_SETTINGS_TRIED); i++) {
            List<Assignment<?>> policy = new ArrayList<>();
            int rest = i;
            for (List<Assignment<?>> values : options) {
                int sampled = KeyedRandom.below(values.size(), KeyedRandom.derive(0, i), policy.size());
                policy.add(values.get(all > MAX_SETTINGS_TRIED ? sampled : rest % values.size()));
                rest /= values.size();
            }
            tried.add(policy);
        }
        return tried;
    }

    private static List<Assignment<?>> options(AllowedSetting control) {
        List<String> texts = control.address().parameter().type() instanceof Quantity quantity
                ? control.sliderScale().stops().stream().map(quantity::print).toList()
                : control.words();
        return texts.stream().<Assignment<?>>map(control.address()::toText).toList();
    }

    private static double earned(Challenge variant, List<Assignment<?>> policy, Grades start, Runner runner) {
        try {
            return EarnedPoints.of(Grades.of(variant, variant.enforce(policy), runner), start)
                    .points();
        } catch (BadInputException notAllowed) {
            return 0;
        }
    }

    /** Settings must be run again, so only a few are copied to each variant. Every variant's answers are. */
    private static double copiedShare(List<Solved> all, Runner runner) {
        List<Double> shares = Batch.of(runner.background(), all.size(), (index, own) -> {
                    Solved target = all.get(index);
                    Challenge variant = target.variant();
                    Grades start = Grades.of(variant, List.of(), own);
                    int copies = Math.min(COPIES_OF_EACH, all.size() - 1);
                    double points = 0;
                    for (int step = 1; step < all.size(); step++) {
                        Solved other = all.get((index + step) % all.size());
                        points += step <= copies ? earned(variant, other.policy(), start, own) / copies : 0;
                        for (int i = 0; i < target.answers().size(); i++) {
                            NumericQuestion question =
                                    variant.numericQuestions().get(i);
                            boolean right = question.isRight(
                                    other.answers().get(i), target.answers().get(i), variant, own);
                            points += right ? question.points() / (all.size() - 1) : 0;
                        }
                    }
                    return points / variant.totalPoints();
                })
                .await(runner);
        return shares.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
}
