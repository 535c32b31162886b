package retrystorm.files.disk;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.ScenarioReader;
import retrystorm.format.ScenarioWriter;
import retrystorm.format.YamlText;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.scenario.Limits;
import retrystorm.scenario.Scenario;

/** Opens and saves scenarios. Each failure is a {@link BadInputException} that names the file. */
public final class ScenarioFiles {
    private ScenarioFiles() {}

    /** A scenario without a name takes its file's. */
    public static Scenario open(Path file) {
        return named(FileKind.SCENARIO.read(file, text -> ScenarioReader.read(text, file.toString())), file);
    }

    /** For the editor, where a half-built system waits to be finished. */
    public static Scenario openDrawing(Path file) {
        return named(FileKind.SCENARIO.read(file, text -> ScenarioReader.readDrawing(text, file.toString())), file);
    }

    private static Scenario named(Scenario scenario, Path file) {
        return scenario.name().isBlank() ? scenario.withName(String.valueOf(file.getFileName())) : scenario;
    }

    /** Returns where it went: beside the file, if that has comments or a format which saving would drop. */
    public static Path save(Scenario scenario, Path wanted) {
        Path file = Files.isRegularFile(wanted) && wouldSpoil(wanted) ? unusedBeside(wanted) : wanted;
        String text = ScenarioWriter.write(scenario);
        if (text.getBytes(StandardCharsets.UTF_8).length > Limits.FILE_BYTES) {
            throw new BadInputException(
                    file + " was not saved: it would be past the limit of 1 MB. Replay drops the recorded changes.");
        }
        // Never write a file that we would refuse.
        ScenarioReader.readDrawing(text, file.toString());
        TextFiles.write(file, text);
        return file;
    }

    private static boolean wouldSpoil(Path file) {
        try {
            return isJson(file) || YamlText.hasComments(TextFiles.read(file));
        } catch (BadInputException unreadable) {
            return true;
        }
    }

    private static boolean isJson(Path file) {
        return Spelling.fold(file.toString()).endsWith(".json");
    }

    private static Path unusedBeside(Path file) {
        String name = String.valueOf(file.getFileName());
        String stem = StringUtils.substringBeforeLast(name, ".");
        return IntStream.iterate(2, number -> number + 1)
                .mapToObj(number -> file.resolveSibling(
                        stem + "-" + number + (isJson(file) ? ".yaml" : name.substring(stem.length()))))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }
}
