package retrystorm.app.desktop.postmortems;

import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.files.disk.BuiltIn;
import retrystorm.teaching.lesson.Glossary;

/** Shows the glossary's browser in the window. */
public final class GlossaryDialog {
    private GlossaryDialog() {}

    public static GlossaryBrowser open(Shell shell) {
        GlossaryBrowser browser =
                new GlossaryBrowser(new Glossary(BuiltIn.FOLDER), BuiltIn.FOLDER, shell.background(), shell::wake);
        VBox root = Nodes.styled(new VBox(), "room", "glossary");
        // Otherwise Enter would go to the dialog's default button, and close it.
        root.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                if (key.getTarget() instanceof Button button) {
                    button.fire();
                } else if (key.getTarget() instanceof TextField) {
                    browser.openBestMatch();
                }
            }
        });
        NodeRenderer.openDialog(GlossaryBrowser.TITLE, browser, root, shell);
        // The search field can take the focus only once styling has put the dialog's content in the scene.
        shell.dialogs().root().applyCss();
        return browser;
    }
}
