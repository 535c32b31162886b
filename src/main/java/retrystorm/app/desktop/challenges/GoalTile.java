package retrystorm.app.desktop.challenges;

import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.picture.story.Sentence;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.challenge.Target;

/** One goal: its target, the student's value, and for a miss a way to see where it happened. */
final class GoalTile {
    private final Node root;

    @FXML
    private Label text;

    @FXML
    private Label value;

    @FXML
    private Label demand;

    @FXML
    private Hyperlink showMe;

    GoalTile(Target target, String demanded) {
        root = Fxml.load("goal", this, Node.class);
        root.setId("goal-" + target.key());
        text.setText(target.text());
        demand.setText(demanded);
        showMe.setAccessibleText("Show me where " + target.text() + " goes wrong");
        showMe.setVisible(false);
        showWorking();
    }

    Node root() {
        return root;
    }

    void showWorking() {
        value.setText("…");
        Nodes.tone(root, Sentence.Tone.UNEASY);
    }

    void show(Grades.Result result, Runnable seeIt) {
        value.setText(result.shown());
        Nodes.tone(root, result.isMet() ? Sentence.Tone.GOOD : Sentence.Tone.BAD);
        showMe.setVisible(!result.isMet());
        showMe.setOnAction(event -> seeIt.run());
    }
}
