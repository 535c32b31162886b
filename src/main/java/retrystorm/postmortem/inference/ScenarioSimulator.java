package retrystorm.postmortem.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import retrystorm.engine.Time;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.jobs.Batch;
import retrystorm.experiment.jobs.Runner;
import retrystorm.param.Scope;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.ActiveLoop;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Demand;
import retrystorm.verdict.Faults;

/** Runs a scenario without its operators' actions, finds what keeps its outage going, and tries every fix on it. */
record ScenarioSimulator(Scenario given, Runner runner) {
    static final double WORK_PER_TRIAL = 60_000;
    private static final int SEEDS = 8;

    /** Retries are the cause if under this share of the outage is left without them. */
    private static final double LEFT_WITHOUT_RETRIES = 0.6;

    Simulations simulate() {
        Scenario alone = Faults.leftAlone(given);
        Scenario small = runner.batch(
                        "scale", background -> Batch.single(background, inner -> ScaleChooser.of(alone, inner)))
                .results()
                .get(0);
        List<SimulatedSystem> systems = new ArrayList<>();
        double work = 0;
        for (int i = 0; i < SEEDS && work * (i + 1) <= Simulations.MAX_WORK * i; i++) {
            Scenario seeded = small.withSeed(small.seed() + i);
            Trial baseline = Trial.of(seeded, WORK_PER_TRIAL, runner);
            if (baseline.outage() > 0) {
                systems.add(SimulatedSystem.withEachFix(seeded, baseline, WORK_PER_TRIAL, runner));
                work += systems.get(systems.size() - 1).work();
            }
        }
        boolean isAsGiven = alone.equals(given)
                && !systems.isEmpty()
                && systems.get(0).scenario().seed() == given.seed();
        double measured = (isAsGiven ? systems.get(0).baseline() : Trial.of(given, WORK_PER_TRIAL, runner)).outage();
        return new Simulations(systems, systems.stream().findFirst().flatMap(this::cause), measured, Optional.empty());
    }

    private Optional<OutageCause> cause(SimulatedSystem system) {
        Scenario scenario = system.scenario();
        Trial baseline = system.baseline();
        // The experiments start a little way into the outage that follows the last event.
        double into = Math.max(1, Math.min(TrialRecorder.CALM_FOR, Math.floor(baseline.after() / 4)));
        long at = Time.ofSeconds(TrialRecorder.eventsEnd(scenario) + into);
        List<ActiveLoop> loops = Explainer.explain(
                        runner.frameAt(scenario.withDuration(Math.max(at, scenario.duration())), at), runner)
                .summary()
                .loops();
        if (!loops.isEmpty()) {
            return Optional.of(OutageCause.of(loops.get(0).loop()));
        }
        if (system.withoutRetries().outage() < LEFT_WITHOUT_RETRIES * baseline.outage()) {
            return Optional.of(OutageCause.RETRIES);
        }
        if (Demand.of(scenario).bottleneck().isOverloaded()) {
            return Optional.of(OutageCause.OVERLOAD);
        }
        if (baseline.isEndless()
                ? Faults.anyIsPermanent(scenario)
                        || !Conditions.of(scenario).faults().isEmpty()
                : baseline.after() <= system.fault() / 2) {
            boolean isTraffic = !scenario.events().isEmpty()
                    && scenario.events().stream()
                            .flatMap(event -> event.sets().stream())
                            .allMatch(set -> set.parameter().scope() == Scope.CLIENTS);
            return Optional.of(isTraffic ? OutageCause.OVERLOAD : OutageCause.FAULT);
        }
        return baseline.isEndless() ? Optional.empty() : Optional.of(OutageCause.BACKLOG);
    }
}
