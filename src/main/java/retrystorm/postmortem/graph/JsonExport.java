package retrystorm.postmortem.graph;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import retrystorm.format.CsvTable;
import retrystorm.format.FileErrors;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;

/** Reads the JSON responses of CloudWatch, Datadog and Prometheus. */
final class JsonExport implements ExportedSeries.Format {
    /** The keys that hold the numbers. Each is kept as one text until it is wanted, since a tree of them is huge. */
    private static final Set<String> BULK = Set.of("Timestamps", "Values", "values", "pointlist", "times");

    /** An object's members, an array's items under their index, or a plain value. */
    private record Node(String text, Map<String, Node> members) {
        Node get(String key) {
            return members.getOrDefault(key, new Node("", Map.of()));
        }

        List<Node> all(String key) {
            return List.copyOf(get(key).members.values());
        }

        String text(String key, String otherwise) {
            return get(key).text.isEmpty() ? otherwise : get(key).text;
        }

        String[] cells(String key) {
            return get(key).text.split("\t", -1);
        }
    }

    private final String file;
    private final Map<String, Supplier<Curve>> series = new LinkedHashMap<>();

    JsonExport(String text, String file) {
        this.file = file;
        try (JsonReader reader = new JsonReader(new StringReader(text))) {
            list(node(reader, ""));
        } catch (IOException | IllegalStateException broken) {
            Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(broken.getMessage()));
            throw new FileErrors(file)
                    .fatal(line.find() ? Integer.parseInt(line.group(1)) : 1, "This JSON is broken or cut short.");
        }
        if (series.isEmpty()) {
            throw notAGraph();
        }
    }

    @Override
    public List<String> names() {
        return List.copyOf(series.keySet());
    }

    @Override
    public List<Curve> read(List<String> names) {
        try {
            return names.stream()
                    .map(name -> Objects.requireNonNull(series.get(name)).get())
                    .toList();
        } catch (NumberFormatException other) {
            throw notAGraph();
        }
    }

    private BadInputException notAGraph() {
        return new BadInputException(
                file
                        + " has no graph in it: no values over time, as CloudWatch, Datadog or Prometheus export them. From any other dashboard, export the graph's data as CSV.");
    }

    private void list(Node root) {
        for (Node result : root.all("MetricDataResults")) {
            add(
                    result.text("Label", result.text("Id", "")),
                    result,
                    () -> List.of(result.cells("Timestamps"), result.cells("Values")));
        }
        List<Node> points = root.all("Datapoints");
        for (String statistic : List.of("Sum", "Average", "Maximum", "Minimum", "SampleCount")) {
            if (!points.isEmpty() && points.get(0).members().containsKey(statistic)) {
                add(
                        root.text("Label", "") + " " + statistic,
                        points.get(0),
                        () -> pairs(Words.join(
                                "\t",
                                points,
                                point -> point.text("Timestamp", "") + "\t" + point.text(statistic, "null"))));
            }
        }
        for (Node one : root.all("series")) {
            add(one.text("expression", one.text("metric", "")), one, () -> pairs(one.text("pointlist", "")));
        }
        for (Node result : root.get("data").all("result")) {
            Node metric = result.get("metric");
            List<String> keys = metric.members().keySet().stream()
                    .filter(key -> !key.equals("__name__"))
                    .toList();
            String labels = Words.join(", ", keys, key -> key + "=\"" + metric.text(key, "") + "\"");
            add(
                    metric.text("__name__", "") + (keys.isEmpty() ? "" : "{" + labels + "}"),
                    result,
                    () -> pairs(result.text("values", "")));
        }
        Node table = root.get("data").get("attributes");
        table.get("series")
                .members()
                .forEach((index, one) -> add(
                        "query " + one.text("query_index", "")
                                + Words.join("", one.all("group_tags"), tag -> " " + tag.text()),
                        one,
                        () -> List.of(table.cells("times"), table.get("values").cells(index))));
    }

    /** Splits times and values that alternate. */
    private static List<String[]> pairs(String text) {
        String[] cells = text.split("\t", -1);
        List<String[]> columns = List.of(new String[cells.length / 2], new String[cells.length / 2]);
        for (int i = 0; i < cells.length / 2 * 2; i++) {
            columns.get(i % 2)[i / 2] = cells[i];
        }
        return columns;
    }

    private void add(String label, Node about, Supplier<List<String[]>> timesAndValues) {
        String name = ExportedSeries.unique(label.isBlank() ? "value" : label.strip(), series.keySet());
        series.put(name, () -> {
            List<String[]> columns = timesAndValues.get();
            String[] times = columns.get(0);
            if (times.length != columns.get(1).length || times.length > CsvTable.MAX_ROWS) {
                throw times.length > CsvTable.MAX_ROWS ? CsvTable.tooLong(file) : notAGraph();
            }
            Curve curve = new Curve(name, unit(name, about), true, new TreeMap<>());
            TimestampParser clock = new TimestampParser(List.of());
            for (int i = 0; i < times.length; i++) {
                String time = times[i].matches("[\\d.]+[eE].*") ? "" + (long) Double.parseDouble(times[i]) : times[i];
                String value = columns.get(1)[i];
                if (!CsvTable.isGap(value) && Double.isFinite(Double.parseDouble(value))) {
                    curve.points()
                            .put(
                                    BadInputException.withPrefix(file + ": ", () -> clock.read(time)),
                                    Double.parseDouble(value));
                }
            }
            return curve;
        });
    }

    /** Datadog gives a unit and what it is per, and CloudWatch a name such as Count/Second. */
    private static Unit unit(String name, Node about) {
        Node units = about.get("unit");
        String stated = units.get("0").text("name", about.text("Unit", ""));
        return switch (stated) {
            case "percent", "Percent" -> Unit.PERCENT;
            case "fraction" -> Unit.FRACTION;
            case "second", "Seconds" -> Unit.SECONDS;
            case "millisecond", "Milliseconds" -> Unit.MILLISECONDS;
            default -> Unit.statedIn(name + " " + stated + " /" + units.get("1").text("name", ""));
        };
    }

    private static Node node(JsonReader reader, String key) throws IOException {
        Map<String, Node> members = new LinkedHashMap<>();
        boolean isTable = key.equals("values") && reader.getPath().equals("$.data.attributes.values");
        if (reader.peek() == JsonToken.BEGIN_OBJECT) {
            reader.beginObject();
            while (reader.hasNext()) {
                String name = reader.nextName();
                members.put(name, node(reader, name));
            }
            reader.endObject();
        } else if (reader.peek() == JsonToken.BEGIN_ARRAY && (isTable || !BULK.contains(key))) {
            reader.beginArray();
            while (reader.hasNext()) {
                members.put(String.valueOf(members.size()), node(reader, isTable ? key : ""));
            }
            reader.endArray();
        } else {
            String text = flatten(reader, new StringBuilder()).toString().strip();
            return new Node(text.equals("null") ? "" : text, Map.of());
        }
        return new Node("", members);
    }

    /** Appends every plain value, however deep in arrays, after a tab. */
    private static StringBuilder flatten(JsonReader reader, StringBuilder cells) throws IOException {
        switch (reader.peek()) {
            case BEGIN_ARRAY -> {
                reader.beginArray();
                while (reader.hasNext()) {
                    flatten(reader, cells);
                }
                reader.endArray();
            }
            case STRING, NUMBER -> cells.append('\t').append(reader.nextString());
            default -> {
                reader.skipValue();
                cells.append("\tnull");
            }
        }
        return cells;
    }
}
