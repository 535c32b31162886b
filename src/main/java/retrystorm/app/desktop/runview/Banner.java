package retrystorm.app.desktop.runview;

import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.app.desktop.shell.FxmlController;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.SentenceView;
import retrystorm.app.editing.Session;
import retrystorm.app.showing.Commentary;
import retrystorm.picture.story.Sentence;
import retrystorm.picture.story.Verdicts;
import retrystorm.run.Summary;

/** The sentence above the stage, which the scorecard replaces at the end of a run. */
public final class Banner extends FxmlController {
    private final Session session;
    private final Commentary commentary;
    private final Runnable replay;

    private @Nullable Node failureDetails;
    private String detailsShown = "";
    private List<Commentary.ScoreText> scoresShown = List.of();

    @FXML
    private Pane live;

    @FXML
    private SentenceView sentence;

    @FXML
    private Label note;

    @FXML
    private Hyperlink fromStart;

    @FXML
    private Pane ended;

    @FXML
    private SentenceView verdict;

    @FXML
    private Pane scorecard;

    @FXML
    private Button keepGoing;

    @FXML
    private Button replayAtEnd;

    Banner(Session session, Runnable replay) {
        super("banner");
        this.replay = replay;
        this.session = session;
        commentary = new Commentary(session);

        Nodes.hideUntilNeeded(ended);
    }

    /** Hides the hints and buttons, which would spoil or leave a lesson, and optionally the whole run's verdict. */
    public void guide(boolean withVerdict) {
        commentary.guide(withVerdict);
        Nodes.show(keepGoing, false);
        Nodes.show(replayAtEnd, false);
        Nodes.state(root, "guided", true);
    }

    void refresh() {
        Sentence now = commentary.sentence();
        Nodes.tone(root, now.tone());
        Optional<String> failure = session.player().policyFailure();
        showDetails(StringUtils.substringAfter(failure.orElse(""), "\n"));
        boolean over = session.playback().isOver() && failure.isEmpty();
        Nodes.show(live, !over);
        Nodes.show(ended, over);
        if (over) {
            showScorecard(now, session.frame().summary());
            return;
        }

        sentence.show(now);
        root.setAccessibleText(now.headline() + " " + now.text());
        Commentary.Note second = commentary.note();
        Nodes.showText(note, second.text());
        Nodes.state(note, "change", second.aboutAChange() || session.mode() == Session.Mode.FROM_START);
        Nodes.show(fromStart, second.aboutAChange());
    }

    private void showDetails(String details) {
        if (!details.equals(detailsShown)) {
            detailsShown = details;
            live.getChildren().remove(failureDetails);
            if (!details.isEmpty()) {
                // The event stays in view, while a long error is scrolled to its end.
                String error = StringUtils.substringAfter(details, "\n");
                VBox box = Nodes.styled(
                        Nodes.stack(Nodes.text(StringUtils.substringBefore(details, "\n"), "printout")),
                        "failure-details");
                if (!error.isEmpty()) {
                    box.getChildren().add(Nodes.printout(error, "The policy's error", 8));
                }
                failureDetails = box;
                live.getChildren().add(1, failureDetails);
            }
        }
    }

    private void showScorecard(Sentence ending, Summary summary) {
        verdict.show(ending);
        root.setAccessibleText(Verdicts.sentence(summary));
        List<Commentary.ScoreText> scores = commentary.scorecard();
        if (!scores.equals(scoresShown)) {
            scoresShown = scores;
            scorecard.getChildren().setAll(scores.stream().map(Banner::score).toList());
        }
        keepGoing.setDisable(!commentary.canKeepGoing());
    }

    private static Node score(Commentary.ScoreText score) {
        Label value = Nodes.styled(new Label(score.value()), "score");
        value.setId("score-" + score.key());
        Label was = Nodes.styled(new Label(), "muted", "small");
        Nodes.showText(was, score.was());
        return new VBox(Nodes.styled(new Label(score.label()), "muted", "small"), value, was);
    }

    @FXML
    private void replay() {
        replay.run();
    }

    @FXML
    private void keepGoing() {
        session.keepGoing();
    }
}
