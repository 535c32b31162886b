package retrystorm.app.web.dom;

import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLDocument;
import retrystorm.app.showing.Projector;
import retrystorm.format.Store;
import retrystorm.param.Spelling;
import retrystorm.picture.draw.Palette;

/** The theme, and whether things may move. Both follow the device, and a viewer can choose the other theme. */
public final class DisplayPreferences {
    private static final String DARK = "(prefers-color-scheme: dark)";
    private static final String STILL = "(prefers-reduced-motion: reduce)";
    private static final String THEME = "theme";
    private static final String CHARACTER_KEYS = "character-keys";

    private final Store store;
    private Palette palette = Palette.LIGHT;
    private boolean still;
    private boolean presenting;

    DisplayPreferences(Store store) {
        this.store = store;
        Browser.watch(DARK, this::follow);
        Browser.watch(STILL, this::follow);
        follow();
    }

    Palette palette() {
        return palette;
    }

    public boolean isStill() {
        return still;
    }

    public boolean isPresenting() {
        return presenting;
    }

    public void setPresenting(boolean on) {
        presenting = on;
        HTMLDocument.current().getDocumentElement().setAttribute("data-presenting", String.valueOf(on));
        Browser.repaintAll();
    }

    /** The smallest text in a picture, in CSS pixels. It is 0 unless presenting, and then scales with the screen. */
    public double leastText() {
        Window window = Window.current();
        return presenting ? Projector.MIN_TEXT * Projector.scale(window.getInnerWidth(), window.getInnerHeight()) : 0;
    }

    /** Whether a key that types a character may be a shortcut. Speech input types them by accident. */
    public boolean usesCharacterKeys() {
        return store.get(CHARACTER_KEYS).map(Boolean::parseBoolean).orElse(true);
    }

    public void useCharacterKeys(boolean used) {
        store.put(CHARACTER_KEYS, used);
    }

    public void flipTheme() {
        store.put(THEME, palette == Palette.DARK ? Palette.LIGHT : Palette.DARK);
        follow();
    }

    private void follow() {
        boolean dark = store.get(THEME).map(Palette.DARK.name()::equals).orElseGet(() -> Browser.matches(DARK));
        palette = dark ? Palette.DARK : Palette.LIGHT;
        still = Browser.matches(STILL);
        HTMLDocument.current().getDocumentElement().setAttribute("data-theme", Spelling.fold(palette.name()));
        Browser.repaintAll();
    }
}
