package retrystorm.files.disk;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.postmortem.graph.ExportedSeries;
import retrystorm.postmortem.graph.IncidentGraph;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;

/** Opens and saves an incident together with the graphs that lie beside it. */
public final class GraphFiles {
    private GraphFiles() {}

    public static ExportedSeries export(Path file) {
        return new ExportedSeries(readText(file), file.toString());
    }

    public static Incident open(String text, Path file) {
        Incident incident = IncidentFiles.read(text, file.toString());
        return incident.mapGraphs(graph -> read(graph, file));
    }

    /** Reads a graph that an incident's file names. */
    static IncidentGraph read(IncidentGraph graph, Path incident) {
        return graph.with(export(beside(incident, graph.file())));
    }

    /** Names a graph by its full path or, if it is not in its incident's folder, by a name that {@link #text} refuses. */
    public static IncidentGraph located(IncidentGraph graph, Path incident) {
        try {
            return graph.named(beside(incident, graph.file()).toAbsolutePath().toString());
        } catch (BadInputException missing) {
            return graph.named(graph.name());
        }
    }

    /** Reads a graph by its full path. */
    public static String text(String path) {
        if (!new File(path).isAbsolute()) {
            throw new BadInputException("The graph " + Spelling.quote(path) + " is not in its incident's folder.");
        }
        return readText(new File(path).toPath());
    }

    /** Saves the incident, and copies its graphs into the same folder without replacing any other file. */
    public static void save(Incident incident, Path file) {
        TextFiles.write(file, IncidentFiles.write(incident.mapGraphs(graph -> copy(graph, file))));
    }

    private static IncidentGraph copy(IncidentGraph graph, Path incident) {
        ExportedSeries export = graph.export();
        if (export == null) {
            throw new BadInputException(graph.file() + " can no longer be read. Remove it, or add it again.");
        }
        String own = String.valueOf(Path.of(graph.file()).getFileName());
        String name = own;
        for (int count = 2; isTaken(incident.resolveSibling(name), export); count++) {
            name = count + "-" + own;
        }
        if (!Files.exists(incident.resolveSibling(name))) {
            TextFiles.write(incident.resolveSibling(name), export.text());
        }
        return graph.named(name);
    }

    private static boolean isTaken(Path file, ExportedSeries export) {
        try {
            return Files.isSymbolicLink(file)
                    || (Files.exists(file) && !readText(file).equals(export.text()));
        } catch (BadInputException somethingElse) {
            return true;
        }
    }

    private static Path beside(Path incident, String name) {
        String problem =
                incident + " names the graph " + Spelling.quote(name) + ", which is not a file in its own folder.";
        try {
            Path file = incident.resolveSibling(name);
            Path folder = incident.toAbsolutePath().resolveSibling(".");
            if (!Files.isRegularFile(file) || !file.toRealPath().startsWith(folder.toRealPath())) {
                throw new BadInputException(problem);
            }
            return file;
        } catch (IOException | InvalidPathException unusable) {
            throw new BadInputException(problem);
        }
    }

    private static String readText(Path file) {
        return TextFiles.read(file, ExportedSeries.MAX_MEGABYTES);
    }
}
