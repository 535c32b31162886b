package retrystorm.app.showing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.run.Frame;

/** Advances a session, and redraws each part of its view only as often as that part needs. */
public final class RedrawScheduler {
    private static final long STAGE_EVERY = 90 * Time.MILLISECOND;
    private static final long CHART_EVERY = 140 * Time.MILLISECOND;
    private static final long WORDS_EVERY = 450 * Time.MILLISECOND;

    public interface View {
        /** Animates the dots and the ring's lights. */
        void move(long wallClock);

        void drawStage();

        /** Draws the chart and the playback controls, and returns whether the chart's axis is still moving. */
        boolean drawChart(long wallClock);

        void drawSentence();

        /** Draws the ring and the settings' controls. */
        void drawTheRest();
    }

    private final Session session;
    private final View view;
    private List<?> causesShown = List.of();
    private @Nullable Frame frameShown;
    private boolean changed = true;
    private boolean stale;
    private boolean axisMoving;
    private long stageDrawn;
    private long secondDrawn;
    private long chartDrawn;
    private long wordsDrawn;

    /** {@code wake} requests a call of {@link #tick}. */
    public RedrawScheduler(Session session, View view, Runnable wake) {
        this.session = session;
        this.view = view;
        session.playback().startExplaining();
        session.onChange(() -> {
            changed = true;
            wake.run();
        });
    }

    /** Returns whether another tick is needed. */
    @SuppressWarnings("ReferenceEquality") // A new frame must be drawn even if it equals the last.
    public boolean tick(long wallClock, boolean reducedMotion) {
        boolean fresh = session.playback().tick(wallClock);
        boolean playing = session.player().isPlaying();
        // The news may be only of the whole run for the charts, which the stage does not show.
        stale |= fresh && session.frame() != frameShown;
        if (changed || (fresh && (!playing || session.isDragging()))) {
            if (changed || stale) {
                drawStage(wallClock);
            }
            // A change is drawn again when the first frame that includes it arrives.
            changed = playing
                    && !session.player().isSettled()
                    && !session.player().isSeeking();
            drawChart(wallClock);
            drawWords(wallClock);
        } else if (stale && isStageDue(wallClock, reducedMotion)) {
            // The words are drawn from the same frame as the stage, so that they quote the same rates and faults.
            boolean wordsDue = isNewSecond() || wallClock - wordsDrawn > WORDS_EVERY || !causesShown.equals(causes());
            drawStage(wallClock);
            if (wordsDue) {
                drawWords(wallClock);
            }
        } else {
            // The chart has a tick to itself, so that no animation frame is dropped.
            if (fresh && !reducedMotion) {
                view.move(wallClock);
            }
            if ((playing || axisMoving) && wallClock - chartDrawn > CHART_EVERY) {
                drawChart(wallClock);
            } else if (playing && !stale && wallClock - wordsDrawn > WORDS_EVERY) {
                drawWords(wallClock);
            }
        }
        return playing || changed || stale || axisMoving || !session.playback().isSettled();
    }

    /** Rates change with each simulated second. At high speed the stage waits for the words, which must stay readable. */
    private boolean isStageDue(long wallClock, boolean reducedMotion) {
        return wallClock - stageDrawn > (reducedMotion ? 2 * WORDS_EVERY : STAGE_EVERY)
                && (!isNewSecond() || wallClock - secondDrawn > WORDS_EVERY);
    }

    private boolean isNewSecond() {
        return frameShown == null
                || frameShown.now() / Time.SECOND != session.frame().now() / Time.SECOND;
    }

    private List<?> causes() {
        return List.of(
                session.frame().summary().loops(),
                session.frame().diagnosis().conditions().faults());
    }

    private void drawStage(long wallClock) {
        secondDrawn = isNewSecond() ? wallClock : secondDrawn;
        stale = false;
        frameShown = session.frame();
        stageDrawn = wallClock;
        view.drawStage();
    }

    private void drawChart(long wallClock) {
        chartDrawn = wallClock;
        axisMoving = view.drawChart(wallClock);
    }

    private void drawWords(long wallClock) {
        wordsDrawn = wallClock;
        causesShown = causes();
        view.drawSentence();
        view.drawTheRest();
    }
}
