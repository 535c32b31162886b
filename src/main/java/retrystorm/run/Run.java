package retrystorm.run;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import retrystorm.engine.Time;
import retrystorm.metrics.Counters;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.DistributionSummary;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.metrics.Recorder;
import retrystorm.model.Observer;
import retrystorm.model.Simulation;
import retrystorm.model.Snapshot;
import retrystorm.param.Scope;
import retrystorm.scenario.Event;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Conditions;
import retrystorm.verdict.Diagnosis;
import retrystorm.verdict.FreshStartWatch;
import retrystorm.verdict.GroupStatus;
import retrystorm.verdict.Judge;
import retrystorm.verdict.Judgement;
import retrystorm.verdict.Monitor;
import retrystorm.verdict.RecoveryWatch;
import retrystorm.verdict.Trials;

/** A scenario being simulated, measured and judged. Its results do not depend on how it is divided into steps. */
public final class Run {
    private final Recorder recorder;
    private final Simulation simulation;
    private final Monitor monitor;
    private final List<Owner> services;
    private Scenario scenario;
    private long secondEnds = Time.SECOND;
    private double neverStartedBeforeReset;
    private Summary.Peak peak = Summary.Peak.NONE;
    private Consumer<Reading> eachSecond = second -> {};

    /** The scenario must be within the {@link Rules}, as any that was read from a file is. */
    public Run(Scenario scenario) {
        this.scenario = scenario;
        recorder = new Recorder(scenario.owners());
        simulation = new Simulation(scenario, recorder);
        monitor = new Monitor(scenario);
        services = scenario.owners(Scope.SERVICES);
    }

    /** Runs a scenario to its end. */
    public static Summary of(Scenario scenario) {
        return new Run(scenario)
                .advanceTo(scenario.duration())
                .end(Traffic.NONE)
                .finish()
                .summary();
    }

    public Scenario scenario() {
        return scenario;
    }

    public long now() {
        return simulation.now();
    }

    /** Whether it was stopped early, because it reached the simulator's limit on work in flight or on memory. */
    public boolean hitSizeLimit() {
        return simulation.hitSizeLimit();
    }

    /** Switches to another scenario if the two agree up to now, and says whether they do. */
    boolean adopt(Scenario changed) {
        long fixedBefore = simulation.isMidInstant() ? now() + 1 : now();
        if (changed.duration() < now() || !scenario.agreesBefore(changed, fixedBefore)) {
            return false;
        }
        scenario = changed;
        simulation.reschedule(changed.events());
        return true;
    }

    public void watch(Observer observer) {
        simulation.watch(observer);
    }

    public void onEachSecond(Consumer<Reading> listener) {
        eachSecond = listener;
    }

    public Run advanceTo(long time) {
        boolean arrived = false;
        while (!arrived) {
            arrived = advance(time, Integer.MAX_VALUE);
        }
        return this;
    }

    /** Does at most {@code steps} of the work up to a moment, and says whether there is none left. */
    public boolean advance(long time, int steps) {
        long end = Math.min(time, scenario.duration());
        int left = steps;
        while (left > 0 && now() < end && !hitSizeLimit()) {
            left = advanceWithinSecond(end, left);
        }
        return now() >= end || hitSizeLimit();
    }

    /** Ends the run at the current moment, so that it can be judged. The run must not be used again. */
    public Ending end(Traffic traffic) {
        eachSecond = second -> {};
        return new Ending(this, frame(traffic));
    }

    /** Frees what a user's own policy holds for this run, such as a process. The run must not be advanced again. */
    public void close() {
        simulation.close();
    }

    /** Drops the remaining events, and from now on watches whether the system heals. */
    public RecoveryWatch leaveAlone() {
        simulation.reschedule(simulation.eventsSoFar());
        simulation.watch(Observer.NONE);
        return watchRecovery();
    }

    RecoveryWatch watchRecovery() {
        RecoveryWatch watch = new RecoveryWatch(monitor);
        eachSecond = eachSecond.andThen(watch::observe);
        return watch;
    }

    /** As {@link #advanceUntil}, until a watch knows whether a group heals. */
    boolean advanceUntilKnown(RecoveryWatch watch, Owner group, int steps) {
        boolean known = advanceUntil(() -> watch.of(group).isPresent(), steps);
        if (hitSizeLimit()) {
            watch.giveUp();
        }
        return known;
    }

    FreshStartWatch watchFreshStart() {
        FreshStartWatch freshStart = new FreshStartWatch(monitor);
        eachSecond = freshStart::observe;
        return freshStart;
    }

    /** As {@link #advance}, but to the first whole second at which a condition holds, even past the scenario's end. */
    public boolean advanceUntil(BooleanSupplier done, int steps) {
        int left = steps;
        while (left > 0 && !done.getAsBoolean() && !hitSizeLimit()) {
            left = advanceWithinSecond(Time.NEVER, left);
        }
        return done.getAsBoolean() || hitSizeLimit();
    }

    /** Makes the summary count from now on, as after a warm-up. The verdict still judges the whole run. */
    public void resetStatistics() {
        simulation.measure();
        recorder.resetStatistics();
        peak = Summary.Peak.NONE;
        neverStartedBeforeReset = diagnosis().sum(GroupStatus::neverStarted);
    }

    /** What has happened since the last whole second, if any time has passed. */
    public Optional<Reading> partialSecond() {
        simulation.measure();
        return now() % Time.SECOND == 0 ? Optional.empty() : Optional.of(recorder.secondSoFar());
    }

    public History history() {
        return recorder.history();
    }

    public Diagnosis diagnosis() {
        return monitor.diagnose(simulation.settings(), simulation.eventsSoFar());
    }

    public Reading totals() {
        simulation.measure();
        return recorder.totals();
    }

    /**
     * The results so far. Their verdict rests on what has been seen; {@link #end} simulates further where that is not
     * enough.
     */
    public Summary summary() {
        return frame(Traffic.NONE).summary();
    }

    public Frame frame(Traffic traffic) {
        Reading totals = totals();
        Map<Owner, Map<Distribution, DistributionSummary>> distributions = new LinkedHashMap<>();
        for (Owner owner : scenario.owners()) {
            Map<Distribution, DistributionSummary> own = new EnumMap<>(Distribution.class);
            Distribution.of(owner.scope())
                    .forEach(distribution -> recorder.summarise(List.of(owner), distribution)
                            .ifPresent(figures -> own.put(distribution, figures)));
            distributions.put(owner, own);
        }
        Optional<DistributionSummary> latency =
                recorder.summarise(scenario.owners(Scope.CLIENTS), Distribution.LATENCY);
        Diagnosis diagnosis = diagnosis();
        Snapshot snapshot = simulation.snapshot();
        Judgement judgement = hitSizeLimit()
                ? Judge.judgeAtSizeLimit(diagnosis, snapshot)
                : Judge.judge(diagnosis, snapshot, Trials.NONE);
        double neverStarted = Math.max(0, diagnosis.sum(GroupStatus::neverStarted) - neverStartedBeforeReset);
        Summary summary = new Summary(
                scenario,
                now(),
                hitSizeLimit(),
                diagnosis,
                judgement,
                totals,
                neverStarted,
                distributions,
                latency,
                peak,
                Optional.empty());
        Map<Owner, ServiceFacts> facts = new LinkedHashMap<>();
        List<Reading> recent = history().recent();
        for (Owner service : services) {
            facts.put(service, ServiceFacts.of(service, diagnosis.conditions(), snapshot, totals, recent));
        }
        long changed = 0;
        for (Event event : simulation.eventsSoFar()) {
            changed = Math.max(changed, event.end() <= now() ? event.end() : event.at());
        }
        int steadySeconds = (int) (now() / Time.SECOND - changed / Time.SECOND);
        return new Frame(summary, history(), snapshot, facts, steadySeconds, traffic, false);
    }

    private int advanceWithinSecond(long end, int steps) {
        int left = simulation.advance(Math.min(end, secondEnds), steps);
        if (now() == secondEnds) {
            closeSecond();
            left -= scenario.settings().size();
        }
        return left;
    }

    private void closeSecond() {
        simulation.measure();
        recordCapacities();
        Reading second = recorder.closeSecond();
        simulation.startSecond();
        secondEnds += Time.SECOND;
        monitor.observe(second, simulation.settings(), simulation.eventsSoFar());

        for (Owner service : services) {
            double load = second.get(service, Metric.ARRIVED);
            double maxUtilization = load / second.get(service, Metric.CAPACITY_WITH_WAITS);
            peak = peak.orHigher(new Summary.Peak(load, second.get(service, Metric.CAPACITY), maxUtilization));
        }
        eachSecond.accept(second);
    }

    private void recordCapacities() {
        Conditions conditions = monitor.conditions(simulation.settings(), simulation.eventsSoFar());
        List<Reading> seconds = new ArrayList<>();
        if (services.stream().anyMatch(conditions.demand()::blocksOnCalls)) {
            seconds.addAll(recorder.recent());
            seconds.add(recorder.countsThisSecond());
        }
        for (Owner service : services) {
            Counters counters = recorder.counters(service);
            counters.set(
                    Metric.CAPACITY_WITH_WAITS, conditions.demand().capacity(service, counters.get(Metric.REPLICAS)));
            double capacityWithoutCalls = counters.get(Metric.CAPACITY_NOW);
            double capacity = CapacityMeter.now(
                    conditions, service, capacityWithoutCalls, counters.get(Metric.IN_ROTATION), seconds);
            counters.set(Metric.CAPACITY_NOW_WITH_WAITS, capacity);
        }
    }
}
