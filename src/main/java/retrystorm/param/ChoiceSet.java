package retrystorm.param;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Any number of a few words, kept in the order of the choices. */
public record ChoiceSet<T>(Choice<T> choice) implements ValueType<List<T>> {
    private static final String EMPTY = "nothing";

    @Override
    public List<T> parse(String text) {
        List<T> chosen = Pattern.compile("[\\[\\],\\s]+")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty() && !word.equals(EMPTY))
                .map(choice::parse)
                .toList();
        return choice.options().stream().filter(chosen::contains).toList();
    }

    @Override
    public String print(List<T> value) {
        return value.stream().map(choice::print).collect(Collectors.joining(", ", "[", "]"));
    }

    @Override
    public String show(List<T> value) {
        return value.isEmpty() ? EMPTY : Words.join(", ", value, choice::print);
    }

    @Override
    public String describe() {
        return "a list of: " + choice.describe();
    }
}
