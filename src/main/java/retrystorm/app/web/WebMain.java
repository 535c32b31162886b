package retrystorm.app.web;

import org.teavm.jso.dom.html.HTMLDocument;

/** Where a published page starts. */
public final class WebMain {
    private WebMain() {}

    public static void main(String[] args) {
        HTMLDocument.current().getDocumentElement().setAttribute("data-started", "true");
    }
}
