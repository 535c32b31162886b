package retrystorm.app.desktop.shell;

import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import retrystorm.picture.story.Sentence;

/** A sentence after its headline, which has the colour of its tone. */
public final class SentenceView extends TextFlow {
    private final Text headline = Nodes.styled(new Text(), "headline");
    private final Text text = Nodes.styled(new Text(), "sentence");

    public SentenceView() {
        getChildren().addAll(headline, text);
        setMinHeight(USE_PREF_SIZE);
    }

    public void show(Sentence sentence) {
        Nodes.tone(this, sentence.tone());
        headline.setText(sentence.headline() + "  ");
        text.setText(sentence.text());
    }
}
