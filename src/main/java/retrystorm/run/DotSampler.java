package retrystorm.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import retrystorm.engine.Time;
import retrystorm.model.Answer;
import retrystorm.model.Observer;
import retrystorm.model.Request;
import retrystorm.scenario.Owner;

/** Notes the requests and replies of a sample of whole operations, as small a sample as keeps the lanes readable. */
final class DotSampler implements Observer {
    private static final int MOST = 900;
    private static final int MOST_PER_DOT = 1 << 20;

    private final Deque<Traffic.Dot> dots = new ArrayDeque<>();
    private int perDot = 1;
    private long crossing = Time.SECOND;
    private long keptSince = -Time.NEVER;
    private long lastChange;

    /** Sets how long a dot takes to cross a lane, unless its real delay is longer. */
    void setCrossing(long nanos) {
        crossing = nanos;
    }

    @Override
    public void sent(Request request, boolean vanishes, long now) {
        if (isSampled(request.call().operation().number())) {
            add(request.call().site(), request, request.call().networkDelay(), vanishes, now);
        }
    }

    @Override
    public void forwarded(Request request, long now) {
        if (isSampled(request.call().operation().number())) {
            add(request.service(), request, 0, false, now);
        }
    }

    Traffic traffic(long now) {
        forgetArrived(now);
        if (perDot > 1 && dots.size() < MOST / 3 && now - lastChange > crossing) {
            perDot = dots.isEmpty() ? 1 : perDot / 2;
            lastChange = now;
        }
        // After a change of speed there are at first too few dots to fill a slower lane.
        return new Traffic(List.copyOf(dots), perDot, Math.max(1, now - keptSince));
    }

    private void add(Owner link, Request request, long delay, boolean vanishes, long now) {
        dots.add(new Traffic.Dot(
                link,
                kind(request),
                now,
                delay,
                vanishes,
                request.call().operation().number(),
                request.key()));
        if (dots.size() > MOST + MOST / 8) {
            forgetArrived(now);
            thin(now);
        }
    }

    private void thin(long now) {
        while (dots.size() > MOST) {
            if (perDot < MOST_PER_DOT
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
        dots.removeIf(dot -> now - dot.launched() > Math.max(crossing, dot.delay()));
    }

    private boolean isSampled(long operation) {
        return (operation & (perDot - 1)) == 0;
    }

    private static Traffic.Kind kind(Request request) {
        Answer answer = request.answer();
        if (answer == null) {
            return request.isRetry() ? Traffic.Kind.RETRY : Traffic.Kind.FIRST_TRY;
        }
        return request.isAbandoned()
                ? Traffic.Kind.LATE
                : answer.isSuccess() ? Traffic.Kind.SUCCESS : Traffic.Kind.FAILURE;
    }
}
