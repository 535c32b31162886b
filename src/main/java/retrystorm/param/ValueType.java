package retrystorm.param;

/** The values that a parameter can take, and how they are written. */
public sealed interface ValueType<T> permits Quantity, Choice, ChoiceSet, ServiceName {
    /** Reads a value as a person typed it, or throws {@link BadInputException}. */
    T parse(String text);

    /** The value as it is written in a file. {@link #parse} gives the same value back. */
    String print(T value);

    /** The value as it is shown on screen. {@link #parse} reads that too. */
    default String show(T value) {
        return print(value);
    }

    /** What may be written, for the reference. */
    String describe();
}
