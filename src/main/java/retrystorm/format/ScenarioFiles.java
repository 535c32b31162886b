package retrystorm.format;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import retrystorm.param.BadInputException;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;

/** Opens and saves scenarios. Each failure is a {@link BadInputException} that names the file. */
public final class ScenarioFiles {
    private ScenarioFiles() {}

    /** A scenario without a name takes its file's. */
    public static Scenario open(Path file) {
        Scenario scenario = ScenarioReader.read(TextFiles.read(file), file.toString());
        return scenario.name().isBlank() ? scenario.withName(String.valueOf(file.getFileName())) : scenario;
    }

    public static void save(Scenario scenario, Path file) {
        String text = ScenarioWriter.write(scenario);
        if (text.getBytes(StandardCharsets.UTF_8).length > Limits.FILE_BYTES) {
            throw new BadInputException(
                    file + " was not saved: it would be past the limit of 1 MB. Replay drops the recorded changes.");
        }
        // Never write a file that we would refuse.
        ScenarioReader.read(text, file.toString());
        TextFiles.write(file, text);
    }
}
