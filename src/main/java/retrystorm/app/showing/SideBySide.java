package retrystorm.app.showing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.Session;
import retrystorm.engine.Time;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.jobs.Background;
import retrystorm.experiment.jobs.Batch;
import retrystorm.picture.plot.Plot;
import retrystorm.scenario.Owner;

/** Plays variants with one playhead, while their whole runs are simulated for the charts and the scorecards. */
public final class SideBySide implements AutoCloseable {
    public static final String WORKING = "Simulating the whole runs…";
    private static final long STAGES_EVERY = 120 * Time.MILLISECOND;

    public interface View {
        /** Draws the stages, the charts' playheads and the playback controls. */
        void drawStages();

        void moveDots();

        /** Draws the charts and the scorecards of the first few variants, whose runs have finished. */
        void drawResults(Comparison finished);
    }

    private final List<Variant> variants;
    private final List<Session> sessions;
    private final Batch<FinishedRun> wholeRuns;
    private final Background background;
    private final Runnable wake;
    private Plot plot = Plot.LOAD;
    private @Nullable Owner charted;
    private @Nullable Comparison drawn;
    private long stagesDrawn;
    private boolean stale = true;

    /** It is paused at the start. {@code wake} requests a call of {@link #tick}. */
    public SideBySide(List<Variant> variants, Background background, Runnable wake) {
        this.variants = variants;
        this.background = background;
        this.wake = wake;
        sessions = variants.stream()
                .map(variant -> new Session(variant.scenario(), background))
                .toList();
        wholeRuns = Comparison.start(variants, background);
        leader().onChange(() -> {
            stale = true;
            wake.run();
        });
    }

    /** Closes this one, and returns one of other variants that carries on from the same moment with the same chart. */
    public SideBySide replacedBy(List<Variant> others) {
        close();
        SideBySide next = new SideBySide(others, background, wake);
        next.charted = charted;
        next.choose(next.plots().contains(plot) ? plot : Plot.LOAD);
        next.leader().player().setSpeed(leader().player().speed());
        next.leader().playback().seek(leader().player().time());
        if (leader().player().isPlaying()) {
            next.leader().player().play();
        }
        return next;
    }

    public List<Variant> variants() {
        return variants;
    }

    public List<Session> sessions() {
        return sessions;
    }

    /** Returns the session whose playhead the others follow. */
    public Session leader() {
        return sessions.get(0);
    }

    public void playFrom(long time) {
        leader().player().play();
        leader().playback().seek(time);
    }

    public List<Plot> plots() {
        return Stream.of(Plot.values())
                .filter(each -> variants.stream().anyMatch(variant -> each.isOffered(variant.scenario())))
                .toList();
    }

    public Plot plot() {
        return plot;
    }

    public void choose(Plot chosen) {
        plot = chosen;
        drawn = null;
        wake.run();
    }

    /** Charts this service, in place of the one that is worst off. */
    public void chart(Owner service) {
        charted = service;
        choose(plot);
    }

    /** Returns the share of the whole runs that has been simulated. */
    public double progress() {
        return wholeRuns.runsDone() / variants.size();
    }

    /** Returns empty until every variant's results have been drawn. */
    public Optional<Comparison> comparison() {
        return Optional.ofNullable(drawn).filter(shown -> shown.labels().size() == variants.size());
    }

    public boolean isSettled() {
        return comparison().isPresent()
                && leader().playback().isSettled()
                && (leader().player().isPlaying()
                        || followers().allMatch(other -> other.playback().isSettled() && inStep(other)));
    }

    /** Returns whether another tick is needed. */
    public boolean tick(long wallClock, boolean reducedMotion, View view) {
        boolean fresh = advance(wallClock);
        boolean playing = leader().player().isPlaying();
        stale |= fresh;
        List<FinishedRun> finished = new ArrayList<>();
        while (finished.size() < variants.size()
                && wholeRuns.result(finished.size()).isPresent()) {
            finished.add(wholeRuns.result(finished.size()).orElseThrow());
        }
        if (finished.size() > (drawn == null ? 0 : drawn.labels().size())) {
            // Here a letter names a column, whose variant the user may change, and two variants may have one name.
            List<String> labels = IntStream.range(0, finished.size())
                    .mapToObj(i -> Comparison.letter(i) + ". " + variants.get(i).label())
                    .toList();
            drawn = new Comparison(labels, List.copyOf(finished), plot, charted);
            view.drawResults(drawn);
            stale = true;
        }
        if (stale && (!playing || wallClock - stagesDrawn > STAGES_EVERY)) {
            stale = false;
            stagesDrawn = wallClock;
            view.drawStages();
        } else if (fresh && !reducedMotion) {
            view.moveDots();
        }
        return stale || playing || !isSettled();
    }

    @Override
    public void close() {
        sessions.forEach(Session::close);
        wholeRuns.close();
    }

    /** The leader waits for the others to catch up. Returns whether there is anything new to draw. */
    private boolean advance(long wallClock) {
        boolean fresh =
                followers().filter(other -> other.playback().tick(wallClock)).count() > 0;
        if (!leader().player().isPlaying()
                || followers().allMatch(other -> other.playback().isSettled())) {
            fresh |= leader().playback().tick(wallClock);
        }
        followers().filter(other -> !inStep(other)).forEach(other -> {
            other.player().setSpeed(leader().player().speed());
            other.playback().seek(leader().player().time());
        });
        return fresh;
    }

    private boolean inStep(Session other) {
        long time = Math.min(leader().player().time(), other.scenario().duration());
        return other.player().speed() == leader().player().speed()
                && (other.player().time() == time
                        || (other.frame().summary().hitSizeLimit()
                                && time >= other.frame().now()));
    }

    private Stream<Session> followers() {
        return sessions.stream().skip(1);
    }
}
