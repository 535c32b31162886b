package retrystorm.app.desktop.whatif;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.experiment.trace.Trace;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.story.Sentence;
import retrystorm.policy.PolicyEvent;

/** A table of what a user's own policy was told about one operation, and what it answered. */
final class PolicyAnswers {
    private static final int MAX_ROWS = 200;

    private PolicyAnswers() {}

    static Node of(Trace trace) {
        List<Trace.Question> questions = trace.questions();
        boolean severalPlaces =
                questions.stream().map(one -> one.event().at()).distinct().count() > 1;
        GridPane grid = Nodes.styled(new GridPane(), "policy-answers");
        grid.addRow(
                0,
                fixed("Time", "muted"),
                fixed("Event", "muted"),
                fixed("Your policy was told", "muted"),
                fixed("It answered", "muted"));
        for (Trace.Question question : questions.subList(0, Math.min(MAX_ROWS, questions.size()))) {
            PolicyEvent event = question.event();
            Label told = Nodes.text((severalPlaces ? event.at() + ": " : "") + told(event));
            Nodes.explain(told, event.json() + "\n" + question.answer());
            GridPane.setHgrow(told, Priority.ALWAYS);
            String name = Spelling.fold(event.getClass().getSimpleName());
            grid.addRow(
                    grid.getRowCount(),
                    fixed(String.format(Locale.ROOT, "%.3f s", event.now()), "muted"),
                    fixed(name, "printout"),
                    told,
                    decision(question));
        }
        String note = questions.isEmpty()
                ? "Your policy was not asked about this operation."
                : (questions.size() > MAX_ROWS ? "These are the first " + MAX_ROWS + " events. " : "")
                        + "Point at a row to see its lines of JSON.";
        ScrollPane scroller = new ScrollPane(grid);
        scroller.setFitToWidth(true);
        scroller.setPrefViewportHeight(1);
        VBox.setVgrow(scroller, Priority.ALWAYS);
        VBox card = Nodes.styled(
                new VBox(scroller, Nodes.text(note, "muted", "help")), "card", "stack", "policy-answers-card");
        card.setId("policy-answers");
        card.setMinWidth(Region.USE_PREF_SIZE);
        return card;
    }

    private static Label fixed(String text, String... classes) {
        Label label = Nodes.styled(new Label(text), classes);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    private static String told(PolicyEvent event) {
        if (event instanceof PolicyEvent.Send send) {
            return "attempt " + send.attempt() + " of client " + send.client();
        }
        if (event instanceof PolicyEvent.Result result) {
            return result.outcome().key() + " after " + Words.span(result.took())
                    + (result.retryAfter() > 0 ? ", retry after " + Words.span(result.retryAfter()) : "");
        }
        if (event instanceof PolicyEvent.Arrive arrive) {
            return arrive.queued() + " queued, " + arrive.busy() + " busy"
                    + (arrive.queued() > 0 ? ", the oldest for " + Words.span(arrive.oldestWait()) : "")
                    + (arrive.lowPriority() ? ", low priority" : "")
                    + (arrive.retry() ? ", a retry" : "");
        }
        PolicyEvent.Finish finish = (PolicyEvent.Finish) event;
        return finish.outcome().key() + " after " + Words.span(finish.took());
    }

    private static Label decision(Trace.Question question) {
        JsonObject answer = JsonParser.parseString(question.answer()).getAsJsonObject();
        if (answer.has("retry_in")) {
            double wait = answer.get("retry_in").getAsDouble();
            return decision(wait == 0 ? "Retry at once" : "Retry in " + Words.span(wait), Sentence.Tone.UNEASY);
        }
        if (answer.has("send")) {
            return answer.get("send").getAsBoolean()
                    ? decision("Send", Sentence.Tone.GOOD)
                    : decision("Do not send", Sentence.Tone.BAD);
        }
        if (answer.has("admit")) {
            return answer.get("admit").getAsBoolean()
                    ? decision("Admit", Sentence.Tone.GOOD)
                    : decision("Reject", Sentence.Tone.BAD);
        }
        return question.event() instanceof PolicyEvent.Result result && result.outcome() != PolicyEvent.Outcome.OK
                ? decision("No retry", Sentence.Tone.BAD)
                : fixed("Nothing to decide", "muted");
    }

    private static Label decision(String text, Sentence.Tone tone) {
        Label label = fixed(text, "strong", "toned");
        Nodes.tone(label, tone);
        return label;
    }
}
