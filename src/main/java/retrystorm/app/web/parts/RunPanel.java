package retrystorm.app.web.parts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.ControlValues;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.LiveChart;
import retrystorm.app.showing.LiveDiagram;
import retrystorm.app.showing.Proof;
import retrystorm.app.showing.RedrawScheduler;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.web.dom.DisplayPreferences;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.engine.Time;
import retrystorm.picture.chart.Chart;
import retrystorm.picture.plot.Plot;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Step;

/** Shows a session: the sentence, the stage, the chart, the loop and the play bar. */
public final class RunPanel implements RedrawScheduler.View {
    /** The keys that {@link #press} knows. */
    public static final List<Shortcut> KEYS = List.of(
            new Shortcut("Space or K", "Play or pause"),
            new Shortcut("Right, Left", "Step forward or back in time"),
            new Shortcut("R", "Replay"));

    public static final List<Shortcut> STAGE_KEYS = StageCanvas.KEYS;

    private final Session session;
    private final DisplayPreferences preferences;
    private final SentenceBar banner;
    private final StageCanvas stage;
    private final FigureCanvas chart;
    private final FigureCanvas ring;
    private final PlayBar transport;
    private final LiveChart liveChart;

    private final LiveDiagram liveDiagram;
    private final RedrawScheduler redrawing;
    private final Tag plots = Tag.of("select.heading").id("plots").label("Chart");
    private final Tag plotName = Tag.of("h2.heading");
    private final Tag ringTitle = Tag.of("h2.heading");
    private final Tag seeTheTest;
    private final Tag ringCard;
    private final Tag root;
    private final List<Runnable> followers = new ArrayList<>();
    private List<Plot> offered = List.of();
    private Optional<LiveDiagram.Shown> ringShown = Optional.empty();
    private @Nullable ProofPanel proof;
    private List<Control> controls = List.of();
    private boolean guided;
    private boolean free = true;

    public RunPanel(Session session, PageContext context) {
        this.session = session;
        preferences = context.preferences();
        banner = new SentenceBar(session, context);
        stage = new StageCanvas(session, context);
        chart = new FigureCanvas("chart", preferences);
        ring = new FigureCanvas("ring", preferences);
        transport = new PlayBar(session, session::replay, context);
        liveChart = new LiveChart(session);

        liveDiagram = new LiveDiagram(session);
        seeTheTest =
                context.button(Proof.BUTTON, "link", () -> showProof(context)).id("see-the-test");
        ring.root().on("click", () -> {
            if (!liveDiagram.isStateDiagram()) {
                context.attempt(() -> showProof(context));
            }
        });
        ringCard = Tag.of(
                        "section.card.ring-card",
                        Tag.of("div.row", ringTitle, seeTheTest),
                        ring.root().id("ring"),
                        ring.values().root())
                .show(false);
        Tag chartCard = Tag.of("section.card.chart-card", plots, plotName);
        Tag charts = Tag.of(
                "div.charts",
                chartCard.add(chart.root().id("chart"), chart.values().root()),
                ringCard);
        root = Tag.of("div.run", banner.root(), stage.card(), charts, transport.root());
        plots.onChoice(index -> choose(offered.get(index)));
        chart.onTimeClicked(time -> {
            if (free) {
                session.playback().seek(time);
            }
        });
        redrawing = new RedrawScheduler(session, this, context::wake);
    }

    public Tag root() {
        return root;
    }

    public Plot plot() {
        return liveChart.plot();
    }

    public void choose(@Nullable Plot plot) {
        liveChart.choose(plot);
        session.announce();
    }

    /** Shows only what a lesson's step is about. */
    public void guide(Lecture.Slide slide) {
        Step step = slide.step();
        guided = true;
        free = !step.controls().isEmpty();
        banner.guide(true);
        banner.root().show(slide.isNarrated(preferences.isPresenting()));
        transport.root().show(free);
        stage.pointAt(step.pointedAt());
        stage.keepInFull();

        liveDiagram.guide(step);
        liveChart.focus(step.pointedAt(), plain -> slide.lesson().decorate(plain, step));
        choose(step.plot());
    }

    /** For a challenge: a missed goal's own chart and loop, in place of the run's sentence. */
    public void explain(@Nullable MissedGoal miss) {
        banner.guide(false);
        stage.pointAt(null);
        banner.root().show(miss == null);
        liveDiagram.showLoop(miss != null);
        liveChart.focus(miss == null ? null : miss.subject(), miss == null ? UnaryOperator.identity() : miss::decorate);
        choose(miss == null ? plot() : miss.plot());
    }

    /** For a drill's debrief: this chart in place of the run's own. */
    public void review(Chart shown) {
        guided = true;
        banner.guide(true);
        liveDiagram.showLoop(true);
        liveChart.focus(null, unused -> shown);
        choose(Plot.OUTCOMES);
    }

    /** Keeps these controls up to date, in place of any earlier ones, and returns their elements. */
    public List<Tag> bind(List<Control> shown) {
        controls = shown;
        return shown.stream().map(Control::root).toList();
    }

    /** Runs this whenever the controls are refreshed. */
    public void alsoRefresh(Runnable follower) {
        followers.add(follower);
    }

    /** Returns whether it needs another frame. */
    public boolean tick(long wallClock) {
        if (proof != null && !proof.isOpen()) {
            proof.close();
            proof = null;
        }
        boolean proving = proof != null && proof.tick(wallClock);
        boolean moving = redrawing.tick(wallClock, preferences.isStill());
        if (isTesting()) {
            drawRing();
        }
        return banner.announce(wallClock) || moving || proving || isTesting();
    }

    /** Whether a diagram is waiting for its experiment. */
    public boolean isTesting() {
        return liveDiagram.isTesting();
    }

    /** Says whether the key was one of the transport's. */
    public boolean press(String key) {
        return transport.press(key);
    }

    @Override
    public void move(long wallClock) {
        stage.moveDots();
        ring.moveSparks(wallClock);
    }

    @Override
    public void drawStage() {
        stage.repaint();
        if (liveDiagram.isStateDiagram()) {
            drawRing();
        }
    }

    @Override
    public boolean drawChart(long wallClock) {
        if (!offered.equals(liveChart.offered())) {
            offered = liveChart.offered();
            plots.options(offered.stream().map(Plot::title).toList());
        }
        if (!guided) {
            liveChart.dropChoiceIfNotOffered();
        }
        plots.show(!guided).choose(offered.indexOf(plot()));
        plotName.showText(guided ? plot().title() : "");
        liveChart.next(wallClock, preferences.isStill()).ifPresent(chart::show);
        chart.setPlayhead(Time.seconds(session.frame().now()));
        transport.refresh();
        return liveChart.isFalling();
    }

    @Override
    public void drawSentence() {
        banner.refresh();
    }

    @Override
    public void drawTheRest() {
        drawRing();
        stage.refreshList();
        ControlValues values = session.values();
        controls.forEach(control -> control.refresh().accept(values));
        followers.forEach(Runnable::run);
    }

    private void drawRing() {
        Optional<LiveDiagram.Shown> next = liveDiagram.next();
        if (!next.equals(ringShown)) {
            ringShown = next;
            boolean turning = next.filter(LiveDiagram.Shown::turning).isPresent();
            ringCard.show(next.isPresent()).flag("data-turning", turning);
            seeTheTest.show(turning);
            next.ifPresent(shown -> {
                ringTitle.text(shown.title());
                ring.show(shown.figure());
            });
        }
    }

    private void showProof(PageContext page) {
        Proof.of(session.frame()).ifPresent(test -> {
            session.playback().pause();
            proof = new ProofPanel(test, page);
        });
    }
}
