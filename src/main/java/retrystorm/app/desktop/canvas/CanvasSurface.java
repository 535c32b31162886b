package retrystorm.app.desktop.canvas;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.MarkerShape;
import retrystorm.picture.draw.Surface;

/** Draws on a JavaFX canvas. It scales each coordinate itself, so that markers and edges land on whole pixels. */
final class CanvasSurface implements Surface {
    private static final int MAX_SPRITES = 1500;

    private record Sprite(MarkerShape marker, double scale) {}

    /** Without a GPU, copying a cached image is three times as fast as filling a shape. */
    private static final Map<Sprite, Image> SPRITES = new HashMap<>();

    private final GraphicsContext graphics;
    private final double scale;
    private final double originX;
    private final double originY;
    private final double density = Math.ceil(javafx.stage.Screen.getScreens().stream()
            .mapToDouble(javafx.stage.Screen::getOutputScaleX)
            .max()
            .orElse(1));
    private final Map<MarkerShape, Image> sprites = new HashMap<>();
    private final Map<FontStyle, Font> fonts = new HashMap<>();

    /** Clears the canvas. Coordinates are relative to the canvas's parent. */
    CanvasSurface(Canvas canvas, double scale) {
        this.scale = scale;
        originX = canvas.getLayoutX();
        originY = canvas.getLayoutY();
        graphics = canvas.getGraphicsContext2D();
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.setImageSmoothing(false);
    }

    @Override
    public void rect(Box box, double radius, int rgb, double stroke) {
        double arc = 2 * radius * scale;
        double x = x(box.x());
        double y = y(box.y());
        if (stroke != FILL) {
            setStroke(rgb, stroke, false);
            graphics.strokeRoundRect(x, y, box.width() * scale, box.height() * scale, arc, arc);
            return;
        }
        graphics.setFill(colour(rgb));
        if (radius > 0) {
            graphics.fillRoundRect(x, y, box.width() * scale, box.height() * scale, arc, arc);
        } else {
            graphics.fillRect(
                    Math.rint(x),
                    Math.rint(y),
                    Math.rint(x(box.right())) - Math.rint(x),
                    Math.rint(y(box.bottom())) - Math.rint(y));
        }
    }

    @Override
    public void path(double[] xs, double[] ys, int rgb, double stroke, boolean dashed) {
        double[] across = Arrays.stream(xs).map(this::x).toArray();
        double[] down = Arrays.stream(ys).map(this::y).toArray();
        if (stroke == FILL) {
            graphics.setFill(colour(rgb));
            graphics.fillPolygon(across, down, xs.length);
        } else {
            setStroke(rgb, stroke, dashed);
            graphics.strokePolyline(across, down, xs.length);
        }
    }

    @Override
    public void text(String text, double x, double baseline, FontStyle font, int rgb) {
        graphics.setFont(fonts.computeIfAbsent(font, unused -> Fonts.of(font.strong(), font.size() * scale)));
        graphics.setFill(colour(rgb));
        graphics.fillText(text, Math.rint(x(x)), Math.rint(y(baseline)));
    }

    @Override
    public double width(String text, FontStyle font) {
        return Fonts.width(text, font);
    }

    @Override
    public void stamp(MarkerShape marker, double x, double y) {
        Image sprite = sprites.computeIfAbsent(
                marker, unused -> sprite(new Sprite(marker, Math.rint(20 * scale) / 20 * density)));
        double side = sprite.getWidth() / density;
        graphics.drawImage(sprite, Math.rint(x(x) - side / 2), Math.rint(y(y) - side / 2), side, side);
    }

    private static Image sprite(Sprite wanted) {
        if (SPRITES.size() > MAX_SPRITES) {
            SPRITES.clear();
        }
        return SPRITES.computeIfAbsent(wanted, unused -> {
            double side = 2 * Math.ceil(0.65 * wanted.marker().size() * wanted.scale());
            Canvas canvas = new Canvas(side, side);
            wanted.marker()
                    .draw(
                            new CanvasSurface(canvas, wanted.scale()),
                            side / 2 / wanted.scale(),
                            side / 2 / wanted.scale());
            SnapshotParameters clear = new SnapshotParameters();
            clear.setFill(Color.TRANSPARENT);
            return canvas.snapshot(clear, null);
        });
    }

    private void setStroke(int rgb, double width, boolean dashed) {
        graphics.setStroke(colour(rgb));
        graphics.setLineWidth(width * scale);
        graphics.setLineCap(dashed ? StrokeLineCap.BUTT : StrokeLineCap.ROUND);
        graphics.setLineDashes(dashed ? new double[] {DASH * width * scale, DASH_GAP * width * scale} : new double[0]);
    }

    private double x(double x) {
        return x * scale - originX;
    }

    private double y(double y) {
        return y * scale - originY;
    }

    private static Color colour(int rgb) {
        return Color.rgb(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
    }
}
