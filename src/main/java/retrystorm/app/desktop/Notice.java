package retrystorm.app.desktop;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import retrystorm.app.desktop.shell.Fxml;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.picture.story.Sentence;

/** A sentence that floats over the screen, so that no control moves from under the pointer. */
final class Notice {
    private static final Duration TO_NOTICE = Duration.seconds(10);
    private static final Duration TO_READ_A_LETTER = Duration.millis(80);

    private final Region root;
    private final PauseTransition reading = new PauseTransition();

    @FXML
    private Label text;

    Notice() {
        root = Fxml.load("notice", this, Region.class);
        // The text wraps during a layout, and a request for more room that is made then is dropped.
        text.heightProperty().addListener(changed -> Platform.runLater(root::requestLayout));
        reading.setOnFinished(event -> {
            if (root.isHover() || root.isFocusWithin()) {
                reading.playFromStart();
            } else {
                dismiss();
            }
        });
        dismiss();
    }

    Node root() {
        return root;
    }

    /** News goes away once there has been time to read it. */
    void tell(String sentence) {
        show(sentence, Sentence.Tone.GOOD);
        reading.setDuration(TO_NOTICE.add(TO_READ_A_LETTER.multiply(sentence.length())));
        reading.playFromStart();
    }

    void complain(String sentences) {
        show(sentences, Sentence.Tone.BAD);
    }

    @FXML
    void dismiss() {
        reading.stop();
        Nodes.show(root, false);
    }

    private void show(String sentences, Sentence.Tone tone) {
        reading.stop();
        text.setText(sentences);
        Nodes.tone(root, tone);
        Nodes.show(root, true);
    }
}
