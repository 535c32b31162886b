package retrystorm.app.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.PageAddress;
import retrystorm.experiment.jobs.Batch;
import retrystorm.format.Store;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Condition;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.LessonProgress;

/** The settings that a learner has tried at each step, and whether they met its goal. A lesson stores both. */
final class Exercises {
    private record Check(int position, Scenario scenario, Batch<List<Condition>> conditions) {
        boolean holds() {
            return conditions
                    .result(0)
                    .filter(all -> all.stream().allMatch(Condition::met))
                    .isPresent();
        }
    }

    private final Lecture lecture;
    private final Store store;
    private final Map<Integer, Scenario> attempts = new HashMap<>();
    private final Map<Integer, Check> latestChecks = new HashMap<>();
    private final Map<Integer, List<Condition>> judged = new HashMap<>();
    private final List<Check> pending = new ArrayList<>();
    private final Set<Integer> earned = new HashSet<>();
    private final Map<Integer, Integer> helpAsked = new HashMap<>();

    Exercises(Lecture lecture, Store store) {
        this.lecture = lecture;
        this.store = store;
    }

    /** The latest settings at a step. */
    Scenario attempt(int position, boolean fromEarlierVisits) {
        Scenario start = lecture.slides().get(position).scenario();
        return attempts.computeIfAbsent(
                position, unused -> fromEarlierVisits && lecture.isSingleLesson() ? stored(position) : start);
    }

    void keep(int position, Scenario tried) {
        Lecture.Slide slide = lecture.slides().get(position);
        // Only a change is stored, so that an idle window does not overwrite the work of another.
        if (!slide.step().controls().isEmpty()
                && !tried.equals(attempts.put(position, tried))
                && lecture.isSingleLesson()) {
            LessonProgress.keepDraft(
                    slide.lesson(),
                    position,
                    AddressChanges.between(slide.scenario(), tried).print(),
                    store);
        }
    }

    boolean isChecked(int position, Scenario scenario) {
        Check latest = latestChecks.get(position);
        return latest != null && latest.scenario().equals(scenario);
    }

    void check(int position, Scenario scenario, Batch<List<Condition>> conditions) {
        Check check = new Check(position, scenario, conditions);
        latestChecks.put(position, check);
        pending.add(check);
    }

    /** Takes in the checks that have ended, and says how a step stands with these settings. */
    GoalState state(int position, Scenario shown) {
        for (Check check : List.copyOf(pending)) {
            if (check.conditions().isOver()) {
                pending.remove(check);
                check.conditions().result(0).ifPresent(all -> judged.put(check.position(), all));
                if (check.holds() && earned.add(check.position()) && lecture.isSingleLesson()) {
                    LessonProgress.meetGoal(lecture.slides().get(0).lesson(), check.position(), store);
                }
            }
        }
        Check latest = latestChecks.get(position);
        GoalState.Run run =
                latest == null || pending.contains(latest) || !latest.scenario().equals(shown)
                        ? GoalState.Run.UNJUDGED
                        : latest.holds() ? GoalState.Run.MEETS : GoalState.Run.MISSES;
        return new GoalState(run, isEarned(position));
    }

    int timesHelpWasAsked(int position) {
        return helpAsked.getOrDefault(position, 0);
    }

    void askForHelp(int position) {
        helpAsked.put(position, timesHelpWasAsked(position) + 1);
    }

    /** The goal's conditions in the latest run that was judged, which may not be the one on show. */
    List<Condition> conditions(int position) {
        Check latest = latestChecks.get(position);
        List<Condition> earlier = judged.getOrDefault(position, List.of());
        return latest == null || pending.contains(latest)
                ? earlier
                : latest.conditions().result(0).orElse(earlier);
    }

    boolean hasPendingChecks() {
        return !pending.isEmpty();
    }

    OptionalInt firstUnmet() {
        return IntStream.range(0, lecture.slides().size())
                .filter(position -> lecture.slides().get(position).step().goal() != null && !isEarned(position))
                .findFirst();
    }

    void close() {
        pending.forEach(check -> check.conditions().close());
    }

    private boolean isEarned(int position) {
        Lecture.Slide slide = lecture.slides().get(position);
        return earned.contains(position)
                || (lecture.isSingleLesson()
                        && slide.step().goal() != null
                        && LessonProgress.hasMetGoal(slide.lesson(), position, store));
    }

    private Scenario stored(int position) {
        Lecture.Slide slide = lecture.slides().get(position);
        try {
            return LessonProgress.draft(slide.lesson(), position, store)
                    .filter(draft -> !slide.step().controls().isEmpty())
                    .map(draft -> AddressChanges.apply(
                            slide.scenario(),
                            PageAddress.parse(draft),
                            slide.step().controls()))
                    .orElse(slide.scenario());
        } catch (BadInputException revised) {
            // The step no longer has the controls that those settings were made with.
            return slide.scenario();
        }
    }
}
