package retrystorm.app.postmortem;

import static retrystorm.app.postmortem.Element.NOTHING;
import static retrystorm.app.postmortem.Element.card;
import static retrystorm.app.postmortem.Element.each;
import static retrystorm.app.postmortem.Element.group;
import static retrystorm.app.postmortem.Element.help;
import static retrystorm.app.postmortem.Element.row;
import static retrystorm.app.postmortem.Element.stack;
import static retrystorm.app.postmortem.Element.text;
import static retrystorm.app.postmortem.Element.when;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import retrystorm.app.postmortem.Element.Layout;
import retrystorm.app.postmortem.Element.Picture;
import retrystorm.app.postmortem.Element.Size;
import retrystorm.app.postmortem.Element.Style;
import retrystorm.param.Spelling;
import retrystorm.postmortem.graph.ExportedSeries;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.graph.Unit;
import retrystorm.postmortem.incident.GraphAnswers;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.prose.GraphEditor;

/** An incident's graphs: what each series is, its unit, and the outage's span. */
record GraphsPart(Room room, Form form, OpenIncident open) {
    private static final String NONE = "None chosen";

    Element describe() {
        List<IncidentGraph> graphs = open.told().graphs();
        GraphAnswers read = open.subject().fromGraphs();
        Element shown = card(
                room.terms.list("What your graphs show", false, Form.plus(read.readings(), read.notes())),
                group(
                        Layout.TILES,
                        end(0, "Correct the outage’s start, if need be"),
                        end(1, "Correct the outage’s end, if need be")));
        // Until a series is chosen, the only finding would be that the graph shows no outage.
        boolean isChosen = open.reading().rows().values().stream()
                .flatMap(List::stream)
                .anyMatch(row -> !row.chosen().isEmpty());
        return when(!graphs.isEmpty(), stack(each(Layout.STACK, graphs, this::graph), when(isChosen, shown)));
    }

    /** A file that the incident already names takes that graph's place, and keeps its settings. */
    void add(String file, Supplier<String> text) {
        IncidentGraph fresh = new IncidentGraph(file, Map.of(), "", "", null);
        Optional<IncidentGraph> same = open.told().graphs().stream()
                .filter(graph -> graph.file().equals(file)
                        || (graph.export() == null && graph.name().equals(fresh.name())))
                .findFirst();
        open.inBackground(() -> {
            ExportedSeries export = new ExportedSeries(text.get(), fresh.name());
            IncidentGraph added = same.orElse(fresh).named(file).with(export);
            return () -> {
                same.ifPresentOrElse(
                        old -> open.changeGraph(old, unused -> added),
                        () -> open.change(it -> it.withGraphs(Form.plus(it.graphs(), List.of(added)))));
                room.host.keepGraph(file, export.text());
                room.focus("graph-" + open.told().graphs().indexOf(added));
            };
        });
    }

    private Element graph(int index, IncidentGraph graph) {
        Element remove = room.remover("graph", index, graph.name(), it -> {
            room.host.keepGraph(graph.file(), "");
            return it.withGraphs(Form.edited(it.graphs(), index, old -> List.of()));
        });
        Element title = row(text("graph-" + index, Style.HEADING, graph.name()), remove);
        ExportedSeries export = graph.export();
        if (export == null) {
            String missing =
                    "This graph is not here, so it is left out. Add its file again, and your choices for it apply.";
            return card(title, when(!open.isReading(), text(Style.PROBLEM, missing)));
        }
        List<GraphEditor.Row> rows = open.reading().rows().getOrDefault(graph.file(), List.of());
        return card(
                title,
                help("Say which of the file’s series is which. One is enough, and the failed requests tell the most."),
                each(
                        Layout.TILES,
                        rows,
                        (role, row) -> role("graph-" + index + "-" + role, graph, export.names(), row)),
                each(
                        Layout.COLUMNS,
                        rows,
                        (role, row) -> row.chart()
                                .<Element>map(
                                        chart -> new Picture("graph-" + index + "-chart-" + role, chart, Double.NaN))
                                .orElse(NOTHING)));
    }

    /** Each series that is chosen brings up another menu, for one to add to it. */
    private Element role(String id, IncidentGraph graph, List<String> names, GraphEditor.Row row) {
        List<String> slots = Form.plus(row.chosen(), List.of(""));
        Element menus = each(
                Layout.QUESTION,
                slots,
                (slot, chosen) -> Form.menu(
                        id + "-" + slot + "-menu",
                        row.role().label() + (slot > 0 ? ", series " + (slot + 1) : ""),
                        Stream.concat(Stream.of(""), Stream.concat(names.stream(), Stream.of(chosen)))
                                .filter(name -> name.isEmpty() || name.equals(chosen) || !slots.contains(name))
                                .distinct()
                                .toList(),
                        chosen,
                        name -> name.isEmpty() ? (slot == 0 ? NONE : "Add another series to it…") : name,
                        name -> use(
                                graph,
                                row,
                                Form.edited(slots, slot, old -> List.of(name)),
                                graph.use(row.role()).unit())));
        Element unit = Form.menu(
                id + "-unit",
                "The unit of " + Spelling.fold(row.role().label()),
                Form.plus(List.of(Unit.UNKNOWN), row.role().units()),
                row.unit(),
                one -> one == Unit.UNKNOWN ? "Choose its unit…" : "Unit: " + one.label(),
                chosen -> use(graph, row, slots, chosen));
        return group(
                Layout.QUESTION,
                text(Style.LABEL, row.role().label()),
                menus,
                when(!row.chosen().isEmpty() && !row.role().units().isEmpty(), unit));
    }

    private void use(IncidentGraph graph, GraphEditor.Row row, List<String> slots, Unit unit) {
        List<String> names = slots.stream().filter(name -> !name.isEmpty()).toList();
        // A unit that was given for one series says nothing of another that takes its place.
        boolean sameSeries = names.stream().anyMatch(row.chosen()::contains);
        IncidentGraph.Use use = new IncidentGraph.Use(names, sameSeries ? unit : Unit.UNKNOWN);
        open.inBackground(() -> {
            // This reads the series, which takes a while and may be refused.
            graph.with(row.role(), use);
            return () -> open.changeGraph(graph, now -> now.with(row.role(), use));
        });
    }

    /** The graphs share one outage, so a correction is given to them all. */
    private Element end(int which, String name) {
        String found =
                open.reading().span().map(span -> span.typed().get(which)).orElse("such as 14:05");
        return form.ask(
                new Form.Input(
                        "graph-end-" + which, name, found, span(open.told()).get(which), (it, typed) -> {
                            List<String> ends = Form.edited(span(it), which, old -> List.of(typed));
                            return it.mapGraphs(graph -> graph.withSpan(ends.get(0), ends.get(1)));
                        }),
                Size.LINE);
    }

    private static List<String> span(Incident incident) {
        return incident.graphs().stream()
                .filter(graph -> !(graph.from() + graph.to()).isEmpty())
                .map(graph -> List.of(graph.from(), graph.to()))
                .findFirst()
                .orElse(List.of("", ""));
    }
}
