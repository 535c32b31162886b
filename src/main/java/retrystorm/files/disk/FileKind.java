package retrystorm.files.disk;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import retrystorm.config.ConfigFile;
import retrystorm.format.Field;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.drill.DrillReader;
import retrystorm.teaching.lesson.Lecture;
import retrystorm.teaching.lesson.Lesson;

/** The kinds of file that users open. A file of the wrong kind gets one helpful message, not a list of errors. */
public enum FileKind {
    SCENARIO("a scenario", "Open it in the sandbox, or give it to \"run\"."),
    INCIDENT("an incident", "Open it under Post-mortems, or write its brief with \"report\"."),
    DRILL("a drill", "Open it under Challenges, test it with \"check\", or give it to \"publish\"."),
    LESSON("a lesson", "Open it under Lessons, test it with \"check\", or give it to \"publish\"."),
    CHALLENGE("a challenge or a lab", "Open it under Challenges, test it with \"check\", or mark it with \"grade\"."),
    LECTURE("a lecture", "Open it under Lessons."),
    HAND_IN("a hand-in", "Open it from its challenge, or mark it with \"grade\"."),
    RETRY_SETTINGS("a file of retry settings", "Drop it on a link in the sandbox, or give it to --config.");

    private final String noun;
    private final String advice;

    FileKind(String noun, String advice) {
        this.noun = noun;
        this.advice = advice;
    }

    /** Reads a file that should be of this kind. */
    public <T> T read(Path file, Function<String, T> reader) {
        String text = TextFiles.read(file);
        try {
            return reader.apply(text);
        } catch (BadInputException mistakes) {
            FileKind kind = of(text, file.toString());
            if (kind == null || kind == this) {
                throw mistakes;
            }
            throw new BadInputException(file + " is " + kind.noun + ", not " + noun + ". " + kind.advice);
        }
    }

    /** Returns null if neither the file's name nor its keys show its kind. */
    static @Nullable FileKind of(String text, String file) {
        if (Spelling.fold(file).endsWith(Lesson.FILE)) {
            return LESSON;
        }
        if (Spelling.fold(file).endsWith(Challenge.FILE)) {
            return CHALLENGE;
        }
        if (ConfigFile.isConfigFile(text)) {
            return RETRY_SETTINGS;
        }
        try {
            if (Field.hasTopKey(text, file, "clients", "services")) {
                return SCENARIO;
            }
            if (Field.hasTopKey(text, file, "student", "challenge")) {
                return HAND_IN;
            }
            if (DrillReader.isDrill(text, file)) {
                return DRILL;
            }
            return Lecture.isLecture(text, file) ? LECTURE : IncidentFiles.isIncident(text, file) ? INCIDENT : null;
        } catch (BadInputException noKeys) {
            return null;
        }
    }
}
