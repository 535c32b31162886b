package retrystorm.app.web;

import org.teavm.jso.dom.html.HTMLDocument;
import retrystorm.app.web.dom.Tag;
import retrystorm.teaching.edition.Edition;

/** Where a published page starts. */
public final class WebMain {
    private WebMain() {}

    /** @param args the packed edition */
    public static void main(String[] args) {
        new Site(Edition.unpack(args[0]), new Tag(HTMLDocument.current().getElementById("app"))).start();
    }
}
