package retrystorm.app.playback;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.explain.LoopHistory;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.run.Frame;
import retrystorm.scenario.Event;
import retrystorm.verdict.Explanation;

/**
 * Runs experiments in the background while a run plays, and attaches their result to its frames. A result stands until
 * an event begins or ends. While trouble lasts it is tested again, ever less often, since each test repeats the run.
 */
@SuppressWarnings("ReferenceEquality") // Frames and scenarios are compared by identity only to save work.
final class LiveExplanation implements AutoCloseable {
    private final Background background;
    private @Nullable Question asked;
    private @Nullable Batch<Frame> pending;
    private @Nullable Question answered;
    private @Nullable Explanation answer;
    private @Nullable Frame unexplained;
    private @Nullable Frame explained;

    /**
     * @param since when this stretch of trouble or calm was first asked about
     * @param until when the first of the events in force ends
     */
    private record Question(Frame frame, boolean inTrouble, long since, long until) {
        boolean appliesTo(Frame later) {
            return later.now() >= frame.now()
                    && later.now() < until
                    && later.diagnosis().eventsSoFar().size()
                            == frame.diagnosis().eventsSoFar().size()
                    && (later.scenario() == frame.scenario()
                            || later.scenario().agreesBefore(frame.scenario(), frame.now()));
        }

        boolean isUpToDate(Frame later, boolean playing) {
            long interval = playing ? Math.max(Time.SECOND, (frame.now() - since) / 2) : 1;
            return appliesTo(later)
                    && later.ended() == frame.ended()
                    && Explainer.isInTrouble(later) == inTrouble
                    && (!inTrouble || later.now() - frame.now() < interval);
        }
    }

    LiveExplanation(Background background) {
        this.background = background;
    }

    /** The frame with the latest explanation, if that still applies to it. */
    Frame attachTo(Frame frame) {
        if (frame != unexplained || explained == null) {
            unexplained = frame;
            explained =
                    answered != null && answer != null && answered.appliesTo(frame) ? frame.explainedBy(answer) : frame;
        }
        return explained;
    }

    boolean isSettled(Frame frame, boolean playing) {
        return !needsExplanation(frame) || (pending == null && answered != null && answered.isUpToDate(frame, playing));
    }

    /** Takes in a finished test, and starts another if one is due. Says whether there is a new result. */
    boolean update(Frame frame, boolean playing) {
        boolean fresh = pending != null && pending.isOver();
        if (pending != null && fresh) {
            answer = pending.result(0)
                    .flatMap(result -> result.summary().explanation())
                    .orElse(null);
            answered = asked;
            pending = null;
            explained = null;
        }
        // During playback a test is left to finish, or a run that plays quickly would never get a result.
        boolean waiting =
                pending != null && asked != null && (playing ? asked.appliesTo(frame) : asked.isUpToDate(frame, false));
        if (!waiting) {
            close();
            if (!isSettled(frame, playing)) {
                ask(frame);
            }
        }
        return fresh;
    }

    @Override
    public void close() {
        if (pending != null) {
            pending.close();
            pending = null;
        }
    }

    private static boolean needsExplanation(Frame frame) {
        return Explainer.isInTrouble(frame) || frame.diagnosis().hasHadTrouble();
    }

    private void ask(Frame frame) {
        Question before = answered != null && answered.appliesTo(frame) ? answered : null;
        boolean inTrouble = Explainer.isInTrouble(frame);
        long until = frame.diagnosis().eventsSoFar().stream()
                .mapToLong(Event::end)
                .filter(end -> end > frame.now())
                .min()
                .orElse(Time.NEVER);
        asked = new Question(
                frame,
                inTrouble,
                before != null && before.inTrouble() == inTrouble ? before.since() : frame.now(),
                until);
        Optional<Explanation.EndedLoop> known =
                before == null || answer == null ? Optional.empty() : answer.endedLoop();
        pending = Batch.single(background, runner -> LoopHistory.explain(frame, known, runner));
    }
}
