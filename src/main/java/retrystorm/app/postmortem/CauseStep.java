package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.banner;
import static retrystorm.app.postmortem.Element.button;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.columns;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Look;
import retrystorm.app.postmortem.Element.Picture;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.experiment.Variant;
import retrystorm.picture.story.Sentence;
import retrystorm.postmortem.incident.Answers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.postmortem.incident.Question;
import retrystorm.postmortem.incident.TriedMeasure;
import retrystorm.postmortem.inference.Claim;
import retrystorm.postmortem.prose.Report;

/** The step in which the manager gives the report's cause. The facts against which it is checked are in a fold. */
record CauseStep(Room room, Form form, OpenIncident open) {
    static final String CHECK = "check";

    Element stated() {
        Report report = open.report();
        Incident told = open.told();
        Question<OutageCause> question = Question.REPORTED_CAUSE;
        Element cause = form.ask(
                new Form.Input(
                        question.key(),
                        question.prompt(),
                        "",
                        told.text(question),
                        (it, key) -> it.withText(question, key)),
                "It does not say",
                Stream.of(OutageCause.values())
                        .map(one -> new Question.Option(one.key(), inEverydayWords(one)))
                        .toList());
        boolean hasFacts = form.anyAnswered(Question.FACTS)
                || !told.tried().isEmpty()
                || !told.graphs().isEmpty()
                || describesItsSystem();
        Element asked = stack(
                card(cause, help("Look for why it went on, not for what set it off.")),
                when(
                        !told.text(Question.REPORT_TEXT).isEmpty(),
                        form.fold("show-report", "Show the report", false, () -> card(room.terms.markedReport(told)))),
                form.fold(CHECK, "Check it against facts and graphs", hasFacts, this::facts));
        boolean checking = form.isOpen(CHECK);
        List<String> notes = report.notes().stream()
                .filter(note -> !open.subject().fromGraphs().notes().contains(note))
                .toList();
        Element found = stack(
                when(
                        checking
                                || told.answer(question).isPresent()
                                || report.findings().cause().isPresent(),
                        lead(report)),
                card(room.terms.list("What does not fit", false, report.clashes())),
                card(room.terms.list(report.loopHeading(), true, report.loop()), play(report)),
                checking
                        ? card(
                                room.terms.list(
                                        report.supportHeading(),
                                        false,
                                        report.support().stream()
                                                .map(Claim::text)
                                                .toList()),
                                room.terms.list("What to ask the engineers", false, report.questions()),
                                room.terms.list("What is missing", false, notes))
                        : NOTHING);
        return stack(columns(asked, found), when(checking, new GraphsPart(room, form, open).describe()));
    }

    /** For a scenario or a replay, whose cause is found by simulating it. */
    Element simulated() {
        Report report = open.report();
        if (!open.analysis().isOver()) {
            return card(room.progress());
        }
        Element chart = report.chart()
                .<Element>map(shown -> new Picture("served", shown, Double.NaN))
                .orElse(NOTHING);
        Element words = card(
                room.terms.list(report.loopHeading(), true, report.loop()),
                room.terms.explained(report.happened().text()),
                room.terms.list("What to ask the engineers", false, report.questions()));
        return stack(lead(report), columns(words, card(chart)));
    }

    private static String inEverydayWords(OutageCause cause) {
        return switch (cause) {
            case FAULT -> "The first fault was slow to fix";
            case OVERLOAD -> "Too many customers came";
            case BACKLOG -> "Work piled up (a backlog)";
            case RETRIES -> "Failed requests were sent again (retries)";
            case COLD_CACHE -> "The store of recent answers (the cache) emptied";
            case RESTARTS -> "Servers kept dying in turn";
            case THRASHING -> "Too much work slowed the servers (thrashing)";
            case RECONNECTS -> "Everyone reconnected at once";
            case REDELIVERY -> "Slow jobs were handed out again";
            case OTHER -> "Something else";
        };
    }

    private Element lead(Report report) {
        Sentence lead = report.lead();
        return banner(
                "lead",
                lead.tone(),
                room.terms.explained(Style.STRONG, lead.headline()),
                room.terms.explained(lead.text()));
    }

    private Element play(Report report) {
        String about = "Each dot is a request. Choose a caption to go to that moment.";
        return report.play()
                .map(play -> row(button(
                        "play-it",
                        Look.PRIMARY,
                        "Play it",
                        () -> room.play(
                                "A system like yours",
                                about,
                                List.of(new Variant("", play.scenario())),
                                play.captions()))))
                .orElse(room.progress());
    }

    private Element facts() {
        List<TriedMeasure> tried = open.told().tried();
        List<TriedMeasure> restart = List.of(new TriedMeasure(Answers.Measure.RESTART, Answers.Result.NOTHING, ""));
        return card(
                help(
                        "Answer what the report tells you. A graph, which an engineer exports from your monitoring, can answer some questions for you."),
                form.questions(Question.FACTS),
                each(Layout.STACK, tried, this::tried),
                row(
                        button("add-tried", Look.PLAIN, "Add something that was tried", () -> {
                            open.change(it -> it.withTried(Form.plus(tried, restart)));
                            room.focus("tried-what-" + tried.size());
                        }),
                        button("add-graph", Look.PLAIN, "Add a graph…", room.host::chooseGraph)),
                form.fold(
                        "more-questions",
                        "More questions",
                        describesItsSystem(),
                        () -> stack(form.questions(Question.SYSTEM), retrySettings())));
    }

    private boolean describesItsSystem() {
        return form.anyAnswered(Question.SYSTEM) || open.told().configured().isPresent();
    }

    private Element tried(int index, TriedMeasure step) {
        String name = "attempt " + (index + 1);
        Consumer<TriedMeasure> replace =
                changed -> open.change(it -> it.withTried(Form.edited(it.tried(), index, old -> List.of(changed))));
        return row(
                Form.menu(
                        "tried-what-" + index,
                        "What was tried in " + name,
                        List.of(Answers.Measure.values()),
                        step.what(),
                        Answers.Measure::words,
                        what -> replace.accept(new TriedMeasure(what, step.result(), step.at()))),
                Form.menu(
                        "tried-result-" + index,
                        "What came of " + name,
                        List.of(Answers.Result.values()),
                        step.result(),
                        Answers.Result::words,
                        result -> replace.accept(new TriedMeasure(step.what(), result, step.at()))),
                room.remover(
                        "tried", index, name, it -> it.withTried(Form.edited(it.tried(), index, old -> List.of()))));
    }

    private Element retrySettings() {
        Optional<Runnable> choose = room.host.retrySettings();
        String invitation =
                "An engineer can give you the file with your real retry settings. We keep only its retry values.";
        String words = open.told()
                .configured()
                .map(real -> "From your settings: " + real.words() + " Your own answers come first.")
                .orElse(choose.isPresent() ? invitation : "");
        Element remove = room.remover(
                "settings",
                0,
                "the retry settings",
                it -> new Incident(
                        it.answers(),
                        it.timeline(),
                        it.tried(),
                        it.actions(),
                        it.graphs(),
                        it.fixCosts(),
                        Optional.empty()));
        return stack(
                text("retry-settings", Style.HELP, words),
                row(
                        choose.<Element>map(action -> button("add-settings", Look.PLAIN, "Add retry settings…", action))
                                .orElse(NOTHING),
                        when(open.told().configured().isPresent(), remove)));
    }
}
