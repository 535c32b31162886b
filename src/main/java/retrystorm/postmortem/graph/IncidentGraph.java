package retrystorm.postmortem.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import retrystorm.format.Field;
import retrystorm.format.Fields;
import retrystorm.format.YamlTree;
import retrystorm.param.Choice;

/**
 * An incident's graph: its file, and what the user said about it.
 *
 * @param from when the outage began, if the user corrected that; otherwise empty, as is {@code to}
 * @param export null until the file has been read
 */
public record IncidentGraph(
        String file,
        Map<SeriesRole, Use> uses,
        String from,
        String to,
        @Nullable ExportedSeries export) {
    private static final Choice<Unit> UNITS = Choice.of(Unit.class);

    /** Tells someone who writes the file by hand how to supply what a note on a graph asks for. */
    public static final String KEYS_HELP =
            "In the incident's file, a graph takes a list of series to add up, “from” and “to” for the outage's start and end,"
                    + " and units such as “errors-unit” and “load-unit”: " + String.join(", ", UNITS.words()) + ".";

    /** The series that are added up for one role, and their unit if the user gave it. */
    public record Use(List<String> names, Unit unit) {}

    public static Optional<IncidentGraph> read(Field entry) {
        List<String> keys = new ArrayList<>(List.of("file", "from", "to"));
        Stream.of(SeriesRole.values()).forEach(role -> keys.addAll(List.of(role.key(), role.unitKey())));
        Fields parts = entry.fields(keys.toArray(new String[0]));
        Map<SeriesRole, Use> uses = new HashMap<>();
        for (SeriesRole role : SeriesRole.values()) {
            boolean isSum = parts.optional(role.key()).filter(Field::isList).isPresent();
            Stream<String> names =
                    isSum ? parts.items(role.key()).stream().map(Field::asText) : Stream.of(parts.text(role.key()));
            uses.put(
                    role,
                    new Use(
                            names.filter(name -> !name.isEmpty()).toList(),
                            parts.value(role.unitKey(), UNITS).orElse(Unit.UNKNOWN)));
        }
        if (parts.text("file").isEmpty()) {
            entry.refuse(
                    "Name the graph's file and its series, as in {file: day.csv, load: Requests, errors: Failed}.");
            return Optional.empty();
        }
        return entry.attempt(() -> new IncidentGraph(parts.text("file"), uses, "", "", null)
                .withSpan(parts.text("from"), parts.text("to")));
    }

    public YamlTree write() {
        YamlTree entry = YamlTree.inline().text("file", file);
        for (SeriesRole role : SeriesRole.values()) {
            Unit unit = use(role).unit();
            entry.texts(role.key(), use(role).names())
                    .text(role.unitKey(), unit == Unit.UNKNOWN ? "" : UNITS.print(unit));
        }
        return entry.text("from", from).text("to", to);
    }

    public Use use(SeriesRole role) {
        return uses.getOrDefault(role, new Use(List.of(), Unit.UNKNOWN));
    }

    /** Reads the chosen series, and refuses an export that lacks one of them or has a mistake in one. */
    public IncidentGraph with(ExportedSeries read) {
        Stream<String> chosen = Stream.of(SeriesRole.values()).flatMap(role -> use(role).names().stream());
        read.curves(read.find(chosen.toList()));
        return new IncidentGraph(file, uses, from, to, read);
    }

    public IncidentGraph with(SeriesRole role, Use use) {
        Map<SeriesRole, Use> changed = new HashMap<>(uses);
        changed.put(role, use);
        IncidentGraph graph = new IncidentGraph(file, changed, from, to, null);
        return export == null ? graph : graph.with(export);
    }

    /** Refuses what is not a time. An empty text leaves that end to the graph. */
    public IncidentGraph withSpan(String start, String end) {
        Stream.of(start, end)
                .filter(time -> !time.isBlank())
                .forEach(time -> TimestampParser.readNear(time.strip(), 0));
        return new IncidentGraph(file, uses, start.strip(), end.strip(), export);
    }

    /** Its file's name, without any folder. */
    public String name() {
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    }

    public IncidentGraph named(String name) {
        return new IncidentGraph(name, uses, from, to, export);
    }
}
