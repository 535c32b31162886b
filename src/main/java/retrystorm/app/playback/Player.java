package retrystorm.app.playback;

import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.jobs.Background;
import retrystorm.run.Frame;
import retrystorm.run.Run;
import retrystorm.run.Seeker;
import retrystorm.run.Traffic;
import retrystorm.scenario.Scenario;

/** Plays a scenario against the wall clock. If the simulation cannot keep up, the playhead waits for it. */
public final class Player implements AutoCloseable {
    public static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0);

    /** How long a dot takes to cross a lane on the wall clock. */
    private static final double CROSSING = 1.25 * Time.SECOND;

    private static final long LONGEST_STEP = 120 * Time.MILLISECOND;

    private final BackgroundRun background;
    private Scenario scenario;
    private Frame frame;
    private long time;
    private long stopAt = Time.NEVER;
    private double speed = 1;
    private boolean playing;
    private boolean seeking;
    private BackgroundRun.@Nullable Delivery shown;
    private long lastStep;
    private double pace = 1;

    Player(Scenario scenario, Background where) {
        background = new BackgroundRun(where, false);
        this.scenario = scenario;
        frame = new Run(scenario).frame(Traffic.NONE);
    }

    /** The latest picture. For a moment after a change, it is still that of the scenario before. */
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

    /** Whether it is on its way to a moment that takes a noticeable time to reach. */
    public boolean isSeeking() {
        return seeking;
    }

    /** Whether the frame is that of the present scenario and, unless that is moving, of the playhead. */
    @SuppressWarnings("ReferenceEquality") // A delivery is itself, whatever its content.
    public boolean isSettled() {
        return playing
                ? !seeking && frame.scenario() == scenario
                : !background.isBusy() && background.latest() == shown;
    }

    /** The speed that is really being reached, if it is well below the one asked for. */
    public OptionalDouble slowerSpeed() {
        return playing && pace < 0.75 ? OptionalDouble.of(speed * pace) : OptionalDouble.empty();
    }

    /** How long a dot takes to cross, in simulated time. */
    private long crossing() {
        return (long) (CROSSING * speed);
    }

    void show(Scenario changed, long moment) {
        scenario = changed;
        time = Math.max(0, Math.min(moment, changed.duration()));
        background.request(new Seeker.Target(scenario, time, crossing()));
    }

    public void play() {
        playTo(Time.NEVER);
    }

    public void playTo(long moment) {
        stopAt = moment;
        playing = true;
        lastStep = 0;
        pace = 1;
    }

    /** Also gives up a long seek, where it has got to. */
    public void pause() {
        playing = false;
        if (seeking) {
            show(scenario, frame.now() + LONGEST_STEP / 10);
        }
    }

    public void setSpeed(double newSpeed) {
        speed = newSpeed;
        pace = 1;
    }

    /** Takes the latest frame and, if playing, asks for the next. Says whether there is anything new to draw. */
    @SuppressWarnings("ReferenceEquality") // As above.
    boolean tick(long wallClock) {
        if (background.takeFailure()) {
            playing = false;
            seeking = false;
            return true;
        }
        background.tick(wallClock);
        boolean free = !background.isBusy();
        BackgroundRun.Delivery delivery = background.latest();
        boolean fresh = delivery != null && delivery != shown;
        if (delivery != null && fresh) {
            shown = delivery;
            frame = delivery.frame();
            seeking = !delivery.arrived();
        }
        if (free && frame.summary().outgrew()) {
            time = frame.now();
        }
        if (playing && free) {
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
        background.close();
    }

    private void step(long wallClock) {
        long elapsed = lastStep == 0 ? 0 : wallClock - lastStep;
        long taken = Math.min(elapsed, LONGEST_STEP);
        if (elapsed > 0) {
            // About the last two seconds, so that one hiccup says nothing.
            pace += Math.min(0.1, Time.seconds(elapsed) / 2) * ((double) taken / elapsed - pace);
        }
        lastStep = wallClock;
        show(scenario, Math.min(stopAt, time + (long) (taken * speed)));
    }
}
