package retrystorm.app.web.screens;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import retrystorm.app.editing.Session;
import retrystorm.app.playback.Playback;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.study.LessonSession;
import retrystorm.app.study.StepText;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.BrowserStore;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.Control;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.app.web.parts.RunPanel;
import retrystorm.experiment.figure.Comparison;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.RenderedStep;
import retrystorm.teaching.lesson.Step;

/** Plays a lesson, a replay or a lecture. */
public final class LessonView extends View {
    private static final String STEP = "step";
    private static final String UNCOUNTED =
            "A link skipped steps that you have not done, so nothing that you do here is saved.";

    private final PageContext context;

    private final LessonSession lessonSession;
    private final RunPanel run;
    private final StepPanel panel;
    private final Presenter presenter;
    private final Runnable finished;
    /** How many steps the learner has reached, if a link has taken them past those. Nothing is then stored. */
    private final OptionalInt lastCountedStep;

    private final Tag figure = Tag.of("section.card.figure-card").id("figure");
    private final Tag exhibit;
    private final Tag previous;
    private final Tag next;
    private final Tag again;

    private boolean scrolledTo;

    /**
     * Throws {@link BadInputException} for a link that it cannot follow.
     *
     * @param afterLastStep what follows the last step; with none, a lesson is offered for handing in
     */
    public LessonView(
            Lecture lecture,
            PageAddress link,
            GlossaryProse terms,
            PageContext context,
            @Nullable Runnable afterLastStep) {
        super("lesson", lecture.title());
        this.context = context;

        Lesson first = lecture.slides().get(0).lesson();
        LessonProgress stored = LessonProgress.of(first, context.store());
        Quantity stepNumber = Quantity.count(1, lecture.slides().size());
        int start = link.read(STEP, text -> stepNumber.parse(text).intValue() - 1)
                .orElse(lecture.isSingleLesson() ? stored.resumeAt() : 0);
        Lecture.Slide slide = lecture.slides().get(start);

        Scenario changed = AddressChanges.apply(
                slide.scenario(), link.without(STEP), slide.step().controls());
        int reached = Math.max(1, stored.reached());
        boolean ahead = lecture.isSingleLesson() && start >= reached;
        lastCountedStep = ahead ? OptionalInt.of(reached) : OptionalInt.empty();
        lessonSession =
                new LessonSession(lecture, ahead ? new BrowserStore(false) : context.store(), context.background());
        finished = afterLastStep != null ? afterLastStep : () -> handIn(first);
        run = new RunPanel(lessonSession.session(), context);
        previous = context.button("Back", "plain", this::backward).id("previous");
        again = context.button("Play again", "quiet", this::playAgain).id("again");
        next = context.button("Next", "primary", this::forward).id("next");
        panel = new StepPanel(lessonSession, terms, context, !ahead);
        presenter = new Presenter(context, !lecture.isSingleLesson(), this::press, this::presentingChanged);
        Tag head = panel.head(presenter.button());
        lastCountedStep.ifPresent(step -> head.add(uncountedNotice(step)));
        Tag foot = Tag.of("nav.step-foot", previous, again, next).label("Steps");
        exhibit = Tag.of("div.exhibit", run.root(), figure);
        // Presenting hides the top bar, which has the page's own first heading.
        Tag heading = Tag.of("h1.unseen.if-presenting", lecture.title()).in(context.language());
        root().add(heading, Tag.of("div.card.panel", head, panel.body(), foot), exhibit, presenter.blank());
        go(start, true);
        // The address is written a moment later than the store, so after a reload the stored settings are the newer.
        boolean resumed = !lessonSession.session().scenario().equals(slide.scenario());
        if (!changed.equals(slide.scenario()) && !(resumed && (Browser.isOwnAddress() || Browser.wasReloadedHere()))) {
            lessonSession.session().edit(changed);
        }
    }

    @Override
    public boolean tick(long wallClock) {
        if (!scrolledTo) {
            scrolledTo = true;
            fillScreen();
        }
        boolean moving = run.tick(wallClock);
        refresh();
        if (lessonSession.isTimeToLeave()) {
            leave();
        }
        boolean waiting = lessonSession.isPreparing() || lessonSession.isJudging();
        root().flag("data-ready", !waiting && !run.isTesting() && isPictureReady());
        return moving || waiting;
    }

    @Override
    public PageAddress link(boolean exact) {
        Session session = lessonSession.session();
        return PageAddress.EMPTY
                .with(STEP, String.valueOf(lessonSession.position() + 1))
                .then(AddressChanges.between(session.document().original(), session.scenario()));
    }

    @Override
    public List<Shortcut> keys() {
        return List.of(
                new Shortcut("Right or Page Down", "The next step"),
                new Shortcut("Left or Page Up", "The step before"),
                new Shortcut(presenter.isOn() ? "1 to 5" : "1 to 5, or A to E", "Make a prediction"),
                new Shortcut("K", "Play or pause"),
                new Shortcut("R", "Play the step again"),
                new Shortcut("F5, Esc", "Start or stop presenting"),
                new Shortcut("B or a full stop", "Blank the screen while presenting"));
    }

    @Override
    public boolean press(String key) {
        switch (key) {
            case "ArrowRight", "PageDown" -> forward();
            case "ArrowLeft", "PageUp" -> backward();
            case "r" -> turnTo(lessonSession.position(), true);
            case "k" -> lessonSession.togglePause();
            default -> {
                OptionalInt chosen = IntStream.range(0, panel.choiceCount())
                        .filter(i -> key.equals(String.valueOf(i + 1))
                                || (!presenter.isOn() && key.equalsIgnoreCase(Comparison.letter(i))))
                        .findFirst();
                chosen.ifPresent(panel::choose);
                return chosen.isPresent() || presenter.blanksOn(key);
            }
        }
        return true;
    }

    @Override
    public boolean keepsWork() {
        return lessonSession.lecture().isSingleLesson();
    }

    @Override
    public void close() {
        presenter.close();
        lessonSession.close();
    }

    /** Only the sentence, the loop and the diagram of states wait for the run's explanation. */
    private boolean isPictureReady() {
        Lecture.Slide slide = lessonSession.slide();
        Playback playback = lessonSession.session().playback();
        boolean explained = slide.isNarrated(presenter.isOn())
                || slide.step().loop()
                || slide.step().diagram() == Step.Diagram.STATES;
        // A run that plays is explained again and again, and the last explanation stays on show meanwhile.
        boolean hasOne = playback.frame().summary().explanation().isPresent();
        return (explained && !hasOne) ? playback.isSettled() : playback.hasArrived();
    }

    private void forward() {
        // A clicker cannot scroll, so it first goes through a text that does not fit.
        if (presenter.isOn() && lessonSession.hasPlayed() && panel.scrollOn()) {
            return;
        }
        switch (lessonSession.nextAction(presenter.isOn())) {
            case PREDICT -> context.tell(LessonSession.PREDICT_FIRST);
            case SKIP -> lessonSession.finishPlaying();
            case NEXT -> turnTo(lessonSession.position() + 1, true);
            case LEAVE -> lessonSession.finish(presenter.isOn());
        }
    }

    private void backward() {
        if (lessonSession.position() > 0) {
            turnTo(lessonSession.position() - 1, false);
        }
    }

    private void playAgain() {
        if (lessonSession.hasPlayed()) {
            go(lessonSession.position(), true);
        } else {
            lessonSession.togglePause();
        }
    }

    private Tag uncountedNotice(int reached) {
        Tag back = context.button("Go to step " + reached, "link", () -> turnTo(reached - 1, true));
        return Tag.of("p.line.toned", UNCOUNTED + " ").add(back).id("uncounted").tone(Sentence.Tone.UNEASY);
    }

    private void explainUncounted(int reached) {
        context.ask(
                "This lesson is not finished yet",
                List.of(Tag.of("p", UNCOUNTED + " To finish the lesson, carry on from step " + reached + ".")),
                context.choice("Not now", "plain", () -> {}),
                context.choice("Go to step " + reached, "primary", () -> turnTo(reached - 1, true))
                        .id("resume"));
    }

    private void leave() {
        OptionalInt unmet = lessonSession.unmetExercise();
        if (lastCountedStep.isPresent()) {
            explainUncounted(lastCountedStep.getAsInt());
        } else if (unmet.isPresent()) {
            explainUnmet(unmet.getAsInt());
        } else {
            context.guard(finished);
        }
    }

    private void explainUnmet(int unmet) {
        Runnable leave = () -> {
            context.closeDialog();
            finished.run();
        };
        context.ask(
                LessonSession.EXERCISE_UNMET,
                List.of(Tag.of("p", lessonSession.whyUnfinished(unmet))),
                context.button(LessonSession.FINISH_ANYWAY, "plain", leave).id("finish-anyway"),
                context.choice(LessonSession.KEEP_TRYING, "primary", () -> turnTo(unmet, false))
                        .id("keep-trying"));
    }

    private void handIn(Lesson lesson) {
        if (lessonSession.lecture().isSingleLesson()) {
            HandInDialog.open(List.of(lesson), context);
        } else {
            context.tell("That was the last step.");
        }
    }

    private void turnTo(int position, boolean play) {
        context.dismiss();
        context.closeDialog();
        go(position, play);
        if (position < lastCountedStep.orElse(0) && !presenter.isOn()) {
            // This session stores nothing, so reopen the lesson with one that does.
            context.reopen();
            return;
        }
        panel.focusHeading();
        fillScreen();
    }

    /** On a phone the step takes the whole screen, and the top bar is a scroll away. */
    private void fillScreen() {
        Window window = Window.current();
        window.scrollTo(
                0,
                window.getScrollY() + root().element().getBoundingClientRect().getTop());
    }

    private void presentingChanged() {
        if (presenter.isOn()) {
            lessonSession.startPresenting();
        }
        // The first step played before the presentation began, so the audience has not seen it.
        boolean first = presenter.isOn() && lessonSession.position() == 0;
        turnTo(lessonSession.position(), first || !lessonSession.hasPlayed());
    }

    private void go(int position, boolean play) {

        lessonSession.goTo(position, play);
        Step step = lessonSession.slide().step();
        boolean staged = step.view() instanceof Step.OnStage;
        root().flag("data-exercise", !step.controls().isEmpty());
        run.root().show(staged);
        run.guide(lessonSession.slide());
        figure.show(!staged).replaceChildren(List.of());
        exhibit.element().setScrollTop(0);
        panel.enter(run.bind(step.controls().stream()
                .map(address -> Control.of(address, lessonSession.session(), context))
                .toList()));
        refresh();
    }

    private void show(RenderedStep ready) {
        ready.figure().ifPresent(drawn -> figure.replaceChildren(StepFigure.of(ready, drawn, context.preferences())));
        panel.offer(ready.choices());
    }

    private void refresh() {
        lessonSession.receivePage().ifPresent(this::show);
        StepText text = StepText.of(lessonSession, presenter.isOn());
        panel.refresh(text);
        boolean over = presenter.isOn() && lessonSession.nextAction(true) == LessonSession.NextAction.LEAVE;
        previous.flag("disabled", lessonSession.position() == 0);
        next.text(text.next()).set("aria-disabled", String.valueOf(text.waiting() || over));
        Step step = lessonSession.slide().step();
        boolean playing = lessonSession.session().player().isPlaying();
        again.show(step.playingTime() > 0 && step.controls().isEmpty())
                .text(lessonSession.hasPlayed() ? "Play again" : playing ? "Pause" : "Play");
    }
}
