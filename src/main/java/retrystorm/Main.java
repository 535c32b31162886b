package retrystorm;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import retrystorm.cli.Commands;

/** The entry point. It must not extend {@code Application}, or the jar would not start from the class path. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(Commands.execute(() -> null, out, err, args));
    }
}
