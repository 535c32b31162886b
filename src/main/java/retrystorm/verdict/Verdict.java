package retrystorm.verdict;

import retrystorm.param.Spelling;

/** How a run turned out for the client group that is worst off. */
public enum Verdict {
    /** Every group is being served, and none had trouble. */
    STEADY(0),
    /** Every group is being served again. */
    RECOVERED(1),
    /** Left alone, it will heal. */
    RECOVERING(2),
    /** Left alone, it will not heal, though the system could serve its users. */
    STUCK(5),
    /** First tries alone are more than a healthy service's capacity. */
    OVERLOADED(4),
    /** A fault that is still in force, or a setting, keeps failing operations. */
    IMPAIRED(3);

    private final int severity;

    Verdict(int severity) {
        this.severity = severity;
    }

    public String key() {
        return Spelling.fold(name());
    }

    public String label() {
        return name().charAt(0) + key().substring(1);
    }

    public boolean isHealthy() {
        return this == STEADY || this == RECOVERED;
    }

    /** Whether it has healed, or will, with nobody stepping in. */
    public boolean heals() {
        return isHealthy() || this == RECOVERING;
    }

    int severity() {
        return severity;
    }
}
