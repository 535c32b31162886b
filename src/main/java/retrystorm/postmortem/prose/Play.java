package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import retrystorm.engine.Time;
import retrystorm.param.Scope;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.inference.Findings;
import retrystorm.postmortem.inference.Reenactment;
import retrystorm.postmortem.inference.SimulatedSystem;
import retrystorm.postmortem.inference.Trial;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Fix;

/** A simulated outage to watch, with sentences that are read from its run. */
public record Play(Scenario scenario, List<Caption> captions) {
    /** A figure must differ from its calm level by this factor to be given as a reason. */
    private static final double NOTABLE = 1.3;

    /** What the run shows from this second until the next caption. */
    public record Caption(int second, String text) {}

    static Play of(Reenactment run, Findings findings) {
        Event fault = run.scenario().events().get(0);
        int ends = (int) Time.seconds(fault.end());
        List<Caption> captions = new ArrayList<>();
        captions.add(new Caption(
                0, "This small system follows the answers where it can. Its figures and its clock are made up."));
        captions.add(new Caption(
                (int) Time.seconds(fault.at()),
                fault.label() + ", for " + Words.span(Time.seconds(fault.duration())) + "."));
        boolean isLoop = findings.cause().filter(OutageCause::isLoop).isPresent();
        int next = ends + (isLoop ? Reenactment.FIRST_STEP : Reenactment.WATCHED);
        String unlike = findings.incident().says(Answers.Ending.NOTHING) ? ", though the real one did." : ".";
        captions.add(new Caption(
                ends,
                "The fault is over. " + (next - ends) + " s later, " + state(run, next)
                        + (isLoop
                                ? " Left alone, it does not recover" + unlike
                                : " Left alone, it recovers once the backlog has drained.")));
        for (Reenactment.Step step : run.steps()) {
            String done = Words.join(". ", step.events(), Event::label) + ". ";
            captions.add(new Caption(step.from(), done + outcome(run, step)));
        }
        return new Play(run.scenario(), captions);
    }

    /** The system in which a fix does what it does in most. */
    static SimulatedSystem typical(Findings findings, Fix fix) {
        List<SimulatedSystem> sorted = findings.systems().stream()
                .filter(system -> system.fixed().containsKey(fix))
                .sorted(Comparator.comparingDouble(system -> system.with(fix).after()))
                .toList();
        return sorted.get((sorted.size() - 1) / 2);
    }

    private static String outcome(Reenactment run, Reenactment.Step step) {
        if (run.isUpAt(step.from())) {
            return "Unlike the real outage, this one was already over.";
        }
        Answers.Result result = run.result(step);
        String here = switch (result) {
            case RELIEF -> "The outage ends: ";
            case RELAPSE -> "It helps, but the outage comes back: ";
            case NOTHING -> "The outage goes on: ";
        };
        boolean jobsSurvive = step.told().what() == Answers.Measure.RESTART
                && !run.scenario().owners(Scope.QUEUES).isEmpty();
        return (jobsSurvive ? "The waiting jobs survive it. " : "")
                + here
                + state(run, step.until())
                + (result == step.told().result()
                        ? ""
                        : " That differs from the real outage, where "
                                + Spelling.fold(step.told().result().words()) + ".");
    }

    /** The share served just before a second and, where the run shows one, the reason why it is low. */
    private static String state(Reenactment run, int second) {
        Trial trial = run.trial();
        int from = second - Reenactment.WATCHED;
        String served = Words.percent(trial.mean(Trial.Second::served, from, second)) + " of the work is done in time.";
        double load = trial.mean(Trial.Second::load, from, second) / trial.mean(Trial.Second::load, 2, 10);
        double capacity = trial.mean(Trial.Second::capacity, from, second) / trial.mean(Trial.Second::capacity, 2, 10);
        String busier = " The system is getting " + Words.times(load)
                + " as many requests as before the fault, though customers ask for no more.";
        String slower = " The service can finish only " + Words.percent(capacity) + " as much as before.";
        return run.isUpAt(second)
                ? served
                : served + (load > NOTABLE ? busier : "") + (capacity < 1 / NOTABLE ? slower : "");
    }
}
