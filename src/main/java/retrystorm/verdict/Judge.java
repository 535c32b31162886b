package retrystorm.verdict;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import retrystorm.model.Snapshot;

/**
 * Gives each client group and each queue a verdict, and the run the worst of them. It asks three questions. Is the group being served?
 * If not, do the settings in force explain that? If not, does it heal when it is left alone?
 */
public final class Judge {
    /** A fault that is still in force impairs a group if it loses more than this share. */
    private static final double MAX_LOSS_TO_A_FAULT = 0.01;

    private static final int LONG_OBSERVATION_SECONDS = 60;

    private final Diagnosis diagnosis;
    private final GroupStatus group;
    private final Trials trials;
    private final Snapshot snapshot;
    private final List<Fault> harmfulFaults;

    private Judge(Diagnosis diagnosis, GroupStatus group, Snapshot snapshot, Trials trials) {
        this.diagnosis = diagnosis;
        this.group = group;
        this.snapshot = snapshot;
        this.trials = trials;
        harmfulFaults = diagnosis.conditions().faultsAffecting(group.group()).stream()
                .filter(fault -> fault.harm() != null)
                .toList();
    }

    public static Judgement judge(Diagnosis diagnosis, Snapshot snapshot, Trials trials) {
        return diagnosis.groups().stream()
                .map(group -> new Judge(diagnosis, group, snapshot, trials).judge())
                .max(Comparator.comparingInt((Judgement one) -> one.verdict().severity())
                        .thenComparingDouble(one -> one.recovery().orElse(0))
                        .thenComparingDouble(one -> one.verdict() == Verdict.RECOVERING
                                ? one.prognosis().healsIn()
                                : 0)
                        .thenComparingDouble(Judgement::lost)
                        // Of groups that fare alike the largest is chosen, so that their order in the file does not
                        // matter.
                        .thenComparingDouble(one -> diagnosis.demand().offered(one.group())))
                .orElseThrow();
    }

    /**
     * Judges a run that was stopped at the simulator's size limit. Its backlog was not being served, so it cannot count
     * as healed.
     */
    public static Judgement judgeAtSizeLimit(Diagnosis diagnosis, Snapshot snapshot) {
        Judgement seen = judge(diagnosis, snapshot, Trials.NONE);
        if (!seen.verdict().heals()) {
            return seen;
        }
        return new Judgement(
                Verdict.OVERLOADED, seen.group(), Cause.NONE, seen.lost(), Prognosis.UNKNOWN, OptionalDouble.empty());
    }

    private Judgement judge() {
        if (!isUnhealthy() && group.surelyServed()) {
            return served(group.lost());
        }
        if (diagnosis.demand().offered(group.group()) == 0) {
            return judgeWithoutTraffic();
        }
        return explainedBySettings().orElseGet(this::judgeByContinuing);
    }

    private boolean isUnhealthy() {
        return group.unsettled() || group.lost() > allowedLoss();
    }

    private double allowedLoss() {
        return harmfulFaults.isEmpty() ? GroupStatus.MAX_LOST : MAX_LOSS_TO_A_FAULT;
    }

    private Optional<Judgement> explainedBySettings() {
        // A few seconds under the present settings are too few to report a share of losses.
        double reportedLoss = group.observedFor() < OutageDetector.WINDOW ? 0 : group.lost();
        // If losses have long been low, continuing the run is better evidence than a short fresh start.
        boolean losesLittle =
                group.observedFor() >= LONG_OBSERVATION_SECONDS && group.lost() <= allowedLoss() && !group.inOutage();
        return isUnhealthy() && !losesLittle
                ? lastingCause(group.lost(), allowedLoss())
                        .filter(cause -> !cause.equals(Cause.NONE) || !healsByAdapting())
                        .map(cause -> lasting(cause, reportedLoss, Prognosis.UNKNOWN))
                : Optional.empty();
    }

    /** A throttle or a breaker can lose much in a fresh start too, and still let everyone through in the end. */
    private boolean healsByAdapting() {
        if (!diagnosis.conditions().adapts(group.group())) {
            return false;
        }
        Prognosis prognosis = trials.leftAlone(group.group());
        return prognosis.heals() && !prognosis.isEstimate() && prognosis.lost() < group.lost() / 2;
    }

    private Judgement judgeByContinuing() {
        Prognosis prognosis = trials.leftAlone(group.group());
        if (prognosis.equals(Prognosis.UNKNOWN)) {
            return judgeWithoutContinuing();
        }
        if (prognosis.heals() && !prognosis.isEstimate()) {
            // Brief losses that leave no trouble at the end are random variation, and do not count as a recovery.
            boolean wasDown = group.unsettled() || group.backedUp() || group.lost() > 2 * GroupStatus.MAX_LOST;
            return wasDown && (prognosis.healsIn() > 0 || group.health().isOutage())
                    ? recovering(prognosis)
                    : served(group.lost());
        }
        // It did not heal while it was watched, so check the settings again against the loss at which it settled.
        return (prognosis.heals() ? lastingCause(0, GroupStatus.MAX_LOST) : lastingCause(prognosis.lost(), 0))
                .map(cause -> lasting(cause, prognosis.lost(), prognosis))
                .orElseGet(() -> unexplained(prognosis));
    }

    private Judgement unexplained(Prognosis prognosis) {
        if (isUnhealthy() || group.backedUp()) {
            return prognosis.heals() ? recovering(prognosis) : stuck(prognosis);
        }
        // The group is served now. A later collapse by chance counts only if this run has already had one.
        return group.relapses() && !prognosis.heals()
                ? lasting(Cause.NONE, prognosis.lost(), prognosis)
                : served(group.lost());
    }

    /** @param minLoss the share that a fresh start must lose for the settings to count */
    private Optional<Cause> lastingCause(double lost, double minLoss) {
        SettingsCheck check = new SettingsCheck(diagnosis.conditions(), group.group(), trials);
        return check.overload(lost)
                .or(() -> isDeadlocked() ? Optional.empty() : check.settings(lost, minLoss))
                .filter(cause -> cause instanceof Cause.Faulty || minLoss == 0 || group.lost() > GroupStatus.MAX_LOST);
    }

    /** A fresh start may also deadlock by chance, which would not show that the settings are to blame. */
    private boolean isDeadlocked() {
        return !group.isCalm()
                && BlockedCall.find(diagnosis, snapshot, group.group())
                        .filter(BlockedCall::isDeadlock)
                        .isPresent();
    }

    /** Judges a group that has only bursts or whose traffic has stopped, for which a fresh start would show nothing. */
    private Judgement judgeWithoutTraffic() {
        if (!harmfulFaults.isEmpty() && group.lost() > MAX_LOSS_TO_A_FAULT) {
            return lasting(new Cause.Faulty(harmfulFaults), group.lost(), Prognosis.UNKNOWN);
        }
        // A fault may be failing no operations only because the traffic has stopped.
        Optional<Cause> awaiting = harmfulFaults.isEmpty() || group.troubleEnd() == 0
                ? Optional.empty()
                : new SettingsCheck(diagnosis.conditions(), group.group(), trials)
                        .faultsAwaitingTraffic(GroupStatus.MAX_LOST);
        if (awaiting.isPresent()) {
            return lasting(awaiting.get(), 0, Prognosis.UNKNOWN);
        }
        if (group.waiting() == 0 && !group.unsettled()) {
            return served(0);
        }
        Prognosis prognosis = trials.leftAlone(group.group());
        if (prognosis.equals(Prognosis.UNKNOWN)) {
            return judgeWithoutContinuing();
        }
        if (prognosis.heals()) {
            return group.unsettled() || group.backedUp() ? recovering(prognosis) : served(0);
        }
        return harmfulFaults.isEmpty() ? stuck(prognosis) : lasting(new Cause.Faulty(harmfulFaults), 1, prognosis);
    }

    /** Judges from the current state alone, and so never predicts that the group will heal. */
    private Judgement judgeWithoutContinuing() {
        if (!isUnhealthy()) {
            return served(group.lost());
        }
        return harmfulFaults.isEmpty()
                ? stuck(Prognosis.UNKNOWN)
                : lasting(Cause.NONE, group.lost(), Prognosis.UNKNOWN);
    }

    private Judgement served(double lost) {
        if (group.troubleEnd() == 0
                && (group.overallLoss() <= GroupStatus.MAX_LOST
                        || diagnosis.faultsEnd().isEmpty())) {
            return judgement(Verdict.STEADY, Cause.NONE, lost, Prognosis.UNKNOWN);
        }
        // If mild symptoms never stop although users are served, recovery is timed to the end of the outage.
        boolean neverCalm = group.health() != Health.CALM && group.waiting() > 0;
        int end = neverCalm ? group.outageEnd() : group.troubleEnd();
        OptionalDouble recovery = diagnosis.faultsEndBefore(group.troubleEnd()).stream()
                .map(faultsEnd -> Math.max(0, end - faultsEnd))
                .findFirst();
        return new Judgement(Verdict.RECOVERED, group.group(), Cause.NONE, lost, Prognosis.UNKNOWN, recovery);
    }

    private Judgement recovering(Prognosis prognosis) {
        return judgement(Verdict.RECOVERING, Cause.NONE, group.lost(), prognosis);
    }

    private Judgement stuck(Prognosis prognosis) {
        boolean betweenWaves = prognosis.watchedFor() > 0 && group.lost() <= GroupStatus.MAX_LOST;
        return judgement(Verdict.STUCK, Cause.NONE, betweenWaves ? prognosis.lost() : group.lost(), prognosis);
    }

    private Judgement lasting(Cause cause, double lost, Prognosis prognosis) {
        return judgement(
                cause instanceof Cause.Overload ? Verdict.OVERLOADED : Verdict.IMPAIRED, cause, lost, prognosis);
    }

    private Judgement judgement(Verdict verdict, Cause cause, double lost, Prognosis prognosis) {
        return new Judgement(verdict, group.group(), cause, lost, prognosis, OptionalDouble.empty());
    }
}
