package retrystorm.files.disk;

import java.nio.file.Path;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.HandIn;

/** Opens hand-ins. */
public final class HandInFiles {
    private HandInFiles() {}

    public static HandIn open(Path file, Challenge challenge) {
        return FileKind.HAND_IN.read(file, text -> HandIn.strictly(text, file.toString(), challenge));
    }
}
