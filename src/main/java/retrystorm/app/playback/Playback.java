package retrystorm.app.playback;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.policy.PolicyException;
import retrystorm.run.Frame;
import retrystorm.run.Seeker;
import retrystorm.scenario.Scenario;
import retrystorm.scenario.edit.Edits;

/** Plays a scenario: it handles the playback controls, and holds the runs that the stage and the charts show. */
public final class Playback implements AutoCloseable {
    private static final long MIN_PREVIOUS_RUN = 10 * Time.SECOND;

    private final Player player;
    private final BackgroundRun wholeRun;
    private final BackgroundRun restoredRun;
    private final LiveExplanation explanation;
    private final Runnable changed;
    private boolean explaining;
    private boolean chartingAll;
    private BackgroundRun.@Nullable FrameUpdate wholeRunUpdate;
    private @Nullable Frame previousRun;
    private Seeker.@Nullable Target restoring;

    /** {@code changed} is called for every change except the passing of time. */
    public Playback(Scenario scenario, Background background, Runnable changed) {
        player = new Player(scenario, background);
        wholeRun = new BackgroundRun(background, true);
        restoredRun = new BackgroundRun(background, false);
        explanation = new LiveExplanation(background);
        this.changed = changed;
    }

    public Player player() {
        return player;
    }

    /** The latest frame, with its explanation once there is one. */
    public Frame frame() {
        return explanation.attachTo(player.frame());
    }

    /** From now on, tests why the run is in trouble whenever it is. Only a view that shows the result needs that. */
    public void startExplaining() {
        explaining = true;
    }

    public void show(Scenario scenario, long time) {
        if (!scenario.policies().equals(player.scenario().policies())) {
            wholeRunUpdate = null;
        }
        if (chartingAll) {
            wholeRun.request(new Seeker.Target(scenario, scenario.duration(), 0));
        }
        explanation.close();
        player.show(scenario, time);
        changed.run();
    }

    /** Sets whether the charts show the whole run or only what has been played, from the next {@link #show}. */
    public void chartAll(boolean all) {
        chartingAll = all;
        wholeRunUpdate = null;
        wholeRun.cancel();
    }

    public void dropPreviousRun() {
        previousRun = null;
        restoring = null;
        restoredRun.cancel();
    }

    /** Simulates a previous run again, in the background, as when a link is followed. */
    public void restorePreviousRun(Seeker.Target target) {
        previousRun = null;
        restoring = target;
        restoredRun.request(target);
    }

    /** Returns the scenario and time that reproduce the previous run, even if that is still being restored. */
    public Optional<Seeker.Target> previousTarget() {
        return Optional.ofNullable(restoring)
                .or(() -> previousRun()
                        .map(run -> new Seeker.Target(
                                run.scenario(), run.ended() ? run.scenario().duration() : run.now(), 0)));
    }

    /** Returns the run as it was before the last Replay, or before the last change from the start. */
    public Optional<Frame> previousRun() {
        return Optional.ofNullable(previousRun);
    }

    /** Returns what the charts show: the run up to the playhead or, if changes apply from the start, all of it. */
    public Frame charted() {
        return chartingAll && wholeRunUpdate != null ? wholeRunUpdate.frame() : frame();
    }

    public boolean isSettled() {
        return hasArrived()
                && restoring == null
                && (!isExplaining() || explanation.isSettled(player.frame(), player.isPlaying()));
    }

    /** Whether the frames are those that were asked for, though their explanation may be yet to come. */
    @SuppressWarnings("ReferenceEquality") // A new update counts even if it equals the last.
    public boolean hasArrived() {
        return player.isSettled()
                && !wholeRun.isBusy()
                && !wholeRun.hasFailed()
                && (!chartingAll || wholeRunUpdate == wholeRun.latest());
    }

    public void seek(long time) {
        player.show(player.scenario(), time);
        changed.run();
    }

    public void pause() {
        player.pause();
        changed.run();
    }

    public void togglePlay() {
        if (player.isPlaying() || player.isSeeking()) {
            player.pause();
        } else {
            if (isOver()) {
                player.show(player.scenario(), 0);
            }
            player.play();
        }
        changed.run();
    }

    /** Pauses, and moves the playhead by one tick, or by more at higher speeds. */
    public void step(int direction) {
        player.pause();
        long size = Math.max(Edits.TICK, Edits.stamp((long) (player.speed() * Edits.TICK)));
        seek(direction > 0 ? player.time() / Edits.TICK * Edits.TICK + size : Edits.stamp(player.time()) - size);
    }

    public void setSpeed(double speed) {
        player.setSpeed(speed);
        seek(player.time());
    }

    /** Returns whether there is anything new to draw. */
    @SuppressWarnings("ReferenceEquality") // A new update counts even if it equals the last.
    public boolean tick(long wallClock) {
        boolean wasPlaying = player.isPlaying();
        boolean fresh = player.tick(wallClock);
        wholeRun.tick(wallClock);
        Throwable failure = wholeRun.takeFailure();
        if (failure != null) {
            wholeRunUpdate = null;
            fresh = true;
            if (failure instanceof PolicyException own) {
                fail(own);
            }
        }
        BackgroundRun.FrameUpdate update = wholeRun.latest();
        if (chartingAll
                && update != null
                && update != wholeRunUpdate
                && (wholeRunUpdate != null || update.target().scenario() == player.scenario())) {
            wholeRunUpdate = update;
            fresh = true;
        }
        if (restoring != null && !restoredRun.isBusy()) {
            BackgroundRun.FrameUpdate restored = restoredRun.latest();
            previousRun = restored != null && restored.target() == restoring ? restored.frame() : null;
            restoring = null;
            changed.run();
        }
        try {
            fresh |= isExplaining() && hasArrived() && explanation.update(player.frame(), player.isPlaying());
        } catch (PolicyException own) {
            fail(own);
        }
        if (wasPlaying != player.isPlaying()) {
            changed.run();
        }
        return fresh;
    }

    /** Reports that the user's own policy has failed, in this run or in another that the same view needs. */
    public void fail(PolicyException failure) {
        explanation.close();
        player.fail(failure);
        changed.run();
    }

    private boolean isExplaining() {
        return explaining && player.policyFailure().isEmpty();
    }

    /** Returns whether the playhead is at the end of the run. */
    public boolean isOver() {
        return player.frame().ended()
                && player.time() >= player.frame().now()
                && player.frame().scenario().duration() == player.scenario().duration();
    }

    /** A run that has hardly begun is not worth comparing with, so the older one is kept instead. */
    public void keepAsPreviousRun(Frame before) {
        if (before.ended() || before.now() >= MIN_PREVIOUS_RUN) {
            dropPreviousRun();
            previousRun = before;
        }
    }

    @Override
    public void close() {
        player.close();
        wholeRun.close();
        restoredRun.close();
        explanation.close();
    }
}
