package retrystorm.verdict;

import java.util.ArrayList;
import java.util.List;
import retrystorm.metrics.Reading;

/** Follows one client group, second by second. */
final class GroupMonitor {
    private static final int HISTORY_SECONDS = 61;
    private static final int SETTLING_SECONDS = 15;
    private static final int RECENT_SECONDS = 10;
    /** With this many operations, a single second gives a reliable share of losses. */
    private static final int LARGE_SAMPLE = 100;

    private static final double MAX_BASELINE_LOSS = 0.25;

    private final List<Period> recent = new ArrayList<>();
    /** The latest seconds under the current settings, leaving out those with no traffic. */
    private final List<Period> sinceChange = new ArrayList<>();

    private Baseline baseline;
    private Period wholeRun = Period.empty(Period.Backlog.NONE);
    private Period beforeEvents = wholeRun;
    private Health health = Health.CALM;
    private int calmSinceChange;
    private int troubleEnd;
    private int outageEnd;

    private double neverStarted;
    private boolean relapses;
    private boolean outage;

    GroupMonitor(Baseline baseline) {
        this.baseline = baseline;
    }

    void setBaseline(Baseline changed) {
        baseline = changed;
        sinceChange.clear();
    }

    /** @param eventsEnd when the events so far stop changing anything, in seconds; likewise {@code faultsEnd} */
    void observe(Reading reading, double eventsEnd, double faultsEnd) {
        Period second = Period.ofSecond(reading, baseline, wholeRun.after());
        int begins = wholeRun.seconds();
        wholeRun = wholeRun.then(second);
        keep(recent, second);
        boolean disturbed = begins < eventsEnd + SETTLING_SECONDS
                || (troubleEnd > 0 && begins < troubleEnd + SETTLING_SECONDS)
                || baseline.overloaded()
                || baseline.delayed();
        health = new OutageDetector(recent, baseline, baselineLoss()).health(disturbed, begins < faultsEnd);
        if (second.started() + second.ended() > 0 || baseline.clients() > 0) {
            keep(sinceChange, second);
            calmSinceChange++;
        }
        // Where traffic is sparse, a second in which nothing ends does not end an outage.
        outage = health.isOutage() || (outage && second.ended() == 0 && baseline.demand() > 0);
        if (health != Health.CALM) {
            relapses |= !disturbed;
            troubleEnd = wholeRun.seconds();
            outageEnd = health.isOutage() ? troubleEnd : outageEnd;
            calmSinceChange = 0;
            neverStarted += second.wanted() - second.started();
        } else {
            neverStarted += baseline.clients() == 0
                    ? 0
                    : second.wanted() * second.after().stranded() / baseline.clients();
        }
        if (health == Health.CALM && eventsEnd < 0) {
            beforeEvents = beforeEvents.then(second);
        }
    }

    Baseline baseline() {
        return baseline;
    }

    Period latest() {
        return Period.last(1, recent);
    }

    Health health() {
        return health;
    }

    boolean relapses() {
        return relapses;
    }

    /** The second at which the last trouble ended, or 0. */
    int troubleEnd() {
        return troubleEnd;
    }

    /** @param current whether no setting has changed since the last whole second */
    GroupStatus status(Baseline now, boolean current) {
        int calmFor = wholeRun.seconds() - troubleEnd;
        boolean troubled = troubleEnd > 0 && calmFor < OutageDetector.WINDOW;
        // Seconds of past trouble are left out, unless a fault is still in force and may bring it back.
        Period period =
                Period.last(troubled ? RECENT_SECONDS : now.faulty() ? HISTORY_SECONDS : calmSinceChange, sinceChange);
        Period recentPeriod = Period.last(
                Math.min(RECENT_SECONDS, calmFor >= 2 ? calmFor : latest().ended() >= LARGE_SAMPLE ? 1 : 3), recent);
        boolean backedUp = wholeRun.after().waiting() > now.backlog();
        return new GroupStatus(
                now.group(),
                health,
                outage,
                calmFor,
                troubleEnd,
                outageEnd,
                troubled || (now.faulty() && (!current || sinceChange.isEmpty())),
                current && !now.overloaded() && !backedUp && !relapses && period.isSurelyServed(now),
                backedUp,
                relapses,
                period.lost(now),
                current ? sinceChange.size() : 0,
                recentPeriod.lost(now),
                wholeRun.unserved() / Math.max(1, wholeRun.ended()),
                latest().wanted() * (1 - baselineLoss()) - latest().succeeded(),
                neverStarted,
                wholeRun.after().waiting(),
                wholeRun.started() > 0);
    }

    private double baselineLoss() {
        return Math.min(MAX_BASELINE_LOSS, beforeEvents.unserved() / Math.max(1, beforeEvents.ended()));
    }

    private static void keep(List<Period> seconds, Period second) {
        seconds.add(second);
        if (seconds.size() > HISTORY_SECONDS) {
            seconds.remove(0);
        }
    }
}
