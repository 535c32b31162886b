package retrystorm.app.study;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import retrystorm.app.editing.Session;
import retrystorm.app.playback.Player;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.format.Folder;
import retrystorm.format.Store;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.run.Frame;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Condition;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonRuns;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/** A learner's state in a lecture or a lesson: the current step, their predictions and the goals that they have met. */
public final class LessonSession implements AutoCloseable {
    public static final String PREDICT_FIRST = "Make a prediction first. A guess is fine.";

    public static final String EXERCISE_UNMET = "The exercise is not done yet";
    public static final String FINISH_ANYWAY = "Finish anyway";
    public static final String KEEP_TRYING = "Keep trying";

    private final Store store;
    private final Session session;
    private final Map<Folder, LessonRuns> lessonRuns = new HashMap<>();
    private final Map<Integer, Batch<RenderedStep>> pages = new HashMap<>();
    private final Map<Integer, Integer> predictions = new HashMap<>();
    /** The steps whose predictions come from an earlier visit. */
    private final Set<Integer> recalled = new HashSet<>();
    /** Predictions whose answers have been opened, and which are yet to be stored. */
    private final Map<Integer, Integer> committed = new HashMap<>();

    private final Exercises exercises;
    private final Lecture lecture;
    private int position = -1;
    private Optional<RenderedStep> page = Optional.empty();
    private String failure = "";
    private boolean played;
    private boolean finishing;
    private boolean closed;
    private boolean changingStep;
    private boolean hasAudience;

    public LessonSession(Lecture lecture, Store store, Background background) {
        this(lecture, store, new Session(lecture.slides().get(0).scenario(), background));
    }

    private LessonSession(Lecture lecture, Store store, Session session) {
        this.lecture = lecture;
        this.store = store;
        this.session = session;
        exercises = new Exercises(lecture, store);
        session.onChange(this::keepAttempt);
    }

    /** The same session for a revised lecture. This one must not be used afterwards. */
    public LessonSession reopened(Lecture newer) {
        stopJobs();
        return new LessonSession(newer, store, session);
    }

    public Lecture lecture() {
        return lecture;
    }

    public Session session() {
        return session;
    }

    public int position() {
        return position;
    }

    public Lecture.Slide slide() {
        return lecture.slides().get(position);
    }

    public boolean isLast() {
        return position == lecture.slides().size() - 1;
    }

    /** The step's content. It is empty while its runs are being simulated, and if that has failed. */
    public Optional<RenderedStep> page() {
        return page;
    }

    /** Takes in the step's content if it is ready, and returns it that once. */
    public Optional<RenderedStep> receivePage() {
        try {
            storePredictions();
            if (!isPreparing()) {
                return Optional.empty();
            }
            Batch<RenderedStep> batch = prepare(position);
            page = batch.isOver() ? batch.result(0) : Optional.empty();
        } catch (BadInputException bad) {
            failure = String.valueOf(bad.getMessage());
            return Optional.empty();
        }
        page.ifPresent(ready -> {
            recall(position, ready.choices());
            recall(position - 1, ready.answers());
        });
        return page;
    }

    public boolean isPreparing() {
        return page.isEmpty() && failure.isEmpty();
    }

    /** Why the step has no content; empty unless it has failed. */
    String failure() {
        return failure;
    }

    /** How much of {@link #page} is done, from 0 to 1. Empty once it has needed more runs than could be foreseen. */
    public OptionalDouble progress() {
        Batch<RenderedStep> batch = prepare(position);
        if (batch.isOver()) {
            return OptionalDouble.of(1);
        }
        int needed = RenderedStep.runsNeeded(slide().lesson(), slide().index());
        double done = batch.runsDone();
        return done > needed ? OptionalDouble.empty() : OptionalDouble.of(done / Math.max(1, needed));
    }

    /** Whether the stage has played to where the step stops. */
    public boolean hasPlayed() {
        played |= session.playback().hasArrived()
                && session.frame().now() >= slide().step().to();
        return played || session.frame().summary().hitSizeLimit();
    }

    /** The choice made at this step's question, or at the one that it answers. */
    public OptionalInt prediction(boolean answered) {
        Integer choice = predictions.get(answered ? position - 1 : position);
        return choice == null ? OptionalInt.empty() : OptionalInt.of(choice);
    }

    public void predict(int choice) {
        if (choice < slide().step().choices().size()) {
            predictions.put(position, choice);
            recalled.remove(position);
            if (lecture.isSingleLesson() && !hasAudience) {
                prepare(position)
                        .result(0)
                        .ifPresent(ready -> LessonProgress.keepDraft(
                                slide().lesson(),
                                position,
                                ready.choices().get(choice).text(),
                                store));
            }
        }
    }

    /** Forgets predictions from earlier visits, so that an audience can make its own. */
    public void startPresenting() {
        hasAudience = true;
        predictions.keySet().removeAll(recalled);
    }

    /** The run on show is judged in the background, because a goal's condition may need other runs. */
    public GoalState goal() {
        Step.Goal goal = slide().step().goal();
        Frame whole = session.playback().charted();
        if (goal != null
                && session.playback().hasArrived()
                && whole.ended()
                && !exercises.isChecked(position, whole.scenario())
                && prepare(position).result(0).isPresent()) {
            LessonRuns others = runsOf(slide().lesson());
            FinishedRun yours = new FinishedRun(whole.summary(), whole.history());
            exercises.check(
                    position,
                    whole.scenario(),
                    start(runner -> Condition.of(
                            goal, whole.scenario(), others.using(runner).withYours(yours))));
        }
        return exercises.state(position, session.scenario());
    }

    public void askForHelp() {
        exercises.askForHelp(position);
    }

    Exercises exercises() {
        return exercises;
    }

    /** Whether {@link #goal} has an answer on its way. */
    public boolean isJudging() {
        boolean unjudged = goal().run() == GoalState.Run.UNJUDGED;
        return exercises.hasPendingChecks()
                || (unjudged
                        && slide().step().goal() != null
                        && !session.playback().hasArrived());
    }

    /** The position of the first exercise that keeps a lesson from being done. A lecture has none. */
    public OptionalInt unmetExercise() {
        return lecture.isSingleLesson()
                        && !LessonProgress.of(slide().lesson(), store).done()
                ? exercises.firstUnmet()
                : OptionalInt.empty();
    }

    /** What to say when a learner finishes with that exercise unmet. */
    public String whyUnfinished(int unmet) {
        return "The lesson counts as done only when you have met the goal of step " + (unmet + 1) + ", "
                + Spelling.quote(lecture.slides().get(unmet).step().title()) + ". You can also come back to it later.";
    }

    /** @param play false to show the step as it stands when it has played */
    public void goTo(int target, boolean play) {
        if (lecture.isSingleLesson() && target > position) {
            prediction(false).ifPresent(choice -> committed.putIfAbsent(position, choice));
            storePredictions();
        }
        position = Math.max(0, Math.min(lecture.slides().size() - 1, target));
        Step step = slide().step();
        Scenario scenario = slide().scenario();
        boolean moving = play && step.playingTime() > 0;
        played = !moving;
        finishing = false;
        page = Optional.empty();
        failure = "";
        changingStep = true;
        session.player().pause();
        session.player().setSpeed(step.speed());
        session.setMode(step.controls().isEmpty() ? Session.Mode.FROM_NOW : Session.Mode.FROM_START);
        session.resume(scenario, exercises.attempt(position, !hasAudience), moving ? step.from() : step.to());
        changingStep = false;
        if (moving) {
            session.player().playTo(step.to());
        }
        prepare(position);
        if (!isLast()) {
            prepare(position + 1);
        }
        pages.forEach((index, batch) -> batch.setPriority(
                index == position
                        ? TaskPriority.SHOWN
                        : index == position + 1 ? TaskPriority.NEXT : TaskPriority.LATER));
        if (lecture.isSingleLesson()) {
            LessonProgress.reach(slide().lesson(), position, store);
        }
    }

    /** What the Next button does now. */
    public enum NextAction {
        PREDICT,
        SKIP,
        NEXT,
        LEAVE
    }

    /** Only a learner who is taking a lesson must predict. An audience does so by a show of hands. */
    public NextAction nextAction(boolean presenting) {
        if (slide().step().asks()) {
            return presenting || !lecture.isSingleLesson() || prediction(false).isPresent()
                    ? NextAction.NEXT
                    : NextAction.PREDICT;
        }
        return !hasPlayed() ? NextAction.SKIP : isLast() ? NextAction.LEAVE : NextAction.NEXT;
    }

    /** Pauses the step, or plays what is left of it. */
    public void togglePause() {
        Player player = session.player();
        if (player.isPlaying()) {
            player.pause();
        } else if (!hasPlayed()) {
            player.playTo(slide().step().to());
        }
        session.announce();
    }

    /** Asks to leave the last step, which waits until the exercise's run is judged. A presentation stays on it. */
    public void finish(boolean presenting) {
        finishing = !presenting;
    }

    /** Returns true once, when {@link #finish} can go ahead. */
    public boolean isTimeToLeave() {
        boolean leaves = finishing && !isJudging();
        finishing &= !leaves;
        return leaves;
    }

    /** Skips what is left of the step's playing. */
    public void finishPlaying() {
        session.player().pause();
        session.playback().seek(slide().step().to());
        played = true;
    }

    @Override
    public void close() {
        stopJobs();
        session.close();
    }

    private void stopJobs() {
        closed = true;
        pages.values().forEach(Batch::close);
        exercises.close();
    }

    /** Starts a job, which is cancelled at once if this session is closed. */
    private <T> Batch<T> start(Function<Runner, T> job) {
        Batch<T> batch = Batch.single(session.background(), job);
        if (closed) {
            batch.close();
        }
        return batch;
    }

    private Batch<RenderedStep> prepare(int index) {
        Lecture.Slide slide = lecture.slides().get(index);
        LessonRuns own = runsOf(slide.lesson());
        return pages.computeIfAbsent(
                index,
                unused -> start(runner -> RenderedStep.of(slide.lesson(), slide.index(), own.using(runner), runner)));
    }

    /** The runs that all jobs share. Each job simulates them with its own runner. */
    private LessonRuns runsOf(Lesson lesson) {
        Runner stopped = new Runner(session.background(), () -> true);
        return lessonRuns.computeIfAbsent(lesson.folder(), unused -> LessonRuns.of(lesson, stopped));
    }

    /** Stores the predictions whose answers have been opened, once the text of their choices is ready. */
    private void storePredictions() {
        for (int asked : List.copyOf(committed.keySet())) {
            Batch<RenderedStep> batch = prepare(asked);
            if (batch.isOver()) {
                int choice = requireNonNull(committed.remove(asked));
                batch.result(0)
                        .ifPresent(ready -> LessonProgress.predict(
                                slide().lesson(), asked, ready.choices().get(choice), store));
            }
        }
    }

    /** Restores the prediction of an earlier visit, if that choice is still offered. */
    private void recall(int asked, List<RenderedStep.Explanation> choices) {
        if (hasAudience || choices.isEmpty() || !lecture.isSingleLesson() || predictions.containsKey(asked)) {
            return;
        }
        Optional<LessonProgress.Prediction> made = LessonProgress.prediction(slide().lesson(), store, asked);
        Optional<String> earlier = made.map(LessonProgress.Prediction::choice)
                .or(() -> asked == position ? LessonProgress.draft(slide().lesson(), asked, store) : Optional.empty());
        List<RenderedStep.Explanation> same = choices.stream()
                .filter(choice -> earlier.equals(Optional.of(choice.text())))
                .toList();
        // A choice that has been reworded is still known if it is the only right one, or the only wrong one.
        List<RenderedStep.Explanation> possible = same.isEmpty() && made.isPresent()
                ? choices.stream()
                        .filter(choice -> choice.right() == made.get().right())
                        .toList()
                : same;
        if (possible.size() == 1) {
            predictions.put(asked, choices.indexOf(possible.get(0)));
            recalled.add(asked);
        }
    }

    /** While the step is changing, the session still has the scenario of the step before. */
    private void keepAttempt() {
        if (position >= 0 && !changingStep && !closed) {
            exercises.keep(position, session.scenario());
        }
    }
}
