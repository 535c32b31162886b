package retrystorm.app.web.postmortem;

import org.teavm.jso.dom.events.KeyboardEvent;
import retrystorm.app.postmortem.GlossaryBrowser;
import retrystorm.app.web.dom.Browser;
import retrystorm.app.web.dom.PageContext;
import retrystorm.app.web.dom.Tag;
import retrystorm.format.Folder;
import retrystorm.teaching.lesson.Glossary;

/** Shows the glossary's browser on the page. */
public final class GlossaryDialog {
    private GlossaryDialog() {}

    /** @param animated whether the page holds the runs that entries animate */
    public static GlossaryBrowser open(Folder builtIn, boolean animated, PageContext context) {
        GlossaryBrowser browser = new GlossaryBrowser(
                new Glossary(builtIn), animated ? builtIn : null, context.background(), context::wake);
        Tag root = Tag.of("div.room-dialog.glossary");
        root.element().addEventListener("keydown", event -> {
            if (((KeyboardEvent) event).getKey().equals("Enter") && Browser.within(event, "input") != null) {
                event.preventDefault();
                browser.openBestMatch();
            }
        });
        TagRenderer.openDialog(GlossaryBrowser.TITLE, browser, root, context);
        return browser;
    }
}
