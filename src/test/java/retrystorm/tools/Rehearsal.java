package retrystorm.tools;

import javafx.animation.AnimationTimer;
import javafx.beans.InvalidationListener;
import javafx.stage.Window;
import retrystorm.Main;

/** Launches the app with no display and plays its first moments, so that the JVM can list the classes that they need. */
public final class Rehearsal {
    /** The exit status. The app itself gives 0 even when no window can open. */
    static final int PLAYED = 7;

    private static final int FRAMES = 60;

    private Rehearsal() {}

    public static void main(String[] args) {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Window.getWindows().addListener((InvalidationListener) opened -> new AnimationTimer() {
            private int frames;

            @Override
            public void handle(long now) {
                if (++frames == FRAMES) {
                    System.exit(PLAYED);
                }
            }
        }.start());
        Main.main(new String[0]);
    }
}
