package retrystorm.files.export;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.ToDoubleBiFunction;
import javax.imageio.ImageIO;
import retrystorm.files.disk.TextFiles;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.picture.draw.Pen;

/** Exports a figure as a slide, in PNG or SVG. */
public final class FigureFiles {
    private static final Box SLIDE = new Box(0, 0, 960, 540);
    private static final double PIXELS_PER_UNIT = 2;
    private static final FontStyle HEADING = new FontStyle(22, true);

    private FigureFiles() {}

    /** The picture is 1920 by 1080 pixels. */
    public static byte[] png(Figure figure, String context, Palette palette) {
        BufferedImage image = new BufferedImage(
                (int) (SLIDE.width() * PIXELS_PER_UNIT),
                (int) (SLIDE.height() * PIXELS_PER_UNIT),
                BufferedImage.TYPE_INT_RGB);
        paintSlide(new Pen(new ImageSurface(image, PIXELS_PER_UNIT), palette), figure, context);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    /** Draws the figure without a title, for a page that has its own. */
    static String inlineSvg(
            Figure figure, double width, double height, ToDoubleBiFunction<String, FontStyle> textWidth) {
        SvgSurface surface = new SvgSurface(textWidth);
        Box page = new Box(0, 0, width, height);
        figure.paint(new Pen(surface, Palette.LIGHT), page.inset(1, 1));
        return surface.document(page, figure.title() + ". " + figure.description());
    }

    public static void writePng(Path file, Figure figure, String context, Palette palette) {
        TextFiles.write(file, out -> out.write(png(figure, context, palette)));
    }

    public static void writeSvg(Path file, Figure figure, String context, Palette palette) {
        SvgSurface surface = new SvgSurface(AwtFonts::width);
        paintSlide(new Pen(surface, palette), figure, context);
        TextFiles.write(file, surface.document(SLIDE, figure.title() + ". " + context));
    }

    private static void paintSlide(Pen pen, Figure figure, String context) {
        pen.fill(SLIDE, 0, ColorRole.PANEL);
        Box rest = SLIDE.inset(28, 20);
        pen.label(rest.top(30), HEADING, ColorRole.TEXT, figure.title());
        rest = rest.withoutTop(32);
        for (String line : pen.wrap(context, rest.width(), FontStyle.BODY).stream()
                .limit(3)
                .toList()) {
            pen.label(rest.top(20), FontStyle.BODY, ColorRole.MUTED, line);
            rest = rest.withoutTop(20);
        }
        figure.paint(pen, rest.withoutTop(8));
    }
}
