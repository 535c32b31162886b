package retrystorm.format;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.Node;
import retrystorm.param.BadInputException;

/** Collects everything that is wrong with one file, so that it can all be reported at once. */
public final class FileErrors {
    private static final int MAX_LISTED = 50;

    private record Mistake(int line, String sentence) {}

    private final String file;
    private final Set<Mistake> found = new LinkedHashSet<>();

    public FileErrors(String file) {
        this.file = file;
    }

    static int lineOf(Node node) {
        return node.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
    }

    public void add(int line, String sentence) {
        found.add(new Mistake(line, sentence));
    }

    void add(Node node, String sentence) {
        add(lineOf(node), sentence);
    }

    /** Says whether there are already more mistakes than will be listed. */
    public boolean full() {
        return found.size() > MAX_LISTED;
    }

    public int count() {
        return found.size();
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw exception();
        }
    }

    /** Adds a mistake after which nothing more can be read, and returns the exception that lists them all. */
    public BadInputException fatal(int line, String sentence) {
        add(line, sentence);
        return exception();
    }

    private BadInputException exception() {
        String listed = found.stream()
                .sorted(Comparator.comparingInt(Mistake::line))
                .limit(MAX_LISTED)
                .map(mistake -> file + ", line " + mistake.line() + ": " + mistake.sentence())
                .collect(Collectors.joining("\n"));
        return new BadInputException(
                full() ? listed + "\n" + file + " has more mistakes than these " + MAX_LISTED + "." : listed);
    }
}
