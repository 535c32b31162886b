package retrystorm.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import retrystorm.engine.KeyedRandom;
import retrystorm.engine.Time;
import retrystorm.model.Answer;
import retrystorm.model.CacheQuery;
import retrystorm.model.CacheResult;
import retrystorm.model.Call;
import retrystorm.model.Observer;
import retrystorm.model.Request;
import retrystorm.scenario.Owner;

/**
 * Records the requests and replies of a sample of whole operations, which is small enough to keep the lanes readable.
 */
final class DotSampler extends Observer {
    private static final int MAX_DOTS = 900;
    private static final int MAX_PER_DOT = 1 << 20;

    private final Deque<Traffic.Dot> dots = new ArrayDeque<>();
    private int perDot = 1;
    private long crossing = Time.SECOND;
    private long keptSince = -Time.NEVER;
    private long lastChange;
    private Optional<Traffic.Dot> lost = Optional.empty();

    /** Sets how long a dot takes to cross a lane, unless its real delay is longer. */
    void setCrossing(long nanos) {
        crossing = nanos;
    }

    @Override
    public void sent(Request request, boolean vanishes, long now) {
        if (isSampled(request.call().operation().number())) {
            add(onLink(request, vanishes, now));
        }
    }

    /**
     * An observer for time that is skipped. Its dots would be gone by the end, so only the last lost message is kept.
     */
    Observer lossesOnly() {
        return new Observer() {
            @Override
            public void sent(Request request, boolean vanishes, long now) {
                lost = vanishes ? Optional.of(onLink(request, true, now)) : Optional.empty();
            }
        };
    }

    @Override
    public void forwarded(Request request, long now) {
        if (isSampled(request.call().operation().number())) {
            add(dot(request.service(), request, Traffic.Leg.LINK, 0, 0, false, now));
        }
    }

    @Override
    public void routed(Request request, int replica, long now) {
        if (isSampled(request.call().operation().number())) {
            add(dot(request.service(), request, Traffic.Leg.BALANCED, replica, 0, false, now));
        }
    }

    /** A miss needs no dot of its own: its request has one. */
    @Override
    public void lookedUp(CacheQuery query, CacheResult result, long now) {
        long operation = query.operation().number();
        if (result != CacheResult.MISS && isSampled(operation)) {
            Request parent = query.parent();
            add(new Traffic.Dot(
                    query.site(),
                    parent != null && parent.isRetry() ? Traffic.Kind.RETRY : Traffic.Kind.FIRST_TRY,
                    result == CacheResult.HIT ? Traffic.Leg.HIT : Traffic.Leg.SHARED,
                    query.index(),
                    now,
                    0,
                    false,
                    operation,
                    KeyedRandom.derive(KeyedRandom.derive(now, operation), query.index())));
        }
    }

    Traffic traffic(long now) {
        forgetArrived(now);
        if (perDot > 1 && dots.size() < MAX_DOTS / 3 && now - lastChange > crossing) {
            perDot = dots.isEmpty() ? 1 : perDot / 2;
            lastChange = now;
        }
        // After a change of speed there are at first too few dots to fill a slower lane.
        return new Traffic(List.copyOf(dots), perDot, Math.max(1, now - keptSince), lost);
    }

    private static Traffic.Dot onLink(Request request, boolean vanishes, long now) {
        Call call = request.call();
        Traffic.Leg leg = call.isRefresh() ? Traffic.Leg.REFRESH : Traffic.Leg.LINK;
        return dot(call.site(), request, leg, call.index(), call.networkDelay(), vanishes, now);
    }

    private static Traffic.Dot dot(
            Owner link, Request request, Traffic.Leg leg, int place, long delay, boolean vanishes, long now) {
        return new Traffic.Dot(
                link,
                kind(request),
                leg,
                place,
                now,
                delay,
                vanishes,
                request.call().operation().number(),
                request.key());
    }

    private void add(Traffic.Dot dot) {
        dots.add(dot);
        lost = dot.vanishes() ? Optional.of(dot) : Optional.empty();
        if (dots.size() > MAX_DOTS + MAX_DOTS / 8) {
            forgetArrived(dot.launched());
            downsample(dot.launched());
        }
    }

    private void downsample(long now) {
        while (dots.size() > MAX_DOTS) {
            if (perDot < MAX_PER_DOT
                    && dots.stream()
                            .anyMatch(dot -> dot.operation() != dots.getFirst().operation())) {
                perDot *= 2;
                lastChange = now;
                dots.removeIf(dot -> !isSampled(dot.operation()));
            } else {
                // One operation fills the lanes by itself, so sampling cannot help.
                dots.removeFirst();
            }
        }
    }

    private void forgetArrived(long now) {
        keptSince = Math.max(keptSince, now - crossing);
        dots.removeIf(dot -> dot.travelled(now, crossing) > 1);
    }

    /**
     * Samples one of every {@code perDot} consecutive operations, so that doubling {@code perDot} keeps a subset. The
     * choice is pseudo-random, because taking every second operation would miss every second replica of a round robin.
     */
    private boolean isSampled(long operation) {
        for (int bit = 0; 1 << bit < perDot; bit++) {
            if (((operation >> bit ^ KeyedRandom.derive(operation >> (bit + 1), bit)) & 1) != 0) {
                return false;
            }
        }
        return true;
    }

    private static Traffic.Kind kind(Request request) {
        Answer answer = request.answer();
        if (answer == null) {
            return request.isHedge()
                    ? Traffic.Kind.HEDGE
                    : request.isRetry() ? Traffic.Kind.RETRY : Traffic.Kind.FIRST_TRY;
        }
        return request.isAbandoned()
                ? Traffic.Kind.LATE
                : answer.isSuccess() ? Traffic.Kind.SUCCESS : Traffic.Kind.FAILURE;
    }
}
