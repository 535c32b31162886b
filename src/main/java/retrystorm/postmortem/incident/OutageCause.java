package retrystorm.postmortem.incident;

import java.util.List;
import java.util.Optional;
import retrystorm.param.Spelling;
import retrystorm.scenario.edit.Fix;
import retrystorm.verdict.Loop;

/** What can keep an outage going, in a manager's words. */
public enum OutageCause implements Answers.Worded {
    FAULT(
            "The fault itself",
            "the fault that began it took time to find and fix",
            "What would have let us find or undo the fault sooner?"),
    OVERLOAD(
            "Too many customers",
            "customers asked for more than usual, and for more than could be served",
            "How much can the service handle, and how much did real customers ask for?"),
    BACKLOG(
            "A backlog",
            "work piled up during the fault, and was slow to clear",
            "How much work was waiting when the fault was fixed, and was it in a queue that survives a restart?",
            "While the fault lasts, work arrives faster than it is done, and piles up.",
            "After the fix, new work waits behind the old.",
            "The pile shrinks only as fast as there is capacity to spare."),
    RETRIES(
            "Retries",
            "failed requests were sent again, and those retries kept the service swamped",
            "After the fix, what share of the requests were failed ones being sent again?",
            "Requests fail, or take too long.",
            "Their senders try again, so more requests arrive.",
            "The service cannot keep up, so more requests fail."),
    COLD_CACHE(
            "An empty cache",
            "the cache (a store of recent answers) emptied, and the service behind it was too swamped to refill it",
            "After the fix, what share of the requests did the cache answer, compared with a normal day?",
            "The cache lacks answers, so requests go to the service behind it.",
            "That service is swamped, and answers too late.",
            "Late answers are not stored, so the cache stays empty."),
    RESTARTS(
            "Servers dying in turn",
            "each server that came back was swamped, and died again",
            "After the fix, how often did servers restart, and what stopped each one?",
            "Some servers are down, so the rest get their traffic.",
            "Those are swamped, and crash or are taken for dead.",
            "Each one that comes back meets all the traffic, and dies again."),
    THRASHING(
            "Servers slowed by their own load",
            "the more work the servers held, the less they got done (thrashing)",
            "After the fix, how much of the servers’ time went on managing memory or on waiting for each other?",
            "Work piles up inside the servers.",
            "Holding so much work slows them down.",
            "They finish less than arrives, so more piles up."),
    RECONNECTS(
            "Everyone reconnecting",
            "connections were lost, and opening new ones swamped the servers",
            "After the fix, how many new connections were opened each second, compared with a normal day?",
            "Connections to the service are lost.",
            "Opening new ones takes far more work than using old ones.",
            "The service falls behind, so more connections are given up."),
    REDELIVERY(
            "Jobs handed out again",
            "jobs that took too long were handed out again, and the repeats kept the service swamped",
            "After the fix, how many times was each job started, and how long may one take before it is handed out again?",
            "Background jobs take longer than they are allowed.",
            "Each is taken for lost, and handed out again.",
            "The repeats slow the service, so more jobs take too long."),
    OTHER(
            "Something else",
            "of something other than the causes that we can check",
            "What had to happen between fixing the fault and serving customers again, and what would make it quicker?");

    private final String label;
    private final String clause;
    private final String question;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> steps;

    OutageCause(String label, String clause, String question, String... steps) {
        this.label = label;
        this.clause = clause;
        this.question = question;
        this.steps = List.of(steps);
    }

    public static OutageCause of(Loop loop) {
        return switch (loop) {
            case RETRIES, HEDGES -> RETRIES;
            case COLD_CACHE -> COLD_CACHE;
            case RESTARTS, HEALTH_CHECKS -> RESTARTS;
            case THRASHING -> THRASHING;
            case RECONNECTS -> RECONNECTS;
            case REDELIVERY -> REDELIVERY;
            case DEADLOCK -> OTHER;
        };
    }

    public String key() {
        return Spelling.hyphenated(name());
    }

    public String label() {
        return label;
    }

    /** The clause that follows "It lasted because". */
    public String clause() {
        return clause;
    }

    /** What to ask the engineers about it. */
    public String question() {
        return question;
    }

    /** How it keeps an outage going after the fix. It is empty for a cause that does not. */
    public List<String> steps() {
        return steps;
    }

    /** Whether it is a loop or a backlog. Only the time after the fix can be put down to those. */
    public boolean followsTheFix() {
        return !steps.isEmpty();
    }

    public boolean isLoop() {
        return followsTheFix() && this != BACKLOG;
    }

    /** The answer that is a sign of this cause and of no other. */
    public Optional<Answers.Worded> sign() {
        return Optional.ofNullable(
                switch (this) {
                    case COLD_CACHE -> Answers.Cache.WENT_COLD;
                    case RESTARTS -> Answers.Servers.KEPT_DYING;
                    case THRASHING -> Answers.Sign.SLOWER_WHEN_FULL;
                    case RECONNECTS -> Answers.Sign.NEW_CONNECTIONS;
                    case REDELIVERY -> Answers.Sign.REPEATED_JOBS;
                    default -> null;
                });
    }

    /** The fixes that act on parts that only this loop has. */
    public List<Fix> ownFixes() {
        return switch (this) {
            case COLD_CACHE -> List.of(Fix.SHARED_FETCH);
            case RESTARTS -> List.of(Fix.PATIENT_CHECKS);
            case REDELIVERY -> List.of(Fix.FEWER_CONSUMERS, Fix.LONGER_VISIBILITY);
            default -> List.of();
        };
    }

    @Override
    public String words() {
        return this == OTHER ? label : label + ": " + clause;
    }
}
