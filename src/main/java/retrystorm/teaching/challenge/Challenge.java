package retrystorm.teaching.challenge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import retrystorm.experiment.jobs.Runner;
import retrystorm.format.Folder;
import retrystorm.format.LanguageTag;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.policy.CustomPolicy;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Validator;
import retrystorm.teaching.lesson.LessonRuns;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.lesson.Prose;
import retrystorm.teaching.lesson.Template;

/**
 * A problem to solve with one policy, which must survive all of its incidents.
 *
 * @param texts its story, and then its hints
 * @param questions those to answer in writing, by key
 * @param policyPlaces the calls and services at which a student's program decides; empty unless it is a lab
 * @param seeds work is run on seeds 1 to this number
 * @param isPractice whether its goals are only for practice, because marks are earned in hidden runs
 * @param variant the numbers that were drawn for one student; none unless it is a problem set
 */
public record Challenge(
        Folder folder,
        String title,
        String summary,
        LanguageTag language,
        List<Template> texts,
        Map<String, Scenario> incidents,
        List<AllowedSetting> allowances,
        List<Target> targets,
        Map<String, String> questions,
        List<Owner> policyPlaces,
        int seeds,
        boolean isPractice,
        StudentVariant variant,
        List<NumericQuestion> numericQuestions) {
    public static final String FILE = "challenge.md";
    public static final String SOLUTION = "solution.yaml";

    /** Every policy is run on seeds 1 to this number, both while a student works and in marking. A lab or a problem set may use fewer. */
    public static final int SEEDS = 10;

    public static List<Folder> in(Library library) {
        return Library.holding(library.root().child("challenges"), FILE);
    }

    public static List<Folder> labsIn(Library library) {
        return Library.holding(library.root().child("labs"), FILE);
    }

    public static List<Folder> problemSetsIn(Library library) {
        return Library.holding(library.root().child("problem-sets"), FILE);
    }

    /** Whether each student has numbers of their own. */
    public boolean isProblemSet() {
        return !variant().numbers().isEmpty();
    }

    public Challenge forStudent(String id) {
        return ChallengeReader.read(folder, id);
    }

    /** The points of the goals and of the numeric questions. */
    public double totalPoints() {
        return points()
                + numericQuestions().stream()
                        .mapToDouble(NumericQuestion::points)
                        .sum();
    }

    /** Whether students solve it with a program, and not with settings. */
    public boolean isLab() {
        return !policyPlaces().isEmpty();
    }

    /** For whatever would make a page of it. */
    public void refuseIfLab() {
        if (isLab()) {
            throw new BadInputException(Spelling.quote(title) + " is a programming lab, and a page cannot run a"
                    + " student's program. Give students the folder that \"starter\" writes, which has the story.");
        }
    }

    /** This lab with a policy at its places in every incident. */
    public Challenge withPolicy(CustomPolicy policy) {
        Map<String, Scenario> runs = new LinkedHashMap<>(incidents);
        runs.replaceAll((name, scenario) -> scenario.withPolicy(policy, policyPlaces()));
        return with(texts, runs, targets, isPractice);
    }

    Challenge with(List<Template> story, Map<String, Scenario> runs, List<Target> goals, boolean practice) {
        return new Challenge(
                folder,
                title,
                summary,
                language,
                story,
                runs,
                allowances,
                goals,
                questions,
                policyPlaces,
                seeds,
                practice,
                variant,
                numericQuestions);
    }

    /** The story and hints with their figures filled in, which may need simulation. */
    public List<Prose> told(Runner runner) {
        LessonRuns lessonRuns = new LessonRuns(incidents, runner);
        return texts.stream().map(text -> text.prose(lessonRuns, false)).toList();
    }

    public double points() {
        return targets.stream().mapToDouble(Target::points).sum();
    }

    /** What a goal asks for, with its points if the goals differ in them. */
    public String demand(Target target) {
        boolean weighted = targets.stream().anyMatch(each -> each.points() != 1);
        return target.demand() + (weighted ? " · " + Words.amount(target.points()) + " pt" : "");
    }

    public Scenario first() {
        return incidents.values().iterator().next();
    }

    /** The allowed settings in which a scenario differs from the start. */
    public List<Assignment<?>> policyOf(Scenario changed) {
        return allowances.stream()
                .<Assignment<?>>flatMap(allowance -> change(allowance.address(), changed).stream())
                .toList();
    }

    /** Returns the policy, or throws {@link BadInputException} if it changes anything that is locked or goes out of range. */
    public List<Assignment<?>> enforce(List<Assignment<?>> policy) {
        for (Assignment<?> set : policy) {
            AllowedSetting allowance = allowanceFor(set.address())
                    .orElseThrow(() -> new BadInputException(set.address().path() + " is locked in this challenge."));
            if (!allowance.allows(set)) {
                throw new BadInputException(set.address().path() + " is " + set.printedValue()
                        + ", and this challenge allows " + allowance.describe() + ".");
            }
        }
        incidents.values().forEach(incident -> Validator.enforce(incident.withAll(policy)));
        return policy;
    }

    Optional<AllowedSetting> allowanceFor(Address<?> address) {
        return allowances.stream()
                .filter(allowance -> allowance.address().parameter().equals(address.parameter())
                        && incidents.values().stream()
                                .allMatch(incident ->
                                        incident.ownersAt(allowance.address()).equals(incident.ownersAt(address))))
                .findFirst();
    }

    private <T> Optional<Assignment<T>> change(Address<T> address, Scenario changed) {
        return changed.ownersAt(address).stream()
                .filter(owner -> !changed.settings(owner)
                        .get(address.parameter())
                        .equals(first().settings(owner).get(address.parameter())))
                .findFirst()
                .map(owner -> address.to(changed.settings(owner).get(address.parameter())));
    }
}
