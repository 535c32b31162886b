package retrystorm.picture.draw;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** Remembers how wide texts are, since a toolkit is slow to say. Each is measured at one size, and scaled to any other. */
public final class TextWidths {
    private static final int MAX_REMEMBERED = 4000;
    private static final double MEASURING_SIZE = 100;

    private record Measured(String text, boolean strong) {}

    private final Map<Measured, Double> widths = new HashMap<>();
    private final ToDoubleBiFunction<String, FontStyle> measure;

    public TextWidths(ToDoubleBiFunction<String, FontStyle> measure) {
        this.measure = measure;
    }

    public double of(String text, FontStyle face) {
        if (widths.size() > MAX_REMEMBERED) {
            widths.clear();
        }
        return face.size()
                / MEASURING_SIZE
                * widths.computeIfAbsent(
                        new Measured(text, face.strong()),
                        key -> measure.applyAsDouble(key.text(), new FontStyle(MEASURING_SIZE, key.strong())));
    }
}
