package retrystorm.app.study;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.PolicyInUse;
import retrystorm.app.editing.Session;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.format.Store;
import retrystorm.policy.PolicyException;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.EarnedPoints;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.HandIn;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Prose;

/** A student's work on a challenge. Every change is saved at once, and marked in the background. */
public final class ChallengeSession implements AutoCloseable {
    /** Where the store keeps the name that was last given. */
    public static final String STUDENT = "student";

    /** What the window and the page each draw. The session decides when. */
    public interface Display {
        /** @param hintOffer the words on the button that opens the next hint; empty if there is none */
        void addText(Prose text, boolean isHint, String hintOffer);

        /** The goals' results, the status or the points have changed. */
        void showGrades();

        /** @param miss null to go back to the run's own sentence */
        void showMiss(@Nullable MissedGoal miss);

        /** An experiment of a problem set has ended. */
        void showExperiments();
    }

    private final Challenge challenge;
    private final Store store;
    private final Session session;
    private final SavedWork saved;
    private final Batch<List<Prose>> renderedTexts;
    private List<Assignment<?>> policy;
    private Optional<PolicyInUse> program = Optional.empty();
    private String incident;
    private final Batch<double[]> startingMarking;
    private Batch<double[]> marking;
    private @Nullable Grades marks;
    private double startRunsBefore;
    private final AwaitedJob<MissedGoal> missSearch;
    private @Nullable MissedGoal miss;
    private @Nullable MissedGoal missShown;
    private Optional<Grades> gradesShown = Optional.empty();
    private String statusShown = "";
    private int textsShown;
    private int hintsOpened;

    private final Experiments experiments;
    private boolean answersChanged;

    public ChallengeSession(Challenge challenge, Store store, Background background) {
        this.challenge = challenge;
        this.store = store;
        saved = new SavedWork(challenge, store);
        missSearch = new AwaitedJob<>(background, this::watchMiss);
        policy = normalize(saved.latest().policy());
        hintsOpened = storedHints();
        renderedTexts = Batch.single(background, challenge::told);
        incident = challenge.incidents().keySet().iterator().next();
        session = new Session(challenge.first().withAll(policy), background);
        session.setMode(Session.Mode.FROM_START);
        session.restrict(scenario -> challenge.enforce(challenge.policyOf(scenario)));
        experiments = new Experiments(challenge, session, store);
        startingMarking = mark(List.of());
        marking = policy.isEmpty() ? startingMarking : mark(policy);
        watch(incident, 1, 0);
        experiments.showSystemAtFirst();
        session.onChange(this::followSession);
    }

    public static boolean isSolved(Challenge challenge, Store store) {
        return store.get("solved." + SavedWork.id(challenge)).isPresent();
    }

    /** For the challenge's card in a list. */
    public static String cardStatus(Challenge challenge, Store store) {
        return isSolved(challenge, store) ? ChallengeText.solvedStatus(challenge) : "";
    }

    public Experiments experiments() {
        return experiments;
    }

    /** Goes to the second part of a problem set, and puts the student's settings back on the stage. */
    public void chooseSettings() {
        if (experiments.isOnStage()) {
            Scenario untouched =
                    requireNonNull(challenge.incidents().get(incident)).withSeed(1);
            experiments.leaveStage();
            session.resume(untouched, untouched.withAll(policy), 0);
        }
    }

    public Session session() {
        return session;
    }

    /** The latest work, from this window or any other. Settings that changed elsewhere are put on the stage. */
    public HandIn work() {
        HandIn latest = saved.latest();
        List<Assignment<?>> stored = normalize(latest.policy());
        if (!stored.equals(policy)) {
            // In this order, so that the change is not written back over a newer one.
            setPolicy(stored);
            apply(stored);
        }
        return new HandIn(latest.student(), policy, latest.answers());
    }

    /** Whether these settings amount to the ones on the stage. */
    public boolean hasPolicy(List<Assignment<?>> other) {
        return normalize(other).equals(policy);
    }

    /** Replaces all of the student's settings, as one change that can be undone. */
    public void apply(List<Assignment<?>> other) {
        if (!experiments.isOnStage()) {
            session.edit(session.document().original().withAll(other));
        }
    }

    /** Puts every control back to its starting value, as one change that can be undone. Written answers stay. */
    public void reset() {
        apply(List.of());
    }

    /** Shows whatever has become ready or changed since the last call. */
    public void update(Display display) {
        try {
            if (!hasFailed()) {
                // This throws if the policy has failed in a run for the goals.
                marking.isOver();
            }
            showNews(display);
        } catch (PolicyException failure) {
            missSearch.close();
            session.playback().fail(failure);
        }
    }

    private void showNews(Display display) {
        texts().ifPresent(all -> {
            while (textsShown <= Math.min(hintsOpened, all.size() - 1)) {
                int index = textsShown++;
                String offer = textsShown == all.size() ? "" : index == 0 ? "Show a hint" : "Another hint";
                display.addText(all.get(index), index > 0, offer);
            }
        });
        if (experiments.update()) {
            display.showExperiments();
        }
        if (!marks().equals(gradesShown) || answersChanged || (challenge.isLab() && !status().equals(statusShown))) {
            answersChanged = false;
            gradesShown = marks();
            statusShown = status();
            display.showGrades();
        }
        missSearch.poll();
        if (gradesShown.isEmpty() || experiments.isOnStage() || session.player().isPlaying()) {
            miss = null;
        }
        if (!Objects.equals(miss, missShown)) {
            missShown = miss;
            display.showMiss(miss);
        }
    }

    /** Whether {@link #update} has nothing more to show. */
    public boolean isSettled() {
        boolean marked = hasFailed() ? statusShown.equals(status()) : marks != null && gradesShown.equals(marks());
        return textsShown > 0 && experiments.isSettled() && !missSearch.isWaiting() && marked;
    }

    /** Shows one more hint. Opened hints stay open the next time. */
    public void openHint(Display display) {
        hintsOpened = textsShown;
        store.put(hintsKey(), Math.max(hintsOpened, storedHints()));
        update(display);
    }

    private int storedHints() {
        return (int) store.number(hintsKey(), 0, Integer.MAX_VALUE, 0);
    }

    private String hintsKey() {
        return "hints." + SavedWork.id(challenge);
    }

    /** The story and then the hints; empty while their figures are being simulated. */
    Optional<List<Prose>> texts() {
        return renderedTexts.isOver() ? renderedTexts.result(0) : Optional.empty();
    }

    public String incident() {
        return incident;
    }

    /** Empty while the present policy is being marked. */
    Optional<Grades> marks() {
        if (hasFailed()) {
            return Optional.empty();
        }
        if (marks == null && isMarked(marking) && isMarked(startingMarking)) {
            marks = Grades.of(challenge, marking.results());
            if (marks.isSolved() && !challenge.isLab()) {
                store.put("solved." + SavedWork.id(challenge), true);
            }
        }
        return Optional.ofNullable(marks);
    }

    public List<GoalText> goals() {
        return challenge.targets().stream()
                .map(target -> GoalText.of(challenge, target, gradesShown))
                .toList();
    }

    /** How much of the marking is done, from 0 to 1. It begins again when the policy changes. */
    public OptionalDouble progress() {
        if (isMarked(marking) && isMarked(startingMarking)) {
            return OptionalDouble.of(1);
        }
        // The starting policy's runs count too, as far as they were unfinished when this marking began.
        int batches = marking.equals(startingMarking) ? 1 : 2;
        double left = batches * challenge.seeds() * Grades.runsPerSeed(challenge) - startRunsBefore;
        double done = startingMarking.runsDone() - startRunsBefore + (batches == 1 ? 0 : marking.runsDone());
        return OptionalDouble.of(left > 0 ? Math.min(1, done / left) : 0);
    }

    public String status() {
        return challenge.isLab()
                ? ChallengeText.labStatus(
                        challenge,
                        marks(),
                        program.isPresent(),
                        hasFailed(),
                        progress().orElse(0))
                : ChallengeText.status(challenge, marks());
    }

    /** What the work would earn; empty while it is being marked. */
    public String worth() {
        Optional<EarnedPoints> earned =
                marks().map(own -> EarnedPoints.of(own, Grades.of(challenge, startingMarking.results())));
        return challenge.numericQuestions().isEmpty()
                ? ChallengeText.worth(challenge, earned)
                : ChallengeText.problemSetWorth(challenge, saved.latest(), earned);
    }

    /** Starts to look for where a goal goes wrong. */
    public void findMiss(Grades.Result missed) {
        List<Assignment<?>> tried = policy;
        Challenge programmed = withProgram();
        missSearch.start(runner -> MissedGoal.of(programmed, tried, missed, runner));
    }

    private void watchMiss(MissedGoal found) {
        session.player().pause();
        watch(found.incident(), found.seed(), found.at());
        miss = found;
    }

    /** Puts one of the incidents on the stage, with the student's policy. */
    public void watch(String name, long seed, long time) {
        incident = name;
        if (experiments.isOnStage()) {
            return;
        }
        Scenario untouched = requireNonNull(challenge.incidents().get(name)).withSeed(seed);
        session.transfer(untouched, edited -> untouched.withAll(challenge.policyOf(edited)), time);
    }

    /** Plays one of the incidents from its start. */
    public void play(String name) {
        session.player().play();
        watch(name, 1, 0);
    }

    public void setStudent(String student) {
        saved.setStudent(student);
    }

    /** The field for the answer to a question. */
    public SavedField answer(String key, String label) {
        return new SavedField(
                label,
                () -> work().answers().getOrDefault(key, ""),
                (before, after) -> changeAnswer(key, before, after));
    }

    /** @param before what the student saw, which another window may have changed since */
    public void changeAnswer(String key, String before, String after) {
        saved.changeAnswer(key, before, after);
        answersChanged = challenge.isProblemSet();
    }

    /** Replaces the stored work with a hand-in's. */
    public void load(HandIn handIn) {
        saved.replace(handIn);
        answersChanged = true;
        setPolicy(normalize(handIn.policy()));
        apply(policy);
        watch(incident, 1, 0);
    }

    @Override
    public void close() {
        missSearch.close();
        experiments.close();
        renderedTexts.close();
        startingMarking.close();
        marking.close();
        session.close();
    }

    private boolean hasFailed() {
        return session.player().policyFailure().isPresent();
    }

    private Challenge withProgram() {
        return program.map(own -> challenge.withPolicy(own.policy())).orElse(challenge);
    }

    private void followSession() {
        if (!program.equals(session.policy())) {
            program = session.policy();
            setPolicy(policy);
        }
        List<Assignment<?>> now = challenge.policyOf(session.scenario());
        if (!experiments.isOnStage() && !now.equals(policy)) {
            saved.changePolicy(policy, now);
            setPolicy(now);
        }
    }

    /** Leaves out starting values and puts the rest in the order of the controls, so that policies can be compared. */
    private List<Assignment<?>> normalize(List<Assignment<?>> settings) {
        return challenge.policyOf(challenge.first().withAll(settings));
    }

    private void setPolicy(List<Assignment<?>> changed) {
        policy = changed;
        missSearch.close();
        if (!marking.equals(startingMarking)) {
            marking.close();
        }
        marks = null;
        startRunsBefore = startingMarking.runsDone();
        marking = policy.isEmpty() && program.isEmpty() ? startingMarking : mark(policy);
    }

    /** A failed policy leaves its runs unmarked. Only {@link #update} reports that, so that asking never throws it. */
    private static boolean isMarked(Batch<double[]> runs) {
        try {
            return runs.isOver() && runs.done() == runs.size();
        } catch (PolicyException failure) {
            return false;
        }
    }

    private Batch<double[]> mark(List<Assignment<?>> marked) {
        Background background = session.background();
        Challenge programmed = withProgram();
        return Batch.of(background, challenge.seeds(), (i, runner) -> Grades.values(programmed, marked, i + 1, runner));
    }
}
