package retrystorm.app.web.screens;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import retrystorm.app.editing.ParameterControl;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.AddressChanges;
import retrystorm.app.showing.PageAddress;
import retrystorm.app.showing.Shortcut;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.ChallengeText;
import retrystorm.app.study.GoalText;
import retrystorm.app.study.HandInForm;
import retrystorm.app.study.StudentId;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.app.web.parts.Control;
import retrystorm.app.web.parts.GlossaryProse;
import retrystorm.app.web.parts.RunPanel;
import retrystorm.param.BadInputException;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.picture.plot.Plot;
import retrystorm.picture.story.Sentence;
import retrystorm.scenario.Address;
import retrystorm.scenario.Assignment;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.MissedGoal;
import retrystorm.teaching.lesson.Prose;

/** One challenge: its goals above the stage, and its story and controls beside it. */
public final class ChallengeView extends View implements ChallengeSession.Display {
    private static final String INCIDENT = "incident";
    private static final String SEED = "seed";

    private final Challenge challenge;
    private final PageContext context;
    private final GlossaryProse terms;
    private final ChallengeSession challengeSession;
    private final RunPanel run;
    private final Tag goals = Tag.of("div.goals");
    private final Tag why = Tag.of("p.line.toned")
            .id("miss")
            .set("role", "status")
            .tone(Sentence.Tone.BAD)
            .show(false);
    private final Tag story = Tag.of("div.stack");
    private final Tag status = Tag.of("strong").id("status").set("role", "status");
    private final Tag scoreStrip = Tag.of("p.glance.if-narrow").set("aria-hidden", "true");
    private final Tag worth = Tag.of("p.help").id("worth");

    private final Tag progress = Tag.of("progress").label("Marking");
    private final Tag hint;
    private final List<Control> controls;
    private final SavedFields fields = new SavedFields();
    private final ProblemSetPanel measuring;

    private Tag lastText = story;

    /** Throws {@link BadInputException} for a link that it cannot follow. */
    public ChallengeView(Challenge given, PageAddress link, GlossaryProse terms, PageContext context) {
        super("challenge", given.title());
        challenge = StudentId.variantOf(given, context.store());
        this.context = context;
        this.terms = terms;
        List<String> names = List.copyOf(challenge.incidents().keySet());
        String incident =
                link.read(INCIDENT, name -> Spelling.among(name, names)).orElse(names.get(0));
        double seed =
                link.read(SEED, Quantity.count(1, challenge.seeds())::parse).orElse(1.0);
        Scenario scenario = requireNonNull(challenge.incidents().get(incident));
        AddressMoment moment = AddressMoment.read(link, scenario);
        List<Assignment<?>> linked = challenge.enforce(settingsIn(link, scenario));
        challengeSession = new ChallengeSession(challenge, context.store(), context.background());
        Session session = challengeSession.session();
        run = new RunPanel(session, context);
        hint = context.button("", "link", this::openHint).id("hint").show(false);

        controls = challenge.allowances().stream()
                .map(allowance -> Control.of(
                        new ParameterControl<>(allowance.address(), session),
                        allowance.sliderScale(),
                        allowance.words(),
                        context))
                .toList();
        Tag text = Tag.of("div.story", Tag.of("h2.title", challenge.title()).in(context.language()))
                .add(challenge.isProblemSet() ? List.of(ProblemSetPanel.idForm(challenge, context)) : List.of())
                .add(story, hint)
                .add(StudentId.isMissing(challenge) ? List.of() : questions());
        measuring = new ProblemSetPanel(challenge, challengeSession, fields, context);
        Tag body = Tag.of("div.step-body", text);
        Tag incidents = incidents();
        Tag caption = Tag.of("strong").id("caption").show(false);
        Tag settings = Tag.of(
                "div.settings",
                Tag.of(
                        "div.row",
                        Tag.of("h2.heading", "Your settings"),
                        Tag.of(
                                "div.buttons",
                                revertButton("Undo", session::undo).id("undo"),
                                revertButton("Reset", challengeSession::reset).id("reset"))),
                Tag.of("div.controls").add(run.bind(controls)),
                Tag.of("p.help", ChallengeText.howItIsMarked(challenge)));
        Tag foot = Tag.of(
                "div.step-foot",
                Tag.of("div.marks", status, progress, scoreStrip, worth),
                context.button("Hand in", "primary", this::handIn).id("hand-in").show(!StudentId.isMissing(challenge)));
        if (challenge.isProblemSet()) {
            addParts(body, caption, List.of(settings, goals, incidents));
        }
        // The story comes first for a screen reader and the Tab key. The stylesheet puts the stage on its left.
        root().add(
                        Tag.of("div.card.panel", body.add(settings), foot),
                        Tag.of(
                                "div.exhibit",
                                Tag.of("h2.unseen", "Goals"),
                                caption,
                                goals,
                                incidents,
                                why,
                                run.root()));
        showMiss(null);
        showGrades();
        challengeSession.watch(incident, (long) seed, 0);
        moment.show(session, run);
        offer(linked);
    }

    @Override
    public boolean tick(long wallClock) {
        challengeSession.update(this);
        progress.show(!challengeSession.isSettled()).progress(challengeSession.progress());
        return run.tick(wallClock) || !challengeSession.isSettled();
    }

    @Override
    public void storeChanged() {
        challengeSession.work();
        showAnswers();
    }

    @Override
    public void showExperiments() {
        measuring.refresh();
    }

    @Override
    public PageAddress link(boolean exact) {
        // A problem set's settings and moments belong to one student's system.
        if (challenge.isProblemSet()) {
            return PageAddress.EMPTY;
        }
        Session session = challengeSession.session();
        long seed = session.scenario().seed();
        return PageAddress.EMPTY
                .withIf(challenge.incidents().size() > 1, INCIDENT, challengeSession.incident())
                .withIf(seed != 1, SEED, String.valueOf(seed))
                .then(AddressMoment.write(session, run.plot(), exact))
                .then(AddressChanges.of(challenge.policyOf(session.scenario())));
    }

    @Override
    public List<Shortcut> keys() {
        return RunPanel.KEYS;
    }

    @Override
    public boolean press(String key) {
        return run.press(key);
    }

    @Override
    public void close() {
        challengeSession.close();
    }

    private static List<Assignment<?>> settingsIn(PageAddress link, Scenario scenario) {
        List<Assignment<?>> linked = new ArrayList<>();
        for (PageAddress.Part part : link.without(INCIDENT, SEED, AddressMoment.AT, AddressMoment.CHART)
                .parts()) {
            linked.add(part.read(
                    value -> Address.parse(part.key(), scenario.owners()).toText(value)));
        }
        return linked;
    }

    /** Adds a problem set's two parts, of which the screen shows one at a time. */
    private void addParts(Tag body, Tag caption, List<Tag> ofSettings) {
        Tag measure = context.button(ChallengeText.MEASURE, "plain", challengeSession.experiments()::showSystem)
                .id("measure");
        Tag choose = context.button(ChallengeText.CHOOSE, "plain", challengeSession::chooseSettings)
                .id("choose");
        if (challengeSession.experiments().isOffered()) {
            body.add(Tag.of("div.segments", measure, choose), measuring.root());
        }
        Runnable refresh = () -> {
            boolean isMeasuring = challengeSession.experiments().isOnStage();
            measure.pressed(isMeasuring);
            choose.pressed(!isMeasuring);
            measuring.root().show(isMeasuring);
            caption.showText(challengeSession.experiments().caption());
            ofSettings.forEach(part -> part.show(!isMeasuring));
        };
        refresh.run();
        run.alsoRefresh(refresh);
    }

    private List<Tag> questions() {
        List<Tag> folds = new ArrayList<>();
        challenge.questions().forEach((key, question) -> {
            Tag area =
                    Tag.of("textarea").set("rows", "4").in(context.language()).label(question);
            Tag field = fields.bind("draft-" + key, challengeSession.answer(key, question), area);
            Tag summary = Tag.of(
                    "summary",
                    Tag.of("strong", "Answer in writing: "),
                    Tag.of("span", question).in(context.language()));
            folds.add(Tag.of("details.question", summary, Tag.of("div.field", field))
                    .id("question-" + key));
        });
        return folds;
    }

    private Tag revertButton(String label, Runnable action) {
        return context.button(label, "quiet", () -> {
            controls.forEach(Control::discardRefusedValue);
            action.run();
        });
    }

    private void openHint() {
        challengeSession.openHint(this);
        // The button may have gone, and the keyboard must not lose its place.
        lastText.element().focus();
    }

    private void handIn() {
        for (Control control : controls) {
            if (control.holdsRefusedValue()) {
                control.focusField();
                throw new BadInputException(
                        "One of your values was refused. Correct it before you hand in, or press Escape to go back to the last value.");
            }
        }
        HandInDialog.open(
                HandInForm.of(challenge, challengeSession, context.store().isKept()), fields, context);
    }

    /** Someone else's link must not cost a student their own work. */
    private void offer(List<Assignment<?>> linked) {
        // After a reload the address has this tab's own settings, and the store may have newer ones from another tab.
        boolean reloaded = Browser.isOwnAddress() && context.store().isKept();
        if (linked.isEmpty() || reloaded || challengeSession.hasPolicy(linked)) {
            return;
        }
        if (challengeSession.hasPolicy(List.of())) {
            challengeSession.apply(linked);
        } else {
            String warning =
                    "They differ from the ones that you have here, and would take their place. Undo brings yours back.";
            context.ask(
                    "Use the link's settings?",
                    List.of(Tag.of("p", warning)),
                    context.choice("Keep mine", "primary", () -> {}).id("keep-mine"),
                    context.choice("Use the link's", "plain", () -> challengeSession.apply(linked))
                            .id("use-link"));
        }
    }

    private Tag incidents() {
        Tag row = Tag.of("div.incidents", Tag.of("span.help", "Watch"));
        challenge.incidents().forEach((name, scenario) -> {
            Tag button = context.button(scenario.name(), "plain", () -> {
                run.choose(Plot.LOAD);
                challengeSession.play(name);
            });
            row.add(button.in(context.language()));
            run.alsoRefresh(() -> button.pressed(name.equals(challengeSession.incident())));
        });
        return row;
    }

    @Override
    public void showGrades() {
        List<GoalText> results = challengeSession.goals();
        goals.replaceChildren(results.stream().map(this::goal).toList());
        // On a phone the goals have scrolled away by the time that a control is in reach.
        scoreStrip.replaceChildren(results.stream()
                .map(goal -> Tag.of("span.toned", goal.value().text())
                        .tone(goal.value().tone()))
                .toList());
        status.text(challengeSession.status());
        worth.showText(challengeSession.worth());
        showAnswers();
    }

    private void showAnswers() {
        fields.refresh();
        measuring.refresh();
    }

    private Tag goal(GoalText goal) {
        Tag row = Tag.of("div.row", Tag.of("strong.score", goal.value().text()));
        goal.miss()
                .ifPresent(
                        missed -> row.add(context.button(GoalText.WHY, "link", () -> challengeSession.findMiss(missed))
                                .label(goal.whySpoken())));
        return Tag.of(
                        "div.goal.toned",
                        Tag.of("span", goal.text()).in(context.language()),
                        row,
                        Tag.of("span.help", goal.demand()))
                .id("goal-" + goal.key())
                .tone(goal.value().tone());
    }

    @Override
    public void showMiss(@Nullable MissedGoal miss) {
        why.showText(miss == null ? "" : miss.sentence());
        run.explain(miss);
        if (miss != null) {
            why.element().scrollIntoView();
        }
    }

    @Override
    public void addText(Prose text, boolean isHint, String hintOffer) {
        lastText = terms.of(text).in(context.language());
        story.add(lastText);
        hint.showText(hintOffer);
        if (isHint) {
            lastText.set("class", "prose line").set("tabindex", "-1");
        }
    }
}
