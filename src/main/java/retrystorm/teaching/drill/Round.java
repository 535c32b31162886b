package retrystorm.teaching.drill;

import java.util.ArrayList;
import java.util.List;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.ResumableStep;
import retrystorm.experiment.jobs.Runner;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.run.Run;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.Timeline;

/**
 * One incident of a drill.
 *
 * @param withoutOrders the scenario without any orders
 */
public record Round(Drill drill, int number, HiddenCause cause, Scenario withoutOrders) {
    /** Returns the scenario with the orders of a plan. An order that would take effect after the end is left out. */
    public Scenario under(OrderPlan plan) {
        Scenario scenario = withoutOrders;
        for (OrderPlan.Timed timed : timed(plan)) {
            Order order = timed.order();
            Event event = order.event(scenario, timed.done());
            if (cause.endedBy().contains(order)) {
                scenario = scenario.withEvent(order.action(timed.done(), 0, cause.restoringAssignments(withoutOrders)));
            }
            scenario = event.isEmpty() ? scenario : scenario.withEvent(event);
        }
        return scenario;
    }

    /** Returns the orders of a plan that take effect before the end. */
    public List<OrderPlan.Timed> timed(OrderPlan plan) {
        return plan.timed(drill.start()).stream()
                .filter(timed -> timed.done() < withoutOrders.duration())
                .toList();
    }

    /** Labels each order with its number, and with the result if it multiplies a value: "2. Double the servers → 20". */
    public List<String> labels(OrderPlan plan) {
        List<String> labels = new ArrayList<>();
        Scenario scenario = under(plan);
        for (OrderPlan.Timed timed : timed(plan)) {
            Timeline timeline = Timeline.through(scenario, timed.done());
            labels.add((labels.size() + 1) + ". " + timed.order().label()
                    + timed.order().factors().stream()
                            .flatMap(factor -> scenario.ownersAt(factor.address()).stream()
                                    .map(owner -> timeline.settings(owner, timed.done())
                                            .show(factor.address().parameter())))
                            .map(value -> " → " + value)
                            .findFirst()
                            .orElse(""));
        }
        return labels;
    }

    History play(OrderPlan plan, Runner runner) {
        return runner.complete(List.of("play", drill.title(), number, plan), () -> {
            Run run = new Run(under(plan));
            long end = withoutOrders.duration();
            return ResumableStep.Work.on(run, end, steps -> run.advance(end, steps), run::history);
        });
    }

    /** Totals a metric from the moment when the trainee takes over. */
    public double since(History history, Metric metric) {
        return history.rows().stream()
                .skip(drill.start() / Time.SECOND)
                .mapToDouble(row -> row.sum(metric))
                .sum();
    }

    public double served(History history) {
        return since(history, Metric.SUCCEEDED);
    }
}
