package retrystorm.teaching.lesson;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.Axis;
import retrystorm.experiment.Sweep;
import retrystorm.experiment.trace.OperationPicker;
import retrystorm.picture.chart.Mark;
import retrystorm.picture.chart.Series;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Captions;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * One idea of a lesson. Times are in nanoseconds.
 *
 * @param was its earlier headings, under which progress may have been stored
 * @param run the name of the run on the stage, which plays from {@code from} to {@code to}
 * @param pointedAt the box or link that is highlighted
 * @param look the stretch of the chart that is highlighted
 * @param measured real measurements, to draw over the chart
 * @param loop whether the loop is drawn beside the chart
 * @param diagram the live diagram that is drawn in the loop's place
 * @param figures the rows of its comparison; with none, the comparison shows the scorecard
 * @param choices if there are any, the step asks for a prediction and the next one answers it
 * @param asides the runs and figures that its text knowingly quotes without showing them
 */
public record Step(
        String title,
        List<String> was,
        int line,
        Template text,
        Template notes,
        String run,
        long from,
        long to,
        double speed,
        Plot plot,
        @Nullable Owner pointedAt,
        List<Mark> look,
        List<Series> measured,
        View view,
        boolean loop,
        @Nullable Diagram diagram,
        List<Figure> figures,
        List<Address<?>> controls,
        List<Option> choices,
        @Nullable Goal goal,
        List<Expression> claims,
        List<String> asides) {

    /** What fills the screen beside the text. */
    public sealed interface View {}

    public record OnStage() implements View {}

    public record SideBySide(List<String> runs) implements View {}

    public record Waits(List<String> runs) implements View {}

    public record Followed(OperationPicker pick) implements View {}

    public record Swept(List<Axis> axes) implements View {
        Sweep of(Scenario scenario) {
            return new Sweep(scenario, axes, Sweep.MAP_SEEDS);
        }
    }

    /** A state diagram that highlights the run's current state. */
    public enum Diagram {
        BREAKER,
        STATES
    }

    /**
     * A row of a comparison.
     *
     * @param label empty if the author gave none
     * @param cells the figure for each of the compared runs
     */
    public record Figure(String label, List<Template> cells) {}

    /** A possible prediction: true when its condition holds. */
    public record Option(Template text, Expression when, boolean right, Template why) {}

    /**
     * The goal of an exercise.
     *
     * @param names the author's names for the conditions in {@code when}, in order; may be empty
     * @param solution one way to meet it, which proves that it can be met
     * @param extremes the controls whose far ends are fair answers
     */
    public record Goal(
            Template text,
            Expression when,
            List<String> names,
            Template hint,
            List<Assignment<?>> solution,
            List<Address<?>> extremes) {
        public String oneWay() {
            return "One solution: " + solution.stream().map(Captions::of).collect(Collectors.joining(", ")) + ".";
        }
    }

    /** Its heading, and then those that it had before. */
    public List<String> headings() {
        return Stream.concat(Stream.of(title), was.stream()).toList();
    }

    public boolean asks() {
        return !choices.isEmpty();
    }

    /** Only for a step that has choices. */
    Option rightChoice() {
        return choices.stream().filter(Option::right).findFirst().orElseThrow();
    }

    /** How long it plays for on the wall clock, in seconds. */
    public double playingTime() {
        return view instanceof OnStage ? Time.seconds(to - from) / speed : 0;
    }

    Stream<Template> templates() {
        return Stream.of(
                        Stream.of(text, notes),
                        choices.stream().flatMap(option -> Stream.of(option.text(), option.why())),
                        Stream.ofNullable(goal).flatMap(one -> Stream.of(one.text(), one.hint())))
                .flatMap(part -> part);
    }
}
