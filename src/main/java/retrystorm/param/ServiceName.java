package retrystorm.param;

/** The name of a service, or {@link #NONE}. */
public record ServiceName() implements ValueType<String> {
    public static final String NONE = "none";

    @Override
    public String parse(String text) {
        return Spelling.fold(text).equals(NONE) ? NONE : text.strip();
    }

    @Override
    public String print(String value) {
        return value;
    }

    @Override
    public String describe() {
        return "a service's name, or none";
    }
}
