package retrystorm.param;

/** The headings of the collapsible groups of parameters in the window and on the page. */
public enum Topic {
    TRAFFIC("Traffic and capacity"),
    RETRIES("Timeouts and retries"),
    DEFENCES("Breaker, budget and fallback"),
    QUEUE("Queue and load shedding"),
    JOBS("Jobs and consumers"),
    RATE_LIMIT("Rate limit"),
    BATCHES("Batches"),
    THRASHING("Garbage collection and thrashing"),
    REPLICAS("Replicas, probes and autoscaling"),
    CACHE("Cache"),
    PARALLEL("Parallel and hedged requests"),
    CONNECTIONS("Connections and failover"),
    FAULTS("Faults and the network"),
    WRITES("Writes and duplicates"),
    /** Settings that exist only so that a preset or a real settings file can imitate one library. */
    ADVANCED("Advanced");

    private final String heading;

    Topic(String heading) {
        this.heading = heading;
    }

    public String heading() {
        return heading;
    }
}
