package retrystorm.files.program;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.param.BadInputException;

/** Splits a command into words. No shell is involved, so nothing is expanded, and a backslash is an ordinary character. */
public final class CommandWords {
    private static final Pattern QUOTE = Pattern.compile("[\"']");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|\\P{javaWhitespace})++");

    private CommandWords() {}

    /** Spaces separate words, except within single or double quotes. */
    public static List<String> split(String command) {
        Matcher unclosed = QUOTE.matcher(QUOTED.matcher(command).replaceAll(""));
        if (unclosed.find()) {
            throw new BadInputException("The command has a " + unclosed.group() + " that is never closed: " + command);
        }
        if (command.isBlank()) {
            throw new BadInputException("The command is empty. Give one such as \"python3 policy.py\".");
        }
        return WORD.matcher(command)
                .results()
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
                .toList();
    }
}
