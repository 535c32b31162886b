package retrystorm.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import retrystorm.engine.Time;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.ValueType;

/** The known keys under a field. A missing key reads as an empty text, an empty list or no value. */
public record Fields(Map<String, Field> byKey) {
    public static final Fields NONE = new Fields(Map.of());

    public boolean has(String key) {
        return byKey.containsKey(key);
    }

    public @Nullable Field get(String key) {
        return byKey.get(key);
    }

    public Optional<Field> optional(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    /** The result is also empty if the value is refused. */
    public <T> Optional<T> value(String key, ValueType<T> type) {
        return optional(key).flatMap(field -> field.as(type));
    }

    /** Reads a duration, which is 0 if the key is missing. */
    public long nanos(String key, Quantity type) {
        return Time.ofSeconds(value(key, type).orElse(0.0));
    }

    public String text(String key) {
        return optional(key).map(Field::asText).orElse("");
    }

    public String prose(String key) {
        return prose(key, "");
    }

    public String prose(String key, String fallback) {
        return optional(key).map(Field::asProse).orElse(fallback);
    }

    /** Reads a person's name or ID, in which a # is never a comment. */
    public String identifier(String key) {
        return StringUtils.normalizeSpace(optional(key).map(Field::asTyped).orElse(""));
    }

    /** A missing key is false. */
    public boolean flag(String key) {
        return value(key, Choice.FLAG).orElse(false);
    }

    public List<Field> items(String key) {
        return optional(key).map(field -> field.items(key)).orElse(List.of());
    }

    public List<Field> under(String key) {
        return optional(key).map(Field::fields).orElse(List.of());
    }

    /** Reads a list, or one item without its brackets. */
    public List<Field> oneOrMore(String key) {
        return optional(key)
                .filter(field -> !field.isList() && !field.isBlank())
                .map(List::of)
                .orElseGet(() -> items(key));
    }

    /** Returns the keys under a key, and refuses any that is not known. */
    public Fields section(String key, String... known) {
        return optional(key).map(field -> field.fields(known)).orElse(NONE);
    }

    /** Records a mistake at a key, if the key is there. */
    public void refuse(String key, String sentence) {
        optional(key).ifPresent(field -> field.refuse(sentence));
    }
}
