package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.metrics.Reading;

/**
 * Decides whether one client group heals in a run with no further events. After each window of time it examines the
 * later half of all windows, so a longer run can detect a slower trend.
 */
final class GroupRecovery {
    /** A count's standard deviation is about its square root. A change of this many deviations is significant. */
    private static final double DEVIATIONS = 3;

    // Effort is counted in attempts, so a small system, whose figures are noisier, is watched for longer.
    private static final double MIN_EFFORT = 10_000;
    private static final double TARGET_EFFORT = 150_000;
    private static final double MAX_EFFORT = 2_000_000;
    /** A system with little traffic is watched for up to this many times as long as it has already run. */
    private static final int MAX_DURATION_FACTOR = 20;

    private final Monitor monitor;
    private final GroupMonitor group;
    private final int began;
    private final int windowSeconds;
    private final double longestWait;
    private final List<Period> windows = new ArrayList<>();
    private final List<Double> served = new ArrayList<>();
    private final BacklogTrend backlogs;
    private @Nullable Period current;
    private double effort;
    private int servedSince;
    private int backedUpUntil;
    private int firstHealed;
    private int changingUntil;
    private int drainingUntil;
    private @Nullable Prognosis prognosis;

    GroupRecovery(Monitor monitor, GroupMonitor group) {
        this.monitor = monitor;
        this.group = group;
        began = monitor.seconds();
        windowSeconds = RecoveryWatch.windowSeconds(monitor.conditions());
        longestWait = monitor.conditions().longestWait();
        backlogs = new BacklogTrend(group.baseline().services(), DEVIATIONS);
    }

    Optional<Prognosis> prognosis() {
        return Optional.ofNullable(prognosis);
    }

    void observe(Reading second, double effortSoFar) {
        if (prognosis != null) {
            return;
        }
        effort = effortSoFar;
        current = current == null ? group.latest() : current.then(group.latest());
        served.add(group.latest().succeeded());
        backlogs.add(second);
        changingUntil = monitor.expectsChange() ? elapsed() : changingUntil;
        backedUpUntil = current.after().waiting() > group.baseline().backlog() ? elapsed() : backedUpUntil;
        if (current.seconds() == windowSeconds || (effort > MAX_EFFORT && current.seconds() >= OutageDetector.WINDOW)) {
            windows.add(current);
            backlogs.takeSample();
            servedSince = lost(current) > GroupStatus.MAX_LOST ? elapsed() : servedSince;
            if (firstHealed == 0 && isCalm() && servedSince < elapsed()) {
                firstHealed = Math.max(1, Math.max(troubleEnd(), servedSince - windowSeconds));
            }
            current = null;
            prognosis = windows.size() < 2 ? null : decide();
        }
    }

    void giveUp() {
        if (prognosis == null) {
            prognosis = new Prognosis(Double.POSITIVE_INFINITY, Math.max(1, elapsed()), 1, true, List.copyOf(served));
        }
    }

    /** Returns null while it is too early to tell. */
    private @Nullable Prognosis decide() {
        Period laterHalf = Period.last(windows.size() / 2, windows);
        BacklogTrend.Drift drift = backlogs.drift(windows.size() / 2, laterHalf, group.baseline());
        // A queue that grows harms nobody if the group neither waits in it nor fails for it, as behind a failover.
        double moreWaiting = laterHalf.after().waiting() - laterHalf.before().waiting();
        boolean waitsMore = moreWaiting > DEVIATIONS * Math.sqrt(laterHalf.started());
        if (drift.growing() && !waitsMore && laterHalf.isSurelyServed(group.baseline())) {
            drift = BacklogTrend.Drift.NONE;
        }
        drainingUntil = drift.isDraining() ? elapsed() : drainingUntil;
        if (hasClearlyHealed(laterHalf, drift)) {
            return healed(laterHalf);
        }
        if (effort > MAX_EFFORT || (hasWatchedLongEnough(laterHalf) && !isStillImproving(laterHalf, drift))) {
            return finalAnswer(laterHalf, drift);
        }
        return isDiverging(laterHalf, drift) ? notSeenToHeal(laterHalf, drift) : null;
    }

    private boolean hasClearlyHealed(Period laterHalf, BacklogTrend.Drift drift) {
        Baseline baseline = group.baseline();
        if (baseline.demand() == 0 && laterHalf.after().waiting() == 0) {
            return true;
        }
        boolean cleared =
                laterHalf.after().waiting() <= baseline.backlog() && !baseline.overloaded() && !group.relapses();
        return cleared
                && isSteady(drift)
                && hasEnoughSamples(laterHalf)
                && laterHalf.isSurelyServed(baseline)
                && effort > MIN_EFFORT
                && (isCalm() || windows.size() > 3);
    }

    /** The later half must come after the slowest timer has shown its effect, and after any timed fault has ended. */
    private boolean hasWatchedLongEnough(Period laterHalf) {
        return elapsed() > 2 * Math.max(longestWait, changingUntil)
                && ((effort > TARGET_EFFORT && hasEnoughSamples(laterHalf))
                        || elapsed() >= Math.max(RecoveryWatch.MAX_WINDOW_SECONDS, MAX_DURATION_FACTOR * began));
    }

    /** Whether a backlog is draining or the losses are falling, so that watching for longer may show it heal. */
    private boolean isStillImproving(Period laterHalf, BacklogTrend.Drift drift) {
        // Chance can hide a slow drain for a while, so it is over only when a whole later half has passed without it.
        boolean drainedLately = elapsed() < 2 * drainingUntil && backedUpUntil == elapsed();
        return drift.isDraining()
                || (!isServed(laterHalf, drift)
                        && (drainedLately || hasJustHealed(laterHalf) || lossesAreFalling(laterHalf)));
    }

    /** Losses are correlated, so a fall must be both statistically significant and more than a tenth. */
    private boolean lossesAreFalling(Period laterHalf) {
        double earlier = bothHalves().unserved() - laterHalf.unserved();
        return earlier - laterHalf.unserved() > Math.max(earlier / 10, DEVIATIONS * Math.sqrt(earlier));
    }

    private Prognosis finalAnswer(Period laterHalf, BacklogTrend.Drift drift) {
        return isServed(laterHalf, drift) || (hasJustHealed(laterHalf) && isCalm())
                ? healed(Period.last(1, windows))
                : notSeenToHeal(laterHalf, drift);
    }

    /** Whether a backlog is growing, the load is not falling, and no event or adaptive guard will change that. */
    private boolean isDiverging(Period laterHalf, BacklogTrend.Drift drift) {
        double earlier = bothHalves().arrived() - laterHalf.arrived();
        return drift.growing()
                && !drift.falling()
                && effort > MIN_EFFORT
                && laterHalf.arrived() > earlier - Math.sqrt(earlier)
                && !monitor.expectsChange()
                && !monitor.conditions().adapts(group.baseline().group());
    }

    private boolean isServed(Period laterHalf, BacklogTrend.Drift drift) {
        return isSteady(drift) && lost(laterHalf) <= GroupStatus.MAX_LOST;
    }

    private boolean hasJustHealed(Period laterHalf) {
        Period last = Period.last(1, windows);
        return lost(last) < lost(laterHalf) / 2 && last.isSurelyServed(group.baseline());
    }

    private boolean isSteady(BacklogTrend.Drift drift) {
        return !drift.growing() && (!drift.falling() || isCalm());
    }

    private boolean hasEnoughSamples(Period laterHalf) {
        return laterHalf.wanted() >= Period.MIN_SAMPLE || group.baseline().demand() == 0;
    }

    private boolean isCalm() {
        return elapsed() - troubleEnd() >= RecoveryWatch.MIN_WINDOW_SECONDS;
    }

    private Prognosis healed(Period period) {
        // Some systems serve everyone and yet never look calm, such as one whose retries hide a tight timeout.
        double healsIn = firstHealed > 0
                ? firstHealed
                : group.baseline().demand() == 0 ? Math.max(1, troubleEnd()) : servedSince;
        return new Prognosis(healsIn, elapsed(), lost(period), false, List.copyOf(served));
    }

    private Prognosis notSeenToHeal(Period laterHalf, BacklogTrend.Drift drift) {
        double healsIn = drift.isDraining() ? elapsed() + drift.emptyIn() : Double.POSITIVE_INFINITY;
        return new Prognosis(healsIn, elapsed(), lost(laterHalf), drift.growing(), List.copyOf(served));
    }

    /** The later half of the windows, together with as many before them. */
    private Period bothHalves() {
        return Period.last(2 * (windows.size() / 2), windows);
    }

    private double lost(Period period) {
        return period.lost(group.baseline());
    }

    private int troubleEnd() {
        return Math.max(backedUpUntil, group.troubleEnd() - began);
    }

    private int elapsed() {
        return monitor.seconds() - began;
    }
}
