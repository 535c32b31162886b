package retrystorm.verdict;

/** Decides whether the latest second is a troubled one. The thresholds are explained in docs/model.md. */
final class Symptoms {
    static final int WINDOW = 5;

    private static final double FAILING_SHARE = 0.02;
    private static final double FEWEST_FAILURES = 3;
    private static final double RETRY_SHARE = 0.2;
    private static final double ENOUGH_TO_JUDGE = 15;
    private static final int SILENCE = 10;

    private final Recent recent;
    private final Outlook outlook;
    private final Second latest;

    Symptoms(Recent recent, Outlook outlook) {
        this.recent = recent;
        this.outlook = outlook;
        latest = recent.ago(0);
    }

    /** Too bad to be chance, even long after any event. */
    boolean severe() {
        return mostlyUnserved() || silent();
    }

    /** Enough to count soon after an event or other trouble, given the share that fails in calm times. */
    boolean mild(double calmFailingShare, boolean duringFault) {
        double tolerated = FAILING_SHARE + 2 * calmFailingShare;
        double unserved = recent.sum(WINDOW, Second::unserved);
        boolean failing = latest.unserved() > tolerated * latest.ended()
                && ((duringFault && calmFailingShare == 0)
                        || (unserved >= FEWEST_FAILURES && unserved > tolerated * recent.sum(WINDOW, Second::ended)));
        if (outlook.lossy() && !outlook.crippled()) {
            // Retries, and users waiting to retry, are normal while some attempts are bound to fail.
            return failing || (latest.swamped() && recent.ago(1).swamped());
        }
        double retries = recent.sum(WINDOW, Second::retries);
        double retryShare = RETRY_SHARE + 2 * calmFailingShare;
        boolean retrying = latest.retries() > retryShare * latest.arrived()
                && retries >= FEWEST_FAILURES
                && retries > retryShare * recent.sum(WINDOW, Second::arrived);
        boolean frozen = duringFault && outlook.crippled() && latest.unfinished() > 0 && latest.ended() == 0;
        return failing || retrying || frozen || latest.unfinished() > usualBacklog();
    }

    /** Fewer than half of the users are being served. */
    boolean down() {
        return latest.succeeded() < Math.max(latest.wanted(), latest.ended()) / 2
                || (latest.ended() == 0 && latest.unfinished() > 0);
    }

    /** What is under way in calm times, plus room for chance, which is larger the busier the system is. */
    private double usualBacklog() {
        double chance = 4 * Math.sqrt(outlook.inFlight()) + 5 / Math.max(0.05, 1 - outlook.utilization());
        return outlook.inFlight() + Math.max(outlook.demand() / 2, chance);
    }

    private boolean mostlyUnserved() {
        double ended = recent.sum(WINDOW, Second::ended);
        double wanted = recent.sum(WINDOW, Second::wanted);
        double succeeded = recent.sum(WINDOW, Second::succeeded);
        boolean warm = recent.size() > WINDOW + 3 * outlook.latency();
        return (ended >= ENOUGH_TO_JUDGE && succeeded < ended / 2 && latest.unserved() > latest.succeeded())
                || (warm && wanted >= ENOUGH_TO_JUDGE && succeeded < wanted / 4 && down());
    }

    /** Operations are waiting, and for a long time none has succeeded. */
    private boolean silent() {
        double patience = SILENCE + 10 * outlook.latency();
        int seconds = (int) Math.ceil(patience);
        return patience < recent.size()
                && recent.sum(seconds, second -> second.unfinished() > 0 ? 1 : 0) == seconds
                && recent.sum(seconds, Second::succeeded) == 0;
    }
}
