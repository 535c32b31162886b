package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.teavm.jso.dom.html.HTMLElement;
import retrystorm.app.study.ExerciseText;
import retrystorm.app.study.GoalState;
import retrystorm.app.study.LessonSession;
import retrystorm.app.study.StepText;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.format.LanguageTag;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.RenderedStep;

/** The panel beside a step: its heading, its text, its question or the last one's answer, its goal and its controls. */
final class StepPanel {
    /** The sizes of a projected text, in pixels of a screen of 1280 by 720. The first that fits is used. */
    private static final List<Integer> PROJECTED_SIZES = List.of(26, 23, 21, 19, 18);

    private static final double SCROLLED_SHARE = 0.8;

    private final LessonSession lessonSession;
    private final GlossaryProse terms;
    private final PageContext context;
    private final boolean counted;

    private final Tag where = Tag.of("p.where").id("where");
    private final Tag title =
            Tag.of("h2.title").id("step-title").set("tabindex", "-1").set("aria-describedby", "where");
    private final Tag progress = Tag.of("progress").label("Simulating");
    private final Tag words = Tag.of("div.stack").id("words");
    private final Tag choices = Tag.of("div.choices").set("role", "group").label("Your prediction");
    private final Tag hands = Tag.of("p.help").id("hands");
    private final Tag goal = Tag.of("p.line.toned").id("goal");
    private final Tag controls = Tag.of("div.controls");
    private final Tag conditions = Tag.of("ul.conditions").id("conditions").label("The goal's conditions");
    private final Tag help = Tag.of("div.stack").id("exercise-help");
    private final Tag readings = Tag.of("div.readings").id("readings");
    private final Tag sources = Tag.of("p.help.sources");
    private final Tag body = Tag.of(
                    "div.step-body",
                    progress,
                    words,
                    choices,
                    hands,
                    goal,
                    controls,
                    // These change height as the run is judged, which would move a slider below them during a drag.
                    conditions,
                    help,
                    readings,
                    sources)
            .set("tabindex", "0")
            .set("role", "group")
            .label("The step's text");
    private final List<Tag> choiceButtons = new ArrayList<>();

    private List<Object> shownWords = List.of();
    private List<Object> fittedFor = List.of();
    private List<ExerciseText.Row> shownRows = List.of();
    private List<Object> shownHelp = List.of();
    private boolean outcomeAnnounced;
    private boolean announcedAsMet;

    /** @param counted whether the learner's work is stored */
    StepPanel(LessonSession lessonSession, GlossaryProse terms, PageContext context, boolean counted) {
        this.lessonSession = lessonSession;
        this.terms = terms;
        this.context = context;
        this.counted = counted;
    }

    /** @param tool goes in the corner above the heading */
    Tag head(Tag tool) {
        return Tag.of("div.step-head", Tag.of("div.row", where, tool), title);
    }

    Tag body() {
        return body;
    }

    /** Starts a step, whose text may be yet to come. */
    void enter(List<Tag> stepControls) {
        choiceButtons.clear();
        choices.replaceChildren(choiceButtons);
        controls.replaceChildren(stepControls);
        body.element().setScrollTop(0);
        outcomeAnnounced = false;
        announcedAsMet = false;
    }

    void offer(List<RenderedStep.Explanation> offered) {
        for (RenderedStep.Explanation choice : offered) {
            int index = choiceButtons.size();
            Tag button = context.button("", "choice", () -> lessonSession.predict(index))
                    .id("choice-" + choice.letter());
            choiceButtons.add(button.add(
                    Tag.of("span.letter", choice.letter()),
                    Tag.of("span", choice.text()).in(language())));
        }
        choices.replaceChildren(choiceButtons);
    }

    int choiceCount() {
        return choiceButtons.size();
    }

    /** The choice takes the focus, so that a screen reader says what a key has chosen. */
    void choose(int index) {
        lessonSession.predict(index);
        choiceButtons.get(index).pressed(true).element().focus();
    }

    void focusHeading() {
        Browser.focus(title.element());
    }

    /** Scrolls on through a text that is too long to show at once. Says whether there was more. */
    boolean scrollOn() {
        HTMLElement text = body.element();
        int before = text.getScrollTop();
        text.setScrollTop(before + (int) (SCROLLED_SHARE * text.getClientHeight()));
        return text.getScrollTop() > before + 1;
    }

    void refresh(StepText text) {
        Optional<RenderedStep> page = lessonSession.page();
        boolean preparing = lessonSession.isPreparing();
        progress.show(preparing).progress(preparing ? lessonSession.progress() : OptionalDouble.empty());
        // The text is replaced only when it changes, since a term in it may have the focus.
        List<Object> state = List.of(text.where(), preparing, text.title(), text.answers(), text.readings());
        if (!state.equals(shownWords)) {
            shownWords = state;
            boolean hadFocus = words.element().querySelector(":focus") != null;
            boolean headingKeepsFocus = Browser.is(title.element(), ":focus")
                    && !text.title().equals(title.element().getTextContent());
            Lecture.Slide slide = lessonSession.slide();
            where.quoting(text.where(), language(), List.of(slide.lesson().title()));
            title.quoting(text.title(), language(), List.of(slide.step().title()));
            words.replaceChildren(text.answers().stream()
                            .map(answer -> lineFor(answer).quoting(answer.text(), language(), quotes(page)))
                            .toList())
                    .add(terms.of(text.text()).in(page.isPresent() ? language() : LanguageTag.ENGLISH));
            sources.showText(String.join("\n", text.sources()));
            readings.replaceChildren(List.of(Tag.of("h3.help", Lesson.Reading.HEADING)))
                    .add(text.readings().stream().map(this::reading).toList())
                    .show(!text.readings().isEmpty());
            if (hadFocus) {
                focusHeading();
            } else if (headingKeepsFocus) {
                // A screen reader does not read a heading again when only its words change.
                context.announce(Tag.of("p")
                        .quoting(text.title(), language(), List.of(slide.step().title())));
            }
        }
        announceOutcome(text, page);
        for (int i = 0; i < choiceButtons.size(); i++) {
            choiceButtons.get(i).pressed(lessonSession.prediction(false).equals(OptionalInt.of(i)));
        }
        boolean presenting = context.preferences().isPresenting();
        hands.showText(
                presenting && !choiceButtons.isEmpty() ? "Show of hands: keys 1 to " + choiceButtons.size() : "");
        showGoal(page);
        if (presenting) {
            fit();
        }
    }

    private void announceOutcome(StepText text, Optional<RenderedStep> page) {
        String outcome = text.answers().stream()
                .filter(answer -> answer.standing() != StepText.Standing.OPEN)
                .map(StepText.Answer::spoken)
                .collect(Collectors.joining(" "));
        if (!outcome.isEmpty() && !outcomeAnnounced) {
            outcomeAnnounced = true;
            context.announce(Tag.of("p").quoting(outcome, language(), quotes(page)));
        }
    }

    private void showGoal(Optional<RenderedStep> page) {
        GoalState state = lessonSession.goal();
        ExerciseText exercise = ExerciseText.of(lessonSession);
        showExercise(exercise, page.map(RenderedStep::hint).orElse(""));
        String asked = page.map(RenderedStep::goal).orElse("");
        String shown = state.isMet() && !counted && !asked.isEmpty()
                ? "✓ Met, but not saved: " + asked
                : exercise.goal().text();
        goal.quoting(shown, language(), List.of(asked))
                .show(!shown.isEmpty())
                .tone(exercise.goal().tone());
        if (!asked.isEmpty() && state.run() != GoalState.Run.UNJUDGED && state.isMet() != announcedAsMet) {
            announcedAsMet = state.isMet();
            String news = (announcedAsMet ? "The goal is met: " : "This run does not meet the goal: ") + asked;
            context.announce(Tag.of("p").quoting(news, language(), List.of(asked)));
        }
    }

    private void showExercise(ExerciseText exercise, String hint) {
        if (!exercise.rows().equals(shownRows)) {
            shownRows = exercise.rows();
            conditions.replaceChildren(
                    shownRows.stream().map(StepPanel::condition).toList());
        }
        conditions.show(!shownRows.isEmpty());
        if (!List.of(exercise.help(), exercise.offer()).equals(shownHelp)) {
            shownHelp = List.of(exercise.help(), exercise.offer());
            boolean asked = help.element().querySelector(":focus") != null;
            List<Tag> lines = exercise.help().stream()
                    .map(line -> Tag.of("p.line")
                            .quoting(line, language(), List.of(hint))
                            .set("tabindex", "-1"))
                    .toList();
            help.replaceChildren(lines).show(!hint.isEmpty());
            if (!exercise.offer().isEmpty()) {
                help.add(context.button(exercise.offer(), "plain", lessonSession::askForHelp)
                        .id("more-help"));
            }
            if (asked && !lines.isEmpty()) {
                lines.get(lines.size() - 1).element().focus();
            }
        }
    }

    private static Tag condition(ExerciseText.Row row) {
        Tag mark = Tag.of("span", row.mark()).set("role", "img").label(row.standing());
        return Tag.of("li.toned", mark, Tag.of("span.demand", row.demand()), Tag.of("strong", row.value()))
                .tone(row.tone());
    }

    private Tag reading(Lesson.Reading reading) {
        Tag name = reading.address().isEmpty()
                ? Tag.of("strong", reading.title())
                : Tag.of("a", reading.title())
                        .set("href", reading.address())
                        .set("target", "_blank")
                        .set("rel", "noreferrer");
        return Tag.of("div", name, Tag.of("p.help", reading.details())).in(language());
    }

    private void fit() {
        List<Object> state = List.of(
                shownWords, context.preferences().leastText(), choiceButtons.size(), shownRows.size(), shownHelp);
        if (state.equals(fittedFor)) {
            return;
        }
        fittedFor = state;
        for (int size : PROJECTED_SIZES) {
            body.set("style", "--projected-size: " + size);
            if (body.element().getScrollHeight() <= body.element().getClientHeight()) {
                return;
            }
        }
    }

    private LanguageTag language() {
        return lessonSession.lecture().languageOf(lessonSession.slide(), context.language());
    }

    /** The author's words in the answers to a question. */
    private static List<String> quotes(Optional<RenderedStep> page) {
        return page.map(RenderedStep::answers).orElse(List.of()).stream()
                .flatMap(answer -> Stream.of(answer.text(), answer.why()))
                .toList();
    }

    private static Tag lineFor(StepText.Answer answer) {
        return switch (answer.standing()) {
            case OPEN -> Tag.of("p.line");
            case RIGHT -> Tag.of("p.line.toned");
            case WRONG -> Tag.of("p.line.toned").tone(Sentence.Tone.BAD);
            case ASIDE -> Tag.of("p.help");
        };
    }
}
