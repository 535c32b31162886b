package retrystorm.picture.draw;

import java.util.ArrayList;
import java.util.List;

/**
 * Draws on a surface in a theme's colours. Text is placed by the height of its middle.
 *
 * @param leastText smaller text is written at this size, so that a label takes a shorter wording and never shrinks
 */
public record Pen(Surface surface, Palette palette, double leastText) {
    private static final double MIDDLE_TO_BASELINE = 0.36;

    public Pen(Surface surface, Palette palette) {
        this(surface, palette, 0);
    }

    /** Whether text is enlarged for a projector, in which case secondary labels are better left out. */
    public boolean isPresenting() {
        return leastText > 0;
    }

    /** The style that it really writes in when asked for this one. */
    public FontStyle legible(FontStyle face) {
        return face.size() < leastText ? new FontStyle(leastText, face.strong()) : face;
    }

    public void fill(Box box, double radius, ColorRole ink) {
        surface.rect(box, radius, palette.fill(ink), Surface.FILL);
    }

    public void tint(Box box, double radius, ColorRole ink, double strength) {
        surface.rect(box, radius, palette.tint(ink, strength), Surface.FILL);
    }

    public void outline(Box box, double radius, ColorRole ink, double width) {
        surface.rect(box, radius, palette.line(ink), width);
    }

    public void line(double x1, double y1, double x2, double y2, ColorRole ink, double width) {
        surface.path(new double[] {x1, x2}, new double[] {y1, y2}, palette.line(ink), width, false);
    }

    public void dashes(double x1, double y1, double x2, double y2, ColorRole ink, double width) {
        surface.path(new double[] {x1, x2}, new double[] {y1, y2}, palette.line(ink), width, true);
    }

    public MarkerShape stampOf(MarkerShape.Shape shape, double size, ColorRole ink) {
        return new MarkerShape(
                shape,
                size,
                palette.fill(ink),
                palette == Palette.DARK ? palette.fill(ColorRole.PANEL) : palette.text(ink),
                0);
    }

    public void stamp(MarkerShape.Shape shape, double x, double y, double size, ColorRole ink) {
        surface.stamp(stampOf(shape, size, ink), x, y);
    }

    public void ring(double x, double y, double size, double share, ColorRole ink) {
        surface.stamp(
                new MarkerShape(MarkerShape.Shape.RING, size, palette.fill(ink), palette.tint(ink, 0.28), (int)
                        Math.ceil(16 * share)),
                x,
                y);
    }

    /** Returns where the text ends. */
    public double text(String text, double x, double y, FontStyle face, ColorRole ink) {
        FontStyle used = legible(face);
        surface.text(text, x, y + MIDDLE_TO_BASELINE * used.size(), used, palette.text(ink));
        return x + width(text, face);
    }

    public void textRight(String text, double right, double y, FontStyle face, ColorRole ink) {
        text(text, right - width(text, face), y, face, ink);
    }

    public void textCentred(String text, double x, double y, FontStyle face, ColorRole ink) {
        text(text, x - width(text, face) / 2, y, face, ink);
    }

    /** Writes a few words on a solid colour. */
    public void pill(Box box, String words, FontStyle face, ColorRole ink) {
        surface.rect(box, 6, palette.text(ink), Surface.FILL);
        textCentred(words, box.centreX(), box.centreY(), face, ColorRole.ON_ACCENT);
    }

    /** Writes the first wording that fits so that it ends at the right of a row. */
    public void labelRight(Box row, FontStyle face, ColorRole ink, String... wordings) {
        textRight(fit(row.width(), face, wordings), row.right(), row.centreY(), face, ink);
    }

    /** Writes the first wording that fits in a row, and returns where it ends. */
    public double label(Box row, FontStyle face, ColorRole ink, String... wordings) {
        return text(fit(row.width(), face, wordings), row.x(), row.centreY(), face, ink);
    }

    public double width(String text, FontStyle face) {
        return surface.width(text, legible(face));
    }

    /** The first wording that fits, or else the last one cut short. */
    public String fit(double room, FontStyle face, String... wordings) {
        for (String wording : wordings) {
            if (width(wording, face) <= room) {
                return wording;
            }
        }
        String last = wordings[wordings.length - 1];
        int length = (int) Math.min(last.length() - 1, last.length() * room / Math.max(1, width(last, face)));
        while (length > 0
                && (Character.isLowSurrogate(last.charAt(length))
                        || width(last.substring(0, length) + "…", face) > room)) {
            length--;
        }
        return length <= 0 ? "" : last.substring(0, length) + "…";
    }

    public List<String> wrap(String text, double room, FontStyle face) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.split("\\s+", -1)) {
            if (!line.isEmpty() && width(line + " " + word, face) > room) {
                lines.add(fit(room, face, line));
                line = word;
            } else {
                line = line.isEmpty() ? word : line + " " + word;
            }
        }
        lines.add(fit(room, face, line));
        return lines;
    }
}
