package retrystorm.app.showing;

/** How large things are drawn while presenting. */
public final class Projector {
    private static final double WIDTH = 1280;
    private static final double HEIGHT = 720;

    /** The smallest text, in pixels, on a screen of that size. */
    public static final double MIN_TEXT = 18;

    private Projector() {}

    /** How much larger a screen is than the one that the layout was made for. */
    public static double scale(double width, double height) {
        return Math.min(width / WIDTH, height / HEIGHT);
    }
}
