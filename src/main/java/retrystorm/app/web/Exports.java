package retrystorm.app.web;

import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSExport;
import retrystorm.teaching.edition.Edition;

/** What a page's script can call in the module. It leaves these at {@code window.retryStorm}. */
public final class Exports {
    private static final List<String> ARGUMENTS = new ArrayList<>();

    private Exports() {}

    /** @param args first, the packed edition */
    public static void main(String[] args) {
        ARGUMENTS.addAll(List.of(args));
        WebMain.main(args);
    }

    /** The {@link Digits} of one of the things in this page. */
    @JSExport
    public static String digits(String name) {
        return Digits.of(Edition.unpack(ARGUMENTS.get(0)), name);
    }
}
