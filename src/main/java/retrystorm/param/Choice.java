package retrystorm.param;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of a few words. An option in {@code names} is shown by that name, and still written in files by its word. */
public record Choice<T>(List<T> options, Map<T, String> names) implements ValueType<T> {
    public static final Choice<Boolean> FLAG = new Choice<>(List.of(false, true));

    public Choice(List<T> options) {
        this(options, Map.of());
    }

    public static <E extends Enum<E>> Choice<E> of(Class<E> type) {
        return new Choice<>(List.of(type.getEnumConstants()));
    }

    public Choice<T> naming(T option, String name) {
        Map<T, String> more = new HashMap<>(names);
        more.put(option, name);
        return new Choice<>(options, Map.copyOf(more));
    }

    @Override
    public T parse(String text) {
        String word = Spelling.fold(text);
        if (equals(FLAG) && (word.equals("yes") || word.equals("no"))) {
            word = String.valueOf(word.equals("yes"));
        }
        int index = words().indexOf(word);
        if (index < 0) {
            index = options.stream()
                    .map(option -> Spelling.fold(show(option)))
                    .toList()
                    .indexOf(word);
        }
        if (index < 0) {
            throw new BadInputException(
                    Spelling.quote(text) + " is not a choice here. " + Spelling.suggest(text, words()));
        }
        return options.get(index);
    }

    @Override
    public String print(T value) {
        return Spelling.hyphenated(value.toString());
    }

    @Override
    public String show(T value) {
        return value instanceof Boolean on ? (on ? "on" : "off") : names.getOrDefault(value, print(value));
    }

    @Override
    public String describe() {
        return String.join(", ", words());
    }

    public List<String> words() {
        return options.stream().map(this::print).toList();
    }
}
