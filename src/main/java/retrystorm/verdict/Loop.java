package retrystorm.verdict;

import retrystorm.param.Choice;
import retrystorm.param.Scope;

/** The ways in which an outage can keep itself going. */
public enum Loop {
    /** Failed attempts are tried again, and the extra load fails more of them. */
    RETRIES(Scope.CALLS, "retry loop", "retries", "retries"),
    /** Slow attempts are doubled, and the extra load slows more of them. */
    HEDGES(Scope.CALLS, "hedge loop", "hedges", "hedges"),
    /** Misses swamp what lies behind a cache, whose answers then come too late to refill it. */
    COLD_CACHE(Scope.CALLS, "cold-cache loop", "a cold cache", "misses of the cold cache before {}"),
    /** Replicas die under the traffic of those that died before them. */
    RESTARTS(Scope.SERVICES, "restart loop", "restarts", "restarts of {}'s replicas"),
    /** Checks take busy replicas out of rotation, which makes the rest busier. */
    HEALTH_CHECKS(Scope.SERVICES, "health-check loop", "health checks", "health checks that remove {}'s replicas"),
    /** Workers wait for requests that wait for those workers. */
    DEADLOCK(Scope.SERVICES, "deadlock", "a deadlock", "workers of {} that wait for its own queue");

    /** Whether it is said to lie at a call site, or in the service that is called. */
    final Scope scope;

    /** What goes round it, in the plural. {@code {}} stands for the service. */
    final String agents;

    private final String label;
    private final String culprit;

    Loop(Scope scope, String label, String culprit, String agents) {
        this.scope = scope;
        this.label = label;
        this.culprit = culprit;
        this.agents = agents;
    }

    /** As the JSON has it. */
    public String key() {
        return Choice.of(Loop.class).print(this);
    }

    /** What follows "the". */
    public String label() {
        return label;
    }

    /** What follows "kept down by". */
    public String culprit() {
        return culprit;
    }
}
