package retrystorm.config;

/**
 * One thing that a file says or leaves unsaid, in our words.
 *
 * @param line 0 for what the file does not have
 * @param quote the key, with its value if that was understood; may be empty
 * @param words what follows the quote in a sentence
 */
public record Note(Kind kind, int line, String quote, String words) {
    public enum Kind {
        READ,
        DEFAULT,
        IGNORED,
        NOT_MODELLED;

        public String heading(String library) {
            return switch (this) {
                case READ -> "Read from the file";
                case DEFAULT -> "Not in the file";
                case IGNORED -> library + " itself ignores";
                case NOT_MODELLED -> "Where the model differs";
            };
        }
    }

    public String place() {
        return line == 0 ? "" : "line " + line;
    }

    String sentence() {
        return quote.isEmpty() ? words : "`" + quote + "` " + words;
    }
}
