package retrystorm.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import retrystorm.policy.Breaker;
import retrystorm.scenario.Owner;

/** What the stage shows of one instant, besides the counts. Its size does not grow with the traffic. */
public record Snapshot(Map<Owner, Inside> services, Map<Owner, Callers> sites) {
    public enum Work {
        FIRST_TRY,
        RETRY,
        ABANDONED
    }

    /**
     * A busy worker.
     *
     * @param progress of its own work, from 0 to 1
     * @param blockedOn the service whose reply it waits for, or empty
     */
    public record Worker(int seat, Work work, double progress, String blockedOn) {}

    /**
     * @param queue the front of the queue, next first
     * @param workers the busy workers, or the first few thousand
     */
    public record Inside(List<Work> queue, int busy, List<Worker> workers) {}

    /** @param cooldown the seconds until an open breaker lets a probe through */
    public record Client(Breaker.State breaker, double cooldown, int probesSent, double tokens) {}

    /**
     * @param countdowns for an even sample of the calls waiting to retry, the share of the wait that is left
     * @param perCountdown how many calls each of those stands for
     * @param nextRetry the seconds until the first of the sampled calls retries
     */
    public record Callers(List<Client> clients, List<Double> countdowns, int perCountdown, double nextRetry) {}

    public Inside inside(Owner service) {
        return requireNonNull(services.get(service));
    }

    public Callers callers(Owner site) {
        return requireNonNull(sites.get(site));
    }
}
