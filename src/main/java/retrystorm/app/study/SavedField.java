package retrystorm.app.study;

import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * A text field whose value is saved as it is typed. Another window may change it too.
 *
 * @param save is given the text before a change and after it
 */
public record SavedField(String label, Supplier<String> value, BiConsumer<String, String> save) {
    /** What a field that now shows this should show. A space that is being typed at its end is left alone. */
    public String latest(String shown) {
        String saved = value.get();
        return saved.strip().equals(shown.strip()) ? shown : saved;
    }
}
