package retrystorm.app.web.screens;

import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.html.HTMLDocument;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.Experiments;
import retrystorm.app.study.SavedField;
import retrystorm.app.study.StudentId;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.NumericQuestion;

/** What a problem set adds to a challenge's panel: the student's ID, and an experiment and an answer for each question. */
final class ProblemSetPanel {
    private final ChallengeSession challengeSession;
    private final PageContext context;
    private final SavedFields fields;
    private final List<Runnable> refreshers = new ArrayList<>();
    private final Tag root = Tag.of("div.measuring", Tag.of("p.help", Experiments.HELP));

    ProblemSetPanel(Challenge challenge, ChallengeSession challengeSession, SavedFields fields, PageContext context) {
        this.challengeSession = challengeSession;
        this.fields = fields;
        this.context = context;
        challenge.numericQuestions().forEach(question -> root.add(question(question)));
    }

    static Tag idForm(Challenge challenge, PageContext context) {
        Tag id = textField()
                .id("student-id")
                .set("aria-describedby", "student-id-help")
                .value(challenge.variant().id());
        Runnable enter = () -> {
            StudentId.enter(id.value(), challenge, context.store());
            context.reopen();
            HTMLDocument.current().getElementById("student-id").focus();
            context.announce("The story now shows the system for ID " + id.value() + ".");
        };
        return Tag.of(
                "div.student-id",
                form(StudentId.LABEL, id, StudentId.action(challenge), "use-id", enter, context),
                Tag.of("p.help", StudentId.help(challenge)).id("student-id-help"));
    }

    Tag root() {
        return root;
    }

    void refresh() {
        refreshers.forEach(Runnable::run);
    }

    private Tag question(NumericQuestion question) {
        Experiments experiments = challengeSession.experiments();
        String key = question.key();
        Tag trial = textField().id("try-" + key).set("inputmode", "decimal");
        Tag status = Tag.of("p.help").id("tried-" + key).set("role", "status");
        Tag results = Tag.of("ul.trials").id("trials-" + key).label("Results");
        Tag problem = Tag.of("p.refused").id("problem-" + key).set("role", "status");
        SavedField saved = challengeSession.answer(key, Experiments.answerLabel(question));
        Tag answer = fields.bind("number-" + key, saved, textField())
                .set("inputmode", "decimal")
                .set("aria-describedby", "problem-" + key + " terms-" + key)
                .on("input", context::wake);
        refreshers.add(() -> {
            status.text(experiments.status(question));
            List<Tag> lines = experiments.results(question).stream()
                    .map(line -> Tag.of("li.toned", line.text()).tone(line.tone()))
                    .toList();
            results.replaceChildren(lines).show(!lines.isEmpty());
            String why = Experiments.problem(question, answer.value());
            problem.text(why);
            answer.set("aria-invalid", why.isEmpty() ? null : "true");
        });
        Runnable run = () -> {
            experiments.run(question, trial.value());
            refresh();
        };
        return Tag.of(
                "fieldset.numeric",
                Tag.of(
                        "legend",
                        Tag.of("strong", experiments.heading(question) + ". "),
                        Tag.of("span", question.text()).in(context.language())),
                Tag.of("p.help", Experiments.condition(question)),
                form(Experiments.trialLabel(question), trial, "Run", "run-" + key, run, context),
                status,
                results,
                HandInDialog.labelled(saved.label(), answer),
                problem,
                Tag.of("p.help", question.terms()).id("terms-" + key));
    }

    /** A field with a button, which Enter presses too. A form could not be submitted in a sandboxed frame. */
    private static Tag form(String label, Tag field, String verb, String id, Runnable action, PageContext context) {
        field.element().addEventListener("keydown", event -> {
            if (((KeyboardEvent) event).getKey().equals("Enter")) {
                context.attempt(action);
            }
        });
        return Tag.of(
                "div.with-button",
                HandInDialog.labelled(label, field),
                context.button(verb, "plain", action).id(id));
    }

    private static Tag textField() {
        return Tag.of("input").set("type", "text").set("autocomplete", "off");
    }
}
