package retrystorm.param;

import static java.util.Objects.requireNonNull;

/** Something that a user typed cannot be used. The message is a sentence for that user. */
public class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String sentence) {
        super(sentence);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
