package retrystorm.app.playback;

import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.TaskPriority;
import retrystorm.policy.PolicyException;
import retrystorm.run.Frame;
import retrystorm.run.Seeker;

/** Owns one run, and advances it in the background to the latest target. An older target is dropped within a slice. */
@SuppressWarnings("ReferenceEquality") // Two targets are separate requests even if they are equal.
final class BackgroundRun implements Background.Task, AutoCloseable {
    private static final int STEPS_PER_SLICE = 10_000;
    private static final long SHOW_PROGRESS_EVERY = 90 * Time.MILLISECOND;

    /** A frame for a target. {@code arrived} is false if the run is still on its way there. */
    public record FrameUpdate(Seeker.Target target, Frame frame, boolean arrived) {}

    private final Background background;
    private final boolean deliversBeforeVerdict;
    private Seeker seeker = new Seeker();
    private Seeker.@Nullable Target pendingTarget;
    private @Nullable FrameUpdate latest;
    private @Nullable Long waitingSince;
    private volatile boolean progressWanted;
    private boolean working;
    private @Nullable Throwable failed;
    private boolean closed;

    /** With {@code deliversBeforeVerdict}, a run's last frame is delivered at once, and again when its verdict is known. */
    BackgroundRun(Background background, boolean deliversBeforeVerdict) {
        this.background = background;
        this.deliversBeforeVerdict = deliversBeforeVerdict;
    }

    synchronized boolean isBusy() {
        return pendingTarget != null;
    }

    synchronized boolean hasFailed() {
        return failed != null;
    }

    synchronized @Nullable FrameUpdate latest() {
        return latest;
    }

    synchronized void request(Seeker.Target target) {
        if (closed) {
            // A control of a closed screen can keep the focus, and so receive one more key.
            return;
        }
        pendingTarget = target;
        failed = null;
        waitingSince = null;
        progressWanted = false;
        if (!working) {
            working = true;
            background.start(this);
        }
    }

    /** Called on each animation frame, so that a slow request delivers frames along the way. */
    synchronized void tick(long wallClock) {
        if (waitingSince == null || wallClock - waitingSince > SHOW_PROGRESS_EVERY) {
            progressWanted = waitingSince != null;
            waitingSince = wallClock;
        }
    }

    /** Returns what made a request fail, if one has failed since the last call. */
    synchronized @Nullable Throwable takeFailure() {
        Throwable was = failed;
        failed = null;
        return was;
    }

    synchronized void cancel() {
        pendingTarget = null;
    }

    @Override
    public synchronized void close() {
        cancel();
        closed = true;
    }

    @Override
    public TaskPriority priority() {
        return TaskPriority.PLAYBACK;
    }

    @Override
    public boolean slice() {
        Seeker.Target target = nextTarget();
        if (target == null) {
            return false;
        }
        try {
            boolean arrived = seeker.approach(target, background.steps(STEPS_PER_SLICE));
            if (arrived
                    || progressWanted
                    || (deliversBeforeVerdict && seeker.isAtTheEnd() && !isDelivered(seeker.frame()))) {
                deliver(new FrameUpdate(target, seeker.frame(), arrived));
            }
            return true;
        } catch (PolicyException failure) {
            giveUp(target, failure);
            return false;
        } catch (RuntimeException | OutOfMemoryError failure) {
            giveUp(target, failure);
            throw failure;
        }
    }

    private synchronized boolean isDelivered(Frame frame) {
        return latest != null && latest.frame() == frame;
    }

    private synchronized Seeker.@Nullable Target nextTarget() {
        working = pendingTarget != null;
        return pendingTarget;
    }

    private synchronized void deliver(FrameUpdate update) {
        latest = update;
        progressWanted = false;
        if (update.arrived() && pendingTarget == update.target()) {
            pendingTarget = null;
        }
    }

    /** Drops the run and the failed request, so that the window can carry on with something else. */
    private synchronized void giveUp(Seeker.Target target, Throwable failure) {
        latest = null;
        seeker = new Seeker();
        working = false;
        if (pendingTarget == target) {
            pendingTarget = null;
            failed = failure;
        } else if (pendingTarget != null) {
            request(pendingTarget);
        }
    }
}
