package retrystorm.postmortem.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/** What a dashboard or a spreadsheet exported. It lists its series at once, and reads only those that are asked for. */
public final class ExportedSeries {
    public static final int MAX_MEGABYTES = 20;

    /** One kind of file. */
    interface Format {
        List<String> names();

        List<Curve> read(List<String> names);
    }

    private final String file;
    private final String text;
    private final Format format;
    private final Map<String, Curve> alreadyRead = new HashMap<>();

    public ExportedSeries(String text, String file) {
        this.file = file;
        this.text = text;
        String start = text.substring(0, Math.min(text.length(), 1000))
                .replace("\uFEFF", "")
                .strip();
        boolean json = start.startsWith("{") || (Spelling.fold(file).endsWith(".json") && start.startsWith("["));
        format = json ? new JsonExport(text, file) : new CsvExport(text, file);
    }

    /** Numbers a name that is taken. Past nine it skips ahead, so that thousands of equal names are quick. */
    static String unique(String name, Set<String> taken) {
        String free = name;
        for (int count = 2; taken.contains(free); count++) {
            free = name + " (" + (count < 10 ? count : taken.size() + count) + ")";
        }
        return free;
    }

    public String text() {
        return text;
    }

    public List<String> names() {
        return format.names();
    }

    List<String> find(List<String> names) {
        return names.stream().flatMap(name -> find(name).stream()).distinct().toList();
    }

    /** The series with this name or, if it is only the heading of a column that several series share, all of those. */
    private List<String> find(String name) {
        List<String> all = names();
        List<String> same = all.contains(name)
                ? List.of(name)
                : all.stream().filter(name::equalsIgnoreCase).limit(1).toList();
        List<String> found = same.isEmpty()
                ? all.stream()
                        .filter(one -> Spelling.fold(one).endsWith(" " + Spelling.fold(name)))
                        .toList()
                : same;
        if (found.isEmpty()) {
            throw new BadInputException(
                    file + " has no series " + Spelling.quote(name) + ". It has " + some(all) + ".");
        }
        return found;
    }

    static String some(List<String> names) {
        return Words.join(", ", names.subList(0, Math.min(12, names.size())), Spelling::quote)
                + (names.size() > 12 ? " and more" : "");
    }

    List<Curve> curves(List<String> names) {
        List<String> unread =
                names.stream().filter(name -> !alreadyRead.containsKey(name)).toList();
        if (!unread.isEmpty()) {
            format.read(unread).forEach(curve -> alreadyRead.put(curve.name(), curve));
        }
        return names.stream().map(alreadyRead::get).toList();
    }
}
