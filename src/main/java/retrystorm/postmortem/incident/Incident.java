package retrystorm.postmortem.incident;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.time.CalendarDay;
import retrystorm.scenario.edit.Fix;

/**
 * What a manager knows of an outage. Whatever is missing is not known.
 *
 * @param answers each of its question's type
 * @param tried in order
 * @param fixCosts what a fix costs to build, where no action item gives its cost
 */
public record Incident(
        Map<Question<?>, Object> answers,
        IncidentTimeline timeline,
        List<TriedMeasure> tried,
        List<ActionItem> actions,
        List<IncidentGraph> graphs,
        Map<Fix, Money> fixCosts,
        Optional<ConfiguredRetries> configured) {
    public static final Incident UNKNOWN =
            new Incident(Map.of(), IncidentTimeline.EMPTY, List.of(), List.of(), List.of(), Map.of(), Optional.empty());

    /** What was answered, or else what the callers' real settings say. */
    @SuppressWarnings("unchecked") // Each answer is of its question's type.
    public <T> Optional<T> answer(Question<T> question) {
        return Optional.ofNullable(answers.get(question))
                .or(() -> configured.flatMap(real -> real.answer(question)))
                .map(answer -> (T) answer);
    }

    /** Whether this is the answer to its question. */
    public boolean says(Answers.Worded answer) {
        return answer(Question.answeredBy(answer)).equals(Optional.of(answer));
    }

    /** The answer as a form or a file holds it, or an empty string. */
    public <T> String text(Question<T> question) {
        return answers.containsKey(question)
                ? question.printer().apply(answer(question).orElseThrow())
                : "";
    }

    public <T> Incident with(Question<T> question, T answer) {
        return withAnswer(question, Optional.of(answer));
    }

    /** Takes what was typed or chosen, or throws {@code BadInputException}. A blank text takes the answer away. */
    public Incident withText(Question<?> question, String text) {
        return withAnswer(
                question,
                Question.isUnknown(text)
                        ? Optional.empty()
                        : Optional.of(question.parser().apply(text)));
    }

    public Incident withTimeline(IncidentTimeline changed) {
        return new Incident(answers, changed, tried, actions, graphs, fixCosts, configured);
    }

    public Incident withTried(List<TriedMeasure> changed) {
        return new Incident(answers, timeline, changed, actions, graphs, fixCosts, configured);
    }

    public Incident withActions(List<ActionItem> changed) {
        return new Incident(answers, timeline, tried, changed, graphs, fixCosts, configured).inOneCurrency();
    }

    public Incident withGraphs(List<IncidentGraph> changed) {
        return new Incident(answers, timeline, tried, actions, changed, fixCosts, configured);
    }

    public Incident mapGraphs(UnaryOperator<IncidentGraph> change) {
        return withGraphs(graphs.stream().map(change).toList());
    }

    Incident withFixCost(Fix fix, Money cost) {
        Map<Fix, Money> changed = new HashMap<>(fixCosts);
        changed.put(fix, cost);
        return new Incident(answers, timeline, tried, actions, graphs, changed, configured).inOneCurrency();
    }

    public Incident with(ConfiguredRetries real) {
        return new Incident(answers, timeline, tried, actions, graphs, fixCosts, Optional.of(real));
    }

    public String title() {
        return answer(Question.TITLE).orElse("Our incident");
    }

    /** The date that was given, or else that of the timeline's start, in words; empty if there is neither. */
    public String date() {
        return answer(Question.DATE)
                .map(text -> CalendarDay.parse(text).map(CalendarDay::words).orElse(text))
                .or(() -> timeline.date().map(CalendarDay::words))
                .orElse("");
    }

    /** Says so if the date that was given is not the day on which the timeline begins. */
    public Optional<String> dateMismatch() {
        return answer(Question.DATE)
                .flatMap(CalendarDay::parse)
                .flatMap(given -> timeline.date()
                        .filter(began -> !began.inYear(given.year()).equals(given))
                        .map(began -> "The outage’s date is given as " + given.words()
                                + ", but by the timeline it began on " + began.words() + "."));
    }

    public Costs costs() {
        return Costs.of(this);
    }

    /** The seconds from the start to a milestone. The timeline decides, and the two lengths fill its gaps. */
    public OptionalDouble sinceStart(Milestone milestone) {
        Map<Milestone, Double> clock = timeline.seconds();
        OptionalDouble start = firstKnown(
                clock.getOrDefault(Milestone.BEGAN, Double.NaN),
                clock.getOrDefault(Milestone.ENDED, Double.NaN) - lengthUntil(Milestone.ENDED),
                clock.getOrDefault(Milestone.FIXED, Double.NaN) - lengthUntil(Milestone.FIXED));
        double since = clock.getOrDefault(milestone, Double.NaN) - start.orElse(Double.NaN);
        return firstKnown(since < 0 ? Double.NaN : since, lengthUntil(milestone));
    }

    /** How long the first fault lasted, in seconds. */
    public OptionalDouble fault() {
        return sinceStart(Milestone.FIXED);
    }

    /** How long customers were affected, in seconds. */
    public OptionalDouble outage() {
        return sinceStart(Milestone.ENDED);
    }

    /** How long the outage went on after the fix. It is empty if either length is unknown, or they contradict. */
    public OptionalDouble afterTheFix() {
        double after = outage().orElse(Double.NaN) - fault().orElse(Double.NaN);
        return after >= 0 ? OptionalDouble.of(after) : OptionalDouble.empty();
    }

    /** The length that was typed for the time up to a milestone, or NaN. */
    public double lengthUntil(Milestone milestone) {
        return switch (milestone) {
            case BEGAN -> 0;
            case FIXED -> answer(Question.FAULT).orElse(Double.NaN);
            case ENDED -> answer(Question.OUTAGE).orElse(Double.NaN);
            default -> Double.NaN;
        };
    }

    public boolean wasTried(Answers.Measure what, Answers.Result result) {
        return tried.stream().anyMatch(step -> step.what() == what && step.result() == result);
    }

    /** The callers' real settings, unless the answer to this question disagrees with them. */
    public Optional<ConfiguredRetries> configuredFor(Question<?> question) {
        return configured.filter(real ->
                real.answer(question).isPresent() && real.answer(question).equals(answer(question)));
    }

    private Incident withAnswer(Question<?> question, Optional<?> answer) {
        Map<Question<?>, Object> changed = new HashMap<>(answers);
        answer.ifPresentOrElse(given -> changed.put(question, given), () -> changed.remove(question));
        return new Incident(changed, timeline, tried, actions, graphs, fixCosts, configured).inOneCurrency();
    }

    /** Throws {@code BadInputException} if its amounts are in two currencies. */
    public Incident inOneCurrency() {
        costs();
        return this;
    }

    private static OptionalDouble firstKnown(double... values) {
        return DoubleStream.of(values).filter(Double::isFinite).findFirst();
    }
}
