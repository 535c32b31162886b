package retrystorm.postmortem.inference;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Subject;
import retrystorm.scenario.edit.Fix;

/** The check of a subject's cause, with whatever has been simulated so far. */
public record Findings(Subject subject, CauseAssessment assessment, Simulations simulations, boolean isComplete) {
    /** A small simulated system can recover in seconds, which no real one is credited with. */
    private static final double MIN_RECOVERY = 60;

    public Incident incident() {
        return subject.incident();
    }

    public List<SimulatedSystem> systems() {
        return simulations.systems();
    }

    /** Why the outage lasted; empty if that is unknown, or if there was no outage. */
    public Optional<OutageCause> cause() {
        return subject.isIncident() ? assessment.cause() : simulations.cause();
    }

    /** In real seconds: infinite if it has no end, and NaN if it is not known. */
    public double outage() {
        return subject.isIncident() || !subject.hasClock()
                ? incident().outage().orElse(Double.NaN)
                : simulations.measured();
    }

    /** Whether enough is known to say how long the outage would have lasted with a fix. */
    boolean canQuoteLengths() {
        return subject.isIncident()
                ? cause().isPresent() && incident().afterTheFix().isPresent()
                : subject.hasClock();
    }

    public Effect effect(Fix fix) {
        List<SimulatedSystem> changed = systems().stream()
                .filter(system -> system.fixed().containsKey(fix))
                .toList();
        List<SimulatedSystem> counted =
                subject.isIncident() && changed.size() < Effect.MIN_SYSTEMS ? List.of() : changed;
        List<SimulatedSystem> cut = counted.stream()
                .filter(system -> system.isCutIn(system.with(fix)))
                .toList();
        int prevents = (int)
                cut.stream().filter(system -> system.with(fix).outage() == 0).count();
        List<Double> lengths = lengths(subject.isIncident() ? counted : systems(), system -> system.with(fix));
        return new Effect(fix, counted.size(), cut.size(), prevents, lengths);
    }

    /** Every fix that was simulated, the best first. More servers come after other fixes that work, as they leave the loop in place. */
    public List<Effect> ranking() {
        List<Fix> own = cause().map(OutageCause::ownFixes).orElse(List.of());
        return Stream.of(Fix.values())
                .map(this::effect)
                .filter(effect -> effect.tried() > 0)
                .sorted(Comparator.comparing((Effect effect) -> !effect.isReliable())
                        .thenComparing(effect -> effect.fix() == Fix.MORE_SERVERS)
                        .thenComparingInt(effect -> -effect.cuts())
                        .thenComparing(effect -> !own.contains(effect.fix()))
                        .thenComparingDouble(effect -> effect.mean(length -> length)))
                .toList();
    }

    /** The fix that most often cuts the loop, if any does so reliably. */
    public Optional<Effect> best() {
        return ranking().stream().findFirst().filter(Effect::isReliable);
    }

    /** The median over the runs, or NaN if it is not known. */
    public double secondsWithoutRetries() {
        if (incident().says(Answers.Retries.NONE)) {
            return outage();
        }
        List<Double> lengths = lengths(systems(), SimulatedSystem::withoutRetries).stream()
                .sorted()
                .toList();
        return lengths.isEmpty() ? Double.NaN : lengths.get(lengths.size() / 2);
    }

    private List<Double> lengths(List<SimulatedSystem> systems, Function<SimulatedSystem, Trial> trial) {
        return canQuoteLengths()
                ? systems.stream()
                        .map(system -> length(system, trial.apply(system)))
                        .toList()
                : List.of();
    }

    /** Where a fix fails, the outage lasts as long as it did. An incident's fault is never shortened. */
    private double length(SimulatedSystem system, Trial trial) {
        double outage = outage();
        if (!subject.isIncident()) {
            return trial.isEndless() && system.baseline().isEndless() ? outage : trial.outage();
        }
        double fault = incident().fault().orElseThrow();
        double skipped = Math.max(0, fault - system.fault());
        double unfixed = system.baseline().isEndless()
                ? outage - fault
                : system.baseline().afterLongerFault(skipped);
        double left =
                Math.max(Math.min(0.5, MIN_RECOVERY / (outage - fault)), trial.afterLongerFault(skipped) / unfixed);
        return system.isCutIn(trial) ? fault + (outage - fault) * Math.min(1, left) : outage;
    }
}
