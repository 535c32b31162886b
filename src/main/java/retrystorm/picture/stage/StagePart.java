package retrystorm.picture.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import retrystorm.engine.Time;
import retrystorm.guard.GuardStatus;
import retrystorm.metrics.Metric;
import retrystorm.param.Scope;
import retrystorm.param.Words;
import retrystorm.picture.story.Rates;
import retrystorm.run.Frame;
import retrystorm.scenario.Guard;
import retrystorm.scenario.Owner;

/**
 * A box or a link of the stage in words, for someone who cannot see it. Its state is the one that its tile or wire shows.
 *
 * @param figures sentences, or nothing
 */
public record StagePart(Owner owner, String state, String figures) {
    private static final String NORMAL = "normal";

    public static List<StagePart> all(Frame frame) {
        return frame.scenario().owners().stream().map(owner -> of(frame, owner)).toList();
    }

    public static StagePart of(Frame frame, Owner owner) {
        Figures figures = new Figures(frame, owner);
        switch (owner.scope()) {
            case CLIENTS -> figures.ofClients();
            case SERVICES -> figures.ofService();
            case QUEUES -> figures.ofQueue();
            case CALLS -> figures.ofLink();
        }
        return new StagePart(owner, state(frame, owner), String.join(" ", figures.sentences));
    }

    /** Such as "Service api". A link is not named with an arrow, which screen readers speak in different ways. */
    public String name() {
        return switch (owner.scope()) {
            case CLIENTS -> "Client group " + owner.name();
            case SERVICES -> "Service " + owner.name();
            case QUEUES -> "Job queue " + owner.name();
            case CALLS -> "Link from " + owner.name() + " to " + owner.callee();
        };
    }

    /** What follows its name. */
    public String details() {
        return Words.joinNonEmpty(" ", state + ".", figures);
    }

    public String words() {
        return name() + ": " + details();
    }

    private static String state(Frame frame, Owner owner) {
        if (owner.scope() == Scope.CALLS) {
            WireStyle.Kind kind = WireStyle.of(frame, owner).kind();
            return kind == WireStyle.Kind.CALM ? NORMAL : kind.label;
        }
        return Tile.of(frame, owner)
                .condition()
                .map(badge -> badge.word().toLowerCase(Locale.ROOT))
                .orElse(NORMAL);
    }

    private static final class Figures {
        private final Frame frame;
        private final Owner owner;
        private final List<String> sentences = new ArrayList<>();

        Figures(Frame frame, Owner owner) {
            this.frame = frame;
            this.owner = owner;
        }

        void ofClients() {
            eachSecond(rate(Metric.STARTED, "new"), rate(Metric.SUCCEEDED, "served"));
            say(
                    "So far",
                    total(Metric.SUCCEEDED, "served"),
                    totalIfAny(Metric.DEGRADED, "degraded"),
                    total(Metric.FAILED, "failed"),
                    total(Metric.UNFINISHED, "waiting"));
        }

        void ofService() {
            Replicas replicas = new Replicas(frame, owner);
            double capacity = replicas.facts.capacityNow();
            eachSecond(
                    rate(Metric.ARRIVED, "arriving"),
                    Double.isInfinite(capacity) ? "unlimited capacity" : "capacity for " + Rates.text(capacity),
                    rateIfAny(Metric.REJECTED, "rejected"),
                    rateIfAny(Metric.WASTED, "finished too late"),
                    rateIfAny(Metric.FORWARDED, "overflowing"));
            double blocked = replicas.blockedShare();
            say(
                    "Now",
                    Words.count(replicas.inside.busy(), "worker") + " busy",
                    blocked == 0 ? "" : Words.percent(blocked) + " of them blocked on a call",
                    total(Metric.QUEUED, "queued"));
            if (replicas.facts.fleet()) {
                say(
                        "Replicas",
                        Stream.of(Replicas.State.values())
                                .map(state ->
                                        replicas.count(state) == 0 ? "" : replicas.count(state) + " " + state.word)
                                .toArray(String[]::new));
            }
            say("Writes that took effect twice", totalIfAny(Metric.DUPLICATES, "so far"));
            say(
                    "Switched on",
                    replicas.inside.guards().stream().map(Figures::name).toArray(String[]::new));
        }

        void ofQueue() {
            double age = frame.total(owner, Metric.OLDEST_JOB);
            say(
                    "Now",
                    Words.count(frame.total(owner, Metric.JOBS_WAITING), "job") + " waiting",
                    Words.count(frame.summary().totals().jobsInFlight(owner)) + " in flight",
                    age < 1 ? "" : "the oldest " + Words.span(age) + " old",
                    totalIfAny(Metric.JOBS_DEAD, "dead"));
            eachSecond(
                    rate(Metric.JOBS_DONE, "done"),
                    rateIfAny(Metric.JOBS_REDELIVERED, "redelivered"),
                    rateIfAny(Metric.JOBS_REJECTED, "rejected"));
        }

        void ofLink() {
            eachSecond(
                    rate(Metric.ATTEMPTS, "attempts"),
                    rateIfAny(Metric.RETRIES, "of them retries"),
                    rateIfAny(Metric.HEDGES, "of them hedges"));
            say("So far", Words.count(frame.total(owner, Metric.ATTEMPTS), "attempt"));
            say(
                    "Now",
                    totalIfAny(Metric.WAITING, "waiting to retry"),
                    totalIfAny(Metric.POOLED, "waiting for a connection"));
            if (frame.call(owner).hasCache()) {
                say("Cache", Words.percent(frame.total(owner, Metric.CACHE_FILL)) + " full");
            }
            frame.snapshot().site(owner).guards().forEach((guard, status) -> say(guard.label(), of(guard, status)));
        }

        private String of(Guard guard, GuardStatus status) {
            if (status instanceof GuardStatus.Breakers breakers) {
                return breakers.open() + breakers.halfOpen() == 0
                        ? "closed"
                        : breakers.open() + " open and " + breakers.halfOpen() + " half-open";
            }
            if (status instanceof GuardStatus.Tokens tokens) {
                return Words.amount(tokens.left()) + " tokens left";
            }
            return rateIfAny(Metric.refusalsOf(guard), "refused a second");
        }

        private static String name(Guard guard) {
            return guard.label().toLowerCase(Locale.ROOT);
        }

        /** There is no rate until a second has gone by. */
        private void eachSecond(String... items) {
            if (frame.now() >= Time.SECOND) {
                say("Each second", items);
            }
        }

        private void say(String lead, String... items) {
            String listed = Words.joinNonEmpty(", ", items);
            if (!listed.isEmpty()) {
                sentences.add(lead + ": " + listed + ".");
            }
        }

        private String rate(Metric metric, String words) {
            return Rates.of(frame, owner, metric) + " " + words;
        }

        private String rateIfAny(Metric metric, String words) {
            return frame.rate(owner, metric) > 0 ? rate(metric, words) : "";
        }

        private String total(Metric metric, String words) {
            return Words.count(frame.total(owner, metric)) + " " + words;
        }

        private String totalIfAny(Metric metric, String words) {
            return frame.total(owner, metric) > 0 ? total(metric, words) : "";
        }
    }
}
