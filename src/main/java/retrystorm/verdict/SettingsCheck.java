package retrystorm.verdict;

import java.util.List;
import java.util.Optional;
import retrystorm.param.Scope;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.ClientParameters;
import retrystorm.scenario.MainSwitch;
import retrystorm.scenario.Owner;
import retrystorm.scenario.PolicyPlaces;
import retrystorm.scenario.QueueParameters;
import retrystorm.scenario.Scenario;

/**
 * Asks whether the settings in force are enough to explain a group's losses, by starting the same system afresh. They
 * are if it then loses at least half as much, unless only its retries or redeliveries make it do so.
 */
final class SettingsCheck {
    /** With more faults than this, they are all blamed without being tested one by one. */
    private static final int MAX_FAULTS_TESTED_ALONE = 6;
    /** The operations a second with which a fault is tested once a group's own traffic has stopped. */
    private static final double PROBE_RATE = 1;

    private final Conditions conditions;
    private final Owner group;
    private final Trials trials;
    private final Scenario unchanged;
    private final Scenario withoutRetries;

    SettingsCheck(Conditions conditions, Owner group, Trials trials) {
        this.conditions = conditions;
        this.group = group;
        this.trials = trials;
        unchanged = conditions.freshStart(group);
        withoutRetries = unchanged
                .with(MainSwitch.CAP.on(null, 1))
                .withAll(unchanged.owners(Scope.CALLS).stream()
                        .filter(unchanged.policies()::containsKey)
                        .<Assignment<?>>map(PolicyPlaces::withoutRetries)
                        .toList())
                .with(Address.everywhere(QueueParameters.DELIVERIES).to(1.0));
    }

    /** Checks for overload by open-loop traffic, which follows from the settings and needs no simulation. */
    Optional<Cause> overload(double lost) {
        double share = conditions.shareOverloadedWithoutFaults(group);
        return share > 0 && share >= lost / 2 ? Optional.of(overload()) : Optional.empty();
    }

    /**
     * Empty if the settings do not explain the loss, and {@link Cause#NONE} if they do but no fault or overload does.
     *
     * @param minLoss the share that a fresh start must lose in any case
     */
    Optional<Cause> settings(double lost, double minLoss) {
        double threshold = Math.max(lost / 2, minLoss);
        if (lost(unchanged) <= threshold) {
            return Optional.empty();
        }
        boolean amplified = lost(withoutRetries) <= threshold;
        // Every group counts here, because a fault that affects another group can still send its retries to shared
        // services.
        if (amplified
                && trials.lossFromFreshStart(withoutRetries).values().stream()
                        .allMatch(share -> share <= GroupStatus.SLIGHT_LOSS)) {
            return Optional.empty();
        }
        Scenario milder = amplified || lost(unchanged) <= lost(withoutRetries) ? unchanged : withoutRetries;
        return faults(milder)
                .or(() -> conditions.demand().shareOverloaded(group) > 0 ? Optional.of(overload()) : Optional.empty())
                .or(() -> amplified ? Optional.empty() : Optional.of(Cause.NONE));
    }

    /** Finds the faults that would fail more than this share of operations if an idle group had traffic. */
    Optional<Cause> faultsAwaitingTraffic(double minLoss) {
        Scenario probe = unchanged.withAll(unchanged.owners(Scope.CLIENTS).stream()
                .filter(clients -> conditions.demand().loads(clients, group))
                .<Assignment<?>>map(clients -> new Address<>(clients, ClientParameters.RATE).to(PROBE_RATE))
                .toList());
        return lost(probe) > minLoss ? faults(probe) : Optional.empty();
    }

    private Cause overload() {
        return new Cause.Overload(conditions.demand().bottleneckFor(group));
    }

    /** Blames the faults in force if removing them all prevents over half of the loss. */
    private Optional<Cause> faults(Scenario scenario) {
        List<Fault> faults = conditions.faults();
        double lossAvoided = faults.isEmpty() ? 0 : lost(scenario) - lost(withoutFaults(scenario, faults));
        return lossAvoided > lost(scenario) / 2
                ? Optional.of(new Cause.Faulty(responsibleFaults(scenario, faults, lossAvoided)))
                : Optional.empty();
    }

    /** The faults that each do over a quarter of the harm alone, or all of them if none does. */
    private List<Fault> responsibleFaults(Scenario scenario, List<Fault> faults, double harm) {
        if (faults.size() == 1 || faults.size() > MAX_FAULTS_TESTED_ALONE) {
            return faults;
        }
        double lossWithoutFaults = lost(scenario) - harm;
        List<Fault> alone = faults.stream()
                .filter(fault -> {
                    List<Fault> others = faults.stream()
                            .filter(other -> !other.equals(fault))
                            .toList();
                    return lost(withoutFaults(scenario, others)) - lossWithoutFaults > harm / 4;
                })
                .toList();
        return alone.isEmpty() ? faults : alone;
    }

    private double lost(Scenario scenario) {
        return trials.lossFromFreshStart(scenario).getOrDefault(group, 0.0);
    }

    private static Scenario withoutFaults(Scenario scenario, List<Fault> faults) {
        return scenario.withAll(
                faults.stream().<Assignment<?>>map(Fault::repair).toList());
    }
}
