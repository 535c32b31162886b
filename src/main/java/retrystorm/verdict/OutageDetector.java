package retrystorm.verdict;

import java.util.List;

/**
 * Classifies the health of a group's latest second, which times an outage. The {@link Judge} decides how a run ends.
 * docs/model.md explains the thresholds.
 */
final class OutageDetector {
    static final int WINDOW = 5;
    private static final double FAILING_SHARE = 0.02;
    private static final double MIN_COUNT = 3;
    private static final int SILENCE_SECONDS = 10;

    private final List<Period> seconds;
    private final Baseline baseline;
    private final double baselineLoss;
    private final Period latest;
    private final Period window;

    /** @param baselineLoss the share of operations that were lost before the first event */
    OutageDetector(List<Period> seconds, Baseline baseline, double baselineLoss) {
        this.seconds = seconds;
        this.baseline = baseline;
        this.baselineLoss = baselineLoss;
        latest = Period.last(1, seconds);
        window = Period.last(WINDOW, seconds);
    }

    /** @param disturbed whether there is a reason to expect trouble, so that mild symptoms count */
    Health health(boolean disturbed, boolean duringFault) {
        if (!(mostlyUnserved() || isStalled() || (disturbed && hasMildSymptoms(duringFault)))) {
            return Health.CALM;
        }
        if (underHalfServed()) {
            return Health.DOWN;
        }
        boolean failing = window.unserved() >= MIN_COUNT
                && latest.unserved() > (baselineLoss + GroupStatus.MAX_LOST) * latest.ended();
        return failing ? Health.FAILING : Health.TROUBLED;
    }

    private boolean hasMildSymptoms(boolean duringFault) {
        double tolerated = FAILING_SHARE + 2 * baselineLoss;
        boolean failing = latest.unserved() > tolerated * latest.ended()
                && ((duringFault && baselineLoss == 0)
                        || (window.unserved() >= MIN_COUNT && window.unserved() > tolerated * window.ended()));
        if (baseline.partlyFailing() && !baseline.delayed()) {
            // Retries, and users waiting to retry, are normal while a fault fails some attempts.
            return failing || Period.last(2, seconds).retryOverloads() == 2;
        }
        double retryShare = Period.HIGH_RETRY_SHARE + 2 * baselineLoss;
        boolean retrying = latest.retries() > retryShare * latest.arrived()
                && window.retries() >= MIN_COUNT
                && window.retries() > retryShare * window.arrived();
        boolean frozen = duringFault && baseline.delayed() && nothingEnds();
        return failing || retrying || frozen || latest.after().waiting() > baseline.backlog();
    }

    private boolean underHalfServed() {
        return latest.succeeded() < Math.max(latest.wanted(), latest.ended()) / 2 || nothingEnds();
    }

    private boolean nothingEnds() {
        return latest.ended() == 0 && latest.after().waiting() > 0;
    }

    private boolean mostlyUnserved() {
        boolean warmedUp = seconds.size() > WINDOW + 3 * baseline.latency();
        boolean mostFail = window.ended() >= Period.MIN_SAMPLE && window.succeeded() < window.ended() / 2;
        boolean fewSucceed = window.wanted() >= Period.MIN_SAMPLE && window.succeeded() < window.wanted() / 4;
        boolean betweenBatches =
                baseline.batched() && latest.after().waiting() <= baseline.backlog() && window.unserved() == 0;
        return (mostFail && latest.unserved() > latest.succeeded())
                || (warmedUp && fewSucceed && !betweenBatches && underHalfServed());
    }

    /** Whether operations are waiting and none has succeeded for a long time. */
    private boolean isStalled() {
        double stallSeconds = SILENCE_SECONDS + 10 * baseline.latency();
        return latest.succeeded() == 0
                && stallSeconds < seconds.size()
                && seconds.subList(seconds.size() - (int) Math.ceil(stallSeconds), seconds.size()).stream()
                        .allMatch(second -> second.after().waiting() > 0 && second.succeeded() == 0);
    }
}
