package retrystorm.app.playback;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.policy.PolicyException;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Seeker;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;

/** Plays a scenario against the wall clock. If the simulation cannot keep up, the playhead waits for it. */
public final class Player implements AutoCloseable {
    public static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0);

    /** The wall-clock time that a dot takes to cross a lane. */
    private static final double CROSSING = 1.25 * Time.SECOND;

    private static final long MAX_STEP = 120 * Time.MILLISECOND;

    private final BackgroundRun backgroundRun;
    private Scenario scenario;
    private Frame frame;
    private long time;
    private long stopAt = Time.NEVER;
    private double speed = 1;
    private boolean playing;
    private boolean seeking;
    private BackgroundRun.@Nullable FrameUpdate shown;
    private @Nullable String policyFailure;
    private long lastStep;
    private double achievedShare = 1;

    Player(Scenario scenario, Background background) {
        backgroundRun = new BackgroundRun(background, false);
        this.scenario = scenario;
        frame = new Run(scenario).frame(Traffic.NONE);
    }

    /** Returns the latest frame. For a moment after a change, it is still that of the earlier scenario. */
    public Frame frame() {
        return frame;
    }

    Scenario scenario() {
        return scenario;
    }

    public long time() {
        return time;
    }

    public double speed() {
        return speed;
    }

    public boolean isPlaying() {
        return playing;
    }

    /** Returns whether the run is on its way to a time that takes a noticeable while to reach. */
    public boolean isSeeking() {
        return seeking;
    }

    /** Returns whether the frame is for the current scenario and, when paused, for the playhead's time. */
    @SuppressWarnings("ReferenceEquality") // A new update counts even if it equals the last.
    public boolean isSettled() {
        return playing
                ? !seeking && frame.scenario() == scenario
                : !backgroundRun.isBusy() && !backgroundRun.hasFailed() && backgroundRun.latest() == shown;
    }

    /** Returns the speed that is actually achieved, if that is well below the one asked for. */
    public OptionalDouble achievedSpeedIfSlower() {
        return playing && achievedShare < 0.75 ? OptionalDouble.of(speed * achievedShare) : OptionalDouble.empty();
    }

    /** Returns how long a dot takes to cross a lane, in simulated time. */
    private long crossing() {
        return (long) (CROSSING * speed);
    }

    /** Returns the message of the user's own policy, if it has failed in any run. */
    public Optional<String> policyFailure() {
        return Optional.ofNullable(policyFailure);
    }

    /** Pauses. The first failure is kept, so that the message does not change while it is being read. */
    void fail(PolicyException failure) {
        playing = false;
        policyFailure = policyFailure == null ? failure.getMessage() : policyFailure;
    }

    void show(Scenario changed, long moment) {
        if (!changed.policies().equals(scenario.policies())) {
            // A program can take seconds to start, and until then the old policy's frame must not be shown.
            frame = new Run(changed).frame(Traffic.NONE);
            seeking = true;
            policyFailure = null;
        }
        scenario = changed;
        time = Math.max(0, Math.min(moment, changed.duration()));
        backgroundRun.request(new Seeker.Target(scenario, time, crossing()));
    }

    public void play() {
        playTo(Time.NEVER);
    }

    public void playTo(long moment) {
        stopAt = moment;
        playing = true;
        lastStep = 0;
        achievedShare = 1;
    }

    /** Pausing also stops a long seek at the point that it has reached. */
    public void pause() {
        playing = false;
        if (seeking) {
            show(scenario, frame.now() + MAX_STEP / 10);
        }
    }

    public void setSpeed(double newSpeed) {
        speed = newSpeed;
        achievedShare = 1;
    }

    /** Takes the latest frame and, if playing, asks for the next. Returns whether there is anything to draw. */
    @SuppressWarnings("ReferenceEquality") // A new update counts even if it equals the last.
    boolean tick(long wallClock) {
        // This is read first, because a run that fails becomes idle, and the next request would hide the failure.
        boolean idle = !backgroundRun.isBusy();
        Throwable failure = backgroundRun.takeFailure();
        if (failure != null) {
            playing = false;
            seeking = false;
            shown = null;
            if (failure instanceof PolicyException own) {
                fail(own);
                // The frame from before a change must not be shown as its result.
                frame = frame.scenario().equals(scenario) ? frame : new Run(scenario).frame(Traffic.NONE);
            }
            return true;
        }
        backgroundRun.tick(wallClock);
        BackgroundRun.FrameUpdate update = backgroundRun.latest();
        boolean fresh = update != null
                && update != shown
                && update.target().scenario().policies().equals(scenario.policies());
        if (update != null && fresh) {
            shown = update;
            frame = update.frame();
            seeking = !update.arrived();
        }
        if (idle && frame.summary().hitSizeLimit()) {
            time = frame.now();
        }
        if (playing && idle) {
            if (frame.ended() || time >= stopAt) {
                playing = false;
                return true;
            }
            step(wallClock);
        }
        return fresh;
    }

    @Override
    public void close() {
        backgroundRun.close();
    }

    private void step(long wallClock) {
        long elapsed = lastStep == 0 ? 0 : wallClock - lastStep;
        long taken = Math.min(elapsed, MAX_STEP);
        if (elapsed > 0) {
            // This averages over about two seconds, so that one slow frame does not count as falling behind.
            achievedShare += Math.min(0.1, Time.seconds(elapsed) / 2) * ((double) taken / elapsed - achievedShare);
        }
        lastStep = wallClock;
        show(scenario, Math.min(stopAt, time + (long) (taken * speed)));
    }
}
