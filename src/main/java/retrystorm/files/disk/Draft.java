package retrystorm.files.disk;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import retrystorm.format.ScenarioReader;
import retrystorm.format.ScenarioWriter;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.scenario.Event;
import retrystorm.scenario.Scenario;

/** Unsaved changes to a scenario. {@code original} is what was opened, and {@code file} is where Save would write. */
public record Draft(
        Scenario original, Scenario changed, @Nullable Path file, Instant at) {
    private static final String VERSION = "1";

    /** Returns the scenario in the file, unless that is gone or has newer work that Save must not replace. */
    public Optional<Scenario> savedBefore() {
        return file != null && file.toFile().lastModified() <= at.toEpochMilli() ? inItsFile() : Optional.empty();
    }

    boolean isSaved() {
        return inItsFile()
                .map(ScenarioWriter::write)
                .filter(ScenarioWriter.write(changed)::equals)
                .isPresent();
    }

    TextFiles.Content content() {
        Properties values = new Properties();
        values.setProperty("version", VERSION);
        values.setProperty("original", ScenarioWriter.write(original));
        values.setProperty("changed", ScenarioWriter.write(changed));
        // A scenario file does not record which events were live changes, and Replay needs to know.
        values.setProperty("moves", Words.join("", changed.events(), event -> event.live() ? "1" : "0"));
        values.setProperty("file", file == null ? "" : file.toAbsolutePath().toString());
        values.setProperty("at", String.valueOf(at.toEpochMilli()));
        return out -> values.store(new OutputStreamWriter(out, StandardCharsets.UTF_8), "Retry Storm");
    }

    static Draft read(Path stored) {
        try (Reader reader = Files.newBufferedReader(stored)) {
            Properties values = new Properties();
            values.load(reader);
            if (!VERSION.equals(values.getProperty("version"))) {
                throw new IOException("another version");
            }
            String file = values.getProperty("file", "");
            return new Draft(
                    ScenarioReader.readDrawing(values.getProperty("original", ""), stored.toString()),
                    withMoves(
                            ScenarioReader.readDrawing(values.getProperty("changed", ""), stored.toString()),
                            values.getProperty("moves", "")),
                    file.isEmpty() ? null : Path.of(file),
                    Instant.ofEpochMilli(Long.parseLong(values.getProperty("at", ""))));
        } catch (IOException | IllegalArgumentException damaged) {
            throw new BadInputException(stored + " cannot be read.");
        }
    }

    private static Scenario withMoves(Scenario scenario, String moves) {
        List<Event> events = scenario.events();
        return scenario.withEvents(IntStream.range(0, events.size())
                .mapToObj(i -> moves.startsWith("1", i) ? events.get(i).asLiveChange() : events.get(i))
                .toList());
    }

    private Optional<Scenario> inItsFile() {
        try {
            return Optional.ofNullable(file).map(ScenarioFiles::openDrawing);
        } catch (BadInputException goneOrBroken) {
            return Optional.empty();
        }
    }
}
