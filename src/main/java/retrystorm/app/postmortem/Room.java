package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.banner;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import retrystorm.app.postmortem.Element.Button;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.engine.Time;
import retrystorm.experiment.Variant;
import retrystorm.format.Folder;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.ConfiguredRetries;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Play;
import retrystorm.postmortem.prose.Report;
import retrystorm.teaching.lesson.Glossary;

/** The post-mortem room: a few numbered steps from a pasted report to a brief. A {@link Renderer} shows it. */
public final class Room extends ElementSource {
    public static final String TITLE = "Your post-mortem";
    public static final String INVITATION = "Have a post-mortem to explain? Start here.";
    public static final String SUMMARY =
            "Paste the report. See where the time went, check its cause and its action items, and leave with a brief.";
    public static final String FIXES = "Which fix helps?";

    /** A graph that is read within this time is not announced, so that the screen does not flicker. */
    private static final long QUICK = 400 * Time.MILLISECOND;

    private record Step(String name, String title, Supplier<Element> body) {}

    final Host host;
    final OpenIncident open;
    final Form form;
    final Terms terms;
    private final List<Step> steps;
    private int step;
    private Element offerToSave = NOTHING;
    private @Nullable Runnable whenSettled;
    private boolean readingSlowly;
    private long idleAt;
    private List<Object> drawnFor = List.of();

    /** The subject is a replay, a scenario, or else {@link Incident#UNKNOWN} for the incident that was last left. */
    public Room(Subject subject, Folder builtIn, Host host) {
        super(host.wake);
        this.host = host;
        open = new OpenIncident(subject, host);
        form = new Form(open);
        terms = new Terms(new Glossary(builtIn));
        CauseStep cause = new CauseStep(this, form, open);
        Supplier<Element> actions = new ActionsStep(this, form, open)::describe;
        Step brief = new Step("Brief", "Pass it on in one page", new BriefStep(this, form, open)::describe);
        ReportSteps report = new ReportSteps(this, form, open);
        steps = subject.isIncident()
                ? List.of(
                        new Step("Report", "Start from the report", report::paste),
                        new Step("Time", "Where did the time go?", report::time),
                        new Step("Cause", "Why did it last?", cause::stated),
                        new Step("Action items", "Would the action items have helped?", actions),
                        brief)
                : List.of(
                        new Step("Cause", subject.told().title() + ": why did it last?", cause::simulated),
                        new Step("Fixes", FIXES, actions),
                        brief);
        open.synchronize();
    }

    /** From 0. */
    public int step() {
        return step;
    }

    public int stepCount() {
        return steps.size();
    }

    public void goTo(int index) {
        step = index;
        whenSettled = null;
        offerToSave = NOTHING;
        form.forgetAccepted();
        focus("step-title");
    }

    @Override
    public void act(Runnable action) {
        form.finishTyping();
        super.act(() -> host.attempt.accept(action));
    }

    /** Replaces the incident, but asks first if that would lose work. {@code graphs} gives each graph's text. */
    public void open(Incident incident, UnaryOperator<String> graphs) {
        Runnable replace = () -> {
            open.replace(incident, graphs);
            form.reset();
            goTo(incident.text(Question.REPORT_TEXT).isEmpty() && !incident.equals(Incident.UNKNOWN) ? 1 : 0);
        };
        if (!open.isInNoFile()) {
            replace.run();
            return;
        }
        offerToSave = banner(
                "offer-to-save",
                Sentence.Tone.UNEASY,
                text(
                        Style.STRONG,
                        "One incident is kept at a time, and “" + open.told().title()
                                + "” has work that is in no file."),
                row(
                        button("save-first", Look.PRIMARY, "Save it first", () -> save(replace)),
                        button("discard", Look.PLAIN, "Discard it", replace),
                        button("cancel", Look.PLAIN, "Cancel", () -> goTo(step))));
        focus("save-first");
    }

    public void addGraph(String file, Supplier<String> text) {
        goTo(steps.stream().map(Step::name).toList().indexOf("Cause"));
        form.unfold(CauseStep.CHECK);
        new GraphsPart(this, form, open).add(file, text);
    }

    public void use(ConfiguredRetries settings) {
        act(() -> open.change(it -> it.with(settings)));
    }

    public void saveIncident() {
        save(() -> {});
    }

    /** Stores what was typed, and takes in what another window has stored. */
    public void synchronize() {
        if (open.synchronize()) {
            form.forgetAccepted();
            redraw();
        }
    }

    public boolean isIncident() {
        return open.subject().isIncident();
    }

    public boolean isSettled() {
        return open.isSettled() && !changed && whenSettled == null;
    }

    @Override
    public void close() {
        open.close();
    }

    @Override
    boolean tick(long wallClock, boolean reducedMotion) {
        if (open.tick(wallClock, form.isTyping())) {
            form.forgetAccepted();
        }
        idleAt = open.isReading() && idleAt > 0 ? idleAt : wallClock;
        readingSlowly = wallClock - idleAt > QUICK;
        boolean settled = open.isSettled();
        List<Object> state = List.of(
                System.identityHashCode(open.reading()),
                (int) (50 * open.analysis().progress()),
                readingSlowly,
                settled);
        changed |= !state.equals(drawnFor);
        drawnFor = state;
        Runnable waiting = whenSettled;
        if (waiting != null && settled) {
            whenSettled = null;
            act(waiting);
        }
        return !settled;
    }

    @Override
    Optional<List<Element>> takeChange() {
        if (!changed || (open.isReading() && !readingSlowly)) {
            return Optional.empty();
        }
        changed = false;
        terms.startScreen();
        Step shown = steps.get(step);
        List<Element> body = List.of(
                text("step-title", Style.TITLE, shown.title()),
                offerToSave,
                shown.body().get());
        return Optional.of(List.of(bar(), group("body-" + step, Layout.BODY, body), foot()));
    }

    @Override
    void finishTyping() {
        form.finishTyping();
        redraw();
    }

    /** Runs an action once the report is final, unless the user has left the step by then. */
    void whenSettled(Runnable action) {
        whenSettled = action;
    }

    boolean isWaiting() {
        return whenSettled != null;
    }

    Element progress() {
        return when(
                !open.analysis().isOver(),
                help("The simulations are " + Math.round(100 * open.analysis().progress()) + "% done."));
    }

    /** A button that removes a row from the list whose controls' ids start with this one. */
    Element remover(String id, int index, String what, UnaryOperator<Incident> remove) {
        return new Button(id + "-remove-" + index, Look.QUIET, "Remove", "Remove " + what, false, () -> {
            open.change(remove);
            form.forget(id + "-");
            focus("add-" + id);
        });
    }

    @Override
    void explain(Glossary.Entry term) {
        host.openGlossary().explain(term);
    }

    void play(String title, String introduction, List<Variant> runs, List<Play.Caption> captions) {
        host.play(title, new Clip(help(introduction), runs, captions, 0, host.background, wake));
    }

    private void save(Runnable then) {
        Incident incident = open.told();
        host.saveIncident(incident, () -> {
            open.markSaved(incident);
            then.run();
            finishTyping();
        });
    }

    private Element bar() {
        Element files = row(
                button("new", Look.QUIET, "New", () -> open(Incident.UNKNOWN, file -> "")),
                button("open", Look.QUIET, "Open…", host::chooseIncident),
                new Button("save", Look.QUIET, "Save…", "Save the incident as a file", false, this::saveIncident));
        return group(
                Layout.BAR,
                each(
                        Layout.STEPS,
                        steps,
                        (i, one) -> new Button(
                                "step-" + (i + 1),
                                Look.STEP,
                                (i + 1) + ". " + one.name(),
                                "",
                                i == step,
                                () -> goTo(i))),
                when(isIncident(), files));
    }

    private Element foot() {
        String kept = isIncident() ? "Your work stays on this device." : Report.NO_FORECAST;
        String name = BriefContent.shortened(open.told().text(Question.TITLE), 50);
        // A second click can come before these buttons are redrawn, so each keeps the step that it leads to.
        int previous = step - 1;
        int next = step + 1;
        return group(
                Layout.FOOT,
                when(step > 0, button("previous", Look.PLAIN, "Previous", () -> goTo(previous))),
                help(readingSlowly ? "Reading the graph…" : (name.isEmpty() ? "" : name + " · ") + kept),
                when(next < steps.size(), button("next", Look.PRIMARY, "Next", () -> goTo(next))));
    }
}
