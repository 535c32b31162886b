package retrystorm.postmortem.incident;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.param.BadInputException;
import retrystorm.param.Choice;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;
import retrystorm.teaching.lesson.Lesson;

/**
 * What is analysed: a manager's incident, the replay of a published one, or any scenario.
 *
 * @param told as the manager gave it
 * @param incident the same, with what its graphs add
 * @param scenario null for an incident, for which plausible systems are generated
 * @param published what a real incident's report says of its lengths; empty otherwise
 */
public record Subject(
        Incident told, Incident incident, @Nullable Scenario scenario, String published, GraphAnswers fromGraphs) {
    public static Subject of(Incident told) {
        GraphAnswers read = new GraphAnswers(told);
        return new Subject(told, read.incident(), null, "", read);
    }

    public static Subject of(Scenario scenario) {
        return of(Incident.UNKNOWN.withText(Question.TITLE, scenario.name())).with(scenario);
    }

    public static Subject of(Lesson lesson) {
        Lesson.Replay replay = Optional.ofNullable(lesson.replay())
                .orElseThrow(() -> new BadInputException(lesson.title() + " is a lesson, not an incident."));
        Incident told = Incident.UNKNOWN
                .withText(Question.TITLE, lesson.title())
                .withActions(replay.proposals().stream()
                        .map(key -> ActionItem.of(Choice.of(Fix.class).parse(key)))
                        .toList());
        String published = replay.durations() + " (" + replay.source() + ")";
        return new Subject(told, told, lesson.runs().get(replay.analysed()), published, new GraphAnswers(told));
    }

    /** With a change that has no bearing on what the graphs show. */
    public Subject map(UnaryOperator<Incident> change) {
        return new Subject(change.apply(told), change.apply(incident), scenario, published, fromGraphs);
    }

    public Subject with(Scenario changed) {
        return new Subject(told, incident, changed, published, fromGraphs);
    }

    public boolean isIncident() {
        return scenario == null;
    }

    /** Whether the model's times can be given as real ones. */
    public boolean hasClock() {
        return published.isEmpty();
    }

    /** Whether the answer to this question was read from a graph. */
    public boolean isFromGraph(Question<?> question) {
        return !told.answer(question).equals(incident.answer(question));
    }
}
