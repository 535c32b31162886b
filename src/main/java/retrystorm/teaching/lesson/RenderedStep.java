package retrystorm.teaching.lesson;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.Sweep;
import retrystorm.experiment.edge.TippingPoint;
import retrystorm.experiment.edge.TippingPointSearch;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.explain.LoopHistory;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.figure.RetryDelayFigure;
import retrystorm.experiment.figure.TippingMap;
import retrystorm.experiment.figure.Waterfall;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.stability.Stability;
import retrystorm.experiment.stability.StabilityDiagram;
import retrystorm.experiment.trace.OperationPicker;
import retrystorm.picture.diagram.BreakerDiagram;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.ring.Ring;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;

/**
 * A step with its figures filled in and its illustration computed, ready for the player or a handout.
 *
 * @param choices those that it asks
 * @param answers those of the question that it answers
 * @param sources a line for each kind of mark in its text
 * @param figure what stands in place of the stage, if anything does
 */
public record RenderedStep(
        Step step,
        Prose text,
        Prose notes,
        List<Explanation> choices,
        List<Explanation> answers,
        String goal,
        String hint,
        List<String> sources,
        Optional<Figure> figure) {

    public record Explanation(String letter, String text, boolean right, String why) {}

    public static RenderedStep of(Lesson lesson, int index, LessonRuns lessonRuns, Runner runner) {
        Step step = lesson.steps().get(index);
        boolean real = lesson.replay() != null;
        Function<Template, Prose> fill = template -> template.prose(lessonRuns, real);
        Function<Step, List<Explanation>> options = asking -> {
            List<Explanation> all = new ArrayList<>();
            for (Step.Option option : asking.choices()) {
                String text = fill.apply(option.text()).plain();
                String why = fill.apply(option.why()).plain();
                all.add(new Explanation(Comparison.letter(all.size()), text, option.right(), why));
            }
            return all;
        };
        Step.Goal goal = step.goal();
        return new RenderedStep(
                step,
                fill.apply(step.text()),
                fill.apply(step.notes()),
                options.apply(step),
                lesson.questionBefore(index).map(options).orElse(List.of()),
                goal == null ? "" : fill.apply(goal.text()).plain(),
                goal == null ? "" : fill.apply(goal.hint()).plain(),
                sources(step, real),
                PrecomputedResults.figure(lesson, index).or(() -> figure(lesson, step, lessonRuns, runner)));
    }

    /** About how many runs {@link #of} needs. A search for an edge may need fewer or more. */
    public static int runsNeeded(Lesson lesson, int index) {
        Step step = lesson.steps().get(index);
        List<Template> texts = new ArrayList<>(step.templates().toList());
        for (Step.Option option :
                lesson.questionBefore(index).map(Step::choices).orElse(List.of())) {
            texts.addAll(List.of(option.text(), option.why()));
        }
        Set<String> named =
                new HashSet<>(step.view() instanceof Step.SideBySide compared ? compared.runs() : List.of());
        texts.forEach(text ->
                text.blanks().forEach(blank -> named.addAll(blank.expression().runs())));
        if (step.view() instanceof Step.Swept swept) {
            return named.size() + TippingPointSearch.runsWith(swept.of(lesson.scenario(step)));
        }
        return named.size() + (step.view() instanceof Step.Followed ? OperationPicker.RUNS : 0);
    }

    /** The heading above its figure. */
    public String heading(Figure shown) {
        if (shown instanceof Comparison) {
            return step.plot().title();
        }
        return shown instanceof RetryDelayFigure || shown instanceof Waterfall ? shown.title() : shown.caption();
    }

    /** Its figure, or else the chart as it stands when the step has played. */
    public Figure illustration(Lesson lesson, Runner runner) {
        return figure.orElseGet(() -> {
            Frame frame = runner.frameAt(lesson.scenario(step), step.to());
            Owner subject = step.plot().subject(frame.summary(), step.pointedAt());
            return lesson.decorate(step.plot().chart(frame.scenario(), frame.history(), subject), step);
        });
    }

    /** The loop as it stands when a step has played, if the step asks for it and one has been active. */
    public static Optional<Ring> loop(Lesson lesson, Step step, Runner runner) {
        return step.loop()
                ? Ring.of(LoopHistory.explain(runner.frameAt(lesson.scenario(step), step.to()), runner))
                : Optional.empty();
    }

    /** The diagram that a step asks for, as it stands when the step has played. */
    public static Optional<Figure> diagram(Lesson lesson, Step step, Runner runner) {
        if (step.diagram() == null) {
            return Optional.empty();
        }
        Frame frame = Explainer.explain(runner.frameAt(lesson.scenario(step), step.to()), runner);
        return diagram(step, frame, system -> Optional.of(Stability.of(system, runner)));
    }

    /** The diagram that a step asks for, in the state that a frame shows. {@code tested} is as for {@link StabilityDiagram#of}. */
    public static Optional<Figure> diagram(Step step, Frame frame, Function<Scenario, Optional<Stability>> tested) {
        return Optional.ofNullable(step.diagram()).map(kind -> switch (kind) {
            case BREAKER -> BreakerDiagram.of(frame, step.pointedAt());
            case STATES -> StabilityDiagram.of(frame, tested);
        });
    }

    static Optional<Figure> figure(Lesson lesson, Step step, LessonRuns lessonRuns, Runner runner) {
        Step.View view = step.view();
        if (view instanceof Step.SideBySide compared) {
            List<FinishedRun> runs =
                    compared.runs().stream().map(lessonRuns::run).toList();
            List<String> names = runs.stream().map(run -> run.scenario().name()).toList();
            // Runs of one scenario that have no labels would all have its name.
            List<String> labels = names.stream().distinct().count() == names.size() ? names : compared.runs();
            Comparison whole = new Comparison(labels, runs, step.plot(), step.pointedAt());
            return Optional.of(step.figures().isEmpty() ? whole : whole.showing(figures(step, compared, lessonRuns)));
        }
        if (view instanceof Step.Waits waits) {
            return Optional.of(new RetryDelayFigure(
                    waits.runs().stream().map(lessonRuns::scenario).toList()));
        }
        if (view instanceof Step.Followed followed) {
            return followed.pick().trace(lesson.scenario(step), runner).map(Waterfall::of);
        }
        if (view instanceof Step.Swept swept) {
            Sweep sweep = swept.of(lesson.scenario(step));
            Batch<Sweep.Outcome> runs = runner.batch(sweep, sweep::start);
            TippingPoint edge = TippingPointSearch.after(sweep, runs.results(), runner);
            return Optional.of(new TippingMap(sweep, runs, edge.sentences()));
        }
        return Optional.empty();
    }

    /** The headings, and then a row for each run. The verdict is left out, because a comparison always shows it. */
    private static List<List<String>> figures(Step step, Step.SideBySide compared, LessonRuns lessonRuns) {
        Scenario first = lessonRuns.scenario(compared.runs().get(0));
        List<List<String>> rows = Stream.<List<String>>generate(ArrayList::new)
                .limit(compared.runs().size() + 1L)
                .toList();
        for (Step.Figure figure : step.figures()) {
            Term term = figure.cells().get(0).blanks().get(0).expression().whole();
            if (!term.word().endsWith(".verdict")) {
                rows.get(0).add(figure.label().isBlank() ? FigureName.of(term, first) : figure.label());
                for (int run = 0; run < figure.cells().size(); run++) {
                    rows.get(run + 1)
                            .add(figure.cells()
                                    .get(run)
                                    .prose(lessonRuns, false)
                                    .plain());
                }
            }
        }
        return rows;
    }

    private static List<String> sources(Step step, boolean real) {
        Stream<String> cited = step.text().blanks().stream()
                .flatMap(blank -> blank.expression().facts().stream())
                .map(fact -> fact.reported()
                        ? "§ Reported by others; not checked against the publisher."
                        : "† Published: " + fact.source());
        return Stream.concat(
                        cited.distinct().sorted(Comparator.reverseOrder()),
                        real
                                ? Stream.of(
                                        "Numbers in the animation and the simulated curve, and any marked ‡, are ours: assumed, and fitted to the report.")
                                : Stream.empty())
                .toList();
    }
}
