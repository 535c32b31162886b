package retrystorm.app.desktop.challenges;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.lessons.SavedFields;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.ChallengeText;
import retrystorm.app.study.Experiments;
import retrystorm.app.study.Remark;
import retrystorm.app.study.SavedField;
import retrystorm.app.study.StudentId;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.NumericQuestion;

/** What a problem set adds to a challenge's panel: the student's ID, and an experiment and an answer for each question. */
final class ProblemSetPanel {
    private final ChallengeSession challengeSession;
    private final Shell shell;
    private final List<Runnable> refreshers = new ArrayList<>();
    private final VBox root = Nodes.stack(Nodes.text(Experiments.HELP, "muted", "small"));
    private final ToggleButton measure = new ToggleButton(ChallengeText.MEASURE);
    private final ToggleButton choose = new ToggleButton(ChallengeText.CHOOSE);
    private final Label caption = Nodes.text("", "strong");

    ProblemSetPanel(Challenge challenge, ChallengeSession challengeSession, SavedFields fields, Shell shell) {
        this.challengeSession = challengeSession;
        this.shell = shell;
        measure.setOnAction(event -> challengeSession.experiments().showSystem());
        choose.setOnAction(event -> {
            challengeSession.chooseSettings();
            choose.setSelected(true);
        });
        challenge.numericQuestions().forEach(question -> root.getChildren().add(question(question, fields)));
        refresh();
    }

    static Node idForm(Challenge challenge, Shell shell, Runnable reopen) {
        TextField id = textField("student-id", StudentId.LABEL, StudentId.help(challenge));
        id.setText(challenge.variant().id());
        Runnable enter = () -> shell.attempt(() -> {
            StudentId.enter(id.getText(), challenge, shell.store());
            reopen.run();
        });
        return Nodes.styled(
                new VBox(
                        Nodes.text(StudentId.LABEL, "strong"),
                        withButton(id, StudentId.action(challenge), enter),
                        Nodes.text(StudentId.help(challenge), "muted", "small")),
                "field-group");
    }

    /** The switch between the two parts, and the first part. */
    List<Node> nodes() {
        return List.of(Nodes.styled(new FlowPane(measure, choose), "segments"), root);
    }

    Node caption() {
        return caption;
    }

    /** Shows either the questions or the nodes of the second part, as the stage does. */
    void showPart(List<Node> ofSettings) {
        Experiments experiments = challengeSession.experiments();
        measure.setSelected(experiments.isOnStage());
        choose.setSelected(!experiments.isOnStage());
        Nodes.show(root, experiments.isOnStage());
        Nodes.showText(caption, experiments.caption());
        ofSettings.forEach(node -> Nodes.show(node, !experiments.isOnStage()));
    }

    void refresh() {
        refreshers.forEach(Runnable::run);
    }

    private Node question(NumericQuestion question, SavedFields fields) {
        Experiments experiments = challengeSession.experiments();
        String key = question.key();
        String heading = experiments.heading(question) + ". ";
        String help = question.text() + " " + Experiments.condition(question);
        TextField trial = textField("try-" + key, heading + Experiments.trialLabel(question), help);
        SavedField saved = challengeSession.answer(key, heading + Experiments.answerLabel(question));
        TextField answer = fields.bind("number-" + key, saved, new TextField());
        answer.setAccessibleHelp(help);
        Label status = Nodes.text("", "small");
        status.setId("tried-" + key);
        // The Tab key stops here, so that a screen reader can read the result.
        status.setFocusTraversable(true);
        Label problem = Nodes.text("", "problem", "small");
        FlowPane results = Nodes.styled(new FlowPane(), "trials");
        answer.textProperty().addListener((property, before, after) -> {
            refresh();
            shell.wake();
        });
        refreshers.add(() -> {
            Nodes.showText(status, experiments.status(question));
            results.getChildren().clear();
            for (Remark line : experiments.results(question)) {
                Label label = Nodes.styled(new Label(line.text()), "small", "toned");
                Nodes.tone(label, line.tone());
                results.getChildren().add(label);
            }
            Nodes.showText(problem, Experiments.problem(question, answer.getText()));
        });
        Runnable run = () -> {
            experiments.run(question, trial.getText());
            refresh();
            trial.selectAll();
            shell.wake();
        };
        return Nodes.styled(
                new VBox(
                        Nodes.text(heading + question.text(), "strong"),
                        Nodes.text(Experiments.condition(question), "muted", "small"),
                        Nodes.text(Experiments.trialLabel(question), "small"),
                        withButton(trial, "Run", run),
                        status,
                        results,
                        Nodes.text(Experiments.answerLabel(question), "small"),
                        answer,
                        problem,
                        Nodes.text(question.terms(), "muted", "small")),
                "field-group",
                "credit");
    }

    private static Node withButton(TextField field, String verb, Runnable action) {
        field.setOnAction(event -> action.run());
        HBox.setHgrow(field, Priority.ALWAYS);
        HBox row = Nodes.row(field, Nodes.button(verb, action));
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    private static TextField textField(String id, String name, String help) {
        TextField field = new TextField();
        field.setId(id);
        field.setAccessibleText(name);
        field.setAccessibleHelp(help);
        return field;
    }
}
