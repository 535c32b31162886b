package retrystorm.app.desktop.challenges;

import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.study.GoalText;
import retrystorm.teaching.challenge.Grades;

/** One goal: its target, the student's value, and for a miss a way to see where it happened. */
final class GoalTile extends FxmlController {
    private final Consumer<Grades.Result> explain;

    @FXML
    private Label text;

    @FXML
    private Label value;

    @FXML
    private Label demand;

    @FXML
    private Hyperlink whyLink;

    GoalTile(Consumer<Grades.Result> explain) {
        super("goal");
        this.explain = explain;
        whyLink.setText(GoalText.WHY);
    }

    void show(GoalText goal) {
        root.setId("goal-" + goal.key());
        text.setText(goal.text());
        demand.setText(goal.demand());
        value.setText(goal.value().text());
        Nodes.tone(root, goal.value().tone());
        whyLink.setAccessibleText(goal.whySpoken());
        whyLink.setVisible(goal.miss().isPresent());
        whyLink.setOnAction(event -> goal.miss().ifPresent(explain));
    }
}
