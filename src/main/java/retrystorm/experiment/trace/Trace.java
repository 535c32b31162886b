package retrystorm.experiment.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.metrics.Metric;
import retrystorm.model.Answer;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.policy.PolicyEvent;
import retrystorm.scenario.Owner;

/**
 * Everything that happened to one operation. Times are in nanoseconds.
 *
 * @param answer null if the run ended first, at {@code ended}
 * @param attempts the first {@link #MAX_ATTEMPTS} attempts and cache lookups, in the order in which they began. If
 *     calls ran in parallel, each comes under its caller instead.
 * @param total how many attempts it made
 * @param reason why its own call gave up, if it did
 * @param questions the first {@link #MAX_ATTEMPTS} events that a user's own policy was sent about it, in order
 */
public record Trace(
        Owner group,
        long started,
        long ended,
        @Nullable Answer answer,
        List<Attempt> attempts,
        long total,
        @Nullable Metric reason,
        List<Question> questions) {
    public static final int MAX_ATTEMPTS = 2000;

    public enum Activity {
        POOL("waiting for the pool"),
        NETWORK("on the network"),
        QUEUE("in the queue"),
        HANDSHAKE("opening a connection"),
        WORK("being worked on"),
        CALLING("waiting for another service"),
        SHARING("waiting for a coalesced fetch"),
        BACKLOG("waiting for a consumer"),
        BACKOFF("waiting to retry");

        public final String label;

        Activity(String label) {
            this.label = label;
        }

        public boolean isWork() {
            return this == HANDSHAKE || this == WORK;
        }
    }

    public enum Kind {
        ATTEMPT,
        HEDGE,
        /** A cache's background refresh, which the operation triggered and did not wait for. */
        REFRESH,
        HIT,
        /** A cache miss that waited for a fetch which was already in progress. */
        SHARED,
        /** A job that the operation added to a queue, until it is done or given up. */
        JOB,
        /** One consumer's work on that job. */
        DELIVERY;

        /** Whether it goes on after whatever started it has ended. */
        boolean outlivesItsCaller() {
            return this == REFRESH || this == JOB || this == DELIVERY;
        }
    }

    public enum Result {
        SUCCEEDED,
        /** The attempt failed, or has no answer yet. */
        FAILED,
        /** The attempt was no longer needed, because another one answered its call. */
        DROPPED
    }

    /** An event that a user's own policy was sent, and its answer as a line of JSON. */
    public record Question(PolicyEvent event, String answer) {}

    public record Span(Activity activity, long from, long to) {}

    /**
     * One attempt. Number 0 stands for a cache lookup, or for a call that was refused before any attempt.
     *
     * @param branch its position in a fan-out, counted from 1, or else 0
     * @param endedAt when its caller stopped waiting for it
     * @param abandoned the earliest time at which it, or any attempt above it, ended
     */
    public record Attempt(
            Owner site,
            Kind kind,
            int branch,
            int depth,
            int number,
            long started,
            List<Span> spans,
            long endedAt,
            long abandoned,
            Result result,
            String outcome) {
        public boolean succeeded() {
            return result == Result.SUCCEEDED;
        }

        public long end() {
            return Math.max(
                    endedAt < Time.NEVER ? endedAt : started,
                    spans.stream().mapToLong(Span::to).max().orElse(started));
        }

        public String label() {
            return site.callee()
                    + (branch == 0 ? "" : " #" + branch)
                    + switch (kind) {
                        case ATTEMPT -> number == 0 ? "" : ", attempt " + number;
                        case HEDGE -> ", hedge";
                        case REFRESH -> ", refresh";
                        case JOB -> ", job";
                        case DELIVERY -> ", delivery " + number;
                        case HIT, SHARED -> ", cache";
                    };
        }
    }

    /** Returns whether the operation made more attempts than this trace holds. */
    public boolean isTruncated() {
        return total
                > attempts.stream()
                        .filter(attempt -> attempt.number() > 0 && attempt.kind() != Kind.DELIVERY)
                        .count();
    }

    public Sentence sentence() {
        String took = Words.span(Time.seconds(ended - started));
        double wasted = attempts.stream()
                .flatMap(attempt -> attempt.spans().stream()
                        .filter(span -> span.activity().isWork() && span.to() > attempt.abandoned()))
                .count();
        String story = "It began at " + Words.clock(started) + " and made " + Words.count((double) total, "attempt")
                + (attempts.stream().anyMatch(attempt -> attempt.depth() > 0) ? ", counting all layers." : ".")
                + hedges()
                + countSentence(Kind.HIT, " A cache answered %s.", "call")
                + countSentence(Kind.SHARED, " For %s it waited for a fetch that was already in progress.", "key")
                + countSentence(Kind.REFRESH, " A cache made %s in the background.", "attempt")
                + jobs()
                + (reason == null ? "" : " It gave up, because " + OutcomeText.whyGaveUp(reason) + ".")
                + (wasted == 0
                        ? ""
                        : " Work continued for " + (isTruncated() ? "at least " : "") + Words.count(wasted)
                                + " of them after the caller had stopped waiting.");
        if (answer == null) {
            return Sentence.bad("Still waiting after " + took + ".", story);
        }
        return switch (answer) {
            case OK -> Sentence.good("Served after " + took + ".", story);
            case DEGRADED -> Sentence.uneasy("Got a fallback after " + took + ".", story);
            default -> Sentence.bad("Failed after " + took + ".", story);
        };
    }

    private String jobs() {
        long deliveries = count(Kind.DELIVERY);
        String taken =
                deliveries == 0 ? "no consumer took" : "consumers took " + Words.count((double) deliveries, "time");
        return countSentence(Kind.JOB, " It added %s, which " + taken + ".", "job");
    }

    private String hedges() {
        long won = attempts.stream()
                .filter(attempt -> attempt.kind() == Kind.HEDGE && attempt.succeeded())
                .count();
        String winners = won == 0 ? "none" : Words.count((double) won);
        return countSentence(Kind.HEDGE, " That includes %s, of which " + winners + " won.", "hedge");
    }

    private long count(Kind kind) {
        return attempts.stream().filter(attempt -> attempt.kind() == kind).count();
    }

    private String countSentence(Kind kind, String wording, String noun) {
        long count = count(kind);
        return count == 0
                ? ""
                : wording.replace("%s", (isTruncated() ? "at least " : "") + Words.count((double) count, noun));
    }
}
