package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import retrystorm.app.editing.Session;
import retrystorm.app.postmortem.Element.Button;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Picture;
import retrystorm.app.postmortem.Element.Stage;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.app.showing.Commentary;
import retrystorm.app.showing.SideBySide;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.jobs.Background;
import retrystorm.format.Folder;
import retrystorm.param.Words;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;
import retrystorm.postmortem.prose.Play;
import retrystorm.teaching.lesson.TermAnimation;

/** One run, or two side by side, that plays with its chart and its captions. */
final class Clip extends ElementSource implements SideBySide.View {
    /** A longer run is played faster. */
    private static final double LONGEST_PLAYING_TIME = 40.0 * Time.SECOND;

    private final Element introduction;
    private final SideBySide runs;
    private final List<Play.Caption> captions;
    private final long from;
    private List<Chart> charts = List.of();
    private boolean dotsMoved;

    Clip(
            Element introduction,
            List<Variant> variants,
            List<Play.Caption> captions,
            long from,
            Background background,
            Runnable wake) {
        super(wake);
        this.introduction = introduction;
        this.captions = captions;
        this.from = from;
        runs = new SideBySide(variants, background, wake);
        runs.choose(runs.plots().contains(Plot.BACKLOG) ? Plot.BACKLOG : Plot.LOAD);
        runs.leader().player().setSpeed(Math.max(1, variants.get(0).scenario().duration() / LONGEST_PLAYING_TIME));
        runs.playFrom(from);
    }

    static Clip of(
            Element introduction, TermAnimation animation, Folder builtIn, Background background, Runnable wake) {
        Variant shown =
                new Variant(animation.caption(), animation.scenario(builtIn).withDuration(animation.to()));
        Clip clip = new Clip(introduction, List.of(shown), List.of(), animation.from(), background, wake);
        clip.runs.choose(animation.plot());
        clip.runs.leader().playback().setSpeed(animation.speed());
        return clip;
    }

    @Override
    boolean tick(long wallClock, boolean reducedMotion) {
        return runs.tick(wallClock, reducedMotion, this);
    }

    @Override
    Optional<List<Element>> takeChange() {
        if (!changed && !dotsMoved) {
            return Optional.empty();
        }
        double now = Time.seconds(runs.leader().frame().now());
        List<Element> sides = new ArrayList<>();
        for (int i = 0; i < runs.variants().size(); i++) {
            Session session = runs.sessions().get(i);
            sides.add(stack(
                    text(Style.STRONG, runs.variants().get(i).label()),
                    new Stage("clip-stage-" + System.identityHashCode(session), session, !changed),
                    i < charts.size() ? new Picture("clip-chart-" + i, charts.get(i), now) : help(SideBySide.WORKING)));
        }
        long reached =
                captions.stream().filter(caption -> caption.second() <= now).count();
        sides.add(each(
                Layout.STACK,
                captions,
                (i, caption) -> new Button(
                        "caption-" + i,
                        Look.OPTION,
                        Words.clock(caption.second() * Time.SECOND),
                        caption.text(),
                        i == reached - 1,
                        () -> runs.playFrom(caption.second() * Time.SECOND))));
        changed = false;
        dotsMoved = false;
        String playOrPause = new Commentary(runs.leader()).playOrPause();
        Element controls = row(
                button("clip-play", Look.PLAIN, playOrPause, runs.leader().playback()::togglePlay),
                button("clip-again", Look.PLAIN, "From the start", () -> runs.playFrom(from)));
        return Optional.of(List.of(introduction, group("", Layout.COLUMNS, sides), controls));
    }

    @Override
    public void drawStages() {
        changed = true;
    }

    @Override
    public void moveDots() {
        dotsMoved = true;
    }

    @Override
    public void drawResults(Comparison finished) {
        charts = finished.charts();
    }

    @Override
    public void close() {
        runs.close();
    }
}
