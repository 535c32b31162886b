package retrystorm.app.desktop.shell;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.math3.util.Precision;
import retrystorm.app.showing.Projector;
import retrystorm.files.export.Resources;
import retrystorm.param.Spelling;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Palette;

/** The theme, the zoom and the motion setting, and the stylesheet that follows from them. */
public final class Appearance {
    public static final List<Double> ZOOMS = List.of(0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0);

    /** The zoom value that means "follow the window's size". */
    public static final double FIT = 0;

    private static final List<String> STYLE_SHEETS = List.of("controls", "window", "teaching", "room");
    private static final Pattern PIXELS = Pattern.compile("(\\d+(?:\\.\\d+)?)px");
    private static final String CSS = STYLE_SHEETS.stream()
            .map(name -> Resources.text("/css/" + name + ".css"))
            .collect(Collectors.joining("\n"));

    private final List<Runnable> listeners = new ArrayList<>();
    private Palette palette = Palette.LIGHT;
    private double chosenZoom = FIT;
    private double fittingZoom = 1;
    private double screenScale = 1;
    private boolean presenting;
    private boolean reducedMotion;

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    public Palette palette() {
        return palette;
    }

    public double zoom() {
        return chosenZoom == FIT ? fittingZoom : chosenZoom;
    }

    /** Returns the smallest text size in pixels. It is 0 unless presenting, and then scales with the screen. */
    public double minTextSize() {
        return presenting ? Projector.MIN_TEXT * screenScale : 0;
    }

    public boolean isPresenting() {
        return presenting;
    }

    public void setPresenting(boolean on) {
        presenting = on;
    }

    public double chosenZoom() {
        return chosenZoom;
    }

    public boolean reducedMotion() {
        return reducedMotion;
    }

    public void setPalette(Palette chosen) {
        palette = chosen;
        notifyListeners();
    }

    public void setZoom(double chosen) {
        chosenZoom = chosen;
        notifyListeners();
    }

    public void stepZoom(int direction) {
        double now = zoom();
        setZoom(ZOOMS.stream()
                .filter(zoom -> (zoom - now) * direction > 0.001)
                .min(Comparator.comparing(zoom -> Math.abs(zoom - now)))
                .orElse(now));
    }

    public void setReducedMotion(boolean chosen) {
        reducedMotion = chosen;
        notifyListeners();
    }

    /** A larger window magnifies the same layout, which is what a projector needs. */
    public void fitTo(double width, double height) {
        screenScale = Projector.scale(width, height);
        double fitting = Math.max(1, Math.min(2, Math.floor(10 * screenScale + 0.01) / 10));
        if (fitting != fittingZoom) {
            fittingZoom = fitting;
            notifyListeners();
        }
    }

    /** Returns the files in {@code css/}, with every pixel length zoomed and the palette's colours defined. */
    public String stylesheet() {
        String colours = Arrays.stream(ColorRole.values()).map(this::colours).collect(Collectors.joining());
        String zoomed = PIXELS.matcher(CSS)
                .replaceAll(length -> Precision.round(Double.parseDouble(length.group(1)) * zoom(), 2) + "px");
        return "data:text/css;base64,"
                + Base64.getEncoder()
                        .encodeToString((".root {" + colours + "}\n" + zoomed).getBytes(StandardCharsets.UTF_8));
    }

    private String colours(ColorRole colorRole) {
        String name = "-ink-" + Spelling.hyphenated(colorRole.name());
        return name + ":" + Palette.hex(palette.fill(colorRole)) + ";" + name + "-text:"
                + Palette.hex(palette.text(colorRole)) + ";" + name + "-tint:"
                + Palette.hex(palette.tint(colorRole, Palette.TINT)) + ";";
    }

    private void notifyListeners() {
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
