package retrystorm.app.showing;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.chart.Series;
import retrystorm.picture.chart.Ticks;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Differences;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Frame;
import retrystorm.scenario.Owner;

/** The chart of a session as it plays, drawn over a faint outline of the previous run. */
public final class LiveChart {
    private static final long AXIS_HOLD_TIME = 1500 * Time.MILLISECOND;
    private static final double AXIS_SHRINK_FACTOR = 0.85;

    private final Session session;
    private @Nullable Plot chosen;
    private UnaryOperator<Chart> decoration = UnaryOperator.identity();
    private @Nullable Owner pointedAt;
    private List<@Nullable Object> drawnFrom = List.of();
    private List<Object> axisOf = List.of();
    private double top;
    private long topNeededAt;
    private boolean falling;
    private boolean switchingRuns;

    public LiveChart(Session session) {
        this.session = session;
    }

    public Plot plot() {
        return chosen != null ? chosen : Plot.usual(session.playback().charted().summary(), session.selected());
    }

    public List<Plot> offered() {
        return Stream.of(Plot.values())
                .filter(each -> each.isOffered(session.simulated()))
                .toList();
    }

    /** @param plot null for whichever chart suits the run */
    public void choose(@Nullable Plot plot) {
        chosen = plot;
    }

    /** Goes back to the usual chart if the system has lost the part that the chosen one is about. */
    public void dropChoiceIfNotOffered() {
        if (!session.isDragging() && !plot().isOffered(session.simulated())) {
            chosen = null;
        }
    }

    /** Fixes the chart on one part, whatever is selected, and sets a function that adds marks to it. */
    public void focus(@Nullable Owner about, UnaryOperator<Chart> newDecoration) {
        pointedAt = about;
        decoration = newDecoration;
        drawnFrom = List.of();
    }

    /** Returns whether the vertical axis is still shrinking. */
    public boolean isFalling() {
        return falling;
    }

    /** Returns empty if nothing has changed since the last call. */
    public Optional<Chart> next(long wallClock, boolean reducedMotion) {
        Frame frame = session.playback().charted();
        Plot plot = plot();
        Owner subject = plot.subject(frame.summary(), pointedAt == null ? session.selected() : pointedAt);
        Frame previous = session.playback()
                .previousRun()
                .filter(other -> other.scenario().settings().containsKey(subject))
                .orElse(null);
        List<@Nullable Object> sources = Arrays.asList(frame.history(), frame.scenario(), plot, previous);
        boolean same = drawnFrom.size() == sources.size()
                && IntStream.range(0, sources.size()).allMatch(i -> sources.get(i) == drawnFrom.get(i))
                && axisOf.contains(subject);
        if (same && !falling) {
            return Optional.empty();
        }
        drawnFrom = sources;
        Chart chart = plot.chart(frame.scenario(), frame.history(), subject);
        if (previous != null) {
            chart = chart.with(plot.outline(previous.scenario(), previous.history(), subject)
                    .as(previousRunLabel(previous, frame), ColorRole.MUTED, Series.Style.GHOST));
        }
        chart = decoration.apply(chart);

        return Optional.of(chart.withTop(
                steadyTop(chart.top(), List.of(plot, subject, session.document()), wallClock, reducedMotion)));
    }

    /** The axis grows at once but shrinks slowly, so that the chart does not jump during a drag. */
    private double steadyTop(double needed, List<Object> of, long wallClock, boolean reducedMotion) {
        // After a switch to another run, the old run's frames linger for a moment and must not set the axis.
        boolean fresh = (switchingRuns && !session.isDragging()) || !of.equals(axisOf);
        switchingRuns = fresh && !session.playback().hasArrived();
        if (needed >= top || fresh || session.frame().now() < Time.SECOND / 2) {
            top = needed;
            topNeededAt = wallClock;
        } else if (session.isDragging()) {
            topNeededAt = wallClock - AXIS_HOLD_TIME / 2;
        } else if (wallClock - topNeededAt > AXIS_HOLD_TIME) {
            top = reducedMotion ? needed : Math.max(needed, top * AXIS_SHRINK_FACTOR);
        }
        axisOf = of;
        falling = top > needed;
        return falling ? Ticks.top(top) : top;
    }

    private static String previousRunLabel(Frame previous, Frame frame) {
        String difference = Differences.between(frame.scenario(), previous.scenario());
        return "previous run" + (difference.isEmpty() || difference.length() > 40 ? "" : " (" + difference + ")")
                + (previous.ended() ? ": " + Verdicts.brief(previous.summary()) : "");
    }
}
