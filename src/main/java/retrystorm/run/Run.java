package retrystorm.run;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import retrystorm.engine.Time;
import retrystorm.metrics.Distribution;
import retrystorm.metrics.History;
import retrystorm.metrics.Metric;
import retrystorm.metrics.Reading;
import retrystorm.metrics.Recorder;
import retrystorm.metrics.Spread;
import retrystorm.model.Observer;
import retrystorm.model.Simulation;
import retrystorm.param.Scope;
import retrystorm.scenario.Owner;
import retrystorm.scenario.Scenario;
import retrystorm.verdict.Assessment;
import retrystorm.verdict.Judge;
import retrystorm.verdict.Outlook;

/** A scenario being simulated, measured and judged. How it is cut into steps changes none of its numbers. */
public final class Run {
    private final Recorder recorder;
    private final Simulation simulation;
    private final Judge judge;
    private final List<Owner> services;
    private Scenario scenario;
    private long secondEnds = Time.SECOND;
    private Summary.Peak peak = Summary.Peak.NONE;
    private Consumer<Reading> eachSecond = second -> {};

    /** The scenario must be within the {@link Rules}, as any that was read from a file is. */
    public Run(Scenario scenario) {
        this.scenario = scenario;
        recorder = new Recorder(scenario.owners());
        simulation = new Simulation(scenario, recorder);
        judge = new Judge(scenario);
        services = scenario.owners(Scope.SERVICES);
    }

    /** Runs a scenario to its end. */
    public static Summary of(Scenario scenario) {
        return new Run(scenario).advanceTo(scenario.duration()).summary();
    }

    public Scenario scenario() {
        return scenario;
    }

    public long now() {
        return simulation.now();
    }

    public boolean outgrown() {
        return simulation.outgrown();
    }

    /** Goes on with another scenario if the two have the same past, and says whether they have. */
    public boolean adopt(Scenario changed) {
        long fixedBefore = simulation.midInstant() ? now() + 1 : now();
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
        while (left > 0 && now() < end && !outgrown()) {
            left = simulation.advance(Math.min(end, secondEnds), left);
            if (now() == secondEnds) {
                closeSecond();
                left -= scenario.settings().size();
            }
        }
        return now() >= end || outgrown();
    }

    /** Makes the summary count from now on. The verdict still judges the whole run. */
    public void startSpan() {
        simulation.measure();
        recorder.startSpan();
        peak = Summary.Peak.NONE;
    }

    /** What has happened since the last whole second, if any time has passed. */
    public Optional<Reading> partSecond() {
        simulation.measure();
        return now() % Time.SECOND == 0 ? Optional.empty() : Optional.of(recorder.secondSoFar());
    }

    public History history() {
        return recorder.history();
    }

    public Assessment assessment() {
        simulation.measure();
        return judge.assess(recorder.totals(), outgrown());
    }

    public Outlook outlook() {
        return judge.outlook();
    }

    public Summary summary() {
        simulation.measure();
        Reading totals = recorder.totals();
        Map<Owner, Map<Distribution, Spread>> spreads = new LinkedHashMap<>();
        for (Owner owner : scenario.owners()) {
            Map<Distribution, Spread> own = new EnumMap<>(Distribution.class);
            Distribution.of(owner.scope())
                    .forEach(distribution -> recorder.spread(List.of(owner), distribution)
                            .ifPresent(spread -> own.put(distribution, spread)));
            spreads.put(owner, own);
        }
        Optional<Spread> latency = recorder.spread(scenario.owners(Scope.CLIENTS), Distribution.LATENCY);
        return new Summary(
                scenario, now(), outgrown(), judge.assess(totals, outgrown()), totals, spreads, latency, peak);
    }

    public Frame frame(Traffic traffic) {
        return new Frame(summary(), history(), simulation.settings(), judge.outlook(), simulation.snapshot(), traffic);
    }

    private void closeSecond() {
        simulation.measure();
        Reading second = recorder.closeSecond();
        simulation.startSecond();
        secondEnds += Time.SECOND;
        judge.observe(second, simulation.settings(), simulation.eventsSoFar());
        for (Owner service : services) {
            peak = peak.orHigher(
                    new Summary.Peak(second.get(service, Metric.ARRIVED), second.get(service, Metric.CAPACITY)));
        }
        eachSecond.accept(second);
    }
}
